"""The answer check: one character for each cell of the canvas."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_letters, digits
from typing import Any, NamedTuple

from gridglot.converters.common.shape_losses import counted
from gridglot.converters.common.typed_answer import can_be_typed, unchecked_layers
from gridglot.converters.sudokupad.canvas import CellBlock
from gridglot.converters.sudokupad.style import TOOL
from gridglot.schema import Cell, Grid, Loss, Puzzle, Solution, Text
from gridglot.schema.cells import cell_at, some_names
from gridglot.schema.errors import excerpt

UNCHECKED, EMPTY = "?", "."
EMPTY_CELLS = "emptyCells"
_KEYS = frozenset(digits + ascii_letters)
_LONGEST_SHOWN = 9
_DIGITS = {str(digit): digit for digit in range(10)}


def zero_is_ten(rules_text: str) -> bool:
    """Whether the rules hold the word that makes the app show 0 as 10."""
    return "zeroisten" in rules_text


def fitted(answer: str, size: int) -> str:
    """The answer without white space or blanks that make it too long."""
    answer = answer if len(answer) <= size else answer.strip()
    return answer if answer[size:].strip(UNCHECKED + EMPTY) else answer[:size]


def read_answer(answer: str, canvas: CellBlock, grid: Grid, *, tens: bool) -> Solution | None:
    """None if it has the size of neither the canvas nor the grid. `canvas` is counted from the grid."""
    inner = CellBlock(0, 0, grid.rows, grid.cols)
    extras: dict[str, Any] = {}
    if len(answer) != grid.rows * grid.cols:
        if len(answer) != canvas.rows * canvas.cols:
            return None
        signs = dict(zip(canvas.cells(), answer, strict=True))
        answer = "".join([signs.pop(cell) for cell in inner.cells()])
        extras["marginAnswers"] = {str(cell): sign for cell, sign in signs.items() if sign not in ".?"}
        extras["_openMargin"] = UNCHECKED in signs.values()
    if EMPTY in answer:
        empty = (cell for cell, sign in zip(inner.cells(), answer, strict=True) if sign == EMPTY)
        extras[EMPTY_CELLS] = [str(cell) for cell in empty if cell in grid]
    rows = [answer[start : start + grid.cols] for start in range(0, len(answer), grid.cols)]
    digit = (_DIGITS | {"0": 10} if tens else _DIGITS).get
    others = set(answer) - {*_DIGITS, UNCHECKED, EMPTY}
    extras = {key: value for key, value in extras.items() if value}
    return Solution(
        digits=tuple(tuple(map(digit, row)) for row in rows),
        symbols=tuple(tuple(s if s in others else None for s in row) for row in rows) if others else None,
        extras={TOOL: extras} if extras else None,
    )


class AnswerCheck(NamedTuple):
    signs: str  # empty if nothing can be checked
    losses: list[Loss]
    needs_letters: bool = False


def write_answer(puzzle: Puzzle, canvas: CellBlock) -> AnswerCheck:
    solution, grid = puzzle.solution, puzzle.grid
    if solution is None:
        return AnswerCheck("", list(_fog_losses(puzzle, None)))
    losses = []
    if layers := unchecked_layers(puzzle):
        message = f"SudokuPad checks only digits and letters, not the answer's {' or '.join(layers)}"
        if can_be_typed(puzzle):
            message += "; to have it checked, choose a digit for solvers to type in its place"
        losses.append(Loss(code="answer-check", message=message))
    entries = _entries(solution, tens=zero_is_ten(puzzle.rules_text))
    printed = {cell_at(s.center) for s in puzzle.drawing if isinstance(s, Text) and s.given}
    untypable = {
        cell: entry
        for cell, entry in entries.items()
        if entry not in _KEYS and not (cell in printed and _is_one_key(entry))
    }
    if untypable:
        message = (
            f"the answer check skips {counted(len(untypable), 'cell')}: SudokuPad can type only 0 to 9 and "
            f"A to Z, not an entry such as {excerpt(min(untypable.values()), _LONGEST_SHOWN)}"
        )
        losses.append(Loss(code="answer-check", place=some_names(untypable), message=message))
        entries = {cell: entry for cell, entry in entries.items() if cell not in untypable}
    extras: dict[str, Any] = (solution.extras or {}).get(TOOL, {})
    named = _named_signs(extras)
    if not (entries or named):
        return AnswerCheck("", [*losses, *_fog_losses(puzzle, None)])
    margin = UNCHECKED if extras.get("_openMargin") else EMPTY
    signs = {
        cell: entries.get(cell) or (named and named.get(str(cell))) or (UNCHECKED if cell in grid else margin)
        for cell in canvas.cells()
    }
    losses += _fog_losses(puzzle, signs)
    text = "".join(signs.values())
    needs_letters = not text.isdigit() and any(
        sign.isalpha() and cell not in printed for cell, sign in signs.items()
    )
    # The app's letter tool enters small letters.
    return AnswerCheck(text.lower(), losses, needs_letters)


def empty_cells(solution: Solution) -> set[str]:
    """The names of the cells that must stay empty. Any other cell without an entry is unknown."""
    names = (solution.extras or {}).get(TOOL, {}).get(EMPTY_CELLS)
    return set(map(str, names)) if isinstance(names, list) else set()


def _entries(solution: Solution, *, tens: bool) -> dict[Cell, str]:
    entries: dict[Cell, str] = {}
    tables: tuple[Any, ...] = (solution.symbols, solution.digits)
    for table in filter(None, tables):
        cells = CellBlock(0, 0, len(table), len(table[0])).cells()
        listed = zip(cells, chain.from_iterable(table), strict=True)
        entries |= {cell: str(entry) for cell, entry in listed if entry is not None}
    return {cell: "0" if entry == "10" else entry for cell, entry in entries.items()} if tens else entries


def _fog_losses(puzzle: Puzzle, signs: dict[Cell, str] | None) -> Iterator[Loss]:
    """The app lifts fog where an entry equals the answer check's sign."""
    if puzzle.fog is None:
        return
    if signs is None:
        yield Loss(code="fog", message="without an answer check, any digit lifts the fog")
        return
    triggers = puzzle.fog.triggers
    lamps = puzzle.grid.cells if triggers is None else {cell for each in triggers for cell in each.cells}
    if dark := [cell for cell in lamps if signs.get(cell) == UNCHECKED and cell not in puzzle.givens]:
        message = f"no entry lifts the fog in the {counted(len(dark), 'cell')} that the answer check skips"
        yield Loss(code="fog", place=some_names(dark), message=message)


def _is_one_key(entry: object) -> bool:
    return isinstance(entry, str) and len(entry) == 1 and entry.isascii() and entry not in (UNCHECKED, EMPTY)


def _named_signs(extras: dict[str, Any]) -> dict[str, str]:
    margin, empty = extras.get("marginAnswers"), extras.get(EMPTY_CELLS)
    signs = dict.fromkeys(map(str, empty), EMPTY) if isinstance(empty, list) else {}
    return signs | {k: v for k, v in margin.items() if _is_one_key(v)} if isinstance(margin, dict) else signs
