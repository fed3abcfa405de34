"""Values as untidy documents hold them. What cannot be read raises one of UNREADABLE."""

from functools import lru_cache
from math import isfinite
from typing import Any

from gridglot.schema import Cell
from gridglot.schema.cells import shared_cell
from gridglot.schema.colors import from_rgba, parse_color, to_rgba
from gridglot.schema.limits import MAX_REACH

UNREADABLE = (ValueError, TypeError, LookupError, ArithmeticError)


def number(value: Any, default: float = 0) -> float:
    if value is None or value == "":
        return default
    found = float(value.removesuffix("px") if type(value) is str else value)
    if not isfinite(found):
        raise ValueError("not a number")
    return found


def words(value: Any) -> str:
    """A text or number as the app prints it."""
    if type(value) is str:
        return value
    if value is None:
        return ""
    if isinstance(value, dict | list):
        raise TypeError("not text")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def color(value: Any, opacity: float = 1) -> str | None:
    found = parse_color(value) if type(value) is str else None
    if found is None or opacity >= 1:
        return found
    red, green, blue, alpha = to_rgba(found)
    return from_rgba(red, green, blue, alpha * opacity)


def cells_in(entries: Any, top: int = 0, left: int = 0) -> list[Cell]:
    """The cells of a list, counted from a corner. Zipped text leaves {} in empty lists."""
    if not entries:
        return []
    if not isinstance(entries, list):
        raise TypeError("not a list of cells")
    return [_cell(int(entry[0]) - top, int(entry[1]) - left) for entry in entries if entry]


@lru_cache(maxsize=1024)  # a document names each cell in a region, and often again in cages
def _cell(row: int, col: int) -> Cell:
    cell = shared_cell(row + 1, col + 1)
    if max(map(abs, cell)) > MAX_REACH:
        raise ValueError("too far away")
    return cell
