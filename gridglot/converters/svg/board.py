"""The whole picture, layer by layer."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from zlib import crc32

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.outlines import edges_of, outline, straight_runs
from gridglot.converters.sudokupad.fog import fogged_margin
from gridglot.converters.svg import entries
from gridglot.converters.svg.elements import element, escaped, filled_cells, path_data, px, stroke
from gridglot.converters.svg.layers import LayerPictures
from gridglot.schema import Cell, Puzzle, Shape, Solution, Violation
from gridglot.schema.colors import BLACK

_FONTS = "Roboto, Arial, 'Liberation Sans', Helvetica, 'DejaVu Sans', sans-serif"
_MARGIN = 0.14
_GRID_WIDTH, _GRID_DASH = 0.0156, (0.07, 0.0967)
_BORDER_WIDTH = 0.05
_DOT_SIZE = 0.11
_VIOLATION_WIDTH, _VIOLATION_INSET = 0.04, 0.035
_FOG = "#b4b4b4"
_VIOLATION = "#ff3b304d"
_VIOLATION_RIM = "#d92b21"


def draw(puzzle: Puzzle, solution: Solution | None, violations: Sequence[Violation], *, fog: bool) -> str:
    """`solution` has the grid's size. `fog` says whether any fog is left in place."""
    grid = puzzle.grid
    fogged = _fogged_at_the_start(puzzle) if fog else frozenset()
    boxed = [(shape, bounds(shape)) for shape in puzzle.all_shapes()]
    # What fog hides altogether is left out, so that the picture's source does not give it away.
    shapes = [shape for shape, box in boxed if shape.level == "grid" or not _within(fogged, *box)]
    wrong = {cell for violation in violations for cell in violation.cells if cell in grid}
    grid_lines = "".join((*_grid_lines(puzzle), _level(shapes, "grid")))
    answer = LayerPictures(puzzle, solution or Solution())
    layers = [
        _level(shapes, "background", "underlay"),
        *answer.under,
        _level(shapes, "lines", "cages"),
        filled_cells(wrong, _VIOLATION),
        grid_lines,
        *answer.lines,
        _level(shapes, "overlay"),
        _fog(fogged, grid_lines),
        *answer.over,
        entries.writing(
            puzzle, solution, wrong=wrong, hidden=fogged.intersection(puzzle.givens) if solution else fogged
        ),
        *map(_violation_outline, violations),
    ]
    lefts, tops, rights, bottoms = zip(
        (0, 0, grid.cols, grid.rows), *(box for _, box in boxed), *answer.boxes, strict=True
    )
    left, top = min(lefts) - _MARGIN, min(tops) - _MARGIN
    width, height = px(max(rights) + _MARGIN - left), px(max(bottoms) + _MARGIN - top)
    heading = " by ".join(filter(None, (puzzle.title, puzzle.author))) or f"{grid.rows} x {grid.cols} puzzle"
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
            f' viewBox="{px(left)} {px(top)} {width} {height}" fill="none" font-family="{_FONTS}"'
            ' text-anchor="middle">',
            f"<title>{escaped(heading)}</title>",
            f'<rect x="{px(left)}" y="{px(top)}" width="{width}" height="{height}" fill="#ffffff"/>',
            *filter(None, layers),
            "</svg>\n",
        )
    )


def _fogged_at_the_start(puzzle: Puzzle) -> frozenset[Cell]:
    if puzzle.fog is None:
        return frozenset()
    return puzzle.grid.cell_set.union(fogged_margin(puzzle)).difference(puzzle.fog.lit)


def _level(shapes: list[Shape], *levels: str) -> str:
    return "\n".join(element(shape) for shape in shapes if shape.level in levels)


def _within(cells: frozenset[Cell], left: float, top: float, right: float, bottom: float) -> bool:
    rows, cols = range(floor(top) + 1, ceil(bottom) + 1), range(floor(left) + 1, ceil(right) + 1)
    return bool(cells and rows and cols) and all((row, col) in cells for row in rows for col in cols)


def _grid_lines(puzzle: Puzzle) -> Iterator[str]:
    """The grid's lines and dots, the borders of its boxes, and its frame."""
    grid = puzzle.grid
    edges = edges_of(grid.cells)
    if grid.lines != "none":
        look = stroke(BLACK, _GRID_WIDTH, _GRID_DASH if grid.lines == "dashed" else ())
        yield f'<path d="{path_data(straight_runs(edges))}"{look}/>'
    if grid.dots:
        dots = path_data((corner, corner) for corner in sorted({end for edge in edges for end in edge}))
        yield f'<path d="{dots}"{stroke(BLACK, _DOT_SIZE)} stroke-linecap="round"/>'
    groups = [box for rule in puzzle.rules if rule.shapes is None for box in rule.given_boxes()]
    if loops := [loop for cells in (*groups, grid.cells if grid.frame else ()) for loop in outline(cells)]:
        yield f'<path d="{path_data(loops, closed=True)}"{stroke(BLACK, _BORDER_WIDTH)}/>'


def _fog(cells: frozenset[Cell], grid_lines: str) -> str:
    """The cover, with the grid drawn again on top of it."""
    if not cells:
        return ""
    data = path_data(outline(cells, -_BORDER_WIDTH / 2), closed=True)
    name = f"fog-{crc32(data.encode()):x}"  # pictures in one page share their ids
    return (
        f'{filled_cells(cells, _FOG)}<clipPath id="{name}"><path d="{data}" fill="#000000"/></clipPath>'
        f'<g clip-path="url(#{name})">{grid_lines}</g>'
    )


def _violation_outline(violation: Violation) -> str:
    """An outline that says what is wrong when the pointer rests on it."""
    data = path_data(outline(violation.cells, _VIOLATION_INSET), closed=True)
    return data and (
        f'<path class="violation" d="{data}"{stroke(_VIOLATION_RIM, _VIOLATION_WIDTH)} pointer-events="all">'
        f"<title>{escaped(violation.message)}</title></path>"
    )
