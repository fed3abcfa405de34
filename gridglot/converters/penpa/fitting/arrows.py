"""Small arrows that the source draws as outlines, which are too fine for Penpa+'s points."""

from cmath import rect
from collections.abc import Sequence
from itertools import pairwise
from math import radians

from gridglot.converters.common.lines import span
from gridglot.schema import Path, Point, Polygon, Shape

_CORNERS = range(5, 11)
_LARGEST = 0.94
_SAME_PLACE = 0.1  # as a share of the arrow's length
_NECK = 0.6  # the widest that a shaft is, as a share of the head
_WIDTH, _HEAD = 0.05, 0.15


def with_small_arrows(shapes: Sequence[Shape]) -> list[Shape]:
    """Each such outline becomes a stroke with a head. A fill and its outline become one."""
    result: list[Shape] = []
    arrows: set[tuple[Point, Point]] = set()
    for shape in shapes:
        arrow = _as_arrow(shape)
        if arrow is None:
            result.append(shape)
        elif (ends := (arrow.points[0], arrow.points[1])) not in arrows:
            arrows.add(ends)
            result.append(arrow)
    return result


def _as_arrow(shape: Shape) -> Path | None:
    if isinstance(shape, Polygon):
        color = shape.stroke or shape.fill
    elif isinstance(shape, Path) and not shape.head:
        color = shape.color
    else:
        return None
    if not color or len(shape.points) not in _CORNERS or span(shape.points) > _LARGEST:
        return None
    for angle in range(0, 360, 45):
        turn = rect(1, radians(angle))
        if ends := _ends_if_pointing_right([complex(*point) / turn for point in shape.points]):
            points = tuple((round((end * turn).real, 3), round((end * turn).imag, 3)) for end in ends)
            return Path(
                points=points, color=color, width=_WIDTH, head=_HEAD, level=shape.level, order=shape.order
            )
    return None


def _ends_if_pointing_right(corners: list[complex]) -> tuple[complex, complex] | None:
    """The tail and the tip, if the corners have one tip, two barbs behind it, and a narrower shaft."""
    tip = max(corners, key=lambda corner: corner.real)
    seen = [corner - tip for corner in corners]
    length = -min(corner.real for corner in seen)
    near = _SAME_PLACE * length
    barb = max(seen, key=lambda corner: corner.imag)
    mirrored = all(any(abs(corner.conjugate() - other) < near for other in seen) for corner in seen)
    if not mirrored or barb.imag < near or not near < -barb.real < length - 2 * near:
        return None
    # A tail may end in a point too, but no side leads from it to a barb.
    sides = pairwise([*seen, seen[0]])
    if not any(abs(a - barb) + abs(b) < near or abs(b - barb) + abs(a) < near for a, b in sides):
        return None
    inner = [corner for corner in seen if abs(corner.imag) < _NECK * barb.imag]
    has_neck = any(near < -corner.real < length - near for corner in inner)
    has_shaft = all(corner in inner for corner in seen if corner.real < barb.real - near)
    return (tip - length, tip) if has_neck and has_shaft else None
