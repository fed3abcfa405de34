"""Shapes and rules, moved by whole cells."""

from typing import Any

from gridglot.schema import CageOutline, Cell, CellFill, Path, Polygon, Rule, Shape
from gridglot.schema.cells import Offset


def moved_shape(shape: Shape, offset: Offset) -> Shape:
    down, right = offset
    update: dict[str, Any]
    if isinstance(shape, Path | Polygon):
        update = {"points": tuple((x + right, y + down) for x, y in shape.points)}
    elif isinstance(shape, CageOutline):
        update = {"cells": _moved_cells(shape.cells, offset)}
    elif isinstance(shape, CellFill):
        update = {"cell": shape.cell.shifted(offset)}
    else:
        update = {"center": (shape.center[0] + right, shape.center[1] + down)}
    # The extras hold how one tool stored it, which is in the old place.
    return shape.model_copy(update={**update, "extras": None})


def moved_rule(rule: Rule, offset: Offset) -> Rule:
    fields = {name: _moved_cells(value, offset) for name, value in rule.parameters().items()}
    shapes = rule.shapes and tuple(moved_shape(shape, offset) for shape in rule.shapes)
    return rule.model_copy(update={**fields, "shapes": shapes, "other_readings": ()})


def _moved_cells(value: Any, offset: Offset) -> Any:
    if isinstance(value, Cell):
        return value.shifted(offset)
    return tuple(_moved_cells(item, offset) for item in value) if type(value) is tuple else value
