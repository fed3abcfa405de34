from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from gridglot.api.schemas import json_schema
from gridglot.cli.arguments import Output, Plugins, load_plugins
from gridglot.cli.output import deliver, json_text


class Subject(StrEnum):
    PUZZLE = "puzzle"
    SOLUTION = "solution"


def schema_command(
    subject: Annotated[Subject, Argument(help="Which kind of file.")] = Subject.PUZZLE,
    output: Output = None,
    plugins: Plugins = None,
    as_json: Annotated[bool, Option("--json", help="Changes nothing: a schema is JSON.")] = True,
) -> int:
    """Print the JSON Schema of a puzzle or a solution.

    \b
    Examples:
      gridglot schema -o puzzle.schema.json
      gridglot schema solution
    """
    load_plugins(plugins)
    deliver(json_text(json_schema(subject.value)), output)
    return 0
