"""Caps on input, set far above real puzzles so that hostile input is refused quickly."""

from collections.abc import Iterable

from gridglot.schema.errors import GridglotError

MAX_INPUT = 2_000_000
MAX_DECODED = 8_000_000
MAX_DEPTH = 64
MAX_SIDE = 100
MAX_SHAPES = 100_000
# No shape lies further than this many cells from the grid's corner, or is larger.
MAX_REACH = 1_000
MAX_DIGIT = 10_000
# The cells and pairs of cells that a puzzle's rules look at without listing them.
MAX_RULE_WORK = 200_000
# What a rule of the whole grid counts as at the least, so that a small grid cannot have countless ones.
LEAST_GRID_WORK = 1_000
# Of all a puzzle's different formulas together. A short one counts as the least, since each has to be parsed.
MAX_FORMULA_TEXT = 100_000
LEAST_FORMULA_TEXT = 100


def over_limit(what: str, limit: int, unit: str) -> GridglotError:
    return GridglotError(f"{what} is over the limit of {limit:,} {unit}; use a smaller puzzle")


def check_size(rows: int, cols: int) -> None:
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise over_limit(f"a grid of {rows} x {cols} cells", MAX_SIDE, "cells a side")


def whole_grid_work(cells: int, times: int = 1) -> int:
    return max(cells * times, LEAST_GRID_WORK)


def check_formula_text(texts: Iterable[str]) -> None:
    if sum(max(len(text), LEAST_FORMULA_TEXT) for text in set(texts)) > MAX_FORMULA_TEXT:
        raise over_limit("the text of the formulas", MAX_FORMULA_TEXT, "characters")


def check_shape_count(count: int) -> None:
    if count > MAX_SHAPES:
        raise over_limit("the drawing", MAX_SHAPES, "shapes or line steps")
