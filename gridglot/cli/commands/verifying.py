import os
import sys
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option, echo

from gridglot.api.verifying import solution_code, verify
from gridglot.cli.arguments import (
    Alphabet,
    Input,
    Json,
    LastWins,
    ReadOptions,
    SolutionInput,
    Timeout,
    check_one_standard_input,
    source_of,
)
from gridglot.cli.boards import marked_board
from gridglot.cli.output import json_text, say, show, warn
from gridglot.cli.progress import progress
from gridglot.formats.solutions.writing import solution_text
from gridglot.schema import GridglotError, Puzzle
from gridglot.verification import under_fog


def verify_command(
    puzzle: Input,
    reading: ReadOptions,
    solution: SolutionInput = None,
    alphabet: Alphabet = None,
    last_wins: LastWins = False,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the board with its violations, as .svg or .png.")
    ] = None,
    complete: Annotated[
        bool, Option("--complete", help="Search for any layer, such as shading, that the solution lacks.")
    ] = False,
    fog: Annotated[bool, Option("--fog", help="Say nothing of the clues that fog still hides.")] = False,
    timeout: Timeout = 30,
    as_json: Json = False,
) -> int:
    """Check a solution against a puzzle's rules.

    The exit code is the verdict: 0 valid, 1 invalid, 3 incomplete, 4 unproven.

    \b
    Examples:
      gridglot verify link.txt answer.txt
      gridglot verify link.txt 1234341221434321 --picture faults.svg
      gridglot verify link.txt digits.txt --ruleset still-life --complete
    """
    check_one_standard_input(puzzle, solution)
    source = source_of(puzzle)
    answer = None if solution is None else source_of(solution)
    if complete:
        from gridglot.api import solving

        with progress() as update:
            report = solving.complete(
                source,
                answer,
                alphabet=alphabet,
                last_wins=last_wins,
                timeout=timeout,
                on_progress=lambda now: update(now, None),
                **reading.options(),
            )
    else:
        report = verify(source, answer, alphabet=alphabet, last_wins=last_wins, **reading.options())
    loaded = cast(Puzzle, report.puzzle)
    if fog:
        report = under_fog(report)
    if picture:
        from gridglot.cli.commands.rendering import save_picture

        save_picture(picture, loaded, report.solution, report.violations, fog=fog or None)
    if as_json:
        found = {"solution": report.solution} if complete else {}
        say(json_text(report.model_dump(mode="json") | found))
        return report.verdict.exit_code
    if report.solution and sys.stdout.isatty():
        marked = {cell for violation in report.violations for cell in violation.cells}
        echo(marked_board(loaded, report.solution, marked), color=not os.environ.get("NO_COLOR"))
    say(report)
    if report.solution and complete:
        say("\n" + solution_text(loaded.grid, report.solution))
    return report.verdict.exit_code


def code_command(
    puzzle: Input,
    words: Annotated[
        list[str],
        Argument(
            metavar="[SOLUTION] RECIPE", help="The solution, as for verify, and what the code is made of."
        ),
    ],
    reading: ReadOptions,
    expect: Annotated[
        str | None, Option(metavar="CODE", help="Compare with this code, and exit with 1 if it differs.")
    ] = None,
    alphabet: Alphabet = None,
    as_json: Json = False,
) -> int:
    """Read a solution code, as puzzle sites ask for it.

    \b
    Examples:
      gridglot code link.txt answer.txt "Row 3 + Row 9"
      gridglot code link.txt "top row, then column 2" --expect 12342413
    """
    if len(words) > 2:
        raise GridglotError('there are too many arguments; put the recipe in quotes, as in "Row 3 + Row 9"')
    solution = words[0] if len(words) == 2 else None
    recipe = words[-1]
    check_one_standard_input(puzzle, solution)
    loaded = reading.load(puzzle)
    code = solution_code(loaded, reading.solution(solution, loaded, alphabet), recipe)
    if expect is None:
        show({"code": code} if as_json else code, as_json)
        return 0
    matches = code == "".join(expect.split())
    show({"code": code, "expected": expect, "matches": matches} if as_json else code, as_json)
    if not (matches or as_json):
        warn(f"the code differs from the expected {expect}")
    return 0 if matches else 1
