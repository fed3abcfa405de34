from typing import Annotated

from typer import Argument, Option

from gridglot.api.comparing import diff
from gridglot.api.describing import describe
from gridglot.api.inspecting import inspect
from gridglot.cli.arguments import Input, Json, ReadOptions, check_one_standard_input
from gridglot.cli.output import show
from gridglot.schema import GridglotError, Puzzle


def inspect_command(
    puzzle: Input,
    reading: ReadOptions,
    template: Annotated[
        bool,
        Option("--ruleset-template", help="Print a rule set file to fill in for what is not understood."),
    ] = False,
    brief: Annotated[
        bool,
        Option("--brief", help="Print all that a friend or a language model needs to write the rule set."),
    ] = False,
    fingerprints: Annotated[
        bool, Option("--fingerprints", help="Print the line that makes the rule set apply by itself.")
    ] = False,
    as_json: Json = False,
) -> int:
    """Show which rules were understood, why, and what is left.

    \b
    Examples:
      gridglot inspect 'https://sudokupad.app/scl...'
      gridglot inspect link.txt --ruleset-template > my.toml
      gridglot inspect link.txt --ruleset my.toml
    """
    flags = {"ruleset": template, "brief": brief, "fingerprints": fingerprints}
    asked = [name for name, flag in flags.items() if flag]
    if len(asked) > 1:
        raise GridglotError("choose one of --ruleset-template, --brief and --fingerprints")
    loaded = reading.load(puzzle)
    if asked:
        text = _ruleset_help(asked[0], loaded)
        show({asked[0]: text} if as_json else text, as_json)
    else:
        show(inspect(loaded), as_json)
    return 0


def _ruleset_help(name: str, puzzle: Puzzle) -> str:
    # These need the formula language, which is slow to import.
    from gridglot.describing.brief import brief_for
    from gridglot.recognition.rulesets.template import fingerprints_for, template_for

    writers = {"ruleset": template_for, "brief": brief_for, "fingerprints": fingerprints_for}
    return writers[name](puzzle).rstrip()


def describe_command(
    puzzle: Input,
    reading: ReadOptions,
    show_solution: Annotated[bool, Option("--show-solution", help="Add the link's own answer.")] = False,
    show_fogged: Annotated[bool, Option("--show-fogged", help="Add the clues that fog hides.")] = False,
    as_json: Json = False,
) -> int:
    """Put a puzzle into words that are enough to solve it.

    \b
    Example:
      gridglot describe link.txt > prompt.txt
    """
    show(describe(reading.load(puzzle), show_solution=show_solution, show_fogged=show_fogged), as_json)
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
