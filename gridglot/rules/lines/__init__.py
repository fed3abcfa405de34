"""Rules along a plain line."""

from gridglot.rules.lines.classes import (
    ClassLine,
    DigitGroups,
    Entropic,
    Modular,
    ParityLine,
    entropic_groups,
)
from gridglot.rules.lines.comparisons import Nabner, Palindrome, Renban, Sequence, Whisper, german_gap
from gridglot.rules.lines.sums import RegionSum, SumLine, Zipper

__all__ = [
    "ClassLine",
    "DigitGroups",
    "Entropic",
    "Modular",
    "Nabner",
    "Palindrome",
    "ParityLine",
    "RegionSum",
    "Renban",
    "Sequence",
    "SumLine",
    "Whisper",
    "Zipper",
    "entropic_groups",
    "german_gap",
]
