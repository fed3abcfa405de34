"""Penpa+ to and from Puzzle."""

from gridglot.converters.penpa.reader import read, read_work
from gridglot.converters.penpa.writer import write

__all__ = ["read", "read_work", "write"]
