"""Elements as JSON in extras, so that Penpa+ to Penpa+ gives back the very same symbols."""

from typing import Any

from gridglot.formats.penpa import Element
from gridglot.formats.penpa.elements import CLEAR, checked
from gridglot.formats.penpa.points import is_point
from gridglot.schema.base import Extras
from gridglot.schema.colors import parse_color
from gridglot.schema.limits import MAX_REACH

TOOL = "penpa"


def hints(extras: Extras) -> dict[str, Any]:
    return (extras or {}).get(TOOL, {})


def to_json(element: Element) -> dict[str, Any]:
    data = {"layer": element.layer, "at": _as_lists(element.points), "value": _as_lists(element.value)}
    return data | {name: value for name in ("color", "spare") if (value := getattr(element, name))}


def _as_lists(value: Any) -> Any:
    return [_as_lists(item) for item in value] if isinstance(value, tuple) else value


def from_json(data: Any) -> Element | None:
    """None for anything that `to_json` cannot have written: extras can be edited by hand."""
    try:
        points = tuple((round(float(x), 2), round(float(y), 2)) for x, y in data["at"])
        if not all(max(map(abs, point)) < MAX_REACH / 4 and is_point(point) for point in points):
            return None
        color = data.get("color")
        color = color if color == CLEAR else color and parse_color(color)
        return checked(
            Element(data["layer"], points, data["value"], color or None, data.get("spare") is True)
        )
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        return None


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
