"""The canonical model. It imports nothing else of gridglot."""

from gridglot.schema.board import Board
from gridglot.schema.cells import Cell, Cells, Pair, Point
from gridglot.schema.entries import LayerEntries
from gridglot.schema.errors import GridglotError
from gridglot.schema.grid import Grid
from gridglot.schema.layers import LayerSpec
from gridglot.schema.loss import Loss
from gridglot.schema.marks import Mark
from gridglot.schema.puzzle import Fog, FogTrigger, Pencil, Puzzle, Unexplained
from gridglot.schema.rule import REGISTRY, Rule, UnknownRule, Violation
from gridglot.schema.shapes import CageOutline, CellFill, Ellipse, Path, Polygon, Rectangle, Shape, Text
from gridglot.schema.solution import ShadingKey, Solution
from gridglot.schema.wording import Wording

__all__ = [
    "REGISTRY",
    "Board",
    "CageOutline",
    "Cell",
    "CellFill",
    "Cells",
    "Ellipse",
    "Fog",
    "FogTrigger",
    "Grid",
    "GridglotError",
    "LayerEntries",
    "LayerSpec",
    "Loss",
    "Mark",
    "Pair",
    "Path",
    "Pencil",
    "Point",
    "Polygon",
    "Puzzle",
    "Rectangle",
    "Rule",
    "ShadingKey",
    "Shape",
    "Solution",
    "Text",
    "Unexplained",
    "UnknownRule",
    "Violation",
    "Wording",
]
