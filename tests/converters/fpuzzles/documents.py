"""Puzzles to write, and the documents that they become."""

import json

from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.fpuzzles import write
from gridglot.schema import (
    Puzzle,
)
from gridglot.schema.cells import parse_cell
from gridglot.schema.grid import default_boxes

PATH = ["R1C1", "R1C2", "R2C3"]
PAIR = ["R1C1", "R1C2"]
CELLS = tuple(map(parse_cell, PATH))
RED = "#ff0000"
HOUSES = [{"kind": "rows"}, {"kind": "columns"}, {"kind": "boxes", "boxes": default_boxes(9)}]


def sudoku(*rules, **fields):
    return Puzzle.model_validate({"grid": {"rows": 9, "cols": 9}, "rules": [*HOUSES, *rules], **fields})


def written(puzzle):
    result = write(puzzle, WriteOptions(document=True))
    return json.loads(result.text), [loss.code for loss in result.losses]


def keys_of(puzzle):
    return written(puzzle)[0].keys() - {"size", "grid"}
