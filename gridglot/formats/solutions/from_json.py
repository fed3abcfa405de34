"""A solution file in JSON: an object of layers, a list of rows or cells, or an object of moves."""

from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from gridglot.formats.grids.lines import TextLine, plain_signs, split_lines
from gridglot.formats.grids.runs import Run
from gridglot.formats.grids.tables import Table, find_tables
from gridglot.formats.solutions.layers import SolutionBuilder
from gridglot.schema import Cell, GridglotError, Solution
from gridglot.schema.cells import parse_cell
from gridglot.schema.errors import excerpt, invalid_document
from gridglot.schema.layers import layer_words
from gridglot.schema.limits import MAX_SHAPES, over_limit

_WRAPPERS = ("solution", "answer", "grid", "board", "rows", "final_answer", "final", "result", "output")
# These come with a dumped Solution, and say nothing about the answer.
_ASIDES = {"colors", "extras", "uncompared", "one_is_enough"}
_NEAR_MISS = 0.8  # how like a layer's name a key must be to count as a slip


def add_json(layers: SolutionBuilder, data: Any, layer: str | None = None) -> None:
    spec = layers.specs[layer] if layer else None
    if isinstance(data, dict) and layer in (None, "digits") and data and all(map(_cell_named, data)):
        for name, entry in data.items():
            layers.add_move(parse_cell(name), _entry(entry, f'"{name}"'), "the JSON")
    elif isinstance(data, dict) and layer is None:
        _add_object(layers, data)
    elif layer and spec and spec.is_lines:
        _add_lines(layers, data, layer)
    elif layer and spec and spec.type == "flag" and (data == [] or _lists_cells(data)):
        layers.add_flagged(layer, _cells(layers, data, layer), "the JSON")
    elif layer is None and _lists_cells(data):
        add_json(layers, data, layers.layer_of_cells("the JSON"))
    else:
        layers.add_table(_table(layers, data, layer or "the JSON"), layer)


def _add_object(layers: SolutionBuilder, written: dict[str, Any]) -> None:
    data = {key.strip().lower(): value for key, value in written.items() if key.lower() not in _ASIDES}
    if (symbols := data.pop("symbols", None)) is not None:
        table = _table(layers, symbols, "symbols")
        digits = table if data.get("digits") is None else _table(layers, data["digits"], "digits")
        pairs = zip(table.cells, digits.cells, strict=True)
        data["digits"] = [[b if a == "null" else a for a, b in zip(*pair, strict=True)] for pair in pairs]
    has_an_answer = any(key in (*_WRAPPERS, "layers") or layers.headings.layer_called(key) for key in data)
    for key, value in data.items():
        layer = layers.headings.layer_called(key)
        if value is None:
            continue
        if key == "layers" and isinstance(value, dict):
            _add_named(layers, value)
        elif layer or key in _WRAPPERS:
            add_json(layers, value, layer)
        elif not has_an_answer or _may_be_a_layer(layers, key, value):
            raise _no_such_layer(layers, key)


def _may_be_a_layer(layers: SolutionBuilder, key: str, value: Any) -> bool:
    """Other keys, such as a model's reasoning, are passed over."""
    grid = layers.grid
    is_rows = isinstance(value, list) and len(value) == grid.rows
    holds_a_grid = is_rows and all(isinstance(row, list | str) and len(row) == grid.cols for row in value)
    return (
        holds_a_grid
        or _lists_cells(value)
        or bool(get_close_matches(key[:50], layers.specs, cutoff=_NEAR_MISS))
    )


def _no_such_layer(layers: SolutionBuilder, key: str) -> GridglotError:
    names = ", ".join(name for name, spec in layers.specs.items() if spec.type != "unknown")
    return GridglotError(f"a solution has no layer {excerpt(key)!r}; use {names}")


def _add_named(layers: SolutionBuilder, named: dict[str, Any]) -> None:
    """As a Solution is dumped, each with its type; or plainly, if the puzzle has the layer."""
    for name, value in named.items():
        if isinstance(value, dict) and "type" in value:
            try:
                entries = Solution.model_validate({"layers": {name: value}}).layers[name]
            except ValidationError as error:
                raise invalid_document("the solution", error) from None
            layers.add_entries(name, entries, "the JSON")
        elif layer := layers.headings.layer_called(name):
            add_json(layers, value, layer)
        else:
            raise _no_such_layer(layers, name)


def _cell_named(name: Any) -> Cell | None:
    try:
        return parse_cell(name) if isinstance(name, str) and len(name) < 20 else None
    except ValueError:
        return None


def _lists_cells(data: Any) -> bool:
    first = data[0] if isinstance(data, list) and data else None
    return bool(_cell_named(first[0] if isinstance(first, list) and first else first))


def _cells(layers: SolutionBuilder, names: list[Any], layer: str) -> list[Cell]:
    words = f"the {layer_words(layer)}"
    if len(names) > MAX_SHAPES:
        raise over_limit(words, MAX_SHAPES, "cells or steps")
    cells = []
    for name in names:
        if not (cell := _cell_named(name)):
            raise GridglotError(f"{words} has {excerpt(str(name), 20)!r}; write a cell's name such as R1C1")
        layers.check_cell(cell, words, layer)
        cells.append(cell)
    return cells


def _add_lines(layers: SolutionBuilder, data: Any, layer: str) -> None:
    if not isinstance(data, list):
        example = (
            '[["R1C1", "R1C2"]]'
            if layers.specs[layer].type == "edges"
            else '["R1C1", "R1C2", "R2C2", "R2C1"]'
        )
        raise GridglotError(f"the {layer_words(layer)} should be a list of cells, such as {example}")
    if len(data) <= MAX_SHAPES and all(isinstance(step, list) and len(step) == 2 for step in data):
        pairs = (_cells(layers, step, layer) for step in data)
        layers.add_lines(layer, [(one, other) for one, other in pairs], "the JSON")
    else:
        layers.add_walk(layer, _cells(layers, data, layer), "the JSON")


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


def _only_table(lines: list[TextLine], rows: int, cols: int, name: str) -> Table:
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
        text = plain_signs(row) if isinstance(row, str) else _entry(row, place)
        cells = Run(0, "cells", text).as_row(cols) or [sign.strip() for sign in text]
    if len(cells) != cols:
        raise GridglotError(
            f"{place} has {len(cells)} cells, not {cols}; write each cell once, and . for an empty one"
        )
    return cells


def _entry(entry: Any, place: str) -> str:
    if isinstance(entry, list | dict):
        raise GridglotError(f"{place} has a list or an object for a cell; write one entry there")
    if isinstance(entry, str):
        return plain_signs(entry).strip()
    return "null" if entry is None else str(entry).lower()
