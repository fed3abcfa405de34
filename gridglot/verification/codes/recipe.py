"""What a recipe asks for, once its words are understood."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridglot.schema import Cells
from gridglot.verification.codes.kinds import Kind

_ALONG = {"rightward": "row", "leftward": "row", "downward": "column", "upward": "column"}
_AGAINST_THE_USUAL = ("leftward", "upward")


class Measure(NamedTuple):
    """What is written for a whole line, in place of its digits."""

    name: str  # count, gap, sum, position, longest or lengths
    kind: Kind | None
    end: str = ""  # of a position: "first" or "last", if just one is wanted
    axis: str = ""  # of a position: "row" or "column", if it is said


@dataclass
class Part:
    """What one noun names, as in "rows 1 and 2"."""

    noun: str  # row, column, box, grid, diagonal or cells
    lines: list[Cells]
    only: Kind | None = None
    layer: str = "digits"  # whose entries are written
    measure: Measure | None = None
    kept: tuple[int | None, int | None] = (None, None)  # the slice of each line's cells
    way: str = field(default="", compare=False)
    after_then: bool = field(default=False, compare=False)

    def suits(self, way: str) -> bool:
        return self.noun in (_ALONG.get(way, self.noun), "diagonal")

    def turn(self, way: str) -> None:
        self.way = way
        if way == "backward":
            self.lines = [line[::-1] for line in self.lines]
        else:
            axis = _ALONG[way] == "row"
            self.lines = [
                tuple(sorted(line, key=lambda cell: cell[axis], reverse=way in _AGAINST_THE_USUAL))
                for line in self.lines
            ]

    def in_order(self, way: str) -> list[Cells] | None:
        """Its lines as "rows from bottom to top" would have them, if the way runs across them."""
        if self.noun not in ("row", "column") or len(self.lines) < 2 or self.suits(way):
            return None
        return sorted(self.lines, key=min, reverse=way in _AGAINST_THE_USUAL)


@dataclass
class Recipe:
    parts: list[Part] = field(default_factory=list)
    legend: dict[Kind | None, str] = field(default_factory=dict)  # None stands for any other cell
    border_mark: str = ""
    borders_of_boxes: bool = False
    between_lines: str = ""
    between_entries: str = ""
    units_only: bool = False
