"""How large the grids in a text are, where nothing else tells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from gridglot.formats.grids.lines import (
    FEWEST_CELLS,
    Line,
    count_cells,
    is_data,
    is_ruler,
    without_markup,
    words_of,
)
from gridglot.formats.grids.tables import Table, scan
from gridglot.formats.solutions.digits import is_blank, number_in
from gridglot.schema.limits import MAX_SIDE

_MOST_SIGNS = 25  # a wider grid cannot be written with one character for each cell
_POOR_FIT = 0.01
_USUAL_SIZES = (9, 4, 6, 16, 12, 8)
# The size of the grids is told from this much. It holds the largest grid on one line.
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 300, 6 * MAX_SIDE**2


def square_size(lines: Sequence[Line]) -> int | None:
    """The size at which a text reads best as sudokus. If none fits, the size that its rows suggest."""
    ends = accumulate(len(line.text) for line in lines[:_SAMPLE_LINES])
    head = [line for line, end in zip(lines, ends, strict=False) if end <= _SAMPLE_CHARACTERS]
    sample = list(without_markup(head))[:_SAMPLE_LINES]
    data = [text for _, text in sample if is_data(text) and not is_ruler(text)]
    counts = Counter(map(count_cells, data))
    width, total = max(counts, key=counts.__getitem__, default=0), sum(counts.elements())
    words = len(words_of(data[len(data) // 2])) if data else 0
    longest = max((len(word) for _, text in sample for word in re.split(r"[^-.*_\w]++", text)), default=0)
    # With labels all round, a grid looks like the next larger one, so the smaller size goes first.
    sizes = [width - 1, width, words, len(data), *_USUAL_SIZES]
    sizes += [round(count**0.5) for count in (width, words, longest, total)]
    widest = MAX_SIDE if words > _MOST_SIGNS else _MOST_SIGNS
    best, most = None, 0.0
    for size in dict.fromkeys(size for size in sizes if 3 < size <= widest):
        found = list(scan(sample, size, size))
        fit = sum(_fit(table) for table in found if isinstance(table, Table)) / max(len(found), 1)
        if fit == 1:
            return size
        if fit > most:
            best, most = size, fit
    if most <= _POOR_FIT and total >= FEWEST_CELLS - 1:
        is_rows = width <= _MOST_SIGNS and 2 * counts[width] > width > 3
        return width if is_rows else min(_USUAL_SIZES, key=lambda size: abs(size * size - width))
    return best


def _fit(table: Table) -> float:
    """1 if it can be a sudoku; less if a row repeats a digit, and less again if an entry is no digit of it."""
    size = len(table.cells)
    numbers = [number_in(entry) for entry in table.entries() if len(entry) > 1 and not is_blank(entry)]
    rows = [[number for entry in row if (number := number_in(entry))] for row in table.cells]
    # In a small grid, a larger number lists candidates.
    digits = [[number for number in row if number <= 9 or size > 9] for row in rows]
    if (None in numbers and size > 9) or any(digit > size for row in digits for digit in row):
        return _POOR_FIT
    return 0.5 if any(len(set(row)) < len(row) for row in digits) else 1
