"""Putting the commands together, and ending each run with the right exit code."""

import atexit
import gc
import inspect
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

import gridglot
from gridglot.cli.arguments import ReadOptions
from gridglot.cli.output import REFUSED, say, warn
from gridglot.schema.errors import GridglotError, excerpt

INTERNAL_ERROR = 70
BROKEN_PIPE = 141

# The module of each command, in the order of the help.
_COMMANDS = {
    "convert": "converting",
    "verify": "verifying",
    "inspect": "inspecting",
    "render": "rendering",
    "code": "verifying",
    "solve": "solving",
    "check": "solving",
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


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        arguments = sys.argv[1:]
        _reduce_garbage_collection()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # files and pipes get UTF-8 whatever the locale
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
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


def _reduce_garbage_collection() -> None:
    """Modules and models are never garbage, and scanning them costs a fifth of a short run."""
    gc.freeze()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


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
        raise typer.Exit(_exit_code(lambda: function(**values)))

    listed = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (parameters | shared).values()]
    command.__dict__["__signature__"] = inspect.Signature(listed)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    command.__doc__ = function.__doc__
    return command


def _exit_code(run: Callable[[], int]) -> int:
    """No failure may end with 1, which says that a solution is wrong."""
    # Unwinding on SIGTERM removes a half-written file and stops the workers.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        code = run()
        sys.stdout.flush()
    except GridglotError as error:
        warn(f"gridglot: {error}")
        return REFUSED
    except KeyboardInterrupt:
        warn("gridglot: stopped")
        return 128 + signal.SIGINT
    except BrokenPipeError:
        _silence_output()
        return BROKEN_PIPE
    except OSError as error:
        warn(f"gridglot: reading or writing failed: {error.strerror or error}")
        _silence_output()
        return REFUSED
    except Exception as error:
        if os.environ.get("GRIDGLOT_TRACEBACK"):
            raise
        warn(f"gridglot: internal error: {excerpt(repr(error), 200)}; set GRIDGLOT_TRACEBACK=1 to see where")
        return INTERNAL_ERROR
    finally:
        signal.signal(signal.SIGTERM, before)
    return code


def _silence_output() -> None:
    """Python flushes its output once more as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
