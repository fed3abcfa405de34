"""What every model has in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue


class Model(BaseModel):
    """Frozen, compared by value, and strict about misspelt keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


def _is_none(value: Any) -> bool:
    return value is None


def _is_empty(value: Any) -> bool:
    return not value


# These keep JSON short. Each suits only a field whose default is the value that it leaves out.
OMIT_NONE = Field(exclude_if=_is_none)
OMIT_EMPTY = Field(exclude_if=_is_empty)

# What belongs to one tool alone, under that tool's name: {"penpa": {"source": "..."}}.
Extras = Annotated[dict[str, dict[str, JsonValue]] | None, OMIT_NONE]
