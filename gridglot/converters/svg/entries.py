"""What is written on the board: givens, pencil marks and the digits of an answer."""

from collections.abc import Collection, Iterator
from typing import Any

from gridglot.converters.svg.elements import element
from gridglot.schema import Cell, Puzzle, Solution, Text
from gridglot.schema.colors import BLACK
from gridglot.schema.entries import by_cell

ANSWER_COLOR = "#1d5fd1"
_WRONG = "#c2181b"
_PENCIL = "#4a5a78"
_DIGIT_SIZE, _CENTER_MARK_SIZE, _CORNER_MARK_SIZE = 0.68, 0.3, 0.25
_WIDEST_ENTRY = 1.4  # its length times its font size
_CORNERS = [
    (x * 0.29, y * 0.27) for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0))
]


def writing(
    puzzle: Puzzle, solution: Solution | None, *, wrong: Collection[Cell], hidden: Collection[Cell]
) -> str:
    """The digits. An answer's digit that contradicts a given is shown in its place."""
    grid, pencil = puzzle.grid, puzzle.pencil
    if solution is None:
        entered: dict[Cell, Any] = dict(pencil.digits) if pencil else {}
        entered |= puzzle.givens
    else:
        lettered = {shape.center for shape in puzzle.drawing if isinstance(shape, Text) and shape.given}
        symbols = {c: sign for c, sign in by_cell(grid, solution.symbols).items() if c.center not in lettered}
        entered = puzzle.givens | symbols | by_cell(grid, solution.digits)
    texts = [
        _fitted(
            cell,
            str(entry),
            _DIGIT_SIZE,
            BLACK if puzzle.givens.get(cell) == entry else _digit_color(cell in wrong),
        )
        for cell, entry in entered.items()
        if cell not in hidden
    ]
    if pencil:
        blank = grid.cell_set.difference(entered, hidden)
        texts += [
            _fitted(c, "".join(signs), _CENTER_MARK_SIZE, _PENCIL)
            for c, signs in pencil.center.items()
            if c in blank
        ]
        texts += [
            text for c, signs in pencil.corner.items() if c in blank for text in _corner_marks(c, signs)
        ]
    return "".join(map(element, texts))


def _digit_color(wrong: bool) -> str:
    return _WRONG if wrong else ANSWER_COLOR


def _fitted(cell: Cell, text: str, size: float, color: str) -> Text:
    return Text(center=cell.center, text=text, size=min(size, _WIDEST_ENTRY / (len(text) or 1)), color=color)


def _corner_marks(cell: Cell, signs: tuple[str, ...]) -> Iterator[Text]:
    x, y = cell.center
    for (across, down), sign in zip(_CORNERS, signs, strict=False):
        yield Text(center=(x + across, y + down), text=sign, size=_CORNER_MARK_SIZE, color=_PENCIL)
    if rest := "".join(signs[len(_CORNERS) :]):
        yield _fitted(cell, rest, _CORNER_MARK_SIZE, _PENCIL)
