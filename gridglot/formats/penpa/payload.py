"""The lines of text that a link's `p` holds."""

from itertools import accumulate
from operator import sub
from typing import Any

from gridglot.formats.penpa.document import CELL_SIZE, VERSION, PenpaDocument
from gridglot.formats.penpa.elements import Element, parse_layers, write_layers
from gridglot.formats.penpa.legacy import parse_first_version
from gridglot.formats.penpa.markup import plain_text, stored_text
from gridglot.formats.penpa.packing import expand, pack, protect, unpack
from gridglot.formats.penpa.points import Lattice, is_center
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.schema.cells import Point
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import check_shape_count, check_size

_SQUARE_GRIDS = ("square", "sudoku", "kakuro")
_LINES = 19
_FIELDS = 22
_OVERHANG = 0.2  # what stands this far off the canvas still reaches onto it


def parse_payload(text: str, *, solver_copy: bool) -> PenpaDocument:
    """Old links end early, so every line after the board's cells is optional."""
    raw_header = text.partition("\n")[0]
    lines = expand(text).split("\n", _LINES)
    if text[:1].isdigit():
        return parse_first_version(lines)
    if lines[0].partition(",")[0] in _SQUARE_GRIDS and len(lines) < 6:
        raise _damaged("it ends before the board's cells")
    lines += [""] * _LINES
    if "zZ" not in text and raw_header.count(",") < _FIELDS - 1:
        # Before 3.2.0 only null was abbreviated in the texts, and nothing protected a z.
        raw = [*text.split("\n", _LINES), *[""] * _LINES]
        lines[0], lines[18] = raw[0].replace("zO", "null"), raw[18].replace("zO", "null")
    fields = [*lines[0].split(",", _FIELDS), *[""] * _FIELDS]
    document = _parse_header(fields)
    lattice = Lattice(document.cols, document.rows)
    document.cells = _parse_cells(parse_json(lines[5], "the Penpa+ link's list of cells"), lattice)
    _parse_settings(document, lines, solver_copy)

    question = parse_json(lines[3], "the Penpa+ link's drawing")
    if not isinstance(question, dict):
        raise _damaged("its drawing is not an object of layers")
    colored = _optional(lines[13], object) in (1, "true")
    colors = _optional(lines[14], dict) if colored else None
    stored = parse_layers(question, colors, lattice, document.faults)
    document.question = _on_canvas(stored, document, fields, lattice)
    document.unseen = len(stored) - len(document.question)
    if document.editable and lines[4]:
        marks = parse_json(lines[4], "the Penpa+ link's answer")
        elements = parse_layers(
            marks, _optional(lines[15], dict) if colored else None, lattice, document.faults
        )
        document.answer, document.progress = ([], elements) if solver_copy else (elements, [])
    return document


def _damaged(problem: str) -> GridglotError:
    return GridglotError(f"the Penpa+ link is damaged: {problem}; share it again from Penpa+")


def _optional(line: str, kind: type) -> Any:
    """A line's JSON if it is of this type. These lines have changed meaning between versions."""
    try:
        value = parse_json(line) if line else None
    except GridglotError:
        return None
    return value if isinstance(value, kind) else None


def _integer(text: str, default: int) -> int:
    try:
        return int(float(text))
    except (ValueError, OverflowError):
        return default


def _parse_header(fields: list[str]) -> PenpaDocument:
    if fields[0] not in _SQUARE_GRIDS:
        raise GridglotError(
            f"Penpa+ grids of type {excerpt(fields[0], 30)!r} are not supported; "
            "only square, sudoku and kakuro grids can be read"
        )
    cols, rows, rotation = _integer(fields[1], 0), _integer(fields[2], 0), _integer(fields[4], 0)
    if min(cols, rows) < 1 or rotation % 90:
        raise _damaged("its board has no size, or is not turned by a right angle")
    check_size(rows, cols)
    size = _integer(fields[3], CELL_SIZE)
    addresses: list[str] = []
    background = _optional(unpack(fields[21], "background"), dict) if fields[21] else None
    return PenpaDocument(
        cols=cols,
        rows=rows,
        cells=[],
        grid_type=fields[0],
        cell_size=size if 12 <= size <= 90 else CELL_SIZE,
        rotation=rotation % 360,
        mirror=(-1 if fields[5] == "-1" else 1, -1 if fields[6] == "-1" else 1),
        title=plain_text(fields[15].removeprefix("Title: "), addresses),
        author=plain_text(fields[16].removeprefix("Author: "), addresses),
        source=fields[17].strip(),
        rules=plain_text(fields[18], addresses, multiline=True),
        either=fields[20] == "true",
        background=background if background and background.get("url") else None,
        embedded=addresses,
    )


def _parse_cells(steps: object, lattice: Lattice) -> list[Point]:
    if not isinstance(steps, list):
        raise _damaged("its cells are not a list")
    if steps[:1] == [None]:
        return []
    check_shape_count(len(steps))
    try:
        return [point for point in map(lattice.point, accumulate(steps)) if is_center(point)]
    except (ValueError, TypeError):
        raise _damaged("one of its cells is not on the board") from None


def _on_canvas(
    elements: list[Element], document: PenpaDocument, fields: list[str], lattice: Lattice
) -> list[Element]:
    """Those that a player can see. A canvas that does not even show the whole grid is not believed."""
    try:
        x, y = lattice.point(fields[9])
        across, down = (int(field) / document.cell_size / 2 + _OVERHANG for field in fields[7:9])
    except (ValueError, OverflowError):
        return elements
    across, down = (down, across) if document.rotation % 180 else (across, down)
    points = {point for element in elements for point in element.points}.union(document.cells)
    off = {(u, v) for u, v in points if abs(u - x) > across or abs(v - y) > down}
    if not off or not off.isdisjoint(document.cells):
        return elements

    def shows(element: Element) -> bool:
        xs, ys = zip(*element.points, strict=True)
        is_long_text: bool = element.layer == "number" and element.value[2] == "8"
        return is_long_text or (
            min(xs) <= x + across and max(xs) >= x - across and min(ys) <= y + down and max(ys) >= y - down
        )

    return [element for element in elements if element.points[0] not in off or shows(element)]


def _parse_settings(document: PenpaDocument, lines: list[str], solver_copy: bool) -> None:
    margins = _optional(lines[1], list) or ()
    if len(margins) == 4 and all(type(margin) is int and margin >= 0 for margin in margins):
        document.margins = tuple(margins)
    document.editable = lines[2].startswith("{")
    if document.editable:
        style = (_optional(lines[11], dict) or _optional(lines[2], dict) or {}).get("grid")
    else:
        style, tool, setting = (_optional(part, object) for part in [*lines[2].split("~", 3), "", ""][:3])
        document.tool = [tool, setting] if isinstance(tool, str) and isinstance(setting, list) else None
    if isinstance(style, list) and len(style) == 3:
        document.grid_style = tuple(map(str, style))
    document.tools = _names(lines[6])
    document.tags = _names(lines[17])
    document.contest = "comp" in lines[9] and len(lines[9]) < 10
    version = _optional(lines[10], list) or ()
    document.version = tuple(version) if [type(part) for part in version] == [int] * 3 else (0, 0, 0)
    prefix, line = ("sol_or_", 16) if document.either else ("sol_", 8 if solver_copy else 7)
    switches = _optional(lines[line], dict) or {}
    document.checks = tuple(name.removeprefix(prefix) for name, on in switches.items() if on is True)
    if lines[18] != "false":
        document.message = plain_text(lines[18], document.embedded, multiline=True)


def _names(line: str) -> tuple[str, ...]:
    return tuple(name for name in _optional(line, list) or () if isinstance(name, str) and name.isascii())


def write_payload(document: PenpaDocument) -> str:
    lattice = Lattice(document.cols, document.rows)
    question, colors = write_layers(document.question, lattice)
    answer, answer_colors = write_layers(document.answer if document.editable else (), lattice)
    colored = any(any(layer) for layer in (*colors.values(), *answer_colors.values()))
    cells = sorted(map(lattice.number, document.cells))
    prefix = "sol_or_" if document.either else "sol_"
    checks = compact_json({prefix + name: True for name in document.checks})
    mode = (
        [{"grid": document.grid_style}]
        if document.editable
        else [document.grid_style, *(document.tool or ())]
    )
    message = stored_text(document.message, multiline=True)
    lines = [
        _write_header(document, lattice),
        compact_json(document.margins),
        "~".join(map(compact_json, mode)),
        compact_json(question),
        compact_json(answer) if document.editable else "",
        compact_json(list(map(sub, cells, [0, *cells]))),
        compact_json(document.tools),
        "{}" if document.either else checks,
        '"x"',
        '"comp"' if document.contest else '"x"',
        compact_json(VERSION),
        "",
        '"x"',
        str(int(colored)),
        compact_json(colors) if colored else "",
        "x" if not document.editable else compact_json(answer_colors) if colored else "",
        checks if document.either else "",
        compact_json(document.tags),
        "&#102;alse" if message == "false" else message,  # the bare word stands for no message
    ]
    return protect("\n".join(lines))


def _write_header(document: PenpaDocument, lattice: Lattice) -> str:
    cols, rows, size = document.cols, document.rows, document.cell_size
    middle = lattice.number((cols / 2, rows / 2))
    fields = [
        *(document.grid_type, cols, rows, size, document.rotation, *document.mirror),
        *((cols + 1) * size, (rows + 1) * size, middle, middle, 0, 0, 0, 0),
        f"Title: {stored_text(document.title)}",
        f"Author: {stored_text(document.author)}",
        " ".join(document.source.split()).replace(",", "%2C"),
        stored_text(document.rules, multiline=True),
        "OFF",
        "true" if document.either else "false",
    ]
    if document.background:
        fields.append(pack(compact_json(document.background)))
    return ",".join(map(str, fields))
