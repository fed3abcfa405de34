"""gridglot's own JSON."""

from typing import Any

from pydantic import ValidationError

from gridglot.converters.base import WriteOptions, Written
from gridglot.schema import GridglotError, Puzzle
from gridglot.schema.errors import first_fault


def read(content: dict[str, Any]) -> Puzzle:
    try:
        return Puzzle.model_validate(content)
    except ValidationError as error:
        raise GridglotError(f"the puzzle JSON is not right: {first_fault(error)}") from None


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    return Written(puzzle.model_dump_json(indent=2))
