"""What a formula rule adds to verifying a 9 x 9, and how soon formulas past the limits are refused.

python -m benchmarks.formulas
"""

import time
from collections.abc import Callable, Sequence
from statistics import median

import gridglot
from gridglot.rules import Boxes, Columns, FormulaRule, Rows
from gridglot.schema import Grid, Puzzle, Solution
from gridglot.schema.grid import default_boxes

_RUNS = 21
_LINES = [{"kind": "line", "cells": [f"R{row}C{col}" for col in range(1, 7)]} for row in range(1, 7)]
_ANSWER = Solution(
    digits=tuple(tuple((row * 3 + row // 3 + col) % 9 + 1 for col in range(9)) for row in range(9)),
    shading=((True, False, False) * 3,) * 9,
)
# All hold, so that no time goes to messages.
_TYPICAL = (
    "all(sum(w) % 5 < 5 for w in windows(cells, 3))",
    "sum(cells[:cells[0]]) != 2",
    "distinct(cells) and product(cells) > max(cells)",
    "len(area(cell, shaded)) == 9",
    "all(a + b != 2 for a, b in adjacent)",
    "all(a * b != 11 for a, b in apart(knight))",
)
_TOO_LARGE = (
    ["all(a + b + c > 0 for a in grid for b in grid for c in grid)"],
    ["all(distance(a, b, grid - [c]) > 0 for a in grid for b in grid for c in grid)"],
    ["all(len(set(a * b * n for a in grid for b in rows[0])) > 1 for n in range(99))"],
    ["all(n != 1 for n in range(400000))"],
    [f"all(a * b != {n} for a, b in combinations(grid, 2))" for n in range(100)],
    [f"{n} < " + " + ".join(["sum([R1C1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5])"] * 70) for n in range(400)],
)


def _puzzle_json(formulas: Sequence[str]) -> str:
    """The formulas are not read here, so that loading the text does all the work."""
    marks = FormulaRule.model_validate({"holds": "true", "marks": _LINES}).marks
    rules = [FormulaRule.model_construct(holds=text, marks=marks) for text in formulas]
    sudoku = Puzzle(grid=Grid(rows=9, cols=9), rules=(Rows(), Columns(), Boxes(boxes=default_boxes(9))))
    return sudoku.model_copy(update={"rules": (*sudoku.rules, *rules)}).model_dump_json()


def _milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def _verifying(text: str) -> float:
    puzzle = gridglot.load(text)
    if (verdict := gridglot.verify(puzzle, _ANSWER).verdict) != "valid":
        raise SystemExit(f"the answer should be valid, but is {verdict}")
    return median(_milliseconds(lambda: gridglot.verify(puzzle, _ANSWER)) for _ in range(_RUNS))


def _refusing(text: str) -> float:
    def refuse() -> None:
        try:
            gridglot.verify(text, _ANSWER)
        except gridglot.GridglotError:
            return
        raise SystemExit("a puzzle past the limits was not refused")

    return _milliseconds(refuse)


def main() -> None:
    print("Verified, in ms of CPU, on six lines of six cells:")
    for formula in _TYPICAL:
        print(f"{_verifying(_puzzle_json([formula])):8.1f}  {formula}")
    print("Refused:")
    for formulas in _TOO_LARGE:
        print(f"{_refusing(_puzzle_json(formulas)):8.0f}  {len(formulas)} x {formulas[0][:80]}")


if __name__ == "__main__":
    main()
