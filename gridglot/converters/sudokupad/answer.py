"""The answer check: one character for each cell of the canvas."""

from typing import Any

from gridglot.converters.sudokupad.canvas import CellBlock
from gridglot.converters.sudokupad.style import TOOL
from gridglot.schema import Cell, Grid, Loss, Puzzle, Solution

_UNCHECKED, _EMPTY = "?", "."
_DIGITS = {str(digit): digit for digit in range(10)}


def zero_is_ten(rules_text: str) -> bool:
    """Whether the rules hold the word that makes the app show 0 as 10."""
    return "zeroisten" in rules_text


def fitted(answer: str, size: int) -> str:
    """The answer without white space or blanks that make it too long."""
    answer = answer if len(answer) <= size else answer.strip()
    return answer if answer[size:].strip(_UNCHECKED + _EMPTY) else answer[:size]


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
        extras["_openMargin"] = _UNCHECKED in signs.values()
    if _EMPTY in answer:
        empty = (cell for cell, sign in zip(inner.cells(), answer, strict=True) if sign == _EMPTY)
        extras["emptyCells"] = [str(cell) for cell in empty if cell in grid]
    rows = [answer[start : start + grid.cols] for start in range(0, len(answer), grid.cols)]
    digit = (_DIGITS | {"0": 10} if tens else _DIGITS).get
    others = set(answer) - {*_DIGITS, _UNCHECKED, _EMPTY}
    extras = {key: value for key, value in extras.items() if value}
    return Solution(
        digits=tuple(tuple(map(digit, row)) for row in rows),
        symbols=tuple(tuple(s if s in others else None for s in row) for row in rows) if others else None,
        extras={TOOL: extras} if extras else None,
    )


def write_answer(puzzle: Puzzle, canvas: CellBlock) -> tuple[str, list[Loss]]:
    """The answer, empty if none can be checked, and what it leaves out."""
    solution = puzzle.solution
    if solution is None:
        return "", []
    problems = []
    if layers := [layer for layer in ("shading", "regions", "loop") if getattr(solution, layer)]:
        problems.append(f"SudokuPad checks only digits and letters, not the answer's {' or '.join(layers)}")
    entries: dict[Cell, str] = {}
    tables: tuple[Any, ...] = (solution.symbols, solution.digits)
    for table in filter(None, tables):
        listed = zip(
            CellBlock(0, 0, len(table), len(table[0])).cells(), (e for row in table for e in row), strict=True
        )
        entries.update((cell, str(entry)) for cell, entry in listed if entry is not None)
    if zero_is_ten(puzzle.rules_text):
        entries = {cell: "0" if entry == "10" else entry for cell, entry in entries.items()}
    extras: dict[str, Any] = (solution.extras or {}).get(TOOL, {})
    if untypable := sorted(entry for entry in set(entries.values()) if not _is_one_key(entry)):
        problems.append(
            f"the answer check is left out: SudokuPad cannot check an entry such as {untypable[0][:9]}"
        )
        entries, extras = {}, {}
    losses = [Loss(code="answer-check", message=problem) for problem in problems]
    named = _named_signs(extras)
    if not (entries or named):
        return "", losses
    grid, margin = puzzle.grid, _UNCHECKED if extras.get("_openMargin") else _EMPTY
    signs = (
        entries.get(cell) or (named and named.get(str(cell))) or (_UNCHECKED if cell in grid else margin)
        for cell in canvas.cells()
    )
    # The app's letter tool enters small letters.
    return "".join(signs).lower(), losses


def _is_one_key(entry: object) -> bool:
    return isinstance(entry, str) and len(entry) == 1 and entry.isascii()


def _named_signs(extras: dict[str, Any]) -> dict[str, str]:
    margin, empty = extras.get("marginAnswers"), extras.get("emptyCells")
    signs = dict.fromkeys(map(str, empty), _EMPTY) if isinstance(empty, list) else {}
    return signs | {k: v for k, v in margin.items() if _is_one_key(v)} if isinstance(margin, dict) else signs
