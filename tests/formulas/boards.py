"""Small boards written as text, and formulas judged on them."""

from itertools import pairwise

from gridglot.formulas import ground, parse
from gridglot.rules import Boxes
from gridglot.schema import Board, Cell, Grid
from gridglot.schema.cells import parse_cell
from gridglot.schema.grid import default_boxes
from gridglot.schema.layers import LayerSpec

SUDOKU = "1234 3412 2143 4321"


def cells(text):
    return tuple(map(parse_cell, text.split()))


def by_cell(text, read):
    rows = enumerate(text.split(), 1)
    return {Cell(r, c): read(sign) for r, row in rows for c, sign in enumerate(row, 1) if sign != "?"}


def steps(text):
    return tuple((min(pair), max(pair)) for pair in pairwise(cells(text)))


def board(digits=SUDOKU, shading="", regions="", loop=None, **layers):
    """A named layer is given as (its description, its entries)."""
    rows = digits.split()
    grid = Grid(rows=len(rows), cols=len(rows[0]), digits=(1, 2, 3, 4))
    return Board(
        grid,
        [Boxes(boxes=default_boxes(4))] if (grid.rows, grid.cols) == (4, 4) else [],
        digits=by_cell(digits, int),
        shading=by_cell(shading, "#".__eq__),
        regions=by_cell(regions, str),
        loop=loop and steps(loop),
        layer_specs={name: LayerSpec(**spec) for name, (spec, _) in layers.items()},
        layers={name: entries for name, (_, entries) in layers.items()},
    )


def truth(text, on=None, define=None, value=None, **names):
    on = on or board()
    return ground(parse(text, define), on, names, value and parse(value)).truth(on)


def messages(text, on=None, message="", **names):
    on = on or board()
    return [failure.text for failure in ground(parse(text, None, message), on, names).failures(on, message)]
