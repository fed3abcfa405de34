"""The rules that Sudoku Maker has constraint types for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gridglot.converters.sudokumaker import places
from gridglot.formats.sudokumaker import Type, mask_of
from gridglot.rules import cages, cells, houses, lines, outside, pairs, patterns, sets, tipped_lines
from gridglot.rules.families import CellRule, LineRule, OutsideRule
from gridglot.schema import Board, Rule
from gridglot.schema.grid import default_boxes


@dataclass
class NativeClue:
    """One rule as a part of a constraint. Clues of one type, settings and style can share a constraint."""

    type: Type
    key: str = ""  # the constraint's list that holds the items
    items: list[Any] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    alone: bool = False  # in a shared constraint it would mean something else


def native_clues(rule: Rule, board: Board) -> list[NativeClue]:
    """None if the app has no constraint that means exactly this rule."""
    writer = _WRITERS.get(type(rule))
    return writer(rule, board) if writer else []


def _unmarked(number: Type, rule: Rule, board: Board) -> list[NativeClue]:
    return [NativeClue(number)]


def _diagonal(rule: houses.Diagonal, board: Board) -> list[NativeClue]:
    number = Type.RISING_DIAGONAL if rule.direction == "positive" else Type.FALLING_DIAGONAL
    return [NativeClue(number)] if board.grid.rows == board.grid.cols else []


def _disjoint_groups(rule: houses.DisjointGroups, board: Board) -> list[NativeClue]:
    by_own_boxes = board.boxes and (rule.by_region or board.boxes == default_boxes(board.grid.rows))
    return [NativeClue(Type.DISJOINT_GROUPS)] if by_own_boxes else []


def _masks(groups: Iterable[Iterable[int]], board: Board) -> list[int]:
    return [mask_of(digit for digit in group if digit in board.grid.digits) for group in groups]


def _square_groups(rule: patterns.SquareGroups, board: Board) -> list[NativeClue]:
    masks = _masks(rule.digit_groups(), board)
    return [NativeClue(Type.SQUARE_GROUPS, settings={"groups": masks})] if all(masks) else []


def _one_cell(number: Type, rule: CellRule, board: Board) -> list[NativeClue]:
    return [NativeClue(number, "cells", places.cell_numbers([rule.cell], board.grid))]


def _cell_group(number: Type, rule: Rule, board: Board) -> list[NativeClue]:
    return [NativeClue(number, "cells", places.cell_numbers(rule.named_cells(), board.grid), alone=True)]


def _windows(rule: houses.Windoku, board: Board) -> list[NativeClue]:
    windows = rule.windows(board.grid)
    return [
        clue for w in windows for clue in _cell_group(Type.EXTRA_REGION, houses.ExtraRegion(cells=w), board)
    ]


def _edge(number: Type, rule: pairs.NumberedDot | pairs.XV, board: Board) -> list[NativeClue]:
    edge = places.edge_number(rule.cells, board.grid)
    value = rule.total if isinstance(rule, pairs.XV) else rule.value
    if edge is None or (number == Type.XV and value not in (5, 10, None)):
        return []
    return [NativeClue(number, "clues", [{"value": value or 0, "edge": edge}])]


def _thermometer(rule: tipped_lines.BulbLine, board: Board) -> list[NativeClue]:
    path = places.cell_numbers(rule.cells, board.grid)
    return [NativeClue(Type.THERMOMETERS, "thermometers", [path], {"slow": rule.least_step == 0})]


def _killer(rule: cages.Killer, board: Board) -> list[NativeClue]:
    if rule.total is not None and rule.total <= 0:  # the app takes 0 for no sum
        return []
    cage = {"cells": places.cell_numbers(rule.cells, board.grid), "value": rule.total or 0}
    return [NativeClue(Type.KILLER_CAGES, "cages", [cage])]


def _look_and_say(rule: cages.LookAndSay, board: Board) -> list[NativeClue]:
    cage = {"cells": places.cell_numbers(rule.cells, board.grid), "value": rule.counts}
    return [NativeClue(Type.LOOK_AND_SAY, "cages", [cage])]


def _clone(rule: sets.Clone, board: Board) -> list[NativeClue]:
    groups = [places.cell_numbers(group, board.grid) for group in rule.groups]
    return [NativeClue(Type.CLONES, "groups", groups, alone=True)]


def _quadruple(rule: sets.Quadruple, board: Board) -> list[NativeClue]:
    corner = places.corner_number(rule.cells, board.grid)
    if corner is None or not rule.digits:
        return []
    return [NativeClue(Type.QUADRUPLES, "clues", [{"corner": corner, "digits": list(rule.digits)}])]


def _line(number: Type, rule: LineRule, board: Board, **settings: Any) -> list[NativeClue]:
    return [NativeClue(number, "lines", [places.cell_numbers(rule.cells, board.grid)], settings)]


def _group_line(rule: lines.ClassLine, board: Board) -> list[NativeClue]:
    digits = board.grid.digits
    groups = ([d for d in digits if rule.class_of(d) == number] for number in range(rule.class_count()))
    masks = _masks(groups, board)
    return _line(Type.GROUP_LINES, rule, board, groups=sorted(masks)) if all(masks) else []


def _lockout(rule: tipped_lines.Lockout, board: Board) -> list[NativeClue]:
    return _line(Type.LOCKOUT, rule, board) if rule.gap == len(board.grid.digits) // 2 else []


def _arrow(rule: tipped_lines.Arrow, board: Board) -> list[NativeClue]:
    bulb, path = (places.cell_numbers(part, board.grid) for part in (rule.bulb, rule.cells))
    if bulb != sorted(bulb):  # the app reads every pill from the top left
        return []
    return [NativeClue(Type.ARROWS, "bulbsWithArrows", [{"bulbCells": bulb, "arrows": [path]}])]


def _outside(number: Type, rule: OutsideRule, board: Board) -> list[NativeClue]:
    grid = board.grid
    clue = {"value": rule.value, "outerCell": places.outer_number(rule.clue, grid)}
    down, right = rule.heading(grid)
    is_diagonal = bool(down and right)
    if is_diagonal:
        clue["diagonal"] = -down * right
    fits = is_diagonal == (number == Type.LITTLE_KILLERS) or number == Type.X_SUM
    return [NativeClue(number, "clues", [clue])] if fits and clue["outerCell"] is not None else []


def _sandwich(rule: outside.Sandwich, board: Board) -> list[NativeClue]:
    digits = board.grid.digits
    if rule.crusts is None:
        fits = len(rule.sight(board.grid)) == len(digits)
    else:
        fits = sorted(rule.crusts) == [digits[0], digits[-1]]
    return _outside(Type.SANDWICH, rule, board) if fits else []


_WRITERS: dict[type[Rule], Callable[[Any, Board], list[NativeClue]]] = {
    houses.Diagonal: _diagonal,
    houses.DisjointGroups: _disjoint_groups,
    houses.ExtraRegion: partial(_cell_group, Type.EXTRA_REGION),
    houses.Windoku: _windows,
    pairs.AntiKing: partial(_unmarked, Type.ANTI_KING),
    pairs.AntiKnight: partial(_unmarked, Type.ANTI_KNIGHT),
    pairs.Difference: partial(_edge, Type.DIFFERENCE),
    pairs.Ratio: partial(_edge, Type.RATIO),
    pairs.XV: partial(_edge, Type.XV),
    patterns.GlobalEntropy: _square_groups,
    patterns.GlobalModular: _square_groups,
    patterns.GlobalGroups: _square_groups,
    cells.Even: partial(_one_cell, Type.EVEN),
    cells.Odd: partial(_one_cell, Type.ODD),
    cells.Maximum: partial(_cell_group, Type.MAXIMUM),
    cells.Minimum: partial(_cell_group, Type.MINIMUM),
    cells.RowIndexer: partial(_one_cell, Type.ROW_INDEXER),
    cells.ColumnIndexer: partial(_one_cell, Type.COLUMN_INDEXER),
    cages.Killer: _killer,
    cages.LookAndSay: _look_and_say,
    sets.Clone: _clone,
    sets.Quadruple: _quadruple,
    sets.CountingCircles: partial(_cell_group, Type.COUNTING_CIRCLES),
    lines.Renban: partial(_line, Type.RENBAN),
    lines.Whisper: lambda rule, board: _line(Type.WHISPER, rule, board, minDifference=rule.gap),
    lines.Palindrome: partial(_line, Type.PALINDROME),
    lines.RegionSum: lambda rule, board: _line(Type.REGION_SUM, rule, board, singleRegionTotals=rule.pooled),
    lines.Sequence: partial(_line, Type.SEQUENCE),
    lines.Entropic: _group_line,
    lines.Modular: _group_line,
    lines.ParityLine: _group_line,
    tipped_lines.Thermo: _thermometer,
    tipped_lines.SlowThermo: _thermometer,
    tipped_lines.Between: partial(_line, Type.BETWEEN),
    tipped_lines.DoubleArrow: partial(_line, Type.DOUBLE_ARROW),
    tipped_lines.Lockout: _lockout,
    tipped_lines.Arrow: _arrow,
    outside.LittleKiller: partial(_outside, Type.LITTLE_KILLERS),
    outside.Sandwich: _sandwich,
    outside.XSum: partial(_outside, Type.X_SUM),
    outside.Skyscraper: partial(_outside, Type.SKYSCRAPER),
    outside.NumberedRoom: partial(_outside, Type.NUMBERED_ROOM),
}
