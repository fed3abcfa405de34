"""What the constraints say of the grid as a whole: its size, digits, regions and extra cells."""

import re
from collections.abc import Iterable, Sequence

from gridglot.converters.iss import places
from gridglot.formats.iss.text import MAX_SIZE, IssConstraint, cell_named, explained, whole_number
from gridglot.schema import Cell, Cells, Grid
from gridglot.schema.errors import excerpt

NAMES = ("Shape", "NoBoxes", "RegionSize", "Jigsaw", "Var")
EXTRA = "extra"  # the layer that holds the digits of the extra cells
MAX_EXTRA_CELLS = 1_000
_SHAPE = re.compile(r"([0-9]{1,3})x([0-9]{1,3})(?:~(?:(?:([01])-)?([0-9]{1,3}))?(?:~(Raw|Sudoku))?)?")
_REGION_CELL = re.compile("CC([0-9]{1,3})")
# Extra cells are given places below the grid, so far apart that no two groups touch.
_GROUP_GAP = MAX_SIZE + 2


class UnreadError(Exception):
    """The constraint is right, but no rule can say it. The message says why."""


def cell_list(cells: Iterable[Cell]) -> str:
    return f"[{', '.join(map(str, cells))}]"


class Layout:
    def __init__(self, constraints: Sequence[IssConstraint]) -> None:
        self.grid, self.is_sudoku = Grid(rows=9, cols=9), True
        self.region_size: int | None = None
        self.jigsaw: list[Cells] = []
        self.extra_cells: dict[str, Cell] = {}
        self.extra_formulas: dict[Cell, str] = {}  # what gives each one's digit
        self._groups: list[Cells] = []
        self._has_shape = False
        readers = {"Shape": self._shape, "RegionSize": self._size, "Jigsaw": self._jigsaw, "Var": self._var}
        for name, read in readers.items():
            for constraint in (constraint for constraint in constraints if constraint.name == name):
                with explained(constraint):
                    read(constraint.arguments)
        self.names = {constraint.name for constraint in constraints}
        has_boxes = self.is_sudoku and "NoBoxes" not in self.names
        self.plain_boxes = places.boxes(self.grid, self.region_size) if has_boxes else ()
        self.boxes = self.plain_boxes or tuple(self.jigsaw)
        if "Doppelganger" in self.names:
            self._missing_digits()
        self.ties = next((c.arguments for c in reversed(constraints) if c.name == "FullRankTies"), ())

    def _shape(self, arguments: Sequence[str]) -> None:
        if not (found := _SHAPE.fullmatch("~".join(arguments) or "9x9")):
            raise ValueError("it should be like .Shape~6x6 or .Shape~9x9~0-8")
        rows, cols = int(found[1]), int(found[2])
        digits = tuple(range(int(found[3] or 1), int(found[4] or max(rows, cols)) + 1))
        if not all(1 <= count <= MAX_SIZE for count in (rows, cols, len(digits))):
            raise ValueError(f"a grid has 1 to {MAX_SIZE} rows, columns and digits")
        grid, is_sudoku = Grid(rows=rows, cols=cols, digits=digits), found[5] != "Raw"
        if is_sudoku and len(digits) < max(rows, cols):
            raise ValueError("it has too few digits to fill a row and a column")
        if self._has_shape and (grid, is_sudoku) != (self.grid, self.is_sudoku):
            raise ValueError("the grid was given another size before")
        self.grid, self.is_sudoku, self._has_shape = grid, is_sudoku, True

    def _size(self, arguments: Sequence[str]) -> None:
        self.region_size = whole_number("~".join(arguments))
        if not 1 <= self.region_size <= MAX_SIZE:
            raise ValueError(f"a region has 1 to {MAX_SIZE} cells")

    def _jigsaw(self, arguments: Sequence[str]) -> None:
        """One letter may stand for the cells that are in no region."""
        grid, letters = self.grid, arguments[-1] if arguments else ""
        if len(letters) != len(grid.cells):
            raise ValueError(f"it has {len(letters)} letters for {len(grid.cells)} cells")
        areas: dict[str, list[Cell]] = {}
        for letter, cell in zip(letters, grid.cells, strict=True):
            areas.setdefault(letter, []).append(cell)
        sizes = range(max(grid.rows, grid.cols), len(grid.digits) + 1)
        regions = [tuple(area) for area in areas.values() if len(area) in sizes and len(areas) > 1]
        if len(areas) - len(regions) > 1:
            raise ValueError("its regions are not all of one size")
        self.jigsaw += regions

    def _var(self, arguments: Sequence[str]) -> None:
        prefix, _, size = (*arguments, "", "", "")[:3]
        rows, _, width = (size or "1").partition("x")
        cols = whole_number(width) if width else self.grid.cols
        count = whole_number(rows) * (cols if width else 1)
        if min(count, cols) < 1 or len(self.extra_formulas) + count > MAX_EXTRA_CELLS:
            raise ValueError(f"a puzzle has 1 to {MAX_EXTRA_CELLS:,} extra cells")
        first = len(self.extra_formulas) + 1
        self._add_group(f"V{prefix}", [f"{EXTRA}({first + index})" for index in range(count)], cols)

    def _missing_digits(self) -> None:
        """A doppelganger has a cell for the digit that each column, row and box lacks."""
        grid = self.grid
        across = sum(box[0].row == 1 for box in self.plain_boxes)
        for prefix, houses, cols in (
            ("DGR", grid.all_columns, grid.cols),
            ("DGC", grid.all_rows, grid.cols),
            ("DGB", self.plain_boxes, across),
        ):
            if houses:
                self._add_group(prefix, [f"({sum(grid.digits)} - sum({cell_list(h)}))" for h in houses], cols)

    def _add_group(self, prefix: str, formulas: Sequence[str], cols: int) -> None:
        top = (self._groups[-1][-1].row if self._groups else 0) + _GROUP_GAP
        cells = tuple(Cell(top + index // cols, 1 + index % cols) for index in range(len(formulas)))
        self._groups.append(cells)
        self.extra_formulas.update(zip(cells, formulas, strict=True))
        for number, cell in enumerate(cells, 1):
            self.extra_cells[f"{prefix}{number if len(cells) > 1 else ''}"] = cell

    def cell(self, name: str) -> Cell:
        cell = self.extra_cells.get(name) or cell_named(name)
        if cell and (cell in self.grid or name in self.extra_cells):
            return cell
        if re.fullmatch("(?:CC|DG[BCRZ])[0-9]*", name):
            raise UnreadError("it speaks of the app's own labels for regions or missing digits")
        raise ValueError(f"{excerpt(name, 20)!r} is no cell of the {self.grid.rows} x {self.grid.cols} grid")

    def region_cell(self, name: str) -> Cell:
        """The cell whose region a name such as CC12 stands for."""
        found = _REGION_CELL.fullmatch(name)
        if not found or not 1 <= int(found[1]) <= len(self.grid.cells):
            raise ValueError(f"{excerpt(name, 20)!r} names no cell's region")
        return self.grid.cells[int(found[1]) - 1]

    def group_of(self, cell: Cell) -> Cells:
        """The grid's cells, or the extra cells that were added together with this one."""
        return next((group for group in self._groups if group[0] <= cell <= group[-1]), self.grid.cells)
