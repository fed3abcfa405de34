"""f-puzzles, with the constraints that its userscripts add."""

from gridglot.converters.fpuzzles.reader import read

__all__ = ["read"]
