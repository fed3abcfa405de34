"""Small drawn puzzles, as a reader would hand them to recognition."""

import re

from gridglot.recognition import recognise
from gridglot.rules.houses import Boxes, Columns, Rows
from gridglot.schema import CageOutline, CellFill, Ellipse, Grid, Path, Puzzle, Rectangle, Text
from gridglot.schema.cells import middle, parse_cell
from gridglot.schema.grid import default_boxes

GREY, GREEN, PURPLE, BLUE, RED = "#cfcfcf", "#a3e048", "#d23be7", "#34bbe6", "#e6261f"
GRID = Grid(rows=9, cols=9)
HOUSES = (Rows(), Columns(), Boxes(boxes=default_boxes(9)))


def cells(names):
    return tuple(parse_cell(name) for name in names.split())


def line(names, color=GREY, **style):
    return Path(points=tuple(cell.center for cell in cells(names)), color=color, **style)


def circle(names, fill="#ffffff", size=0.8, stroke=None):
    return Ellipse(center=middle(cells(names)), width=size, height=size, fill=fill, stroke=stroke)


def square(names, fill=GREY, size=0.7, **style):
    return Rectangle(center=middle(cells(names)), width=size, height=size, fill=fill, **style)


def dot(names, fill="#ffffff"):
    return circle(names, fill, 0.3, "#000000")


def text(names, words, **style):
    return Text(center=middle(cells(names)), text=words, **style)


def cage(names, label=""):
    return CageOutline(cells=cells(names), label=label)


def fills(names, color=GREY):
    return [CellFill(cell=cell, color=color) for cell in cells(names)]


def thermo(names, color=GREY):
    return [line(names, color, width=0.3), circle(names.split()[0], color)]


def arrow(names):
    return [line(names, head=0.3, width=0.05), circle(names.split()[0], stroke=GREY)]


def read(rules_text, *shapes, declared=HOUSES, solution=None, **options):
    puzzle = Puzzle(grid=GRID, rules_text=rules_text, drawing=shapes, rules=declared, solution=solution)
    return recognise(puzzle, **options)


def brief(rule):
    """Such as "whisper R1C1 R1C2 5"."""
    values = rule.model_dump(mode="json", include=set(rule.parameters()), exclude_none=True).values()
    return " ".join([rule.kind, *re.findall(r"[\w-]+", str(list(values)))])


def variant_rules(puzzle):
    return sorted(
        brief(rule) for rule in puzzle.rules if rule.kind not in ("rows", "columns", "boxes", "digits")
    )
