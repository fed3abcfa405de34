"""The rules that one meaning makes of its marks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from gridglot.recognition.adapters import GATHERING
from gridglot.recognition.binding.bound import Binding
from gridglot.recognition.claims import Meaning
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.colors import color_name


class MarkOutcome(NamedTuple):
    """What became of a mark, or of several that make one rule together."""

    marks: Sequence[Mark]
    rules: Sequence[Rule] = ()  # none for decoration
    fits: bool = True


def apply(binding: Binding, declared: Mapping[int, Rule], grid: Grid) -> Iterator[MarkOutcome]:
    """`declared` has the rule that the link itself gives to a mark, by the mark's id."""
    meaning, others = binding.meaning, []
    for mark in binding.marks:
        own = declared.get(mark.id)
        if own and agrees(own, mark, meaning):
            yield MarkOutcome((mark,), (meaning.source.confirm(own),))
        else:
            others.append(mark)
    if meaning.rule is None:
        yield MarkOutcome(others)
        return
    fields = {**meaning.source.rule_fields(), **meaning.fields}
    for group in _grouped(others, meaning, meaning.rule):
        # A rule that replaces a declared one keeps its look.
        drawn = [replace(m, shapes=declared[m.id].look(grid)) if m.id in declared else m for m in group]
        mark = _merged(drawn) if len(drawn) > 1 or meaning.adapter in GATHERING else drawn[0]
        rules = _rules_for(meaning, meaning.rule, mark, grid, {"shapes": mark.shapes, **fields})
        if rules and not any(rule.misfit(grid) for rule in rules):
            yield MarkOutcome(group, [type(rule).fitted_to_grid(rule, grid) for rule in rules])
        else:
            yield MarkOutcome(group, fits=False)


def agrees(rule: Rule, mark: Mark, meaning: Meaning) -> bool:
    """A mere name leaves a declared rule's parameters alone, and so does any sentence if the mark shows them."""
    own = rule.__dict__
    return meaning.speaks_of(rule) and (
        meaning.weak
        or any(map(str.isdigit, mark.label))
        or all(own[name] == value for name, value in meaning.fields.items())
    )


def _grouped(marks: list[Mark], meaning: Meaning, rule: type[Rule]) -> list[list[Mark]]:
    groups: dict[object, list[Mark]] = {}
    for mark in marks:
        together = meaning.adapter in GATHERING or (rule.gathers and mark.kind not in ("line", "cage"))
        by_color = (
            mark.kind == "shaded"
            and (rule.mark == "shaded" or meaning.formula)
            and mark.color
            and color_name(mark.color)
        )
        groups.setdefault((mark.kind, by_color) if together else mark.id, []).append(mark)
    return list(groups.values())


def _merged(group: list[Mark]) -> Mark:
    return replace(
        group[0],
        cells=tuple(sorted({cell for part in group for cell in part.cells})),
        shapes=tuple(shape for part in group for shape in part.shapes),
        label="".join(part.label for part in group),
        parts=tuple(group),
    )


def _rules_for(
    meaning: Meaning, rule: type[Rule], mark: Mark, grid: Grid, shared: dict[str, Any]
) -> list[Rule]:
    try:
        if meaning.adapter:
            return [rule(**fields, **shared) for fields in meaning.adapter(mark, grid)]
        return list(rule.from_mark(mark, grid, **shared))
    except ValidationError:
        return []
