"""Puzzles to write, and the parts of the links that they become."""

import json

from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.penpa import write
from gridglot.schema import (
    Grid,
    Puzzle,
)
from tests.converters.penpa.links import Board, unpacked

B = Board()
GRID = Grid(rows=4, cols=4)
SOLVE, EDIT = WriteOptions(), WriteOptions(penpa_mode="edit")


def written(*shapes, options=SOLVE, **fields):
    return write(Puzzle(**{"grid": GRID, "drawing": shapes, **fields}), options)


def layers(result):
    """The question's layers that hold something."""
    return {
        name: entries for name, entries in json.loads(unpacked(result.text).split("\n")[3]).items() if entries
    }


def line_of(result, number):
    return unpacked(result.text).split("\n")[number]
