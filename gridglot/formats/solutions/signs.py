"""A table's signs as the entries of a layer other than the digits."""

from collections.abc import Mapping
from typing import Any

from gridglot.formats.grids.tables import Table
from gridglot.formats.solutions.digits import is_blank, number_in
from gridglot.schema import Cell, LayerSpec
from gridglot.schema.layers import LOOKS

SURELY_SHADED = frozenset("#■█▓⬛◼●")
_UNDECIDED = dict.fromkeys(["?", "null", "none"])
_EMPTY = [*".-_·□░⬜◻", ""]
FLAGS: dict[str, bool | None] = {
    **dict.fromkeys([*SURELY_SHADED, "x", "s", "b", "*", "1", "1.0", "true"], True),
    **dict.fromkeys([*_EMPTY, "○", "u", "w", "0", "0.0", "false"], False),
    **_UNDECIDED,
}
# What people write for a symbol, beside the sign of its look.
_OTHER_SIGNS = {"star": "★☆⭐✱", "bulb": "○💡l*", "tent": "⛺△▲^", "mine": "💣m"}


def read_signs(table: Table, name: str, spec: LayerSpec, givens: Mapping[Cell, int]) -> list[list[Any]]:
    if spec.type == "regions":
        return _regions(table)
    if spec.type == "number" and not spec.look:
        return _numbers(_without_skipped(table, spec))
    table = _without_clues(table, spec, givens)
    meanings = _meanings(table, spec)
    for entry in sorted(table.entries()):
        if entry.lower() not in meanings:
            raise table.fault(
                entry,
                f"which is no {'shading' if name == 'shading' else 'sign of the ' + name}; {_advice(spec)}",
            )
    return [[meanings[entry.lower()] for entry in row] for row in table.cells]


def can_read(table: Table, spec: LayerSpec, givens: Mapping[Cell, int]) -> bool:
    """Whether each sign is one of a flag, or of a number with a look."""
    table = _without_clues(table, spec, givens)
    return _signs_in(table) <= _meanings(table, spec).keys()


def has_own_signs(table: Table, spec: LayerSpec) -> bool:
    """Whether it shows the symbols of a look, and so is not a grid of digits or of plain shading."""
    return any(not sign.isdigit() and sign != "#" for sign in _signs_in(table) & _own_signs(spec))


def _signs_in(table: Table) -> set[str]:
    return {entry.lower() for entry in table.entries()}


def _own_signs(spec: LayerSpec) -> set[str]:
    if spec.look is None:
        return set()
    return set(LOOKS[spec.look].signs.lower() + _OTHER_SIGNS.get(spec.look, "")) - {"."}


def _meanings(table: Table, spec: LayerSpec) -> Mapping[str, Any]:
    signs = _signs_in(table)
    if spec.look and spec.type == "number":
        own = LOOKS[spec.look].signs.lower()
        if any(map(str.isdigit, signs.difference(own))):  # written as numbers throughout
            own = "".join(map(str, range(10)))[: len(own)]
        others = {"+": 1, "-": 2} if spec.look == "sign" and "+" in signs else {}
        return (
            dict.fromkeys(_EMPTY, 0) | {sign: value for value, sign in enumerate(own)} | others | _UNDECIDED
        )
    if spec.look == "circle":
        # Beside circles, a dot is a cell without one. Beside #, it is the other colour.
        has_circles = not signs.isdisjoint("wb○●⚪⚫")
        return FLAGS | {"⚫": True, "⚪": False} | (dict.fromkeys(_EMPTY) if has_circles else {})
    if has_own_signs(table, spec):
        # Beside the symbols, a cross rules a cell out and # is one of the puzzle's black cells.
        own_signs = _own_signs(spec) - {"2"}
        return (
            dict.fromkeys([*_EMPTY, *SURELY_SHADED, "x"], False) | dict.fromkeys(own_signs, True) | _UNDECIDED
        )
    return FLAGS


def _without_clues(table: Table, spec: LayerSpec, givens: Mapping[Cell, int]) -> Table:
    """A cell that shows its own clue is not marked, unless the marks are themselves digits."""
    is_marked = has_own_signs(table, spec) or not SURELY_SHADED.isdisjoint(table.entries())
    if spec.type != "flag" or not is_marked:
        return table
    cells = [list(row) for row in table.cells]
    for (row, col), given in givens.items():
        if cells[row - 1][col - 1] == str(given):
            cells[row - 1][col - 1] = "."
    return Table(cells, table.places)


def _without_skipped(table: Table, spec: LayerSpec) -> Table:
    """A black cell may be written with any sign but a number."""
    cells = [list(row) for row in table.cells]
    for row, col in spec.skipped:
        if number_in(cells[row - 1][col - 1]) is None:
            cells[row - 1][col - 1] = "."
    return Table(cells, table.places)


def _advice(spec: LayerSpec) -> str:
    if spec.look == "circle":
        return "write B (black), W (white) or ? (undecided)"
    if spec.look == "shading":
        return "write # (shaded), . (unshaded) or ? (undecided)"
    signs = LOOKS[spec.look].signs if spec.look else ".#"
    marked = " ".join(signs[1:]) if spec.type == "number" else signs[1]
    return f"write {marked} (marked), . (not marked) or ? (undecided)"


def _numbers(table: Table) -> list[list[int | None]]:
    for entry in sorted(table.entries()):
        if number_in(entry) is None and not is_blank(entry):
            raise table.fault(entry, "which is no number; write . for an empty cell")
    return [list(map(number_in, row)) for row in table.cells]


def _regions(table: Table) -> list[list[str | None]]:
    names = table.entries()
    twins = sorted(name for name in names if name != name.upper() and name.upper() in names)
    if twins and len(names) <= 26:  # past that, both cases are needed
        raise table.fault(
            twins[0], f"which may or may not be region {twins[0].upper()}; write each in one case"
        )
    return [[None if is_blank(entry) else entry for entry in row] for row in table.cells]
