"""What an answer has in one layer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, pairwise
from string import ascii_uppercase
from typing import Annotated, Any

from pydantic import Field, StrictBool, field_serializer, field_validator, model_validator

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.cells import Cell, Pair, Point, parse_cell
from gridglot.schema.grid import Digit, Grid, walled_areas
from gridglot.schema.layers import LayerSpec, LayerType, LookName, check_look

_FLAGS: dict[str, bool | None] = {"#": True, ".": False, "?": None}
_ROW_TYPES, _NUMBER_TYPES = frozenset({list, tuple}), frozenset({int, type(None)})
_ENTRY_TYPES = {"flag": bool, "number": int, "regions": str}


class LayerEntries(Model):
    """A flag, a number or a region's name for each cell, or else the lines of a path or of edges."""

    type: LayerType
    look: Annotated[LookName | None, OMIT_NONE] = None
    rows: Annotated[tuple[tuple[StrictBool | Digit | str | None, ...], ...] | None, OMIT_NONE] = Field(
        default=None, description="Null is undecided. A row may be written as a string."
    )
    lines: Annotated[tuple[Pair, ...], OMIT_EMPTY] = Field(
        default=(), description="The two cells that each step joins, or that each edge parts."
    )
    undecided: Annotated[tuple[Pair, ...], OMIT_EMPTY] = Field(
        default=(), description="Where a line may yet be drawn."
    )
    values: Annotated[dict[str, Digit], OMIT_EMPTY] = Field(
        default_factory=dict, description="An unknown's numbers, by what each belongs to."
    )

    @field_validator(
        "rows", mode="before", json_schema_input_type=list[str | list[bool | int | str | None]] | None
    )
    @classmethod
    def _rows_from_text(cls, rows: Any, info: Any) -> Any:
        read = ENTRY_READERS.get(info.data.get("type"))
        return each_entry(rows, read) if read else rows

    @field_validator("lines", "undecided")
    @classmethod
    def _in_one_order(cls, pairs: tuple[Pair, ...]) -> tuple[Pair, ...]:
        return in_one_order(set(in_one_order(pairs)))

    @model_validator(mode="after")
    def _suits_its_type(self) -> "LayerEntries":
        check_look(self.type, self.look)
        wanted = _ENTRY_TYPES.get(self.type)
        own = "rows" if wanted else "values" if self.type == "unknown" else "lines"
        held = {"rows": self.rows, "lines": self.lines or self.undecided, "values": self.values}
        if (wanted and not self.rows) or any(value for name, value in held.items() if name != own):
            raise ValueError(f"a layer of the type {self.type} is given by its {own} alone")
        for entry in chain.from_iterable(self.rows or ()):
            if entry is not None and type(entry) is not wanted:
                raise ValueError(f"{str(entry)[:20]!r} cannot stand in a layer of the type {self.type}")
        return self

    @field_serializer("rows", when_used="json-unless-none")
    def _flags_as_text(self, rows: tuple[tuple[Any, ...], ...]) -> Sequence[str | Sequence[int | str | None]]:
        return flags_as_text(rows) if self.type == "flag" else rows

    @classmethod
    def of(cls, spec: LayerSpec, grid: Grid, entries: Mapping[Any, Any]) -> "LayerEntries":
        """From entries as a Board has them."""
        fields: dict[str, Any] = {"type": spec.type, "look": spec.look}
        if spec.type == "unknown":
            return cls(**fields, values=dict(entries))
        if spec.is_lines:
            return cls(**fields, lines=tuple(pair for pair, drawn in entries.items() if drawn))
        return cls(**fields, rows=as_rows(grid, entries))

    @property
    def spec(self) -> LayerSpec:
        """What can be told of the layer without a puzzle that describes it."""
        return LayerSpec(type=self.type, look=self.look)


def by_cell(grid: Grid, rows: Sequence[Sequence[Any]] | None) -> dict[Cell, Any]:
    if not rows:
        return {}
    entries = (rows[r - 1][c - 1] for r, c in grid.cells) if grid.holes else chain.from_iterable(rows)
    found = dict(zip(grid.cells, entries, strict=True))
    if None not in found.values():
        return found
    return {cell: entry for cell, entry in found.items() if entry is not None}


def as_rows(grid: Grid, entries: Mapping[Any, Any], blank: Any = None) -> tuple[tuple[Any, ...], ...]:
    rows, cols = range(1, grid.rows + 1), range(1, grid.cols + 1)
    return tuple(tuple(entries.get((row, col), blank) for col in cols) for row in rows)


def edge_ends(pair: Pair) -> tuple[Point, Point] | None:
    """The corners at both ends of the edge between two cells; None if they share no side."""
    (row, col), other = min(pair), max(pair)
    if other == (row, col + 1):
        return (float(col), row - 1.0), (float(col), float(row))
    if other == (row + 1, col):
        return (col - 1.0, float(row)), (float(col), float(row))
    return None


def regions_between(
    grid: Grid, edges: Collection[Pair], printed: Iterable[Pair] = ()
) -> dict[Cell, str] | None:
    """The regions that edges and printed borders part the grid into; None if an edge lies within a region."""
    walls = {*edges, *printed}
    regions = {
        cell: ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else str(number)
        for number, area in enumerate(walled_areas(grid, walls), 1)
        for cell in area
    }
    return None if any(regions.get(one) == regions.get(other) for one, other in edges) else regions


def in_one_order(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    return tuple(sorted((min(pair), max(pair)) for pair in pairs))


def closed_steps(names: Sequence[str]) -> list[Pair]:
    """The steps of a loop that is given as its cells in order."""
    cells = [parse_cell(name) for name in names]
    closed = cells if len(cells) > 1 and cells[0] == cells[-1] else [*cells, cells[0]]
    return list(pairwise(closed))


def flags_as_text(rows: Sequence[Sequence[bool | None]]) -> list[str]:
    signs = {flag: sign for sign, flag in _FLAGS.items()}
    return ["".join(signs[flag] for flag in row) for row in rows]


def each_entry(rows: Any, read: Any) -> Any:
    if not isinstance(rows, list | tuple):
        return rows
    return [list(map(read, row)) if isinstance(row, str | list | tuple) else row for row in rows]


def holds_only_numbers(rows: Any) -> bool:
    """Whether some rows need no reading, which is quick to tell."""
    is_table = type(rows) in _ROW_TYPES and _ROW_TYPES.issuperset(map(type, rows))
    return is_table and _NUMBER_TYPES.issuperset(map(type, chain.from_iterable(rows)))


def _number(entry: Any) -> Any:
    if entry is True or entry is False:
        raise ValueError("true and false are not digits")
    if entry in (".", "?", ""):
        return None
    return int(entry) if isinstance(entry, str) and len(entry) < 9 and entry.isdecimal() else entry


def _flag(entry: Any) -> Any:
    if isinstance(entry, str) and entry not in _FLAGS:
        raise ValueError(f"{entry[:20]!r} is not # (shaded), . (unshaded) or ? (undecided)")
    if isinstance(entry, str):
        return _FLAGS[entry]
    return bool(entry) if entry in (0, 1) else entry


def _region(entry: Any) -> Any:
    if entry in ("?", ".", ""):
        return None
    return str(entry) if type(entry) is int else entry


ENTRY_READERS = {"number": _number, "flag": _flag, "regions": _region}
