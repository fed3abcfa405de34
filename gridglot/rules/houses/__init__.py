"""Groups of cells in which no digit repeats, and the digits themselves."""

from gridglot.rules.checks import main_houses
from gridglot.rules.houses.digits import ALWAYS_IN_FORCE, DigitSet, Doppelganger, Givens, SameDigitSet
from gridglot.rules.houses.groups import (
    Boxes,
    Columns,
    Diagonal,
    DisjointGroups,
    ExtraRegion,
    House,
    Rows,
    Windoku,
)

__all__ = [
    "ALWAYS_IN_FORCE",
    "Boxes",
    "Columns",
    "Diagonal",
    "DigitSet",
    "DisjointGroups",
    "Doppelganger",
    "ExtraRegion",
    "Givens",
    "House",
    "Rows",
    "SameDigitSet",
    "Windoku",
    "main_houses",
]
