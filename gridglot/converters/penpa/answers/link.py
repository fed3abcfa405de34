"""The two answers that a link may hold: its setter's, and the work of a solver."""

from dataclasses import dataclass

from gridglot.converters.penpa.answers.reading import AnswerReader
from gridglot.converters.penpa.view import Viewport
from gridglot.formats.penpa import Element, PenpaDocument
from gridglot.formats.penpa.answer import CHECKS, check_for, is_checked
from gridglot.schema import Cell, Grid, Solution
from gridglot.schema.layers import LookName

# Where one check is enough, it looks at the places of these symbols and not at their kinds.
_PLACES_ONLY: tuple[LookName, ...] = ("circle", "triangle", "arrow", "ship")
_OTHER_MARKS = {
    "surface": "colours",
    "number": "entries outside the empty cells",
    "numberS": "small entries",
    "symbol": "other symbols",
    "line": "other lines",
    "lineE": "other edges",
    "wall": "other walls",
}


@dataclass
class LinkAnswers:
    document: PenpaDocument
    view: Viewport
    grid: Grid
    givens: dict[Cell, int]
    question: list[Element]

    def key(self) -> Solution | None:
        """The setter's answer. Where an edit link says what is checked, its other marks are only notes."""
        document = self.document
        marks = self.view.elements(document.answer)
        checks = tuple(sorted(CHECKS.intersection(document.checks)))
        counted, notes = marks, []
        if checks and document.editable:
            kinds = {_kind(mark) for mark in marks if is_checked(mark, checks)}
            counted = [mark for mark in marks if _kind(mark) in kinds]
            notes = [mark for mark in marks if _kind(mark) not in kinds]
        layers = self._layers(counted, is_key=True)
        layers.rest += notes
        if not layers.fields and not layers.rest:
            return None
        either = document.either and bool(checks)
        usual = not document.either and set(checks) == set(map(check_for, marks)) - {None}
        return Solution(
            **layers.fields,
            uncompared=self._uncompared(layers, checks),
            one_is_enough=either,
            extras=layers.extras(_checks=[] if usual else list(checks), _either=either),
        )

    def work(self) -> Solution | None:
        marks = self.document.progress or (self.document.answer if self.document.editable else [])
        layers = self._layers(self.view.elements(marks), is_key=False)
        return Solution(**layers.fields) if layers.fields else None

    def _layers(self, marks: list[Element], *, is_key: bool) -> AnswerReader:
        document, layers, any_pen = self.document, AnswerReader(marks, self.grid), not is_key
        if marks:
            layers.take_digits(self.givens)
            layers.take_shading(any_color=any_pen or "surface_exact" in document.checks)
            layers.take_lines(any_pen=any_pen)
            layers.take_edges(self.question, any_pen=any_pen, is_key=is_key)
            layers.take_walls(any_pen=any_pen)
            places_only = is_key and document.either
            layers.take_symbols(self.question, skip=_PLACES_ONLY if places_only else ())
        return layers

    def _uncompared(self, layers: AnswerReader, checks: tuple[str, ...]) -> tuple[str, ...]:
        """What the check counts and no layer holds. With no layer at all, the notes are the answer."""
        counted = [m for m in layers.rest if not layers.fields or is_checked(m, checks, self.document.tags)]
        kinds = [mark.layer for mark in counted]
        if "surface_exact" in checks and "colors" in layers.fields:
            kinds.append("surface")
        return tuple(dict.fromkeys(_OTHER_MARKS.get(kind, "other marks") for kind in sorted(kinds)))


def _kind(mark: Element) -> str | None:
    """Each family of symbols has a check of its own."""
    return check_for(mark) if mark.layer == "symbol" else mark.layer
