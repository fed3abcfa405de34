"""The things drawn on a board, to and from the JSON objects of layers that a link stores them in."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from gridglot.formats.penpa.points import Lattice, steps_between
from gridglot.schema.cells import Point
from gridglot.schema.colors import parse_color, to_rgba
from gridglot.schema.limits import check_shape_count

POINT_LAYERS = ("surface", "number", "numberS", "symbol")
SEGMENT_LAYERS = ("line", "lineE", "wall", "cage", "deletelineE")
PATH_LAYERS = ("thermo", "nobulbthermo", "arrows", "direction", "squareframe", "polygon", "killercages")
# Long segments had layers of their own until 3.2.2.
_OLD_LAYERS = {"freeline": "line", "freelineE": "lineE"}
CROSS = 98
# The custom colour of something that was made invisible.
CLEAR = "#ffffff00"


class Element(NamedTuple):
    """One entry of a layer. Its value, by layer:

    surface: a style, or (style, colour) for each wedge
    number, numberS: (text, style, kind, direction)
    symbol: (variant, family, 1 behind lines or 2 in front), where a variant is a number or flags
    a segment: a style; a path: None
    """

    layer: str
    points: tuple[Point, ...]
    value: Any = None
    color: str | None = None
    spare: bool = False  # in the second slot of its point or segment


def parse_layers(data: object, colors: object, lattice: Lattice, faults: list[str]) -> list[Element]:
    """The elements of a question or answer object. The layer of each unreadable entry goes to `faults`."""
    found: list[Element] = []
    steps = 0  # of paths, beyond the first of each
    tints = colors if isinstance(colors, dict) else {}
    for name, entries in data.items() if isinstance(data, dict) else ():
        if not entries or name.startswith("command_"):
            continue
        layer = _OLD_LAYERS.get(name) or name
        known = PATH_LAYERS if isinstance(entries, list) else POINT_LAYERS + SEGMENT_LAYERS
        if layer not in known or not isinstance(entries, list | dict):
            faults.append(name)
            continue
        check_shape_count(len(found) + steps + len(entries))
        custom = _by_key(tints.get(name))
        for key, value in _by_key(entries).items():
            try:
                element = _element(layer, key, value, custom.get(key), lattice)
            except (ValueError, TypeError, LookupError):
                faults.append(name)
                continue
            if layer == name and element.value is not None:
                found.append(element)
            elif element.points:
                found += unit_segments(element) if layer != name else [element]
                steps += len(element.points) - 2
                check_shape_count(len(found) + steps)
    return found


def _by_key(entries: object) -> dict[Any, Any]:
    if isinstance(entries, list):
        return dict(enumerate(entries))
    return entries if isinstance(entries, dict) else {}


def _element(layer: str, key: Any, value: Any, custom: Any, lattice: Lattice) -> Element:
    if layer in PATH_LAYERS:
        check_shape_count(len(value or ()))
        return Element(layer, tuple(map(lattice.point, value or ())), None, _color(custom))
    if layer == "surface" and isinstance(value, list):
        colors = _by_key(custom)
        value = [(style, _color(colors.get(index))) for index, style in enumerate(value)]
    points = tuple(map(lattice.point, key.removesuffix("E").split(",")[:2]))
    element = Element(layer, points, value, _color(custom) if custom else None, key[-1] == "E")
    is_usual_segment = (
        len(points) == 2 and type(value) is int and 0 <= value < CROSS and layer in SEGMENT_LAYERS
    )
    return element if is_usual_segment else checked(element)


def _color(css: object) -> str | None:
    if not css or not isinstance(css, str):
        return None
    return parse_color(css) or (CLEAR if css.startswith(("rgba", "#", "transparent")) else None)


def checked(element: Element) -> Element:
    """With its value in the usual form. Raises ValueError, TypeError or LookupError if it has none."""
    layer, points, value, color, spare = element
    if layer in PATH_LAYERS and points:
        return Element(layer, points, None, color)
    if layer == "symbol":
        variant = _flags(value[0]) if isinstance(value[0], list | tuple) else _whole(value[0])
        value = (variant, plain(value[1]), _whole(value[2]))
    elif layer in ("number", "numberS"):
        value = _number(layer, value)
    elif layer == "surface" and isinstance(value, list | tuple):
        value = tuple((_whole(style), _color(tint)) for style, tint in value[:24])
    else:
        value = _whole(value)
    single = layer in POINT_LAYERS or (value == CROSS and layer in ("line", "lineE"))
    if len(points) != (1 if single else 2) or not (single or layer in SEGMENT_LAYERS):
        raise ValueError("the wrong number of points")
    return Element(layer, points, value, color, spare)


def _number(layer: str, value: Any) -> tuple[str, int, str, str]:
    text, style, *rest = value
    if layer == "numberS" and len(rest) < 2:
        rest.insert(0, "")
    if isinstance(text, list):
        text = "".join(str(digit) for digit, flag in enumerate(text[:9], 1) if flag == 1)
    return plain(text), _whole(style), plain(rest[0]), plain(rest[1] or "") if len(rest) > 1 else ""


def _whole(value: object) -> int:
    if isinstance(value, str):
        value = int(value)
    if type(value) is not int or abs(value) > 1000:
        raise ValueError("not a style")
    return value


def _flags(values: list[object] | tuple[object, ...]) -> tuple[int, ...]:
    return tuple(int(value == 1) for value in values[:9])


def plain(value: object) -> str:
    """A text or number of the JSON as text that can be encoded. Raises TypeError for anything else."""
    if not isinstance(value, (str, int, float)):
        raise TypeError("not a text")
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def unit_segments(element: Element) -> list[Element]:
    """A segment cut at every centre or vertex that it passes."""
    if len(element.points) != 2:
        return [element]
    points = [element.points[0], *steps_between(*element.points)]
    return [element._replace(points=pair) for pair in pairwise(points)]


def write_layers(elements: Iterable[Element], lattice: Lattice) -> tuple[dict[str, Any], dict[str, Any]]:
    """An object of layers and its object of custom colours. The app needs every layer in both."""
    data, colors = _empty_layers(), _empty_layers()
    number = lattice.number
    for layer, points, value, color, spare in elements:
        if value is None:
            data[layer].append([number(point) for point in points])
            colors[layer].append(color and _css(color))
            continue
        if len(points) == 1:
            key = f"{number(points[0])}{'E' * spare}"
        else:
            first, last = number(points[0]), number(points[1])
            key = f"{first},{last}" if (first < last) != spare else f"{last},{first}"
        if isinstance(value, tuple) and layer == "surface":
            colors[layer][key] = [tint and _css(tint) for _, tint in value]
        elif color:
            colors[layer][key] = _css(color)
        data[layer][key] = _stored(layer, value) if isinstance(value, tuple) else value
    return data, colors


def _empty_layers() -> dict[str, Any]:
    return {name: {} for name in POINT_LAYERS + SEGMENT_LAYERS} | {name: [] for name in PATH_LAYERS}


def _stored(layer: str, value: tuple[Any, ...]) -> list[Any]:
    if layer == "symbol":
        return list(value)
    if layer == "surface":
        return [style for style, _ in value]
    text, style, kind, direction = value
    stored = [[int(digit in text) for digit in "123456789"] if kind == "7" else text, style]
    if layer == "number":
        stored.append(kind)
    if direction:
        stored.append(direction)
    return stored


@lru_cache(maxsize=256)
def _css(color: str) -> str:
    red, green, blue, alpha = to_rgba(color)
    return f"rgba({red},{green},{blue},{alpha:.3g})"
