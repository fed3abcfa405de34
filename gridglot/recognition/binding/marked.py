"""The rules that marks carry, and the marks and meanings that are left over."""

from dataclasses import dataclass, field, replace

from gridglot.recognition.binding.adapters import GATHERING
from gridglot.recognition.binding.conventions import conventional
from gridglot.recognition.binding.redundant_marks import without_trimmings
from gridglot.recognition.binding.selection import bind
from gridglot.recognition.meanings import Meaning, Selector
from gridglot.rules.cages import Killer, MultiSum, Sum
from gridglot.rules.houses import ExtraRegion
from gridglot.rules.lines import Nabner, Renban
from gridglot.rules.sets import CountingCircles
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.colors import color_name
from gridglot.schema.limits import check_shape_count

_ANY_CIRCLE = Selector(("circle",))
_DISTINCT = (Renban, Nabner, Killer)
# A text may define both of a pair, such as X and V, when the grid has only one.
_PAIRED = ({"difference", "ratio"}, {"xv"}, {"odd", "even"}, {"maximum", "minimum"})


@dataclass
class Marked:
    rules: list[Rule] = field(default_factory=list)
    explained: dict[Mark, bool] = field(default_factory=dict)  # true if its shapes now belong to rules
    failed: set[Mark] = field(default_factory=set)  # their meaning does not fit them
    unexplained: list[Mark] = field(default_factory=list)
    idle: list[Meaning] = field(default_factory=list)  # they speak of marks that were not found
    mark_of: dict[int, Mark] = field(default_factory=dict)  # by the id of a rule

    def add(self, rules: list[Rule], marks: list[Mark]) -> None:
        self.rules += rules
        self.explained.update(dict.fromkeys(marks, True))
        for rule in rules:
            self.mark_of[id(rule)] = marks[0]


def read_marks(
    meanings: list[Meaning], drawn: list[Mark], declared: list[Rule], grid: Grid, *, sudoku: bool
) -> Marked:
    """Meanings come first, then what the format declares, then, in a sudoku, convention."""
    result = Marked()
    declared_as: dict[Mark, Rule] = {}
    for rule in declared:
        if rule.basis == "declared" and not rule.evidence and (mark := rule.to_mark(grid)):
            declared_as[mark] = rule
        else:
            result.rules.append(_confirmed(rule, meanings))
    marks = bind(meanings, [*declared_as, *drawn])
    check_shape_count(sum(len(meaning.marks) for meaning in meanings))
    _settle(meanings)
    for meaning in meanings:
        if meaning.selector == _ANY_CIRCLE and meaning.rule and meaning.rule.gathers and not meaning.marks:
            meaning.marks = _bulbs(marks)
    for meaning in meanings:
        others = []
        for mark in meaning.marks:
            own = declared_as.get(mark)
            if own and _agrees(own, mark, meaning):
                result.add([_told(own, meaning)], [mark])
                continue
            if own:
                mark.shapes = own.look(grid)
            others.append(mark)
        _apply(meaning, others, grid, result)
    for mark, rule in declared_as.items():
        if mark in result.failed:
            doubt = "the rules text gives its mark a meaning that does not fit it"
            result.failed.remove(mark)
            result.add([rule.model_copy(update={"suspended": doubt})], [mark])
        elif mark not in result.explained:
            result.add([rule], [mark])
    left = [mark for mark in marks if mark not in result.explained and mark not in result.failed]
    for meaning in conventional(left, wordless=not meanings) if sudoku else ():
        _apply(meaning, meaning.marks, grid, result)
    left = [mark for mark in marks if mark in result.failed or mark not in result.explained]
    result.unexplained = without_trimmings(left, result.explained, result.rules) if left else []
    present = {rule.kind for rule in result.rules if rule.basis != "convention"}
    result.idle = [meaning for meaning in meanings if _is_idle(meaning, present, marks)]
    return result


def _bulbs(marks: list[Mark]) -> list[Mark]:
    """The circles of arrows and lines, for a sentence on circles where there are no others."""
    cells = {mark.bulb[0] for mark in marks if mark.kind == "arrow" and len(mark.bulb) == 1}
    cells.update(
        path[end] for mark in marks if mark.kind == "circle-line" for path in mark.paths for end in (0, -1)
    )
    return [Mark("circle", (cell,)) for cell in sorted(cells)]


def _is_idle(meaning: Meaning, present: set[str], marks: list[Mark]) -> bool:
    if meaning.optional or meaning.rule is None or meaning.basis != "prose":
        return False
    if meaning.rule is CountingCircles and not meaning.selector.colors:
        # Whether the circles of arrows and lines count too is not said.
        return not meaning.marks or bool(meaning.marks[0].shapes and _bulbs(marks))
    kind = meaning.rule.__pydantic_fields__["kind"].default
    return not (meaning.marks or kind in present or any(kind in pair and pair & present for pair in _PAIRED))


def _told(rule: Rule, meaning: Meaning) -> Rule:
    return rule.model_copy(update={"stated": meaning.basis == "prose", "evidence": meaning.evidence})


def _confirmed(rule: Rule, meanings: list[Meaning]) -> Rule:
    """A declared rule that has no mark of its own, with the sentence that names its kind, if there is one."""
    return next(
        (_told(rule, meaning) for meaning in meanings if meaning.rule is type(rule) and not rule.evidence),
        rule,
    )


def _settle(meanings: list[Meaning]) -> None:
    """A definition outranks a name, and a mark gets each rule once."""
    given: dict[Mark, list[Meaning]] = {}
    for meaning in sorted(
        meanings, key=lambda meaning: (meaning.rule is ExtraRegion, meaning.weak, not meaning.fields)
    ):
        kept = []
        for mark in meaning.marks:
            others = given.setdefault(mark, [])
            if not any(_outranks(other, meaning) for other in others):
                others.append(meaning)
                kept.append(mark)
        meaning.optional |= len(kept) < len(meaning.marks)  # another says it better
        meaning.marks = kept


def _outranks(other: Meaning, meaning: Meaning) -> bool:
    if other.rule is meaning.rule and (other.fields == meaning.fields or not meaning.fields):
        return True
    if other.rule is MultiSum and meaning.rule is Killer:
        return True
    if meaning.rule is ExtraRegion:
        return other.rule in _DISTINCT
    return meaning.weak and not other.weak and not other.everywhere


def _agrees(rule: Rule, mark: Mark, meaning: Meaning) -> bool:
    """A mere name leaves a declared rule's parameters alone, and so does any sentence if the mark shows them."""
    own = rule.__dict__
    return meaning.rule is type(rule) and (
        meaning.weak or bool(mark.label) or all(own[name] == value for name, value in meaning.fields.items())
    )


def _apply(meaning: Meaning, marks: list[Mark], grid: Grid, result: Marked) -> None:
    if meaning.rule is None:
        result.explained.update(dict.fromkeys(marks, False))
        return
    for group in _gathered(marks, meaning, meaning.rule):
        mark = group[0]
        if len(group) > 1 or meaning.adapter in GATHERING:
            cells = tuple(sorted({cell for part in group for cell in part.cells}))
            shapes = tuple(shape for part in group for shape in part.shapes)
            label = "".join(part.label for part in group)
            mark = replace(mark, cells=cells, shapes=shapes, label=label, parts=tuple(group))
        rules = meaning.rules_for(mark, grid)
        if rules and not any(rule.misfit(grid) for rule in rules):
            result.add([_loosened(rule, grid) for rule in rules], group)
        else:
            result.failed.update(group)


def _loosened(rule: Rule, grid: Grid) -> Rule:
    """A cage with more cells than there are digits must repeat some."""
    if type(rule) is Killer and rule.total is not None and len(rule.cells) > len(grid.digits):
        return Sum(**{**rule.__dict__, "kind": "sum"})
    return rule


def _gathered(marks: list[Mark], meaning: Meaning, rule: type[Rule]) -> list[list[Mark]]:
    groups: dict[object, list[Mark]] = {}
    for mark in marks:
        together = meaning.adapter in GATHERING or (rule.gathers and mark.kind not in ("line", "cage"))
        by_color = mark.kind == rule.mark == "shaded" and mark.color and color_name(mark.color)
        groups.setdefault((mark.kind, by_color) if together else mark, []).append(mark)
    return list(groups.values())
