"""Vocabularies of the rules on cages."""

from collections.abc import Sequence
from typing import Literal

from gridglot.recognition import adapters
from gridglot.recognition.claims import CageFact, Claim, Meaning
from gridglot.recognition.prose.clauses import Clause, ClausePattern, names_all_digits
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Killer, MultiSum
from gridglot.rules.sets import ContainsAtLeast, EqualSums
from gridglot.schema import Grid

_FACTS: dict[str, Literal["sum", "product", "distinct", "repeats"]] = {
    "sum": "sum",
    "product": "product",
    "mayrepeat": "repeats",
    **dict.fromkeys(("norepeat", "notsame", "different", "once"), "distinct"),
}


def _cages(clause: Clause, label: str | None = None) -> Selector:
    return Selector(("cage",), clause.colors, label=label)


def _facts(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if clause.says("different sum") or clause.says("sum different") or clause.says("sum norepeat cage"):
        return None
    if "mayrepeat" in clause.words and not clause.words.isdisjoint(("once", "norepeat", "some")):
        return None
    return [CageFact(fact, _cages(clause)) for word, fact in _FACTS.items() if word in clause.words]


def _named(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [CageFact("sum", _cages(clause))] if "killer" in clause.words else []


def _fixed_total(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    totals = tuple(sorted(set(clause.numbers)))
    if not totals or not any(clause.says(f"{before} {clause.numbers[0]}") for before in ("sum", "sum equal")):
        return None
    if len(totals) == 1 and "or" not in clause.words:
        return [Meaning(Killer, _cages(clause), {"total": totals[0]})]
    return [Meaning(MultiSum, _cages(clause), {"totals": totals})] if "or" in clause.words else None


def _same_total(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if clause.words >= {"same", "different"}:
        return None
    equal = Meaning(EqualSums, _cages(clause, ""), adapter=adapters.groups, everywhere=True)
    return [CageFact("sum", _cages(clause)), equal]


def _listed_digits(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [Meaning(ContainsAtLeast, _cages(clause), adapter=adapters.listed_digits)]


def _all_digits(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [CageFact("distinct", _cages(clause))] if names_all_digits(clause, grid) else None


_CAGE = "cage killer sudoku clue small corner top left equal if bold set area box dashed pass "

READINGS = (
    ClausePattern(
        "cage|killer sum|norepeat|notsame|different|mayrepeat",
        _CAGE + "mayrepeat allowed once some any may own",
        _facts,
        "colors",
    ),
    ClausePattern("cage product", _CAGE + "norepeat mayrepeat allowed may", _facts, "colors"),
    ClausePattern("cage|killer", "sudoku clue", _named, "colors"),
    ClausePattern("cage sum", _CAGE + "norepeat or", _fixed_total, "colors numbers"),
    ClausePattern("cage sum same", _CAGE + "determined not any", _same_total, "colors"),
    ClausePattern("cage corner|clue|small some|once|anyorder", _CAGE + "atleast", _listed_digits, "colors"),
    ClausePattern("cage 1|0", _CAGE + "once from", _all_digits, "colors numbers sizes"),
)
