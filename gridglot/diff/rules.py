"""What a rule claims, in a form that is equal whenever the meaning is."""

import json
from collections.abc import Hashable, Iterable
from itertools import combinations, pairwise

from gridglot.rules import cages, cells, houses, lines, outside, pairs, sets, tipped_lines
from gridglot.rules.checks import is_loop
from gridglot.rules.families import CageRule, EdgeRule, OutsideRule
from gridglot.schema import REGISTRY, Board, Cells, Rule


def claims(rule: Rule, board: Board) -> Iterable[Hashable]:
    """The smallest statements that together say what the rule says."""
    # A plugin's subclass may mean something else than the class that it builds on.
    built_in = type(rule).__module__.startswith("gridglot.rules.") and type(rule) is REGISTRY.get(rule.kind)
    for found in (
        (_on_pairs(rule, board), _on_groups(rule, board), _on_lines(rule, board)) if built_in else ()
    ):
        if found is not None:
            return found
    fields = rule.parameters()
    if built_in and "cells" in fields and (rule.gathers or isinstance(rule, EdgeRule | sets.CountDistinct)):
        fields["cells"] = sorted(fields["cells"])
    return [(rule.kind, json.dumps(fields, sort_keys=True, default=str))]


def _on_pairs(rule: Rule, board: Board) -> Iterable[Hashable] | None:
    """The rules that say one thing about each of some pairs of cells."""
    match rule:
        case tipped_lines.BulbLine():
            return [("rises", rule.least_step, *step) for step in pairwise(rule.cells)]
        case pairs.GreaterThan():
            return [("rises", 1, *rule.cells[::-1])]
        case cells.Extreme():
            return [("rises", 1, *pair[:: -rule.sign]) for pair in rule.pairs(board.grid)]
        case lines.Whisper():
            return [("apart", rule.gap, frozenset(step)) for step in pairwise(rule.cells)]
        case lines.Palindrome():
            return _equal(zip(rule.cells, reversed(rule.cells), strict=True))
        case sets.Clone():
            return _equal(rule.groups)
        case lines.ClassLine():
            digits = board.grid.digits
            classes = frozenset(
                frozenset(d for d in digits if rule.class_of(d) == rule.class_of(e)) for e in digits
            )
            return [("classes", classes, frozenset(pair)) for pair in rule.near_pairs()]
        case pairs.NegativeRule():
            banned = [pair for pair in combinations(board.grid.digits, 2) if rule.bans(*pair)]
            return [("banned", digits, edge) for edge in rule.pairs(board) for digits in banned]
    return None


def _equal(groups: Iterable[Cells]) -> list[Hashable]:
    return [("equal", min(group), cell) for group in groups for cell in group if cell != min(group)]


def _on_groups(rule: Rule, board: Board) -> Iterable[Hashable] | None:
    """The rules to which the order of their cells is of no account."""
    match rule:
        case houses.Givens() | houses.DigitSet():
            return [rule.kind]
        case houses.House():
            return [("distinct", frozenset(house)) for house in rule.houses(board)]
        case cages.Killer():
            summed = [("sum", rule.total, *sorted(rule.cells))] * (rule.total is not None)
            return [("distinct", frozenset(rule.cells)), *summed]
        case cages.Sum() if not rule.weights:
            return [("sum", rule.total, *sorted(rule.cells))]
        case outside.LittleKiller():
            return [("sum", rule.value, *sorted(rule.sight(board.grid)))]
        case cages.Sum() | cages.Lunchbox():
            return None
        case CageRule():
            return [(rule.kind, rule.label(), getattr(rule, "distinct", None), frozenset(rule.cells))]
        case lines.Renban() | lines.Nabner():
            return [(rule.kind, frozenset(rule.cells))]
        case sets.Contains():
            return [("contains", rule.exact, frozenset(rule.cells), *sorted(rule.digits))]
        case sets.OutlinedGroups():
            return [(rule.kind, frozenset(map(frozenset, rule.groups)))]
        case cells.Candidates():
            return [(rule.kind, rule.cell, frozenset(rule.digits))]
    return None


def _on_lines(rule: Rule, board: Board) -> Iterable[Hashable] | None:
    match rule:
        case tipped_lines.Arrow():
            return [(rule.kind, rule.bulb, *sorted(rule.cells[1:]))]
        case tipped_lines.EndedLine():
            ends = frozenset((rule.cells[0], rule.cells[-1]))
            return [(rule.kind, getattr(rule, "gap", None), ends, *sorted(rule.cells[1:-1]))]
        case lines.RegionSum():
            return [("equal-sums", frozenset(map(frozenset, rule.pieces(board))))]
        case lines.Zipper() | lines.Sequence() | lines.SumLine():
            return [(rule.kind, getattr(rule, "total", None), _either_way(rule.cells))]
        case outside.Sandwich():
            crusts = frozenset(rule.crusts or (board.grid.digits[0], board.grid.digits[-1]))
            return [(rule.kind, rule.value, crusts, frozenset(rule.sight(board.grid)))]
        case OutsideRule():
            return [(rule.kind, rule.value, getattr(rule, "ties", None), rule.sight(board.grid))]
    return None


def _either_way(path: Cells) -> Hashable:
    """A loop has no start either, so it is known by its steps."""
    return frozenset(map(frozenset, pairwise(path))) if is_loop(path) else min(path, path[::-1])
