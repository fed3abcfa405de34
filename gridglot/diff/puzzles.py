"""Whether two puzzles are the same, with differences in rules set apart from differences in looks."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping

from pydantic import Field, computed_field

from gridglot.diff.drawings import drawing_differences
from gridglot.rules.houses import ALWAYS_IN_FORCE
from gridglot.schema import Board, Cell, Grid, Puzzle, Rule, Unexplained
from gridglot.schema.base import Model
from gridglot.schema.cells import some_names
from gridglot.schema.colors import hue_name
from gridglot.schema.errors import excerpt
from gridglot.schema.layers import layer_words
from gridglot.schema.places import where, where_all
from gridglot.verification.answers import Answer
from gridglot.verification.needs import layers_of

_SIDES = ("first", "second")


class PuzzleDifference(Model):
    """Each difference is one sentence."""

    rules: tuple[str, ...] = Field(default=(), description="In the grid, givens, rules, fog or solution.")
    looks: tuple[str, ...] = Field(default=(), description="In colours and drawings.")
    texts: tuple[str, ...] = Field(default=(), description="In the title, author, rules text or messages.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def same(self) -> bool:
        """Whether they are the same puzzle, however they look and are worded."""
        return not self.rules

    def __str__(self) -> str:
        lines = ["The same puzzle." if self.same else "Different puzzles."]
        for heading, found in (("Rules", self.rules), ("Looks", self.looks), ("Texts", self.texts)):
            if found:
                lines += [f"{heading}:", *(f"  {line}" for line in found)]
        return "\n".join(lines)


Difference = PuzzleDifference  # its public name in `gridglot`; `gridglot.rules.Difference` is a dot


def compare(first: Puzzle, second: Puzzle) -> PuzzleDifference:
    meanings = statements_of(first), statements_of(second)
    grids = first.grid, second.grid
    redrawn = list(drawing_differences(first, second))
    rules = [
        *_grid_differences(first.grid, second.grid),
        *_cell_differences("givens", first.givens, second.givens),
        *_one_sided(*meanings, grids),
        *_one_sided(_doubts(first, marks=bool(redrawn)), _doubts(second, marks=bool(redrawn)), grids),
        *(["the fog differs"] if _fog(first) != _fog(second) else []),
        *_solution_differences(first, second),
    ]
    looks = [*_color_differences(*meanings, first.grid), *redrawn]
    if any(getattr(first.grid, field) != getattr(second.grid, field) for field in ("lines", "frame", "dots")):
        looks.append("the grid's lines are drawn differently")
    if first.pencil != second.pencil:
        looks.append("the pencil marks differ")
    return PuzzleDifference(
        rules=tuple(rules), looks=tuple(looks), texts=tuple(_text_differences(first, second))
    )


def _grid_differences(first: Grid, second: Grid) -> Iterator[str]:
    if (first.rows, first.cols) != (second.rows, second.cols):
        yield f"the grid is {first.rows} x {first.cols} in the first and {second.rows} x {second.cols} in the second"
    elif first.digits != second.digits:
        yield f"the digits are {list(first.digits)} in the first and {list(second.digits)} in the second"
    if holes := set(first.holes) ^ set(second.holes):
        yield f"only one has holes at {some_names(holes)}"


def _cell_differences(
    what: str, first: Mapping[Cell, object], second: Mapping[Cell, object]
) -> Iterator[str]:
    if cells := [cell for cell in {*first, *second} if first.get(cell) != second.get(cell)]:
        yield f"the {what} differ at {some_names(cells)}"


def statements_of(puzzle: Puzzle) -> dict[Hashable, Rule]:
    """The smallest statements that its rules make, each with a rule that makes it."""
    board = Board(puzzle.grid, puzzle.rules)
    # A statement that is enforced once is enforced, so suspended rules go first and are overwritten.
    rules = sorted(puzzle.rules, key=lambda rule: not rule.suspended)
    rules = [*(kind() for kind in ALWAYS_IN_FORCE), *rules]
    return {statement: rule for rule in rules for statement in type(rule).canonical_statements(rule, board)}


def _doubts(puzzle: Puzzle, *, marks: bool) -> dict[Hashable, Unexplained]:
    """Drawings that look alike have the same marks, however those were cut up and counted."""
    items = (item for item in puzzle.unexplained if marks or item.kind != "mark")
    return {(item.kind, _words(item.text), frozenset(item.cells)): item for item in items}


def _words(text: str) -> str:
    """Without the case, spacing and punctuation that formats change. Signs of arithmetic stay."""
    return re.sub(r"[^\w<>=+×÷]+", "", text).lower()


def name_of(thing: Rule | Unexplained, grid: Grid) -> str:
    if isinstance(thing, Unexplained):
        return f'the unexplained "{excerpt(thing.text, 120)}"' + (
            f" {where_all(thing.cells, grid)}" if thing.cells else ""
        )
    details, place = ", ".join(type(thing).parameter_words(thing)), thing.place()
    title = thing.kind if thing.title == Rule.title else thing.title
    return title + (f" {where(place, grid)}" if place else "") + (f" ({details})" if details else "")


def _one_sided(
    first: Mapping[Hashable, Rule | Unexplained],
    second: Mapping[Hashable, Rule | Unexplained],
    grids: tuple[Grid, Grid],
) -> list[str]:
    found = []
    for side, grid, own, other in zip(_SIDES, grids, (first, second), (second, first), strict=True):
        for key, thing in own.items():
            if key not in other:
                found.append(f"only the {side} has {name_of(thing, grid)}")
            elif getattr(thing, "suspended", None) and not getattr(other[key], "suspended", None):
                found.append(f"only the {side} suspends {name_of(thing, grid)}")
    return list(dict.fromkeys(found))


def _fog(puzzle: Puzzle) -> Hashable:
    if (fog := puzzle.fog) is None:
        return None
    links = fog.triggers and {(frozenset(t.cells), cell) for t in fog.triggers for cell in t.clears}
    return frozenset(fog.lit), None if links is None else frozenset(links)


def _solution_differences(first: Puzzle, second: Puzzle) -> Iterator[str]:
    """Where both have decided something, and differently."""
    if first.solution and second.solution and first.grid.cells == second.grid.cells:
        one, other = Answer.of(first, first.solution), Answer.of(second, second.solution)
        for layer, cells in one.differences(other).items():
            yield f"the solutions differ in their {layer_words(layer)} at {some_names(cells)}"


def _color_differences(
    first: Mapping[Hashable, Rule], second: Mapping[Hashable, Rule], grid: Grid
) -> Iterator[str]:
    changes: dict[tuple[str, str, str], set[Cell]] = defaultdict(set)
    for statement, rule in first.items():
        if statement not in second:
            continue
        before, after = rule.shown_color(), second[statement].shown_color()
        if before and after and hue_name(before) != hue_name(after):
            changes[rule.title, hue_name(before), hue_name(after)].update(rule.named_cells()[:1])
    for (title, before, after), cells in changes.items():
        place = f" {where_all(cells, grid)}" if cells else ""
        yield f"{title}{place} is {before} in the first and {after} in the second"


def _stored_layers(puzzle: Puzzle) -> set[str]:
    return set(map(layer_words, layers_of(puzzle.solution))) if puzzle.solution else set()


def _text_differences(first: Puzzle, second: Puzzle) -> Iterator[str]:
    for field in ("title", "author", "rules_text", "success_message"):
        one, other, name = getattr(first, field), getattr(second, field), field.replace("_", " ")
        if one.split() == other.split():
            continue
        if field == "rules_text":
            yield "the rules text is worded differently"
        else:
            yield f'the {name} is "{excerpt(one)}" in the first and "{excerpt(other)}" in the second'
    layers = _stored_layers(first), _stored_layers(second)
    for side, own, others in zip(_SIDES, layers, reversed(layers), strict=True):
        if own - others:
            yield f"only the {side} carries the solution's {' and '.join(sorted(own - others))}"
