"""The second stage: which marks each meaning speaks of."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from gridglot.recognition.adapters import Adapter
from gridglot.schema import Cell, Grid, Mark, Rule
from gridglot.schema.colors import color_distance, color_name, hue_and_lightness, hue_name
from gridglot.schema.marks import MarkKind
from gridglot.schema.rule import Basis

ANY_FILL = "colored"
# The hues that people may mean by a word, when nothing on the board has exactly that colour.
_LOOSE_HUES = {
    "red": (325, 385), "orange": (8, 52), "peach": (0, 50), "brown": (0, 55), "yellow": (33, 75),
    "green": (62, 185), "teal": (150, 205), "blue": (168, 268), "lavender": (215, 310), "purple": (240, 335),
    "pink": (280, 380),
}  # fmt: skip
_LOOSE_GREYS = {"black": (0, 0.45), "grey": (0, 0.98), "white": (0.85, 1)}
COLOR_WORDS = frozenset((*_LOOSE_HUES, *_LOOSE_GREYS, ANY_FILL))

# The kinds of mark that can stand in for one another under a rule.
_CELL_KINDS: tuple[MarkKind, ...] = ("circle", "square", "diamond", "shaded")
_KIN: dict[MarkKind | None, tuple[MarkKind, ...]] = {
    **dict.fromkeys(_CELL_KINDS, _CELL_KINDS),
    "maximum": ("maximum", *_CELL_KINDS),
    "minimum": ("minimum", *_CELL_KINDS),
    "letter": ("letter", "dot"),
    "outside": ("outside", "outside-arrow"),
}


def kinds_for(rule: type[Rule]) -> tuple[MarkKind, ...]:
    return _KIN.get(rule.mark, (rule.mark,) if rule.mark else ())


@lru_cache(maxsize=2048)
def could_be_called(color: str | None, word: str) -> bool:
    if color is None or word.startswith("#"):
        return color is not None and color_distance(color, word) < 12
    hue, lightness = hue_and_lightness(color)
    if word == ANY_FILL:
        return color_name(color) != "white"
    if word in _LOOSE_GREYS:
        low, high = _LOOSE_GREYS[word]
        return hue is None and low <= lightness <= high
    low, high = _LOOSE_HUES[word]
    return hue is not None and (low <= hue <= high or hue + 360 <= high)


@dataclass(frozen=True, slots=True)
class Selector:
    """Some marks, by their look. An empty field asks nothing."""

    kinds: tuple[MarkKind, ...]  # the first of these that the board has
    colors: tuple[str, ...] = ()
    outline: str = ""
    label: str | None = None  # a text, or "#" for any number
    frame: str = ""
    cells: frozenset[Cell] = frozenset()

    def candidates(self, marks: dict[MarkKind, list[Mark]]) -> list[Mark]:
        """The marks that fit in all but colour."""
        found = next((marks[kind] for kind in self.kinds if kind in marks), [])
        if self.label is not None:
            found = [
                m
                for m in found
                if m.label.upper() == self.label or (self.label == "#" and _is_number(m.label))
            ]
        if self.frame:
            found = [mark for mark in found if mark.frame == self.frame]
        if self.outline:
            found = [
                m
                for m in found
                if m.outline and self.outline in (hue_name(m.outline), color_name(m.outline), m.outline)
            ]
        return [mark for mark in found if self.cells == set(located_at(mark))] if self.cells else found


def _is_number(label: str) -> bool:
    return label.removeprefix("1:").removeprefix("-").isdigit()


def located_at(mark: Mark) -> tuple[Cell, ...]:
    """The cells by which a sentence can single a mark out."""
    return (mark.place, mark.cells[0]) if mark.place else mark.cells


@dataclass(slots=True, eq=False)
class Meaning:
    """What some marks mean. With no rule they are decoration."""

    rule: type[Rule] | None
    selector: Selector
    fields: dict[str, Any] = field(default_factory=dict)
    adapter: Adapter | None = None
    weak: bool = False  # only a name, which a definition outranks
    optional: bool = False  # it is no fault if the board has no such mark
    everywhere: bool = False  # it holds on top of whatever else the marks mean
    basis: Basis = "prose"
    evidence: str = ""
    marks: list[Mark] = field(default_factory=list)

    def rules_for(self, mark: Mark, grid: Grid) -> list[Rule]:
        assert self.rule is not None
        told = {"basis": self.basis, "stated": self.basis == "prose", "evidence": self.evidence}
        try:
            if self.adapter:
                found = self.adapter(mark, grid)
                return [self.rule(shapes=mark.shapes, **told, **fields, **self.fields) for fields in found]
            return list(self.rule.from_mark(mark, grid, shapes=mark.shapes, **told, **self.fields))
        except ValidationError:
            return []


def by_kind(marks: Iterable[Mark]) -> dict[MarkKind, list[Mark]]:
    index: dict[MarkKind, list[Mark]] = {}
    for mark in marks:
        index.setdefault(mark.kind, []).append(mark)
    return index


def bind(meanings: list[Meaning], marks: list[Mark]) -> list[Mark]:
    """Fills in each meaning's marks. Returns the marks, with joined ones in parts where the meanings want that."""
    _select(meanings, marks)
    bound = {mark for meaning in meanings for mark in meaning.marks}
    apart = {mark for mark in marks if mark.parts and mark not in bound}
    if not apart or not meanings:
        return marks
    _select(meanings, _in_parts(marks, apart))
    bound = {mark for meaning in meanings for mark in meaning.marks}
    bound.update(part for mark in marks if mark not in apart for part in mark.parts)
    bound.update(
        mark.parts[1]
        for mark in apart
        if mark.kind in ("thermometer", "arrow") and mark.parts[0] not in bound
    )
    apart = {mark for mark in apart if bound.issuperset(mark.parts)}
    joined = {part for mark in marks if mark not in apart for part in mark.parts}
    marks = [mark for mark in _in_parts(marks, apart) if mark not in joined]
    _select(meanings, marks)
    return marks


def _in_parts(marks: list[Mark], apart: set[Mark]) -> list[Mark]:
    return list(dict.fromkeys(part for mark in marks for part in (mark.parts if mark in apart else (mark,))))


def _select(meanings: list[Meaning], marks: list[Mark]) -> None:
    """The more exactly a meaning names its marks, the sooner it chooses."""
    index = by_kind(marks)
    options = {meaning: meaning.selector.candidates(index) for meaning in meanings}
    owners: dict[Mark, list[Meaning]] = {}

    def give(chosen: dict[Meaning, list[Mark]]) -> None:
        for meaning, found in chosen.items():
            meaning.marks += found
            for mark in found:
                owners.setdefault(mark, []).append(meaning)

    def is_free(mark: Mark, meaning: Meaning) -> bool:
        # An outline speaks beside a fill, and a sentence may say again what another said.
        return all(
            other.rule is meaning.rule or other.selector.outline or other.weak or other.everywhere
            for other in owners.get(mark, ())
        )

    for meaning in meanings:
        meaning.marks = []
    plain = [m for m in meanings if not (m.selector.colors or m.selector.cells or m.selector.outline)]
    give({m: options[m] for m in meanings if m.selector.cells})
    singled_out = set(owners)
    colored = [m for m in meanings if m.selector.colors and not m.selector.cells]
    give(
        {
            m: options[m]
            for m in meanings
            if m.selector.outline and not m.selector.colors and not m.selector.cells
        }
    )
    give(
        {
            m: [
                k
                for k in options[m]
                if k.color and color_name(k.color) in m.selector.colors and k not in singled_out
            ]
            for m in colored
        }
    )
    give(
        {m: [k for k in options[m] if k not in m.marks and is_free(k, m) and _loosely(k, m)] for m in colored}
    )
    give({m: options[m] for m in plain if m.selector.frame})
    plain = [m for m in plain if not m.selector.frame]
    left = {m: [k for k in options[m] if m.everywhere or is_free(k, m)] for m in plain}
    give({m: _by_usual_color(m, left) for m in plain})


def _loosely(mark: Mark, meaning: Meaning) -> bool:
    """Whether a mark has a colour that was named, give or take. An exact match leaves room only for its shades."""
    for word in meaning.selector.colors:
        exact = any(found.color and color_name(found.color) == word for found in meaning.marks)
        if mark.color and (hue_name(mark.color) == word if exact else could_be_called(mark.color, word)):
            return True
    hollow = mark.kind in _CELL_KINDS and color_name(mark.color or "#ffffff") == "white" and not meaning.marks
    return hollow and any(
        word != ANY_FILL and could_be_called(mark.outline, word) for word in meaning.selector.colors
    )


def _by_usual_color(meaning: Meaning, left: dict[Meaning, list[Mark]]) -> list[Mark]:
    """Where rules that name no colour compete for marks of several looks, each takes those that look like its own."""
    marks = left[meaning]
    rivals = [other for other in left if other.rule is not meaning.rule and not other.everywhere]
    contested = set(marks).intersection(mark for other in rivals for mark in left[other])
    looks = {(mark.kind, mark.frame, mark.color and hue_name(mark.color)) for mark in contested}
    if len(looks) < 2 or meaning.everywhere or meaning.rule is None:
        return marks
    rule = meaning.rule
    usual = rule.usual_color(meaning.fields)
    return [
        mark
        for mark in marks
        if mark not in contested
        or (
            mark.kind == rule.mark
            and mark.frame == getattr(rule, "frame", mark.frame)
            and (usual is None or could_be_called(mark.color, hue_name(usual)))
        )
    ]
