"""The published JSON Schemas."""

from typing import Any, Literal

from pydantic.json_schema import models_json_schema

from gridglot.api.plugins import load_installed_plugins
from gridglot.schema import REGISTRY, GridglotError, Puzzle, Solution, UnknownRule
from gridglot.schema.base import Model
from gridglot.schema.errors import excerpt

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def json_schema(of: Literal["puzzle", "solution"] = "puzzle") -> dict[str, Any]:
    """The JSON Schema of a puzzle, with the fields of every registered kind of rule, or of a solution."""
    if of not in ("puzzle", "solution"):
        raise GridglotError(f"there is no schema of {excerpt(str(of))!r}; choose puzzle or solution")
    return {"$schema": _DIALECT, **(_puzzle_schema() if of == "puzzle" else Solution.model_json_schema())}


def _puzzle_schema() -> dict[str, Any]:
    """A rule of a registered kind has that kind's fields; any other is free."""
    load_installed_plugins()
    rules = dict(sorted(REGISTRY.items()))
    models: list[type[Model]] = [Puzzle, UnknownRule, *rules.values()]
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
    choices = []
    for kind, rule in (rules | {"": UnknownRule}).items():
        reference = references[rule, "validation"]
        definition = definitions[reference["$ref"].rpartition("/")[2]]
        which = {"const": kind} if kind else {"not": {"enum": list(rules)}}
        definition["properties"]["kind"] = {"type": "string", **which}
        definition["required"] = list(dict.fromkeys(["kind", *definition.get("required", ())]))
        choices.append(reference)
    puzzle = definitions.pop("Puzzle")
    puzzle["properties"]["$schema"] = {"type": "string"}
    definitions["Rule"] = {"title": "Rule", "oneOf": choices}
    return {**puzzle, "$defs": definitions}
