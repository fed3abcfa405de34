"""A puzz.link address as a Puzzle: its clues as a drawing, and its genre as a sentence."""

from collections.abc import Callable, Iterable, Mapping
from math import isqrt
from typing import Any, NamedTuple

from gridglot.converters.common.outlines import straight_runs
from gridglot.formats.puzzlink import UNKNOWN, Body, parse_address
from gridglot.rules.houses import Boxes, Columns, Rows
from gridglot.schema import (
    Cell,
    CellFill,
    Ellipse,
    Grid,
    GridglotError,
    Pair,
    Path,
    Point,
    Puzzle,
    Rule,
    Shape,
    Text,
    Unexplained,
)
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.entries import edge_ends
from gridglot.schema.errors import excerpt
from gridglot.schema.grid import default_boxes, walled_areas

# Sizes and distances, in cells.
_NUMBER = 0.7
_BORDER = 0.08
_THIN = 0.03
_CIRCLE = 0.7
_SUM, _SUM_SHIFT = 0.32, 0.25
_ARROWED_NUMBER, _ARROWED_SHIFT = 0.6, 0.1
_ARROW_SHIFT, _ARROW_REACH, _ARROW_WIDTH, _ARROWHEAD = 0.3, 0.35, 0.05, 0.2
# By how many numbers a tapa clue has: their size, and their places.
_TAPA = {
    1: (_NUMBER, [(0.0, 0.0)]),
    2: (0.48, [(-0.17, -0.17), (0.17, 0.17)]),
    3: (0.45, [(-0.23, -0.15), (0.23, -0.1), (0.0, 0.25)]),
    4: (0.4, [(0.0, -0.26), (-0.26, 0.0), (0.26, 0.0), (0.0, 0.26)]),
}
_VARIANT = "The address marks this puzzle as a variant, and does not say what its other rules are."


def _label(number: int) -> str:
    return "?" if number == UNKNOWN else str(number)


def _near(cell: Cell, across: float, down: float) -> Point:
    x, y = cell.center
    return x + across, y + down


class _Sheet:
    """The puzzle so far. Each public method reads and draws the clues of some genres."""

    def __init__(self, grid: Grid, body: Body) -> None:
        self.grid = grid
        self.givens: dict[Cell, int] = {}
        self.shapes: list[Shape] = []
        self.rules: list[Rule] = []
        self._body = body
        self._count = len(grid.cells)

    def _by_cell(self, clues: Mapping[int, Any]) -> dict[Cell, Any]:
        cells = self.grid.cells
        return {cells[place]: clue for place, clue in clues.items()}

    def _write(self, numbers: Mapping[Cell, int]) -> None:
        for cell, number in numbers.items():
            if number == UNKNOWN or cell not in self.grid:
                self.shapes.append(Text(center=cell.center, text=_label(number), size=_NUMBER))
            else:
                self.givens[cell] = number

    def _blacken(self, cells: Iterable[Cell]) -> None:
        self.shapes += [CellFill(cell=cell, color=BLACK) for cell in cells]

    def _restyle(self, **style: Any) -> None:
        self.grid = self.grid.model_copy(update=style)

    def numbers(self) -> None:
        self._write(self._by_cell(self._body.numbers(self._count)))

    def circles(self) -> None:
        for cell, is_black in self._by_cell(self._body.circles(self._count)).items():
            fill = BLACK if is_black else WHITE
            self.shapes.append(
                Ellipse(center=cell.center, width=_CIRCLE, height=_CIRCLE, fill=fill, stroke=BLACK)
            )

    def borders(self) -> set[Pair]:
        walls: set[Pair] = set()
        for way in ((0, 1), (1, 0)):
            pairs = [(cell, cell.shifted(way)) for cell in self.grid.cells if cell.shifted(way) in self.grid]
            walls.update(pairs[place] for place in self._body.flags(len(pairs)))
        ends = filter(None, map(edge_ends, walls))
        edges = {((int(x), int(y)), (int(end_x), int(end_y))) for (x, y), (end_x, end_y) in ends}
        self.shapes += [
            Path(points=run, width=_BORDER, level="grid", cap="square") for run in straight_runs(edges)
        ]
        return walls

    def sudoku(self) -> None:
        size = self.grid.rows
        if size != self.grid.cols or (size != 6 and isqrt(size) ** 2 != size):
            raise GridglotError(
                f"the puzz.link address has a sudoku of {size} x {self.grid.cols} cells, which has no boxes there; "
                "check the address"
            )
        self.rules = [Rows(), Columns(), Boxes(boxes=default_boxes(size))]
        self.numbers()

    def akari(self) -> None:
        clues = self._by_cell(self._body.numbers_to_four(self._count))
        self._blacken(clues)
        for cell, number in clues.items():
            if number != UNKNOWN:
                self.shapes.append(Text(center=cell.center, text=str(number), size=_NUMBER, color=WHITE))

    def slitherlink(self) -> None:
        self._restyle(lines="none", frame=False, dots=True)
        self._write(self._by_cell(self._body.numbers_to_four(self._count)))

    def cave(self) -> None:
        self._restyle(lines="dashed", frame=False)
        self.numbers()

    def fillomino(self) -> None:
        self._restyle(lines="dashed")
        self.numbers()
        if not self._body.is_read:
            self.borders()

    def heyawake(self) -> None:
        rooms = walled_areas(self.grid, self.borders())
        self._write({rooms[place][0]: number for place, number in self._body.numbers(len(rooms)).items()})

    def simple_loop(self) -> None:
        self._blacken(self.grid.cells[place] for place in self._body.flags(self._count))

    def skyscrapers(self) -> None:
        rows, cols = self.grid.rows, self.grid.cols
        places = [Cell(row, col) for row in (0, rows + 1) for col in range(1, cols + 1)]
        places += [Cell(row, col) for col in (0, cols + 1) for row in range(1, rows + 1)]
        self._write({places[place]: number for place, number in self._body.numbers(len(places)).items()})
        if not self._body.is_read:
            self.numbers()

    def star_battle(self) -> None:
        stars = self._body.count_before_slash()
        self.shapes.append(Text(center=Cell(0, self.grid.cols).center, text=f"{stars}★"))
        self.borders()

    def tapa(self) -> None:
        for cell, numbers in self._by_cell(self._body.tapa_clues(self._count)).items():
            size, places = _TAPA[len(numbers)]
            for number, place in zip(numbers, places, strict=True):
                self.shapes.append(Text(center=_near(cell, *place), text=_label(number), size=size))

    def yajilin(self) -> None:
        for cell, (way, number) in self._by_cell(self._body.arrows(self._count)).items():
            if way is None:
                self._write({cell: number})
                continue
            down, right = way
            # The arrow lies above its number or to the right of it.
            x, y = abs(down), -abs(right)
            tail, tip = (
                _near(cell, _ARROW_SHIFT * x + reach * right, _ARROW_SHIFT * y + reach * down)
                for reach in (-_ARROW_REACH, _ARROW_REACH)
            )
            center = _near(cell, -_ARROWED_SHIFT * x, -_ARROWED_SHIFT * y)
            self.shapes += [
                Path(
                    points=(tail, tip), width=_ARROW_WIDTH, head=_ARROWHEAD, head_filled=True, level="overlay"
                ),
                Text(center=center, text=_label(number), size=_ARROWED_NUMBER),
            ]

    def kakuro(self) -> None:
        """The address leaves out the top row and the left column, whose sums come last."""
        inner = self._by_cell(self._body.kakuro_cells(self._count))
        sums = {cell.shifted((1, 1)): clue for cell, clue in inner.items()}
        self.grid = Grid(rows=self.grid.rows + 1, cols=self.grid.cols + 1)
        sums[Cell(1, 1)] = (0, 0)
        for cell in self.grid.row(1)[1:]:
            sums[cell] = (0 if cell.shifted((1, 0)) in sums else self._body.kakuro_sum(), 0)
        for cell in self.grid.column(1)[1:]:
            sums[cell] = (0, 0 if cell.shifted((0, 1)) in sums else self._body.kakuro_sum())
        self._blacken(sums)
        for cell, (down, across) in sums.items():
            if down or across:
                diagonal = (_near(cell, -0.5, -0.5), _near(cell, 0.5, 0.5))
                self.shapes.append(Path(points=diagonal, color=WHITE, width=_THIN))
            for total, shift in ((down, -_SUM_SHIFT), (across, _SUM_SHIFT)):
                if total:
                    self.shapes.append(
                        Text(center=_near(cell, shift, -shift), text=str(total), size=_SUM, color=WHITE)
                    )


class _Genre(NamedTuple):
    title: str
    names: str  # in addresses
    draw: Callable[[_Sheet], object]
    # The rule that each flag adds. One that only changes the look adds none.
    flags: Mapping[str, str] = {}


_GENRES = (
    _Genre("Sudoku", "sudoku", _Sheet.sudoku),
    _Genre("Akari", "akari lightup bijutsukan", _Sheet.akari),
    _Genre("Cave", "cave bag", _Sheet.cave),
    _Genre("Fillomino", "fillomino", _Sheet.fillomino, {"t": "No region has more than three cells."}),
    _Genre("Heyawake", "heyawake heyawacky", _Sheet.heyawake),
    _Genre("Kakuro", "kakuro", _Sheet.kakuro),
    _Genre("Kurodoko", "kurodoko", _Sheet.numbers),
    _Genre("Masyu", "masyu mashu pearl", _Sheet.circles, {"f": "The loop visits every cell."}),
    _Genre("Nurikabe", "nurikabe", _Sheet.numbers),
    _Genre("Simple Loop", "simpleloop", _Sheet.simple_loop),
    _Genre("Skyscrapers", "skyscrapers skyscraper building", _Sheet.skyscrapers),
    _Genre("Slitherlink", "slither slitherlink", _Sheet.slitherlink, {"f": "The loop visits every dot."}),
    _Genre("Star Battle", "starbattle", _Sheet.star_battle),
    _Genre("Tapa", "tapa", _Sheet.tapa),
    _Genre(
        "Yajilin", "yajilin yajirin", _Sheet.yajilin, {"b": "", "o": "All shaded cells lie outside the loop."}
    ),
    _Genre("Yin-Yang", "yinyang", _Sheet.circles),
)
_BY_NAME = {name: genre for genre in _GENRES for name in genre.names.split()}


def read(content: str) -> Puzzle:
    address = parse_address(content)
    if (genre := _BY_NAME.get(address.genre)) is None:
        raise GridglotError(
            f"this is a puzz.link link to the genre {excerpt(address.genre)!r}, which gridglot does not read; "
            "load it in Penpa+ and give the link that Penpa+ makes"
        )
    flags, rows, cols, text = address.board()
    body = Body(text)
    sheet = _Sheet(Grid(rows=rows, cols=cols), body)
    genre.draw(sheet)
    body.finish()
    sentences = [f"Standard {genre.title} rules apply."]
    sentences += [rule for flag, rule in genre.flags.items() if rule and flag in flags]
    if address.is_variant:
        sentences.append(_VARIANT)
    unexplained = []
    if others := "".join(sorted(set(flags) - genre.flags.keys())):
        setting = f"the setting {excerpt(others)!r} in the address"
        unexplained.append(Unexplained(kind="data", text=setting, why="it may change the rules"))
    return Puzzle(
        rules_text=" ".join(sentences),
        grid=sheet.grid,
        givens=sheet.givens,
        rules=tuple(sheet.rules),
        drawing=tuple(sheet.shapes),
        unexplained=tuple(unexplained),
    )
