"""Shapes and prose to rules, for every format alike."""

from pathlib import Path

from gridglot.schema import Puzzle


def recognise(puzzle: Puzzle, *, ruleset: str | Path | None = None, standard: bool = False) -> Puzzle:
    return puzzle
