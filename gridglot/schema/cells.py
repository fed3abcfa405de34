"""Cells, spelled R1C1, and the points of the board that they stand on."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple

from pydantic_core import core_schema

# (x, y) in cells from the playing grid's top left corner, so the centre of R1C1 is (0.5, 0.5).
Point = tuple[float, float]
# (rows down, columns right)
Offset = tuple[int, int]

ORTHOGONAL: tuple[Offset, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: tuple[Offset, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING = ORTHOGONAL + DIAGONAL
KNIGHT: tuple[Offset, ...] = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

_MOST_NAMED = 6
_NAME = r"[Rr](-?[0-9]{1,4})[Cc](-?[0-9]{1,4})"


class Cell(NamedTuple):
    """Counted from 1 in the playing grid. Outside clues sit in row or column 0 and n+1."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"R{self.row}C{self.col}"

    def __repr__(self) -> str:
        return f"Cell({self.row}, {self.col})"

    @property
    def center(self) -> Point:
        return self.col - 0.5, self.row - 0.5

    def shifted(self, offset: Offset, times: int = 1) -> "Cell":
        return Cell(self.row + offset[0] * times, self.col + offset[1] * times)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        named = core_schema.no_info_after_validator_function(parse_cell, core_schema.str_schema())
        return core_schema.union_schema(
            [core_schema.is_instance_schema(cls), named],
            mode="left_to_right",
            custom_error_type="cell",
            custom_error_message="should be a cell name such as R1C1",
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{_NAME}$"}


Cells = tuple[Cell, ...]
Pair = tuple[Cell, Cell]

# For code that makes many cells: finding one is quicker than making it, and it is then quicker to compare.
shared_cell = lru_cache(maxsize=4096, typed=True)(Cell)


def parse_cell(name: str) -> Cell:
    """The cell called R1C1. Raises ValueError for any other text."""
    return _parse_bare_cell(name.strip())  # the cache must not keep any amount of white space


@lru_cache(maxsize=4096)
def _parse_bare_cell(name: str) -> Cell:
    found = re.fullmatch(_NAME, name)
    if not found:
        raise ValueError(f"{name[:20]!r} is not a cell name such as R1C1")
    return Cell(int(found[1]), int(found[2]))


def cell_at(point: Point) -> Cell:
    return shared_cell(floor(point[1]) + 1, floor(point[0]) + 1)


def middle(cells: Collection[Cell]) -> Point:
    """The mean of the centres: an edge for two neighbours, a corner for four."""
    count = len(cells)
    return sum([c[1] for c in cells]) / count - 0.5, sum([c[0] for c in cells]) / count - 0.5


def names(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, cells))


def some_names(cells: Iterable[Cell]) -> str:
    """The first few in reading order, and a count of the rest."""
    ordered = sorted(set(cells))
    more = len(ordered) - _MOST_NAMED
    return f"{names(ordered[:_MOST_NAMED])} and {more} more" if more > 1 else names(ordered)


def pieces(cells: Iterable[Cell], offsets: tuple[Offset, ...] = ORTHOGONAL) -> Iterator[list[Cell]]:
    """The connected groups among some cells, each in reading order."""
    ordered = sorted(cells)
    left = {cell: cell for cell in ordered}
    for start in ordered:
        if left.pop(start, None) is None:
            continue
        piece = [start]
        for row, col in piece:
            for down, right in offsets:
                if near := left.pop((row + down, col + right), None):  # type: ignore[call-overload]
                    piece.append(near)
        yield sorted(piece)
