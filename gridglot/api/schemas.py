"""The published JSON Schemas."""

from typing import Any, Literal

from gridglot.plugins import load_installed_plugins
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt
from gridglot.schema.json_schemas import puzzle_schema, solution_schema


def json_schema(of: Literal["puzzle", "solution"] = "puzzle") -> dict[str, Any]:
    """The JSON Schema of a puzzle, with the fields of every registered kind of rule, or of a solution."""
    if of not in ("puzzle", "solution"):
        raise GridglotError(f"there is no schema of {excerpt(str(of))!r}; choose puzzle or solution")
    load_installed_plugins()
    return puzzle_schema() if of == "puzzle" else solution_schema()
