"""Clauses on rows, columns and boxes, and on which digits they hold."""

import re

from gridglot.recognition.claims import CageFact, Claim, Houses, Meaning
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.mark_phrases import MarkPhrase
from gridglot.rules.houses import Diagonal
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
    fits = not ranges and high - low + 1 == max(grid.rows, grid.cols) and abs(high) <= _LARGEST_DIGIT
    return tuple(range(low, high + 1)) if fits else None


def house_claims(said: Said, grid: Grid) -> list[Claim] | None:
    """Cages and diagonals may stand in the list, as in "no repeats in a row, a cage or a marked diagonal"."""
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
