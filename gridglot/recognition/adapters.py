"""How a mark fills the fields of a rule that usually has another mark, or none."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from gridglot.recognition.paths import steps_of
from gridglot.rules.families import number_in
from gridglot.schema import Cells, Grid, Mark
from gridglot.schema.cells import pieces
from gridglot.schema.colors import color_name
from gridglot.schema.mark_facts import MarkFacts

# The fields of each rule that a mark gives; none if the mark does not suit.
Adapter = Callable[[Mark, Grid], list[dict[str, Any]]]


def bare_cells(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return [] if mark.label else [{"cells": mark.cells}]


def steps(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return [{"cells": step} for step in sorted(set().union(*map(steps_of, mark.paths)))]


def total_of_cells(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    total = number_in(mark.label)
    return [] if total is None else [{"cells": mark.cells, "total": total}]


def listed_digits(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    figures = re.sub(r"[\s,]", "", mark.label)
    if not re.fullmatch(r"[0-9]{1,100}", figures) or grid.digits[-1] > 9:
        return []
    return [{"cells": mark.cells, "digits": tuple(map(int, figures))}]


def nearest(adapter: Adapter, count: int, mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """For an outside clue that speaks only of the cells next to it."""
    return adapter(replace(mark, cells=mark.cells[:count]), grid)


def groups(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """For all the marks of one look at once."""
    return [] if mark.label else [{"groups": tuple(tuple(dict.fromkeys(part.cells)) for part in mark.parts)}]


def magic_lines(square: Cells) -> tuple[Cells, ...]:
    """The rows, columns and diagonals of nine cells in reading order."""
    return (
        *(square[i : i + 3] for i in (0, 3, 6)),
        *(square[i::3] for i in range(3)),
        square[::4],
        square[2:7:2],
    )


def magic_squares(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """For all the shading of one colour at once."""
    areas = [tuple(area) for area in pieces(mark.cells)]
    square = all(
        len(area) == 9 and area[0].shifted((2, 2)) == area[8] and area[0].shifted((0, 2)) == area[2]
        for area in areas
    )
    return [{"groups": magic_lines(area)} for area in areas] if square else []


def all_marks(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """For a formula on all the marks of one look at once."""
    return [{"marks": tuple(map(MarkFacts.of, _once_each(mark.parts)))}]


def _once_each(marks: Iterable[Mark]) -> list[Mark]:
    """A cage that a link both declares and draws is one cage."""
    found: dict[object, Mark] = {}
    for mark in marks:
        found.setdefault((frozenset(mark.cells), mark.label) if mark.kind == "cage" else mark.id, mark)
    return list(found.values())


def lone_arrows(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """Two arrows in one cell may count together or apart."""
    return all_marks(mark, grid) if len(mark.cells) == len(mark.parts) and not mark.label else []


def marks_of_clear_colors(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """A formula knows a colour by its name, so two shades would pass for one. With one colour, a tint may be meant."""
    colors = {part.color for part in mark.parts if part.color}
    return all_marks(mark, grid) if 1 < len(colors) == len(set(map(color_name, colors))) else []


GATHERING: tuple[Adapter, ...] = (groups, magic_squares, all_marks, lone_arrows, marks_of_clear_colors)
