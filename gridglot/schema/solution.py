"""An answer, in up to four layers."""

from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_serializer, field_validator, model_validator

from gridglot.schema.base import OMIT_NONE, Extras, Model
from gridglot.schema.cells import Pair, parse_cell
from gridglot.schema.colors import Color, color_name, hue_name
from gridglot.schema.grid import Digit

Layer = Literal["digits", "shading", "regions", "loop"]
LAYERS: tuple[Layer, ...] = get_args(Layer)

_SHADES: dict[str, bool | None] = {"#": True, ".": False, "?": None}


class ShadingKey(Model):
    """What the colours in a solver's link stand for."""

    color: str | None = Field(default=None, description="A colour's name; null is any colour.")
    means: Literal["shaded", "unshaded"] = Field(
        default="shaded", description="The other cells are the opposite."
    )


class Solution(Model):
    """Any layer may be missing or partly filled. A row of a layer may be written as a string."""

    digits: Annotated[tuple[tuple[Digit | None, ...], ...] | None, OMIT_NONE] = None
    shading: Annotated[tuple[tuple[bool | None, ...], ...] | None, OMIT_NONE] = None
    regions: Annotated[tuple[tuple[str | None, ...], ...] | None, OMIT_NONE] = None
    loop: Annotated[tuple[Pair, ...] | None, OMIT_NONE] = Field(
        default=None, description="Two-cell steps. The loop's cells in order are accepted too."
    )
    symbols: Annotated[tuple[tuple[str | None, ...], ...] | None, OMIT_NONE] = Field(
        default=None, description="Entries that are not numbers, kept for the answer check alone."
    )
    colors: Annotated[tuple[tuple[Color | None, ...], ...] | None, OMIT_NONE] = Field(
        default=None, description="The fills of a link's answer, from which its shading was read."
    )
    extras: Extras = None

    @field_validator(
        "digits", mode="before", json_schema_input_type=list[str | list[int | str | None]] | None
    )
    @classmethod
    def _digits_from_text(cls, rows: Any) -> Any:
        return _each_entry(rows, _digit)

    @field_validator(
        "shading", mode="before", json_schema_input_type=list[str | list[bool | str | None]] | None
    )
    @classmethod
    def _shading_from_text(cls, rows: Any) -> Any:
        return _each_entry(rows, _shade)

    @field_validator(
        "regions", mode="before", json_schema_input_type=list[str | list[int | str | None]] | None
    )
    @classmethod
    def _regions_from_text(cls, rows: Any) -> Any:
        return _each_entry(rows, _region)

    @field_validator("loop", mode="before", json_schema_input_type=list[str] | list[tuple[str, str]] | None)
    @classmethod
    def _cells_as_steps(cls, loop: Any) -> Any:
        if not (isinstance(loop, list | tuple) and loop and all(isinstance(cell, str) for cell in loop)):
            return loop
        cells = [parse_cell(name) for name in loop]
        closed = cells if len(cells) > 1 and cells[0] == cells[-1] else [*cells, cells[0]]
        return list(pairwise(closed))

    @field_validator("loop")
    @classmethod
    def _in_one_order(cls, steps: tuple[Pair, ...] | None) -> tuple[Pair, ...] | None:
        # A step taken twice stays twice: it is a fault that the loop rule reports.
        return steps and tuple(sorted((min(step), max(step)) for step in steps))

    @model_validator(mode="after")
    def _rectangular(self) -> "Solution":
        for name, rows in self.tables().items():
            for number, row in enumerate(rows, 1):
                if len(row) != len(rows[0]):
                    raise ValueError(
                        f"row {number} of {name} has {len(row)} cells, but row 1 has {len(rows[0])}"
                    )
        return self

    @field_serializer("shading", when_used="json-unless-none")
    def _shading_as_text(self, rows: tuple[tuple[bool | None, ...], ...]) -> list[str]:
        signs = {shade: sign for sign, shade in _SHADES.items()}
        return ["".join(signs[shade] for shade in row) for row in rows]

    def tables(self) -> dict[str, tuple[tuple[Any, ...], ...]]:
        """The parts that have an entry for each cell, by name."""
        parts = ("digits", "shading", "regions", "symbols", "colors")
        return {name: rows for name in parts if (rows := getattr(self, name)) is not None}

    def keyed(self, key: ShadingKey | None) -> "Solution":
        """With the shading read anew from a link's colours, as the key says."""
        if key is None or self.colors is None:
            return self

        def is_shaded(color: str | None) -> bool:
            keyed = color is not None and key.color in (None, color_name(color), hue_name(color))
            return keyed == (key.means == "shaded")

        return self.model_copy(update={"shading": tuple(tuple(map(is_shaded, row)) for row in self.colors)})


def _each_entry(rows: Any, read: Any) -> Any:
    if not isinstance(rows, list | tuple):
        return rows
    return [list(map(read, row)) if isinstance(row, str | list | tuple) else row for row in rows]


def _digit(entry: Any) -> Any:
    if entry is True or entry is False:
        raise ValueError("true and false are not digits")
    return None if entry in (".", "") else entry


def _shade(entry: Any) -> Any:
    if isinstance(entry, str) and entry not in _SHADES:
        raise ValueError(f"{entry[:20]!r} is not # (shaded), . (unshaded) or ? (undecided)")
    return _SHADES[entry] if isinstance(entry, str) else entry


def _region(entry: Any) -> Any:
    return None if entry in ("?", ".", "") else str(entry) if type(entry) is int else entry
