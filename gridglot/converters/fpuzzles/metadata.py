"""What SudokuPad reads from an f-puzzles document and the site does not: metadata, fog and the solution."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from gridglot.converters.fpuzzles.reading.cosmetics import color_in
from gridglot.converters.sudokupad.answer import EMPTY, EMPTY_CELLS, UNCHECKED
from gridglot.converters.sudokupad.style import TOOL as SUDOKUPAD
from gridglot.formats.fpuzzles import FPuzzlesDocument, FPuzzlesItem
from gridglot.rules.families import number_in
from gridglot.schema import Cell, Cells, Fog, FogTrigger, Grid, Solution
from gridglot.schema.cells import KING
from gridglot.schema.colors import BLACK
from gridglot.schema.limits import MAX_DIGIT, check_shape_count

_NAMED = re.compile(r"(\w+):(\s*)(.*)", re.DOTALL)
_CELL = r"r(\d{1,3})c(\d{1,3})"
_BLANKS = ("", EMPTY, UNCHECKED, None)


def is_instruction(label: str) -> bool:
    """Whether SudokuPad might take a cage with this label for metadata or a fog light."""
    return bool(_NAMED.match(label)) or label.upper() in ("FOW", "FOGLIGHT")


def _named_value(cage: FPuzzlesItem) -> tuple[str, str] | None:
    found = _NAMED.match(cage.get("value") or "")
    if not found:
        return None
    unseen = not cage.get("cells") or not (
        color_in(cage, "outlineC", BLACK) or color_in(cage, "fontC", BLACK)
    )
    return (found[1], found[3]) if unseen or (found[2] and re.fullmatch("[a-z]+", found[1])) else None


def take_metadata(document: FPuzzlesDocument) -> dict[str, Any]:
    """The metadata, whose cages are taken out of the document."""
    found: dict[str, Any] = {}
    drawn = []
    for cage in document.lists.get("cage", ()):
        if pair := _named_value(cage):
            name, text = pair
            found[name] = (
                f"{found[name]}\n{text}" if name in found and name in ("rules", "foglight") else text
            )
        else:
            drawn.append(cage)
    document.lists["cage"] = drawn
    return found | (document.heading.get("metadata") or {})


def take_fog(document: FPuzzlesDocument, metadata: dict[str, Any], grid: Grid) -> Fog | None:
    """The fog, whose lights are taken out of the document's cages and the metadata."""
    heading = document.heading
    lit, lights, drawn = list(heading.get("foglight") or ()), list(heading.get("fogofwar") or ()), []
    for cage in document.lists["cage"]:
        label, cells = (cage.get("value") or "").upper(), cage.get("cells") or []
        if label == "FOGLIGHT":
            lit += cells
        elif label == "FOW" and len(cells) == 1:
            lights += cells
        else:
            drawn.append(cage)
    document.lists["cage"] = drawn
    effects = heading.get("triggereffect")
    switched_on = "foglight" in metadata or "foglight" in (heading.get("negative") or ())
    if not (lit or lights or effects or switched_on):
        return None
    lit += _referenced(metadata.pop("foglight", ""), grid)
    lit += (cell for light in lights for cell in grid.around(light, ((0, 0), *KING)))
    return Fog(lit=tuple(sorted(grid.cell_set.intersection(lit))), triggers=_triggers(effects, grid))


def _triggers(effects: object, grid: Grid) -> tuple[FogTrigger, ...] | None:
    if not isinstance(effects, list):
        return None
    triggers, total = [], 0
    for effect in effects:
        cause, result = (
            effect.get(key) if isinstance(effect, dict) else None for key in ("trigger", "effect")
        )
        if isinstance(cause, dict) and isinstance(result, dict):
            cells, clears = _referenced(cause.get("cell"), grid), _referenced(result.get("cells"), grid)
            check_shape_count(total := total + len(cells) + len(clears))
            triggers.append(FogTrigger(cells=cells, clears=clears))
    return tuple(triggers)


def _referenced(text: object, grid: Grid) -> Cells:
    """The cells in such a text as "r1c1r1c2,r2c1-r3c3"."""
    cells: list[tuple[int, int]] = []
    for top, left, bottom, right in re.findall(f"{_CELL}(?:-{_CELL})?", str(text).lower()):
        rows = range(max(1, int(top)), min(grid.rows, int(bottom or top)) + 1)
        cells += product(rows, range(max(1, int(left)), min(grid.cols, int(right or left)) + 1))
        check_shape_count(len(cells))
    return tuple(Cell(*cell) for cell in sorted(set(cells)))


def references(cells: Iterable[Cell]) -> str:
    return "".join(map(str, cells)).lower()


def solution_items(stored: object) -> list[Any]:
    """One item for each cell, from a list or a string."""
    if isinstance(stored, list):
        return stored
    text = "" if stored is None else str(stored).strip()
    return text.split(",") if "," in text else list(text)


def read_solution(items: Sequence[Any], grid: Grid) -> Solution | None:
    """The solution in as many items as the grid has cells; None if they are all blank."""
    if all(item in _BLANKS or item in (0, "0") for item in items):
        return None
    texts = [None if item in _BLANKS else str(item).strip() for item in items]
    digits = [text and digit_in(text) for text in texts]
    symbols = [text if digit is None else None for text, digit in zip(texts, digits, strict=True)]

    def rows(flat: Sequence[Any]) -> list[Sequence[Any]]:
        return [flat[start : start + grid.cols] for start in range(0, len(flat), grid.cols)]

    # Only SudokuPad checks the solution, so a full stop means what it does there.
    empty = [str(cell) for cell, item in zip(grid.cells, items, strict=True) if item == EMPTY]
    return Solution.model_validate(
        {
            "digits": rows(digits),
            "symbols": rows(symbols) if any(symbols) else None,
            "extras": {SUDOKUPAD: {EMPTY_CELLS: empty}} if empty else None,
        }
    )


def digit_in(text: str) -> int | None:
    number = number_in(text)
    return number if number is not None and abs(number) <= MAX_DIGIT else None
