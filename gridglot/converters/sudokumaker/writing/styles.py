"""The style that makes a constraint look as the setter drew its rule."""

from collections.abc import Iterable
from typing import Any

from gridglot.converters.sudokumaker.styles import DEFAULT_STYLES
from gridglot.formats.sudokumaker import Type
from gridglot.recognition.marks import find_marks
from gridglot.rules.lines import Renban
from gridglot.schema import CageOutline, CellFill, Ellipse, Grid, Mark, Path, Rectangle, Rule, Shape, Text
from gridglot.schema.colors import color_name

INVISIBLE = "#00000000"
# The app always draws these, whatever the style says.
ALWAYS_SHOWN = (Type.DIFFERENCE, Type.RATIO, Type.XV, Type.QUADRUPLES, Type.MAXIMUM, Type.MINIMUM)
# Settings that the app stores, and that the reader has no use for.
_UNREAD: dict[int, dict[str, Any]] = {
    Type.EXTRA_REGION: {"offset": 0.1},
    Type.QUADRUPLES: {"singleLine": False},
}
_FILLED = (Type.MAXIMUM, Type.MINIMUM, Type.CLONES, Type.EXTRA_REGION, Type.ROW_INDEXER, Type.COLUMN_INDEXER)


def has_native_look(rule: Rule, grid: Grid) -> bool:
    """Whether the setter drew it as the sort of mark that the app draws, which the rules text may name."""
    if rule.shapes is None or not (usual := rule.draw(grid)):
        return not rule.shapes
    drawn = find_marks(rule.shapes, grid).marks
    if type(rule) is Renban and any(len(mark.paths) > 1 for mark in drawn):
        return False  # its cells are not in the order of a line
    plain = rule.model_copy(update={"shapes": None}).draw(grid) if rule.mark == "dot" else usual
    return _sorts(drawn) == _sorts(find_marks(plain, grid).marks, ignore_frame=True)


def _sorts(marks: Iterable[Mark], *, ignore_frame: bool = False) -> set[tuple[str, ...]]:
    return {
        (mark.kind, color_name(mark.color or INVISIBLE), mark.label, mark.frame)
        if mark.kind in ("dot", "letter")
        else (mark.kind, "" if ignore_frame or not mark.place else mark.frame)
        for mark in marks
    }


def style_of(number: Type, rule: Rule) -> dict[str, Any]:
    """The app's default style, with the colours and sizes of the setter's shapes."""
    found: dict[str, Any] = {}
    for shape in reversed(rule.shapes or ()):
        found |= _values(number, shape)
    if rule.shapes is None and rule.mark in ("line", "thermometer"):
        found["color"] = rule.shown_color()  # one type can stand for rules whose usual colours differ
    return _nested(
        number, {key: value or INVISIBLE if _is_color(key) else value for key, value in found.items()}
    )


def invisible_style(number: Type) -> dict[str, Any]:
    return _nested(number, dict.fromkeys(filter(_is_color, DEFAULT_STYLES.get(number, {})), INVISIBLE))


def _is_color(key: str) -> bool:
    return key.endswith(("color", "fill"))


def _values(number: Type, shape: Shape) -> dict[str, Any]:
    """What a shape says for every style that it could be a part of."""
    if isinstance(shape, CellFill):
        return {"color": shape.color}
    if isinstance(shape, CageOutline):
        return {"cage.color": shape.color, "text.color": shape.label_color}
    if isinstance(shape, Text):
        return {"color": shape.color, "text.color": shape.color}
    if isinstance(shape, Path) and number not in _FILLED:
        line = {"color": shape.color, "thickness": shape.width}
        return _under(("", "lines.", "arrow."), line) | ({"arrow.headSize": shape.head} if shape.head else {})
    if not isinstance(shape, Ellipse | Rectangle):
        return {}
    size = min(shape.width, shape.height)
    if number == Type.THERMOMETERS:
        return {"bulbRadius": size / 2}
    area = {"fill": shape.fill, "stroke.color": shape.stroke, "stroke.thickness": shape.stroke_width}
    if number != Type.LOCKOUT:  # a diamond is measured otherwise
        area["size"] = size
    return _under(("", "bulb.", "endPoints."), area) | {"color": shape.fill or shape.stroke}


def _under(prefixes: Iterable[str], values: dict[str, Any]) -> dict[str, Any]:
    return {prefix + key: value for prefix in prefixes for key, value in values.items()}


def _nested(number: Type, values: dict[str, Any]) -> dict[str, Any]:
    style: dict[str, Any] = {}
    for key, default in DEFAULT_STYLES.get(number, {}).items():
        *parents, name = key.split(".")
        part = style
        for parent in parents:
            part = part.setdefault(parent, {})
        part[name] = values.get(key, default)
    return style | _UNREAD.get(number, {})
