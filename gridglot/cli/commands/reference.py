from difflib import get_close_matches
from enum import StrEnum
from itertools import groupby
from textwrap import indent
from typing import Annotated

from typer import Argument, Option

from gridglot.api.catalogue import RuleInfo, catalogue
from gridglot.api.schemas import json_schema
from gridglot.cli.arguments import Json, Output, Plugins, load_plugins
from gridglot.cli.output import json_text, show, write_document
from gridglot.schema.errors import GridglotError, excerpt


class SchemaSubject(StrEnum):
    PUZZLE = "puzzle"
    SOLUTION = "solution"


def schema_command(
    subject: Annotated[SchemaSubject, Argument(help="Which kind of file.")] = SchemaSubject.PUZZLE,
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
    write_document(json_text(json_schema(subject.value)), output)
    return 0


def rules_command(
    kind: Annotated[
        str | None, Argument(metavar="KIND", help="One kind, to see its fields and formula.")
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> int:
    """List the kinds of rule that can be checked.

    \b
    Examples:
      gridglot rules
      gridglot rules thermo
    """
    load_plugins(plugins)
    rules = {info.kind: info for info in catalogue()}
    if kind is None:
        show(list(rules.values()) if as_json else _overview(list(rules.values())), as_json)
    elif kind in rules:
        show(rules[kind] if as_json else _details(rules[kind]), as_json)
    else:
        near = get_close_matches(kind[:100].lower(), rules, 1)
        hint = f"did you mean {near[0]}?" if near else "`gridglot rules` lists them"
        raise GridglotError(f"there is no kind of rule called {excerpt(kind)!r}; {hint}")
    return 0


def _overview(rules: list[RuleInfo]) -> str:
    families = groupby(rules, lambda info: info.family)
    return "\n\n".join(
        "\n  ".join([f"{name.capitalize()}:", *map(str, members)]) for name, members in families
    )


def _details(info: RuleInfo) -> str:
    lines = [str(info), info.note, f"Reads: {', '.join(info.layers) or 'nothing'}"]
    if info.mark:
        lines.append(f"Mark: {info.mark}")
    if info.fields:
        lines += ["Fields:", *(f"  {field}" for field in info.fields)]
    if info.formula:
        lines += [
            "Formula, which follows a value modifier:" if info.uses_values else "Formula:",
            indent(info.formula, "  "),
            info.formula_note,
        ]
    return "\n".join(filter(None, lines))
