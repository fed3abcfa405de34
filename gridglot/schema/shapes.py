"""The few format-neutral shapes that any drawing is made of. All lengths are in cells."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Extras, Model
from gridglot.schema.cells import Cell, Point, middle
from gridglot.schema.colors import BLACK, Color
from gridglot.schema.limits import MAX_REACH

# Bottom to top. The grid's own lines and box borders lie between "cages" and "grid".
Level = Literal["background", "underlay", "lines", "cages", "grid", "overlay"]
_HEIGHTS = {level: height for height, level in enumerate(get_args(Level))}

_Place = Annotated[float, Field(ge=-MAX_REACH, le=MAX_REACH)]
_Length = Annotated[float, Field(ge=0, le=MAX_REACH)]
_Point = tuple[_Place, _Place]
_Angle = Annotated[float, OMIT_EMPTY, Field(description="Degrees clockwise about the centre.")]
_Dash = Annotated[tuple[_Length, ...], OMIT_EMPTY, Field(description="Lengths on and off; empty is solid.")]


class _Shape(Model):
    kind: str
    level: Level
    order: Annotated[int, OMIT_EMPTY] = Field(default=0, description="Within a level, higher lies on top.")
    extras: Extras = None

    def __hash__(self) -> int:
        return hash(_key(self))


def _key(shape: _Shape) -> tuple[object, ...]:
    """Its fields but `extras`, a dict that cannot be hashed. The order tells such shapes apart."""
    fields = shape.__dict__
    return tuple((fields if shape.extras is None else fields | {"extras": None}).values())


class Path(_Shape):
    """A line through points, perhaps with an arrowhead at the last one."""

    kind: Literal["path"] = "path"
    level: Level = "lines"
    points: tuple[_Point, ...] = Field(min_length=2)
    color: Color = BLACK
    width: _Length = 0.15
    dash: _Dash = ()
    cap: Literal["round", "butt", "square"] = "round"
    head: Annotated[_Length, OMIT_EMPTY] = Field(default=0, description="The arrowhead's length; 0 is none.")
    head_filled: Annotated[bool, OMIT_EMPTY] = False


class _Area(_Shape):
    level: Level = "overlay"
    fill: Annotated[Color | None, OMIT_NONE] = None
    stroke: Annotated[Color | None, OMIT_NONE] = None
    stroke_width: _Length = 0.03
    dash: _Dash = ()


class Ellipse(_Area):
    """Its width and height run to the middle of the stroke."""

    kind: Literal["ellipse"] = "ellipse"
    center: _Point
    width: _Length
    height: _Length
    angle: _Angle = 0


class Rectangle(_Area):
    """Measured like an ellipse. With a radius of half its shorter side it is a pill."""

    kind: Literal["rectangle"] = "rectangle"
    center: _Point
    width: _Length
    height: _Length
    angle: _Angle = 0
    radius: Annotated[_Length, OMIT_EMPTY] = 0


class Polygon(_Area):
    kind: Literal["polygon"] = "polygon"
    points: tuple[_Point, ...] = Field(min_length=3)


class Text(_Shape):
    """Plain text, never markup. A line break starts a new line, and the block is centred upright."""

    kind: Literal["text"] = "text"
    level: Level = "overlay"
    center: _Point
    text: str
    size: _Length = Field(default=0.5, description="The font size.")
    color: Color = BLACK
    angle: _Angle = 0
    align: Literal["center", "left", "right"] = Field(
        default="center", description="Which part is at center."
    )
    halo: Annotated[Color | None, OMIT_NONE] = None
    given: Annotated[bool, OMIT_EMPTY] = Field(default=False, description="A given that is not a number.")


class CageOutline(_Shape):
    """An outline just inside some cells, with a label in the first cell of its top row."""

    kind: Literal["cage"] = "cage"
    level: Level = "cages"
    cells: tuple[Cell, ...] = Field(min_length=1)
    label: Annotated[str, OMIT_EMPTY] = ""
    color: Color | None = Field(default=BLACK, description="null shows the label alone.")
    label_color: Color = BLACK
    dashed: bool = True


class CellFill(_Shape):
    kind: Literal["fill"] = "fill"
    level: Level = "underlay"
    cell: Cell
    color: Color


Shape = Annotated[
    Path | Ellipse | Rectangle | Polygon | Text | CageOutline | CellFill, Field(discriminator="kind")
]


def anchor(shape: Shape) -> Point:
    """One point that says where a shape is."""
    if isinstance(shape, Path | Polygon):
        return shape.points[0]
    if isinstance(shape, CageOutline):
        return min(shape.cells).center
    return middle([shape.cell]) if isinstance(shape, CellFill) else shape.center


def is_round(shape: Ellipse | Rectangle) -> bool:
    """Whether a player would call it a circle or a pill."""
    return isinstance(shape, Ellipse) or shape.radius > min(shape.width, shape.height) / 3


def stacked(shapes: Iterable[Shape]) -> list[Shape]:
    """Bottom first. A shape that several rules share is listed once."""
    seen: dict[tuple[object, ...], Shape] = {}
    for shape in shapes:
        seen.setdefault(_key(shape), shape)
    return sorted(seen.values(), key=lambda shape: (_HEIGHTS[shape.level], shape.order))
