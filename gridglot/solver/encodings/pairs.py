"""Marked edges, and bans on pairs of digits."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gridglot.rules import pairs
from gridglot.rules.families import EdgeRule
from gridglot.schema import Rule
from gridglot.solver.constraints import relate
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model

Relations = dict[type[Rule], Callable[[Any, int, int], bool]]


def in_ratio(x: int, y: int, ratio: int) -> bool:
    return 0 in (x - ratio * y, y - ratio * x)


def free_of_kropki(x: int, y: int) -> bool:
    return y not in (x - 1, x + 1) and not in_ratio(x, y, 2)


_ON_AN_EDGE: Relations = {
    pairs.Difference: lambda rule, x, y: y in (x - rule.value, x + rule.value),
    pairs.Ratio: lambda rule, x, y: in_ratio(x, y, rule.value),
    pairs.XV: lambda rule, x, y: rule.total is None or x + y == rule.total,
    pairs.GreaterThan: lambda rule, x, y: y < x,
}
_IN_EVERY_PAIR: Relations = {
    pairs.AntiKnight: lambda rule, x, y: x != y,
    pairs.AntiKing: lambda rule, x, y: x != y,
    pairs.FixedTaxicab: lambda rule, x, y: x != y,
    pairs.Leaper: lambda rule, x, y: x != y or x not in (rule.digits or (x,)),
    pairs.Knightmare: lambda rule, x, y: all(x + y != total for total in rule.totals),
    pairs.DiagonalNonconsecutive: lambda rule, x, y: y not in (x - 1, x + 1),
    pairs.Nonconsecutive: lambda rule, x, y: y not in (x - 1, x + 1),
    pairs.NegativeDifference: lambda rule, x, y: max(x, y) - min(x, y) not in rule.values,
    pairs.NegativeRatio: lambda rule, x, y: not any(in_ratio(x, y, ratio) for ratio in rule.values),
    pairs.AllKropki: lambda rule, x, y: free_of_kropki(x, y),
    pairs.NegativeXV: lambda rule, x, y: all(x + y != total for total in rule.totals),
}


@encodes(*_ON_AN_EDGE)
def marked_edge(rule: EdgeRule, model: Model) -> None:
    relate(model, [rule.cells], partial(_ON_AN_EDGE[type(rule)], rule))


@encodes(*_IN_EVERY_PAIR)
def every_pair(rule: pairs.PairBan, model: Model) -> None:
    relate(model, rule.pairs(model.board), partial(_IN_EVERY_PAIR[type(rule)], rule))


@encodes(pairs.AntiTaxicab)
def anti_taxicab(rule: pairs.AntiTaxicab, model: Model) -> None:
    grid = model.grid
    for digit in grid.digits:
        model.check_deadline()
        if 0 < digit < grid.rows + grid.cols:
            for one, other in grid.pairs(pairs.taxicab_ring(digit)):
                model.forbid(model.holds(one, digit), model.holds(other, digit))
