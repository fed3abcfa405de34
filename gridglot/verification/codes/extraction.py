"""Solution codes: the digits that a puzzle site asks for as proof of solving."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from gridglot.schema import Board, Cell, Cells, GridglotError, Puzzle, Solution
from gridglot.verification.answers import Answer
from gridglot.verification.codes.recipes import parse_recipe
from gridglot.verification.codes.words import refusal
from gridglot.verification.needs import needed_layers

T = TypeVar("T")


def code_of(puzzle: Puzzle, solution: Solution, recipe: str) -> str:
    """It reads the answer as it is, right or wrong."""
    answer = Answer.of(puzzle, solution)
    board = answer.board
    parsed = parse_recipe(recipe, board)
    entries: Mapping[Cell, object] = {**board.digits, **answer.symbols}
    drawn_by_solver = board.regions or "regions" in needed_layers(puzzle)
    regions: Mapping[Cell, object] = board.regions if drawn_by_solver else board.box_of

    def spelled(line: Cells) -> Iterator[str]:
        for before, cell in pairwise(line[:1] + line):
            if parsed.border_mark and _entry(regions, before, "region") != _entry(regions, cell, "region"):
                yield parsed.border_mark
            yield str(_entry(entries, cell, "digit"))

    code: list[str] = []
    for part in parsed.parts:
        if parsed.border_mark and part.state not in (None, "all"):
            raise refusal("it both leaves cells out and marks borders, so it is unclear where marks go")
        for line in part.lines:
            code += spelled(tuple(cell for cell in line if _is_read(board, cell, part.state)))
    return "".join(code)


def _is_read(board: Board, cell: Cell, state: str | None) -> bool:
    if state in ("shaded", "unshaded"):
        return _entry(board.shading, cell, "shading") == (state == "shaded")
    if state in ("on the loop", "off the loop"):
        if board.loop is None:
            raise GridglotError("the code needs the loop, which the solution lacks; add it")
        return (cell in board.loop_cells) == (state == "on the loop")
    return True


def _entry(layer: Mapping[Cell, T], cell: Cell, what: str) -> T:
    if cell not in layer:
        raise GridglotError(f"the code needs the {what} of {cell}, which the solution lacks; fill it in")
    return layer[cell]
