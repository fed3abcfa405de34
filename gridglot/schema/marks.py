"""Marks: the things on a board that a player would name, before anybody says what they mean."""

from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from gridglot.schema.cells import Cell, Cells, Offset
from gridglot.schema.shapes import Shape

MarkKind = Literal[
    "line",  # through cell centres
    "thermometer",  # a line with a bulb
    "arrow",  # a shaft from a circle or pill
    "pointer",  # a line through cells with an arrowhead and no circle
    "circle-line",  # a line with a circle on each end
    "diamond-line",
    "diagonal",  # from corner to corner of the grid
    "border",  # along cell edges
    "cage",
    "circle",
    "pill",
    "square",
    "diamond",
    "shaded",  # a cell with a fill
    "maximum",  # a cell with chevrons that point out
    "minimum",
    "cell-arrow",  # an arrow within one cell
    "cell-text",  # in the middle of a cell; several, as in a tapa clue, are separated by spaces
    "corner-text",  # small, near the corner or side of a cell that `direction` points to
    "dot",  # on an edge
    "bar",  # on an edge, long and thin
    "letter",  # on an edge
    "inequality",  # on an edge; the larger cell comes first
    "quadruple",  # a circle on a corner
    "outside",  # a clue beside a row or column
    "outside-arrow",  # a clue that points along a diagonal
    # These three are put together from other marks, and only for a meaning that asks for them.
    "number",  # in a cell: a given, a text, or a text in a circle
    "numbered-arrow",  # a number and an arrow in one cell
    "room",  # an area within thick borders, with its number if it has one
    "other",
]

LINE_KINDS: frozenset[MarkKind] = frozenset(
    {"line", "thermometer", "arrow", "pointer", "circle-line", "diamond-line"}
)
BETWEEN_CELLS: frozenset[MarkKind] = frozenset({"dot", "letter", "inequality", "quadruple"})


@dataclass(slots=True, eq=False)
class Mark:
    kind: MarkKind
    cells: Cells
    shapes: tuple[Shape, ...] = ()
    color: str | None = None  # of a line or cage, or the fill of a shape
    outline: str | None = None  # of a shape's rim
    label: str = ""
    # For lines of any kind, each way through: one path unless it forks. A loop ends on its first cell.
    paths: tuple[Cells, ...] = ()
    bulb: Cells = ()  # an arrow's circle or pill
    place: Cell | None = None  # where an outside clue stands
    direction: Offset | None = None
    frame: str = ""  # "circle" or "square", round an outside clue
    parts: tuple["Mark", ...] = ()  # what a joined mark falls back into, such as a line and two circles
    views: tuple["View", ...] = ()  # other ways to see it
    # Each mark, and each changed copy of one, has its own.
    id: int = field(default_factory=count().__next__, init=False, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """What a player may see instead of all the marks that carry this view."""

    when: str  # such as "if the lines that meet at R5C5 are one line"
    marks: tuple[Mark, ...]
