"""Addresses of puzz.link and pzv.jp, which are read but not written."""

from gridglot.formats.puzzlink.address import Address, parse_address
from gridglot.formats.puzzlink.body import UNKNOWN, Body

__all__ = ["UNKNOWN", "Address", "Body", "parse_address"]
