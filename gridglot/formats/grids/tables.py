"""Grids as people type or save them: in rows or on one line, ruled, boxed, in tables, with labels and titles.

This finds the cells and leaves them as text; `solution_digits.read_digits` turns them into numbers.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from math import isqrt
from typing import NamedTuple

from gridglot.formats.grids.lines import (
    BLANKS,
    ENTRY,
    LETTERS,
    WORD,
    Line,
    count_cells,
    fields_of,
    is_aside,
    is_data,
    is_ruler,
    split_lines,
    whole_grids,
    without_remark,
    words_of,
)
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_SIDE

__all__ = ["Table", "find_tables", "no_grid", "read_tables", "split_lines"]

_USUAL_SIZES = (9, 16, 12, 8, 6)


@dataclass(frozen=True)
class Table:
    """One grid. An empty cell is its sign as typed, which may be ""."""

    cells: list[list[str]]
    places: list[str]  # where each row stands, such as "line 3"

    def entries(self) -> set[str]:
        return set(chain.from_iterable(self.cells))

    def fault(self, entry: str, problem: str) -> GridglotError:
        """An error about the first cell that holds this entry."""
        row = next(number for number, cells in enumerate(self.cells) if entry in cells)
        cell = f"R{row + 1}C{self.cells[row].index(entry) + 1}"
        return GridglotError(f"{self.places[row]} has {excerpt(entry, 20)!r} at {cell}, {problem}")


class _Row(NamedTuple):
    number: int
    fields: list[str]
    doubtful: bool  # it may be a ruler or a spacer instead of a row of empty cells


def read_tables(text: str, rows: int | None = None, cols: int | None = None) -> list[Table]:
    """Every grid in some text: at least one. With no size given, they are square and the text shows how large."""
    lines = split_lines(text)
    if rows is not None:
        return find_tables(lines, rows, cols or rows, required=True)
    fault = GridglotError("no grid was found; write one row of cells a line")
    likely = _likely_sizes(lines)
    # With labels all round, a grid looks like the next larger one, so the smaller size goes first.
    for size in dict.fromkeys([*(size - 1 for size in likely[:1] if size > 3), *likely, *_USUAL_SIZES]):
        try:
            return find_tables(lines, size, size, required=True)
        except GridglotError as error:
            fault = error if [size] == likely[:1] else fault
    raise fault


def find_tables(lines: Sequence[Line], rows: int, cols: int, *, required: bool = False) -> list[Table]:
    """The grids among some lines. Prose is passed over; anything like a grid of another size is refused."""
    fault = None
    try:
        if tables := list(_tables(lines, rows, cols)):
            return tables
    except GridglotError as error:
        fault = error
    numeric = [line for line in lines if is_data(line.text)]
    padded = [line for line in lines if re.fullmatch(r"[0-9 |]+", line.text)]
    for read, data in ((_wrapped, numeric), (_aligned, padded)):
        if table := read(data, rows, cols):
            return [table, *_tables(sorted(set(lines).difference(data)), rows, cols)]
    if fault or required:
        raise fault or no_grid(lines, rows, cols)
    return []


def no_grid(lines: Sequence[Line], rows: int, cols: int) -> GridglotError:
    rowlike = (line for line in lines if is_data(line.text) or re.fullmatch("[A-Z]( ?[A-Z])+", line.text))
    if first := next(rowlike, None):
        return _wrong_width(first, rows, cols)
    return GridglotError(f"no grid of {rows} x {cols} cells was found; write one row of cells a line")


def _tables(lines: Sequence[Line], rows: int, cols: int) -> Iterator[Table]:
    run: list[_Row] = []
    before: Line | None = None  # the prose above the run
    last_row = -1
    for line in lines:
        if is_aside(line.text, cols):
            continue
        text = without_remark(line.text)
        if is_ruler(text):
            fields = fields_of(text, cols)
            if fields and len(set(fields) - {""}) <= 1 and BLANKS.issuperset(fields):
                run.append(_Row(line.number, fields, doubtful=True))
            if not fields or not BLANKS.issuperset(fields) or len(set(fields) - {""}) <= 1:
                continue
        whole = whole_grids(text, rows, cols)
        if not whole and (fields := fields_of(text, cols)):
            run.append(_Row(line.number, fields, doubtful=False))
            last_row = line.number
            continue
        spills_over = line.number == last_row + 1 and text.strip().isdecimal()
        if not whole and is_data(text) and (spills_over or 2 * count_cells(text) > max(cols, 4)):
            raise _wrong_width(Line(line.number, text), rows, cols)
        yield from _run_tables(run, rows, cols, (before, line))
        for cells in whole:
            yield _folded(cells, rows, cols, line.number)
            last_row = line.number
        run, before = [], line
    yield from _run_tables(run, rows, cols, (before, None))


def _folded(cells: list[str], rows: int, cols: int, number: int) -> Table:
    return Table(
        [cells[start : start + cols] for start in range(0, rows * cols, cols)], [f"line {number}"] * rows
    )


def _run_tables(
    run: list[_Row], rows: int, cols: int, around: tuple[Line | None, Line | None]
) -> list[Table]:
    """The grids in rows that follow one another."""
    sure = [row for row in run if not row.doubtful]
    if not sure:
        return _cut(run, rows, cols) or [] if len(run) == rows else []
    used = {field for row in sure for field in row.fields[:cols]}
    possible = [
        row for row in run if not row.doubtful or used.issuperset(row.fields[:cols]) or not any(row.fields)
    ]
    inner = [row for row in possible if sure[0].number <= row.number <= sure[-1].number]
    tables = _cut(sure, rows, cols)
    if len(inner) > len(sure) and (others := _cut(inner, rows, cols)):
        if tables and len(tables) == len(others):
            number = next(row.number for row in inner if row.doubtful)
            raise GridglotError(
                f"line {number} may be a spacer or a row of empty cells; remove it or the header"
            )
        return tables or others
    # Empty rows at either end count only if no title is there for them to set off.
    ends = [row for row in possible if not around[0] or row.number >= sure[0].number]
    if tables := tables or _cut(ends, rows, cols):
        return tables
    if len(sure) == 1 < rows and LETTERS.search("".join(sure[0].fields)):
        return []  # a short word of prose
    raise _run_fault(sure, rows, cols, around)


def _cut(run: list[_Row], rows: int, cols: int) -> list[Table] | None:
    """None unless the rows are whole grids, each perhaps with a header above it."""
    tables: list[Table] = []
    at = 0
    while at < len(run):
        block = run[at : at + rows + 1]
        spare = (len(run) - at) % rows > 0 or rows == 1 < len(block)
        if tables and len(block) == 1 < rows and _is_heading(block[0], run[at - rows : at], cols):
            break
        cornered = False  # whether a header leaves room for a column of labels
        lettered = (
            _are_labels(block[0].fields, cols) and _has_numbers(block[-1]) and block[0].fields[-1].isalpha()
        )
        if (spare or lettered) and _is_heading(block[0], block[1:], cols):
            cornered = len(block[0].fields) > cols and bool(block[0].fields[-1])
            at, block = at + 1, block[1:]
        if len(block) < rows or (cells := _trimmed(block[:rows], cols, cornered)) is None:
            return None
        tables.append(Table(cells, [f"line {row.number}" for row in block[:rows]]))
        at += rows
    return tables


def _is_heading(row: _Row, grid: list[_Row], cols: int) -> bool:
    """Column labels, or a line of letters beside a grid that has none."""

    def letters(row: _Row) -> int:
        return sum(1 for field in row.fields[1:] if field.lower() not in BLANKS and field[0].isalpha())

    is_title = len(grid) > 1 and 2 * letters(row) >= len(row.fields) and not any(map(letters, grid))
    if is_title and _are_labels(sorted(row.fields), cols) and not _are_labels(row.fields, cols):
        raise GridglotError(f"line {row.number} labels the columns out of order; put them in order")
    return is_title or _are_labels(row.fields, cols)


def _has_numbers(row: _Row) -> bool:
    return any(field.isdigit() for field in row.fields)


def _are_labels(fields: Sequence[str], count: int) -> bool:
    """Whether these are 1 2 3, 0 1 2, A B C or C1 C2 C3, perhaps after a corner cell."""
    written = [field.lower() for field in fields if field]
    if not count <= len(written) <= count + 1:
        return False
    labels = [re.sub(r"^(?:r|c|row|col) ?(?=\d)|\.0$", "", label) for label in written[-count:]]
    numbers = [str(number) for number in range(count + 1)]
    alphabets = ("abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz")
    return labels in (numbers[:-1], numbers[1:], *(list(letters[:count]) for letters in alphabets))


def _trimmed(block: list[_Row], cols: int, cornered: bool) -> list[list[str]] | None:
    """The rows without their labels and a table's empty columns. None if that leaves another width."""
    width = max(len(row.fields) for row in block)
    if width == cols:
        return [row.fields for row in block]
    if width > 4 * MAX_SIDE:
        return None
    columns = list(zip(*(row.fields + [""] * (width - len(row.fields)) for row in block), strict=True))
    used = [index for index, column in enumerate(columns) if any(column)] or [0]
    start = 0
    if len(block) > 1 and _are_labels(columns[used[0]], len(block)) and width - used[0] > cols:
        if cornered or used[-1] - used[0] >= cols or columns[used[0]][0] != "1":
            start = used.pop(0) + 1
            used = used or [start]
        elif len(used) < cols:
            return None  # labels before an empty last column, or the first column itself
    if len(used) > cols and _are_labels(columns[used[-1]], len(block)) and start:
        used.pop()
    if len(used) != cols:
        if used[-1] >= start + cols or (used[0] > start and width > start + cols):
            return None
        used = list(range(start, start + cols))
    if any(len(row.fields) <= used[-1] for row in block):
        return None
    return [[row.fields[index] for index in used] for row in block]


def _run_fault(
    run: list[_Row], rows: int, cols: int, around: tuple[Line | None, Line | None]
) -> GridglotError:
    def written(row: _Row) -> int:
        return max((place for place, field in enumerate(row.fields, 1) if field), default=0)

    long = [row for row in run if written(row) > cols]
    firsts = [(len(row.fields[0]), row.fields[0]) for row in run]
    labelled = len(long) == len(run) and firsts == sorted(set(firsts))
    if long and (len(run) % rows == 0 or not labelled):
        counts = Counter(map(written, run))
        odd = min(long, key=lambda row: counts[written(row)])
        return _miscounted(odd.number, written(odd), rows, cols)
    if len(run) % rows == 0:
        return GridglotError(
            f"the table at line {run[0].number} has spare columns, and it is unclear which {cols} are the"
            " grid; remove the others, or write . in empty cells"
        )
    for line in filter(None, reversed(around)):
        beside = line.number in (run[0].number - 1, run[-1].number + 1)
        if (
            beside
            and len(run) < rows
            and not WORD.search(line.text)
            and count_cells(line.text) != rows * cols
        ):
            return _wrong_width(line, rows, cols)
    groups = [list(group) for _, group in groupby(run, _has_numbers)]
    odd_rows = next((group for group in groups if len(group) % rows and 2 * len(group) > rows), run)
    size = "1 row" if len(odd_rows) == 1 else f"{len(odd_rows)} rows"
    return GridglotError(
        f"the grid that starts at line {odd_rows[0].number} has {size}, not {rows}; write every row once"
    )


def _wrong_width(line: Line, rows: int, cols: int) -> GridglotError:
    count = count_cells(line.text)
    if count in (cols, rows * cols):
        return GridglotError(
            f"line {line.number} cannot be split into cells; put one separator between each two"
        )
    return _miscounted(line.number, count, rows, cols)


def _miscounted(number: int, count: int, rows: int, cols: int) -> GridglotError:
    wanted = f"the {rows} x {cols} grid has {rows * cols}" if count > 2 * cols else f"a row has {cols}"
    size = "1 cell" if count == 1 else f"{count} cells"
    return GridglotError(
        f"line {number} has {size}, but {wanted}; write each cell once, and . for an empty one"
    )


def _wrapped(data: Sequence[Line], rows: int, cols: int) -> Table | None:
    """One long line that an editor wrapped, or one cell a line."""
    parts = [words_of(line.text) for line in data]
    if len(data) == rows * cols and all(len(words) == 1 and ENTRY.fullmatch(words[0]) for words in parts):
        return _folded([words[0] for words in parts], rows, cols, data[0].number)
    pieces = ["".join(words) for words in parts]
    widths = {len(piece) for piece in pieces[:-1]}
    if len(widths) == 1 and min(widths) >= 3 * cols and sum(map(len, pieces)) == rows * cols:
        return _folded(list("".join(pieces)), rows, cols, data[0].number)
    return None


def _aligned(data: Sequence[Line], rows: int, cols: int) -> Table | None:
    """Lines of one length in which a space is an empty cell."""
    if len(data) != rows or len({len(line.text) for line in data}) != 1:
        return None
    width = len(data[0].text)
    used = [place for place in range(width) if any(line.text[place].isdigit() for line in data)]
    places = list(range(cols)) if width == cols else used
    if len(places) != cols or any(line.text[place] == "|" for line in data for place in places):
        return None
    cells = [[line.text[place].strip() for place in places] for line in data]
    return Table(cells, [f"line {line.number}" for line in data])


def _likely_sizes(lines: Sequence[Line]) -> list[int]:
    counts = Counter(count_cells(line.text) for line in lines[:300] if is_data(line.text))
    if not counts:
        return []
    ((width, times),) = counts.most_common(1)
    root, total = isqrt(width), sum(count * times for count, times in counts.items())
    one_line = width > 25 or (root * root == width and 2 * times <= width)
    sizes = [round(width**0.5), isqrt(total)] if one_line else [width, times, times - 1, root, isqrt(total)]
    return [size for size in dict.fromkeys(sizes) if 2 < size <= MAX_SIDE]
