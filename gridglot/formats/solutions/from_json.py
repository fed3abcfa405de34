"""A solution file in JSON: an object of layers, a list of rows or cells, or an object of moves."""

from typing import Any

from gridglot.formats.grids.lines import Line, plain_signs, row_cells, split_lines
from gridglot.formats.grids.tables import Table, find_tables
from gridglot.formats.solutions.layers import SolutionBuilder
from gridglot.schema import Cell, GridglotError
from gridglot.schema.cells import parse_cell
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_SHAPES, over_limit
from gridglot.schema.solution import LAYERS, Layer

_WRAPPERS = ("solution", "answer", "grid", "board", "rows")
# Beside the layers, these say nothing about the answer. The last two come with a dumped Solution.
_ASIDES = {"title", "author", "name", "id", "date", "comment", "note", "notes", "$schema", "colors", "extras"}


def add_json(layers: SolutionBuilder, data: Any, layer: Layer | None = None) -> None:
    if isinstance(data, dict) and data and all(map(_cell_named, data)):
        for name, entry in data.items():
            layers.add_move(parse_cell(name), _entry(entry, f'"{name}"'), "the JSON")
    elif isinstance(data, dict) and layer is None:
        _add_object(layers, {key.strip().lower(): value for key, value in data.items()})
    elif layer == "loop" or (layer in (None, "shading") and _lists_cells(data)):
        _add_cells(layers, data, layer or "loop")
    else:
        layers.add_table(_table(layers, data, layer or "the JSON"), layer)


def _add_object(layers: SolutionBuilder, data: dict[str, Any]) -> None:
    if unknown := [key for key in data if key not in (*LAYERS, "symbols", *_WRAPPERS, *_ASIDES)]:
        raise GridglotError(f"a solution has no layer {excerpt(unknown[0])!r}; use {', '.join(LAYERS)}")
    if data.get("symbols") is not None:
        symbols = _table(layers, data["symbols"], "symbols")
        digits = symbols if data.get("digits") is None else _table(layers, data["digits"], "digits")
        pairs = zip(symbols.cells, digits.cells, strict=True)
        data["digits"] = [[b if a == "null" else a for a, b in zip(*pair, strict=True)] for pair in pairs]
    for key in (*LAYERS, *_WRAPPERS):
        if data.get(key) is not None:
            add_json(layers, data[key], next((layer for layer in LAYERS if layer == key), None))


def _cell_named(name: Any) -> Cell | None:
    try:
        return parse_cell(name) if isinstance(name, str) and len(name) < 20 else None
    except ValueError:
        return None


def _lists_cells(data: Any) -> bool:
    first = data[0] if isinstance(data, list) and data else None
    return bool(_cell_named(first[0] if isinstance(first, list) and first else first))


def _add_cells(layers: SolutionBuilder, data: Any, layer: Layer) -> None:
    def cell(name: Any) -> Cell:
        if not (found := _cell_named(name)):
            raise GridglotError(
                f"the {layer} has {excerpt(str(name), 20)!r}; write a cell's name such as R1C1"
            )
        layers.check_cell(found, f"the {layer}")
        return found

    if not isinstance(data, list):
        raise GridglotError(
            f'the {layer} should be a list of cells, such as ["R1C1", "R1C2", "R2C2", "R2C1"]'
        )
    if len(data) > MAX_SHAPES:
        raise over_limit(f"the {layer}", MAX_SHAPES, "cells or steps")
    if layer == "shading":
        layers.add_shaded(list(map(cell, data)), "the JSON")
    elif data and all(isinstance(step, list) and len(step) == 2 for step in data):
        layers.add_loop([(cell(one), cell(other)) for one, other in data], "the JSON")
    else:
        layers.add_loop(list(map(cell, data)), "the JSON")


def _table(layers: SolutionBuilder, data: Any, name: str) -> Table:
    rows, cols = layers.grid.rows, layers.grid.cols
    if isinstance(data, str):
        return _only_table(split_lines(data), rows, cols, name)
    if not isinstance(data, list):
        raise GridglotError(f'{name} should be a list of rows, such as ["1234", "3412", "2143", "4321"]')
    if len(data) == rows * cols and cols > 1 and not any(isinstance(row, list) for row in data):
        data = [data[start : start + cols] for start in range(0, len(data), cols)]
    if len(data) == 1 < rows and isinstance(data[0], str):
        return _only_table(split_lines(data[0]), rows, cols, name)
    if len(data) != rows:
        unit = "rows" if data and isinstance(data[0], list | str) and len(data) < 2 * rows else "entries"
        raise GridglotError(
            f"{name} has {len(data)} {unit}, but the grid is {rows} x {cols}; check that it belongs to this puzzle"
        )
    places = [f"row {number} of {name}" for number in range(1, rows + 1)]
    return Table([_row(row, cols, place) for row, place in zip(data, places, strict=True)], places)


def _only_table(lines: list[Line], rows: int, cols: int, name: str) -> Table:
    try:
        table, *others = find_tables(lines, rows, cols, required=True)
    except GridglotError as error:
        raise GridglotError(f"in {name}, {error}") from None
    if others:
        raise GridglotError(f"{name} holds {len(others) + 1} grids; keep one")
    return table


def _row(row: Any, cols: int, place: str) -> list[str]:
    if isinstance(row, list):
        cells = [_entry(entry, place) for entry in row]
    else:
        cells = row_cells(_entry(row, place) if not isinstance(row, str) else plain_signs(row), cols)
    if len(cells) != cols:
        raise GridglotError(
            f"{place} has {len(cells)} cells, not {cols}; write each cell once, and . for an empty one"
        )
    return cells


def _entry(entry: Any, place: str) -> str:
    if isinstance(entry, list | dict):
        raise GridglotError(f"{place} has a list or an object for a cell; write one entry there")
    return (
        plain_signs(entry).strip()
        if isinstance(entry, str)
        else "null"
        if entry is None
        else str(entry).lower()
    )
