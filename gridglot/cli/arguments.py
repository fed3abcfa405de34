"""The arguments and options that several commands share."""

import os.path
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridglot.api.loading import LoadOptions, load
from gridglot.formats.text_files import read_stream
from gridglot.plugins import load_installed_plugins, load_plugin
from gridglot.recognition.rulesets import RuleSet, find_ruleset, shipped_names
from gridglot.schema import GridglotError, Puzzle, Solution

Input = Annotated[str, Argument(metavar="INPUT", help="A link, a file, or - for standard input.")]
SolutionInput = Annotated[
    str | None,
    Argument(metavar="SOLUTION", help="A file, its text, or -. Left out, the link's own solution."),
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to a file.")]
Alphabet = Annotated[
    str | None, Option(metavar="SYMBOLS", help="The symbols for the digits, lowest first, as in 1-9A-G.")
]
LastWins = Annotated[
    bool, Option("--last-wins", help="Of several grids with none marked as final, check the last.")
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="How long the solver may search.")]
Plugins = Annotated[
    list[Path] | None, Option("--plugin", metavar="FILE", help="Run a Python file that defines rules.")
]

# Such text is a mistyped file's name: it is neither read as a puzzle nor sent to a server as an id.
_FILE_NAME = r"(?:[A-Za-z]:\\|~?/|\.\.?[/\\])[^\n]*|[^\n:?{]*\.[a-z][a-z0-9]{1,4}"


@dataclass(frozen=True)
class ReadOptions:
    """How a puzzle is read."""

    ruleset: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE",
            help="Say what the marks mean: a shipped name or a TOML file.",
            autocompletion=lambda: list(shipped_names()),
        ),
    ] = None
    rulesets: Annotated[
        Path | None,
        Option(
            metavar="FOLDER",
            help="Apply each rule set in a folder to the rules text that it was written for.",
        ),
    ] = None
    standard: Annotated[
        bool, Option("--standard", help="Trust the standard meanings, and ignore the rules text.")
    ] = False
    no_solution: Annotated[
        bool, Option("--no-solution", help="Leave out the solution that the link carries.")
    ] = False
    offline: Annotated[bool, Option("--offline", help="Refuse short links; never use the network.")] = False
    plugins: Plugins = None

    def __post_init__(self) -> None:
        load_plugins(self.plugins)

    def options(self) -> LoadOptions:
        return {
            "ruleset": None if self.ruleset is None else _ruleset(self.ruleset),
            "rulesets": self.rulesets,
            "standard": self.standard,
            "with_solution": not self.no_solution,
            "offline": self.offline,
        }

    def load(self, argument: str) -> Puzzle:
        return load(source_of(argument), **self.options())

    def solution(self, argument: str | None, puzzle: Puzzle, alphabet: str | None) -> Solution | None:
        if argument is None:
            return None
        from gridglot.reading.solutions import read_solution

        return read_solution(source_of(argument), puzzle, alphabet, offline=self.offline)


def _ruleset(argument: str) -> RuleSet:
    """Validated at once, so that a mistake in it is reported once and not for each row of a batch."""
    ruleset = find_ruleset(
        Path(argument) if argument not in shipped_names() and _is_file(argument) else argument
    )
    ruleset.interpretation()
    return ruleset


def load_plugins(files: list[Path] | None) -> None:
    load_installed_plugins()
    for file in files or ():
        load_plugin(file)


def source_of(argument: str) -> str | Path:
    """A file if the argument names one or seems to, and otherwise the text itself."""
    if argument == "-":
        return read_stream(sys.stdin.buffer, "the standard input")
    return Path(argument) if _is_file(argument) else argument


def _is_file(argument: str) -> bool:
    folder, slash, _ = argument.partition("/")
    # Unlike pathlib, os.path says no to a name that is too long, as links are.
    named = os.path.exists(argument) or (slash and os.path.isdir(folder))  # noqa: PTH110, PTH112
    return bool(named or re.fullmatch(_FILE_NAME, argument))


def check_one_standard_input(*arguments: str | None) -> None:
    if arguments.count("-") > 1:
        raise GridglotError("only one argument can be - (standard input); give the other as a file or a link")
