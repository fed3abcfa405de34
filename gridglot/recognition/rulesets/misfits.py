"""Why a built-in rule cannot stand on a mark."""

from pydantic import ValidationError

from gridglot.recognition.claims import Meaning, kind_of
from gridglot.rules.checks import is_loop
from gridglot.rules.families import number_in
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.errors import excerpt, first_fault


def why_unfit(meaning: Meaning, mark: Mark, grid: Grid) -> str:
    """Such as "the rule whisper does not fit it: it is a closed loop; ..."."""
    rule = meaning.rule
    assert rule, "decoration fits any mark"
    return f"the rule {kind_of(rule)} does not fit it: {_reason(meaning, rule, mark, grid)}; state it as a formula"


def _reason(meaning: Meaning, rule: type[Rule], mark: Mark, grid: Grid) -> str:
    if any(map(is_loop, mark.paths)):
        return "it is a closed loop, which has no ends"
    if len(mark.paths) > 1:
        return "it forks, so it has more than two ends"
    if mark.kind == "pill" or len(mark.bulb) > 1:
        return "it has a pill, which covers several cells"
    if mark.label and number_in(mark.label) is None:
        return f'its label "{excerpt(mark.label)}" is not a number'
    try:
        made = rule.from_mark(mark, grid, **meaning.fields)
    except ValidationError as error:
        return first_fault(error)
    if problem := next(filter(None, (each.misfit(grid) for each in made)), None):
        return problem
    if mark.label:
        return f'the rule has no use for its label "{excerpt(mark.label)}"'
    return "it shows no number, or has the wrong number of cells"
