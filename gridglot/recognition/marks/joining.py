"""Lines joined with the circles that they start from or end on: arrows, thermometers, between lines."""

from collections.abc import Iterator
from itertools import pairwise

from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.lines import line_marks
from gridglot.recognition.marks.strokes import Piece, Strokes
from gridglot.schema import Cell, Cells, Mark, Shape
from gridglot.schema.colors import color_distance
from gridglot.schema.marks import MarkKind

_LEAST_BULB = 0.42
_ENDED: dict[MarkKind, MarkKind] = {"circle": "circle-line", "diamond": "diamond-line"}


def join_lines(strokes: Strokes, standing: list[Mark]) -> list[Mark]:
    """All the marks: lines of each kind, and the standing marks that no line took."""
    if not strokes.pieces:
        return standing
    tips: dict[Cell, list[Mark]] = {}
    for mark in standing:
        if mark.kind in ("circle", "diamond", "pill") and getattr(mark.shapes[0], "width", 1) >= _LEAST_BULB:
            for cell in mark.cells:
                tips.setdefault(cell, []).append(mark)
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
        if pieces:
            joined += [_with_ends(line, tips) for line in line_marks(pieces)]
    taken = {part for mark in joined for part in mark.parts}
    return joined + [mark for mark in standing if mark not in taken]


def _bent_pills(styles: dict[tuple[str, float], list[Piece]], tips: dict[Cell, list[Mark]]) -> None:
    """A very wide line from which an arrow starts is a pill."""
    starts = {piece.cells[0] for pieces in styles.values() for piece in pieces if piece.headed}
    for (color, width), pieces in styles.items():
        for piece in [piece for piece in pieces if width > 0.6 and starts.intersection(piece.cells)]:
            pieces.remove(piece)
            pill = Mark("pill", tuple(sorted(set(piece.cells))), piece.shapes, outline=color)
            for cell in pill.cells:
                tips.setdefault(cell, []).append(pill)


class _Tree:
    """Ways that lead out from one bulb. A later piece may branch off any of them."""

    def __init__(self, bulb: Mark) -> None:
        self.bulb = bulb
        self.ways: list[tuple[Cells, Piece]] = []


def _grow(trees: dict[Mark, _Tree], pieces: list[Piece]) -> None:
    """Moves to the trees each piece that starts on one of their ways."""
    ending: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        for cell in (piece.cells[0],) if piece.headed else (piece.cells[0], piece.cells[-1]):
            ending.setdefault(cell, []).append(piece)
    grown: set[Piece] = set()
    for tree in trees.values():
        for way, _ in tree.ways:
            for index in range(1, len(way)):
                for piece in ending.pop(way[index], ()):
                    if piece not in grown:
                        grown.add(piece)
                        onward = piece.cells if piece.cells[0] == way[index] else piece.cells[::-1]
                        tree.ways.append((way[:index] + onward, piece))
    pieces[:] = [piece for piece in pieces if piece not in grown]


def _from_tree(kind: MarkKind, tree: _Tree, paths: list[Cells]) -> Mark:
    first = tree.ways[0][1]
    shapes: list[Shape] = [
        shape for piece in dict.fromkeys(p for _, p in tree.ways) for shape in piece.shapes
    ]
    cells = tuple(dict.fromkeys(cell for way in (tree.bulb.cells, *paths) for cell in way))
    ways = tuple(dict.fromkeys(paths))
    line = Mark("pointer" if kind == "arrow" else "line", cells, tuple(shapes), first.color, paths=ways)
    bulb = tree.bulb
    return Mark(
        kind,
        cells,
        (*shapes, *bulb.shapes),
        first.color,
        None,
        bulb.label,
        ways,
        bulb.cells,
        parts=(line, bulb),
    )


def _arrows(pieces: list[Piece], tips: dict[Cell, list[Mark]]) -> Iterator[Mark]:
    """Takes the pieces that it uses out of the list."""
    trees: dict[Mark, _Tree] = {}
    starts = {piece.cells[0] for piece in pieces if piece.headed}
    loose = []
    for piece in pieces:
        cells = piece.cells
        if not piece.headed and cells[0] not in tips:
            cells = cells[::-1]
        bulbs = [mark for mark in tips.get(cells[0], ()) if mark.kind != "diamond"]
        if bulbs and (piece.headed or (starts.intersection(cells[1:]) and cells[-1] not in tips)):
            # Of a pill and a circle, the pill; of two circles, the one in the arrow's colour.
            bulb = min(
                bulbs,
                key=lambda mark: (-len(mark.cells), color_distance(mark.outline or "#ffffff", piece.color)),
            )
            while len(cells) > 2 and cells[1] in bulb.cells:
                cells = cells[1:]
            trees.setdefault(bulb, _Tree(bulb)).ways.append((cells, piece))
        else:
            loose.append(piece)
    headed = [piece for piece in loose if piece.headed]
    _grow(trees, headed)
    pieces[:] = [piece for piece in loose if not piece.headed]
    for tree in trees.values():
        yield _from_tree("arrow", tree, [way for way, piece in tree.ways if piece.headed])
    for piece in headed:
        yield Mark("pointer", piece.cells, piece.shapes, piece.color, paths=(piece.cells,))


def _bulb_on(cell: Cell, piece: Piece, tips: dict[Cell, list[Mark]]) -> Mark | None:
    bulbs = (mark for mark in tips.get(cell, ()) if mark.kind == "circle" and not is_blank(mark.color))
    best = min(bulbs, key=lambda mark: color_distance(mark.color or "", piece.color), default=None)
    return best if best and _same_ink(best.color or "", piece.color) else None


def _same_ink(fill: str, line: str) -> bool:
    # SudokuPad fades a fill and not a line of the same colour.
    return color_distance(fill, line) < 40 or color_distance(fill[:7], line[:7]) < 20


def _thermometers(pieces: list[Piece], tips: dict[Cell, list[Mark]]) -> Iterator[Mark]:
    """Takes the pieces that it uses out of the list."""
    trees: dict[Mark, _Tree] = {}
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
        roots = at_ends or bulbs
        if len(roots) != 1 or cells[0] == cells[-1]:
            loose.append(piece)
            continue
        [(index, bulb)] = roots.items()
        ways = [way for way in (cells[index:], cells[index::-1]) if len(way) > 1]
        trees.setdefault(bulb, _Tree(bulb)).ways += [(way, piece) for way in ways]
    _grow(trees, loose)
    pieces[:] = loose + between
    for tree in trees.values():
        ways = [way for way, _ in tree.ways]
        stems = {
            way[:length] for way in ways for length in {len(other) for other in ways} if length < len(way)
        }
        yield _from_tree("thermometer", tree, [way for way in ways if way not in stems])


def _with_ends(line: Mark, tips: dict[Cell, list[Mark]]) -> Mark:
    """A line all of whose ends are in circles, or all in diamonds, is cut at each of them."""
    for end_kind, kind in _ENDED.items():
        ends = {cell: mark for cell in line.cells for mark in tips.get(cell, ()) if mark.kind == end_kind}
        paths = [_from_an_end(path, ends) for path in line.paths]
        if len(ends) > 1 and all(path[0] in ends and path[-1] in ends for path in paths):
            cuts = ((path, [i for i, cell in enumerate(path) if cell in ends]) for path in paths)
            spans = (path[i : j + 1] for path, stops in cuts for i, j in pairwise(stops))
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
