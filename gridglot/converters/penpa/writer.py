"""A Puzzle as a Penpa+ link."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain
from math import ceil
from operator import itemgetter
from typing import Any

from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.shape_losses import counted
from gridglot.converters.common.writing import WriteOptions, Written, may_declare
from gridglot.converters.penpa import stored
from gridglot.converters.penpa.answers.writing import AnswerWriter
from gridglot.converters.penpa.fitting.board import fit_board
from gridglot.converters.penpa.fitting.canvas import Canvas
from gridglot.converters.penpa.reader import BACKGROUND
from gridglot.converters.penpa.view import with_opacity_repeated
from gridglot.converters.sudokupad.answer import empty_cells
from gridglot.formats.penpa import Element, PenpaDocument, encode_link, write_payload
from gridglot.formats.penpa.answer import INK, PEN, is_checked, is_typable
from gridglot.formats.penpa.document import CELL_SIZE
from gridglot.recognition.binding.unexplained import unexplained_traces
from gridglot.rules.houses import Boxes, Columns, Rows
from gridglot.schema import Cells, Grid, Loss, Puzzle, Rule
from gridglot.schema.cells import pieces, some_names
from gridglot.schema.grid import default_boxes

_LINE_STYLES = {"solid": "1", "dashed": "2", "none": "3"}
# The tool that a solver starts with, by the layer that the answer starts with.
_TOOLS = {
    "number": ["sudoku", ["1", INK]],
    "surface": ["surface", ["", 1]],
    "line": ["line", ["1", PEN]],
    "lineE": ["lineE", ["1", PEN]],
}
_CELL_SIZES = range(12, 91)  # pixels
_SHOWN_BEYOND_GRID = 0.31  # how far outside the cells a point still shows whole
_CLASSIC_SIDE = 9
_SHOWS_SOLUTION = "a Penpa+ edit link shows the solution to anybody who opens it; give solvers a solve link"
_LONG_NUMBER_TOOL = ["number", ["1", 2]]
_TOOL_NAMES = (*_TOOLS, "sudoku", "multicolor", "wall", "symbol", "combi", "move", "board", "cage", "special")


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    """The unpacked text has no place for an answer check, so it is always that of an edit link."""
    own, grid = stored.hints(puzzle.extras), puzzle.grid
    editable = options.document or options.penpa_mode == "edit"
    size = own.get("_cell_size")
    size = size if type(size) is int and size in _CELL_SIZES else CELL_SIZE
    canvas = fit_board(puzzle, size)
    answer = AnswerWriter(puzzle)
    marks = [*answer.marks, *(mark for mark in answer.others if all(map(canvas.reaches, mark.points)))]
    top, bottom, left, right = margins = _margins(
        canvas, marks[len(answer.marks) :], stored.listed(own.get("_margins"))
    )
    latin = _latin_rules(puzzle)
    tags = _tags(puzzle, marks, latin)
    checks_shading = "surface" in {mark.layer for mark in marks}
    dropped = bool(canvas.losses.dropped) and not set(canvas.losses.dropped).isdisjoint(puzzle.drawing)
    dropped |= any(unexplained_traces(puzzle))  # the app has neither pencil marks nor fog
    background = own["background"] if isinstance(own.get("background"), dict) else None
    rules = rules_text(
        _as_shown(puzzle, background), options, native=latin, dropped=dropped, checks_shading=checks_shading
    )
    document = PenpaDocument(
        cols=grid.cols + left + right,
        rows=grid.rows + top + bottom,
        cells=[(cell.col - 0.5 + left, cell.row - 0.5 + top) for cell in grid.cells],
        margins=margins,
        grid_type="sudoku" if latin else "square",
        cell_size=size,
        grid_style=(_LINE_STYLES[grid.lines], "1" if grid.dots else "2", "1" if grid.frame else "2"),
        title=puzzle.title,
        author=puzzle.author,
        source=_source(own.get("source")),
        rules=rules.text,
        message=puzzle.success_message,
        tags=tags,
        background=background,
        editable=editable,
        contest=own.get("contest") is True,
        tool=_tool(puzzle, marks, own.get("_tool"), answer.tool),
        tools=tuple(map(str, stored.listed(own.get("_tools")))),
        question=_moved(canvas.elements, left, top),
        answer=_moved(marks, left, top),
        checks=answer.checks,
        either=answer.either,
    )
    losses = (*rules.losses, *canvas.losses, *answer.losses, *_losses(puzzle, document, answer))
    if not editable and not any(is_checked(mark, answer.checks, tags) for mark in marks):
        document.answer = []
    if document.coats > 1:
        document.question = with_opacity_repeated(document.question, 1 / document.coats)
    text = write_payload(document) if options.document else encode_link(document)
    return Written(text, losses, (_SHOWS_SOLUTION,) if editable and marks else (), is_rough=canvas.is_rough)


def _as_shown(puzzle: Puzzle, background: object) -> Puzzle:
    """A background image that the link keeps is not among the things that it fails to show."""
    if not background:
        return puzzle
    return puzzle.model_copy(
        update={"unexplained": tuple(u for u in puzzle.unexplained if u.text != BACKGROUND)}
    )


def _margins(canvas: Canvas, marks: list[Element], wanted: list[Any]) -> tuple[int, ...]:
    """Whole cells on each side, for whatever the canvas's own half cell cannot show."""
    grid = canvas.grid
    points = {point for element in chain(canvas.elements, marks) for point in element.points}
    xs, ys = zip((0, 0), *points, *canvas.extent, strict=True)
    needed = [
        ceil(gap - _SHOWN_BEYOND_GRID)
        for gap in (-min(ys), max(ys) - grid.rows, -min(xs), max(xs) - grid.cols)
    ]
    if len(wanted) == len(needed) and all(type(margin) is int for margin in wanted):
        needed = list(map(max, needed, wanted))
    return tuple(
        min(max(0, margin), most) for margin, most in zip(needed, canvas.widest_margins, strict=True)
    )


def _moved(elements: list[Element], across: int, down: int) -> list[Element]:
    if not across and not down:
        return elements
    return [
        Element(layer, tuple([(x + across, y + down) for x, y in points]), value, color, spare)
        for layer, points, value, color, spare in elements
    ]


def _latin_rules(puzzle: Puzzle) -> list[Rule]:
    """Rows and columns, if the link can declare both by its type of grid."""
    grid = puzzle.grid
    rules = [r for r in puzzle.rules if type(r) in (Rows, Columns) and may_declare(r)]
    whole = {type(rule) for rule in rules} == {Rows, Columns} and grid.rows == grid.cols and not grid.holes
    return rules if whole else []


def _tags(puzzle: Puzzle, marks: list[Element], latin: list[Rule]) -> tuple[str, ...]:
    """There is always one: without any, the app guesses from the title, and may never accept the answer."""
    tags = [str(tag) for tag in stored.listed(stored.hints(puzzle.extras).get("tags"))]
    if not all(map(is_typable, filter(None, {mark.value[0] for mark in marks if mark.layer == "number"}))):
        tags.append("non-alphanumeric")
    if latin and _is_classic(puzzle):
        tags.append("classic")
    return tuple(dict.fromkeys(tags)) or ("noconflict",)


def _is_classic(puzzle: Puzzle) -> bool:
    """Whether the app's conflict marking, which also withholds success, is right for this puzzle."""
    grid = puzzle.grid
    houses = [rule for rule in puzzle.rules if isinstance(rule, Rows | Columns | Boxes)]
    if (
        grid.rows != _CLASSIC_SIDE
        or grid.digits != grid.usual_digits
        or any(rule.suspended for rule in houses)
    ):
        return False
    if not any(rule.given_boxes() == default_boxes(_CLASSIC_SIDE) for rule in houses):
        return False
    rows = puzzle.solution and puzzle.solution.digits
    if not rows:
        return True
    entries = list(chain.from_iterable(rows))
    return all(len(set(house(entries))) == _CLASSIC_SIDE for house in _classic_houses())


@cache
def _classic_houses() -> list[Callable[[list[Any]], Any]]:
    """For each row, column and box, what picks its entries from all of them in reading order."""
    grid = Grid(rows=_CLASSIC_SIDE, cols=_CLASSIC_SIDE)
    houses = grid.all_rows + grid.all_columns + default_boxes(_CLASSIC_SIDE)
    return [itemgetter(*map(grid.cells.index, house)) for house in houses]


def _tool(puzzle: Puzzle, marks: list[Element], stored: Any, for_answer: Any) -> Any:
    match stored:
        case [str(name), [_, _]] if name in _TOOL_NAMES:
            return stored
    if for_answer:
        return for_answer
    usual = "number" if puzzle.rules or puzzle.givens else "surface"
    layer = marks[0].layer if marks else usual
    entries = [mark.value[0] for mark in marks if mark.layer == "number"] or map(str, puzzle.grid.digits)
    if layer == "number" and max(map(len, entries)) > 1:
        return _LONG_NUMBER_TOOL
    return _TOOLS.get(layer)


def _source(source: Any) -> str:
    """The app makes it a link, so it must not be a script."""
    text = source if isinstance(source, str) else ""
    return "" if re.match(r"(?i)(javascript|data|vbscript):", re.sub(r"[\x00-\x20]", "", text)) else text


@lru_cache(maxsize=64)
def _is_split(box: Cells) -> bool:
    return len(list(pieces(box))) > 1


def _losses(puzzle: Puzzle, document: PenpaDocument, answer: AnswerWriter) -> Iterator[Loss]:
    if puzzle.fog:
        yield Loss(
            code="fog", message="Penpa+ has no fog, so every clue that it hid is in view from the start"
        )
    if any(_is_split(box) for rule in puzzle.rules for box in rule.given_boxes()):
        message = "Penpa+ only draws the borders of regions, so it cannot say which parts make one region"
        yield Loss(code="rule-changed", message=message)
    if pencil := puzzle.pencil:
        cells = {*pencil.digits, *pencil.center, *pencil.corner}
        if cells:
            yield Loss(
                code="pencil-marks",
                message="the pencil marks are missing: a Penpa+ puzzle cannot hold them",
                place=some_names(cells),
            )
    if document.editable:
        return
    checks, given = document.checks, {cell.center for cell in puzzle.givens}
    ignored = [
        not (checks and is_checked(mark, checks, document.tags))
        or (mark.layer == "number" and mark.points[0] in given)
        for mark in answer.marks + answer.others
    ]
    if notes := sum(ignored):
        message = f"the answer check ignores {notes} of the answer's marks, which are missing; an edit link keeps them"
        yield Loss(code="answer-check", message=message)
    entries = [mark.layer for mark in document.answer].count("number")
    empty = empty_cells(puzzle.solution) if puzzle.solution else ()
    blanks = len(puzzle.grid.cells) - len(puzzle.givens) - entries - len(empty)
    if entries and blanks > 0 and document.grid_type == "sudoku":
        message = (
            f"the solution has no digit in {counted(blanks, 'cell')}, which the answer check wants empty"
        )
        yield Loss(code="answer-check", message=message)
