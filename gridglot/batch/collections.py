"""A file of classic sudokus that take several lines each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridglot.formats.grids.lines import split_lines
from gridglot.formats.grids.runs import BLANKS, LETTERS, find_runs
from gridglot.formats.grids.sizes import square_size
from gridglot.formats.grids.tables import Misfit, Table, scan


class CollectedPuzzle(NamedTuple):
    line: int
    puzzle: str
    solution: str | None
    title: str


def is_in_rows(text: str) -> bool:
    """Whether the start of a collection has grids that take several lines each, or each have a title."""
    lines = split_lines(text)
    size = square_size(lines)
    if size is None:
        return False
    runs = list(find_runs(lines))
    spans = [len(found.lines) for found in scan(runs, size, size) if isinstance(found, Table)]
    titles = sum(bool(re.fullmatch(r"[^\W\d]++ #?[0-9]++:?", line.text)) for line in lines)
    if 1 < len(spans) <= titles:
        return True
    return max(spans) > 1 if spans else sum(bool(run.as_row(size)) for run in runs) >= size


def split_collection(text: str, *, pairs: bool) -> Iterator[CollectedPuzzle]:
    """Each grid with the lines above it. With `pairs`, a full grid after an unsolved one is its solution."""
    raw, lines = text.splitlines(), split_lines(text)
    size = square_size(lines) or 9
    found = list(scan(find_runs(lines), size, size))
    start, at = 0, 0
    while at < len(found):
        one, solution = found[at], None
        end = one.lines.stop - 1 if at + 1 < len(found) else len(raw)
        puzzle = "\n".join(raw[start:end])
        title = next(
            (line.strip("#: ") for line in raw[start : one.lines.start - 1] if LETTERS.search(line)), ""
        )
        is_unsolved = isinstance(one, Table) and not _is_full(one)
        if pairs and is_unsolved and at + 1 < len(found) and _is_full(found[at + 1]):
            at += 1
            solution, end = "\n".join(raw[end : found[at].lines.stop - 1]), found[at].lines.stop - 1
        yield CollectedPuzzle(one.lines.start, puzzle, solution, title)
        start, at = end, at + 1


def _is_full(found: Table | Misfit) -> bool:
    return isinstance(found, Table) and found.entries().isdisjoint({*BLANKS, "0"})
