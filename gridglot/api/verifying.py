"""Any puzzle and any answer to a report."""

from pathlib import Path
from typing import Any

from gridglot.api.loading import load
from gridglot.formats.safe_json import parse_json
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.verification import Report, check_solution


def verify(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    alphabet: str | None = None,
    **options: Any,
) -> Report:
    puzzle = source if isinstance(source, Puzzle) else load(source, **options)
    if solution is None and puzzle.solution is None:
        raise GridglotError("the puzzle carries no solution; give one to check")
    return check_solution(puzzle, read_solution(solution or puzzle.solution or "", puzzle, alphabet))


def read_solution(source: Solution | str | Path, puzzle: Puzzle, alphabet: str | None = None) -> Solution:
    if isinstance(source, Solution):
        return source
    text = (source.read_text() if isinstance(source, Path) else source).strip()
    if text.startswith("{"):
        return Solution.model_validate(parse_json(text))
    cells, cols = text.split(",") if "," in text else list("".join(text.split())), puzzle.grid.cols
    return Solution.model_validate({"digits": [cells[i : i + cols] for i in range(0, len(cells), cols)]})


def solution_code(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None,
    recipe: str,
    *,
    alphabet: str | None = None,
    **options: Any,
) -> str:
    from gridglot.verification.codes import code_of

    puzzle = source if isinstance(source, Puzzle) else load(source, **options)
    return code_of(puzzle, read_solution(solution or puzzle.solution or "", puzzle, alphabet), recipe)
