"""Penpa+ to and from Puzzle."""

from gridglot.converters.penpa.reader import read, read_work

__all__ = ["read", "read_work"]
