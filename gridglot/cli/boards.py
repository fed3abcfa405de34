"""Answers as text."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from typer import style

from gridglot.cli.output import escape_controls
from gridglot.schema import Cell, Puzzle, Solution
from gridglot.schema.layers import LOOKS
from gridglot.verification.answers import Answer

# Indexed by the lines that meet: 1 up, 2 down, 4 left, 8 right.
_JUNCTIONS = " │││─┘┐┤─└┌├─┴┬┼"
_LONGEST_ENTRY = 4


def marked_board(puzzle: Puzzle, solution: Solution, marked: Collection[Cell]) -> str:
    """For a terminal: boxes or regions are outlined, shaded cells inverted, and marked cells red in brackets."""
    answer = Answer.of(puzzle, solution)
    board, grid = answer.board, puzzle.grid
    entries = {
        cell: escape_controls(" ".join(str(entry).split()))[:_LONGEST_ENTRY]
        for cell, entry in answer.entries("digits").items()
    }
    for name, spec in board.layer_specs.items():
        if spec.look and not (spec.is_lines or spec.is_hidden):
            signs = dict(enumerate(LOOKS[spec.look].signs))
            entries = {cell: signs.get(entry, "?") for cell, entry in board.entries(name).items()} | entries
    width = max(map(len, entries.values()), default=1)
    parts = {cell: (board.regions or board.box_of).get(cell, "") for cell in grid.cells}

    def has_border(one: tuple[int, int], other: tuple[int, int]) -> bool:
        return parts.get(Cell(*one)) != parts.get(Cell(*other))

    def shown(cell: Cell) -> str:
        entry = entries.get(cell, "." if cell in grid else "").rjust(width)
        if cell in marked:
            text, color = f"[{entry}]", "red"
        else:
            text, color = f" {entry} ", "cyan" if cell in board.loop_cells else ""
        return style(
            text,
            fg=color or None,
            bold=cell in puzzle.givens or None,
            reverse=board.shading.get(cell) or None,
        )

    rows = range(1, grid.rows + 2)
    bordered = {
        col for col in range(1, grid.cols + 2) if any(has_border((r, col - 1), (r, col)) for r in rows)
    }

    def border_above(row: int) -> Iterator[str]:
        for col in range(1, grid.cols + 2):
            a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
            if col in bordered:
                yield _JUNCTIONS[
                    has_border(a, b) + 2 * has_border(c, d) + 4 * has_border(a, c) + 8 * has_border(b, d)
                ]
            yield ("─" if has_border(b, d) else " ") * (width + 2)

    def cells_of(row: int) -> Iterator[str]:
        for left, cell in pairwise(Cell(row, col) for col in range(grid.cols + 2)):
            if cell.col in bordered:
                yield "│" if has_border(left, cell) else " "
            if cell.col <= grid.cols:
                yield shown(cell)

    lines = []
    for row in rows:
        if "─" in (border := "".join(border_above(row))):
            lines.append(border.rstrip())
        if row <= grid.rows:
            lines.append("".join(cells_of(row)))
    return "\n".join(lines)
