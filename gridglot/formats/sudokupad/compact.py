"""The two compact spellings of a classic sudoku: `scf` and `classic`."""

import re
from itertools import product
from math import isqrt
from string import ascii_lowercase, ascii_uppercase, digits

from gridglot.formats.sudokupad.document import Part, SudokuPadDocument
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.grid import default_boxes
from gridglot.schema.limits import check_size

# Each sign stands for a cell and up to five blanks after it.
_RUNS = {
    sign: str(value % 10) + "0" * (value // 10)
    for value, sign in enumerate(digits + ascii_uppercase + ascii_lowercase[:24])
}
_OLD_RUNS = {digit: digit for digit in digits[1:]} | {
    sign: "0" * count for count, sign in enumerate(ascii_uppercase + ascii_lowercase + "()[]-.~:@!$&'*,;=_")
}
_OPTION = re.compile(r"([ta])((?:[^*]|\*\*)*+)\*?|.", re.DOTALL)
_SIDE = 9


def from_scf(payload: str) -> SudokuPadDocument:
    cells, length = "", 0
    for sign in payload:
        if sign == "*" or len(cells) >= _SIDE**2:
            break
        if sign not in _RUNS:
            raise GridglotError(f"the scf link is damaged at {excerpt(sign)!r}; copy the whole link again")
        cells += _RUNS[sign]
        length += 1
    document = _sudoku(cells.ljust(_SIDE**2, "0"), _SIDE)
    options = {found[1] or found[0]: found[2] for found in _OPTION.finditer(payload[length:])}
    document["metadata"] = {
        name: options[name[0]].replace("**", "*") for name in ("title", "author") if name[0] in options
    }
    groups: list[list[list[int]]] = []
    if "x" in options:
        groups += [[[i, i] for i in range(_SIDE)], [[i, _SIDE - 1 - i] for i in range(_SIDE)]]
        document["lines"] = [
            {"wayPoints": ends, "color": "#34BBE6", "thickness": 2}
            for ends in ([[0, 0], [_SIDE, _SIDE]], [[_SIDE, 0], [0, _SIDE]])
        ]
    if "w" in options:
        corners = list(product((1, 5), repeat=2))
        groups += [[[top + r, left + c] for r in range(3) for c in range(3)] for top, left in corners]
        document["underlays"] = [
            {"center": [top + 1.5, left + 1.5], "width": 3, "height": 3, "backgroundColor": "#CFCFCF"}
            for top, left in corners
        ]
    document["cages"] = [{"cells": cells, "unique": True, "hidden": True} for cells in groups]
    return document


def from_classic(payload: str) -> SudokuPadDocument | None:
    """None unless the text spells a square grid, since a short id may start with `classic` too."""
    for runs in (_RUNS, _OLD_RUNS):
        if runs.keys() >= set(payload):
            count = sum(len(runs[sign]) for sign in payload)
            side = isqrt(count)
            if side >= 4 and side**2 == count:
                check_size(side, side)
                return _sudoku("".join(runs[sign] for sign in payload), side)
    return None


def _sudoku(givens: str, side: int) -> SudokuPadDocument:
    cells: list[Part] = [{} if digit == "0" else {"value": int(digit)} for digit in givens[: side**2]]
    boxes = default_boxes(side)
    return {
        "cells": [cells[start : start + side] for start in range(0, side**2, side)],
        # A prime size has no boxes, only a frame.
        "regions": [[[row - 1, col - 1] for row, col in box] for box in boxes]
        if boxes[0][-1].row > 1
        else [[[row, col] for row in range(side) for col in range(side)]],
    }
