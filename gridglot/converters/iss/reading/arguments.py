"""One constraint's arguments, as cells and numbers. A wrong one raises ValueError."""

from collections.abc import Iterable
from dataclasses import dataclass

from gridglot.converters.iss.reading.layout import Layout
from gridglot.formats.iss.text import whole_number
from gridglot.schema import Cell, Cells, Grid
from gridglot.schema.cells import Offset


@dataclass(frozen=True)
class Arguments:
    texts: tuple[str, ...]
    layout: Layout
    shift: Offset = (0, 0)  # of a copy in a .Replicate

    @property
    def grid(self) -> Grid:
        return self.layout.grid

    def text(self, index: int) -> str:
        """Empty if it is left out."""
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def number(self, index: int = 0) -> int:
        return whole_number(self.text(index))

    def digits(self, texts: Iterable[str]) -> tuple[int, ...]:
        digits = tuple(map(whole_number, texts))
        if not digits or not set(digits) <= set(self.grid.digits):
            raise ValueError(f"it needs digits from {self.grid.digits[0]} to {self.grid.digits[-1]}")
        return digits

    def named(self, names: Iterable[str]) -> Cells:
        cells = tuple(self.layout.cell(name).shifted(self.shift) for name in names)
        if not cells:
            raise ValueError("it names no cell")
        if not all(cell in self.grid or cell in self.layout.extra_formulas for cell in cells):
            raise ValueError("a copy of it lies outside the grid")
        return cells

    def cell(self, index: int) -> Cell:
        return self.named([self.text(index)])[0]

    def cells(self, start: int = 0) -> Cells:
        return self.named(self.texts[start:])

    def different_cells(self, start: int = 0) -> Cells:
        cells = self.cells(start)
        if len(set(cells)) < len(cells):
            raise ValueError("it names a cell twice")
        return cells
