"""A whole drawing as Penpa+'s own elements, so that a setter can go on editing it there."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gridglot.converters.common.colors import is_opaque
from gridglot.converters.common.lines import cells_on_line, is_line, span
from gridglot.converters.penpa import stored
from gridglot.converters.penpa.fitting.areas import AreaFitter
from gridglot.converters.penpa.fitting.arrows import with_small_arrows
from gridglot.converters.penpa.fitting.cages import fit_cage
from gridglot.converters.penpa.fitting.canvas import TOO_FAR, Canvas
from gridglot.converters.penpa.fitting.cell_clues import without_cell_clues
from gridglot.converters.penpa.fitting.lines import LineFitter
from gridglot.converters.penpa.fitting.texts import TextFitter
from gridglot.converters.penpa.geometry import mean
from gridglot.converters.penpa.shapes.question import draw_question
from gridglot.converters.penpa.styles import AreaStyle
from gridglot.formats.penpa.points import is_vertex
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import WHITE, color_distance
from gridglot.schema.shapes import anchor

_SAME_STORED_COLOR = 16  # a see-through colour does not come back exactly
_SAME_WIDTH = 0.05
_LARGEST_RING = 1.3


def fit_drawing(canvas: Canvas, shapes: list[Shape]) -> None:
    """The shapes come bottom first. What takes up others goes first: cages, numbers on discs, and lines."""
    free: list[Shape] = []
    for shape in without_cell_clues(canvas, _without_stored(canvas, shapes)):
        if all(map(canvas.reaches, _extremes(shape))):
            free.append(shape)
        else:
            canvas.drop(shape, TOO_FAR)
    free = _with_rims_joined(_without_repeats(with_small_arrows(free)))
    free = _with_crossed_lowered(free)
    canvas.is_rough = any(map(_may_be_misread, free))
    texts, lines = TextFitter(canvas, free), LineFitter(canvas, free)
    remaining = []
    for shape in free:
        if isinstance(shape, CageOutline):
            fit_cage(canvas, shape)
        elif isinstance(shape, Path) and not (lines.is_sign(shape) or _is_ring(shape)):
            lines.fit(shape)
        else:
            remaining.append(shape)
    if taken := texts.merged | lines.merged:
        remaining = [shape for shape in remaining if shape not in taken]
    areas = AreaFitter(canvas, lines, remaining)
    for shape in remaining:
        if isinstance(shape, Path):
            look = AreaStyle(None, shape.color, shape.width / canvas.pixel, dashed=bool(shape.dash))
            if not (_is_ring(shape) and areas.fit_regular(shape, shape.points, look)):
                lines.fit(shape)
        elif isinstance(shape, Ellipse | Rectangle | Polygon | CellFill):
            areas.fit(shape)
    lines.finish()
    for shape in remaining:
        if isinstance(shape, Text):
            texts.fit(shape)


def _may_be_misread(shape: Shape) -> bool:
    """Lines along edges run together with the borders of boxes, and a pill is put together from parts."""
    if stored.hints(shape.extras):
        return False
    if isinstance(shape, Path):
        return is_vertex(shape.points[0])
    return isinstance(shape, Rectangle) and max(shape.width, shape.height) > _LARGEST_RING


def _is_ring(path: Path) -> bool:
    """Whether it may be the outline of a symbol: it closes, and does not run from point to point."""
    closed = len(path.points) > 3 and path.points[0] == path.points[-1]
    return (
        closed
        and not path.head
        and span(path.points) <= _LARGEST_RING
        and not stored.hints(path.extras)
        and any(x % 0.5 or y % 0.5 for x, y in path.points)
    )


def _extremes(shape: Shape) -> Iterator[Point]:
    if isinstance(shape, Path | Polygon):
        yield from shape.points
    elif isinstance(shape, CageOutline):
        yield from (cell.center for cell in shape.cells)
    elif isinstance(shape, CellFill):
        yield shape.cell.center
    elif isinstance(shape, Text):
        yield shape.center
    else:
        (x, y), across, down = shape.center, shape.width / 2, shape.height / 2
        if shape.angle:
            across = down = (across**2 + down**2) ** 0.5
        yield from ((x - across, y - down), (x + across, y + down))


def _without_stored(canvas: Canvas, shapes: list[Shape]) -> list[Shape]:
    """Writes the shapes that came from an element of Penpa+ as that element, unless they were changed since."""
    groups: dict[str, list[Shape]] = defaultdict(list)
    for shape in shapes:
        if shape.extras and "at" in (data := stored.hints(shape.extras)):
            groups[repr(data)].append(shape)
    written: set[Shape] = set()
    for group in groups.values():
        element = stored.from_json(stored.hints(group[0].extras))
        if element is None or not all(map(canvas.reaches, element.points)):
            continue
        drawn = draw_question([element], canvas.grid, round(1 / canvas.pixel), (0, 0))
        if len(drawn) == len(group) and all(map(_look_alike, drawn, group)):
            in_order = element.points if element.value is None else tuple(sorted(element.points))
            if canvas.add(element._replace(points=in_order)):
                written.update(group)
    return [shape for shape in shapes if shape not in written] if written else shapes


def _look_alike(first: Shape, second: Shape) -> bool:
    def same(name: str, value: Any) -> bool:
        other = getattr(second, name)
        if name == "color" and value and other:
            return color_distance(value, other) < _SAME_STORED_COLOR
        return name in ("order", "extras") or value == other

    return type(first) is type(second) and all(same(name, value) for name, value in first.__dict__.items())


def _without_repeats(shapes: list[Shape]) -> list[Shape]:
    """A solid shape drawn twice would take both slots of its point. The upper one stays."""
    last: dict[object, Shape] = {}
    for shape in reversed(shapes):
        solid = isinstance(shape, Ellipse | Rectangle) and not shape.extras and not _darkens_twice(shape.fill)
        last.setdefault(tuple((shape.__dict__ | {"order": 0}).values()) if solid else shape, shape)
    return list(last.values())[::-1]


def _darkens_twice(fill: str | None) -> bool:
    """Whether it is darker when drawn twice."""
    return fill is not None and not is_opaque(fill) and not fill.startswith(WHITE)


def _with_crossed_lowered(shapes: list[Shape]) -> list[Shape]:
    """A symbol is behind all lines or in front of them all. One that a line runs over must go behind."""
    if not any(shape.level == "lines" and _is_filled(shape) for shape in shapes):
        return shapes
    crossed: set[Cell] = set()
    lowered = []
    for shape in reversed(shapes):
        if isinstance(shape, Path) and shape.level == "lines" and not shape.head and is_line(shape):
            crossed |= cells_on_line(shape.points)
        elif shape.level == "lines" and _is_filled(shape) and _middle_cell(shape) in crossed:
            shape = shape.model_copy(update={"level": "underlay"})
        lowered.append(shape)
    return lowered[::-1]


def _is_filled(shape: Shape) -> bool:
    return isinstance(shape, Ellipse | Rectangle | Polygon) and shape.fill is not None


def _middle_cell(shape: Shape) -> Cell:
    return cell_at(mean(shape.points) if isinstance(shape, Polygon) else anchor(shape))


def _with_rims_joined(shapes: list[Shape]) -> list[Shape]:
    """A clear ring over a filled circle of its size is that circle's rim."""
    joined: list[Shape] = []
    filled: dict[Point, int] = {}
    for shape in shapes:
        if isinstance(shape, Ellipse):
            index = filled.get(shape.center)
            lower = joined[index] if index is not None and shape.stroke and not shape.fill else None
            if (
                index is not None
                and isinstance(lower, Ellipse)
                and abs(lower.width - shape.width) < _SAME_WIDTH
            ):
                joined[index] = lower.model_copy(
                    update={"stroke": shape.stroke, "stroke_width": shape.stroke_width}
                )
                del filled[shape.center]
                continue
            if shape.fill:
                filled[shape.center] = len(joined)
        joined.append(shape)
    return joined
