"""Rules on two cells: marked edges, and every pair at some distance."""

from gridglot.rules.pairs.edges import ROMAN, XV, Difference, GreaterThan, NumberedDot, Ratio
from gridglot.rules.pairs.moves import (
    AntiKing,
    AntiKnight,
    AntiTaxicab,
    DiagonalNonconsecutive,
    FixedTaxicab,
    Knightmare,
    Leaper,
    Numbers,
    PairBan,
    Reach,
    taxicab_ring,
)
from gridglot.rules.pairs.negative import (
    AllKropki,
    Lifter,
    NegativeDifference,
    NegativeRatio,
    NegativeRule,
    NegativeXV,
    Nonconsecutive,
)

__all__ = [
    "ROMAN",
    "XV",
    "AllKropki",
    "AntiKing",
    "AntiKnight",
    "AntiTaxicab",
    "DiagonalNonconsecutive",
    "Difference",
    "FixedTaxicab",
    "GreaterThan",
    "Knightmare",
    "Leaper",
    "Lifter",
    "NegativeDifference",
    "NegativeRatio",
    "NegativeRule",
    "NegativeXV",
    "Nonconsecutive",
    "NumberedDot",
    "Numbers",
    "PairBan",
    "Ratio",
    "Reach",
    "taxicab_ring",
]
