"""Rows that follow one another, cut into grids without their labels, spacers and empty margins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridglot.formats.grids.lines import BLANKS, Line
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_SIDE

_BULLETS = ({"-"}, {"*"}, {"•"})


class Row(NamedTuple):
    line: Line
    fields: list[str]  # none if the line is not as wide as a row
    doubtful: bool = False  # it may be a ruler or a spacer instead of a row of empty cells


def cut_block(block: list[Row], rows: int, cols: int, *, has_title: bool) -> list[list[Row]]:
    """The rows of each grid, or none unless the block is whole grids. Two readings are refused."""
    sure = [row for row in block if not row.doubtful]
    if not sure:
        return _cut(block, rows, cols) if len(block) == rows else []
    used = {field for row in sure for field in row.fields[:cols]}
    possible = [row for row in block if used.issuperset(row.fields[:cols]) or not any(row.fields)]
    firm = [place for place, row in enumerate(possible) if not row.doubtful]
    inner = possible[firm[0] : firm[-1] + 1]
    without, within = _cut(sure, rows, cols), _cut(inner, rows, cols) if len(inner) > len(sure) else []
    if without and len(without) == len(within):
        number = next(row.line.number for row in inner if row.doubtful)
        raise GridglotError(f"line {number} may be a spacer or a row of empty cells; remove it or the header")
    # Empty rows at the top count only if no title is there for them to set off.
    return without or within or _cut(possible[firm[0] :] if has_title else possible, rows, cols)


def _cut(block: list[Row], rows: int, cols: int) -> list[list[Row]]:
    """Each grid may have a header above it."""
    grids: list[list[Row]] = []
    at = 0
    while at < len(block):
        first, *below = part = block[at : at + rows + 1]
        if grids and not below and rows > 1 and _is_heading(first, block[at - rows : at], cols):
            break
        spare = (len(block) - at) % rows > 0 or rows == 1 < len(part)
        has_numbers = any(field.isdigit() for field in part[-1].fields)
        lettered = has_numbers and first.fields[-1].isalpha() and _are_labels(first.fields, cols)
        cornered = False  # whether a header leaves room for a column of labels
        if (spare or lettered) and _is_heading(first, below, cols):
            cornered = len(first.fields) > cols and bool(first.fields[-1])
            at, part = at + 1, below
        if len(part) < rows or not (grid := _trimmed(part[:rows], cols, cornered)):
            return []
        grids.append(grid)
        at += rows
    return grids


def _is_heading(row: Row, grid: list[Row], cols: int) -> bool:
    """Column labels, or a line of letters beside a grid that has none."""

    def letters(row: Row) -> int:
        return sum(1 for field in row.fields[1:] if field.lower() not in BLANKS and field[0].isalpha())

    is_title = len(grid) > 1 and 2 * letters(row) >= len(row.fields) and not any(map(letters, grid))
    if is_title and _are_labels(sorted(row.fields), cols) and not _are_labels(row.fields, cols):
        raise GridglotError(f"line {row.line.number} labels the columns out of order; put them in order")
    return is_title or _are_labels(row.fields, cols)


def _are_labels(fields: Sequence[str], count: int) -> bool:
    """Whether these are 1 2 3, 0 1 2, A B C or C1 C2 C3, perhaps after a corner cell."""
    written = [field.lower() for field in fields if field]
    if not count <= len(written) <= count + 1:
        return False
    labels = [re.sub(r"^(?:r|c|row|col) ?(?=\d)|\.0$", "", label) for label in written[-count:]]
    numbers = [str(number) for number in range(count + 1)]
    alphabets = ("abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz")
    return labels in (numbers[:-1], numbers[1:], *(list(letters[:count]) for letters in alphabets))


def _trimmed(block: list[Row], cols: int, cornered: bool) -> list[Row] | None:
    """The rows without their labels and a table's empty columns. None if that leaves another width."""
    width = max(len(row.fields) for row in block)
    if width == cols:
        return block
    if width > 4 * MAX_SIDE:
        return None
    columns = list(zip(*(row.fields + [""] * (width - len(row.fields)) for row in block), strict=True))
    used = [index for index, column in enumerate(columns) if any(column)] or [0]
    start = 0
    has_labels = _are_labels(columns[used[0]], len(block)) or set(columns[used[0]]) in _BULLETS
    if len(block) > 1 and has_labels and width - used[0] > cols:
        if cornered or used[-1] - used[0] >= cols or columns[used[0]][0] != "1":
            start = used.pop(0) + 1
            used = used or [start]
        elif len(used) < cols:
            return None  # labels before an empty last column, or the first column itself
    if len(used) > cols and _are_labels(columns[used[-1]], len(block)) and start:
        used.pop()
    if used[-1] - used[0] + 1 == cols:
        used = list(range(used[0], used[-1] + 1))
    elif len(used) != cols:
        if used[-1] >= start + cols or (used[0] > start and width > start + cols):
            return None
        used = list(range(start, start + cols))
    if any(len(row.fields) <= used[-1] for row in block):
        return None
    return [Row(row.line, [row.fields[index] for index in used]) for row in block]
