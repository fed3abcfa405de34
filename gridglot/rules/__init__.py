"""The built-in rules, one module a family, and the base classes for a setter's own.

Importing this package registers the rules.
"""

from gridglot.rules import (  # noqa: F401
    bridges,
    cages,
    cells,
    cycles,
    houses,
    lines,
    loops,
    outside,
    pairs,
    patterns,
    regions,
    sets,
    shading,
    tipped_lines,
)
from gridglot.rules.families import CageRule, CellRule, EdgeRule, LineRule, OutsideRule

__all__ = ["CageRule", "CellRule", "EdgeRule", "LineRule", "OutsideRule"]
