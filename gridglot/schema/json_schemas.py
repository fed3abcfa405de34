"""The published JSON Schemas."""

from typing import Any

from pydantic.json_schema import models_json_schema

from gridglot.schema import REGISTRY, Puzzle, Solution, UnknownRule
from gridglot.schema.base import Model

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def solution_schema() -> dict[str, Any]:
    return {"$schema": _DIALECT, **Solution.model_json_schema()}


def puzzle_schema() -> dict[str, Any]:
    """A rule of a registered kind has that kind's fields; any other is free."""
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
    return {"$schema": _DIALECT, **puzzle, "$defs": definitions}
