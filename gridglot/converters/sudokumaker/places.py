"""Sudoku Maker's numbers for cells, edges and corners, and the lines that its paths join into."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gridglot.schema import Cell, Cells, Grid, GridglotError, Pair


def _checked(cells: Cells, grid: Grid, what: str, number: int) -> Cells:
    if number < 0 or not grid.cell_set.issuperset(cells):
        raise GridglotError(
            f"the Sudoku Maker document names {what} {number}, which is not inside its "
            f"{grid.rows} x {grid.cols} grid; save it again from the app"
        )
    return cells


def cells_of(numbers: Iterable[int], grid: Grid) -> Cells:
    return tuple(
        _checked((Cell(n // grid.cols + 1, n % grid.cols + 1),), grid, "cell", n)[0] for n in numbers
    )


def edge(number: int, grid: Grid) -> Pair:
    """Each row numbers the edges left of its cells, then those below them."""
    row, rest = divmod(number, 2 * grid.cols)
    cell = Cell(row + 1, rest % grid.cols + 1)
    pair = (cell.shifted((0, -1)), cell) if rest < grid.cols else (cell, cell.shifted((1, 0)))
    _checked(pair, grid, "edge", number)
    return pair


def corner(number: int, grid: Grid) -> Cells:
    """The cells round it: fewer than four on the grid's border."""
    row, col = divmod(number, grid.cols + 1)
    around = grid.around(Cell(row, col), ((0, 0), (0, 1), (1, 0), (1, 1)))
    return _checked(around or (Cell(row, col),), grid, "corner", number)


def outer_cell(number: int, grid: Grid) -> Cell:
    return Cell(*divmod(number, grid.cols + 2))


def cell_numbers(cells: Iterable[Cell], grid: Grid) -> list[int]:
    return [(row - 1) * grid.cols + col - 1 for row, col in cells]


def edge_number(pair: Pair, grid: Grid) -> int | None:
    """None if the cells do not share a side."""
    first, second = sorted(pair)
    row_start = 2 * grid.cols * (first.row - 1)
    if second == first.shifted((0, 1)):
        return row_start + first.col
    return row_start + grid.cols + first.col - 1 if second == first.shifted((1, 0)) else None


def corner_number(cells: Cells, grid: Grid) -> int | None:
    """None if the cells are not a 2x2."""
    row, col = min(cells)
    number = row * (grid.cols + 1) + col
    return number if sorted(cells) == sorted(corner(number, grid)) else None


def outer_number(cell: Cell, grid: Grid) -> int | None:
    """None if the cell is not next to the grid."""
    is_near = 0 <= cell.row <= grid.rows + 1 and 0 <= cell.col <= grid.cols + 1
    return cell.row * (grid.cols + 2) + cell.col if is_near else None


def networks(paths: Iterable[Cells]) -> Iterator[dict[Cell, set[Cell]]]:
    """Each group of paths that share cells, as its cells' neighbours."""
    near: dict[Cell, set[Cell]] = defaultdict(set)
    for path in paths:
        near.setdefault(path[0], set())
        for first, second in pairwise(path):
            if first != second:
                near[first].add(second)
                near[second].add(first)
    left = set(near)
    for start in list(near):
        group = [start] if start in left else []
        left.discard(start)
        for cell in group:
            group += sorted(near[cell] & left)
            left -= near[cell]
        if group:
            yield {cell: near[cell] for cell in group}


def single_path(network: dict[Cell, set[Cell]]) -> Cells | None:
    """The network as one line or loop; None if it forks."""
    if any(len(near) > 2 for near in network.values()):
        return None
    ends = [cell for cell, near in network.items() if len(near) < 2]
    walk = [(ends or list(network))[0]]
    while len(walk) < len(network):
        walk.append(min(network[walk[-1]].difference(walk[-2:])))
    return tuple(walk if ends else [*walk, walk[0]])
