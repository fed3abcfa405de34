"""What every model has in common."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass

    class _ModelType(ModelMetaclass):
        """A constructor takes more than its fields' types: "R1C1" for a cell, and a list for a tuple.

        Under a metaclass of our own, type checkers do not hold its arguments to those types.
        """

else:
    _ModelType = type(BaseModel)


class Model(BaseModel, metaclass=_ModelType):
    """Frozen, compared by value, and strict about misspelt keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """As pydantic's, with a short cut for the plain copies that a puzzle needs dozens of."""
        if deep or not update or self.__pydantic_extra__ is not None or self.__pydantic_private__ is not None:
            return super().model_copy(update=update, deep=deep)
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", {**self.__dict__, **update})
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(update))
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy

    @classmethod
    def _typed_update(cls, update: Mapping[str, Any] | None, names: Iterable[str]) -> dict[str, Any]:
        """An update for `model_copy`, with the fields of these names turned into their own types."""
        typed = dict(update or {})
        for name in names:
            if name in typed:
                typed[name] = _field_reader(cls, name).validate_python(typed[name])
        return typed


@cache
def _field_reader(model: type[Model], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.__pydantic_fields__[name].rebuild_annotation())


def _is_none(value: Any) -> bool:
    return value is None


def _is_empty(value: Any) -> bool:
    return not value


# These keep JSON short. Each suits only a field whose default is the value that it leaves out.
OMIT_NONE = Field(exclude_if=_is_none)
OMIT_EMPTY = Field(exclude_if=_is_empty)

# What belongs to one tool alone, under that tool's name: {"penpa": {"source": "..."}}.
Extras = Annotated[dict[str, dict[str, JsonValue]] | None, OMIT_NONE]
