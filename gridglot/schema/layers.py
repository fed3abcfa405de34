"""What an answer consists of. One description of a layer serves files, pictures, answer checks and the solver."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.cells import KING, KNIGHT, ORTHOGONAL, Cell, Cells, Offset, Pair
from gridglot.schema.grid import Digit, Grid

LayerType = Literal["flag", "number", "regions", "path", "edges", "unknown"]
LookName = Literal[
    "shading", "star", "bulb", "circle", "square", "tent", "mine",
    "triangle", "arrow", "ship", "sign", "wall", "double",
]  # fmt: skip

MAX_LAYERS = 32
_MOVES = {"orthogonal": ORTHOGONAL, "king": KING, "knight": KNIGHT}


class Look(NamedTuple):
    """How a solver marks a layer on the board."""

    types: tuple[LayerType, ...]
    layer_name: str  # what such a layer is called when no rule set names it
    signs: str = ""  # in a text file: for a flag, false and true; for a number, each value from 0 up


LOOKS: Mapping[LookName, Look] = MappingProxyType(
    {
        "shading": Look(("flag",), "shading", ".#"),
        "star": Look(("flag",), "stars", ".*"),
        "bulb": Look(("flag",), "bulbs", ".O"),
        "circle": Look(("flag",), "circles", "WB"),
        "square": Look(("flag",), "squares", ".#"),
        "tent": Look(("flag",), "tents", ".T"),
        "mine": Look(("flag", "number"), "mines", ".*2"),
        "triangle": Look(("number",), "triangles", ".◤◣◢◥"),
        "arrow": Look(("number",), "arrows", ".←↖↑↗→↘↓↙"),
        "ship": Look(("number",), "ships", ".OMLURD1234"),
        "sign": Look(("number",), "signs", ".PM"),
        "wall": Look(("number",), "walls", ".HVX"),
        "double": Look(("path", "edges"), "double_lines"),
    }
)


class LayerSpec(Model):
    """What a layer holds.

    A flag, a number or a region's name stands in each cell. A path steps between cell centres, and edges are
    lines along cell borders. An unknown is a number that is not on the board at all.
    """

    type: LayerType
    look: Annotated[LookName | None, OMIT_NONE] = Field(
        default=None, description="How a solver marks it, in pictures and in Penpa+."
    )
    min: Annotated[Digit | None, OMIT_NONE] = Field(default=None, description="Left out, the least digit.")
    max: Annotated[Digit | None, OMIT_NONE] = Field(default=None, description="Left out, the largest digit.")
    moves: Annotated[Literal["orthogonal", "king", "knight"], Field(exclude_if="orthogonal".__eq__)] = Field(
        default="orthogonal", description="The steps that a path may take."
    )
    scaffolding: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="An answer need not give it, and uniqueness ignores it."
    )
    region_sizes: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="Each number is its region's size, so an answer may give just the regions."
    )
    skipped: Annotated[Cells, OMIT_EMPTY] = Field(default=(), description="Cells that hold no number.")

    @model_validator(mode="after")
    def _suits_its_type(self) -> "LayerSpec":
        check_look(self.type, self.look)
        if self.type not in ("number", "unknown") and (self.min, self.max) != (None, None):
            raise ValueError(f"min and max are for a number or an unknown, not for the type {self.type}")
        if self.type != "number" and (self.region_sizes or self.skipped):
            raise ValueError(f"region_sizes and skipped cells are for a number, not for the type {self.type}")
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
    def is_lines(self) -> bool:
        """Whether its entries stand on pairs of cells."""
        return self.type in ("path", "edges")

    @property
    def offsets(self) -> tuple[Offset, ...]:
        return _MOVES[self.moves]

    def numbers(self, grid: Grid) -> range:
        """What an entry of a number layer or an unknown may be. Symbols count from 0, which is no symbol."""
        usual = range(len(LOOKS[self.look].signs)) if self.look else grid.digits
        low = usual[0] if self.min is None else self.min
        high = usual[-1] if self.max is None else self.max
        return range(min(low, high) if self.min is None else low, max(low, high) + 1)

    def cells(self, grid: Grid) -> Cells:
        """Those that a finished answer fills."""
        skipped = set(self.skipped)
        return tuple(cell for cell in grid.cells if cell not in skipped) if skipped else grid.cells

    def pairs(self, grid: Grid) -> tuple[Pair, ...]:
        """Where a path may step or an edge may lie: two cells, the smaller first.

        An edge is the two cells beside it, so on the rim one of them is not in the grid.
        """
        if self.type != "edges":
            return grid.pairs(self.offsets)
        beside: list[tuple[Cell, Cell]] = [(c, c.shifted(way)) for c in grid.cells for way in ORTHOGONAL]
        return tuple(sorted({(min(pair), max(pair)) for pair in beside}))


def check_look(layer_type: LayerType, look: LookName | None) -> None:
    if look and layer_type not in LOOKS[look].types:
        raise ValueError(
            f"the look {look} is for the type {' or '.join(LOOKS[look].types)}, not {layer_type}"
        )


# Any puzzle may use these without naming them. Each is a field of a Solution and of a Board.
BUILT_IN: Mapping[str, LayerSpec] = MappingProxyType(
    {
        "digits": LayerSpec.model_construct(type="number"),
        "shading": LayerSpec.model_construct(type="flag", look="shading"),
        "regions": LayerSpec.model_construct(type="regions"),
        "loop": LayerSpec.model_construct(type="path"),
    }
)
_TAKEN_NAMES = (*BUILT_IN, "symbols", "colors", "extras", "layers")
_NOUNS = {
    *BUILT_IN,
    "edges",
    "double_edges",
    "numbers",
    "sizes",
    *(look.layer_name for look in LOOKS.values()),
}


def layer_words(name: str) -> str:
    """What follows "the" in a message: stars, or layer "hot"."""
    return name.replace("_", " ") if name in _NOUNS else f'layer "{name}"'


def _not_taken(name: str) -> str:
    if name.lower() in _TAKEN_NAMES:
        raise ValueError(f"a layer cannot be called {name}, which is built in; choose another name")
    return name


LayerName = Annotated[
    str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$", max_length=40), AfterValidator(_not_taken)
]
NamedLayers = Annotated[dict[LayerName, LayerSpec], Field(max_length=MAX_LAYERS)]
