"""How SudokuPad draws: the facts that the reader and the writer share."""

from typing import Any

from gridglot.schema.shapes import Level, Shape

TOOL = "sudokupad"
OUR_ID = "gridglot_"  # how the ids that we make start
PIXELS = 64  # to a cell, for thicknesses and font sizes
FONT_BOOST = 4  # pixels that the app adds to a font size
GIVEN_SIZE = 0.75
GRID_WIDTH = 0.0156
CAGE_INSET = 0.08
BORDER_WIDTH = 0.0469

# The app places a text by its shape's height and by its font size, one line otherwise than several.
_LINE_DROP, _LINE_RISE = 0.06, 0.095
_BLOCK_DROP, _BLOCK_RISE = 0.955, 0.44
_UNNOTICED_DROP, _UNNOTICED_DROP_AT_CENTER = 0.045, 0.1

GRID_SETTINGS = {"nogrid": "none", "dashedgrid": "dashed"}

# The app's layers, bottom first.
TARGETS: dict[str, Level] = {
    "background": "background",
    "underlay": "underlay",
    "cell-colors": "underlay",
    "arrows": "lines",
    "cages": "cages",
    "cell-highlights": "cages",
    "cell-grids": "grid",
    "cell-errors": "grid",
    "overlay": "overlay",
    "cell-givens": "overlay",
    "cell-pen": "overlay",
    "cell-pencilmarks": "overlay",
    "cell-candidates": "overlay",
    "cell-values": "overlay",
}
FOGGED_TARGETS = frozenset(("background", "underlay", "arrows", "cages", "overlay", "cell-givens"))


def text_drop(text: str, size: float, height: float) -> float:
    """How far the middle of a text's digits lies below the centre of the shape that carries it."""
    return (
        _BLOCK_DROP * size - _BLOCK_RISE * height if "\n" in text else _LINE_DROP * height - _LINE_RISE * size
    )


def snapped_text_y(nominal: float, drop: float) -> float:
    """Where a text is. A small drop is the app's quirk, and does not move it off a centre or an edge."""
    if abs(drop) < _UNNOTICED_DROP or (nominal % 0.5 == 0 and abs(drop) < _UNNOTICED_DROP_AT_CENTER):
        return nominal
    shown = nominal + drop
    nearest = round(shown * 2) / 2
    return nearest if abs(shown - nearest) < _UNNOTICED_DROP else round(shown, 4)


def centring_height(text: str, size: float) -> float:
    """The height of the shape that shows a text with no drop."""
    return size * (_BLOCK_DROP / _BLOCK_RISE if "\n" in text else _LINE_RISE / _LINE_DROP)


def own_extras(shape: Shape) -> dict[str, Any]:
    return shape.extras.get(TOOL, {}) if shape.extras else {}
