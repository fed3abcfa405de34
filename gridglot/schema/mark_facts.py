"""What a formula can know of a mark."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.cells import Cell, Cells, Offset
from gridglot.schema.colors import GREY, color_name, parse_color
from gridglot.schema.marks import Mark, MarkKind

# The names that CSS lacks, or has for another colour than ours.
_COLORS = {"peach": "#ffcc99", "lavender": "#d9b3ff", "grey": GREY, "brown": "#8b5a2b", "pink": "#ff8ad8"}
_NUMBER = re.compile(r"(?:^-)?[0-9]{1,18}")
# A number, perhaps with the sign of its operation after it.
_SIGNS = "-+−×x*÷/"
_CLUE = re.compile(rf"\s*(-?[0-9]{{1,18}})\s*[{_SIGNS}]?\s*")

MARK_NAMES = (
    "cells", "cell", "clue", "clues", "label", "bulb", "direction", "color", "outline", "paths", "place", "kind",
)  # fmt: skip


def color_called(name: str | None) -> str | None:
    return (_COLORS.get(name) or parse_color(name)) if name else None


class Line(tuple[Cell, ...]):
    """The cells of a line that is closed or forked, each once. A closed path ends on its first cell."""

    paths: tuple[Cells, ...]

    @classmethod
    def along(cls, cells: Iterable[Cell], paths: tuple[Cells, ...]) -> "Line":
        line = cls(cells)
        line.paths = paths
        return line


def is_closed(path: Cells) -> bool:
    return len(path) > 2 and path[0] == path[-1]


class MarkFacts(Model):
    """A mark without its shapes. Colours are names. `paths` is left out where it is just `cells`."""

    kind: MarkKind = "other"
    cells: Cells
    label: Annotated[str, OMIT_EMPTY] = ""
    color: Annotated[str | None, OMIT_NONE] = None
    outline: Annotated[str | None, OMIT_NONE] = None
    paths: Annotated[tuple[Cells, ...], OMIT_EMPTY] = ()
    bulb: Annotated[Cells, OMIT_EMPTY] = ()
    direction: Annotated[Offset | None, OMIT_NONE] = None
    place: Annotated[Cell | None, OMIT_NONE] = None

    @classmethod
    def of(cls, mark: Mark) -> Self:
        cells = tuple(dict.fromkeys(mark.paths[0])) if len(mark.paths) == 1 else mark.cells
        if set(cells) != set(mark.cells):
            cells = mark.cells
        return cls(
            kind=mark.kind,
            cells=cells,
            label=mark.label,
            color=mark.color and color_name(mark.color),
            outline=mark.outline and color_name(mark.outline),
            paths=() if mark.paths == (cells,) else mark.paths,
            bulb=mark.bulb,
            direction=mark.direction,
            place=mark.place,
        )

    def as_mark(self) -> Mark:
        color, outline = map(color_called, (self.color, self.outline))
        paths = self.paths or (self.cells,)
        return Mark(
            self.kind,
            self.cells,
            (),
            color,
            outline,
            self.label,
            paths,
            self.bulb,
            self.place,
            self.direction,
        )

    def fact(self, name: str) -> Any:
        """What one of MARK_NAMES stands for."""
        if name == "cells":
            return Line.along(self.cells, self.paths) if self.paths else self.cells
        if name == "cell":
            return self.cells[0] if self.cells else None
        if name == "clue":
            return int(found[1]) if (found := _CLUE.fullmatch(self.label)) else None
        if name == "clues":
            return self._numbers()
        return self.paths or (self.cells,) if name == "paths" else getattr(self, name)

    def _numbers(self) -> tuple[int, ...]:
        """A quadruple's digits are often written with nothing between them, and never with a sign."""
        is_digits = self.kind == "quadruple" and not self.label.endswith(tuple(_SIGNS))
        pattern = "[0-9]" if is_digits else _NUMBER
        return tuple(map(int, re.findall(pattern, self.label)))

    def names(self) -> dict[str, Any]:
        """The names that a formula about this mark can use."""
        return {"mark": self} | {name: self.fact(name) for name in MARK_NAMES}
