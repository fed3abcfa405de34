"""Sudoku Maker's constraint types as rules, each with the shapes that the app draws for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from gridglot.converters.sudokumaker import places
from gridglot.converters.sudokumaker.reading.fog import is_light
from gridglot.converters.sudokumaker.reading.shapes import MakerStyle, cosmetic_lines, symbols
from gridglot.formats.sudokumaker import MakerConstraint, Type, bits
from gridglot.rules import cages, cells, houses, lines, looks, outside, pairs, patterns, sets, tipped_lines
from gridglot.rules.families import DIRECTIONS, LineRule, OutsideRule, number_in
from gridglot.schema import CageOutline, Cell, Cells, Ellipse, Grid, Rectangle, Rule, Shape
from gridglot.schema.cells import middle

# A rule and its drawing. With no rule it is only a drawing; with no drawing the rule has its usual look.
# With neither, it is a symbol of an unknown kind.
Item = tuple[Rule | None, list[Shape] | None]
Items = Iterator[Item]


@dataclass
class ConstraintInput:
    """One constraint, and what it is read against."""

    data: MakerConstraint
    grid: Grid
    box_of: dict[Cell, int]
    zero_is_blank: bool

    def __post_init__(self) -> None:
        self.style = MakerStyle(self.data)

    def cells(self, numbers: list[int] | None = None) -> Cells:
        return places.cells_of(self.data.cells if numbers is None else numbers, self.grid)

    def paths(self, lists: list[list[int]]) -> list[Cells]:
        return [self.cells(path) for path in lists if path]

    def digit_groups(self) -> tuple[tuple[int, ...], ...]:
        groups = (
            tuple(digit for digit in bits(mask) if digit in self.grid.digits) for mask in self.data.groups
        )
        return tuple(sorted(filter(None, groups)))


def boxes_in(regions: list[int], grid: Grid) -> tuple[Cells, ...]:
    found: dict[int, list[Cell]] = {}
    for cell, number in zip(grid.cells, regions, strict=False):
        if number >= 0:
            found.setdefault(number, []).append(cell)
    return tuple(map(tuple, found.values()))


def _regions(entry: ConstraintInput) -> Items:
    boxes = boxes_in(entry.data.regions, entry.grid)
    if entry.data.solverIgnored:
        yield None, [CageOutline(cells=box, dashed=False) for box in boxes]
    elif boxes:
        yield houses.Boxes(boxes=boxes), None


def _unmarked(kind: type[Rule], entry: ConstraintInput) -> Items:
    yield kind.model_validate({}), None


def _diagonal(entry: ConstraintInput) -> Items:
    grid, rising = entry.grid, entry.data.type == Type.RISING_DIAGONAL
    shapes = entry.style.path(((0, grid.rows * rising), (grid.cols, grid.rows * (not rising))))
    rule = houses.Diagonal(direction="positive" if rising else "negative")
    yield (rule if grid.rows == grid.cols else None), shapes


def _square_groups(entry: ConstraintInput) -> Items:
    groups = entry.digit_groups()
    named: dict[object, Rule] = {
        rule.fixed_groups: rule for rule in (patterns.GlobalEntropy(), patterns.GlobalModular())
    }
    if groups:
        yield named.get(groups) or patterns.GlobalGroups(groups=groups), None


def _parity(entry: ConstraintInput) -> Items:
    for cell in entry.cells():
        if entry.data.type == Type.EVEN:
            yield cells.Even(cell=cell), entry.style.in_cell(Rectangle, cell)
        else:
            yield cells.Odd(cell=cell), entry.style.in_cell(Ellipse, cell)


def _extreme(entry: ConstraintInput) -> Items:
    if group := tuple(sorted(set(entry.cells()))):
        high = entry.data.type == Type.MAXIMUM
        chevrons = looks.chevrons(group, entry.grid.cell_set, outward=high)
        yield (cells.Maximum if high else cells.Minimum)(cells=group), entry.style.fills(group) + chevrons


def _edge_clues(entry: ConstraintInput) -> Items:
    for clue in entry.data.clues:
        pair, value = places.edge(clue.edge, entry.grid), number_in(clue.value)
        fields: dict[str, Any] = {"cells": pair} | ({"value": value} if clue.value else {})
        if entry.data.type == Type.XV:
            yield pairs.XV(cells=pair, total=value if value in (5, 10) else None), None
        else:
            yield (pairs.Difference if entry.data.type == Type.DIFFERENCE else pairs.Ratio)(**fields), None


def _thermometers(entry: ConstraintInput) -> Items:
    kind = tipped_lines.SlowThermo if entry.data.slow else tipped_lines.Thermo
    for path in entry.paths(entry.data.thermometers):
        yield kind(cells=path), entry.style.thermometer(path)


def _cages(entry: ConstraintInput) -> Items:
    for cage in entry.data.cages:
        caged = tuple(sorted(set(entry.cells(cage.cells))))
        if not caged or is_light(entry.data, cage):
            continue
        label = cage.value
        rule: Rule | None = None
        if entry.data.type == Type.KILLER_CAGES:
            label = "" if label == "0" else label
            rule = (
                None
                if label and number_in(label) is None
                else cages.Killer(cells=caged, total=number_in(label))
            )
        elif entry.data.type == Type.LOOK_AND_SAY and cages.LookAndSay.read_label(label):
            rule = cages.LookAndSay(cells=caged, counts=label)
        yield rule, entry.style.cage(caged, label)


def _clones(entry: ConstraintInput) -> Items:
    if groups := entry.paths(entry.data.clones):
        rule = sets.Clone(groups=tuple(groups))
        yield rule, entry.style.fills(tuple(sorted(set(rule.named_cells()))))


def _quadruples(entry: ConstraintInput) -> Items:
    for clue in entry.data.clues:
        rule = sets.Quadruple(cells=places.corner(clue.corner, entry.grid), digits=tuple(clue.digits))
        row, col = divmod(clue.corner, entry.grid.cols + 1)
        shapes = [shape.model_copy(update={"center": (col, row)}) for shape in rule.draw(entry.grid)]
        in_place = middle(rule.cells) == (col, row)
        yield (rule, None if in_place else shapes) if clue.digits else (None, shapes)


def _extra_region(entry: ConstraintInput) -> Items:
    if group := tuple(sorted(set(entry.cells()))):
        yield houses.ExtraRegion(cells=group), entry.style.fills(group)


def _counting_circles(entry: ConstraintInput) -> Items:
    if group := tuple(sorted(set(entry.cells()))):
        yield (
            sets.CountingCircles(cells=group),
            [shape for cell in group for shape in entry.style.circle(cell)],
        )


def _lines(kind: type[LineRule], entry: ConstraintInput, **fields: Any) -> Items:
    for path in entry.paths(entry.data.lines):
        yield kind(cells=path, **fields), entry.style.line(path)


def _joined_lines(entry: ConstraintInput) -> Items:
    """Touching paths are one renban or region sum line."""
    paths, is_renban, pooled = (
        entry.paths(entry.data.lines),
        entry.data.type == Type.RENBAN,
        entry.data.singleRegionTotals,
    )
    starting: dict[Cell, list[Cells]] = {}
    for path in paths:
        starting.setdefault(path[0], []).append(path)
    for network in places.networks(paths):
        own = [path for cell in network for path in starting.get(cell, ())]
        single_path = places.single_path(network)
        on_line = single_path or tuple(sorted(network))
        rule: Rule = (
            lines.Renban(cells=on_line) if is_renban else lines.RegionSum(cells=on_line, pooled=pooled)
        )
        if single_path:
            yield rule, entry.style.line(single_path)
            continue
        if not (is_renban or pooled) and (pieces := _box_pieces(network, entry)):
            rule = sets.EqualSums(groups=pieces)
        shapes = tuple(shape for path in own for shape in entry.style.line(path))
        yield rule.model_copy(update={"shapes": shapes}), None


def _box_pieces(network: dict[Cell, set[Cell]], entry: ConstraintInput) -> tuple[Cells, ...]:
    box_of = entry.box_of
    steps = (
        (cell, other)
        for cell, near in network.items()
        for other in (cell, *near)
        if cell in box_of and box_of.get(other) == box_of[cell]
    )
    return tuple(tuple(sorted(piece)) for piece in places.networks(steps))


def _group_lines(entry: ConstraintInput) -> Items:
    groups, digits = entry.digit_groups(), entry.grid.digits
    count = len(groups)
    residues = {tuple(digit for digit in digits if digit % count == rest) for rest in range(count)}
    if count == 2 and set(groups) == residues:
        yield from _lines(lines.ParityLine, entry)
    elif count > 2 and set(groups) == residues:
        yield from _lines(lines.Modular, entry, modulus=count)
    elif groups and sum(map(len, groups)) == len(set().union(*groups)):
        yield from _lines(lines.Entropic, entry, groups=groups)
    else:
        yield None, [shape for path in entry.paths(entry.data.lines) for shape in entry.style.line(path)]


def _lines_with_ends(kind: type[tipped_lines.EndedLine], entry: ConstraintInput) -> Items:
    diamonds = kind is tipped_lines.Lockout
    fields: dict[str, Any] = {"gap": len(entry.grid.digits) // 2} if diamonds else {}
    for path in entry.paths(entry.data.lines):
        yield (
            (kind(cells=path, **fields) if len(path) > 1 else None),
            entry.style.ended_line(path, diamonds=diamonds),
        )


def _arrows(entry: ConstraintInput) -> Items:
    for arrow in entry.data.bulbsWithArrows:
        bulb = tuple(sorted(entry.cells(arrow.bulbCells)))
        shafts = [path for path in entry.paths(arrow.arrows) if len(path) > 1]
        for path in shafts:
            rule = tipped_lines.Arrow(bulb=bulb or path[:1], cells=path)
            yield rule, entry.style.shaft(path) + entry.style.bulb(rule.bulb)
        if bulb and not shafts:
            yield None, entry.style.bulb(bulb)


def _outside(kind: type[OutsideRule], entry: ConstraintInput) -> Items:
    grid = entry.grid
    for clue in entry.data.clues:
        cell, value = places.outer_cell(clue.outerCell, grid), number_in(clue.value)
        # A slope, not a direction: the clue points whichever way enters the grid.
        ways = ((1, -1), (-1, 1)) if clue.diagonal > 0 else ((1, 1), (-1, -1)) if clue.diagonal else ()
        heading = next((way for way in ways if grid.ray(cell, way)), None)
        if value is None or (value == 0 and entry.zero_is_blank and kind is not outside.Sandwich):
            yield None, entry.style.outside(cell, "" if heading else "-", heading)
            continue
        fields: dict[str, Any] = (
            {"crusts": (grid.digits[0], grid.digits[-1])} if kind is outside.Sandwich else {}
        )
        rule = kind(clue=cell, value=value, direction=heading and DIRECTIONS[heading], **fields)
        yield (None if rule.misfit(grid) else rule), entry.style.outside(cell, str(value), heading)


def _indexers(entry: ConstraintInput) -> Items:
    kind = cells.RowIndexer if entry.data.type == Type.ROW_INDEXER else cells.ColumnIndexer
    for cell in entry.cells():
        yield kind(cell=cell), entry.style.fills((cell,))


def _cosmetic_lines(entry: ConstraintInput) -> Items:
    yield None, list(cosmetic_lines(entry.data, entry.style))


def _symbols(entry: ConstraintInput) -> Items:
    return ((None, None if shape is None else [shape]) for shape in symbols(entry.data))


READERS: dict[int, Callable[[ConstraintInput], Items]] = {
    Type.REGIONS: _regions,
    Type.FALLING_DIAGONAL: _diagonal,
    Type.RISING_DIAGONAL: _diagonal,
    Type.ANTI_KING: partial(_unmarked, pairs.AntiKing),
    Type.ANTI_KNIGHT: partial(_unmarked, pairs.AntiKnight),
    Type.DISJOINT_GROUPS: partial(_unmarked, houses.DisjointGroups),
    Type.SQUARE_GROUPS: _square_groups,
    Type.EVEN: _parity,
    Type.ODD: _parity,
    Type.MAXIMUM: _extreme,
    Type.MINIMUM: _extreme,
    Type.DIFFERENCE: _edge_clues,
    Type.RATIO: _edge_clues,
    Type.XV: _edge_clues,
    Type.THERMOMETERS: _thermometers,
    Type.KILLER_CAGES: _cages,
    Type.CLONES: _clones,
    Type.QUADRUPLES: _quadruples,
    Type.LOOK_AND_SAY: _cages,
    Type.EXTRA_REGION: _extra_region,
    Type.COUNTING_CIRCLES: _counting_circles,
    Type.RENBAN: _joined_lines,
    Type.WHISPER: lambda entry: _lines(lines.Whisper, entry, gap=entry.data.minDifference),
    Type.PALINDROME: partial(_lines, lines.Palindrome),
    Type.BETWEEN: partial(_lines_with_ends, tipped_lines.Between),
    Type.REGION_SUM: _joined_lines,
    Type.SEQUENCE: partial(_lines, lines.Sequence),
    Type.GROUP_LINES: _group_lines,
    Type.LOCKOUT: partial(_lines_with_ends, tipped_lines.Lockout),
    Type.ARROWS: _arrows,
    Type.DOUBLE_ARROW: partial(_lines_with_ends, tipped_lines.DoubleArrow),
    Type.LITTLE_KILLERS: partial(_outside, outside.LittleKiller),
    Type.SANDWICH: partial(_outside, outside.Sandwich),
    Type.X_SUM: partial(_outside, outside.XSum),
    Type.SKYSCRAPER: partial(_outside, outside.Skyscraper),
    Type.NUMBERED_ROOM: partial(_outside, outside.NumberedRoom),
    Type.ROW_INDEXER: _indexers,
    Type.COLUMN_INDEXER: _indexers,
    Type.COSMETIC_LINES: _cosmetic_lines,
    Type.COSMETIC_CAGES: _cages,
    Type.COSMETIC_SYMBOLS: _symbols,
}
