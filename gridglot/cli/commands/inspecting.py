from typing import Annotated

from typer import Argument, Option

from gridglot.api.comparing import diff
from gridglot.api.inspecting import inspect
from gridglot.cli.arguments import Input, Json, ReadOptions, check_one_standard_input
from gridglot.cli.output import show
from gridglot.recognition.rulesets.template import template_for


def inspect_command(
    puzzle: Input,
    reading: ReadOptions,
    template: Annotated[
        bool, Option("--ruleset-template", help="Print a rule set file to fill in for the unexplained marks.")
    ] = False,
    as_json: Json = False,
) -> int:
    """Show which rules were understood, why, and what is left.

    \b
    Examples:
      gridglot inspect 'https://sudokupad.app/scl...'
      gridglot inspect link.txt --ruleset-template > my.toml
    """
    loaded = reading.load(puzzle)
    if template:
        text = template_for(loaded).rstrip("\n")
        show({"ruleset": text} if as_json else text, as_json)
    else:
        show(inspect(loaded), as_json)
    return 0


def diff_command(
    first: Input,
    second: Annotated[str, Argument(metavar="OTHER", help="The puzzle to compare it with.")],
    reading: ReadOptions,
    as_json: Json = False,
) -> int:
    """Say whether two links, in any formats, are the same puzzle.

    The exit code is 0 if only looks and texts differ, and 1 if the rules do.

    \b
    Example:
      gridglot diff before.txt after.txt
    """
    check_one_standard_input(first, second)
    difference = diff(reading.load(first), reading.load(second))
    show(difference, as_json)
    return 0 if difference.same else 1
