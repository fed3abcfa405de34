"""The fuzz target for formulas: parse one, lay it on a small puzzle, judge answers by it and say why they fail."""

import re
from collections.abc import Iterator
from functools import cache

import gridglot
from gridglot.formulas import parse, reference
from gridglot.formulas.functions import FUNCTIONS
from gridglot.rules import Boxes, FormulaRule
from gridglot.schema import Grid, LayerSpec, Puzzle, Solution
from gridglot.schema.grid import default_boxes

_MARKS = (
    {
        "kind": "line",
        "cells": ["R1C1", "R1C2", "R2C2"],
        "paths": [["R1C1", "R1C2", "R2C2", "R1C1"]],
        "label": "7",
    },
    {"kind": "outside", "cells": ["R1C2", "R2C2"], "place": "R0C2", "direction": (1, 0), "label": "3"},
)
_ARGUMENTS = {
    "c": "cell", "a": "R1C1", "b": "R2C2", "start": "R1C1", "end": "R3C3", "cells": "rows[1]", "list": "cells",
    "items": "shaded", "lists": "rows", "within": "shaded", "edges": "fence", "direction": "down", "moves": "king",
    "pairs": "adjacent", "groups": "boxes",
}  # fmt: skip


@cache
def _layout() -> tuple[Puzzle, list[Solution]]:
    layers = {
        "fence": LayerSpec(type="edges"),
        "zone": LayerSpec(type="regions"),
        "total": LayerSpec(type="unknown"),
    }
    puzzle = Puzzle(grid=Grid(rows=4, cols=4), rules=[Boxes(boxes=default_boxes(4))], layers=layers)
    finished = {
        "digits": ["1234", "3412", "2143", "4321"],
        "shading": ["##..", ".#.#", ".#.#", "...."],
        "regions": ["AABB", "ACCB", "ACCB", "DDDD"],
        "loop": ["R1C1", "R1C2", "R2C2", "R2C1"],
    }
    return puzzle, list(
        map(Solution.model_validate, (finished, {"digits": ["12..", "..1.", "....", "4..."]}))
    )


def try_formula(data: bytes) -> None:
    """The text is a formula, and after each semicolon its message and then a definition."""
    holds, message, defined, *_ = [*data.decode("utf-8", "replace").split(";"), "", ""]
    define = {"f(x)": defined} if defined else {}
    parse(holds, define, message)
    rule = FormulaRule.model_validate({"holds": holds, "message": message, "define": define, "marks": _MARKS})
    puzzle, answers = _layout()
    for answer in answers:
        gridglot.verify(puzzle.with_rules(rule), answer).model_dump_json()


def formula_seeds(real: list[str]) -> Iterator[str]:
    yield from re.findall(r"`([^`\n]{12,})`", reference())
    yield "all(f(w) for w in windows(cells, 2));{w} sum to {sum(w)};sum(x) % 5 == total"
    for function in FUNCTIONS.values():
        name, *parameters = re.findall(r"\w+", function.usage)
        call = f"{name}({', '.join(_ARGUMENTS.get(parameter, 'R1C2') for parameter in parameters)})"
        yield from (f"not {call}", f"{call} == 3")
