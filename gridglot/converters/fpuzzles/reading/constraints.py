"""Constraints to rules, with the parameters that f-puzzles means."""

from collections.abc import Iterator
from typing import Any

from gridglot.formats.fpuzzles import DIRECTIONS, FPuzzlesDocument, FPuzzlesItem
from gridglot.rules import cages, cells, houses, lines, looks, outside, pairs, sets, tipped_lines
from gridglot.rules.families import DIRECTIONS as COMPASS
from gridglot.rules.families import LineRule, OutsideRule, number_in
from gridglot.schema import CageOutline, Cell, Ellipse, Grid, Rule, Shape, Text
from gridglot.schema.cells import middle
from gridglot.schema.colors import BLACK, WHITE

LINES: dict[str, type[LineRule]] = {
    "thermometer": tipped_lines.Thermo,
    "palindrome": lines.Palindrome,
    "betweenline": tipped_lines.Between,
    "renban": lines.Renban,
    "whispers": lines.Whisper,
    "regionsumline": lines.RegionSum,
    "entropicline": lines.Entropic,
    "modularline": lines.Modular,
    "zipperline": lines.Zipper,
    "nabner": lines.Nabner,
    "doublearrow": tipped_lines.DoubleArrow,
    "slowthermometer": tipped_lines.SlowThermo,
    "lockout": tipped_lines.Lockout,
}
ONE_CELL: dict[str, type[cells.Parity | cells.Indexer]] = {
    "odd": cells.Odd,
    "even": cells.Even,
    "rowindexer": cells.RowIndexer,
    "columnindexer": cells.ColumnIndexer,
    "boxindexer": cells.BoxIndexer,
}
EXTREMES: dict[str, type[cells.Extreme]] = {"minimum": cells.Minimum, "maximum": cells.Maximum}
DOTS: dict[str, type[pairs.NumberedDot]] = {"difference": pairs.Difference, "ratio": pairs.Ratio}
OUTSIDE: dict[str, type[OutsideRule]] = {
    "littlekillersum": outside.LittleKiller,
    "sandwichsum": outside.Sandwich,
    "xsum": outside.XSum,
    "skyscraper": outside.Skyscraper,
}
SWITCHES: dict[str, tuple[type[Rule], dict[str, Any]]] = {
    "diagonal+": (houses.Diagonal, {"direction": "positive"}),
    "diagonal-": (houses.Diagonal, {"direction": "negative"}),
    "antiknight": (pairs.AntiKnight, {}),
    "antiking": (pairs.AntiKing, {}),
    "nonconsecutive": (pairs.Nonconsecutive, {}),
}
XV_TOTALS = {"X": 10, "V": 5}

# What an entry gives: rules, shapes that are no rule, and None if some of it makes no sense.
EntryResults = Iterator[Rule | Shape | None]


def line_parameters(key: str, grid: Grid) -> dict[str, Any]:
    """What a line's key says beyond its kind."""
    if key == "entropicline":
        return {"groups": lines.entropic_groups(grid)}
    return {"gap": len(grid.digits) // 2} if key == "lockout" else {}


def banned_ratios(rules: list[Rule]) -> tuple[int, ...]:
    """The negative rule bans each ratio that some dot shows."""
    return tuple(sorted({rule.value for rule in rules if type(rule) is pairs.Ratio})) or (2,)


def read_entries(
    key: str, entries: list[FPuzzlesItem], grid: Grid, document: FPuzzlesDocument
) -> EntryResults:
    if key in EXTREMES:
        if marked := sorted({cell for entry in entries for cell in _cells(entry)}):
            yield EXTREMES[key].model_validate({"cells": marked})
        return
    for entry in entries:
        if key in LINES or key.endswith("whispers"):
            yield from _lines(key, entry, grid)
        elif key in ONE_CELL:
            yield from (ONE_CELL[key].model_validate({"cell": cell}) for cell in _cells(entry))
        elif key in OUTSIDE:
            yield from _outside(key, entry, grid)
        elif key in DOTS:
            yield from _dot(DOTS[key], entry)
        elif key == "xv":
            yield from _xv(entry, "xv" in (document.heading.get("negative") or ()))
        elif entry.get("cells") or entry.get("lines"):
            yield from _ON_CELLS[key](entry)


def _cells(entry: FPuzzlesItem) -> tuple[Cell, ...]:
    cell = entry.get("cell")
    return (cell,) if cell else tuple(entry.get("cells") or ())


def _label(entry: FPuzzlesItem) -> str:
    return (entry.get("value") or "").strip().removesuffix(".0")


def _lines(key: str, entry: FPuzzlesItem, grid: Grid) -> EntryResults:
    kind, fields = LINES.get(key, lines.Whisper), line_parameters(key, grid)
    if kind is lines.Whisper:
        usual = lines.german_gap(grid) - 1 if key == "dutchwhispers" else lines.german_gap(grid)
        gap = number_in(_label(entry)) if _label(entry) else usual
        if gap is None or gap < 0:
            yield None
            return
        fields = {"gap": gap}
    for path in entry.get("lines") or ():
        if len(path) > 1 or (path and not issubclass(kind, tipped_lines.EndedLine)):
            yield kind(cells=tuple(path), **fields)
        elif path:
            yield looks.ends(tuple(path), kind.color or BLACK, diamonds=key == "lockout")[0]


def _outside(key: str, entry: FPuzzlesItem, grid: Grid) -> EntryResults:
    clue, kind, label = entry.get("cell"), OUTSIDE[key], _label(entry)
    offset = DIRECTIONS.get(entry.get("direction") or "") if kind is outside.LittleKiller else None
    if clue is None or (kind is outside.LittleKiller and offset is None):
        yield None
        return
    for _ in range(4):  # the site turns an arrow until it points into the grid
        if offset and not grid.ray(clue, offset):
            offset = offset[1], -offset[0]
    if (value := number_in(label)) is None:
        yield Text(center=clue.center, text=label or "-")
        yield from [looks.corner_arrow(clue, offset)] if offset else looks.frame(kind.frame, clue)
    elif kind is outside.Sandwich:
        yield outside.Sandwich(clue=clue, value=value, crusts=(1, len(grid.digits)))
    else:
        yield kind.model_validate({"clue": clue, "value": value, "direction": offset and COMPASS[offset]})


def _dot(kind: type[pairs.NumberedDot], entry: FPuzzlesItem) -> EntryResults:
    pair, label = _cells(entry), _label(entry)
    if len(pair) != 2:
        yield None
    elif not label:
        yield kind.model_validate({"cells": pair})
    elif (value := number_in(label) or 0) > 0:
        yield kind.model_validate({"cells": pair, "value": value})
    else:
        yield from looks.dot(middle(pair), kind.color or WHITE, label)


def _xv(entry: FPuzzlesItem, negative: bool) -> EntryResults:
    pair, label = _cells(entry), _label(entry)
    if len(pair) != 2:
        yield None
    elif label.upper() in XV_TOTALS or (negative and not label):
        yield pairs.XV(cells=pair, total=XV_TOTALS.get(label.upper()))
    elif label:
        yield from looks.sign(middle(pair), label)
    else:
        yield Ellipse(center=middle(pair), width=0.4, height=0.4, fill=WHITE)


def _killer(entry: FPuzzlesItem) -> EntryResults:
    caged, label = tuple(sorted(set(_cells(entry)))), _label(entry)
    if not caged:
        yield None
    elif not label or number_in(label):
        yield cages.Killer(cells=caged, total=number_in(label))
    else:
        yield CageOutline(cells=caged, label=label)


def _arrow(entry: FPuzzlesItem) -> EntryResults:
    bulb = _cells(entry)
    shafts = [tuple(path) for path in entry.get("lines") or () if len(path) > 1]
    yield from (tipped_lines.Arrow(bulb=bulb or path[:1], cells=path) for path in shafts)
    if bulb and not shafts:
        yield from looks.bulb(bulb, looks.ARROW_GREY)


def _quadruple(entry: FPuzzlesItem) -> EntryResults:
    around = tuple(sorted(_cells(entry)))
    if len(around) != 4:
        yield None
    elif digits := entry.get("values"):
        yield sets.Quadruple(cells=around, digits=tuple(digits))
    else:
        yield Ellipse(center=middle(around), width=0.5, height=0.5, fill=WHITE, stroke=BLACK)


def _clone(entry: FPuzzlesItem) -> EntryResults:
    originals, copies = _cells(entry), entry.get("cloneCells") or ()
    paired = originals and len(originals) == len(copies)
    yield sets.Clone(groups=tuple(zip(originals, copies, strict=True))) if paired else None


def _extra_region(entry: FPuzzlesItem) -> EntryResults:
    yield houses.ExtraRegion(cells=tuple(sorted(set(_cells(entry))))) if _cells(entry) else None


_ON_CELLS = {
    "killercage": _killer,
    "arrow": _arrow,
    "quadruple": _quadruple,
    "clone": _clone,
    "extraregion": _extra_region,
}
