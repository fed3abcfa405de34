"""The scanner: every grid in a text, among titles, labels, markup and prose.

A run with all the cells is a grid. Other runs on lines that follow one another form a block, which is whole grids
in one of the layouts of `blocks`, or else a misfit. Cells stay text; `digits.read_digits` makes numbers.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from gridglot.formats.grids.blocks import in_rows, lined_up, wrapped
from gridglot.formats.grids.lines import TextLine
from gridglot.formats.grids.runs import BLANKS, FEWEST_CELLS, IN_SENTENCE, LETTERS, Run, find_runs
from gridglot.schema.errors import GridglotError, excerpt


class Table(NamedTuple):
    """One grid. An empty cell is its sign as typed, which may be ""."""

    cells: list[list[str]]
    places: list[str]  # where each row stands, such as "line 3"
    lines: range = range(0)

    def entries(self) -> set[str]:
        return set(chain.from_iterable(self.cells))

    def fault(self, entry: str, problem: str) -> GridglotError:
        """An error about the first cell that holds this entry."""
        row = next(number for number, cells in enumerate(self.cells) if entry in cells)
        cell = f"R{row + 1}C{self.cells[row].index(entry) + 1}"
        return GridglotError(f"{self.places[row]} has {excerpt(entry, 20)!r} at {cell}, {problem}")


class Misfit(NamedTuple):
    """Cells that are not a grid of the wanted size."""

    error: GridglotError
    lines: range
    size: int  # about how many cells


def scan(runs: Iterable[Run], rows: int, cols: int) -> Iterator[Table | Misfit]:
    """All that is or resembles a grid of this size, in order."""
    block: list[Run] = []
    has_title, last_grid = False, -1
    for run in runs:
        grids = run.as_grids(rows, cols)
        row = run if grids or run.kind == "prose" else _as_row(run, cols)
        if not grids and _joins(row, block, cols):
            if row.number == last_grid + 1 and not row.cells and row.text.strip().isdecimal():
                yield _misfit([row], _wrong_width(row, rows, cols))
            block.append(row)
            continue
        yield from _block_grids(block, rows, cols, has_title)
        block = [row] if row.cells else []
        has_title = bool(re.search(r"[,;\t]{2}", row.text))  # in a spreadsheet's first row
        if grids:
            yield from (_folded(cells, cols, [row]) for cells in grids)
            last_grid = row.number
        elif row.kind == "led" and not block and 4 * row.size() >= 3 * max(rows * cols, FEWEST_CELLS):
            yield _misfit([row], _wrong_width(row, rows, cols))
    yield from _block_grids(block, rows, cols, has_title)


def find_tables(lines: Sequence[TextLine], rows: int, cols: int, *, required: bool = False) -> list[Table]:
    """The grids among some lines. Prose is passed over; anything like a grid of another size is refused."""
    tables = []
    for found in scan(find_runs(lines), rows, cols):
        if isinstance(found, Misfit):
            raise found.error
        tables.append(found)
    if required and not tables:
        raise no_grid(lines, rows, cols)
    return tables


def no_grid(lines: Sequence[TextLine], rows: int, cols: int) -> GridglotError:
    for run in find_runs(lines):
        if run.kind == "cells" or (run.kind == "letters" and re.fullmatch("[A-Z]( ?[A-Z])+", run.text)):
            return _wrong_width(run, rows, cols)
    message = f"no grid of {rows} x {cols} cells was found; write one row of cells a line"
    return GridglotError(message, code="no-answer")


def _as_row(run: Run, cols: int) -> Run:
    """With its cells, if it is as wide as a row. Two kinds of empty cell, as in "- * - *", are no ruler."""
    cells = run.as_row(cols)
    is_mixed = run.kind == "ruler" and len(set(cells) - {""}) > 1 and BLANKS.issuperset(cells)
    return run._replace(cells=cells, kind="cells" if is_mixed else run.kind)


def _joins(row: Run, block: list[Run], cols: int) -> bool:
    """Letters that are not as wide as a row are a title, unless they nearly are and follow more letters."""
    if row.kind == "letters" and not row.cells:
        return bool(block) and block[-1].kind == "letters" and abs(row.size() - cols) == 1
    return row.kind not in IN_SENTENCE


def _block_grids(block: list[Run], rows: int, cols: int, has_title: bool) -> Sequence[Table | Misfit]:
    """One wrong row spoils a whole block, so then each paragraph is tried on its own."""
    found = _laid_out(block, rows, cols, has_title) if block else []
    if found and isinstance(found[0], Misfit):
        paragraphs = groupby(enumerate(block), lambda item: item[1].number - item[0])
        parts = ([row for _, row in part] for _, part in paragraphs)
        apart = [one for part in parts for one in _laid_out(part, rows, cols, has_title)]
        if {type(one) for one in apart} == {Table, Misfit}:
            return apart
    return found


def _laid_out(block: list[Run], rows: int, cols: int, has_title: bool) -> Sequence[Table | Misfit]:
    """The grids in the first layout that fits, or else what is wrong."""
    written = [row for row in block if row.kind != "ruler"]
    fitting = [row for row in written if row.cells]
    under = {row.number + 1 for row in fitting}
    # A short line is a title or a page number, unless it is a number straight under a row.
    odd = [
        row
        for row in written
        if not row.cells
        and (2 * row.size() > max(cols, 4) or (row.number in under and row.text.strip().isdecimal()))
    ]
    try:
        if not odd and (grids := in_rows(block, rows, cols, has_title=has_title)):
            return list(map(_table, grids))
    except GridglotError as error:
        return [_misfit(written, error)]
    if cells := wrapped(written, rows, cols):
        return [_folded(cells, cols, written)]
    if grid := lined_up(block, rows, cols):
        return [_table(grid)]
    if odd:
        return [_misfit(written, _wrong_width(odd[0], rows, cols))]
    # One row alone may be a short word, or numbers in a sentence.
    if len(fitting) < min(rows, 2) and all(
        r.kind == "led" or LETTERS.search("".join(r.cells)) for r in fitting
    ):
        return []
    return [_misfit(written, _wrong_shape(fitting, rows, cols))]


def _table(grid: list[Run]) -> Table:
    return Table([list(row.cells) for row in grid], [f"line {row.number}" for row in grid], _span(grid))


def _folded(cells: list[str], cols: int, block: list[Run]) -> Table:
    grid = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    return Table(grid, [f"line {block[0].number}"] * len(grid), _span(block))


def _span(block: list[Run]) -> range:
    return range(block[0].number, block[-1].number + 1)


def _misfit(block: list[Run], error: GridglotError) -> Misfit:
    return Misfit(error, _span(block), sum(row.size() for row in block))


def _wrong_shape(block: list[Run], rows: int, cols: int) -> GridglotError:
    """Why rows that are each wide enough are no grid."""
    widths = [max((place for place, cell in enumerate(row.cells, 1) if cell), default=0) for row in block]
    if max(widths) > cols and (len(block) >= rows or min(widths) <= cols):
        return _wrong_width(block[widths.index(max(widths))], rows, cols, max(widths))
    if len(block) % rows == 0:
        return GridglotError(
            f"the table at line {block[0].number} has spare columns, and it is unclear which {cols} are the"
            " grid; remove the others, or write . in empty cells"
        )
    kinds = [list(kind) for _, kind in groupby(block, lambda row: any(map(str.isdigit, row.cells)))]
    odd = next((kind for kind in kinds if len(kind) % rows and 2 * len(kind) > rows), block)
    size = "1 row" if len(odd) == 1 else f"{len(odd)} rows"
    return GridglotError(
        f"the grid that starts at line {odd[0].number} has {size}, not {rows}; write every row once"
    )


def _wrong_width(run: Run, rows: int, cols: int, count: int = 0) -> GridglotError:
    count = count or run.size()
    if count in (cols, rows * cols):
        return GridglotError(
            f"line {run.number} cannot be split into cells; put one separator between each two"
        )
    wanted = f"the {rows} x {cols} grid has {rows * cols}" if count > 2 * cols else f"a row has {cols}"
    size = "1 cell" if count == 1 else f"{count} cells"
    return GridglotError(
        f"line {run.number} has {size}, but {wanted}; write each cell once, and . for an empty one"
    )
