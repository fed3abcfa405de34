"""An answer, in layers."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_serializer, field_validator, model_validator

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Extras, Model
from gridglot.schema.cells import Pair
from gridglot.schema.colors import Color, color_name, hue_name
from gridglot.schema.entries import (
    ENTRY_READERS,
    LayerEntries,
    closed_steps,
    each_entry,
    flags_as_text,
    holds_only_numbers,
    in_one_order,
)
from gridglot.schema.grid import Digit, Grid
from gridglot.schema.layers import BUILT_IN, MAX_LAYERS, LayerName, LayerSpec

Layer = Literal["digits", "shading", "regions", "loop"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
_TABLES = ("digits", "shading", "regions", "symbols", "colors")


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
    layers: Annotated[dict[LayerName, LayerEntries], OMIT_EMPTY] = Field(
        default_factory=dict, max_length=MAX_LAYERS, description="Any other layers, by name."
    )
    symbols: Annotated[tuple[tuple[str | None, ...], ...] | None, OMIT_NONE] = Field(
        default=None, description="Entries that are not numbers, kept for the answer check alone."
    )
    colors: Annotated[tuple[tuple[Color | None, ...], ...] | None, OMIT_NONE] = Field(
        default=None, description="The fills of a link's answer, from which its shading was read."
    )
    uncompared: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(
        default=(), description="What else the link's answer check looks at, and no layer holds."
    )
    one_is_enough: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="Whether the link's answer check passes when any one layer matches."
    )
    extras: Extras = None

    @field_validator(
        "digits", mode="before", json_schema_input_type=list[str | list[int | str | None]] | None
    )
    @classmethod
    def _digits_from_text(cls, rows: Any) -> Any:
        return rows if holds_only_numbers(rows) else each_entry(rows, ENTRY_READERS["number"])

    @field_validator(
        "shading", mode="before", json_schema_input_type=list[str | list[bool | str | None]] | None
    )
    @classmethod
    def _shading_from_text(cls, rows: Any) -> Any:
        return each_entry(rows, ENTRY_READERS["flag"])

    @field_validator(
        "regions", mode="before", json_schema_input_type=list[str | list[int | str | None]] | None
    )
    @classmethod
    def _regions_from_text(cls, rows: Any) -> Any:
        return each_entry(rows, ENTRY_READERS["regions"])

    @field_validator("loop", mode="before", json_schema_input_type=list[str] | list[tuple[str, str]] | None)
    @classmethod
    def _cells_as_steps(cls, loop: Any) -> Any:
        if not (isinstance(loop, list | tuple) and loop and all(isinstance(cell, str) for cell in loop)):
            return loop
        return closed_steps(loop)

    @field_validator("loop")
    @classmethod
    def _in_one_order(cls, steps: tuple[Pair, ...] | None) -> tuple[Pair, ...] | None:
        # A step taken twice stays twice: it is a fault that the loop rule reports.
        return steps and in_one_order(steps)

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
        return flags_as_text(rows)

    def __hash__(self) -> int:
        return hash((self.digits, self.shading, self.regions, self.loop, frozenset(self.layers)))

    @classmethod
    def from_entries(
        cls, grid: Grid, specs: Mapping[str, LayerSpec], entries: Mapping[str, Mapping[Any, Any]]
    ) -> "Solution":
        """From each layer's entries as a Board has them. `specs` describes those that are not built in."""
        known = {**BUILT_IN, **specs}
        return cls().with_layers(
            {name: LayerEntries.of(known[name], grid, held) for name, held in entries.items()}
        )

    def tables(self) -> dict[str, tuple[tuple[Any, ...], ...]]:
        """The parts that have an entry for each cell, by name."""
        fields = self.__dict__
        tables = {name: fields[name] for name in _TABLES if fields[name] is not None}
        if self.layers:
            tables |= {name: layer.rows for name, layer in self.layers.items() if layer.rows}
        return tables

    @property
    def has_digits_at_most(self) -> bool:
        """Whether it has no other layer, as in most sudokus."""
        return self.shading is None and self.regions is None and self.loop is None and not self.layers

    def all_layers(self) -> dict[str, LayerEntries]:
        """Each layer that it has, the built-in ones first."""
        found = {}
        for name, spec in BUILT_IN.items():
            if (value := getattr(self, name)) is not None:
                held = {"lines" if spec.is_lines else "rows": value}
                found[name] = LayerEntries.model_construct(type=spec.type, look=spec.look, values={}, **held)
        return found | self.layers

    def with_layers(self, changes: Mapping[str, LayerEntries | None]) -> "Solution":
        """With some layers, built in or named, put in or replaced. None takes one out."""
        fields: dict[str, Any] = {}
        named = dict(self.layers)
        for name, layer in changes.items():
            if name in BUILT_IN:
                fields[name] = layer and (layer.lines if BUILT_IN[name].is_lines else layer.rows)
            elif layer:
                named[name] = layer
            else:
                named.pop(name, None)
        if "shading" in changes:
            fields["colors"] = None
        return self.model_copy(update={**fields, "layers": named})

    def keyed(self, key: ShadingKey | None) -> "Solution":
        """With the shading read anew from a link's colours, as the key says."""
        if key is None or self.colors is None:
            return self

        def is_shaded(color: str | None) -> bool:
            keyed = color is not None and key.color in (None, color_name(color), hue_name(color))
            return keyed == (key.means == "shaded")

        return self.model_copy(update={"shading": tuple(tuple(map(is_shaded, row)) for row in self.colors)})
