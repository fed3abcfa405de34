"""A CP-SAT encoding of each built-in rule. They share geometry with the checks, and no logic."""

from gridglot.solver.encodings import (  # noqa: F401
    bridges,
    cages,
    cells,
    houses,
    lines,
    loops,
    outside,
    pairs,
    regions,
    sets,
    shading,
)
from gridglot.solver.encodings.registry import encoding_of

__all__ = ["encoding_of"]
