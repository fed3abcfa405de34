"""Texts and cages as cosmetics."""

from gridglot.converters.common.text_size import text_middle
from gridglot.converters.fpuzzles import parts
from gridglot.converters.fpuzzles.metadata import is_instruction
from gridglot.converters.fpuzzles.writing.entries import Entries, css
from gridglot.converters.fpuzzles.writing.stacking import Stack
from gridglot.schema import CageOutline, Text
from gridglot.schema.colors import BLACK, color_distance

_FAINT = 70  # a difference in colour below which a text is hard to read
_OUTLINED_TEXT = "#8c8c8c"  # shows on white and on black
_SMALLEST_SIZE = 0.001  # the site takes a size of 0 for its default
_NEAR_EDGE = 0.1
_LONGEST_SIGN = 2  # characters
_CAGE_LABEL_SIZE = 0.18
_SAME_SIZE = 0.001


class TextWriter:
    """Each method says whether the shape could be drawn."""

    def __init__(self, out: Entries, stack: Stack) -> None:
        self.out, self.site, self.stack = out, out.site, stack

    def cage(self, shape: CageOutline) -> bool:
        cells = sorted(filter(self.site.holds, shape.cells))
        if not cells:
            return False
        if len(cells) < len(shape.cells):
            self.out.changes["cut off at the edge of the grid"] = "serious"
        if shape.color and not shape.dashed:
            self.out.changes["outlined with dashes instead of a solid line"] = "cosmetic"
        fields = {
            "cells": self.site.names(cells),
            "outlineC": css(shape.color),
            "fontC": css(shape.label_color),
        }
        if is_instruction(shape.label):
            corner = cells[0].col - 0.9, cells[0].row - 0.8
            self.text(
                Text(
                    center=corner,
                    text=shape.label,
                    size=_CAGE_LABEL_SIZE,
                    color=shape.label_color,
                    align="left",
                )
            )
        elif shape.label:
            fields["value"] = shape.label
        self.out.add("cage", **fields)
        return True

    def text(self, shape: Text) -> bool:
        if not self.site.reaches(shape.center):
            return not shape.text.strip()
        if not shape.text.strip():
            return True
        ink = self._ink(shape)
        if ink == shape.color and self._as_label(shape):
            return True
        rows = [row.rstrip(parts.MORE_LINES) for row in shape.text.split("\n")]
        x, y = text_middle(shape)
        if (
            shape.halo
            and len(shape.text) <= _LONGEST_SIGN
            and min(abs(x - round(x)), abs(y - round(y))) < _NEAR_EDGE
        ):
            self.out.add_area("circle", (x, y), (shape.size, shape.size), shape.halo, None, parts.HALO)
        fields = {"fontC": css(ink), "size": max(round(shape.size / parts.FONT, 4), _SMALLEST_SIZE)}
        for index, row in enumerate(rows):
            at = x, y + (index - (len(rows) - 1) / 2) * shape.size * parts.LINE_HEIGHT
            value = row + parts.MORE_LINES if index < len(rows) - 1 else row or " "
            turned = {"angle": shape.angle} if shape.angle else {}
            self.out.add("text", cells=self.out.place(at), value=value, **fields, **turned)
        return True

    def _ink(self, shape: Text) -> str:
        """The site cannot outline a text. One that would not show without its outline becomes grey."""
        if shape.halo is None or color_distance(shape.color, shape.halo) < _FAINT:
            return shape.color
        if color_distance(shape.color, self.stack.ground(shape.center, self.out.height)) >= _FAINT:
            return shape.color
        self.out.changes["grey, since f-puzzles cannot outline a text"] = "cosmetic"
        return _OUTLINED_TEXT

    def _as_label(self, shape: Text) -> bool:
        """Makes it the value of the circle or rectangle that it lies in, if it would look the same there."""
        for key in ("circle", "rectangle"):
            for area in self.out.lists.get(key, [])[-1:]:
                fits = (
                    abs(parts.label_size(self.site.size, area["width"], shape.text) - shape.size) < _SAME_SIZE
                )
                free = area["fontC"] == BLACK and "value" not in area and area.get("angle", 0) == shape.angle
                if (
                    fits
                    and free
                    and "\n" not in shape.text
                    and area["cells"] == self.site.cells_at(shape.center)
                ):
                    area.update(value=shape.text, fontC=css(shape.color))
                    return True
        return False
