"""The second stage: which marks each meaning speaks of."""

from collections.abc import Callable, Iterable

from gridglot.recognition.color_words import ANY_FILL, could_be_called
from gridglot.recognition.meanings import CELL_KINDS, Meaning, located_at
from gridglot.schema import Cell, Mark
from gridglot.schema.colors import BLACK, WHITE, color_distance, color_name, hue_name
from gridglot.schema.marks import MarkKind


def bind(meanings: list[Meaning], marks: list[Mark]) -> list[Mark]:
    """Fills in each meaning's marks, and returns all the marks.

    A joined mark that no meaning speaks of falls into its parts if meanings speak of all of those.
    """
    bound = _Choice(meanings, marks).owners
    apart = {mark for mark in marks if mark.parts and mark not in bound}
    if not apart or not meanings:
        return marks
    spoken = set(_Choice(meanings, _in_parts(marks, apart)).owners)
    # A circle that belongs to another joined mark needs no meaning of its own.
    spoken.update(part for mark in marks if mark not in apart for part in mark.parts)
    spoken.update([mark.parts[1] for mark in apart if mark.bulb and mark.parts[0] not in spoken])
    apart = {mark for mark in apart if spoken.issuperset(mark.parts)}
    joined = {part for mark in marks if mark not in apart for part in mark.parts}
    marks = [mark for mark in _in_parts(marks, apart) if mark not in joined]
    _Choice(meanings, marks)
    return marks


def _in_parts(marks: list[Mark], apart: set[Mark]) -> list[Mark]:
    return list(dict.fromkeys(part for mark in marks for part in (mark.parts if mark in apart else (mark,))))


class _Choice:
    """The more exactly a meaning names its marks, the sooner it chooses."""

    def __init__(self, meanings: list[Meaning], marks: list[Mark]) -> None:
        self.owners: dict[Mark, list[Meaning]] = {}
        self._by_kind: dict[MarkKind, list[Mark]] = {}
        self._by_place: dict[tuple[MarkKind, frozenset[Cell]], list[Mark]] = {}
        located = [meaning for meaning in meanings if meaning.selector.cells]
        for mark in marks:
            self._by_kind.setdefault(mark.kind, []).append(mark)
            if located:
                self._by_place.setdefault((mark.kind, frozenset(located_at(mark))), []).append(mark)
        for meaning in meanings:
            meaning.marks = []
        self._give(located, self._candidates)
        self._singled_out = set(self.owners)
        general = [meaning for meaning in meanings if not meaning.selector.cells]
        colored = [meaning for meaning in general if meaning.selector.colors]
        self._give(colored, self._of_exact_color)
        self._give(colored, self._of_near_color)
        colorless = [meaning for meaning in general if not meaning.selector.colors]
        self._give([m for m in colorless if m.selector.outline or m.selector.frame], self._candidates)
        left = {m: self._free(m) for m in colorless if not (m.selector.outline or m.selector.frame)}
        self._give(left, lambda meaning: _of_usual_look(meaning, left))

    def _give(self, meanings: Iterable[Meaning], choose: Callable[[Meaning], list[Mark]]) -> None:
        """These meanings choose together, so several may take one mark."""
        for meaning, found in [(meaning, choose(meaning)) for meaning in meanings]:
            meaning.marks += found
            for mark in found:
                self.owners.setdefault(mark, []).append(meaning)

    def _candidates(self, meaning: Meaning) -> list[Mark]:
        selector = meaning.selector
        kind = next((kind for kind in selector.kinds if kind in self._by_kind), None)
        if kind is None:
            return []
        found = self._by_place.get((kind, selector.cells), []) if selector.cells else self._by_kind[kind]
        return list(filter(selector.admits, found))

    def _free(self, meaning: Meaning) -> list[Mark]:
        """An outline speaks beside a fill, and a sentence may say again what another said."""

        def shares(other: Meaning) -> bool:
            return (
                other.rule is meaning.rule or bool(other.selector.outline) or other.weak or other.everywhere
            )

        found = self._candidates(meaning)
        return found if meaning.everywhere else [m for m in found if all(map(shares, self.owners.get(m, ())))]

    def _of_exact_color(self, meaning: Meaning) -> list[Mark]:
        colors, found = meaning.selector.colors, self._candidates(meaning)
        return [m for m in found if m.color and color_name(m.color) in colors and m not in self._singled_out]

    def _of_near_color(self, meaning: Meaning) -> list[Mark]:
        """A word that names some marks exactly leaves room only for their shades."""
        words, taken = meaning.selector.colors, set(meaning.marks)
        exact = {color_name(mark.color) for mark in taken if mark.color}

        def is_near(mark: Mark) -> bool:
            color = mark.color
            if mark.kind in CELL_KINDS and not taken and color_name(color or WHITE) == "white":
                return any(word != ANY_FILL and could_be_called(mark.outline, word) for word in words)
            if words == (ANY_FILL,) and color == BLACK and mark.kind not in CELL_KINDS:
                return False
            return color is not None and any(
                hue_name(color) == word if word in exact else could_be_called(color, word) for word in words
            )

        return [mark for mark in self._free(meaning) if mark not in taken and is_near(mark)]


def _of_usual_look(meaning: Meaning, left: dict[Meaning, list[Mark]]) -> list[Mark]:
    """Where rules that name no colour compete for marks of several looks, each takes those like its own."""
    marks, rule = left[meaning], meaning.rule
    rivals = [other for other in left if other.rule is not rule and not other.everywhere]
    rivals = [other for other in rivals if other.selector.kinds[0] == meaning.selector.kinds[0]]
    if rule is None or meaning.everywhere or not rivals:
        return marks
    contested = set(marks).intersection(mark for other in rivals for mark in left[other])
    if len({(mark.frame, mark.color and hue_name(mark.color)) for mark in contested}) < 2:
        return marks

    def is_likeliest(mark: Mark) -> bool:
        own = _unlikeness(meaning, mark)
        others = (_unlikeness(other, mark) for other in rivals if not other.weak)
        return own is not None and all(not distance or own <= distance for distance in others)

    return [mark for mark in marks if mark not in contested or is_likeliest(mark)]


def _unlikeness(meaning: Meaning, mark: Mark) -> int | None:
    """How far a mark is from the rule's usual look: 0 if it has no usual colour, and None if too far."""
    usual = meaning.rule.usual_color(meaning.fields) if meaning.rule else None
    if mark.frame != getattr(meaning.rule, "frame", mark.frame):
        return None
    if usual is None:
        return 0
    return (
        1 + color_distance(mark.color or WHITE, usual)
        if could_be_called(mark.color, hue_name(usual))
        else None
    )
