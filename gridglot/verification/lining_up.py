"""Finding a puzzle's layers in an answer that has them under other names, as one from Penpa+ does."""

from collections.abc import Callable, Mapping
from typing import Any

from gridglot.schema import Grid, LayerEntries, LayerSpec, Puzzle, Solution
from gridglot.schema.cells import ORTHOGONAL
from gridglot.schema.entries import by_cell, regions_between
from gridglot.schema.grid import walled_areas
from gridglot.schema.layers import BUILT_IN, layer_words
from gridglot.verification.needs import Needs, layers_of

_DIVISIONS = {"regions", "edges"}


def lined_up(puzzle: Puzzle, solution: Solution) -> Solution:
    """The solution with its layers called and held as the puzzle's rules have them."""
    return line_up(puzzle.grid, Needs.of(puzzle), solution)[0]


def line_up(grid: Grid, needs: Needs, solution: Solution) -> tuple[Solution, list[str]]:
    """Also gives a note for each layer that stands in for one of another look."""
    if needs.layers.keys() <= layers_of(solution).keys():
        return solution, []
    given = solution.all_layers()
    lacking = {name: spec for name, spec in needs.layers.items() if name not in given}
    spare = {name: layer for name, layer in given.items() if name not in needs.layers | needs.read}
    notes = []
    for name, spec in list(lacking.items()):
        if spec.region_sizes and (sizes := _region_sizes(grid, spec, spare)):
            source, numbers = sizes
            solution = solution.with_layers({source: None, name: numbers})
            del lacking[name], spare[source]
    # Beside digits, marks of another look are most likely a solver's notes.
    tests = [_is_alike, _is_a_division]
    if "digits" not in needs.layers:
        tests.append(_has_type)
    for suits in tests:
        for name, other in _sole_matches(lacking, spare, suits):
            if layer := _recast(grid, spare[other], lacking[name]):
                solution = solution.with_layers({other: None, name: layer})
                del lacking[name], spare[other]
                if suits is _has_type and layer.type == "flag":
                    notes.append(f"The answer's {layer_words(other)} stood in for the {layer_words(name)}.")
    return solution, notes


def _region_sizes(
    grid: Grid, spec: LayerSpec, spare: Mapping[str, LayerEntries]
) -> tuple[str, LayerEntries] | None:
    """The sizes of an answer's finished regions, unless its digits are finished too; and that layer's name."""
    if "digits" in spare and len(by_cell(grid, spare["digits"].rows)) == len(grid.cells):
        return None
    for name in sorted(_DIVISIONS & spare.keys(), reverse=True):
        layer = _recast(grid, spare[name], BUILT_IN["regions"]) if spare[name].type in _DIVISIONS else None
        regions = by_cell(grid, layer.rows) if layer else {}
        if len(regions) == len(grid.cells):
            walls = {(a, b) for a, b in grid.pairs(ORTHOGONAL) if regions[a] != regions[b]}
            sizes = {cell: len(area) for area in walled_areas(grid, walls) for cell in area}
            return name, LayerEntries.of(spec, grid, sizes)
    return None


def _sole_matches(
    lacking: Mapping[str, LayerSpec],
    spare: Mapping[str, LayerEntries],
    suits: Callable[[LayerSpec, LayerEntries], bool],
) -> list[tuple[str, str]]:
    """The pairs of names that suit each other and no other."""
    pairs = [(name, other) for name in lacking for other in spare if suits(lacking[name], spare[other])]
    return [pair for pair in pairs if sum(pair[0] == name or pair[1] == other for name, other in pairs) == 1]


def _is_alike(spec: LayerSpec, layer: LayerEntries) -> bool:
    """Two plain flags or numbers have only their names to tell them apart."""
    has_a_look = spec.look is not None or spec.type not in ("flag", "number")
    return has_a_look and (spec.type, spec.look) == (layer.type, layer.look)


def _is_a_division(spec: LayerSpec, layer: LayerEntries) -> bool:
    return {spec.type, layer.type} == _DIVISIONS and not (spec.look or layer.look)


def _has_type(spec: LayerSpec, layer: LayerEntries) -> bool:
    if spec.type == layer.type == "number":
        return not (spec.look or layer.look)  # an arrow is no digit
    return spec.type == layer.type == "flag"


def _recast(grid: Grid, layer: LayerEntries, spec: LayerSpec) -> LayerEntries | None:
    """None for edges that do not divide the grid."""
    if layer.type == "regions" and spec.type == "edges":
        return _borders(grid, by_cell(grid, layer.rows), spec)
    if layer.type == "edges" and spec.type == "regions":
        is_open = any(map(grid.cell_set.issuperset, layer.undecided))
        regions = None if is_open else regions_between(grid, layer.lines)
        return LayerEntries.of(spec, grid, regions) if regions else None
    if layer.look == "circle" and spec.look != "circle":
        circles = by_cell(grid, layer.rows)
        if len(set(circles.values())) == 1:  # circles of one colour mark cells; two colours divide them
            return LayerEntries.of(spec, grid, {cell: cell in circles for cell in grid.cells})
    return layer.model_copy(update={"look": spec.look})


def _borders(grid: Grid, regions: Mapping[Any, str], spec: LayerSpec) -> LayerEntries:
    """Regions do not say what lies on a frame."""
    lines, undecided = [], []
    for pair in spec.pairs(grid):
        first, second = map(regions.get, pair)
        if first is not None and second is not None:
            if first != second:
                lines.append(pair)
        elif grid.frame or grid.cell_set.issuperset(pair):
            undecided.append(pair)
    return LayerEntries(type="edges", lines=tuple(lines), undecided=tuple(undecided))
