"""Functions that find cells by where they lie."""

from collections.abc import Sequence

from gridglot.formulas.arithmetic import fixed_whole
from gridglot.formulas.choices import in_each_case
from gridglot.formulas.functions.registry import function
from gridglot.formulas.scope import Scope
from gridglot.formulas.values import NOTHING, Value
from gridglot.schema.cells import KING, ORTHOGONAL, Cell, Cells, Offset
from gridglot.schema.mark_facts import Line

_CLOCKWISE = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


@function("at(row, col)")
def at(scope: Scope, row: int, col: int) -> Cell:
    return Cell(row, col)


def _house(scope: Scope, houses: Sequence[Cells], number: Value) -> Value:
    return in_each_case(
        scope, fixed_whole(scope, number), lambda n: houses[n - 1] if 1 <= n <= len(houses) else NOTHING
    )


@function("row(which)")
def row(scope: Scope, which: Value) -> Value:
    return _house(scope, scope.grid.all_rows, which.row if isinstance(which, Cell) else which)


@function("column(which)")
def column(scope: Scope, which: Value) -> Value:
    return _house(scope, scope.grid.all_columns, which.col if isinstance(which, Cell) else which)


@function("box(which)")
def box(scope: Scope, which: Value) -> Value:
    box_of = scope.box_of()
    return _house(scope, scope.board.boxes, box_of.get(which, -1) + 1 if isinstance(which, Cell) else which)


@function("given(c)")
def given(scope: Scope, cell: Cell) -> Value:
    return scope.board.givens.get(cell, NOTHING)


@function("shift(c, direction[, n])")
def shift(scope: Scope, cell: Cell, direction: Offset, times: int = 1) -> Cell:
    return cell.shifted(direction, times)


@function("ray(c, direction)")
def ray(scope: Scope, cell: Cell, direction: Offset) -> Cells:
    scope.spend(max(scope.grid.rows, scope.grid.cols))
    return scope.grid.ray(cell, direction)


@function("neighbours(c)")
def neighbours(scope: Scope, cell: Cell) -> Cells:
    return around(scope, cell, ORTHOGONAL)


@function("around(c[, moves])")
def around(scope: Scope, cell: Cell, moves: tuple[Offset, ...] = KING) -> Cells:
    scope.spend(len(moves))
    return scope.grid.around(cell, moves)


@function("ring(c)")
def ring(scope: Scope, cell: Cell) -> Line:
    scope.spend(len(_CLOCKWISE))
    cells = tuple([cell.shifted(way) for way in _CLOCKWISE])
    return Line.along(cells, ((*cells, cells[0]),))


@function("apart(moves)")
def apart(scope: Scope, moves: tuple[Offset, ...]) -> Value:
    scope.spend(len(moves) * len(scope.inside))
    return scope.grid.pairs(moves)


@function("blocks(height, width)")
def blocks(scope: Scope, height: int, width: int) -> Value:
    if not (1 <= height <= scope.grid.rows and 1 <= width <= scope.grid.cols):
        return ()
    scope.spend(height * width * len(scope.inside))
    offsets = tuple([(down, right) for down in range(height) for right in range(width)])
    found = (scope.grid.around(cell, offsets) for cell in scope.grid.cells)
    return tuple([block for block in found if len(block) == len(offsets)])


@function("tiles(height, width)")
def tiles(scope: Scope, height: int, width: int) -> Value:
    every = blocks(scope, height, width)
    return tuple([block for block in every if (block[0].row - 1) % height == (block[0].col - 1) % width == 0])
