"""Which shapes of the drawing pass to rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridglot.recognition.marks import find_marks
from gridglot.schema import Grid, Mark, Rule, Shape


class DrawnRules(NamedTuple):
    rules: Sequence[Rule]
    used: Sequence[Mark]
    other_marks: Sequence[Mark]


def match_drawings(rules: Sequence[Rule], marks: Sequence[Mark], grid: Grid) -> DrawnRules:
    """A rule whose sentence lists its cells takes the marks that look as it would draw them."""
    if all(rule.basis == "declared" for rule in rules):
        return DrawnRules(rules, (), marks)
    by_form: dict[object, list[Mark]] = {}
    for mark in marks:
        by_form.setdefault(_form_of(mark), []).append(mark)
    result, used = [], {}
    for rule in rules:
        if rule.basis != "declared" and rule.shapes is None and (usual := rule.draw(grid)):
            found = []
            for own in find_marks(usual, grid).marks:
                if alike := by_form.get(_form_of(own)):
                    found.append(next((mark for mark in alike if mark.color == own.color), alike[0]))
            rule = rule.model_copy(update={"shapes": tuple(shape for mark in found for shape in mark.shapes)})
            used.update({mark.id: mark for mark in found})
        result.append(rule)
    return DrawnRules(result, list(used.values()), [mark for mark in marks if mark.id not in used])


def _form_of(mark: Mark) -> object:
    """All but its colour, which an app may have changed."""
    return mark.kind, mark.cells, mark.direction, "".join(mark.label.split())


def remaining_shapes(drawing: tuple[Shape, ...], used: Iterable[Mark]) -> tuple[Shape, ...]:
    """The drawing without the shapes of some marks. Of a shape that is drawn twice, one copy may remain."""
    shapes = [shape for mark in used for shape in mark.shapes]
    if not shapes:
        return drawing
    if set(map(id, shapes)).issuperset(map(id, drawing)) and len(set(map(id, drawing))) == len(drawing):
        return ()  # the usual case, told without comparing any shapes
    taken = Counter(shapes)
    remaining = []
    for shape in drawing:
        if copies := taken.get(shape):
            taken[shape] = copies - 1
        else:
            remaining.append(shape)
    return tuple(remaining)
