"""Whether a rule's drawing still shows it. Its fields may have been edited since it was read."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain

from gridglot.converters.common.shape_losses import counted
from gridglot.recognition.marks import find_marks
from gridglot.rules.families import number_in
from gridglot.rules.pairs import ROMAN
from gridglot.schema import Cell, Cells, Grid, Loss, Mark, Puzzle, Rule
from gridglot.schema.marks import BETWEEN_CELLS
from gridglot.schema.places import place_names
from gridglot.schema.shapes import stacked

_DIRECTED = ("thermometer", "arrow", "pointer")
_LABELLED = ("cage", "outside", "outside-arrow")


def redrawn(puzzle: Puzzle) -> Puzzle:
    """A rule that the setter's shapes no longer show gets its usual look, in the same colour."""
    grid = puzzle.grid
    sharing: dict[Hashable, list[Rule]] = defaultdict(list)
    for rule in puzzle.rules:
        if rule.shapes:
            sharing[_drawing_key(rule)].append(rule)
    stale = {key for key, rules in sharing.items() if _is_stale(rules, grid)}
    if not stale:
        return puzzle
    rules = (
        _with_usual_look(rule, grid) if rule.shapes and _drawing_key(rule) in stale else rule
        for rule in puzzle.rules
    )
    return puzzle.model_copy(update={"rules": tuple(rules)})


def undrawable_losses(puzzle: Puzzle) -> Iterator[Loss]:
    """Clues such as a dot between cells that do not touch, whose usual look shows other cells."""
    grid = puzzle.grid
    places: dict[str, list[Cells]] = defaultdict(list)
    for rule in puzzle.rules:
        mark = rule.to_mark(grid) if rule.shapes is None else None
        if mark and (mark.paths or mark.kind in BETWEEN_CELLS):
            drawn = find_marks(rule.draw(grid), grid).marks
            if set(mark.cells) != {cell for found in drawn for cell in found.cells}:
                places[rule.title].append(mark.cells)
    for title, groups in places.items():
        message = (
            f"the rule {title} cannot be drawn so that a player sees which cells it joins "
            f"({counted(len(groups), 'clue')}); put it on cells that touch"
        )
        yield Loss(code="rule-changed", place=place_names(chain(*groups), grid), message=message)


def _with_usual_look(rule: Rule, grid: Grid) -> Rule:
    rule = rule.model_copy(update={"other_readings": ()})  # they were those of the old drawing
    plain = rule.model_copy(update={"shapes": None})
    if plain.shown_color() == rule.shown_color():
        return plain
    return rule.model_copy(update={"shapes": tuple(rule.draw(grid))})


def _drawing_key(rule: Rule) -> Hashable:
    """Equal for rules that share a drawing, such as the branches of a thermometer, or regions that overlap."""
    return (rule.kind, rule.shown_color()) if rule.gathers else rule.shapes


def _is_stale(rules: Sequence[Rule], grid: Grid) -> bool:
    wanted = [mark for rule in rules for mark in _marks_of(rule, grid)]
    if not wanted:
        return False
    drawn = find_marks(stacked(shape for rule in rules for shape in rule.shapes or ()), grid).marks
    if drawn and rules[0].to_mark(grid) is None:
        # Its usual look may show only a part of it, or also the marks of other rules that it speaks of.
        return not (_cells(wanted) <= _cells(drawn) or _cells(drawn) <= _cells(wanted))
    drawn = [mark for mark in drawn if mark.kind == wanted[0].kind] or drawn
    if not drawn:
        return False
    if drawn[0].place and not wanted[0].place:  # a clue outside that speaks of only some cells of its line
        return not _cells(wanted) <= _cells(drawn)
    if rules[0].gathers and rules[0].basis == "declared":  # a link may declare more cells than it shades
        return not _cells(drawn) <= _cells(wanted)
    if _cells(drawn) != _cells(wanted):
        return True
    return len(drawn) == 1 and not all(_shows(drawn[0], mark) for mark in wanted)


def _marks_of(rule: Rule, grid: Grid) -> list[Mark]:
    mark = rule.to_mark(grid)
    return [mark] if mark else find_marks(rule.draw(grid), grid).marks


def _cells(marks: Sequence[Mark]) -> set[Cell]:
    return {cell for mark in marks for cell in mark.cells}


def _shows(mark: Mark, wanted: Mark) -> bool:
    """Whether a mark on the right cells also has the right order, bulb and label."""
    if wanted.paths and mark.paths:
        if wanted.kind == "arrow" and set(wanted.bulb) != set(mark.bulb):
            return False
        path = wanted.paths[0]
        if len(mark.paths) > 1 and set(path) == set(mark.cells):
            return True
        return path in mark.paths or (wanted.kind not in _DIRECTED and path[::-1] in mark.paths)
    if wanted.kind == "inequality" == mark.kind:
        return wanted.cells == mark.cells
    if wanted.kind == "letter" and mark.label:
        return _total(mark.label) in (None, _total(wanted.label))
    if wanted.kind == "quadruple" and mark.label:
        return sorted(_signs(wanted.label)) == sorted(_signs(mark.label))
    if wanted.kind in _LABELLED and mark.label:
        return wanted.place == mark.place and _same_label(wanted.label, mark.label)
    return True


def _same_label(first: str, second: str) -> bool:
    numbers = number_in(first), number_in(second)
    return _signs(first) == _signs(second) if None in numbers else numbers[0] == numbers[1]


def _signs(label: str) -> list[str]:
    return list(filter(str.isalnum, label.upper()))


def _total(label: str) -> int | None:
    """A sum mark may show 6 or VI. None for a sign that only the rules text explains."""
    return ROMAN.get(label.upper(), number_in(label))
