from typing import Annotated

from typer import Option

from gridglot.api.solving import Checkup, check, solve
from gridglot.cli.arguments import Input, Json, ReadOptions, Timeout
from gridglot.cli.output import say, show
from gridglot.cli.progress import progress
from gridglot.formats.solutions.writing import solution_text
from gridglot.schema import Puzzle

Workers = Annotated[int | None, Option("--jobs", "-j", metavar="N", help="How many threads search.")]
_OTHER_SOLUTION = (
    "This also obeys the rules that were checked. A rule or clue that it should break is missing:"
)


def solve_command(
    puzzle: Input, reading: ReadOptions, timeout: Timeout = 30, workers: Workers = None, as_json: Json = False
) -> int:
    """Find out whether a puzzle has exactly one solution.

    The exit code is 0 for one, 1 for none or several, 3 if time ran out, and 4 if a rule is unchecked.

    \b
    Examples:
      gridglot solve link.txt
      gridglot solve link.txt --ruleset bridges --timeout 120 --json
    """
    loaded = reading.load(puzzle)
    with progress() as update:
        outcome = solve(loaded, timeout=timeout, workers=workers, on_progress=lambda now: update(now, None))
    show(outcome, as_json)
    if not as_json:
        for number, solution in enumerate(outcome.solutions, 1):
            heading = f"Solution {number}\n" if len(outcome.solutions) > 1 else ""
            say(f"\n{heading}{solution_text(loaded.grid, solution)}")
    return outcome.exit_code


def check_command(
    puzzle: Input, reading: ReadOptions, timeout: Timeout = 30, workers: Workers = None, as_json: Json = False
) -> int:
    """Check that a puzzle is ready to publish.

    Its stored answer must obey the rules and be the only one, every mark must have a rule, and no solver's
    digits may be left in. No entry of its rule set may be idle. The exit code is 0 if it is ready, 1 if it has a
    problem, 3 if time ran out, and 4 if something is unchecked.

    \b
    Example:
      gridglot check 'https://sudokupad.app/scl...'
    """
    loaded = reading.load(puzzle)
    with progress() as update:
        checkup = check(loaded, timeout=timeout, workers=workers, on_progress=lambda now: update(now, None))
    if as_json:
        show(checkup, as_json)
    else:
        show_checkup(checkup, loaded)
    return checkup.exit_code


def show_checkup(checkup: Checkup, puzzle: Puzzle) -> None:
    say(checkup)
    if checkup.other_solution:
        say(f"\n{_OTHER_SOLUTION}\n{solution_text(puzzle.grid, checkup.other_solution)}")
