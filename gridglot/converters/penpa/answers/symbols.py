"""The symbols and walls by which a solver enters a layer of each look."""

from collections.abc import Iterator

from gridglot.formats.penpa import Element
from gridglot.formats.penpa.answer import PEN
from gridglot.schema import Cell
from gridglot.schema.layers import LookName

_IN_FRONT = 2
ACROSS, DOWN = 1, 2  # the bits of a wall's number


def _numbered(family: str, variants: range, first: int = 1) -> dict[int, tuple[int, str]]:
    return {value: (variant, family) for value, variant in enumerate(variants, first)}


# For each look, the variant and the family that each entry is written as. True is 1 and False is 0.
SYMBOLS: dict[LookName, dict[int, tuple[int, str]]] = {
    "star": {1: (2, "star")},
    "bulb": {1: (3, "sun_moon")},
    "circle": _numbered("circle_M", range(1, 3), first=0),
    "square": {1: (2, "square_LL")},
    "tent": {1: (2, "tents")},
    "mine": _numbered("sun_moon", range(4, 6)),
    "triangle": _numbered("tri", range(1, 5)),
    "arrow": _numbered("arrow_S", range(1, 9)),
    "ship": _numbered("battleship_B", range(1, 7)) | _numbered("battleship_B+", range(1, 5), first=7),
    "sign": _numbered("math_G", range(2, 4)),
}
# What each symbol is read as. The check takes a few more than are written.
MEANINGS: dict[tuple[int, str], tuple[LookName, int]] = {
    **{symbol: (look, value) for look, symbols in SYMBOLS.items() for value, symbol in symbols.items()},
    **{(variant, "star"): ("star", 1) for variant in (1, 3)},
    **{symbol: ("sign", value) for value, symbol in _numbered("math", range(2, 4)).items()},
}
# The tool of the app that enters each look.
TOOLS: dict[LookName, list[object]] = {
    "star": ["combi", ["star", ""]],
    "bulb": ["combi", ["akari", ""]],
    "circle": ["combi", ["blwh", ""]],
    "square": ["symbol", ["square_LL", _IN_FRONT]],
    "tent": ["combi", ["tents", ""]],
    "mine": ["combi", ["mines", ""]],
    "triangle": ["combi", ["shaka", ""]],
    "arrow": ["combi", ["arrowS", ""]],
    "ship": ["combi", ["battleship", ""]],
    "sign": ["combi", ["magnets", ""]],
    "wall": ["wall", ["", PEN]],
}


def marks_for(look: LookName, cell: Cell, entry: int) -> Iterator[Element]:
    """Nothing for an entry that is an empty cell."""
    x, y = cell.center
    if look == "wall":
        if entry & ACROSS:
            yield Element("wall", ((x - 0.5, y), (x + 0.5, y)), PEN)
        if entry & DOWN:
            yield Element("wall", ((x, y - 0.5), (x, y + 0.5)), PEN)
    elif symbol := SYMBOLS[look].get(entry):
        yield Element("symbol", (cell.center,), (*symbol, _IN_FRONT))
