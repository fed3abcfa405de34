"""Everything that a Penpa+ link says."""

from dataclasses import dataclass, field
from typing import Any

from gridglot.formats.penpa.elements import Element
from gridglot.schema.cells import Point

CELL_SIZE = 38
VERSION = (3, 2, 3)


@dataclass
class PenpaDocument:
    """Points are measured in cells from the top left of the board, margins included, before any turning."""

    cols: int
    rows: int
    cells: list[Point]  # the centres of the cells that have grid lines
    margins: tuple[int, ...] = (0, 0, 0, 0)  # top, bottom, left, right
    grid_type: str = "square"
    cell_size: int = CELL_SIZE
    rotation: int = 0
    mirror: tuple[int, int] = (1, 1)
    grid_style: tuple[str, ...] = ("1", "2", "1")  # inner lines, dots, outline
    version: tuple[int, ...] = VERSION

    title: str = ""
    author: str = ""
    source: str = ""
    rules: str = ""
    message: str = ""
    tags: tuple[str, ...] = ()
    background: dict[str, Any] | None = None

    editable: bool = False
    contest: bool = False
    tool: list[Any] | None = None  # the one that a solver starts with, and its setting
    tools: tuple[str, ...] = ()

    question: list[Element] = field(default_factory=list)
    answer: list[Element] = field(default_factory=list)  # the setter's
    progress: list[Element] = field(default_factory=list)  # a solver's
    checks: tuple[str, ...] = ()  # what the answer check looks at; none means everything
    either: bool = False  # whether one check that passes is enough

    unseen: int = 0  # how many entries lie off the canvas, left over from a larger board
    faults: list[str] = field(default_factory=list)  # the layer of each entry that could not be read
    embedded: list[str] = field(default_factory=list)  # the addresses of links and images in its texts

    @property
    def has_answer_check(self) -> bool:
        return bool(self.answer) and not self.editable

    @property
    def coats(self) -> int:
        """How often the app paints the board: checking a whole answer paints it once more."""
        return 2 if self.has_answer_check and not self.either else 1
