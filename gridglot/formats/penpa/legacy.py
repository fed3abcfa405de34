"""The first version of the format, from 2019: layers by position, each with a numbering of its own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gridglot.formats.penpa.document import CELL_SIZE, PenpaDocument
from gridglot.formats.penpa.elements import CROSS, Element, checked, unit_segments
from gridglot.formats.penpa.points import is_center
from gridglot.formats.safe_json import parse_json
from gridglot.schema.cells import Point
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import check_shape_count, check_size


class _Numbering(NamedTuple):
    layer: str
    first: Point = (0.5, 0.5)
    extra: int = 0  # how many more entries a row has than the board's width gives
    reach: Point | None = None  # from a segment's start to its end
    per_cell: int = 1


_LAYERS = (
    _Numbering("surface"),
    _Numbering("line", extra=-1, reach=(1, 0)),
    _Numbering("line", reach=(0, 1)),
    _Numbering("line", extra=-1, reach=(1, 1)),
    _Numbering("line", (1.5, 0.5), -1, (-1, 1)),
    _Numbering("lineE", (0, 0), 0, (1, 0)),
    _Numbering("lineE", (0, 0), 1, (0, 1)),
    _Numbering("lineE", (0, 0), 0, (1, 1)),
    _Numbering("lineE", (1, 0), 0, (-1, 1)),
    _Numbering("wall", (0, 0.5), 0, (1, 0)),
    _Numbering("wall", (0.5, 0), 0, (0, 1)),
    _Numbering("number"),
    _Numbering("numberS", (0.25, 0.25), per_cell=2),
    _Numbering("number", (0, 0), 1, per_cell=2),
    _Numbering("cage", (0.25, 0.25), -1, (0.5, 0), 2),
    _Numbering("cage", (0.25, 0.25), 0, (0, 0.5), 2),
    _Numbering("symbol"),
    _Numbering("symbol", (0, 0), 1, per_cell=2),
    _Numbering("line"),
    _Numbering("lineE", (0, 0), 1),
    _Numbering("thermo"),
    _Numbering("arrows"),
    _Numbering("direction"),
    _Numbering("squareframe"),
    _Numbering("deletelineE", (0, 0), 0, (1, 0)),
    _Numbering("deletelineE", (0, 0), 1, (0, 1)),
)
_ARROW_ENDINGS = {"_U": "_0", "_L": "_1", "_R": "_2", "_D": "_3"}
_VARIANTS = {
    "kakuro": {2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6},
    "firefly": {1: 3, 2: 4, 3: 1, 4: 2},
    **{f"battleship_{paint}": dict.fromkeys((7, 8, 9), 2) for paint in "BGW"},
}
_EDGE_INEQUALITIES = {2: 3, 3: 4, 4: 2, 6: 7, 7: 8, 8: 6}


def parse_first_version(lines: list[str]) -> PenpaDocument:
    fields = lines[0].split(",", 10)
    try:
        cols, rows, size, top, bottom, left, right = map(int, fields[:7])
        if min(cols, rows) < 1 or min(top, bottom, left, right) < 0 or len(fields) < 10 or len(lines) < 2:
            raise ValueError
    except ValueError:
        raise GridglotError("the Penpa link is damaged: its board has no size; share it again") from None
    check_size(rows, cols)
    document = PenpaDocument(
        cols=cols,
        rows=rows,
        cells=[(x + 0.5, y + 0.5) for y in range(top, rows - bottom) for x in range(left, cols - right)],
        margins=(top, bottom, left, right),
        cell_size=size if 12 <= size <= 90 else CELL_SIZE,
        grid_style=tuple(name[-1:] for name in fields[7:10]),
        version=(0, 0, 0),
        editable=len(lines) > 2 and bool(lines[2]),
    )
    document.question = _parse_layers(lines[1], document)
    document.answer = _parse_layers(lines[2], document) if document.editable else []
    return document


def _parse_layers(line: str, document: PenpaDocument) -> list[Element]:
    layers = parse_json(line, "the Penpa link's drawing")
    if not isinstance(layers, list):
        raise GridglotError("the Penpa link is damaged: its drawing is not a list of layers; share it again")
    found: list[Element] = []
    steps = 0
    for numbering, entries in zip(_LAYERS, layers, strict=False):
        if not isinstance(entries, dict | list):
            continue
        check_shape_count(steps + len(entries))
        for key, value in (
            entries.items() if isinstance(entries, dict) else ((None, path) for path in entries)
        ):
            try:
                for element in _elements(numbering, key, value, document):
                    steps += max(1, len(element.points) - 1)
                    found.append(element)
            except (ValueError, TypeError, LookupError, ArithmeticError):
                document.faults.append(numbering.layer)
            check_shape_count(steps)
    return found


def _elements(
    numbering: _Numbering, key: str | None, value: Any, document: PenpaDocument
) -> Iterator[Element]:
    layer, (left, top), extra, reach, per_cell = numbering

    def point(index: Any) -> Point:
        down, across = divmod(int(index), document.cols * per_cell + extra)
        if not 0 <= down <= document.rows * per_cell:
            raise ValueError("no such point")
        return left + across / per_cell, top + down / per_cell

    if key is None:
        if value:
            check_shape_count(len(value))
            yield checked(Element(layer, tuple(map(point, value))))
        return
    points = tuple(map(point, key.split(",", 2)))
    if reach:
        (x, y), share = points[0], 0.5 if value == CROSS else 1
        end = x + reach[0] * share, y + reach[1] * share
        points = (end,) if value == CROSS else (points[0], end)
    between_cells = per_cell == 2 and layer in ("number", "symbol")
    element = checked(Element(layer, points, value, spare=between_cells and is_center(points[0])))
    yield from unit_segments(element._replace(value=_updated(element, between_cells)))


def _updated(element: Element, between_cells: bool) -> Any:
    """A value in today's terms."""
    if element.layer == "number":
        text, style, kind, direction = element.value
        if kind == "2":
            text = text[:-2] + _ARROW_ENDINGS.get(text[-2:], text[-2:])
        return text, style, "8" if kind == "7" else kind, direction
    if element.layer == "symbol":
        variant, family, depth = element.value
        if family == "cross" and isinstance(variant, tuple):
            variant = variant[2:] + variant[:2]
        renumbered = (
            _EDGE_INEQUALITIES if family == "inequality" and between_cells else _VARIANTS.get(family, {})
        )
        return renumbered.get(variant, variant), family, depth
    return element.value
