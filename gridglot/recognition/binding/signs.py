"""A V between two cells of a column is a Roman five or an inequality sign."""

from collections.abc import Sequence
from dataclasses import replace

from gridglot.recognition.claims import Meaning
from gridglot.schema import Mark, Text


def with_signs_as_said(marks: list[Mark], meanings: Sequence[Meaning]) -> list[Mark]:
    """The text settles it if it defines just one of the two, and else the other marks may."""
    doubtful = {mark for mark in marks if _is_upright_v(mark)}
    if not doubtful:
        return marks
    said = {kind for meaning in meanings for kind in meaning.selector.kinds}
    others = [mark for mark in marks if mark not in doubtful]
    letters = "letter" in said or any(mark.kind == "letter" for mark in others)
    signs = "inequality" in said or any(mark.kind == "inequality" for mark in others)
    if letters != signs:
        return [_as_sign(mark, is_sign=signs) if mark in doubtful else mark for mark in marks]
    if letters and _may_be_either(doubtful, others):
        return [replace(mark, kind="other") if mark in doubtful else mark for mark in marks]
    return marks


def _is_upright_v(mark: Mark) -> bool:
    if mark.kind not in ("letter", "inequality") or mark.cells[0].shifted((1, 0)) != mark.cells[1]:
        return False
    return any(type(s) is Text and s.text.strip() in ("v", "V") and not s.angle for s in mark.shapes)


def _as_sign(mark: Mark, *, is_sign: bool) -> Mark:
    if is_sign == (mark.kind == "inequality"):
        return mark
    if is_sign:
        return Mark("inequality", mark.cells, mark.shapes)
    color = next(shape.color for shape in mark.shapes if type(shape) is Text)
    return Mark("letter", mark.cells, mark.shapes, color, label="V")


def _may_be_either(doubtful: set[Mark], others: list[Mark]) -> bool:
    """Whether the signs are typed, and none that points down is told from a V by another character."""
    signs = [mark for mark in others if mark.kind == "inequality"]
    typed = all(type(mark.shapes[-1]) is Text for mark in signs)
    points_down = any(mark.cells[0].row < mark.cells[1].row for mark in signs)
    return typed and not points_down and all(mark.kind == "letter" for mark in doubtful)
