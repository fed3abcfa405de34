"""The rules that marks carry, and the marks and meanings that are left over."""

from dataclasses import dataclass, field, replace

from gridglot.recognition.conventions import conventional
from gridglot.recognition.legend import Meaning, bind
from gridglot.rules.cages import Killer
from gridglot.rules.houses import ExtraRegion
from gridglot.rules.lines import Nabner, Renban
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.colors import color_name

_DISTINCT = (Renban, Nabner, Killer)
# A text may define both of a pair, such as X and V, when the grid has only one.
_PAIRED = ({"difference", "ratio"}, {"xv"}, {"odd", "even"}, {"maximum", "minimum"})


@dataclass
class Marked:
    rules: list[Rule] = field(default_factory=list)
    explained: list[Mark] = field(default_factory=list)  # those whose shapes now belong to rules
    unexplained: list[Mark] = field(default_factory=list)
    idle: list[Meaning] = field(default_factory=list)  # they speak of marks that were not found
    mark_of: dict[int, Mark] = field(default_factory=dict)  # by the id of a rule

    def add(self, rules: list[Rule], mark: Mark) -> None:
        self.rules += rules
        for rule in rules:
            self.mark_of[id(rule)] = mark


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
    _settle(meanings)
    done: set[Mark] = set()
    failed: set[Mark] = set()
    for meaning in meanings:
        for mark in [mark for mark in meaning.marks if mark in declared_as]:
            rules = _redeclared(declared_as[mark], mark, meaning, grid)
            result.add(rules, mark)
            (done if rules or meaning.rule is None else failed).add(mark)
        _apply(
            meaning, [mark for mark in meaning.marks if mark not in declared_as], grid, result, done, failed
        )
    for mark, rule in declared_as.items():
        if mark not in done:
            doubt = {"suspended": "the rules text gives its mark a meaning that does not fit it"}
            result.add(
                [rule.model_copy(update=doubt) if mark in failed else _confirmed(rule, meanings)], mark
            )
            done.add(mark)
            failed.discard(mark)
    for meaning in conventional(
        [mark for mark in marks if sudoku and mark not in done and mark not in failed]
    ):
        _apply(meaning, meaning.marks, grid, result, done, failed)
    result.unexplained = [mark for mark in marks if mark in failed or mark not in done]
    present = {rule.kind for rule in result.rules if rule.basis != "convention"}
    result.idle = [meaning for meaning in meanings if _is_idle(meaning, present)]
    return result


def _kind(meaning: Meaning) -> str | None:
    return meaning.rule and meaning.rule.__pydantic_fields__["kind"].default


def _is_idle(meaning: Meaning, present: set[str]) -> bool:
    if meaning.marks or meaning.weak or meaning.rule is None or meaning.basis != "prose":
        return False
    kind = _kind(meaning)
    return kind not in present and not any(kind in pair and pair & present for pair in _PAIRED)


def _confirmed(rule: Rule, meanings: list[Meaning]) -> Rule:
    """A declared rule, with the sentence that names its kind, if there is one and it found no other marks."""
    for meaning in meanings:
        if not meaning.marks and meaning.rule is type(rule) and (rule.mark is None or rule.mark == "shaded"):
            return rule.model_copy(update={"stated": meaning.basis == "prose", "evidence": meaning.evidence})
    return rule


def _settle(meanings: list[Meaning]) -> None:
    """A definition outranks a name, and a mark gets each rule once."""
    given: dict[Mark, list[Meaning]] = {}
    for meaning in sorted(meanings, key=lambda meaning: (meaning.rule is ExtraRegion, meaning.weak)):
        kept = []
        for mark in meaning.marks:
            others = given.setdefault(mark, [])
            if not any(_outranks(other, meaning) for other in others):
                others.append(meaning)
                kept.append(mark)
        meaning.weak |= len(kept) < len(meaning.marks)  # it was heard, so it is not idle
        meaning.marks = kept


def _outranks(other: Meaning, meaning: Meaning) -> bool:
    if other.rule is meaning.rule and (other.fields == meaning.fields or not meaning.fields):
        return True
    if meaning.rule is ExtraRegion:
        return other.rule in _DISTINCT
    return meaning.weak and not other.weak and not other.everywhere


def _redeclared(rule: Rule, mark: Mark, meaning: Meaning, grid: Grid) -> list[Rule]:
    """A declared rule as the meaning has it. A mere name leaves its parameters alone."""
    own = rule.__dict__
    if meaning.rule is type(rule):
        if meaning.weak or mark.label or all(own[name] == value for name, value in meaning.fields.items()):
            return [
                rule.model_copy(update={"stated": meaning.basis == "prose", "evidence": meaning.evidence})
            ]
    mark.shapes = rule.look(grid)
    return meaning.rules_for(mark, grid) if meaning.rule else []


def _apply(
    meaning: Meaning, marks: list[Mark], grid: Grid, result: Marked, done: set[Mark], failed: set[Mark]
) -> None:
    if meaning.rule is None:
        done.update(marks)
        return
    for group in _gathered(marks, meaning.rule):
        mark = group[0]
        if len(group) > 1:
            cells = tuple(sorted({cell for part in group for cell in part.cells}))
            shapes = tuple(shape for part in group for shape in part.shapes)
            mark = replace(mark, cells=cells, shapes=shapes, label="".join(part.label for part in group))
        rules = meaning.rules_for(mark, grid)
        if rules and not any(rule.misfit(grid) for rule in rules):
            result.add(rules, mark)
            result.explained += group
            done.update(group)
        else:
            failed.update(group)


def _gathered(marks: list[Mark], rule: type[Rule]) -> list[list[Mark]]:
    groups: dict[object, list[Mark]] = {}
    for mark in marks:
        together = rule.gathers and mark.kind not in ("line", "cage")
        by_color = rule.mark == "shaded" and mark.color and color_name(mark.color)
        groups.setdefault((mark.kind, by_color) if together else mark, []).append(mark)
    return list(groups.values())
