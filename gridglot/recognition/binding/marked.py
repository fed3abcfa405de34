"""The rules that marks carry, and the marks and meanings that are left over."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridglot.recognition.binding.bound import Binding, BoundRule
from gridglot.recognition.binding.conventions import conventional
from gridglot.recognition.binding.instances import MarkOutcome, agrees
from gridglot.recognition.binding.precedence import without_overridden
from gridglot.recognition.binding.readings import RuleMaker
from gridglot.recognition.binding.redundant_marks import without_redundant
from gridglot.recognition.binding.selection import bind
from gridglot.recognition.binding.signs import with_signs_as_said
from gridglot.recognition.claims import ClaimSource, Meaning, kind_of
from gridglot.recognition.marks.cell_texts import with_moved_labels
from gridglot.recognition.selectors import Selector
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.limits import check_shape_count

_ANY_CIRCLE = Selector(("circle",))
_DOES_NOT_FIT = "the rules text gives its mark a meaning that does not fit it"


class MarkedRules(NamedTuple):
    rules: Sequence[BoundRule]
    used: Sequence[Mark]  # their shapes now belong to rules
    unexplained: Sequence[Mark]
    unmatched: Sequence[ClaimSource]  # of meanings whose marks are not on the board


def read_marks(
    meanings: Sequence[Meaning], drawn: list[Mark], known: Sequence[Rule], houses: Sequence[Rule], grid: Grid
) -> MarkedRules:
    """Meanings come first, then what the format declares, then, in a sudoku, convention."""
    unmarked, own_marks, declared = _declared_marks(known, grid)
    drawn = with_signs_as_said(with_moved_labels(drawn, own_marks), meanings)
    bindings, marks = bind(meanings, [*own_marks, *drawn])
    check_shape_count(sum(len(binding.marks) for binding in bindings))
    bindings = [_or_bulbs(binding, marks) for binding in without_overridden(bindings)]

    maker = RuleMaker(grid, houses, declared)
    outcomes = [outcome for binding in bindings for outcome in maker.outcomes(binding)]
    if own_marks:
        outcomes += _remaining_declared(own_marks, declared, outcomes)
    tried = {mark.id for outcome in outcomes for mark in outcome.marks}
    if houses and (untried := [mark for mark in marks if mark.id not in tried]):
        usual = conventional(untried, only_source=not meanings)
        outcomes += [outcome for binding in usual for outcome in maker.outcomes(binding)]

    rules = [BoundRule(_confirmed(rule, meanings)) for rule in unmarked]
    rules += [BoundRule(rule, outcome.marks[0]) for outcome in outcomes for rule in outcome.rules]
    last = {mark.id: (mark, outcome) for outcome in outcomes if outcome.fits for mark in outcome.marks}
    failed = _failed(outcomes).difference(declared)
    left = [mark for mark in marks if mark.id in failed or mark.id not in last]
    explained = [mark for mark, _ in last.values()]
    boxes = [box for rule in houses if rule.stated for box in rule.given_boxes()]
    present = {rule.kind for rule, _ in rules if rule.basis != "convention"}
    return MarkedRules(
        rules,
        used=[mark for mark, outcome in last.values() if outcome.rules],
        unexplained=without_redundant(left, explained, rules, boxes) if left else [],
        unmatched=[b.meaning.source for b in bindings if _is_unmatched(b, present, marks, declared)],
    )


def _declared_marks(rules: Sequence[Rule], grid: Grid) -> tuple[list[Rule], list[Mark], dict[int, Rule]]:
    """The rules that no meaning can change, the marks of the others, and those others by their mark's id."""
    unmarked, marks, declared = [], [], {}
    for rule in rules:
        if rule.basis == "declared" and not rule.evidence and (mark := rule.to_mark(grid)):
            marks.append(mark)
            declared[mark.id] = rule
        else:
            unmarked.append(rule)
    return unmarked, marks, declared


def _failed(outcomes: list[MarkOutcome]) -> set[int]:
    return {mark.id for outcome in outcomes if not outcome.fits for mark in outcome.marks}


def _remaining_declared(
    marks: list[Mark], declared: Mapping[int, Rule], outcomes: list[MarkOutcome]
) -> list[MarkOutcome]:
    """The declared rules that no meaning has confirmed or replaced."""
    failed, tried = _failed(outcomes), {mark.id for outcome in outcomes for mark in outcome.marks}
    remaining = []
    for mark in marks:
        rule = declared[mark.id]
        if mark.id in failed:
            remaining.append(MarkOutcome((mark,), (rule.model_copy(update={"suspended": _DOES_NOT_FIT}),)))
        elif mark.id not in tried:
            remaining.append(MarkOutcome((mark,), (rule,)))
    return remaining


def _confirmed(rule: Rule, meanings: Sequence[Meaning]) -> Rule:
    """A declared rule that has no mark of its own, with the sentence that names its kind, if there is one."""
    if rule.evidence:
        return rule
    return next((meaning.source.confirm(rule) for meaning in meanings if meaning.speaks_of(rule)), rule)


def _or_bulbs(binding: Binding, marks: list[Mark]) -> Binding:
    """Where there are no other circles, a sentence on circles speaks of those on arrows and lines."""
    meaning = binding.meaning
    if not binding.marks and meaning.rule and meaning.rule.gathers and meaning.selector == _ANY_CIRCLE:
        return Binding(meaning, tuple(_bulbs(marks)), binding.overridden)
    return binding


def _bulbs(marks: list[Mark]) -> Iterator[Mark]:
    cells = {mark.bulb[0] for mark in marks if mark.kind == "arrow" and len(mark.bulb) == 1}
    cells.update(
        path[end] for mark in marks if mark.kind == "circle-line" for path in mark.paths for end in (0, -1)
    )
    return (Mark("circle", (cell,)) for cell in sorted(cells))


def _is_unmatched(
    binding: Binding, present: set[str], marks: list[Mark], declared: Mapping[int, Rule]
) -> bool:
    meaning, rule = binding.meaning, binding.meaning.rule
    if meaning.optional or binding.overridden or rule is None or meaning.source.basis != "prose":
        return False
    if rule.counts_marks and not meaning.selector.colors:
        if not binding.marks:
            return True
        first = binding.marks[0]
        inferred = not agrees(declared[first.id], first, meaning) if first.id in declared else first.shapes
        # Whether the circles of arrows and lines count too is not said.
        return bool(inferred) and first.kind == "circle" and any(_bulbs(marks))
    if meaning.formula and meaning.selector.kinds[0] == "circle" and _is_of_any_look(meaning.selector):
        return not binding.marks or any(_bulbs(marks))
    return not binding.marks and present.isdisjoint((kind_of(rule), *rule.defined_with))


def _is_of_any_look(selector: Selector) -> bool:
    return not (selector.colors or selector.cells or selector.outline)
