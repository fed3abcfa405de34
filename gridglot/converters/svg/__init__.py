"""Puzzles as SVG pictures."""

from gridglot.converters.svg.board import draw

__all__ = ["draw"]
