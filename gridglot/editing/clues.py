"""Finding the clue that a setter names, and taking it away, moving it, or adding one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from gridglot.editing.clue_words import ClueName
from gridglot.editing.moving import moved_rule, moved_shape
from gridglot.recognition.binding.drawings import remaining_shapes
from gridglot.recognition.marks import find_marks
from gridglot.schema import Cell, Cells, Grid, GridglotError, Mark, Puzzle, Rule
from gridglot.schema.places import where

_MOST_LISTED = 6


@dataclass(frozen=True)
class BoardClue:
    """One thing on the board: rules that the link declares, or a mark of its drawing."""

    kinds: tuple[str, ...]  # the names that it goes by, the most exact first
    cells: Cells
    rules: tuple[Rule, ...] = ()
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        """As a setter could name it."""
        return " ".join([self.kinds[0], *map(str, dict.fromkeys(self.cells))])


def find_clue(name: ClueName, declared: Puzzle, understood: Puzzle) -> BoardClue:
    """`declared` is the puzzle as its link holds it, and `understood` has the rules that were read from that."""
    clues = [*_declared_clues(declared), *_drawn_clues(declared, understood)]
    on_cells = [clue for clue in clues if set(name.cells) <= set(clue.cells)]
    found = [clue for clue in on_cells if not name.kind or name.kind in clue.kinds]
    if len(found) > 1:
        found = [clue for clue in found if set(name.cells) == set(clue.cells)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise GridglotError(
            f"{name.text!r} fits {len(found)} clues ({_listed(found)}); name its kind, or more of its cells"
        )
    if not name.cells and any(rule.kind == name.kind for rule in understood.rules):
        raise GridglotError(f"the rule {name.kind} is in the rules text alone; change that text instead")
    there = f"there: {_listed(on_cells)}" if name.cells and on_cells else "`gridglot describe` lists them"
    raise GridglotError(f"{name.text!r} is no clue of this puzzle; {there}")


def without(puzzle: Puzzle, clue: BoardClue) -> Puzzle:
    rules = tuple(rule for rule in puzzle.rules if rule not in clue.rules)
    return puzzle.model_copy(update={"rules": rules, "drawing": remaining_shapes(puzzle.drawing, clue.marks)})


def with_moved(puzzle: Puzzle, clue: BoardClue, start: Cell, end: Cell) -> Puzzle:
    grid, offset = puzzle.grid, (end.row - start.row, end.col - start.col)
    for cell in clue.cells:
        if (cell in grid) != (cell.shifted(offset) in grid):
            raise GridglotError(
                f"{clue} cannot be moved there: a part of it would lie {where(cell.shifted(offset), grid)}"
            )
    rest = without(puzzle, clue)
    shapes = [moved_shape(shape, offset) for mark in clue.marks for shape in mark.shapes]
    rules = [moved_rule(rule, offset) for rule in clue.rules]
    return rest.replace(rules=(*rest.rules, *rules), drawing=(*rest.drawing, *shapes))


def in_usual_color(rule: Rule, others: Sequence[Rule], grid: Grid) -> Rule:
    """A new clue looks like the others of its sort, since the rules text may name their colour."""
    if rule.shapes is not None:
        return rule
    usual = rule.shown_color()
    for other in others:
        if other.kind == rule.kind and other.shapes and other.describe("") == rule.describe(""):
            if other.shown_color() == usual:
                return rule
            like_other = rule.model_copy(update={"shapes": other.shapes})
            return rule.model_copy(update={"shapes": tuple(like_other.draw(grid))})
    return rule


def _declared_clues(puzzle: Puzzle) -> Iterator[BoardClue]:
    """The branches of a thermometer are several rules with one drawing."""
    sharing: dict[Hashable, list[Rule]] = defaultdict(list)
    for number, rule in enumerate(puzzle.rules):
        key = rule.shapes or number  # a rule with no shapes of its own shares them with none
        sharing[key].append(rule)
    for rules in sharing.values():
        first = rules[0]
        cells = () if type(first).is_classic_rule else tuple(c for r in rules for c in r.named_cells())
        kinds = (first.kind, first.mark) if first.mark else (first.kind,)
        yield BoardClue(kinds, cells, rules=tuple(rules))


def _drawn_clues(puzzle: Puzzle, understood: Puzzle) -> Iterator[BoardClue]:
    kinds_of: dict[Hashable, list[str]] = defaultdict(list)
    for rule in understood.rules:
        for shape in rule.shapes or ():
            kinds_of[shape].append(rule.kind)
    for mark in find_marks(puzzle.drawing, puzzle.grid).marks:
        kinds = dict.fromkeys([*(kind for shape in mark.shapes for kind in kinds_of[shape]), mark.kind])
        cells = (mark.place,) if mark.place else (*mark.bulb, *mark.cells)
        yield BoardClue(tuple(kinds), cells, marks=(mark,))


def _listed(clues: Sequence[BoardClue]) -> str:
    listed = "; ".join(map(str, clues[:_MOST_LISTED]))
    return f"{listed}; …" if len(clues) > _MOST_LISTED else listed
