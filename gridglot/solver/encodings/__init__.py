"""A rule reaches the solver by its formula. The few encodings here are for rules where that serves badly."""

from gridglot.solver.encodings import areas, common_clues, orders, selections, sums, whole_grid  # noqa: F401
from gridglot.solver.encodings.registry import encoding_of

__all__ = ["encoding_of"]
