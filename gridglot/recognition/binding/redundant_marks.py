"""Marks that only repeat or decorate a rule's own mark, and so say nothing more."""

from collections.abc import Collection, Sequence

from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.paths import steps_of
from gridglot.schema import Cell, Cells, Mark
from gridglot.schema.colors import hue_name


def without_redundant(
    left: list[Mark], explained: Collection[Mark], rules: Sequence[BoundRule], boxes: Sequence[Cells]
) -> list[Mark]:
    """Leaves out a line drawn twice or outlined, a decorative circle, and a tint that fills just cages or boxes."""
    steps: dict[str, set[Cells]] = {}
    for mark in explained:
        for path in mark.paths if mark.color and mark.kind != "border" else ():
            steps.setdefault(hue_name(mark.color or ""), set()).update(steps_of(path))
    traced = {(mark.kind, mark.paths) for mark in explained}
    explained_ids = {mark.id for mark in explained}
    decorated = {cell for rule, _ in rules for cell in type(rule).decorated_cells(rule)}
    tints: dict[str | None, set[Cell]] = {}
    for mark in left:
        if mark.kind == "shaded":
            tints.setdefault(mark.color, set()).update(mark.cells)
    cages = [mark.cells for mark in explained if mark.kind == "cage"] if tints else []
    filling = {
        color for color, cells in tints.items() if _is_made_of(cells, cages) or _is_made_of(cells, boxes)
    }

    def is_redundant(mark: Mark) -> bool:
        if (
            mark.kind == "line"
            and ("line", mark.paths) in traced
            and hue_name(mark.color or "") in ("grey", "black")
        ):
            return mark.id not in explained_ids  # an outline
        if mark.kind == "line":
            return mark.id not in explained_ids and all(
                steps_of(path) <= steps.get(hue_name(mark.color or ""), set()) for path in mark.paths
            )
        if mark.kind == "circle":
            return not mark.label and mark.cells[0] in decorated
        return mark.kind == "shaded" and mark.color in filling

    return [mark for mark in left if not is_redundant(mark)]


def _is_made_of(cells: set[Cell], areas: Sequence[Cells]) -> bool:
    return cells == {cell for area in areas if cells.issuperset(area) for cell in area}
