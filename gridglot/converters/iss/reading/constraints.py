"""The constraints that built-in rules can say."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby

from gridglot.converters.iss import places
from gridglot.converters.iss.reading.arguments import Arguments
from gridglot.converters.iss.reading.layout import UnreadError
from gridglot.formats.iss.text import GIVEN, segments, whole_number
from gridglot.rules import cages, cells, houses, lines, outside, pairs, patterns, sets, tipped_lines
from gridglot.rules.families import DIRECTIONS
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Cell, Rule
from gridglot.schema.cells import ORTHOGONAL

Reader = Callable[[Arguments], Iterable[Rule]]
_Make = Callable[..., Rule]
_PILL_SIZES = (2, 3)
_LARGEST_FIGURE = 9


def _plain(make: _Make) -> Reader:
    return lambda given: [make()]


def _line(make: _Make, number: str = "") -> Reader:
    """`number` names the field of a first argument that is no cell."""
    if number:
        return lambda given: [make(cells=given.cells(1), **{number: given.number()})]
    return lambda given: [make(cells=given.cells())]


def _cage(make: _Make) -> Reader:
    return lambda given: [make(cells=given.different_cells(1), total=given.number())]


def _area(make: _Make) -> Reader:
    return lambda given: [make(cells=given.different_cells())]


def _contents(make: _Make) -> Reader:
    return lambda given: [make(cells=given.different_cells(1), digits=given.digits(given.text(0).split("_")))]


def _givens(given: Arguments) -> Iterator[Rule]:
    for text in given.texts:
        name, *digits = text.split("_")
        yield cells.Candidates(cell=given.named([name])[0], digits=given.digits(digits))


def _edges(make: _Make, given: Arguments) -> list[Rule]:
    """It holds between each cell and every later one that shares a side with it."""
    order = {cell: index for index, cell in enumerate(dict.fromkeys(given.cells()))}
    near = ((cell, cell.shifted(offset)) for cell in order for offset in ORTHOGONAL)
    if not (rules := [make(cells=pair) for pair in near if order.get(pair[1], 0) > order[pair[0]]]):
        raise ValueError("none of its cells share a side")
    return rules


def _killer(given: Arguments) -> Iterator[Rule]:
    total = given.number() if given.text(0) else 0
    listed = given.cells(1)
    counts = Counter(listed)
    if total and len(counts) < len(listed):  # a cell that is named twice is added twice
        yield cages.Sum(cells=tuple(counts), total=total, weights=tuple(counts.values()))
        total = 0
    yield cages.Killer(cells=tuple(counts), total=total or None)


def _sum(given: Arguments) -> Iterator[Rule]:
    total, _, factors = given.text(0).partition("_=_")
    listed = given.cells(1)
    each = list(map(whole_number, factors.split("_"))) if factors else [1] * len(listed)
    if len(each) != len(listed):
        raise ValueError(f"it has {len(each)} factors for {len(listed)} cells")
    weights: Counter[Cell] = Counter()
    for cell, factor in zip(listed, each, strict=True):
        weights[cell] += factor
    shown = () if set(weights.values()) == {1} else tuple(weights.values())
    yield cages.Sum(cells=tuple(weights), total=whole_number(total), weights=shown)


def _whisper(given: Arguments) -> Iterable[Rule]:
    return _line(lines.Whisper, "gap" if given.text(0).isdigit() else "")(given)


def _modular(given: Arguments) -> Iterable[Rule]:
    return [] if given.number() == 1 else _line(lines.Modular, "modulus")(given)


def _sum_line(given: Arguments) -> Iterator[Rule]:
    is_loop = given.texts[-1:] == ("LOOP",)
    path = given.named((*given.texts[1:-1], given.text(1)) if is_loop else given.texts[1:])
    if not is_loop and len(path) > 1 and path[0] == path[-1]:
        raise UnreadError("it ends on its first cell, but is no loop")
    yield lines.SumLine(cells=path, total=given.number())


def _region_sum(given: Arguments) -> Iterator[Rule]:
    path = given.cells()
    box_of = {cell: box for box in given.layout.boxes for cell in box}
    if len(set(path)) == len(path) and box_of.keys() >= set(path):
        yield lines.RegionSum(cells=path)
    elif len(pieces := tuple(tuple(piece) for _, piece in groupby(path, box_of.get))) > 1:
        yield sets.EqualSums(groups=pieces)


def _pill_arrow(given: Arguments) -> Iterator[Rule]:
    size, path = given.number(), given.cells(1)
    if size not in _PILL_SIZES or len(path) <= size:
        raise ValueError("it needs a pill of 2 or 3 cells, and then an arrow")
    pill = tuple(sorted(path[:size]))
    yield tipped_lines.Arrow(bulb=pill, cells=path[size - 1 :])
    figures = tuple(digit for digit in given.grid.digits if digit <= _LARGEST_FIGURE)
    if figures != given.grid.digits:
        yield from (cells.Candidates(cell=cell, digits=figures) for cell in pill[1:])


def _double_arrow(given: Arguments) -> Iterator[Rule]:
    if len(path := given.cells()) > 2:
        yield tipped_lines.DoubleArrow(cells=path)
    else:
        yield cages.Sum(cells=path, total=0)


def _quadruple(given: Arguments) -> Iterator[Rule]:
    corner = given.cell(0)
    square = tuple(corner.shifted(offset) for offset in ((0, 0), (0, 1), (1, 0), (1, 1)))
    if not set(square) <= set(given.layout.group_of(corner)):
        raise ValueError("its cell is not the top left of a 2x2")
    yield sets.Quadruple(cells=square, digits=given.digits(given.texts[1:]))


def _same_values(given: Arguments) -> Iterator[Rule]:
    count, listed = given.number(), given.cells(1)
    if count >= len(listed):
        yield sets.Clone(groups=(listed,))
    elif count < 1 or len(listed) % count:
        raise ValueError(f"its {len(listed)} cells do not make {count} sets of one size")
    elif count > 1:
        size = len(listed) // count
        yield sets.SameValues(groups=tuple(listed[at : at + size] for at in range(0, len(listed), size)))


def _indexing(given: Arguments) -> Iterator[Rule]:
    if given.text(0) not in ("R", "C"):
        raise ValueError("it should start with R or C")
    make = cells.RowIndexer if given.text(0) == "R" else cells.ColumnIndexer
    return (make(cell=cell) for cell in given.cells(1))


def _connected(given: Arguments) -> Iterator[Rule]:
    if given.text(0):
        raise UnreadError("it joins extra cells")
    size = given.number(2) if given.text(2) else 0
    yield patterns.ConnectedValues(digits=given.digits(given.text(1).split("_")), size=size or None)


def _clue_cells(given: Arguments, name: str) -> tuple[Cell, Cell]:
    """Before and after a row or column such as R3."""
    grid, found = given.grid, re.fullmatch("([RC])([0-9]{1,2})", name.upper())
    if not found or not 1 <= (number := int(found[2])) <= (grid.rows if found[1] == "R" else grid.cols):
        raise ValueError("it names no row or column of the grid")
    if found[1] == "R":
        return Cell(number, 0), Cell(number, grid.cols + 1)
    return Cell(0, number), Cell(grid.rows + 1, number)


def _both_ends(make: _Make, given: Arguments) -> Iterator[Rule]:
    for index, clue in enumerate(_clue_cells(given, given.text(0)), 1):
        if given.text(index):
            yield make(clue=clue, value=given.number(index))


def _little_killer(given: Arguments) -> Iterator[Rule]:
    if not (line := places.little_killer_lines(given.grid).get(given.cell(1))):
        raise ValueError("no diagonal starts at its cell")
    down, right = line[1].row - line[0].row, line[1].col - line[0].col
    clue = line[0].shifted((-down, -right))
    yield outside.LittleKiller(clue=clue, value=given.number(), direction=DIRECTIONS[down, right])


def _full_rank(given: Arguments) -> Iterator[Rule]:
    ties = next((word for word in given.layout.ties[:1] if word in ("none", "any")), "unclued")
    return _both_ends(partial(outside.FullRank, ties=ties), given)


def _rank_ties(given: Arguments) -> Iterator[Rule]:
    if given.text(0) == "none" and "FullRank" not in given.layout.names:
        yield FormulaRule(
            holds="distinct(rows + columns + [reversed(line) for line in rows + columns])",
            says="No two rows or columns read the same, forward or backward.",
        )


def _windoku(given: Arguments) -> list[Rule]:
    windows = places.windows(given.grid, given.layout.region_size)
    if windows == houses.Windoku().windows(given.grid):
        return [houses.Windoku()]
    return [houses.ExtraRegion(cells=window) for window in windows]


def _disjoint_sets(given: Arguments) -> list[Rule]:
    boxes = places.boxes(given.grid, given.layout.region_size)
    if boxes and boxes == given.layout.boxes:
        return [houses.DisjointGroups()]
    return [houses.ExtraRegion(cells=group) for group in zip(*boxes, strict=True)]


def _same_digit_sets(given: Arguments) -> Iterator[Rule]:
    grid, layout = given.grid, given.layout
    usual = (*grid.all_rows, *grid.all_columns, *layout.boxes)
    regions = dict.fromkeys((*usual, *layout.jigsaw))
    size = max(map(len, regions))
    largest = tuple(region for region in regions if len(region) == size)
    if size < len(grid.digits) and len(largest) > 1:
        yield houses.SameDigitSet() if largest == usual else sets.SameValues(groups=largest)


READERS: dict[str, Reader] = {
    GIVEN: _givens,
    "AllDifferent": _area(cages.Killer),
    "AntiConsecutive": _plain(partial(pairs.Nonconsecutive, lifted_by=())),
    "AntiKing": _plain(pairs.AntiKing),
    "AntiKnight": _plain(pairs.AntiKnight),
    "AntiTaxicab": _plain(pairs.AntiTaxicab),
    "Arrow": lambda given: [tipped_lines.Arrow(bulb=(given.cell(0),), cells=given.cells())],
    "Between": _line(tipped_lines.Between),
    "BlackDot": partial(_edges, pairs.Ratio),
    "Cage": _killer,
    "ConnectedValues": _connected,
    "ContainAtLeast": _contents(sets.ContainsAtLeast),
    "ContainExact": _contents(sets.ContainsExactly),
    "CountDistinct": lambda given: [sets.CountDistinct(cell=given.cell(0), cells=given.cells(1))],
    "CountingCircles": _area(sets.CountingCircles),
    "Diagonal": lambda given: [houses.Diagonal(direction="positive" if given.number() > 0 else "negative")],
    "DisjointSets": _disjoint_sets,
    "Doppelganger": _plain(houses.Doppelganger),
    "DoubleArrow": _double_arrow,
    "DutchFlatmates": _plain(patterns.DutchFlatmates),
    "Entropic": _line(lines.Entropic),
    "EqualityCage": _area(cages.Equality),
    "EqualSum": lambda given: [sets.EqualSums(groups=tuple(map(given.named, segments(given.texts))))],
    "FullRank": _full_rank,
    "FullRankTies": _rank_ties,
    "GlobalEntropy": _plain(patterns.GlobalEntropy),
    "GlobalMod": _plain(patterns.GlobalModular),
    "GreaterThan": partial(_edges, pairs.GreaterThan),
    "HiddenSkyscraper": partial(_both_ends, outside.HiddenSkyscraper),
    "Indexing": _indexing,
    "LittleKiller": _little_killer,
    "Lockout": _line(tipped_lines.Lockout, "gap"),
    "LookAndSay": lambda given: [cages.LookAndSay(cells=given.different_cells(1), counts=given.text(0))],
    "Lunchbox": _cage(cages.Lunchbox),
    "Modular": _modular,
    "NumberedRoom": partial(_both_ends, outside.NumberedRoom),
    "Palindrome": _line(lines.Palindrome),
    "PillArrow": _pill_arrow,
    "Quad": _quadruple,
    "RegionSameValues": _same_digit_sets,
    "RegionSumLine": _region_sum,
    "RellikCage": _cage(cages.Rellik),
    "Renban": _area(lines.Renban),
    "SameValues": _same_values,
    "Sandwich": lambda given: [
        outside.Sandwich(clue=_clue_cells(given, given.text(1))[0], value=given.number())
    ],
    "SearchPriority": lambda given: [],  # it only guides the app's search
    "Skyscraper": partial(_both_ends, outside.Skyscraper),
    "StrictKropki": _plain(pairs.AllKropki),
    "StrictXV": _plain(pairs.NegativeXV),
    "Sum": _sum,
    "SumLine": _sum_line,
    "Thermo": _line(tipped_lines.Thermo),
    "V": partial(_edges, partial(pairs.XV, total=5)),
    "ValueIndexing": _line(tipped_lines.ValueIndexing),
    "Whisper": _whisper,
    "WhiteDot": partial(_edges, pairs.Difference),
    "Windoku": _windoku,
    "X": partial(_edges, partial(pairs.XV, total=10)),
    "XSum": partial(_both_ends, outside.XSum),
    "Zipper": _line(lines.Zipper),
}
