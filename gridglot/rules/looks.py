"""The usual drawings that rules are made of."""

from math import hypot

from gridglot.schema import Cell, CellFill, Cells, Ellipse, Path, Point, Rectangle, Shape, Text
from gridglot.schema.cells import ORTHOGONAL, Offset, middle
from gridglot.schema.colors import BLACK, WHITE, color_name, hue_and_lightness
from gridglot.schema.shapes import is_round

ARROW_GREY = "#a1a1a1"
_DARK_FILL = 0.4  # the lightness below which a label is written in white
_WHOLE_CELL = 0.92  # a square with a longer side looks like a filled cell
_DIAMOND_SLACK = 15  # in degrees


def _toward(start: Point, end: Point, distance: float) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    share = distance / (hypot(across, down) or 1)
    return round(start[0] + across * share, 4), round(start[1] + down * share, 4)


def line(cells: Cells, color: str, width: float) -> list[Shape]:
    points = [cell.center for cell in cells]
    return [Path(points=tuple(points if len(points) > 1 else points * 2), color=color, width=width)]


def thermometer(cells: Cells, color: str, width: float) -> list[Shape]:
    bulb = Ellipse(center=cells[0].center, width=0.8, height=0.8, fill=color, level="underlay")
    return [*line(cells, color, width), bulb]


def ends(cells: Cells, stroke: str, *, diamonds: bool = False, fill: str = WHITE) -> list[Shape]:
    """The circles or diamonds on both ends of a line."""
    tips = (cells[0].center, cells[-1].center)
    if diamonds:
        return [
            Rectangle(center=at, width=0.55, height=0.55, angle=45, fill=fill, stroke=stroke) for at in tips
        ]
    return [
        Ellipse(center=at, width=0.8, height=0.8, fill=fill, stroke=stroke, stroke_width=0.04) for at in tips
    ]


def shaft(cells: Cells, color: str, *, start: float = 0.0, dash: tuple[float, ...] = ()) -> Path:
    """An arrow through cells, which starts so far from the first one's centre."""
    points = [cell.center for cell in cells]
    points[0] = _toward(points[0], points[1], start)
    return Path(points=tuple(points), color=color, width=0.07, head=0.3, dash=dash)


def bulb(cells: Cells, color: str) -> list[Shape]:
    """An arrow's circle, or its pill."""
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    if len(rows) > 1 and len(cols) > 1:
        return [*line(cells, color, 0.87), *line(cells, WHITE, 0.73)]
    center, width, height = middle(cells), len(cols) - 0.2, len(rows) - 0.2
    if len(cells) == 1:
        return [Ellipse(center=center, width=0.8, height=0.8, fill=WHITE, stroke=color, stroke_width=0.07)]
    pill = Rectangle(
        center=center, width=width, height=height, radius=0.4, fill=WHITE, stroke=color, stroke_width=0.07
    )
    return [pill]


def dot(at: Point, fill: str, label: str = "") -> list[Shape]:
    shapes: list[Shape] = [Ellipse(center=at, width=0.28, height=0.28, fill=fill, stroke=BLACK)]
    if label:
        ink = WHITE if hue_and_lightness(fill)[1] < _DARK_FILL else BLACK
        shapes.append(Text(center=at, text=label, size=0.22, color=ink, order=1))
    return shapes


def sign(at: Point, text: str) -> list[Shape]:
    """A letter or inequality sign on an edge."""
    return [Text(center=at, text=text, size=0.38, halo=WHITE)]


def in_cell(kind: str, cell: Cell, fill: str) -> list[Shape]:
    """A circle, square or diamond, rimmed if it is white; any other kind is a fill."""
    at, stroke = cell.center, BLACK if fill == WHITE else None
    if kind == "circle":
        return [Ellipse(center=at, width=0.75, height=0.75, fill=fill, stroke=stroke, level="underlay")]
    if kind not in ("square", "diamond"):
        return [CellFill(cell=cell, color=fill)]
    side, angle = (0.7, 0) if kind == "square" else (0.6, 45)
    return [
        Rectangle(center=at, width=side, height=side, angle=angle, fill=fill, stroke=stroke, level="underlay")
    ]


def is_diamond(shape: Ellipse | Rectangle) -> bool:
    """Whether a shape that is not round stands on its corner."""
    return abs(shape.angle % 90 - 45) < _DIAMOND_SLACK


def name_of(shape: Shape) -> str:
    """What a sentence calls a shape in a cell, such as "grey circle"."""
    if isinstance(shape, CellFill):
        return f"{color_name(shape.color)} cell"
    if not isinstance(shape, Ellipse | Rectangle):
        return "marked cell"
    side = min(shape.width, shape.height)
    if is_round(shape):
        noun = "circle"
    elif is_diamond(shape):
        noun = "diamond"
    else:
        noun = "cell" if side > _WHOLE_CELL else "square"
    return f"{color_name(shape.fill)} {noun}" if shape.fill else noun


def frame(kind: str, cell: Cell) -> list[Shape]:
    if kind == "circle":
        return [Ellipse(center=cell.center, width=0.8, height=0.8, stroke=BLACK)]
    return [Rectangle(center=cell.center, width=0.7, height=0.7, stroke=BLACK)] if kind else []


def _from_center(cell: Cell, offset: Offset, reach: float, aside: float = 0) -> Point:
    (x, y), (down, right) = cell.center, offset
    return round(x + right * reach + down * aside, 4), round(y + down * reach + right * aside, 4)


def corner_arrow(cell: Cell, offset: Offset) -> Path:
    """The small arrow beside an outside clue."""
    points = _from_center(cell, offset, 0.27), _from_center(cell, offset, 0.47)
    return Path(points=points, width=0.035, head=0.15, level="overlay")


def cell_arrow(cell: Cell, offset: Offset, color: str) -> Path:
    points = _from_center(cell, offset, -0.3), _from_center(cell, offset, 0.3)
    return Path(points=points, color=color, width=0.07, head=0.25)


def chevrons(cells: Cells, inside: frozenset[Cell], *, outward: bool) -> list[Shape]:
    """A chevron on each side of some cells that faces another cell of the grid."""
    tip, wings = (0.44, 0.37) if outward else (0.37, 0.44)
    group = set(cells)
    return [
        Path(
            points=tuple(_from_center(cell, side, *at) for at in ((wings, -0.1), (tip, 0), (wings, 0.1))),
            width=0.025,
        )
        for cell in cells
        for side in ORTHOGONAL
        if (near := cell.shifted(side)) in inside and near not in group
    ]
