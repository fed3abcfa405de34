"""What a sentence may alter, judged by its words alone."""

from collections.abc import Sequence

from gridglot.recognition.claims import Scope
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.clauses import NOUNS
from gridglot.recognition.prose.lexicon import PLACEMENT_WORDS, WORTH
from gridglot.recognition.prose.tokens import UNKNOWN
from gridglot.schema.marks import MarkKind

# A sentence is in another language if over this share of its words, and over this many, are unknown.
_FOREIGN_SHARE = 0.7
_FOREIGN_WORDS = 3
_PLACEMENT = frozenset(PLACEMENT_WORDS.split())
_HOUSE_WORDS = frozenset(("row", "column", "box", "sudoku"))
_FILLING = frozenset("not repeat once different same only some may 0".split())
_NAMED: dict[str, tuple[MarkKind, ...]] = NOUNS | {
    "killer": ("cage", "outside-arrow"),
    "kropki": ("dot",),
    "bulb": ("thermometer", "arrow"),
    "pill": ("arrow",),
    "quadruple": ("quadruple",),
    "sandwich": ("outside",),
    "skyscraper": ("outside",),
    "letter": ("letter",),
    **dict.fromkeys(
        ("whisper", "renban", "palindrome", "entropic", "modular", "zipper", "nabner", "segment"), ("line",)
    ),
}


def scope_of(words: Sequence[str], concepts: Sequence[str]) -> Scope:
    said = frozenset(concepts)
    unknown = sum(concept[0] == UNKNOWN for concept in concepts)
    foreign = unknown > _FOREIGN_SHARE * len(words) > _FOREIGN_WORDS
    of_houses = not said.isdisjoint(_HOUSE_WORDS)
    of_placing = not _PLACEMENT.isdisjoint(words)
    nouns = said.intersection(_NAMED) or ({"line"} if "along" in words else set())
    return Scope(
        topics=said,
        marks=frozenset(kind for word in nouns for kind in _NAMED[word]),
        colors=said & COLOR_WORDS,
        values=foreign or not WORTH.isdisjoint(words) or ("clue" in said and said.isdisjoint(_NAMED)),
        houses=(of_placing and of_houses)
        or (said >= {"row", "column"} and not said.isdisjoint(("0", "1")))
        or ("sudoku" in said and not said.isdisjoint(_FILLING)),
        unstated_houses=of_placing or foreign or of_houses or "digit" in said,
    )
