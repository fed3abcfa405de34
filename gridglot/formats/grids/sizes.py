"""How large the grids in a text are, where nothing else tells."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, islice

from gridglot.formats.grids.lines import TextLine
from gridglot.formats.grids.runs import BLANKS, FEWEST_CELLS, find_runs
from gridglot.formats.grids.tables import Table, scan
from gridglot.formats.solutions.digits import number_in
from gridglot.schema.limits import MAX_SIDE

_MOST_SIGNS = 25  # a wider grid cannot be written with one character for each cell
_POOR_FIT = 0.01
_USUAL_SIZES = (9, 4, 6, 16, 12, 8)
# The size of the grids is told from this much. It holds the largest grid on one line.
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 300, 6 * MAX_SIDE**2


def square_size(lines: Sequence[TextLine]) -> int | None:
    """The size at which a text reads best as sudokus. If none fits, the size that its rows suggest."""
    ends = accumulate(len(line.text) for line in lines)
    head = (line for line, end in zip(lines, ends, strict=True) if end <= _SAMPLE_CHARACTERS)
    sample = list(islice(find_runs(head), _SAMPLE_LINES))
    data = [run for run in sample if run.kind == "cells"]
    counts = Counter(run.size() for run in data)
    width, total = max(counts, key=counts.__getitem__, default=0), sum(counts.elements())
    words = len(data[len(data) // 2].words()) if data else 0
    longest = max((run.size() for run in sample), default=0)
    # Labels and margins blur the width, so of the sizes near it a usual one goes first.
    near = [width, width - 1, width - 2, words, len(data)]
    sizes = [*(size for size in _USUAL_SIZES if size in near), *near, *_USUAL_SIZES]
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
    """1 if it can be a sudoku; less with labels or a repeat, and less again if an entry is no digit of it."""
    size = len(table.cells)
    words = {entry.lower() for entry in table.entries() if not entry.isdigit()} - {*BLANKS, "x"}
    # In a large grid a letter is a digit, and in a small one a larger number lists candidates.
    is_unread = any(number_in(word) is None and (len(word) > 1 or size <= 9) for word in words)
    digits = [[n for n in map(number_in, row) if n and (n <= 9 or size > 9)] for row in table.cells]
    if is_unread or any(digit > size for row in digits for digit in row):
        return _POOR_FIT
    has_labels = table.cells[0] == ["", *map(str, range(1, size))]
    return 0.5 if has_labels or any(len(set(row)) < len(row) for row in digits) else 1
