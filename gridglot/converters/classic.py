"""Classic sudokus: givens under the normal rules, and nothing else."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.shape_losses import counted, described
from gridglot.converters.common.writing import WriteOptions, Written
from gridglot.formats.classic import HEADERS, decode, encode
from gridglot.formats.grids.tables import Table
from gridglot.formats.solutions.digits import read_digits
from gridglot.rules.houses import Boxes, Columns, Rows
from gridglot.schema import Cell, Grid, GridglotError, Loss, Pencil, Puzzle, Rule, Solution
from gridglot.schema.grid import default_boxes

_TOOL = "sdk"
_PLAIN_KINDS = ("rows", "columns", "givens", "digits")


def read(content: str) -> Puzzle:
    document = decode(content)
    size = len(document.grids[0].cells)
    grid = Grid(rows=size, cols=size)
    givens, *later = (_digits(table, grid) for table in document.grids)
    # A puzzle may be followed by the solver's work or by its answer.
    if len(later) > 2 or any(not givens.items() <= digits.items() for digits in later):
        raise GridglotError(
            f"the text holds {len(later) + 1} puzzles; give one of them, or convert them as a batch"
        )
    answer = next((digits for digits in later if len(digits) == size * size), None)
    work = {
        cell: d
        for digits in later
        if digits is not answer
        for cell, d in digits.items()
        if cell not in givens
    }
    headers = dict(document.headers)
    prose = headers.pop("prose", [])
    titles = headers.pop("title", [])
    boxes = default_boxes(size)
    rules: list[Rule] = [Rows(), Columns(), *([] if boxes == grid.all_rows else [Boxes(boxes=boxes)])]
    # A comment may state a rule, so it is left for recognition to judge.
    comments = [*headers.pop("rules", []), *headers.pop("comment", []), *prose]
    author = ", ".join(headers.pop("author", []))
    kept: dict[str, Any] = {name: "\n".join(lines) for name, lines in headers.items()}
    return Puzzle(
        title=" ".join(titles),
        author=author,
        rules_text="\n".join(comments),
        grid=grid,
        givens=givens,
        rules=tuple(rules),
        solution=Solution(digits=tuple(tuple(map(answer.get, row)) for row in grid.all_rows))
        if answer
        else None,
        pencil=Pencil(digits=work, center=document.candidates) if work or document.candidates else None,
        extras={_TOOL: kept} if kept else None,
    )


def _digits(table: Table, grid: Grid) -> dict[Cell, int]:
    found = {}
    for cells, entries, digits in zip(
        grid.all_rows, table.cells, read_digits(table, grid.digits), strict=True
    ):
        for cell, entry, digit in zip(cells, entries, digits, strict=True):
            if digit is not None and digit not in grid.digits:
                raise table.fault(entry, f"but a grid of this size takes 1 to {grid.rows}; correct that cell")
            if digit is not None:
                found[cell] = digit
    return found


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    """The givens on one line."""
    texts = {"title": puzzle.title, "author": puzzle.author, "rules text": puzzle.rules_text}
    return Written(
        encode(_rows(puzzle)), tuple(_losses(puzzle, [name for name, text in texts.items() if text]))
    )


def write_sdk(puzzle: Puzzle, options: WriteOptions) -> Written:
    """The givens in rows, under the author, the title and the rules text."""
    kept = (puzzle.extras or {}).get(_TOOL, {})
    text = rules_text(
        puzzle,
        options,
        native=[rule for rule in puzzle.rules if _is_plain(rule, puzzle.grid)],
        dropped=bool(puzzle.drawing),
    )
    headers = [("author", puzzle.author), ("title", puzzle.title), ("comment", text.text)]
    headers += [(name, str(kept[name])) for name in HEADERS.values() if name in kept]
    losses = [*_losses(puzzle, []), *text.losses]
    if others := sorted(kept.keys() - HEADERS.values()):
        losses.append(
            Loss(code="extra", place=", ".join(others), message="some parts of the .sdk file are left out")
        )
    return Written(encode(_rows(puzzle), headers), tuple(losses))


def _rows(puzzle: Puzzle) -> list[list[int | None]]:
    grid = puzzle.grid
    if grid.rows != grid.cols or grid.rows < 4 or grid.holes:
        raise GridglotError(
            f"a classic sudoku is a whole square grid of 4 or more cells a side, and this {grid.rows} x {grid.cols}"
            " one is not; convert it to sudokupad or penpa instead"
        )
    givens = {cell: digit for cell, digit in puzzle.givens.items() if 1 <= digit <= grid.rows}
    return [list(map(givens.get, row)) for row in grid.all_rows]


def _is_plain(rule: Rule, grid: Grid) -> bool:
    return rule.kind in _PLAIN_KINDS or rule.given_boxes() == default_boxes(grid.rows)


def _losses(puzzle: Puzzle, texts: list[str]) -> Iterator[Loss]:
    grid = puzzle.grid
    for title, count in Counter(rule.title for rule in puzzle.rules if not _is_plain(rule, grid)).items():
        yield Loss(
            code="rule-changed",
            message=f"the rule {title} is missing ({counted(count, 'clue')}): a classic grid holds only givens",
        )
    kinds = {rule.kind for rule in puzzle.rules if _is_plain(rule, grid)}
    implied = (
        ("rows", "columns") if default_boxes(grid.rows) == grid.all_rows else ("rows", "columns", "boxes")
    )
    if added := [kind for kind in implied if kind not in kinds]:
        yield Loss(
            code="rule-changed", message=f"the usual {' and '.join(added)} will apply, unlike in this puzzle"
        )
    if grid.digits != grid.usual_digits:
        yield Loss(code="rule-changed", message=f"the digits will be read as 1 to {grid.rows}")
    if others := sum(not 1 <= digit <= grid.rows for digit in puzzle.givens.values()):
        yield Loss(
            code="givens", message=f"{others} of the givens are not from 1 to {grid.rows}, and are left out"
        )
    if puzzle.drawing:
        yield Loss(code="shape-dropped", message=f"the drawing is missing: {described(puzzle.drawing)}")
    if puzzle.fog:
        yield Loss(code="fog", message="the fog is left out, so every given shows at once")
    if puzzle.solution:
        yield Loss(code="answer-check", message="the solution is left out")
    if puzzle.pencil:
        yield Loss(code="pencil-marks", message="pencil marks and digits that are not givens are left out")
    if puzzle.success_message:
        texts = [*texts, "success message"]
    if texts:
        yield Loss(code="text", message=f"these texts are missing: {', '.join(texts)}")
