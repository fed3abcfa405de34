"""Fog: the cells lit at the start, and what lifts the rest."""

import re

from gridglot.converters.sudokupad.canvas import CellBlock
from gridglot.converters.sudokupad.style import TOOL
from gridglot.converters.sudokupad.values import cells_in, words
from gridglot.formats.sudokupad import Part, SudokuPadDocument
from gridglot.schema import Cell, Cells, Fog, FogTrigger, Puzzle
from gridglot.schema.limits import check_shape_count

# The extra that names the margin's cells under fog, since the model's fog covers only the grid.
FOGGED_MARGIN = "foggedMargin"

_LIGHT = re.compile(r"foglight(?:$|:(.*))", re.IGNORECASE | re.DOTALL)
_BLOCK = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})(?:-r([0-9]{1,3})c([0-9]{1,3}))?")


def take_fog(document: SudokuPadDocument, canvas: CellBlock, area: CellBlock) -> Fog | None:
    """The fog, if there is any. The cages and labels that stand for it are taken out of the document."""
    lit = cells_in(document.get("foglight"), area.top, area.left)
    foggy = "foglight" in document or "triggereffect" in document
    labels = {
        (int(part["center"][0]) + 1 - area.top, int(part["center"][1]) + 1 - area.left): index
        for index, part in enumerate(document.get("overlays", ()))
        if type(text := part.get("text")) is str and "FOGLIGHT" in text
    }
    references = _References(canvas, area)
    cages, used = [], set()
    for cage in document.get("cages", ()):
        light = _LIGHT.match(value) if type(value := cage.get("value")) is str else None
        cells = cells_in(cage.get("cells"), area.top, area.left) if light or labels else []
        if light:
            lit += [*cells, *references.cells(light[1] or "")]
        elif cells and value is None and min(cells) in labels:
            lit += cells
            used.add(labels[min(cells)])
        else:
            cages.append(cage)
            continue
        foggy = True
    if not foggy:
        return None
    document["cages"] = cages
    document["overlays"] = [
        part for index, part in enumerate(document.get("overlays", ())) if index not in used
    ]
    triggers = tuple(
        FogTrigger(
            cells=references.cells(words(entry["trigger"]["cell"])),
            clears=references.cells(words(entry["effect"]["cells"])),
        )
        for entry in document.get("triggereffect", ())
        if is_fog_effect(entry)
    )
    return Fog(lit=tuple(sorted(set(lit))), triggers=triggers if "triggereffect" in document else None)


def fogged_margin(puzzle: Puzzle) -> list[Cell]:
    names = (puzzle.extras or {}).get(TOOL, {}).get(FOGGED_MARGIN)
    found = re.findall(r"R(-?[0-9]{1,3})C(-?[0-9]{1,3})", str(names))
    return [Cell(int(row), int(col)) for row, col in found]


def is_fog_effect(entry: Part) -> bool:
    return isinstance(effect := entry.get("effect"), dict) and effect.get("type") == "foglight"


class _References:
    """Reads cells and blocks such as r1c1r2c1-r3c3, which count from the canvas."""

    def __init__(self, canvas: CellBlock, area: CellBlock) -> None:
        self.canvas, self.area, self.count = canvas, area, 0

    def cells(self, text: str) -> Cells:
        found: list[Cell] = []
        for row, col, last_row, last_col in _BLOCK.findall(text):
            top, bottom = sorted((int(row), int(last_row or row)))
            left, right = sorted((int(col), int(last_col or col)))
            block = [
                Cell(r - self.area.top, c - self.area.left)
                for r in range(max(top, 1), min(bottom, self.canvas.rows) + 1)
                for c in range(max(left, 1), min(right, self.canvas.cols) + 1)
            ]
            self.count += len(block)
            check_shape_count(self.count)
            found += block
        return tuple(found)


def put_fog(document: SudokuPadDocument, fog: Fog, canvas: CellBlock) -> None:
    """`canvas` is counted from the playing grid."""

    def references(cells: Cells) -> str:
        return "".join(f"r{c.row - canvas.top}c{c.col - canvas.left}" for c in cells if canvas.holds(c))

    document["foglight"] = [canvas.place(cell) for cell in fog.lit if canvas.holds(cell)]
    if fog.triggers is not None:
        document["triggereffect"] = [
            {
                "trigger": {"type": "cellvalue", "cell": references(trigger.cells)},
                "effect": {"type": "foglight", "cells": references(trigger.clears)},
            }
            for trigger in fog.triggers
        ]
