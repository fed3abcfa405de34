"""Why a built-in rule cannot stand on a mark."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import ValidationError

from gridglot.recognition.binding.bound import Binding
from gridglot.recognition.binding.instances import apply
from gridglot.recognition.binding.rules import FoundRules
from gridglot.recognition.binding.selection import select
from gridglot.recognition.binding.unexplained import unexplained_marks
from gridglot.recognition.claims import Meaning, kind_of
from gridglot.rules.checks import is_loop
from gridglot.rules.families import number_in
from gridglot.schema import Grid, Mark, Rule, Unexplained
from gridglot.schema.errors import excerpt, first_fault

# Ends the reason, where it is a sentence's rule that does not fit.
REPLACE_IT = "a rule set can state it as a formula, with replaces = true"


def unfit_marks(found: FoundRules, meanings: Sequence[Meaning], grid: Grid) -> dict[Mark, str]:
    """Of the marks that are left over, those that were given a rule which does not fit, each with the reason."""
    left = set(found.unexplained)
    bindings = select(meanings, [*found.used, *found.unexplained]) if left and meanings else []
    return {
        mark: _why_unfit(binding.meaning, rule, mark, grid)
        for binding in bindings
        if (rule := binding.meaning.rule) and not left.isdisjoint(binding.marks)
        for outcome in apply(Binding(binding.meaning, tuple(m for m in binding.marks if m in left)), {}, grid)
        if not outcome.fits
        for mark in outcome.marks
    }


def left_marks(marks: Sequence[Mark], reasons: Mapping[Mark, str]) -> Iterator[Unexplained]:
    alike: dict[str | None, list[Mark]] = {}
    for mark in marks:
        alike.setdefault(reasons.get(mark), []).append(mark)
    for why, group in alike.items():
        yield from (
            item.model_copy(update={"why": why}) if why else item for item in unexplained_marks(group)
        )


def _why_unfit(meaning: Meaning, rule: type[Rule], mark: Mark, grid: Grid) -> str:
    problem = _reason(meaning, rule, mark, grid)
    if meaning.source.basis == "ruleset":
        return f"the rule {kind_of(rule)} does not fit it: {problem}; state it as a formula"
    return f"the rules text gives it the rule {kind_of(rule)}, which does not fit: {problem}; {REPLACE_IT}"


def _reason(meaning: Meaning, rule: type[Rule], mark: Mark, grid: Grid) -> str:
    if any(map(is_loop, mark.paths)):
        return "it is a closed loop, which has no ends"
    if len(mark.paths) > 1:
        return "it forks, so it has more than two ends"
    if mark.kind == "pill" or len(mark.bulb) > 1:
        return "it has a pill, which covers several cells"
    if mark.label and number_in(mark.label) is None:
        return f'its label "{excerpt(mark.label)}" is not a number'
    if meaning.formula:
        return "the sentence leaves open what it means for a mark of this colour, label or length"
    try:
        made = rule.from_mark(mark, grid, **meaning.fields)
    except ValidationError as error:
        return first_fault(error)
    if problem := next(filter(None, (each.misfit(grid) for each in made)), None):
        return problem
    if mark.label:
        return f'the rule has no use for its label "{excerpt(mark.label)}"'
    return "it shows no number, or has the wrong number of cells"
