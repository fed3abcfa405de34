"""Losses of shapes, in a setter's words: "8 arrows outside the grid are missing"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from gridglot.converters.common.colors import is_blank
from gridglot.schema import CageOutline, CellFill, Ellipse, Grid, Loss, Path, Polygon, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.loss import LossCode, Severity
from gridglot.schema.places import place_names
from gridglot.schema.shapes import anchor, is_round

_LARGEST_DOT = 0.4
_EQUAL_SIDES = 0.15
_LONGEST_CLUE = 4  # characters
_MOST_NOUNS = 3


class ShapeLosses:
    """Gathers the shapes that one change befell into one loss."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.dropped: list[Shape] = []
        self._shapes: dict[tuple[LossCode, Severity, str], dict[Shape, None]] = defaultdict(dict)

    def change(self, shape: Shape, how: str, severity: Severity = "cosmetic") -> None:
        """`how` follows "2 arrows are"."""
        self._shapes["shape-approximated", severity, how][shape] = None

    def drop(self, shape: Shape, why: str) -> None:
        self.dropped.append(shape)
        severity: Severity = "cosmetic" if is_blank(shape) else "serious"
        self._shapes["shape-dropped", severity, f"missing: {why}"][shape] = None

    def __iter__(self) -> Iterator[Loss]:
        for (code, severity, how), shapes in self._shapes.items():
            cells = [cell_at(anchor(shape)) for shape in shapes]
            side = " outside the grid" if self.grid.cell_set.isdisjoint(cells) else ""
            message = f"{described(shapes)}{side} {'is' if len(shapes) == 1 else 'are'} {how}"
            yield Loss(code=code, place=place_names(cells, self.grid), message=message, severity=severity)


def described(shapes: Collection[Shape]) -> str:
    """Such as "3 arrows and 1 circle"."""
    nouns = Counter(map(_noun, shapes))
    if len(nouns) > _MOST_NOUNS:
        return counted(len(shapes), "shape")
    *first, last = (counted(count, noun) for noun, count in nouns.most_common())
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _noun(shape: Shape) -> str:
    if isinstance(shape, Path):
        return "arrow" if shape.head else "line"
    if isinstance(shape, Text):
        words = shape.text.strip()
        if words.isdigit():
            return "number"
        return "clue" if len(words) <= _LONGEST_CLUE else "text"
    if isinstance(shape, CageOutline):
        return "cage"
    if isinstance(shape, CellFill):
        return "shaded cell"
    if isinstance(shape, Polygon):
        return "triangle" if len(shape.points) == 3 else "shape"
    if abs(shape.width - shape.height) > _EQUAL_SIDES:
        if isinstance(shape, Ellipse):
            return "oval"
        return "pill" if is_round(shape) else "rectangle"
    if is_round(shape):
        return "dot" if shape.width < _LARGEST_DOT else "circle"
    return "diamond" if round(shape.angle / 45) % 2 else "square"
