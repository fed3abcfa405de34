"""The scanner: every grid in a text, among titles, labels, markup and prose.

Puzzles, solutions and batches all find their grids here. Cells stay text; `digits.read_digits` makes numbers.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from gridglot.formats.grids import lines as one_line
from gridglot.formats.grids.blocks import Row, cut_block
from gridglot.formats.grids.lines import BLANKS, FEWEST_CELLS, Line, count_cells, fields_of, is_data, words_of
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


def scan(lines: Sequence[Line], rows: int, cols: int) -> Iterator[Table | Misfit]:
    """All that is or resembles a grid of this size, in order."""
    block: list[Row] = []
    above: Line | None = None
    last_grid = -1  # the line of the last grid that stood on one line
    for line in one_line.without_markup(lines):
        number, text = line
        if one_line.is_aside(text, cols):
            continue
        whole = one_line.whole_grids(text, rows, cols)
        if not whole and (row := _row(line, cols)):
            if number == last_grid + 1 and not row.fields and text.strip().isdecimal():
                yield _misfit([line], _wrong_width(line, rows, cols))
            block.append(row)
            continue
        yield from _block_grids(block, rows, cols, above, line)
        block, above = [], line
        rest = one_line.after_lead(text)
        if whole:
            yield from (_folded(cells, cols, range(number, number + 1)) for cells in whole)
            last_grid = number
        elif is_data(rest) and (fields := fields_of(rest, cols)):
            block = [Row(line, fields)]
        elif is_data(rest) and 4 * count_cells(rest) >= 3 * max(rows * cols, FEWEST_CELLS):
            yield _misfit([line], _wrong_width(Line(number, rest), rows, cols))
    yield from _block_grids(block, rows, cols, above, None)


def find_tables(lines: Sequence[Line], rows: int, cols: int, *, required: bool = False) -> list[Table]:
    """The grids among some lines. Prose is passed over; anything like a grid of another size is refused."""
    tables = []
    for found in scan(lines, rows, cols):
        if isinstance(found, Misfit):
            raise found.error
        tables.append(found)
    if required and not tables:
        raise no_grid(lines, rows, cols)
    return tables


def no_grid(lines: Sequence[Line], rows: int, cols: int) -> GridglotError:
    rowlike = (line for line in lines if is_data(line.text) or re.fullmatch("[A-Z]( ?[A-Z])+", line.text))
    if first := next(rowlike, None):
        return _wrong_width(first, rows, cols)
    message = f"no grid of {rows} x {cols} cells was found; write one row of cells a line"
    return GridglotError(message, code="no-answer")


def _row(line: Line, cols: int) -> Row | None:
    """None for prose."""
    fields = fields_of(line.text, cols)
    if one_line.is_ruler(line.text):
        if not fields or not BLANKS.issuperset(fields):
            return Row(line, [], doubtful=True)
        return Row(line, fields, doubtful=len(set(fields) - {""}) <= 1)
    return Row(line, fields or []) if fields or is_data(line.text) else None


def _block_grids(
    block: list[Row], rows: int, cols: int, above: Line | None, below: Line | None
) -> Sequence[Table | Misfit]:
    """The grids in lines of cells that have no prose between them."""
    sure = [row for row in block if row.fields and not row.doubtful]
    ends = {row.line.number + 1 for row in sure}
    # A short line is a title or a page number, unless it is a number straight under a row.
    odd = [
        line
        for line, fields, doubtful in block
        if not (fields or doubtful)
        and (
            2 * count_cells(line.text) > max(cols, 4)
            or (line.number in ends and line.text.strip().isdecimal())
        )
    ]
    written = [row.line for row in block if not row.doubtful]
    try:
        fitting = [row for row in block if row.fields]
        if not odd and (grids := cut_block(fitting, rows, cols, has_title=above is not None)):
            return [_table(grid) for grid in grids]
    except GridglotError as error:
        return [_misfit(written, error)]
    if table := _wrapped(written, rows, cols) or _aligned([row.line for row in block], rows, cols):
        return [table]
    if odd:
        return [_misfit(written, _wrong_width(odd[0], rows, cols))]
    if not sure or (len(sure) == 1 < rows and one_line.LETTERS.search("".join(sure[0].line.text.split()))):
        return []  # a short word, or a number in a sentence
    return [_misfit(written, _wrong_shape(sure, rows, cols, filter(None, (below, above))))]


def _table(grid: list[Row]) -> Table:
    numbers = [row.line.number for row in grid]
    places = [f"line {number}" for number in numbers]
    return Table([row.fields for row in grid], places, range(numbers[0], numbers[-1] + 1))


def _folded(cells: list[str], cols: int, lines: range) -> Table:
    grid = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    return Table(grid, [f"line {lines.start}"] * len(grid), lines)


def _wrapped(lines: Sequence[Line], rows: int, cols: int) -> Table | None:
    """One long line that an editor wrapped, or one cell a line."""
    pieces = ["".join(words_of(line.text)) for line in lines]
    widths = set(map(len, pieces[:-1]))
    if len(pieces) == rows * cols and all(len(piece) <= 2 or piece.lower() in BLANKS for piece in pieces):
        cells = pieces
    elif len(widths) == 1 and min(widths) >= 3 * cols:
        cells = list("".join(pieces))
    else:
        return None
    return _folded(cells, cols, _span(lines)) if len(cells) == rows * cols else None


def _aligned(lines: Sequence[Line], rows: int, cols: int) -> Table | None:
    """Lines of one length in which a space is an empty cell."""
    lines = [line for line in lines if re.search(r"[\w.#]|^[ |]++$", line.text)]
    if len(lines) != rows or re.search(r"[^0-9 |]", "".join(line.text for line in lines)):
        return None
    if len({len(line.text) for line in lines}) != 1:
        return None
    columns = list(zip(*(line.text for line in lines), strict=True))
    if len(columns) != cols:
        columns = [column for column in columns if any(map(str.isdigit, column))]
    if len(columns) != cols or any("|" in column for column in columns):
        return None
    return _table([Row(line, [column[r].strip() for column in columns]) for r, line in enumerate(lines)])


def _span(lines: Sequence[Line]) -> range:
    return range(lines[0].number, lines[-1].number + 1)


def _misfit(lines: Sequence[Line], error: GridglotError) -> Misfit:
    return Misfit(error, _span(lines), sum(count_cells(line.text) for line in lines))


def _wrong_shape(block: list[Row], rows: int, cols: int, around: Iterator[Line]) -> GridglotError:
    """Why rows that are each wide enough are no grid."""
    widths = [max((place for place, field in enumerate(row.fields, 1) if field), default=0) for row in block]
    first, last = block[0].line.number, block[-1].line.number
    if max(widths) > cols and (len(block) >= rows or min(widths) <= cols):
        return _wrong_width(block[widths.index(max(widths))].line, rows, cols, max(widths))
    if len(block) % rows == 0:
        return GridglotError(
            f"the table at line {first} has spare columns, and it is unclear which {cols} are the"
            " grid; remove the others, or write . in empty cells"
        )
    for line in around:
        is_row = not one_line.WORD.search(line.text) and count_cells(line.text) != rows * cols
        if is_row and line.number in (first - 1, last + 1) and len(block) < rows:
            return _wrong_width(line, rows, cols)
    kinds = [list(kind) for _, kind in groupby(block, lambda row: any(map(str.isdigit, row.fields)))]
    odd = next((kind for kind in kinds if len(kind) % rows and 2 * len(kind) > rows), block)
    size = "1 row" if len(odd) == 1 else f"{len(odd)} rows"
    return GridglotError(
        f"the grid that starts at line {odd[0].line.number} has {size}, not {rows}; write every row once"
    )


def _wrong_width(line: Line, rows: int, cols: int, count: int = 0) -> GridglotError:
    count = count or count_cells(line.text)
    if count in (cols, rows * cols):
        return GridglotError(
            f"line {line.number} cannot be split into cells; put one separator between each two"
        )
    wanted = f"the {rows} x {cols} grid has {rows * cols}" if count > 2 * cols else f"a row has {cols}"
    size = "1 cell" if count == 1 else f"{count} cells"
    return GridglotError(
        f"line {line.number} has {size}, but {wanted}; write each cell once, and . for an empty one"
    )
