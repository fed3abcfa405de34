"""Runs on lines that follow one another, laid out as grids: in rows, wrapped, or lined up in columns."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from gridglot.formats.grids.runs import BLANKS, Run
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_SIDE

_BULLETS = ({"-"}, {"*"}, {"•"})
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz")


def in_rows(block: list[Run], rows: int, cols: int, *, has_title: bool) -> list[list[Run]]:
    """The grids, if the block is whole grids. Rulers count as empty rows only where rows are lacking."""
    sure = [row for row in block if row.cells and row.kind != "ruler"]
    signs = {"", *(cell for row in sure for cell in row.cells[:cols])} if sure else BLANKS
    possible = [row for row in block if row.cells and signs.issuperset(row.cells[:cols])]
    if not sure:
        return _cut(possible, rows, cols) if len(possible) == rows else []
    first, last = possible.index(sure[0]), possible.index(sure[-1])
    inner = possible[first : last + 1]
    without, within = _cut(sure, rows, cols), _cut(inner, rows, cols) if len(inner) > len(sure) else []
    if without and len(without) == len(within):
        number = next(row.number for row in inner if row.kind == "ruler")
        raise GridglotError(f"line {number} may be a spacer or a row of empty cells; remove it or the header")
    # Empty rows at the top count only if no title is there for them to set off.
    return without or within or _cut(possible[first:] if has_title else possible, rows, cols)


def wrapped(block: list[Run], rows: int, cols: int) -> list[str]:
    """The cells of one long line that an editor wrapped, or that stand on a line each."""
    pieces = ["".join(run.words()) for run in block]
    if len(pieces) == rows * cols and all(len(piece) <= 2 or piece.lower() in BLANKS for piece in pieces):
        return pieces
    widths = set(map(len, pieces[:-1]))
    is_wrapped = len(widths) == 1 and min(widths) >= 3 * cols and sum(map(len, pieces)) == rows * cols
    return list("".join(pieces)) if is_wrapped else []


def lined_up(block: list[Run], rows: int, cols: int) -> list[Run]:
    """Rows in which an empty cell is a space or a tab. Those at the ends of lines may have been trimmed."""
    runs = [run for run in block if re.search(r"[\w.#]|^[ \t|]++$", run.text)]
    text = "".join(run.text for run in runs)
    if len(runs) != rows or re.search(r"[^0-9 \t|]", text):
        return []
    lines = [run.text.split("\t") if "\t" in text else list(run.text) for run in runs]
    columns = list(zip_longest(*lines, fillvalue=""))
    if len(columns) > cols:
        columns = [column for column in columns if any(map(str.isdigit, column))]
    if len(columns) != cols or any("|" in column for column in columns) or _are_labels(columns[0], rows):
        return []
    grid = [run._replace(cells=[column[row].strip() for column in columns]) for row, run in enumerate(runs)]
    is_short = [len(line) < max(map(len, lines)) for line in lines]
    # A short line may instead lack a digit, or have lost its start when the whole text was trimmed.
    has_gaps = any(not left and right for row in grid for left, right in pairwise(row.cells))
    lacks_a_digit = any(is_short) and (not has_gaps or all(run.text.endswith("|") for run in runs))
    lost_its_start = is_short[0] and text[0].isdigit() and not any(is_short[1:-1])
    return [] if lacks_a_digit or lost_its_start else grid


def _cut(block: list[Run], rows: int, cols: int) -> list[list[Run]]:
    """Each grid may have headings above and below it."""
    grids: list[list[Run]] = []
    at, has_corner = 0, False
    if (
        len(block) % rows
        and block[-1].kind == "letters"
        and _is_heading(block[-1], block[-rows - 1 : -1], cols)
    ):
        block = block[:-1]
    while at < len(block):
        first, *below = block[at : at + rows + 1]
        is_spare = (len(block) - at) % rows > 0 or rows == 1 == len(below)
        if _is_heading(first, below or block[at - rows : at], cols, is_spare):
            has_corner = len(first.cells) > cols and bool(first.cells[-1])
            at += 1
            continue
        grids.append(_without_margins(block[at : at + rows], cols, has_corner))
        at, has_corner = at + rows, False
    return grids if all(len(grid) == rows for grid in grids) else []


def _is_heading(row: Run, grid: list[Run], cols: int, is_spare: bool = True) -> bool:
    """A spare row of labels or a word, or letters in order above digits."""

    def letters(row: Run) -> int:
        return sum(1 for cell in row.cells[1:] if cell.lower() not in BLANKS and cell[0].isalpha())

    if _are_labels(row.cells, cols):
        return is_spare or (letters(row) > 0 and any(c.isdigit() for other in grid for c in other.cells))
    is_title = is_spare and len(grid) > 1 and 2 * letters(row) >= cols and not any(map(letters, grid[1:]))
    if is_title and _are_labels(sorted(row.cells), cols):
        raise GridglotError(f"line {row.number} labels the columns out of order; put them in order")
    return is_title


def _are_labels(cells: Sequence[str], count: int) -> bool:
    """Whether these are 1 2 3, 0 1 2, A B C or C1 C2 C3, perhaps after a corner cell."""
    written = [cell.lower() for cell in cells if cell]
    labels = [re.sub(r"^(?:r|c|row|col|column) ?(?=\d)|\.0?$", "", label) for label in written[-count:]]
    numbers = [str(number) for number in range(count + 1)]
    orders = (numbers[:-1], numbers[1:], *(list(letters[:count]) for letters in _ALPHABETS))
    return count <= len(written) <= count + 1 and labels in orders


def _without_margins(block: list[Run], cols: int, has_corner: bool) -> list[Run]:
    """The rows without their labels and a table's empty columns. Empty unless just one reading fits."""
    width = max(len(row.cells) for row in block)
    if width == cols or width > 4 * MAX_SIDE:
        return block if width == cols else []
    columns = list(zip_longest(*(row.cells for row in block), fillvalue=""))
    used = [place for place, column in enumerate(columns) if any(column)] or [0]
    start, first, rows = 0, columns[used[0]], len(block)
    if rows > 1 and width - used[0] > cols and (_are_labels(first, rows) or set(first) in _BULLETS):
        if has_corner or used[-1] - used[0] >= cols or first[0] != "1":
            start, used = used[0] + 1, used[1:] or [used[0] + 1]
        elif len(used) < cols:
            return []  # labels before an empty last column, or the first column itself
    if start and len(used) > cols and _are_labels(columns[used[-1]], rows):
        used.pop()
    if len(used) != cols:
        # Some columns are empty. The grid is the only stretch of its width that holds all the others.
        starts = range(max(start, used[-1] - cols + 1), min(used[0], width - cols) + 1)
        used = list(range(starts[0], starts[0] + cols)) if len(starts) == 1 else []
    if not used or any(len(row.cells) <= used[-1] for row in block):
        return []
    return [row._replace(cells=[row.cells[place] for place in used]) for row in block]
