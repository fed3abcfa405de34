"""What Sudoku Maker stores for each cell, and its fog."""

from collections.abc import Iterator
from typing import Any

from gridglot.converters.sudokumaker import places
from gridglot.converters.sudokumaker.reading.puzzle import TOOL
from gridglot.converters.sudokumaker.styles import MARK_COLORS
from gridglot.converters.sudokumaker.writing.rules import MakerJson
from gridglot.formats.sudokumaker import Type, mask_of
from gridglot.schema import Cell, CellFill, Fog, Grid, Loss, Pencil, Puzzle, Shape, Text
from gridglot.schema.cells import some_names
from gridglot.schema.entries import by_cell

DIGITS = range(10)
_GIVEN_SIZE = 0.7
_FIGURES = {str(digit): digit for digit in DIGITS}


class CellTable:
    """A cell has one value: a given, or else its digit in the solution, or else a pencilled digit."""

    def __init__(self, puzzle: Puzzle, grid: Grid, *, shows_colors: bool) -> None:
        self.cells: dict[Cell, MakerJson] = {cell: {} for cell in grid.cells}
        self.losses: list[Loss] = []
        self.drawing: list[Shape] = list(puzzle.drawing)  # what is left for the cosmetics
        self.solution_has_gaps = False
        self._givens(puzzle)
        solved = self._solution(puzzle)
        self._pencil(puzzle.pencil or Pencil(), solved=solved)
        self._colors(puzzle, shows_colors=shows_colors)

    def _givens(self, puzzle: Puzzle) -> None:
        drawn = []
        for cell, digit in puzzle.givens.items():
            if digit in DIGITS:
                self.cells[cell].update(value=digit, given=True)
            else:
                self.drawing.append(Text(center=cell.center, text=str(digit), size=_GIVEN_SIZE))
                drawn.append(cell)
        if drawn:
            message = "givens that are not from 0 to 9 are only drawn"
            self.losses.append(Loss(code="givens", place=some_names(drawn), message=message))

    def _solution(self, puzzle: Puzzle) -> bool:
        if puzzle.solution is None:
            return False
        digits = by_cell(puzzle.grid, puzzle.solution.digits)
        fits = all(
            digit in DIGITS and puzzle.givens.get(cell, digit) == digit for cell, digit in digits.items()
        )
        if not fits:
            message = (
                "the solution is left out: it has a digit that is not from 0 to 9, or differs from a given"
            )
            self.losses.append(Loss(code="answer-check", message=message))
            return False
        if any(value for name, value in puzzle.solution if name not in ("digits", "extras")):
            message = (
                "only the digits of a solution are kept: Sudoku Maker stores no shading, regions or lines"
            )
            self.losses.append(Loss(code="answer-check", message=message))
        for cell, digit in digits.items():
            self.cells[cell]["value"] = digit
        self.solution_has_gaps = bool(digits) and not all(self.cells.values())
        return bool(digits)

    def _pencil(self, pencil: Pencil, *, solved: bool) -> None:
        lost = []
        for cell, digit in pencil.digits.items():
            if not solved and digit in DIGITS:
                self.cells[cell].setdefault("value", digit)
            if self.cells[cell].get("value") != digit:
                lost.append(cell)
        for key, marks in (("candidates", pencil.center), ("cornerPencilMarks", pencil.corner)):
            for cell, signs in marks.items():
                if mask := mask_of(_FIGURES[sign] for sign in signs if sign in _FIGURES):
                    self.cells[cell][key] = mask
                if "value" in self.cells[cell] or not _FIGURES.keys() >= set(signs):
                    lost.append(cell)
        if lost:
            message = "pencil marks that are not digits, or that lie under a digit, are not shown"
            self.losses.append(Loss(code="pencil-marks", place=some_names(lost), message=message))

    def _colors(self, puzzle: Puzzle, *, shows_colors: bool) -> None:
        notes = (puzzle.extras or {}).get(TOOL, {}).get("colors")
        for cell, entry in self.cells.items() if isinstance(notes, dict) else ():
            marks: Any = notes.get(str(cell)) if isinstance(notes, dict) else None
            if isinstance(marks, list):
                entry["colors"] = mask_of(mark for mark in marks if type(mark) is int and 0 <= mark <= 100)
        if not shows_colors:
            return
        shapes, self.drawing = self.drawing, []
        for shape in shapes:
            if (
                isinstance(shape, CellFill)
                and shape.color in MARK_COLORS
                and self.cells.get(shape.cell) is not None
            ):
                self.cells[shape.cell]["colors"] = mask_of([MARK_COLORS.index(shape.color) + 1])
            else:
                self.drawing.append(shape)


def fog_entries(fog: Fog | None, grid: Grid) -> Iterator[MakerJson]:
    if fog is None:
        return

    def numbers(cells: tuple[Cell, ...]) -> list[int]:
        return places.cell_numbers(filter(grid.cell_set.__contains__, cells), grid)

    yield {"type": int(Type.FOG_LIGHTS), "cells": numbers(fog.lit)}
    if fog.triggers is not None:
        links = {str(label): trigger for label, trigger in enumerate(fog.triggers, 1)}
        yield {
            "type": int(Type.FOG_CLEARING),
            "patterns": [],
            "triggers": [{"label": label, "cells": numbers(link.cells)} for label, link in links.items()],
            "effects": [{"label": label, "cells": numbers(link.clears)} for label, link in links.items()],
        }
