"""The statements on cages, cells and outside clues that need more than a look-up."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gridglot.recognition import adapters
from gridglot.recognition.adapters import Adapter
from gridglot.recognition.claims import CageFact, Meaning
from gridglot.recognition.prose.built_in.makers import (
    Maker,
    meaning,
)
from gridglot.recognition.prose.notes import Finding, MayRepeat
from gridglot.recognition.prose.statements import Statement
from gridglot.recognition.selectors import Selector
from gridglot.rules import cages, outside, sets
from gridglot.schema import Grid, Rule
from gridglot.schema.marks import MarkKind


def cage_fact(fact: Any) -> Maker:
    return lambda statement, grid: [CageFact(fact, statement.mark.selector())]


def cage_total(statement: Statement, grid: Grid) -> Sequence[Finding]:
    totals = tuple(sorted(set(statement.numbers)))
    if len(totals) == 1:
        return meaning(cages.Killer, statement, total=totals[0])
    return meaning(cages.MultiSum, statement, totals=totals)


def equal_sums(statement: Statement, grid: Grid) -> Sequence[Finding]:
    mark = statement.mark
    equal = Meaning(sets.EqualSums, mark.selector(), adapter=adapters.groups, everywhere=True)
    if mark.noun != "cage":
        return [equal]
    return [CageFact("sum", Selector(("cage",), mark.colors)), equal]


def may_repeat(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if statement.mark.noun == "cage":
        return [CageFact("repeats", statement.mark.selector())]
    if "if-allowed" in statement.said:
        return ()
    return [MayRepeat(statement.mark)] if statement.mark.noun else None


def extreme(rule: type[Rule], kind: MarkKind) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        if statement.mark.colors == ("white",):
            return None
        return meaning(rule, statement, kind, "shaded")

    return make


def sandwich(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    crusts = tuple(sorted(set(statement.said.all("crust"))))
    if crusts and (len(crusts) != 2 or not set(crusts) <= set(grid.digits)):
        return None
    return meaning(outside.Sandwich, statement, crusts=crusts or None)


def first_cells(rule: type[Rule], adapter: Adapter) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        width = statement.said.last("width")
        if not 0 < width <= min(grid.rows, grid.cols):
            return None
        return meaning(rule, statement, adapter=partial(adapters.nearest, adapter, width))

    return make
