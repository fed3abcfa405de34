"""SVG path data and transforms, as plain points."""

import re
from cmath import rect
from math import radians

from gridglot.schema.limits import check_shape_count

_CURVE_STEPS = 10
_MOST_TRANSFORMS = 16
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_OPERATION = re.compile(r"([a-zA-Z]{1,9})\s?\(([^()]*)\)")


def flattened(data: str) -> list[list[complex]]:
    """The points of each piece of a path. A closed piece ends on its first point."""
    from svg.path import Close, Line, Move, parse_path  # seldom needed

    check_shape_count(len(data) // 2)
    pieces: list[list[complex]] = []
    try:
        for segment in parse_path(data):
            if isinstance(segment, Move):
                pieces.append([segment.end])
                continue
            if not isinstance(segment, Line | Close):
                pieces[-1] += [segment.point(step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS)]
            if not (isinstance(segment, Close) and pieces[-1][-1] == segment.end):
                pieces[-1].append(segment.end)
    except (AttributeError, AssertionError) as error:
        raise ValueError("not path data") from error
    return [piece for piece in pieces if len(piece) > 1]


def transformed(points: list[complex], transform: str) -> list[complex]:
    """Points moved by an SVG transform list. Raises ValueError for a skew."""
    operations = _OPERATION.findall(transform)
    if len(operations) > _MOST_TRANSFORMS:
        raise ValueError("too many transforms")
    for name, listed in reversed(operations):
        first, *rest = map(float, _NUMBER.findall(listed))
        if name == "translate":
            across, down, shift = 1 + 0j, 1j, complex(first, *rest)
        elif name == "scale":
            across, down, shift = complex(first), 1j * (rest[0] if rest else first), 0j
        elif name == "rotate":
            across = rect(1, radians(first))
            down, shift = 1j * across, complex(*rest) * (1 - across)
        elif name == "matrix":
            across, down, shift = complex(first, rest[0]), complex(*rest[1:3]), complex(*rest[3:])
        else:
            raise ValueError(f"{name} is not supported")
        points = [across * point.real + down * point.imag + shift for point in points]
    return points


def as_one_ring(rings: list[list[complex]]) -> list[complex] | None:
    """One outline for a shape with holes, joined by cuts of no width. None if no ring is inside the largest."""
    outer, *others = sorted(rings, key=lambda ring: -abs(_area(ring)))
    xs, ys = [point.real for point in outer], [point.imag for point in outer]
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    if not others or not all(left < ring[0].real < right and top < ring[0].imag < bottom for ring in others):
        return None
    joined, clockwise = [*outer, outer[0]], _area(outer) > 0
    for ring in others:
        hole = ring[::-1] if (_area(ring) > 0) == clockwise else ring
        joined += [*hole, hole[0], outer[0]]
    return joined


def _area(ring: list[complex]) -> float:
    return sum((a.conjugate() * b).imag for a, b in zip(ring, [*ring[1:], ring[0]], strict=True))
