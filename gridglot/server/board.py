"""The board as a page needs it for entering an answer: its picture, its layers, and what they hold."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from gridglot.api.rendering import render
from gridglot.formats.solutions.writing import solution_text
from gridglot.recognition.rulesets import shipped_names
from gridglot.schema import Cell, Cells, Grid, LayerEntries, LayerSpec, Puzzle, Solution
from gridglot.schema.entries import by_cell
from gridglot.schema.layers import BUILT_IN, LOOKS, LayerType, LookName
from gridglot.verification.answers import Answer
from gridglot.verification.fog import fogged_cells
from gridglot.verification.needs import Needs

_MOST_LISTED = 25
_SUGGESTION = re.compile(r"try the rule set ([a-z0-9-]+)")


class BoardLayer(BaseModel):
    name: str
    type: LayerType
    look: LookName | None
    signs: str = Field(description="In a file, the sign of each value from 0 up. Empty for plain numbers.")
    numbers: tuple[int, ...] = Field(description="What a number layer may hold, unless there are very many.")
    largest: int | None
    steps: tuple[tuple[int, int], ...] = Field(description="The rows and columns that a path may step by.")
    keeps_undecided: bool = Field(description="Whether a file can say that a line of it is undecided.")
    entries: dict[str, bool | int | str] = Field(
        description="What is decided, by cell (R1C1) or by pair of cells (R1C1-R1C2)."
    )


class BoardReply(BaseModel):
    svg: str
    layers: list[BoardLayer]
    givens: dict[Cell, int] = Field(description="Those that are in view.")
    has_letters: bool = Field(description="Whether the digits may be other signs too.")
    fogged: Cells
    text: str = Field(description="The answer as a solution file.")
    suggested_rulesets: list[str] = Field(description="Shipped rule sets that may state the open rules.")


def board_of(puzzle: Puzzle, solution: Solution | None, *, fog: bool) -> BoardReply:
    """With `fog`, only what the answer has uncovered is shown."""
    needs = Needs.of(puzzle)
    answer = Answer.of(puzzle, solution or Solution(), needs)
    held = answer.solution.all_layers()
    # With nothing to go by, any built-in layer may be meant.
    specs = dict(needs.layers or BUILT_IN)
    specs |= {name: needs.read.get(name, spec) for name, spec in answer.layers.items() if name not in specs}
    layers = [
        _layer(puzzle.grid, name, spec, held.get(name))
        for name, spec in specs.items()
        if spec.type != "unknown"
    ]
    for layer in layers:
        if layer.name == "digits":
            layer.entries |= {str(cell): symbol for cell, symbol in answer.symbols.items()}
    fogged = fogged_cells(puzzle, answer.solution) if fog else frozenset()
    return BoardReply(
        svg=_picture(puzzle, solution, fogged),
        layers=layers,
        givens={cell: digit for cell, digit in puzzle.givens.items() if cell not in fogged},
        has_letters=bool(puzzle.solution and puzzle.solution.symbols),
        fogged=tuple(sorted(fogged)),
        text=solution_text(puzzle.grid, answer.solution),
        suggested_rulesets=_suggested_rulesets(puzzle),
    )


def _picture(puzzle: Puzzle, solution: Solution | None, fogged: frozenset[Cell]) -> str:
    if not (fogged and puzzle.fog):
        return render(puzzle, solution, fog=False)
    lit = tuple(sorted(puzzle.grid.cell_set.union(puzzle.fog.lit) - fogged))
    lifted = puzzle.model_copy(update={"fog": puzzle.fog.model_copy(update={"lit": lit})})
    return render(lifted, solution, fog=True)


def _layer(grid: Grid, name: str, spec: LayerSpec, held: LayerEntries | None) -> BoardLayer:
    look = spec.look or ("shading" if spec.type == "flag" else None)
    numbers = _numbers(grid, name, spec)
    return BoardLayer(
        name=name,
        type=spec.type,
        look=spec.look,
        signs=LOOKS[look].signs if look else "",
        numbers=tuple(numbers) if len(numbers) <= _MOST_LISTED else (),
        largest=numbers[-1] if numbers else None,
        steps=spec.offsets if spec.type == "path" else (),
        keeps_undecided=spec.is_lines and name != "loop" and spec.moves == "orthogonal",
        entries=_entries(grid, spec, held) if held else {},
    )


def _numbers(grid: Grid, name: str, spec: LayerSpec) -> Sequence[int]:
    if spec.type != "number":
        return ()
    if spec.look:
        return [value for value in range(len(LOOKS[spec.look].signs)) if value in spec.numbers(grid)]
    return grid.digits if name == "digits" else spec.numbers(grid)


def _entries(grid: Grid, spec: LayerSpec, held: LayerEntries) -> dict[str, Any]:
    if not spec.is_lines:
        return {str(cell): entry for cell, entry in by_cell(grid, held.rows).items()}
    decided = set(spec.pairs(grid)).difference(held.undecided)
    lines = dict.fromkeys(sorted(decided), False) | dict.fromkeys(held.lines, True)
    return {f"{one}-{other}": drawn for (one, other), drawn in lines.items()}


def _suggested_rulesets(puzzle: Puzzle) -> list[str]:
    advice = " ".join((*puzzle.notes, *(item.why for item in puzzle.unexplained)))
    return [name for name in dict.fromkeys(_SUGGESTION.findall(advice)) if name in shipped_names()]
