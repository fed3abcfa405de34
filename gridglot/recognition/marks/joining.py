"""Lines joined with the circles that they start from or end on: arrows, thermometers, between lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from gridglot.recognition.marks.breaks import drop_unsure_ends, underpasses
from gridglot.recognition.marks.ended_lines import best_tip, with_ends
from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.lines import line_marks
from gridglot.recognition.marks.strokes import Piece, Strokes
from gridglot.schema import Cell, Mark
from gridglot.schema.colors import BLACK, color_distance, hue_name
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
_COVERING = ("circle", "diamond", "pill", "square", "cell-text")  # a line may pass behind these
_SAME_WIDTH = 1.2  # as a factor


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
    covered = {cell for mark in spots if mark.kind in _COVERING for cell in mark.cells}
    drop_unsure_ends(strokes, covered)
    covered |= underpasses(strokes.pieces)
    styles = _by_style(strokes.pieces)
    if any(piece.width > _WIDEST_LINE for piece in strokes.pieces):
        _bent_pills(styles, tips)
    joined: list[Mark] = []
    for pieces in styles:
        if any(piece.headed for piece in pieces):
            joined += _arrows(pieces, tips)
        if tips and pieces:
            joined += _thermometers(pieces, tips)
    bulbs = {mark.parts[1] for mark in joined if mark.parts}
    ending = _by_end([piece for pieces in styles for piece in pieces]) if tips else {}
    for pieces in filter(None, styles):
        lines = line_marks(pieces, covered)
        joined += [with_ends(line, tips, bulbs, ending) for line in lines] if tips else lines
    if not (taken := {part for mark in joined for part in mark.parts}):
        return joined + spots
    ends = {(mark.cells, round(_width(mark), 1)) for mark in taken if _is_plain_ring(mark, any_rim=True)}
    left = (mark for mark in spots if mark not in taken)
    # A line's circle is often drawn again, with a darker rim.
    return joined + [
        m for m in left if not (ends and _is_plain_ring(m) and (m.cells, round(_width(m), 1)) in ends)
    ]


def _is_plain_ring(mark: Mark, *, any_rim: bool = False) -> bool:
    is_empty = mark.kind == "circle" and is_blank(mark.color) and not mark.label
    return is_empty and (any_rim or hue_name(mark.outline or BLACK) in ("black", "grey"))


def _by_style(pieces: list[Piece]) -> list[list[Piece]]:
    """Pieces look alike if they have one colour, nearly one width, and are all solid or all dashed."""
    rounded: dict[tuple[str, float], float] = {}
    thinnest: dict[str, float] = {}
    for color, width in sorted({(piece.color, piece.width) for piece in pieces}):
        if width > thinnest.get(color, 0) * _SAME_WIDTH:
            thinnest[color] = width
        rounded[color, width] = thinnest[color]
    styles: dict[tuple[str, float, bool], list[Piece]] = {}
    for piece in pieces:
        styles.setdefault((piece.color, rounded[piece.color, piece.width], piece.dashed), []).append(piece)
    return list(styles.values())


def _by_end(pieces: list[Piece]) -> dict[Cell, list[Piece]]:
    """The pieces that may go on from each cell. One with an arrowhead goes on only from its tail."""
    ending: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        for cell in (piece.cells[0],) if piece.headed else (piece.cells[0], piece.cells[-1]):
            ending.setdefault(cell, []).append(piece)
    return ending


def _width(mark: Mark) -> float:
    return getattr(mark.shapes[0], "width", 1)


def _bent_pills(styles: list[list[Piece]], tips: dict[Cell, list[Mark]]) -> None:
    """A very wide line from which an arrow starts is a pill."""
    starts = {piece.cells[0] for pieces in styles for piece in pieces if piece.headed}
    for pieces in styles:
        bent = {
            piece: None for piece in pieces if piece.width > _WIDEST_LINE and starts.intersection(piece.cells)
        }
        pieces[:] = [piece for piece in pieces if piece not in bent]
        for piece in bent:
            pill = Mark("pill", tuple(sorted(set(piece.cells))), piece.shapes, outline=piece.color)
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
    if not pieces:
        return
    ending = _by_end(pieces)
    grown: set[Piece] = set()
    repeated = 0
    for ways in trees.values():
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
    shapes += bulb.shapes
    return Mark(
        kind, cells, shapes, color, label=bulb.label, paths=paths, bulb=bulb.cells, parts=(line, bulb)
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
            bulb = best_tip(bulbs, piece.color)
            # A shaft that starts inside a pill leaves it from its last cell.
            inside = sum(1 for _ in takewhile(bulb.cells.__contains__, cells[1:-1]))
            trees.setdefault(bulb, []).append(_Branch(list(cells[inside:]), [piece]))
        else:
            loose.append(piece)
    # Where two shafts cross, a branch that starts there could belong to either.
    shafts = Counter(cell for ways in trees.values() for cell in {c for way in ways for c in way.cells[1:]})
    headed = [piece for piece in loose if piece.headed and shafts[piece.cells[0]] < 2]
    _grow(trees, headed)
    headed += [piece for piece in loose if piece.headed and shafts[piece.cells[0]] >= 2]
    pieces[:] = [piece for piece in loose if not piece.headed]
    yield from (_from_bulb("arrow", bulb, ways) for bulb, ways in trees.items())
    for piece in headed:
        yield Mark("pointer", piece.cells, piece.shapes, piece.color, paths=(piece.cells,))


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
