"""Small puzzles for the tests of verdicts, solution files and codes."""

from gridglot import Puzzle
from gridglot.schema.grid import default_boxes

SMALL = ["1234", "3412", "2143", "4321"]
OTHER = ["1234", "3421", "2143", "4312"]
NINE = ["".join(str((3 * (r % 3) + r // 3 + 2 * c + 4) % 9 + 1) for c in range(9)) for r in range(9)]
SHADING = ["##..", "##..", "....", "...."]
REGIONS = ["AABB", "AABB", "CCDD", "CCDD"]
LOOP = ["R3C3", "R3C4", "R4C4", "R4C3"]


def plain(size, *rules, **fields):
    return Puzzle.model_validate({"grid": {"rows": size, "cols": size}, "rules": rules, **fields})


def latin(size, *rules, **fields):
    return plain(size, {"kind": "rows"}, {"kind": "columns"}, *rules, **fields)


def sudoku(size, *rules, **fields):
    return latin(size, {"kind": "boxes", "boxes": default_boxes(size)}, *rules, **fields)


def layered(**fields):
    """It needs all four layers, and SMALL, SHADING, REGIONS and LOOP solve it."""
    kinds = ("single-loop", "loop-avoids-shading", "chaos-construction")
    return latin(4, *({"kind": kind} for kind in kinds), **fields)


def with_layer(name, spec, *formulas, size=2, digits=False, **fields):
    """A puzzle whose rules are formulas about one named layer."""
    rules = [{"kind": "formula", "holds": formula} for formula in formulas]
    return (latin if digits else plain)(size, *rules, layers={name: spec}, **fields)


def flags(*rows, look=None):
    return {"type": "flag", "look": look, "rows": rows}
