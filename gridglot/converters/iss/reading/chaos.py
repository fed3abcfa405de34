"""The constraints on regions that the solver must find."""

from collections.abc import Iterator

from gridglot.converters.iss.reading.arguments import Arguments
from gridglot.converters.iss.reading.constraints import Reader
from gridglot.converters.iss.reading.layout import UnreadError, cell_list
from gridglot.formats.iss.text import segments
from gridglot.rules import regions
from gridglot.rules.families import DIRECTIONS
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Cell, Rule
from gridglot.schema.cells import KING, ORTHOGONAL


def _check_regions(given: Arguments) -> None:
    grid, layout = given.grid, given.layout
    if "ChaosConstruction" not in layout.names:
        raise ValueError("the puzzle has no .ChaosConstruction")
    if (layout.region_size or max(grid.rows, grid.cols)) != len(grid.digits):
        raise UnreadError("its regions have fewer cells than there are digits")


def _construction(given: Arguments) -> Iterator[Rule]:
    _check_regions(given)
    yield regions.ChaosConstruction()


def _clue(given: Arguments) -> tuple[Cell, int]:
    """The cell with the count, and 1 if the count takes in the cell that it starts from."""
    _check_regions(given)
    if given.text(1) not in ("", "0", "1"):
        raise ValueError("its offset should be 0 or 1")
    if given.cell(0) not in given.grid or (given.shift != (0, 0) and given.text(2)):
        raise UnreadError("it is copied, or counts in an extra cell")
    return given.cell(0), int(given.text(1) != "1")


def _arrow(given: Arguments) -> Iterator[Rule]:
    cell, own = _clue(given)
    rays = {(cell, *given.grid.ray(cell, way)): DIRECTIONS[way] for way in ORTHOGONAL}
    listed = (tuple(map(given.layout.region_cell, arm)) for arm in segments(given.texts[2:]) if arm)
    arms = list(listed) or list(rays)
    if len({arm[0] for arm in arms}) > 1:
        raise UnreadError("its arms start in different cells")
    if rays.keys() >= set(arms):
        yield regions.ChaosArrow(cell=cell, arms=tuple(rays[arm] for arm in arms), offset=own)
        return
    runs = "sum(all(regions(arm[0], c) for c in arm[1:n + 1]) for arm in [{}] for n in range(1, len(arm)))"
    yield FormulaRule(holds=f"{cell} == {own} + " + runs.format(", ".join(map(cell_list, arms))))


def _count(given: Arguments) -> Iterator[Rule]:
    cell, own = _clue(given)
    listed = tuple(map(given.layout.region_cell, given.texts[2:]))
    first, *others = listed or (cell, *given.grid.around(cell, KING))
    if own and first == cell:
        yield regions.ChaosCount(cell=cell, cells=listed or None)
    else:
        yield FormulaRule(holds=f"{cell} == {own} + count(regions({first}, c) for c in {cell_list(others)})")


def on_labels(name: str, given: Arguments) -> Rule:
    """That some cells are all in one region, or all in different ones."""
    _check_regions(given)
    names = given.texts[1:] if name == "SameValues" else given.texts
    is_simple = name == "AllDifferent" or given.number() >= len(names)
    if not is_simple or given.shift != (0, 0) or not all(name.startswith("CC") for name in names):
        raise UnreadError("it speaks of the app's own labels for regions")
    listed = cell_list(map(given.layout.region_cell, names))
    if name == "SameValues":
        return FormulaRule(holds=f"all(regions(a, b) for a, b in pairs({listed}))")
    return FormulaRule(holds=f"not any(regions(a, b) for a, b in combinations({listed}, 2))")


ON_LABELS = ("AllDifferent", "SameValues")
READERS: dict[str, Reader] = {"ChaosConstruction": _construction, "ChaosArrow": _arrow, "ChaosCount": _count}
