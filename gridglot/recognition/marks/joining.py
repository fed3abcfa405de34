"""Lines joined with the circles that they start from or end on: arrows, thermometers, between lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.lines import line_marks
from gridglot.recognition.marks.strokes import Piece, Strokes
from gridglot.schema import Cell, Cells, Mark
from gridglot.schema.colors import WHITE, color_distance
from gridglot.schema.limits import check_shape_count
from gridglot.schema.marks import MarkKind

# Widths, in cells.
_LEAST_BULB = 0.42
_WIDEST_LINE = 0.6  # a wider one may be a bent pill
_LARGEST_MIDPOINT = 0.55  # midway along a line, a circle so small marks its middle and is no bulb
_MOST_IN_A_CELL = 6
# Distances between colours that still look the same.
_SAME_COLOR = 40
_SAME_OPAQUE_COLOR = 20
_WITHOUT_ALPHA = slice(len("#rrggbb"))
_ENDED: dict[MarkKind, MarkKind] = {"circle": "circle-line", "diamond": "diamond-line"}


def join_lines(strokes: Strokes, spots: list[Mark]) -> list[Mark]:
    """All the marks: lines of each kind, and the marks in one place that no line took."""
    if not strokes.pieces:
        return spots
    tips: dict[Cell, list[Mark]] = {}
    for mark in spots:
        if mark.kind in ("circle", "diamond", "pill") and _width(mark) >= _LEAST_BULB:
            for cell in mark.cells:
                if len(here := tips.setdefault(cell, [])) < _MOST_IN_A_CELL:
                    here.append(mark)
    styles: dict[tuple[str, float], list[Piece]] = {}
    for piece in strokes.pieces:
        styles.setdefault((piece.color, round(piece.width, 2)), []).append(piece)
    _bent_pills(styles, tips)
    joined: list[Mark] = []
    for pieces in styles.values():
        if any(piece.headed for piece in pieces):
            joined += _arrows(pieces, tips)
        if tips and pieces:
            joined += _thermometers(pieces, tips)
    bulbs = {mark.parts[1] for mark in joined if mark.parts}
    for pieces in filter(None, styles.values()):
        joined += [_with_ends(line, tips, bulbs) for line in line_marks(pieces)]
    taken = {part for mark in joined for part in mark.parts}
    return joined + [mark for mark in spots if mark not in taken]


def _width(mark: Mark) -> float:
    return getattr(mark.shapes[0], "width", 1)


def _bent_pills(styles: dict[tuple[str, float], list[Piece]], tips: dict[Cell, list[Mark]]) -> None:
    """A very wide line from which an arrow starts is a pill."""
    starts = {piece.cells[0] for pieces in styles.values() for piece in pieces if piece.headed}
    for (color, width), pieces in styles.items():
        bent = {piece: None for piece in pieces if width > _WIDEST_LINE and starts.intersection(piece.cells)}
        pieces[:] = [piece for piece in pieces if piece not in bent]
        for piece in bent:
            pill = Mark("pill", tuple(sorted(set(piece.cells))), piece.shapes, outline=color)
            for cell in pill.cells:
                tips[cell] = [pill]


@dataclass(slots=True)
class _Branch:
    """From a bulb to a tip. The cells before `own_from` are shared with the way that it branches off."""

    cells: list[Cell]
    pieces: list[Piece]
    own_from: int = 1


def _grow(trees: dict[Mark, list[_Branch]], pieces: list[Piece]) -> None:
    """Moves to the ways from each bulb every piece that starts on one of them."""
    ending: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        for cell in (piece.cells[0],) if piece.headed else (piece.cells[0], piece.cells[-1]):
            ending.setdefault(cell, []).append(piece)
    grown: set[Piece] = set()
    repeated = 0
    for ways in trees.values() if pieces else ():
        for way in ways:
            for index, cell in islice(enumerate(way.cells), way.own_from, None):
                for piece in ending.pop(cell, ()):
                    if piece in grown:
                        continue
                    grown.add(piece)
                    onward = piece.cells[1:] if piece.cells[0] == cell else piece.cells[-2::-1]
                    if index == len(way.cells) - 1 and not way.pieces[-1].headed:
                        way.cells += onward
                        way.pieces.append(piece)
                    else:
                        repeated += index
                        check_shape_count(repeated)
                        ways.append(_Branch([*way.cells[: index + 1], *onward], [piece], index + 1))
    pieces[:] = [piece for piece in pieces if piece not in grown]


def _from_bulb(kind: MarkKind, bulb: Mark, ways: list[_Branch]) -> Mark:
    pieces = dict.fromkeys(piece for way in ways for piece in way.pieces)
    shapes = tuple(shape for piece in pieces for shape in piece.shapes)
    paths = tuple(dict.fromkeys(tuple(way.cells) for way in ways if kind != "arrow" or way.pieces[-1].headed))
    cells = tuple(dict.fromkeys(cell for path in (bulb.cells, *paths) for cell in path))
    color = ways[0].pieces[0].color
    line = Mark("pointer" if kind == "arrow" else "line", cells, shapes, color, paths=paths)
    return Mark(
        kind, cells, shapes + bulb.shapes, color, None, bulb.label, paths, bulb.cells, parts=(line, bulb)
    )


def _arrows(pieces: list[Piece], tips: dict[Cell, list[Mark]]) -> Iterator[Mark]:
    """Takes the pieces that it uses out of the list."""
    trees: dict[Mark, list[_Branch]] = {}
    starts = {piece.cells[0] for piece in pieces if piece.headed}
    loose = []
    for piece in pieces:
        cells = piece.cells if piece.headed or piece.cells[0] in tips else piece.cells[::-1]
        bulbs = [mark for mark in tips.get(cells[0], ()) if mark.kind != "diamond"]
        if bulbs and (piece.headed or (starts.intersection(cells[1:]) and cells[-1] not in tips)):
            bulb = _best_match(bulbs, piece.color)
            # A shaft that starts inside a pill leaves it from its last cell.
            inside = sum(1 for _ in takewhile(bulb.cells.__contains__, cells[1:-1]))
            trees.setdefault(bulb, []).append(_Branch(list(cells[inside:]), [piece]))
        else:
            loose.append(piece)
    headed = [piece for piece in loose if piece.headed]
    _grow(trees, headed)
    pieces[:] = [piece for piece in loose if not piece.headed]
    yield from (_from_bulb("arrow", bulb, ways) for bulb, ways in trees.items())
    for piece in headed:
        yield Mark("pointer", piece.cells, piece.shapes, piece.color, paths=(piece.cells,))


def _best_match(marks: list[Mark], color: str | None) -> Mark:
    """Of a pill and a circle, the pill; of two circles, the one rimmed in the line's colour."""
    return min(
        marks, key=lambda mark: (-len(mark.cells), color_distance(mark.outline or WHITE, color or WHITE))
    )


def _bulb_on(cell: Cell, piece: Piece, tips: dict[Cell, list[Mark]]) -> Mark | None:
    bulbs = (mark for mark in tips.get(cell, ()) if mark.kind == "circle" and not is_blank(mark.color))
    best = min(bulbs, key=lambda mark: color_distance(mark.color or "", piece.color), default=None)
    return best if best and _same_color(best.color or "", piece.color) else None


def _same_color(fill: str, line: str) -> bool:
    # SudokuPad fades a fill and not a line of the same colour.
    return (
        color_distance(fill, line) < _SAME_COLOR
        or color_distance(fill[_WITHOUT_ALPHA], line[_WITHOUT_ALPHA]) < _SAME_OPAQUE_COLOR
    )


def _thermometers(pieces: list[Piece], tips: dict[Cell, list[Mark]]) -> Iterator[Mark]:
    """Takes the pieces that it uses out of the list."""
    trees: dict[Mark, list[_Branch]] = {}
    loose, between = [], []
    for piece in pieces:
        cells = piece.cells
        bulbs = {
            i: bulb for i, cell in enumerate(cells) if cell in tips and (bulb := _bulb_on(cell, piece, tips))
        }
        at_ends = {i: bulbs[i] for i in (0, len(cells) - 1) if i in bulbs}
        if len(at_ends) == 2 and cells[0] != cells[-1]:
            at_ends = {i: bulb for i, bulb in at_ends.items() if bulb.color == piece.color}
            if len(at_ends) != 1:
                between.append(piece)
                continue
        roots = at_ends or {i: bulb for i, bulb in bulbs.items() if _width(bulb) > _LARGEST_MIDPOINT}
        if len(roots) != 1 or cells[0] == cells[-1]:
            loose.append(piece)
            continue
        [(index, bulb)] = roots.items()
        ways = [way for way in (cells[index:], cells[index::-1]) if len(way) > 1]
        trees.setdefault(bulb, []).extend(_Branch(list(way), [piece]) for way in ways)
    _grow(trees, loose)
    pieces[:] = loose + between
    yield from (_from_bulb("thermometer", bulb, ways) for bulb, ways in trees.items())


def _with_ends(line: Mark, tips: dict[Cell, list[Mark]], bulbs: set[Mark]) -> Mark:
    """A line all of whose ends are in circles, or all in diamonds, is cut at each of them."""
    for end_kind, kind in _ENDED.items():
        alike = (
            (cell, [mark for mark in tips.get(cell, ()) if mark.kind == end_kind]) for cell in line.cells
        )
        ends = {cell: _best_match(marks, line.color) for cell, marks in alike if marks}
        # It runs straight through the bulb of an arrow or thermometer.
        stops = {cell for path in line.paths for cell in (path[0], path[-1])}
        ends = {cell: mark for cell, mark in ends.items() if cell in stops or mark not in bulbs}
        paths = [_from_an_end(path, ends) for path in line.paths]
        if len(ends) > 1 and all(path[0] in ends and path[-1] in ends for path in paths):
            cuts = ((path, [i for i, cell in enumerate(path) if cell in ends]) for path in paths)
            spans = (path[i : j + 1] for path, at in cuts for i, j in pairwise(at))
            ways = tuple({min(span, span[::-1]): span for span in spans}.values())
            shapes = (*line.shapes, *(shape for mark in ends.values() for shape in mark.shapes))
            label = "".join(mark.label for mark in ends.values())
            return Mark(
                kind, line.cells, shapes, line.color, label=label, paths=ways, parts=(line, *ends.values())
            )
    return line


def _from_an_end(path: Cells, ends: dict[Cell, Mark]) -> Cells:
    """A loop, started at one of its circles."""
    start = next((i for i, cell in enumerate(path) if cell in ends), 0) if path[0] == path[-1] else 0
    return path[start:] + path[1 : start + 1] if start else path
