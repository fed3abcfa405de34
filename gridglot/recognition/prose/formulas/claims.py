"""A formula as a claim: which marks it takes, and whether it replaces their usual rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from gridglot.recognition import adapters
from gridglot.recognition.claims import Continuation, Meaning, Unmarked
from gridglot.recognition.prose.formulas.selections import formula_of
from gridglot.recognition.prose.mark_phrases import MarkPhrase
from gridglot.recognition.prose.notes import AllMarked, Finding
from gridglot.recognition.prose.statements import Statement
from gridglot.rules.formula import FormulaRule
from gridglot.rules.tipped_lines import Arrow, Thermo
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.errors import excerpt
from gridglot.schema.mark_facts import MarkFacts, is_closed
from gridglot.schema.marks import MarkKind

_LONGEST_SAYING = 2_000
_IN_ORDER = re.compile(r"\bcells\[")
_OWN_RULES: dict[str, type[Rule]] = {"thermo": Thermo, "arrow": Arrow}


def as_formula(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if (holds := formula_of(statement, grid)) is None:
        return None
    if not statement.mark.noun:
        return [Unmarked(FormulaRule, {"holds": holds}, loose=False)]
    return on_marks(holds, statement.mark, _kinds(statement), defines=statement.test == "decrease")


def on_marks(holds: str, mark: MarkPhrase, kinds: tuple[MarkKind, ...], *, defines: bool) -> list[Finding]:
    """A formula either says what the marks mean, or comes on top of what they usually do."""
    noun, names = mark.noun, names_in(holds)
    added = noun in ("cage", *_OWN_RULES) and not defines and names.isdisjoint(("clue", "clues", "bulb"))
    everywhere = added or mark.everywhere or ("marks" in names and noun == "line")
    selector = mark.selector(*kinds)
    adapter = _adapter(noun, names)
    if noun in ("line", "thermo") and adapter is without_clue and _IN_ORDER.search(holds):
        adapter = one_way
    meaning = Meaning(FormulaRule, selector, {"holds": holds}, adapter, everywhere=everywhere)
    return [meaning, Continuation(_OWN_RULES[noun])] if added and noun in _OWN_RULES else [meaning]


def names_in(holds: str) -> set[str]:
    return set(re.findall(r"\w+", holds))


def _kinds(statement: Statement) -> tuple[MarkKind, ...]:
    """Where the statement shows that its noun does not mean the usual mark."""
    if "corner" in statement.said:
        return ("quadruple",)
    return ("outside-arrow",) if statement.over == "diagonal" else ()


def _adapter(noun: str, names: set[str]) -> adapters.Adapter:
    if "marks" in names:
        return adapters.all_marks
    if noun == "letter" or "clues" in names:
        return with_any_label
    return with_clue if "clue" in names else without_clue


def with_clue(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return with_any_label(mark, grid) if re.fullmatch(r"[0-9]{1,10}", mark.label) else []


def without_clue(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """A clue that the formula ignores would go unchecked."""
    return [] if mark.label else with_any_label(mark, grid)


def one_way(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """For a line with two ends."""
    return without_clue(mark, grid) if len(mark.paths) == 1 and not is_closed(mark.paths[0]) else []


def with_any_label(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return [{"marks": (MarkFacts.of(mark),)}]


@dataclass(frozen=True, slots=True)
class OfLength:
    """An adapter for words that suit only the marks with so many cells."""

    adapter: adapters.Adapter
    length: int

    def __call__(self, mark: Mark, grid: Grid) -> list[dict[str, Any]]:
        return self.adapter(mark, grid) if len(mark.cells) == self.length else []


def states_formula(findings: Sequence[Finding]) -> bool:
    return any(getattr(finding, "rule", None) is FormulaRule for finding in findings)


def quoting(finding: Finding, sentence: str) -> Finding:
    """A formula's messages quote the sentence that it was read from."""
    if isinstance(finding, Meaning | Unmarked) and finding.rule is FormulaRule:
        return replace(finding, fields={**finding.fields, "says": excerpt(sentence, _LONGEST_SAYING)})
    return (
        replace(finding, sentence=excerpt(sentence, _LONGEST_SAYING))
        if type(finding) is AllMarked
        else finding
    )
