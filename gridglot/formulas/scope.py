"""The puzzle's layout as formulas see it: its names, its layers and the entries in them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Literal

from gridglot.formulas.errors import MAX_STEPS, FormulaError
from gridglot.formulas.terms.builder import Builder
from gridglot.formulas.terms.nodes import Term
from gridglot.formulas.values import NOTHING, Layer, Value
from gridglot.schema.board import Board
from gridglot.schema.cells import DIAGONAL, KING, KNIGHT, ORTHOGONAL, Cell, Cells
from gridglot.schema.grid import Grid
from gridglot.schema.layers import LayerSpec

Modifier = Callable[[Cell], Value]
Work = Literal["rules", "built-in rules", "messages"]

_STEPS_BETWEEN_PAUSES = 100_000
_FLAG, _NUMBER = LayerSpec(type="flag"), LayerSpec(type="number")
DIGIT = Layer("digits", _NUMBER)
VALUE = Layer("digits", _NUMBER, modified=True)
REGIONS = Layer("regions", LayerSpec(type="regions"))
LAYERS = {
    "digit": DIGIT,
    "value": VALUE,
    "shaded": Layer("shading", _FLAG),
    "unshaded": Layer("shading", _FLAG, inverted=True),
    "regions": REGIONS,
    "loop": Layer("loop", LayerSpec(type="path")),
}
CONSTANTS: dict[str, Value] = {
    "up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1),
    "up_left": (-1, -1), "up_right": (-1, 1), "down_left": (1, -1), "down_right": (1, 1),
    "orthogonal": ORTHOGONAL, "diagonal": DIAGONAL, "king": KING, "knight": KNIGHT,
    "true": True, "false": False,
}  # fmt: skip


def _diagonals(grid: Grid) -> tuple[Cells, Cells]:
    return grid.ray(Cell(0, 0), (1, 1)), grid.ray(Cell(grid.rows + 1, 0), (-1, 1))


def _rim(grid: Grid) -> Cells:
    return tuple([cell for cell in grid.cells if len(grid.around(cell, ORTHOGONAL)) < len(ORTHOGONAL)])


def _corners(grid: Grid) -> Cells:
    """Each is named by the cell below and to the right of it."""
    return tuple([Cell(row, col) for row in range(1, grid.rows + 2) for col in range(1, grid.cols + 2)])


LAYOUT: dict[str, Callable[[Board], Value]] = {
    "grid": lambda board: board.grid.cells,
    "rows": lambda board: board.grid.all_rows,
    "columns": lambda board: board.grid.all_columns,
    "boxes": lambda board: board.boxes,
    "diagonals": lambda board: _diagonals(board.grid),
    "adjacent": lambda board: board.grid.pairs(ORTHOGONAL),
    "rim": lambda board: _rim(board.grid),
    "corners": lambda board: _corners(board.grid),
    "givens": lambda board: tuple(sorted(board.givens)),
    "digits": lambda board: board.grid.digits,
}


def possible_digits(board: Board) -> tuple[int, ...]:
    """The grid's digits, and any other that the board holds, so that a formula is judged on what is there."""
    return tuple(sorted(set(chain(board.grid.digits, board.digits.values()))))


class Scope(Builder):
    """Formulas that are grounded in one scope share their terms.

    `modifier` gives a cell's value where that is not its digit.
    """

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.grid = board.grid
        self.inside = board.grid.cell_set
        self.modifier: Modifier | None = None
        self._digits = possible_digits(board)
        self.reads_built_in = False
        self._digit_at: dict[Cell, Term] = {}
        self._budgets = {"rules": MAX_STEPS, "built-in rules": _STEPS_BETWEEN_PAUSES, "messages": MAX_STEPS}
        self._work: Work = "built-in rules"
        self.steps_left = _STEPS_BETWEEN_PAUSES
        # Called now and then in work that has no limit, so that a search can stop it.
        self.pause: Callable[[], None] = lambda: None

    @contextmanager
    def working_on(self, work: Work, modifier: Modifier | None) -> Iterator[None]:
        """Each kind of work has its own budget of steps."""
        earlier = self._work, self.modifier
        self._turn_to(work, modifier)
        try:
            yield
        finally:
            self._turn_to(*earlier)

    def _out_of_steps(self) -> None:
        if self._work != "built-in rules":
            super()._out_of_steps()
        self.steps_left = _STEPS_BETWEEN_PAUSES
        self.pause()

    def _turn_to(self, work: Work, modifier: Modifier | None) -> None:
        self._budgets[self._work] = self.steps_left
        self._work, self.steps_left, self.modifier = work, self._budgets[work], modifier

    def suits(self, board: Board) -> bool:
        """Whether formulas would ground on another board just as on this one."""
        own = self.board
        same_puzzle = (board.grid, board.givens, board.rules) == (own.grid, own.givens, own.rules)
        return same_puzzle and board.layer_specs == own.layer_specs and possible_digits(board) == self._digits

    def box_of(self) -> dict[Cell, int]:
        """A setter who speaks of boxes expects some, where a built-in rule means "if there are any"."""
        if not (self.board.boxes or self.reads_built_in):
            raise FormulaError(
                "no rule of this puzzle gives it boxes; for boxes of 2 rows and 3 columns, write tiles(2, 3)"
            )
        return self.board.box_of

    def layer(self, name: str) -> Layer | None:
        spec = self.board.layer_specs.get(name)
        return LAYERS.get(name) if spec is None else Layer(name, spec)

    def value(self, cell: Cell) -> Value:
        if self.modifier and cell in self.inside:
            return self.modifier(cell)
        return self.digit(cell)

    def digit(self, cell: Cell) -> Value:
        found = self._digit_at.get(cell)
        if found is None and cell in self.inside:
            found = self._digit_at[cell] = self.entry("digits", cell, self._digits)
        return found or NOTHING

    def number_at(self, layer: Layer, place: Hashable) -> Value:
        """An entry of a number layer, or an unknown."""
        if layer.name == "digits":
            assert isinstance(place, Cell)
            return self.value(place) if layer.modified else self.digit(place)
        if layer.spec.type == "number" and place not in self.inside:
            return NOTHING
        return self.entry(layer.name, place, layer.spec.numbers(self.grid))

    def flag_at(self, layer: Layer, cell: Cell) -> Term:
        """A cell off the grid is neither shaded nor unshaded."""
        if cell not in self.inside:
            return False
        flag = self.entry(layer.name, cell)
        return self.negation(flag) if layer.inverted else flag

    def pair_at(self, layer: Layer, one: Cell, other: Cell) -> Term:
        """Whether a path steps between two cells, an edge separates them, or they share a region."""
        pair = min(one, other), max(one, other)
        if layer.spec.type == "regions":
            return self.inside.issuperset(pair) and (one == other or self.entry(layer.name, pair))
        places = self.shared(layer.spec, lambda: frozenset(layer.spec.pairs(self.grid)))
        return self.entry(layer.name, pair) if pair in places else False
