"""What a description holds, and its text."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from gridglot.formats.solutions.writing import solution_text
from gridglot.schema import Cell, Cells, Grid, Solution
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.display import grid_text
from gridglot.schema.layers import LayerSpec, layer_words

_LAYER_TYPES = {
    "flag": "which cells are chosen",
    "number": "a number in each cell",
    "regions": "which cells form each region",
    "path": "lines between the centres of cells",
    "edges": "lines along the borders of cells",
}


class DescribedMark(Model):
    look: str = Field(description='Such as "green line".')
    label: Annotated[str, OMIT_EMPTY] = ""
    cells: Cells
    text: str = Field(description="Its label and its place, in words.")


class DescribedRule(Model):
    """The rules that one sentence states."""

    sentence: str
    clues: Annotated[tuple[DescribedMark, ...], OMIT_EMPTY] = ()
    rules: tuple[dict[str, JsonValue], ...] = Field(description="Each one's kind and parameters.")


class Description(Model):
    """Enough to solve a puzzle. `str()` gives it as text."""

    title: str
    author: str
    grid: Grid
    rules_text: str = Field(description="The setter's own words.")
    givens: dict[Cell, int]
    layers: dict[str, LayerSpec] = Field(
        description="What an answer consists of; empty if that is not known."
    )
    rules: tuple[DescribedRule, ...]
    marks: tuple[DescribedMark, ...] = Field(description="The rest of the drawing, by its look alone.")
    not_shown: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(
        default=(), description="What the link holds that may be a rule, and that has no words or look."
    )
    fogged: Annotated[Cells, OMIT_EMPTY] = Field(default=(), description="Their clues are left out.")
    solution: Annotated[Solution | None, OMIT_NONE] = None

    def __str__(self) -> str:
        return "\n\n".join(filter(None, self._paragraphs()))

    def _paragraphs(self) -> Iterator[str]:
        yield " by ".join(filter(None, (self.title, self.author)))
        yield " ".join(self._about_the_grid())
        if self.rules_text.strip():
            yield f"The setter's rules:\n{self.rules_text.strip()}"
        if self.givens:
            shown: dict[Cell, object] = {**dict.fromkeys(self.fogged, "?"), **self.givens}
            yield f"Given numbers (. is an empty cell):\n{grid_text(self.grid, shown)}"
        if self.fogged:
            clear = " ".join(map(str, sorted(self.grid.cell_set.difference(self.fogged)))) or "none"
            yield f"Fog hides some givens and clues until right digits clear it. The clear cells are: {clear}."
        yield _section("Rules and their clues:", [line for rule in self.rules for line in _rule_lines(rule)])
        heading = "Other marks, whose meaning is for the setter's rules to say:"
        yield _section(heading, [f"- {mark.look} {mark.text}" for mark in self.marks])
        yield _section("The link has more that cannot be put into words:", [f"- {s}" for s in self.not_shown])
        if self.layers:
            yield f"An answer gives: {'; '.join(_layer_text(name, spec) for name, spec in self.layers.items())}."
        if self.solution:
            yield f"Solution:\n{solution_text(self.grid, self.solution)}"

    def _about_the_grid(self) -> Iterator[str]:
        grid = self.grid
        yield f"The grid has {grid.rows} rows and {grid.cols} columns."
        yield "R2C3 is the cell in row 2 and column 3, counted from the top left."
        if grid.holes:
            yield f"These cells are not part of it: {' '.join(map(str, grid.holes))}."
        if "digits" in self.layers:
            low, high = grid.digits[0], grid.digits[-1]
            is_a_run = len(grid.digits) == high - low + 1 > 2
            yield f"The digits are {f'{low} to {high}' if is_a_run else ', '.join(map(str, grid.digits))}."


def _section(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *lines]) if lines else ""


def _rule_lines(rule: DescribedRule) -> Iterator[str]:
    yield f"- {rule.sentence}"
    yield from (f"  - {clue.look} {clue.text}" for clue in rule.clues)


def _layer_text(name: str, spec: LayerSpec) -> str:
    return (
        "a digit in each cell" if name == "digits" else f"the {layer_words(name)} ({_LAYER_TYPES[spec.type]})"
    )
