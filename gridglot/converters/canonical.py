"""gridglot's own JSON."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from gridglot.converters.common.writing import WriteOptions, Written
from gridglot.schema import GridglotError, Puzzle
from gridglot.schema.errors import excerpt, invalid_document
from gridglot.schema.limits import check_shape_count, check_size

_VERSION = Puzzle.__pydantic_fields__["schema_version"].default


def read(content: dict[str, Any]) -> Puzzle:
    version = content.get("schema_version")
    if isinstance(version, int) and version > _VERSION:
        raise GridglotError(
            f"the puzzle JSON has schema_version {excerpt(str(version))}, and this gridglot reads only "
            f"version {_VERSION}; upgrade gridglot"
        )
    _check_limits(content)
    try:
        # Editors use "$schema" to find the schema; it is no part of the puzzle.
        return Puzzle.model_validate({key: value for key, value in content.items() if key != "$schema"})
    except ValidationError as error:
        raise invalid_document("the puzzle JSON", error, "see gridglot's JSON Schema") from None


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    """One line for each rule and each shape, which keeps the text short and its diffs readable."""
    members = []
    for key, value in puzzle.model_dump(mode="json").items():
        if value and isinstance(value, list):
            text = b"[\n    " + b",\n    ".join(map(to_json, value)) + b"\n  ]"
        else:
            text = to_json(value)
        members.append(f'  "{key}": {text.decode()}')
    return Written("{\n" + ",\n".join(members) + "\n}")


def _check_limits(content: dict[str, Any]) -> None:
    grid = content.get("grid")
    if isinstance(grid, dict) and all(isinstance(grid.get(side), int) for side in ("rows", "cols")):
        check_size(grid["rows"], grid["cols"])
    rules = _objects(content, "rules")
    shapes = _objects(content, "drawing") + [shape for rule in rules for shape in _objects(rule, "shapes")]
    paths = [points for shape in shapes if isinstance(points := shape.get("points"), list)]
    check_shape_count(max(len(rules), len(shapes), sum(len(points) - 1 for points in paths)))


def _objects(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = parent.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
