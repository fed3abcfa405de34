"""Suspend, don't accuse: which rules a sentence that we don't understand may alter."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridglot.recognition.binding.unmarked import HOUSE_KINDS
from gridglot.recognition.color_words import COLOR_WORDS, could_be_called
from gridglot.recognition.prose.claims import NOUNS
from gridglot.recognition.prose.lexicon import PLACEMENT_WORDS, WORTH
from gridglot.recognition.prose.reader import Sentence
from gridglot.recognition.prose.tokens import UNKNOWN
from gridglot.rules.houses import DigitSet
from gridglot.schema import Board, Mark, Puzzle, Rule
from gridglot.schema.errors import excerpt
from gridglot.schema.marks import MarkKind

_PLACEMENT = frozenset(PLACEMENT_WORDS.split())
_HOUSE_WORDS = frozenset(("row", "column", "box", "sudoku"))
_FILLING = frozenset("not repeat once different sudoku same only some may 0".split())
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
# The words by which a sentence may speak of a rule that has no mark.
_UNMARKED = {
    "anti-knight": {"knight"}, "anti-king": {"king"}, "knightmare": {"knight"}, "disjoint-groups": {"disjoint"},
    "nonconsecutive": {"consecutive", "dot"}, "negative-ratio": {"dot", "ratio"}, "negative-xv": {"x", "v", "xv"},
}  # fmt: skip


@dataclass(slots=True)
class _Doubt:
    reason: str
    concepts: frozenset[str]
    kinds: frozenset[MarkKind]
    colors: frozenset[str]
    worth: bool  # it may change what digits are worth, or whether clues tell the truth
    placement: bool

    @classmethod
    def of(cls, sentence: Sentence, houses_stated: bool) -> "_Doubt":
        said = frozenset(sentence.concepts)
        unknown = sum(concept[0] == UNKNOWN for concept in sentence.concepts)
        foreign = unknown > 0.7 * len(sentence.words) > 3
        of_houses = not said.isdisjoint(_HOUSE_WORDS)
        placement = not _PLACEMENT.isdisjoint(sentence.words) and (of_houses or not houses_stated)
        placement |= not houses_stated and (foreign or of_houses or "digit" in said)
        placement |= said >= {"row", "column"} and not said.isdisjoint(("0", "1"))
        placement |= "sudoku" in said and not said.isdisjoint(_FILLING - {"sudoku"})
        nouns = said.intersection(_NAMED) or ({"line"} if "along" in sentence.words else set())
        return cls(
            f'the rules also say "{excerpt(sentence.text, 100)}", which may alter it',
            said,
            frozenset(kind for word in nouns for kind in _NAMED[word]),
            said & COLOR_WORDS,
            foreign or not WORTH.isdisjoint(sentence.words) or ("clue" in said and said.isdisjoint(_NAMED)),
            placement,
        )

    def touches(self, rule: Rule, mark: Mark | None) -> bool:
        if rule.kind in HOUSE_KINDS:
            return self.placement or (rule.kind == "boxes" and not rule.stated and "box" in self.concepts)
        if self.worth or rule.basis == "convention" or (mark and not rule.stated):
            return True
        if mark is None:
            return not rule.stated or not self.concepts.isdisjoint(_UNMARKED.get(rule.kind, ()))
        named = any(could_be_called(mark.color, color) for color in self.colors)
        return (
            (named or not self.colors or mark.kind != "line")
            if mark.kind in self.kinds
            else named and not self.kinds
        )


def suspend_for_prose(rules: list[Rule], unknown: Sequence[Sentence], mark_of: dict[int, Mark]) -> list[Rule]:
    houses_stated = any(rule.kind == "rows" and rule.stated for rule in rules)
    doubts = [_Doubt.of(sentence, houses_stated) for sentence in unknown]
    if any(doubt.placement for doubt in doubts) and all(rule.kind != "digits" for rule in rules):
        rules = (
            [DigitSet(basis="convention"), *rules] if any(rule.kind == "rows" for rule in rules) else rules
        )
    reasons: dict[object, str | None] = {}
    result = []
    for rule in rules:
        mark = mark_of.get(id(rule))
        sort = rule.kind, rule.basis, rule.stated, mark and (mark.kind, mark.color)
        if sort not in reasons:
            reasons[sort] = next((doubt.reason for doubt in doubts if doubt.touches(rule, mark)), None)
        result.append(
            rule.model_copy(update={"suspended": reasons[sort]})
            if reasons[sort] and not rule.suspended
            else rule
        )
    return result


def suspend_for_solution(puzzle: Puzzle) -> Puzzle:
    """If the link's own solution breaks a rule that rests on convention alone, our reading is the suspect."""
    guessed = [rule for rule in puzzle.rules if rule.basis == "convention" and not rule.suspended]
    if not guessed or puzzle.solution is None:
        return puzzle
    board = Board.of(puzzle, puzzle.solution)
    broken = {rule.kind for rule in guessed if any(rule.check(board))}
    if not broken:
        return puzzle
    doubt = {"suspended": "it was read by convention alone, and the link's own solution breaks it"}
    rules = (
        r.model_copy(update=doubt) if r.kind in broken and r.basis == "convention" else r
        for r in puzzle.rules
    )
    return puzzle.model_copy(update={"rules": tuple(rules)})


def suspend_for_marks(rules: list[Rule], unknown: Sequence[Mark], mark_of: dict[int, Mark]) -> list[Rule]:
    """A stray stroke may be the missing part of a line, and a stray circle one more that counts."""
    strokes = {mark.color for mark in unknown if mark.kind == "other" and mark.shapes[0].kind == "path"}
    kinds = {mark.kind for mark in unknown}

    def is_doubtful(rule: Rule) -> bool:
        mark = mark_of.get(id(rule))
        if mark is None or rule.basis == "declared" or rule.suspended:
            return False
        if mark.kind == "line":
            return mark.color in strokes
        return mark.kind in kinds if rule.basis == "convention" else rule.gathers and "other" in kinds

    doubt = {"suspended": "a mark like its own is unexplained"}
    return [rule.model_copy(update=doubt) if is_doubtful(rule) else rule for rule in rules]
