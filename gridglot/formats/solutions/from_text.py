"""A solution file, in JSON or as a person would type it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gridglot.formats.grids.lines import Line, split_lines
from gridglot.formats.grids.tables import Table, find_tables, no_grid
from gridglot.formats.safe_json import parse_json
from gridglot.formats.solutions.from_json import add_json
from gridglot.formats.solutions.layers import Expected, SolutionBuilder
from gridglot.formats.text_files import check_length
from gridglot.schema import Cell, GridglotError, Pair, Solution
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_SIDE, over_limit
from gridglot.schema.solution import Layer

_MAX_TYPED = 50 * MAX_SIDE**2
_MAX_NAMED = 5 * MAX_SIDE**2  # each cell as a move, as shaded and in two steps, with room to spare
_HEADINGS: dict[str, Layer] = {
    **dict.fromkeys(("digit", "number", "value"), "digits"),
    **dict.fromkeys(("shading", "shaded", "shade", "alive", "live", "skyscraper"), "shading"),
    "region": "regions",
    **dict.fromkeys(("loop", "route", "path"), "loop"),
}
_HEADING = re.compile(
    rf"[\W_]{{0,20}}(?:the |my )?({'|'.join(_HEADINGS)})s?(?: (?:cells|grid|layer|map))?(?: ?\([^()]*\))?"
    r"(?:[\W_]*$|[*_\"]* ?[:=][*_]*(.*))",
    re.I,
)
_CELL = r"r([0-9]{1,4}) ?c([0-9]{1,4})(?![0-9])"
_CELLS = re.compile(_CELL, re.I)
_MOVE = re.compile(rf"{_CELL}(?:\"? ?(?:[:=,;\t]|->|→|is) *| +)\"?(-?[0-9]+|[a-z.])(?!\w)", re.I)
_CHAIN = re.compile(rf"{_CELL}(?: ?(?:-*>|-+|→|to) ?{_CELL})*", re.I)
_BULLET = re.compile(r"\s*[0-9]+[.)]\s")
_TAG = re.compile("<(?:answer|solution|final_answer|think|reasoning)", re.I)
_TAGGED = re.compile(r"<(answer|solution|final_answer)>((?:[^<]++|<(?!/?\1>))*+)(</\1>|\Z)", re.I)
_THOUGHTS = re.compile(r"<(think|thinking|reasoning)>(?:[^<]++|<(?!/?\1>))*+</\1>", re.I)
_JSON_START = re.compile(r"^[ \t]*[\[{]\s*[\[{\"0-9n}]", re.M)


def parse_solution(text: str, expected: Expected) -> Solution:
    """Anything ambiguous or of the wrong size is refused, with its line."""
    check_length(text, "the solution")
    layers, grid = SolutionBuilder(expected), expected.grid
    if len(text) == grid.rows * grid.cols and text.isascii() and text.isdigit():  # the commonest form
        cells = [list(text[start : start + grid.cols]) for start in range(0, len(text), grid.cols)]
        layers.add_table(Table(cells, ["line 1"] * grid.rows))
        return layers.solution()
    text = _answer_in(text.lstrip("\ufeff"))
    if not text.strip():
        raise GridglotError("the solution is empty; write its rows, one a line")
    text = _without_json(text, layers)
    if len(text) > _MAX_TYPED:
        raise over_limit("a solution that is not JSON", _MAX_TYPED, "characters")
    lines = split_lines(text)
    if len(text) > _MAX_NAMED and len(_CELLS.findall(text)) > _MAX_NAMED:
        raise over_limit("the solution", _MAX_NAMED, "named cells")
    sections = list(_sections(lines))
    for layer, section in sections:
        _add_section(layers, section, layer)
    for layer, section in sections:
        if section and layer in ("shading", "regions") and layer not in layers.found:
            raise GridglotError(f"under the heading of the {layer}, {no_grid(section, grid.rows, grid.cols)}")
    if not (layers.found or layers.moves):
        raise no_grid(lines, grid.rows, grid.cols)
    if layers.moves and "digits" not in layers.found:
        _refuse_moves_in_prose(lines)
    return layers.solution()


def _answer_in(text: str) -> str:
    """What a model's reply gives as its answer, on the lines where it stands."""
    if not _TAG.search(text):
        return text
    text = _THOUGHTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    blocks = [found for found in _TAGGED.finditer(text) if re.search(r"[0-9#]|\w{4}|\w\s\w", found[2])]
    blocks = [found for found in blocks if found[3]] or blocks
    if not blocks:
        return text
    first = blocks[0]
    if other := next((found for found in blocks if found[2].split() != first[2].split()), None):
        one, two = (text.count("\n", 0, found.start()) + 1 for found in (first, other))
        raise GridglotError(f"lines {one} and {two} each start a different tagged answer; keep one")
    return "\n" * text.count("\n", 0, first.start()) + first[2]


def _without_json(text: str, layers: SolutionBuilder) -> str:
    """Take in the JSON that the text is or holds, and give back the lines round it."""
    start = _JSON_START.search(text)
    if not start:
        return text
    is_object = start[0].strip()[0] == "{"
    end = text.rfind("}" if is_object else "]") + 1
    end = end if end > start.start() else len(text)
    before = text[: start.start()]
    try:
        data = parse_json("\n" * before.count("\n") + text[start.start() : end], "the solution")
    except GridglotError:
        if is_object and re.search(r'"\s*:', text):
            raise
        # A program's printout, such as [[1 2] [2 1]], is read as rows of text.
        return re.sub(r"\],? ?\[", "]\n[", text) if text.count("\n") < 2 else text
    if not is_object and any(map(_HEADING.match, before.splitlines()[-100:])):
        return text
    add_json(layers, data)
    return before + "\n" * text.count("\n", start.start(), end) + text[end:]


def _sections(lines: Sequence[Line]) -> Iterator[tuple[Layer | None, list[Line]]]:
    """The lines under each heading that names a layer."""
    layer: Layer | None = None
    section: list[Line] = []
    for line in lines:
        if heading := _HEADING.match(line.text):
            yield layer, section
            layer = _HEADINGS[heading[1].lower()]
            section = [Line(line.number, heading[2])] if heading[2] else []
        else:
            section.append(line)
    yield layer, section


def _add_section(layers: SolutionBuilder, lines: list[Line], layer: Layer | None) -> None:
    """A heading speaks of the first thing under it."""
    for kind, group in groupby(
        (line for line in lines if line.text.strip(" ") or len(line.text) > 2), _kind_of
    ):
        block = list(group)
        if kind == "moves":
            for line in block:
                for row, col, entry in _MOVE.findall(line.text):
                    layers.add_move(Cell(int(row), int(col)), entry, f"line {line.number}")
        elif kind == "cells":
            _add_cells(layers, block, layer)
        else:
            tables = find_tables(block, layers.grid.rows, layers.grid.cols)
            for table in tables:
                layers.add_table(table, layer)
                layer = None
            if not tables:
                continue
        layer = None


def _kind_of(line: Line) -> str:
    if not _CELLS.search(line.text):
        return "grid"
    text = _BULLET.sub("", line.text, count=1) if _BULLET.match(line.text) else line.text
    for kind, pattern in (("cells", _CHAIN), ("moves", _MOVE)):
        if not re.search(r"\w", re.sub(r"\b(?:and|then)\b", "", pattern.sub("", text))):
            return kind
    if _CELLS.match(text.lstrip()) and not re.search(r"[^\W\d_]{3}", text):
        raise GridglotError(
            f"line {line.number} ({excerpt(text, 30)}) is neither moves, as in r3c6: 5, nor a list of cells; mend it"
        )
    return "grid"


def _add_cells(layers: SolutionBuilder, lines: list[Line], layer: Layer | None) -> None:
    place, wanted = f"line {lines[0].number}", layers.expected.layers
    cells = []
    for line in lines:
        for cell in _cells_in(line.text):
            layers.check_cell(cell, f"line {line.number}")
            cells.append(cell)
    if layer == "shading" or (layer is None and "shading" in wanted and "loop" not in wanted):
        layers.add_shaded(cells, place)
    elif layer in (None, "loop"):
        layers.add_loop(_steps("\n".join(line.text for line in lines), cells) or cells, place)
    else:
        raise GridglotError(f"the {layer} at {place} are a list of cells; write them as a grid")


def _steps(text: str, cells: list[Cell]) -> list[Pair]:
    """The steps of a list that is written in pieces. None are found in one walk, however it is wrapped."""
    revisits = len(set(cells)) < len(cells) - (cells[0] == cells[-1])
    joined = [_cells_in(found[0]) for found in _CHAIN.finditer(text)]
    if len(joined) > 1 and min(map(len, joined)) > 1 and (revisits or max(map(len, joined)) == 2):
        return [step for piece in joined for step in pairwise(piece)]
    for separators in (r"[\n;\])]", r"[\n,]"):
        pieces = [piece for part in re.split(separators, text) if (piece := _cells_in(part))]
        if revisits and all(len(piece) == 2 for piece in pieces):
            return [(one, other) for one, other in pieces]
    return []


def _cells_in(text: str) -> list[Cell]:
    return [Cell(int(row), int(col)) for row, col in _CELLS.findall(text)]


def _refuse_moves_in_prose(lines: Sequence[Line]) -> None:
    """With no grid to go by, a move inside a sentence may be meant or only mentioned."""
    for line in lines:
        if _MOVE.search(line.text) and _kind_of(line) == "grid" and not _HEADING.match(line.text):
            raise GridglotError(
                f"line {line.number} has a move inside a sentence; put each move on a line of its own,"
                " or the answer between <ANSWER> tags"
            )
