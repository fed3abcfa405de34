"""Penpa+ links to and from a document: a board, and the elements drawn on it."""

from gridglot.formats.penpa.document import PenpaDocument
from gridglot.formats.penpa.elements import Element
from gridglot.formats.penpa.link import decode, encode_link
from gridglot.formats.penpa.payload import write_payload

__all__ = ["Element", "PenpaDocument", "decode", "encode_link", "write_payload"]
