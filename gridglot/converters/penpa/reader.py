"""A Penpa+ link as a Puzzle, or as a Solution."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Any

from gridglot.converters.common.shape_losses import counted
from gridglot.converters.penpa import stored
from gridglot.converters.penpa.answers.link import LinkAnswers
from gridglot.converters.penpa.answers.reading import AnswerReader, digit_in
from gridglot.converters.penpa.shapes.question import draw_question, is_given
from gridglot.converters.penpa.shapes.symbols import FAMILIES
from gridglot.converters.penpa.view import Viewport, with_opacity_repeated
from gridglot.formats.penpa import Element, PenpaDocument, decode
from gridglot.formats.penpa.document import CELL_SIZE
from gridglot.rules.houses import Columns, Rows
from gridglot.schema import Cell, Grid, GridglotError, Loss, Pencil, Point, Puzzle, Solution, Unexplained
from gridglot.schema.cells import cell_at
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import check_size

BACKGROUND = "a background image"
_MOST_LISTED = 20
_LINE_STYLES: dict[str, Any] = {"2": "dashed", "3": "none"}
# The tags under which the app itself marks a repeat in a row or column.
_LATIN_TAGS = frozenset(
    {"classic", "consecutive", "consecutivepairs", "irregular", "latin", "nonconsecutive"}
)
# The writer chooses these anew.
_DERIVED_TAGS = frozenset({"classic", "noconflict", "non-alphanumeric"})


class _ShownBoard:
    """A document as the app shows it: turned, and measured from its playing grid."""

    def __init__(self, content: str | dict[str, Any]) -> None:
        if not isinstance(content, str):
            raise GridglotError("Penpa+ has no JSON form; give the puzzle's link")
        self.document = document = decode(content)
        centers = document.cells or _within_margins(document)
        self.view = Viewport(document, centers)
        cells = self.view.cells
        rows, cols = (max(numbers) for numbers in zip(*cells, strict=True))
        check_size(rows, cols)
        lines, dots, frame = document.grid_style if document.cells else ("3", "2", "2")
        every = product(range(1, rows + 1), range(1, cols + 1)) if len(cells) < rows * cols else ()
        self.grid = Grid(
            rows=rows,
            cols=cols,
            holes=tuple(Cell(*cell) for cell in every if cell not in cells),
            lines=_LINE_STYLES.get(lines, "solid"),
            dots=dots == "1",
            frame=frame != "2",
        )
        self.givens: dict[Cell, int] = {}
        self.question: list[Element] = []
        for element in self.view.elements(with_opacity_repeated(document.question, document.coats)):
            upright = element.layer == "number" and is_given(element, self.grid) and not element.value[3]
            if upright and (digit := digit_in(element.value[0].strip())) is not None:
                self.givens[cell_at(element.points[0])] = digit
            else:
                self.question.append(element)

    def answers(self) -> LinkAnswers:
        return LinkAnswers(self.document, self.view, self.grid, self.givens, self.question)


def _within_margins(document: PenpaDocument) -> list[Point]:
    """The playing area of a board that has no grid lines at all."""
    top, bottom, left, right = document.margins
    rows = range(top, document.rows - bottom) or range(document.rows)
    cols = range(left, document.cols - right) or range(document.cols)
    return [(x + 0.5, y + 0.5) for y in rows for x in cols]


def read(content: str | dict[str, Any]) -> Puzzle:
    """A link on any host, or its unpacked text."""
    board = _ShownBoard(content)
    document, grid = board.document, board.grid
    latin = document.grid_type == "sudoku" or not _LATIN_TAGS.isdisjoint(document.tags)
    progress = AnswerReader(board.view.elements(document.progress), grid)
    entries = {cell: digit_in(text) for cell, text in progress.entries(board.givens).items()}
    digits = {cell: digit for cell, digit in entries.items() if digit is not None}
    unread = list(_unread(board))
    losses = [Loss(code="shape-dropped", message=f"gridglot cannot draw {thing}") for thing in unread]
    if document.unseen:
        message = (
            f"the link has {counted(document.unseen, 'mark')} beyond the edge of the board, "
            "which no player sees and gridglot leaves out"
        )
        losses.append(Loss(code="shape-dropped", message=message, severity="cosmetic"))
    if notes := len(document.progress) - len(digits):
        message = f"a solver's notes are missing ({counted(notes, 'mark')})"
        losses.append(Loss(code="pencil-marks", message=message, severity="cosmetic"))
    if addresses := [address for address in document.embedded if address not in document.rules]:
        place = excerpt(" ".join(addresses), 200)
        losses.append(
            Loss(
                code="text", place=place, message="the links and images within the title or rules are missing"
            )
        )
    if document.background:
        unread.append(BACKGROUND)
    extras = {name: value for name, value in _settings(board).items() if value}
    return Puzzle(
        title=document.title,
        author=document.author,
        rules_text=document.rules,
        success_message=document.message,
        grid=grid,
        givens=board.givens,
        rules=(Rows(), Columns()) if latin and grid.rows == grid.cols and not grid.holes else (),
        drawing=tuple(
            draw_question(board.question, grid, document.cell_size, board.view.turn((-0.25, -0.25)))
        ),
        solution=board.answers().key(),
        pencil=Pencil(digits=digits) if digits else None,
        unexplained=tuple(Unexplained(kind="data", text=thing, why="it may hold clues") for thing in unread),
        losses=tuple(losses),
        extras={stored.TOOL: extras} if extras else None,
    )


def read_work(link: str, *, key_allowed: bool = True) -> Solution:
    """The solver's marks in a link if it has any, or else its answer if that is allowed."""
    answers = _ShownBoard(link).answers()
    solution = answers.work() or (answers.key() if key_allowed else None)
    if solution is None or not (solution.tables() or solution.all_layers()):
        raise GridglotError(
            "the Penpa+ link holds no digits, shading, lines or symbols that an answer check would count; "
            "fill the grid in, press Clone, and use the link of the copy",
            code="no-answer",
        )
    return solution


def _unread(board: _ShownBoard) -> Iterator[str]:
    for layer, count in list(Counter(board.document.faults).items())[:_MOST_LISTED]:
        yield f"{count} unreadable {'entry' if count == 1 else 'entries'} in the Penpa+ layer {excerpt(layer)!r}"
    families = {element.value[1] for element in board.question if element.layer == "symbol"}
    for family in sorted(families - FAMILIES)[:_MOST_LISTED]:
        yield f"Penpa+ symbols of the unknown family {excerpt(family)!r}"


def _settings(board: _ShownBoard) -> dict[str, Any]:
    document, grid = board.document, board.grid
    xs, ys = zip(*map(board.view.point, ((0, 0), (document.cols, document.rows))), strict=True)
    margins = [max(0, ceil(gap)) for gap in (-min(ys), max(ys) - grid.rows, -min(xs), max(xs) - grid.cols)]
    return {
        "source": document.source,
        "tags": [] if _DERIVED_TAGS.issuperset(document.tags) else list(document.tags),
        "background": document.background,
        "contest": document.contest,
        "_cell_size": document.cell_size != CELL_SIZE and document.cell_size,
        "_margins": any(margins) and margins,
        "_tool": document.tool,
        "_tools": list(document.tools),
    }
