"""Putting the commands together."""

import inspect
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

import gridglot
from gridglot.cli.arguments import ReadOptions
from gridglot.cli.exiting import exit_code
from gridglot.cli.output import say

# The module of each command, in the order of the help.
_COMMANDS = {
    "convert": "converting",
    "verify": "verifying",
    "inspect": "inspecting",
    "describe": "inspecting",
    "render": "rendering",
    "code": "verifying",
    "solve": "solving",
    "check": "solving",
    "edit": "editing",
    "publish": "publishing",
    "diff": "inspecting",
    "batch": "batch",
    "rules": "reference",
    "schema": "reference",
    "serve": "serving",
}

_HELP = """Convert puzzle links between f-puzzles, SudokuPad and Penpa+, and check solutions.

INPUT is a link, a file, or - for standard input. Put a link in quotes.

\b
Examples:
  gridglot convert 'https://sudokupad.app/scl...' --to penpa
  gridglot verify puzzle.txt answer.txt

\b
Exit codes:
  0 done, or valid   1 invalid   2 unreadable input or wrong usage
  3 incomplete       4 unproven
"""


def run(arguments: Sequence[str]) -> None:
    sys.exit(exit_code(lambda: _run(arguments)))


def _run(arguments: Sequence[str]) -> None:
    # Building only the command that is asked for keeps start-up short.
    asked = [name for name in arguments[:1] if name in _COMMANDS]
    app = typer.Typer(
        help=_HELP,
        callback=_top_level,
        no_args_is_help=True,
        add_completion=not asked,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in asked or _COMMANDS:
        module = import_module(f"gridglot.cli.commands.{_COMMANDS[name]}")
        app.command(name)(_as_command(getattr(module, f"{name}_command")))
    app(arguments, prog_name="gridglot")


def _show_version(asked: bool) -> None:
    if asked:
        say(f"gridglot {gridglot.__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Typer takes the options that come before a command from this signature."""


def _as_command(function: Callable[..., int]) -> Callable[..., None]:
    """The function as typer needs it. Its `reading` parameter stands for all the options of `ReadOptions`."""
    parameters = dict(inspect.signature(function).parameters)
    shared = dict(inspect.signature(ReadOptions).parameters) if parameters.pop("reading", None) else {}

    def command(**values: Any) -> None:
        if shared:
            values["reading"] = ReadOptions(**{name: values.pop(name) for name in shared})
        raise typer.Exit(function(**values))

    listed = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (parameters | shared).values()]
    command.__dict__["__signature__"] = inspect.Signature(listed)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    command.__doc__ = function.__doc__
    return command
