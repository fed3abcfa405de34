"""The rules that the app has constraints of its own for. Each function gives none where the meaning would differ."""

from collections.abc import Callable, Iterable
from itertools import chain, pairwise
from typing import Any

from gridglot.converters.iss import places
from gridglot.formats.iss.text import IssConstraint, cell_name
from gridglot.rules import cages, cells, houses, lines, outside, pairs, patterns, regions, sets, tipped_lines
from gridglot.rules.families import OFFSETS, OutsideRule
from gridglot.schema import Board, Cell, Cells, Rule
from gridglot.schema.cells import ORTHOGONAL

Constraints = list[IssConstraint]
_Writer = Callable[[Any, Board], Constraints]

_ONE_TO_NINE = tuple(range(1, 10))
_LARGEST_SUM_LINE = 30
_PILL_STEPS = {(0, 1), (1, 0), (1, 1)}


def native_constraints(rule: Rule, board: Board, *, is_sudoku: bool) -> Constraints:
    """`is_sudoku` says that the app's rows, columns, cells and digits are just the puzzle's."""
    writer = (_ON_CELLS | _ON_SUDOKU if is_sudoku else _ON_CELLS).get(type(rule))
    return writer(rule, board) if writer else []


def _one(name: str, *arguments: object, when: object = True) -> Constraints:
    texts = (cell_name(argument) if isinstance(argument, Cell) else str(argument) for argument in arguments)
    return [IssConstraint(name, tuple(texts))] if when else []


def _differ(listed: Cells, least: int = 2) -> bool:
    return len(set(listed)) == len(listed) >= least


def _cells(name: str, *fields: str, least: int = 2) -> _Writer:
    """The app's constraints are made for cells that differ, so a loop is left to the general ones."""
    return lambda rule, board: _one(
        name, *(getattr(rule, field) for field in fields), *rule.cells, when=_differ(rule.cells, least)
    )


def _flag(name: str, *, needs_one_to_nine: bool = False) -> _Writer:
    return lambda rule, board: _one(name, when=not needs_one_to_nine or board.grid.digits == _ONE_TO_NINE)


def _dashed(groups: Iterable[Iterable[object]]) -> list[object]:
    return [item for group in groups for item in ("-", *group)][1:]


def _edge(name: str | None, rule: Any) -> Constraints:
    first, second = rule.cells
    return _one(str(name), first, second, when=name and second in map(first.shifted, ORTHOGONAL))


def _killer(rule: cages.Killer, board: Board) -> Constraints:
    return _one("Cage", rule.total or 0, *dict.fromkeys(rule.cells), when=rule.total != 0)


def _contents(name: str) -> _Writer:
    return lambda rule, board: _one(
        name,
        "_".join(map(str, rule.digits)),
        *rule.cells,
        when=rule.digits and set(rule.digits) <= set(board.grid.digits) and _differ(rule.cells),
    )


def _quadruple(rule: sets.Quadruple, board: Board) -> Constraints:
    listed = _contents("ContainAtLeast")(rule, board)
    is_square = tuple(sorted(rule.cells)) in board.grid.squares()
    return _one("Quad", min(rule.cells), *rule.digits) if listed and is_square else listed


def _look_and_say(rule: cages.LookAndSay, board: Board) -> Constraints:
    named = list(map(int, rule.counts[1::2]))
    fits = len(set(named)) == len(named) and set(named) <= set(board.grid.digits)
    return _cells("LookAndSay", "counts")(rule, board) if fits else []


def _arrow(rule: tipped_lines.Arrow, board: Board) -> Constraints:
    bulb, shaft = rule.bulb, rule.cells[1:]
    if not shaft or not _differ((*bulb, *shaft)):
        return []
    if len(bulb) == 1:
        return _one("Arrow", *bulb, *shaft)
    steps = {(b.row - a.row, b.col - a.col) for a, b in pairwise(bulb)}
    fits = len(bulb) <= 3 and steps <= _PILL_STEPS and board.grid.digits[-1] <= _ONE_TO_NINE[-1]
    return _one("PillArrow", len(bulb), *bulb, *shaft, when=fits)


def _renban(rule: lines.Renban, board: Board) -> Constraints:
    return _one("Renban", *dict.fromkeys(rule.cells), when=len(set(rule.cells)) > 1)


def _entropic(rule: lines.Entropic, board: Board) -> Constraints:
    is_usual = board.grid.digits == _ONE_TO_NINE and rule.groups == lines.Entropic(cells=rule.cells).groups
    return _cells("Entropic")(rule, board) if is_usual else []


def _sum_line(rule: lines.SumLine, board: Board) -> Constraints:
    is_loop = len(rule.readings()) > 1
    path = rule.cells[:-1] if is_loop else rule.cells
    fits = rule.total <= _LARGEST_SUM_LINE and _differ(path)
    return _one("SumLine", rule.total, *path, *(["LOOP"] if is_loop else []), when=fits)


def _equal_sums(groups: list[Cells]) -> Constraints:
    if len(groups) > 1 and _differ(tuple(chain(*groups))):
        return _one("EqualSum", *_dashed(groups))
    found = []
    for one, other in pairwise(groups):  # a cell that both have cancels out
        factors = {cell: n for cell in (*one, *other) if (n := one.count(cell) - other.count(cell))}
        found += _one("Sum", "_".join(map(str, (0, "=", *factors.values()))), *factors, when=factors)
    return found


def _region_sum(rule: lines.RegionSum, board: Board) -> Constraints:
    is_plain = not rule.pooled and _differ(rule.cells) and has_own_boxes(board)
    return _one("RegionSumLine", *rule.cells) if is_plain else _equal_sums(rule.pieces(board))


def has_own_boxes(board: Board) -> bool:
    """Whether the app can take the puzzle's boxes for its own."""
    grid = board.grid
    is_tiled = sorted(chain(*board.boxes)) == list(grid.cells) and len(board.boxes) > 1
    return is_tiled and {len(box) for box in board.boxes} == {max(grid.rows, grid.cols)}


def _same_values(rule: sets.SameValues, board: Board) -> Constraints:
    listed = tuple(chain(*rule.groups))
    fits = len(set(map(len, rule.groups))) == 1 and len(rule.groups) > 1 and _differ(listed)
    return _one("SameValues", len(rule.groups), *listed, when=fits)


def _clone(rule: sets.Clone, board: Board) -> Constraints:
    groups = (tuple(dict.fromkeys(group)) for group in rule.groups)
    return [c for group in groups for c in _one("SameValues", len(group), *group, when=len(group) > 1)]


def _line_name(rule: OutsideRule, board: Board) -> tuple[str, bool] | None:
    """The row or column that it reads, and whether it reads that backward."""
    grid, sight = board.grid, rule.sight(board.grid)
    row, col = sight[0]
    for name, line in ((f"R{row}", grid.row(row)), (f"C{col}", grid.column(col))):
        if sight in (line, line[::-1]):
            return name, sight != line
    return None


def _outside(name: str) -> _Writer:
    def write(rule: OutsideRule, board: Board) -> Constraints:
        if not (found := _line_name(rule, board)) or rule.value < 1:
            return []
        return _one(name, found[0], *(("", rule.value) if found[1] else (rule.value, "")))

    return write


def _full_rank(rule: outside.FullRank, board: Board) -> Constraints:
    clues = board.rules_of(outside.FullRank)
    grid = board.grid
    fits = grid.rows == grid.cols == len(grid.digits) and {clue.ties for clue in clues} == {rule.ties}
    if not fits or (rule.ties != "any" and len({clue.value for clue in clues}) < len(clues)):
        return []
    clue = _outside("FullRank")(rule, board)
    return clue + _one("FullRankTies", rule.ties, when=clue and rule.ties != "unclued")


def _sandwich(rule: outside.Sandwich, board: Board) -> Constraints:
    digits, found = board.grid.digits, _line_name(rule, board)
    has_all_digits = len(rule.sight(board.grid)) == len(digits)
    fits = rule.crusts is None or (has_all_digits and sorted(rule.crusts) == [digits[0], digits[-1]])
    return _one("Sandwich", rule.value, found[0]) if found and fits and rule.value >= 0 else []


def _little_killer(rule: outside.LittleKiller, board: Board) -> Constraints:
    sight = set(rule.sight(board.grid))
    starts = (start for start, line in places.little_killer_lines(board.grid).items() if set(line) == sight)
    return [constraint for start in starts for constraint in _one("LittleKiller", rule.value, start)]


def _disjoint_groups(rule: houses.DisjointGroups, board: Board) -> Constraints:
    groups = set(map(frozenset, zip(*places.boxes(board.grid), strict=True)))
    is_square = board.grid.rows == board.grid.cols
    return _one("DisjointSets", when=is_square and groups == set(map(frozenset, rule.houses(board))))


def _region_names(listed: Iterable[Cell], board: Board) -> list[str]:
    return [f"CC{(row - 1) * board.grid.cols + col}" for row, col in listed]


def _has_chaos(board: Board) -> bool:
    grid = board.grid
    is_stated = any(not rule.suspended for rule in board.rules_of(regions.ChaosConstruction))
    return is_stated and len(grid.digits) == max(grid.rows, grid.cols) > 1


def _chaos_arrow(rule: regions.ChaosArrow, board: Board) -> Constraints:
    arms = (_region_names((rule.cell, *board.grid.ray(rule.cell, OFFSETS[arm])), board) for arm in rule.arms)
    fits = _has_chaos(board) and rule.offset in (0, 1) and all(OFFSETS[a] in ORTHOGONAL for a in rule.arms)
    return _one("ChaosArrow", rule.cell, 1 - rule.offset, *_dashed(arms), when=fits)


def _chaos_count(rule: regions.ChaosCount, board: Board) -> Constraints:
    counted = rule.counted_cells(board.grid)
    names = _region_names(dict.fromkeys((rule.cell, *counted)), board)
    fits = _has_chaos(board) and _differ(counted, 1)
    return _one("ChaosCount", rule.cell, int(rule.cell not in counted), *names, when=fits)


# These mean the same on any grid.
_ON_CELLS: dict[type[Rule], _Writer] = {
    cages.Killer: _killer,
    cages.LookAndSay: _look_and_say,
    cages.Lunchbox: lambda rule, board: _cells("Lunchbox", "total")(rule, board) if rule.total >= 0 else [],
    cages.Rellik: lambda rule, board: _cells("RellikCage", "total")(rule, board) if rule.distinct else [],
    lines.Entropic: _entropic,
    lines.Modular: _cells("Modular", "modulus"),
    lines.Palindrome: _cells("Palindrome"),
    lines.ParityLine: lambda rule, board: _one("Modular", 2, *rule.cells, when=_differ(rule.cells)),
    lines.RegionSum: lambda rule, board: _equal_sums(rule.pieces(board)),
    lines.Renban: _renban,
    lines.SumLine: _sum_line,
    lines.Whisper: lambda rule, board: _one("Whisper", rule.gap, *rule.cells, when=len(rule.cells) > 1),
    lines.Zipper: _cells("Zipper"),
    pairs.Difference: lambda rule, board: _edge({1: "WhiteDot"}.get(rule.value), rule),
    pairs.GreaterThan: lambda rule, board: _edge("GreaterThan", rule),
    pairs.Ratio: lambda rule, board: _edge({2: "BlackDot"}.get(rule.value), rule),
    pairs.XV: lambda rule, board: _edge({10: "X", 5: "V"}.get(rule.total), rule),
    sets.Clone: _clone,
    sets.ContainsAtLeast: _contents("ContainAtLeast"),
    sets.ContainsExactly: _contents("ContainExact"),
    sets.CountDistinct: _cells("CountDistinct", "cell"),
    sets.CountingCircles: _cells("CountingCircles"),
    sets.EqualSums: lambda rule, board: _equal_sums(list(rule.groups)),
    sets.Quadruple: _quadruple,
    sets.SameValues: _same_values,
    tipped_lines.Arrow: _arrow,
    tipped_lines.Between: _cells("Between", least=3),
    tipped_lines.DoubleArrow: _cells("DoubleArrow", least=3),
    tipped_lines.Lockout: _cells("Lockout", "gap"),
    tipped_lines.Thermo: _cells("Thermo"),
    tipped_lines.ValueIndexing: _cells("ValueIndexing", least=3),
}
_ON_SUDOKU: dict[type[Rule], _Writer] = {
    cages.Equality: lambda rule, board: [] if len(rule.cells) % 2 else _cells("EqualityCage")(rule, board),
    cells.ColumnIndexer: lambda rule, board: _one("Indexing", "C", rule.cell),
    cells.RowIndexer: lambda rule, board: _one("Indexing", "R", rule.cell),
    houses.Diagonal: lambda rule, board: _one(
        "Diagonal", 1 if rule.direction == "positive" else -1, when=board.grid.rows == board.grid.cols
    ),
    houses.DisjointGroups: _disjoint_groups,
    houses.Doppelganger: lambda rule, board: _one(
        "Doppelganger",
        when=board.boxes == places.boxes(board.grid)
        and board.grid.digits == tuple(range(board.grid.rows + 1)) == tuple(range(board.grid.cols + 1)),
    ),
    houses.SameDigitSet: lambda rule, board: _one(
        "RegionSameValues",
        when=board.grid.rows == board.grid.cols and (has_own_boxes(board) or not board.boxes),
    ),
    houses.Windoku: lambda rule, board: _one(
        "Windoku",
        when=board.grid.rows == board.grid.cols and rule.windows(board.grid) == places.windows(board.grid),
    ),
    lines.RegionSum: _region_sum,
    outside.FullRank: _full_rank,
    outside.HiddenSkyscraper: _outside("HiddenSkyscraper"),
    outside.LittleKiller: _little_killer,
    outside.NumberedRoom: _outside("NumberedRoom"),
    outside.Sandwich: _sandwich,
    outside.Skyscraper: _outside("Skyscraper"),
    outside.XSum: _outside("XSum"),
    pairs.AntiKing: _flag("AntiKing"),
    pairs.AntiKnight: _flag("AntiKnight"),
    pairs.AntiTaxicab: lambda rule, board: _one("AntiTaxicab", when=board.grid.digits[0] == 1),
    patterns.ConnectedValues: lambda rule, board: _one(
        "ConnectedValues",
        "",
        "_".join(map(str, rule.digits)),
        *filter(None, [rule.size]),
        when=rule.size != 0,
    ),
    patterns.DutchFlatmates: _flag("DutchFlatmates", needs_one_to_nine=True),
    patterns.GlobalEntropy: _flag("GlobalEntropy", needs_one_to_nine=True),
    patterns.GlobalModular: _flag("GlobalMod", needs_one_to_nine=True),
    regions.ChaosArrow: _chaos_arrow,
    regions.ChaosConstruction: lambda rule, board: _one("ChaosConstruction", when=_has_chaos(board)),
    regions.ChaosCount: _chaos_count,
}
