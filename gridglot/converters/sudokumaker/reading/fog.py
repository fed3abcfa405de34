"""Sudoku Maker's fog: its lights, and what each right digit clears."""

from collections.abc import Iterator

from gridglot.converters.common.fog_label import LIGHT_LABEL
from gridglot.converters.sudokumaker.places import cells_of
from gridglot.formats.sudokumaker import MakerClue, MakerConstraint, Type
from gridglot.schema import Cell, Cells, Fog, FogTrigger, Grid
from gridglot.schema.cells import DIAGONAL, KNIGHT, ORTHOGONAL
from gridglot.schema.limits import check_shape_count

_OFFSETS = {0: ((0, 0),), 1: ORTHOGONAL, 2: DIAGONAL, 3: KNIGHT}
_ROW, _COLUMN = 4, 5
_USUAL = frozenset({0, 1, 2})


def is_light(entry: MakerConstraint, cage: MakerClue) -> bool:
    """Before the app had fog, setters lit it with a cage that SudokuPad takes for a light."""
    return entry.type == Type.COSMETIC_CAGES and cage.value.lower() == LIGHT_LABEL


def read_fog(constraints: list[MakerConstraint], grid: Grid) -> Fog | None:
    entries = [entry for entry in constraints if entry.type in (Type.FOG_LIGHTS, Type.FOG_CLEARING)]
    cages = [cage for entry in constraints for cage in entry.cages if is_light(entry, cage)]
    if not (entries or cages):
        return None
    lit = {cell for entry in entries if entry.type == Type.FOG_LIGHTS for cell in cells_of(entry.cells, grid)}
    lit.update(cell for cage in cages for cell in cells_of(cage.cells, grid))
    patterns, overridden, links = _USUAL, set[Cell](), list[FogTrigger]()
    for entry in entries:
        links += _links(entry, grid)
        if entry.type == Type.FOG_CLEARING:
            patterns = frozenset(entry.patterns or ())
            overridden.update(cells_of(entry.overrides, grid))
        elif isinstance(entry.triggers, dict):
            patterns = _USUAL if entry.useDefaults else frozenset()
            overridden.update(cells_of(entry.triggers, grid))
    if patterns == _USUAL and not (links or overridden):
        return Fog(lit=tuple(sorted(lit)))
    for cell in grid.cells if patterns else ():
        if cell not in overridden:
            links.append(FogTrigger(cells=(cell,), clears=_cleared(cell, patterns, grid)))
    return Fog(lit=tuple(sorted(lit)), triggers=tuple(links))


def _links(entry: MakerConstraint, grid: Grid) -> Iterator[FogTrigger]:
    if isinstance(entry.triggers, dict):  # as version 1.4.0 stores them
        for number, cleared in entry.triggers.items():
            yield FogTrigger(cells=cells_of([number], grid), clears=cells_of(cleared, grid))
        return
    effects: dict[str, set[Cell]] = {}
    for effect in entry.effects:
        effects.setdefault(effect.label, set()).update(cells_of(effect.cells, grid))
    check_shape_count(sum(len(effects.get(trigger.label, ())) for trigger in entry.triggers))
    for trigger in entry.triggers:
        if trigger.cells and (clears := effects.get(trigger.label)):
            yield FogTrigger(cells=tuple(sorted(cells_of(trigger.cells, grid))), clears=tuple(sorted(clears)))


def _cleared(cell: Cell, patterns: frozenset[int], grid: Grid) -> Cells:
    near = {other for pattern in patterns for other in grid.around(cell, _OFFSETS.get(pattern, ()))}
    if _ROW in patterns:
        near.update(grid.row(cell.row))
    if _COLUMN in patterns:
        near.update(grid.column(cell.col))
    return tuple(sorted(near))
