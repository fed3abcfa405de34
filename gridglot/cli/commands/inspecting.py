from typing import Annotated

from typer import Option

from gridglot.api.inspecting import inspect
from gridglot.cli.arguments import Input, Json, Reading
from gridglot.cli.output import show


def inspect_command(
    puzzle: Input,
    reading: Reading,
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
        from gridglot.recognition.rulesets import template_for

        text = template_for(loaded).rstrip("\n")
        show({"ruleset": text} if as_json else text, as_json)
    else:
        show(inspect(loaded), as_json)
    return 0
