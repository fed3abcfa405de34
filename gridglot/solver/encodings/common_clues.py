"""Clues that come by the dozen. Grounding and lowering each one's formula would take longer than the search."""

from gridglot import rules
from gridglot.solver.constraints import allow_pairs, distinct
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import SolverModel
from gridglot.solver.sums import distinct_sum


@encodes(rules.Killer)
def killer(rule: rules.Killer, model: SolverModel) -> None:
    cells = rule.members
    model.note_house(cells)
    distinct(model, cells)
    if rule.total is not None:
        distinct_sum(model, cells, [rule.total])


@encodes(rules.Difference, rules.Ratio)
def dot(rule: rules.Difference | rules.Ratio, model: SolverModel) -> None:
    one, other = map(model.choices, rule.cells)
    allow_pairs(model, one, other, (rule.kind, rule.value), rule.holds)


@encodes(rules.XV)
def sum_mark(rule: rules.XV, model: SolverModel) -> None:
    one, other = map(model.choices, rule.cells)
    allow_pairs(model, one, other, (rule.kind, rule.total), rule.holds)
