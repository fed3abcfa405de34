"""The marks of a recognised puzzle that a rule set may have to speak of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridglot.recognition.binding.unexplained import unexplained_marks
from gridglot.recognition.marks import find_marks
from gridglot.recognition.marks.borders import meaningful_borders
from gridglot.recognition.rulesets.picking import cells_under
from gridglot.schema import Board, Grid, Mark, Puzzle, Shape


def open_marks(puzzle: Puzzle) -> list[tuple[Mark, str]]:
    """In reading order, each with why it is open."""
    return sorted(
        [*_unexplained(puzzle), *_in_doubt(puzzle)], key=lambda found: sorted(cells_under(found[0]))
    )


def marks_in(shapes: Sequence[Shape], grid: Grid) -> list[Mark]:
    drawing = find_marks(shapes, grid)
    return [*drawing.marks, *drawing.borders]


def _unexplained(puzzle: Puzzle) -> Iterator[tuple[Mark, str]]:
    """The puzzle keeps only the look and cells of such marks, so they are found again in its drawing."""
    items = [item for item in puzzle.unexplained if item.kind == "mark"]
    if not items:
        return
    drawing = find_marks(puzzle.drawing, puzzle.grid)
    marks = [*drawing.marks, *meaningful_borders(drawing.borders, Board(puzzle.grid, puzzle.rules).boxes)]
    looks = {mark: next(unexplained_marks([replace(mark, label="")])).text for mark in marks if mark.cells}
    reasons: dict[Mark, str] = {}
    for item in items:
        cells = set(item.cells)
        here = [mark for mark in looks if cells.issuperset((mark.place,) if mark.place else mark.cells)]
        # Binding may have listed a mark as a mere shape, if it doubted its kind.
        alike = [mark for mark in here if item.text.startswith(looks[mark])]
        reasons = dict.fromkeys(alike or here, item.why) | reasons
    yield from reasons.items()


def _in_doubt(puzzle: Puzzle) -> Iterator[tuple[Mark, str]]:
    """Those whose rule no sentence states, and is not enforced."""
    for rule in puzzle.rules:
        if rule.suspended and not rule.stated and not type(rule).is_classic_rule:
            own = rule.to_mark(puzzle.grid)
            marks = [own] if own and rule.basis == "declared" else marks_in(rule.shapes or (), puzzle.grid)
            why = f"its usual meaning is the rule {rule.kind}, which holds once nothing else is open"
            if not puzzle.unexplained:
                why = f"its usual meaning is the rule {rule.kind}, which is in doubt until an entry names it"
            yield from ((mark, why) for mark in marks)
