"""Which digits some listed cells hold."""

from collections import Counter
from itertools import pairwise

from gridglot.rules import sets
from gridglot.solver.constraints import occurrences, same_digit
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model
from gridglot.solver.sums import equal_totals


@encodes(sets.ContainsAtLeast, sets.ContainsExactly, sets.Quadruple)
def contains(rule: sets.Contains, model: Model) -> None:
    for digit, count in Counter(rule.digits).items():
        found = occurrences(model, rule.cells, digit)
        model.add(found == count if isinstance(rule, sets.ContainsExactly) else found >= count)
    if len(rule.digits) == len(rule.cells):
        for cell in rule.cells:
            model.require(model.among(cell, rule.digits))


@encodes(sets.Clone)
def clone(rule: sets.Clone, model: Model) -> None:
    for group in rule.groups:
        for one, other in pairwise(group):
            same_digit(model, one, other)


@encodes(sets.SameValues)
def same_values(rule: sets.SameValues, model: Model) -> None:
    for one, other in pairwise(rule.groups):
        for digit in model.grid.digits:
            model.add(occurrences(model, one, digit) == occurrences(model, other, digit))


@encodes(sets.EqualSums)
def equal_sums(rule: sets.EqualSums, model: Model) -> None:
    equal_totals(model, rule.groups)


@encodes(sets.CountDistinct)
def count_distinct(rule: sets.CountDistinct, model: Model) -> None:
    model.add(model.digit(rule.cell) == sum(model.contains(rule.cells, digit) for digit in model.grid.digits))


@encodes(sets.CountingCircles)
def counting_circles(rule: sets.CountingCircles, model: Model) -> None:
    used = {digit: model.contains(rule.cells, digit) for digit in model.grid.digits}
    for digit, is_used in used.items():
        model.add(occurrences(model, rule.cells, digit) == digit * is_used)
    model.add(sum(digit * is_used for digit, is_used in used.items()) == len(rule.cells))
