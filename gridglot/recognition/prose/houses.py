"""Clauses on rows, columns and boxes, and on which digits they hold."""

import re

from gridglot.recognition.claims import CageFact, Claim, Houses, Meaning, Unmarked
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.mark_phrases import MarkPhrase
from gridglot.rules.houses import Diagonal, SameDigitSet
from gridglot.schema import Grid
from gridglot.schema.grid import default_boxes

_MOST_DIGITS = 100
_LARGEST_DIGIT = 9999


def sizes_fit(said: Said, grid: Grid) -> bool:
    """Whether each size that is named is the grid's or a box's."""
    if "size" not in said and "cells" not in said:
        return True
    high, wide = default_boxes(grid.rows)[0][-1]
    sizes = {(grid.rows, grid.cols), (high, wide), (wide, high)}
    return sizes.issuperset(said.all("size")) and {max(grid.rows, grid.cols)}.issuperset(said.all("cells"))


def digits_named(said: Said, grid: Grid) -> tuple[int, ...] | None:
    """The digits that a clause gives by their ends or in full; None if they cannot be this grid's."""
    if "listed" in said:
        text = said.last("listed")
        if not re.fullmatch(r"-?[0-9]{1,4}(?:, ?-?[0-9]{1,4})+", text):
            return None
        digits = sorted(map(int, text.split(",")))
        return tuple(digits) if len(set(digits)) == len(digits) <= _MOST_DIGITS else None
    ranges = set(zip(said.all("low"), said.all("high"), strict=True))
    if not ranges:
        return ()
    low, high = ranges.pop()
    counts = {high - low + 1, *said.all("how-many")}
    fits = not ranges and counts == {max(grid.rows, grid.cols)} and abs(high) <= _LARGEST_DIGIT
    return tuple(range(low, high + 1)) if fits else None


def chosen_digits(said: Said, grid: Grid) -> list[Claim] | None:
    """As many digits as a row has cells, out of more."""
    if {grid.rows, grid.cols, *said.all("amount")} != {grid.rows} or not sizes_fit(said, grid):
        return None
    if "mark" in said or "listed" in said:
        return None
    kinds = tuple(sorted(set(said.all("house"))))
    if "low" not in said:
        return [Houses(kinds)] if kinds else []
    low, high = said.last("low"), said.last("high")
    if not grid.rows < high - low + 1 <= _MOST_DIGITS or high > _LARGEST_DIGIT:
        return None
    return [Houses(kinds, tuple(range(low, high + 1))), Unmarked(SameDigitSet)]


def _fills_boxes(said: Said, grid: Grid) -> tuple[int, ...]:
    """The digits of a small grid whose boxes are longer than its rows, as in quattroquadri."""
    if said.all("house") != ["boxes"] or "size" not in said or "low" not in said or "mark" in said:
        return ()
    (high, wide), first = said.last("size"), said.last("low")
    count = said.last("high") - first + 1
    tiles = 0 < high == wide and grid.rows == grid.cols == 2 * high
    return tuple(range(first, first + count)) if tiles and count == high * wide and first in (0, 1) else ()


def house_claims(said: Said, grid: Grid) -> list[Claim] | None:
    """Cages and diagonals may stand in the list, as in "no repeats in a row, a cage or a marked diagonal"."""
    if larger := _fills_boxes(said, grid):
        return [Houses(("boxes",), larger)]
    digits = digits_named(said, grid)
    if digits is None or not sizes_fit(said, grid):
        return None
    kinds = tuple(sorted(set(said.all("house"))))
    if "mark" in said and not kinds:
        return None
    claims: list[Claim] = [Houses(kinds, digits, as_drawn="as-drawn" in said and "size" not in said)]
    for mark in map(MarkPhrase.of, said.all("mark")):
        if mark.noun == "cage" and not digits:
            claims.append(CageFact("distinct", mark.selector()))
        elif mark.noun == "diagonal":
            claims.append(Meaning(Diagonal, mark.selector()))
        else:
            return None
    return claims
