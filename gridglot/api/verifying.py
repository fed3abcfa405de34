"""Any puzzle and any answer to a report, or to a solution code."""

from pathlib import Path
from typing import Unpack

from gridglot.reading.puzzles import LoadOptions
from gridglot.reading.solutions import puzzle_and_answer, read_solution
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.verification import Report, check_solution, under_fog

__all__ = ["read_solution", "solution_code", "verify"]


def verify(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    alphabet: str | None = None,
    fog: bool = False,
    **options: Unpack[LoadOptions],
) -> Report:
    """Check an answer against a puzzle's rules. The other keywords are those of `load`.

    `solution` is a `Solution`, the `Path` or the text of a solution file, or a link that holds one; left
    out, it is the puzzle's own. `alphabet` gives a sign for each digit, as in "1-9A-G".
    With `fog`, the report says nothing of the clues that the puzzle's fog still hides.
    """
    report = check_solution(*puzzle_and_answer(source, solution, alphabet, options))
    return under_fog(report) if fog else report


def solution_code(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None,
    recipe: str,
    *,
    alphabet: str | None = None,
    **options: Unpack[LoadOptions],
) -> str:
    """The code that a recipe such as "Row 3 + Row 9" reads off an answer, which is not checked.

    The puzzle, the solution and the keywords are as for `verify`.
    """
    from gridglot.verification.codes.extraction import code_of

    if not isinstance(recipe, str):
        raise GridglotError(f'a recipe is text such as "Row 3 + Row 9", not {type(recipe).__name__}')
    return code_of(*puzzle_and_answer(source, solution, alphabet, options), recipe)
