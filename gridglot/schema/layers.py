"""Named layers: what a solver must find beside the digits, shading, regions and loop."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.cells import KING, KNIGHT, ORTHOGONAL, Cell, Offset, Pair
from gridglot.schema.grid import Digit, Grid

LayerType = Literal["flag", "number", "regions", "path", "edges", "unknown"]

_MOVES = {"orthogonal": ORTHOGONAL, "king": KING, "knight": KNIGHT}


class LayerSpec(Model):
    """What a named layer holds.

    A flag, a number or a region's name stands in each cell. A path steps between cell centres, and edges are
    lines along cell borders. An unknown is a number that is not on the board at all.
    """

    type: LayerType
    min: Annotated[Digit | None, OMIT_NONE] = Field(default=None, description="Left out, the least digit.")
    max: Annotated[Digit | None, OMIT_NONE] = Field(default=None, description="Left out, the largest digit.")
    moves: Annotated[Literal["orthogonal", "king", "knight"], Field(exclude_if="orthogonal".__eq__)] = Field(
        default="orthogonal", description="The steps that a path may take."
    )
    scaffolding: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="An answer need not give it, and uniqueness ignores it."
    )

    @model_validator(mode="after")
    def _suits_its_type(self) -> "LayerSpec":
        if self.type not in ("number", "unknown") and (self.min, self.max) != (None, None):
            raise ValueError(f"min and max are for a number or an unknown, not for the type {self.type}")
        if self.type != "path" and self.moves != "orthogonal":
            raise ValueError(f"moves is for a path, not for the type {self.type}")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min is {self.min}, which is above max, {self.max}")
        return self

    @property
    def is_hidden(self) -> bool:
        """Whether an answer is whole without it."""
        return self.scaffolding or self.type == "unknown"

    @property
    def offsets(self) -> tuple[Offset, ...]:
        return _MOVES[self.moves]

    def numbers(self, grid: Grid) -> range:
        """What an entry of a number layer or an unknown may be."""
        low = grid.digits[0] if self.min is None else self.min
        high = grid.digits[-1] if self.max is None else self.max
        return range(min(low, high) if self.min is None else low, max(low, high) + 1)

    def pairs(self, grid: Grid) -> tuple[Pair, ...]:
        """Where a path may step or an edge may lie: two cells, the smaller first.

        An edge is the two cells beside it, so on the rim one of them is not in the grid.
        """
        if self.type != "edges":
            return grid.pairs(self.offsets)
        beside: list[tuple[Cell, Cell]] = [(c, c.shifted(way)) for c in grid.cells for way in ORTHOGONAL]
        return tuple(sorted({(min(pair), max(pair)) for pair in beside}))
