"""A solution file, in JSON or as a person would type it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gridglot.formats.grids.lines import TextLine, split_lines
from gridglot.formats.grids.tables import Table, find_tables, no_grid
from gridglot.formats.safe_json import parse_json
from gridglot.formats.solutions.drawings import find_drawing
from gridglot.formats.solutions.from_json import add_json
from gridglot.formats.solutions.headings import Headings
from gridglot.formats.solutions.layers import Expected, SolutionBuilder, only_layer
from gridglot.formats.text_files import check_length
from gridglot.schema import Cell, GridglotError, Pair, Solution
from gridglot.schema.errors import excerpt
from gridglot.schema.layers import LOOKS, layer_words
from gridglot.schema.limits import MAX_SIDE, over_limit

_MAX_TYPED = 50 * MAX_SIDE**2
_MAX_NAMED = 5 * MAX_SIDE**2  # each cell as a move, as shaded and in two steps, with room to spare
_CELL = r"r([0-9]{1,4}) ?c([0-9]{1,4})(?![0-9])"
_CELLS = re.compile(_CELL, re.I)
_MOVE = re.compile(rf"{_CELL}(?:\"? ?(?:[:=,;\t]|->|→|is) *| +)\"?(-?[0-9]+|[a-z.])(?!\w)", re.I)
_CHAIN = re.compile(rf"{_CELL}(?: ?(?:-*>|-+|→|to) ?{_CELL})*", re.I)
_BULLET = re.compile(r"\s*[0-9]+[.)]\s")
_JSON_START = re.compile(r"^[ \t]*[\[{]\s*[\[{\"0-9n}]", re.M)


def parse_solution(text: str, expected: Expected) -> Solution:
    """Anything ambiguous or of the wrong size is refused, with its line."""
    check_length(text, "the solution")
    layers, grid = SolutionBuilder(expected), expected.grid
    if len(text) == grid.rows * grid.cols and text.isascii() and text.isdigit():  # the commonest form
        cells = [list(text[start : start + grid.cols]) for start in range(0, len(text), grid.cols)]
        layers.add_table(Table(cells, ["line 1"] * grid.rows))
        return layers.solution()
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise GridglotError("the solution is empty; write its rows, one a line")
    text = _without_json(text, layers)
    if len(text) > _MAX_TYPED:
        raise over_limit("a solution that is not JSON", _MAX_TYPED, "characters")
    lines = split_lines(text)
    if len(text) > _MAX_NAMED and len(_CELLS.findall(text)) > _MAX_NAMED:
        raise over_limit("the solution", _MAX_NAMED, "named cells")
    sections = list(_sections(lines, layers.headings))
    for layer, section in sections:
        _add_section(layers, section, layer)
    for layer, section in sections:
        if section and layer not in (None, "digits", "loop", *layers.found):
            raise _nothing_under(layers, layer or "", section)
    if not (layers.found or layers.moves):
        raise no_grid(lines, grid.rows, grid.cols)
    if layers.moves and "digits" not in layers.found:
        _refuse_moves_in_prose(lines, layers.headings)
    return layers.solution()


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
        return text
    if not is_object and any(map(layers.headings.read, before.splitlines()[-100:])):
        return text
    add_json(layers, data)
    return before + "\n" * text.count("\n", start.start(), end) + text[end:]


def _sections(lines: Sequence[TextLine], headings: Headings) -> Iterator[tuple[str | None, list[TextLine]]]:
    """The lines under each heading that names a layer."""
    layer: str | None = None
    section: list[TextLine] = []
    for line in lines:
        if heading := headings.read(line.text):
            yield layer, section
            layer, rest = heading
            section = [TextLine(line.number, rest)] if rest else []
        else:
            section.append(line)
    yield layer, section


def _add_section(layers: SolutionBuilder, lines: list[TextLine], layer: str | None) -> None:
    """A heading speaks of the first thing under it."""
    if layer and lines and layers.specs[layer].is_lines and lines[0].text.strip(" .").lower() == "none":
        layers.add_lines(layer, [], f"line {lines[0].number}")
        lines, layer = lines[1:], None
    lines, layer = _without_drawing(layers, lines, layer)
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
            tables = _sign_tables(layers, block, layer) or find_tables(
                block, layers.grid.rows, layers.grid.cols
            )
            for table in tables:
                layers.add_table(table, layer)
                layer = None
            if not tables:
                continue
        layer = None


def _sign_tables(layers: SolutionBuilder, lines: list[TextLine], layer: str | None) -> list[Table]:
    """A grid in nothing but the signs of its heading's look, where a row of stars is no ruler."""
    look = layers.specs[layer].look if layer else None
    if look is None or len(lines) != layers.grid.rows:
        return []
    rows = [list(line.text.replace(" ", "")) for line in lines]
    signs = {*LOOKS[look].signs, "?"}
    if not all(len(row) == layers.grid.cols and signs.issuperset(row) for row in rows):
        return []
    return [Table(rows, [f"line {line.number}" for line in lines])]


def _without_drawing(
    layers: SolutionBuilder, lines: list[TextLine], layer: str | None
) -> tuple[list[TextLine], str | None]:
    """Take in a drawing of lines. Where digits are wanted it needs a heading, since a ruled grid looks the same."""
    if layer and layers.specs[layer].is_lines:
        names = [layer]
    else:
        names = [] if "digits" in layers.expected.layers else layers.wanted("path", "edges")
    for layer_type in ("edges", "path"):
        if not (alike := [name for name in names if layers.specs[name].type == layer_type]):
            continue
        if drawing := find_drawing(lines, layers.grid, edges=layer_type == "edges"):
            place = f"line {drawing.first}"
            name = only_layer(alike, place)
            layers.add_lines(name, drawing.drawn, place, drawing.undecided)
            rest = [line for line in lines if not drawing.first <= line.number <= drawing.last]
            return rest, None if name == layer else layer
    return lines, layer


def _nothing_under(layers: SolutionBuilder, layer: str, section: list[TextLine]) -> GridglotError:
    grid, spec = layers.grid, layers.specs[layer]
    if not spec.is_lines:
        return GridglotError(
            f"under the heading of the {layer_words(layer)}, {no_grid(section, grid.rows, grid.cols)}"
        )
    points = grid.cols + (spec.type == "edges")
    return GridglotError(
        f"line {section[0].number}, under the heading of the {layer_words(layer)}, has no lines; draw them with"
        f" {points} + signs in a row, or list pairs of cells, as in R1C1-R1C2"
    )


def _kind_of(line: TextLine) -> str:
    if not _CELLS.search(line.text):
        return "grid"
    text = _BULLET.sub("", line.text, count=1) if _BULLET.match(line.text) else line.text
    for kind, pattern in (("cells", _CHAIN), ("moves", _MOVE)):
        if not re.search(r"\w", re.sub(r"\b(?:and|then)\b", "", pattern.sub("", text))):
            return kind
    if _CELLS.match(text.lstrip()) and not re.search(r"[^\W\d_]{3}", text):
        raise GridglotError(
            f"line {line.number} ({excerpt(text, 30)}) is neither moves, as in r3c6: 5, nor a list of cells; correct it"
        )
    return "grid"


def _add_cells(layers: SolutionBuilder, lines: list[TextLine], layer: str | None) -> None:
    place = f"line {lines[0].number}"
    layer = layer or layers.layer_of_cells(place)
    cells = []
    for line in lines:
        for cell in _cells_in(line.text):
            layers.check_cell(cell, f"line {line.number}", layer)
            cells.append(cell)
    spec = layers.specs[layer]
    if spec.type == "flag":
        layers.add_flagged(layer, cells, place)
    elif not spec.is_lines:
        raise GridglotError(f"the {layer_words(layer)} at {place} are a list of cells; write them as a grid")
    elif steps := _steps("\n".join(line.text for line in lines), cells):
        layers.add_lines(layer, steps, place)
    elif layer != "loop" and len(chains := _chains(lines)) > 1 and min(map(len, chains)) > 1:
        layers.add_lines(layer, [step for chain in chains for step in pairwise(chain)], place)
    else:
        layers.add_walk(layer, cells, place)


def _chains(lines: list[TextLine]) -> list[list[Cell]]:
    return [_cells_in(found[0]) for line in lines for found in _CHAIN.finditer(line.text)]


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


def _refuse_moves_in_prose(lines: Sequence[TextLine], headings: Headings) -> None:
    """With no grid to go by, a move inside a sentence may be meant or only mentioned."""
    for line in lines:
        if _MOVE.search(line.text) and _kind_of(line) == "grid" and not headings.read(line.text):
            raise GridglotError(
                f"line {line.number} has a move inside a sentence; put each move on a line of its own,"
                " or the answer between <ANSWER> tags"
            )
