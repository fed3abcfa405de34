"""Any puzzle and any answer to a report, or to a solution code."""

from pathlib import Path
from typing import Unpack

from gridglot.reading.puzzles import LoadOptions
from gridglot.reading.solutions import SolutionSource, graded, puzzle_and_answer
from gridglot.schema import GridglotError, Puzzle
from gridglot.verification import Report, check_solution, under_fog


def verify(
    source: Puzzle | str | Path,
    solution: SolutionSource | None = None,
    *,
    alphabet: str | None = None,
    last_wins: bool = False,
    fog: bool = False,
    **options: Unpack[LoadOptions],
) -> Report:
    """Check an answer against a puzzle's rules. The other keywords are those of `load`.

    `solution` is a `Solution`, a list of rows, the `Path` or the text of a solution file or of a model's reply,
    or a link with entered digits; left out, it is the puzzle's own. `alphabet` gives a sign for each digit, as
    in "1-9A-G". With `last_wins`, the last of several grids counts if none is marked as final.
    With `fog`, the report says nothing of the clues that the puzzle's fog still hides.
    """
    report = graded(source, solution, check_solution, options, alphabet=alphabet, last_wins=last_wins)
    return under_fog(report) if fog else report


def solution_code(
    source: Puzzle | str | Path,
    solution: SolutionSource | None,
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
