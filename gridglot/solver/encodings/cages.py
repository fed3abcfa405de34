"""Cages."""

from collections.abc import Sequence

from gridglot.rules import cages
from gridglot.schema import Cell
from gridglot.solver.constraints import automaton, distinct, occurrences
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Expression
from gridglot.solver.model import Model
from gridglot.solver.sums import distinct_sum, sums_to


@encodes(cages.Killer)
def killer(rule: cages.Killer, model: Model) -> None:
    distinct(model, rule.cells)
    if rule.total is not None:
        distinct_sum(model, rule.cells, [rule.total])


@encodes(cages.MultiSum)
def multi_sum(rule: cages.MultiSum, model: Model) -> None:
    distinct(model, rule.cells)
    distinct_sum(model, rule.cells, rule.totals)


@encodes(cages.Sum)
def plain_sum(rule: cages.Sum, model: Model) -> None:
    if rule.weights:
        terms = zip(rule.weights, rule.cells, strict=True)
        model.add(sum(weight * model.digit(cell) for weight, cell in terms) == rule.total)
    else:
        sums_to(model, rule.cells, rule.total)


@encodes(cages.Product)
def product(rule: cages.Product, model: Model) -> None:
    def divide(left: int, digit: int) -> int | None:
        return left // digit if digit and left % digit == 0 else None

    if rule.total:
        automaton(
            model, [model.choices(cell) for cell in rule.cells], rule.total, divide, lambda left: left == 1
        )
    else:
        model.require(model.contains(rule.cells, 0))


@encodes(cages.LookAndSay)
def look_and_say(rule: cages.LookAndSay, model: Model) -> None:
    for count, digit in rule.wanted():
        model.add(occurrences(model, rule.cells, digit) == count)


@encodes(cages.Rellik)
def rellik(rule: cages.Rellik, model: Model) -> None:
    if rule.distinct:
        distinct(model, rule.cells)
    least = min(0, model.grid.digits[0]) * len(rule.cells)
    ways: dict[int, list[Expression]] = {}
    for cell in rule.cells:
        model.check_deadline()
        reached = {value: model.any_of(flags) for value, flags in ways.items() if value + least <= rule.total}
        ways = {value: [flag] for value, flag in reached.items()}
        for digit, holds in model.choices(cell).items():
            ways.setdefault(digit, []).append(holds)
            for value, flag in reached.items():
                if value + digit + least <= rule.total:
                    ways.setdefault(value + digit, []).append(model.all_of([flag, holds]))
    model.forbid(model.any_of(ways.get(rule.total, ())))


@encodes(cages.Equality)
def equality(rule: cages.Equality, model: Model) -> None:
    distinct(model, rule.cells)
    digits = model.grid.digits
    middle = (digits[0] + digits[-1]) / 2
    for half in (
        [d for d in digits if d & 1],
        [d for d in digits if d < middle],
        [d for d in digits if d > middle],
    ):
        model.add(2 * sum(model.among(cell, half) for cell in rule.cells) == len(rule.cells))


@encodes(cages.Lunchbox)
def lunchbox(rule: cages.Lunchbox, model: Model) -> None:
    distinct(model, rule.cells)
    model.add(sum_between_extremes(model, rule.cells) == rule.total)


def sum_between_extremes(model: Model, cells: Sequence[Cell]) -> Expression:
    """The sum of the cells between the first smallest digit and the first largest."""
    digits = [model.digit(cell) for cell in cells]
    least, most = model.number(model.grid.digits), model.number(model.grid.digits)
    model.cp.add_min_equality(least, digits)
    model.cp.add_max_equality(most, digits)
    terms, met_least, met_most = [], model.false, model.false
    for cell, digit in zip(cells, digits, strict=True):
        opened = model.any_of([met_least, met_most])
        met_least = model.any_of([met_least, model.truth(digit == least, digit != least)])
        met_most = model.any_of([met_most, model.truth(digit == most, digit != most)])
        inside = model.all_of([opened, ~model.all_of([met_least, met_most])])
        terms.append(model.digit_if(cell, inside))
    return sum(terms)
