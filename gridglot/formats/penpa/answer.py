"""A link's `a`: the text that the app's answer check compares a solver's marks with."""

import json
import re
from typing import Any

from gridglot.formats.penpa.document import PenpaDocument
from gridglot.formats.penpa.elements import Element, checked, plain
from gridglot.formats.penpa.points import Lattice
from gridglot.formats.safe_json import parse_json
from gridglot.schema.cells import Point
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import check_shape_count

_Entry = str | tuple[int, ...]
SHADES = (1, 3, 4, 8)
PEN, DOUBLE_PEN, INK = 3, 30, 9
_INKS = (2, 8, INK, 10)
_NEVER = "none"
_NUMBER = re.compile(r" ?[-+]?(?:\d+(?:\.\d*)?|\.\d+) ?")
_EXACT = {"surface": "surface_exact", "line": "loopline_exact", "lineE": "loopedge_exact"}
_LENIENT = {"loopline": "ignoreloopline", "loopedge": "ignoreborder"}
_GIVEN_LINES = (2, 5, 12, 13, 80)
_PRINTED_CIRCLES = {1: 1, 8: 1, 2: 2}
# The family of symbols -> its check, its letter in the answer, and the variants that count.
_SYMBOLS = (
    ("square_LL", "square", "", (2,)),
    ("circle_M", "circle", "A", (1, 2)),
    ("tri", "tri", "B", (1, 2, 3, 4)),
    ("arrow_S", "arrow", "C", (1, 2, 3, 4, 5, 6, 7, 8)),
    ("math_G", "math", "G", (2, 3)),
    ("math", "math", "G", (2, 3)),
    ("battleship_B", "battleship", "D", (1, 2, 3, 4, 5, 6)),
    ("battleship_B+", "battleship", "D+", (1, 2, 3, 4)),
    ("tents", "tent", "F", (2,)),
    ("star", "star", "E", (2, 1, 3)),
    ("sun_moon", "akari", "H", (3,)),
    ("sun_moon", "mine", "I", (4, 5)),
)
_SYMBOL_CHECKS = {
    (family, v): (check, letter) for family, check, letter, variants in _SYMBOLS for v in variants
}
# The six lists of an answer that must match as a whole, and the switches that fill each, strongest first.
_LISTS = (
    ("surface_exact", "surface", "square"),
    ("loopline_exact", "ignoreloopline", "loopline"),
    ("loopedge_exact", "ignoreborder", "loopedge"),
    ("wall",),
    ("number",),
    ("circle", "tri", "arrow", "math", "battleship", "tent", "star", "akari", "mine"),
)
# An answer of which one list is enough has a list for each switch, in this order.
_EITHER_ORDER = (
    *("surface_exact", "surface", "number", "loopline_exact", "loopline", "loopedge_exact", "loopedge"),
    *("wall", "square", *_LISTS[5]),
)
_SEGMENT_LAYERS = dict.fromkeys(_LISTS[1], "line") | dict.fromkeys(_LISTS[2], "lineE") | {"wall": "wall"}
CHECKS = frozenset(name for names in _LISTS for name in names)


def parse_answer(text: str, document: PenpaDocument) -> list[Element]:
    """The marks that a solver would make to pass the check."""
    lists = parse_json(text, "the Penpa+ link's answer")
    if not isinstance(lists, list) or not all(isinstance(entries, list) for entries in lists):
        raise GridglotError("the Penpa+ link's answer is damaged; share the link again from Penpa+")
    check_shape_count(sum(map(len, lists)))
    if document.either:
        names = [name for name in _EITHER_ORDER if name in document.checks]
    else:
        usual = ("surface", "loopline", "loopedge", "wall", "number", "symbol")
        names = [
            next((name for name in switches if name in document.checks and default != "symbol"), default)
            for switches, default in zip(_LISTS, usual, strict=True)
        ]
    lattice = Lattice(document.cols, document.rows)
    marks: dict[tuple[str, tuple[Point, ...]], Element] = {}
    for name, entries in zip([*names, *["unknown"] * len(lists)], lists, strict=False):
        for entry in entries if entries != [_NEVER] else ():
            try:
                mark = _mark(name, entry, lattice)
                marks.setdefault(mark[:2], mark if name == "number" else checked(mark))
            except (ValueError, TypeError, LookupError, StopIteration):
                document.faults.append("answer")
    return list(marks.values())


def _mark(name: str, entry: Any, lattice: Lattice) -> Element:
    if isinstance(entry, list) and name.startswith("surface"):
        wedges = [(style, None) for style in entry[1:]]
        return Element("surface", (lattice.point(entry[0]),), wedges if len(wedges) > 1 else entry[1])
    first, _, rest = plain(entry).partition(",")
    at = (lattice.point(first.removesuffix("E")),)
    if name in _SEGMENT_LAYERS:
        last, _, style = rest.partition(",")
        value = style if name.endswith("_exact") else DOUBLE_PEN if style == "2" else PEN
        return Element(_SEGMENT_LAYERS[name], (*at, lattice.point(last)), value)
    if name.startswith("surface"):
        return Element("surface", at, SHADES[0])
    if name == "number":
        return Element(
            "number" if at[0][0] % 0.5 == 0 == at[0][1] % 0.5 else "numberS", at, (rest, INK, "1", "")
        )
    variant, letter = rest[:1], rest[1:]
    family, _, _, variants = next(row for row in _SYMBOLS if row[1] == name or (letter and row[2] == letter))
    return Element("symbol", at, (variant if variant and family != "star" else variants[0], family, 2))


def check_for(mark: Element) -> str | None:
    """The plainest switch that makes the answer check look at a mark; None if it is only a note."""
    layer, points, value, _, _ = mark
    if layer == "surface":
        return "surface" if value in SHADES else None
    if layer == "number":
        text, style, kind, _ = value
        single = kind in ("1", "5", "6", "10") or (kind == "7" and len(text) == 1)
        return "number" if text and single and style in _INKS else None
    if layer == "symbol":
        return _SYMBOL_CHECKS.get((value[1], value[0]), (None,))[0]
    if len(points) == 2 and (value == PEN or (value == DOUBLE_PEN and layer != "wall")):
        return {"line": "loopline", "lineE": "loopedge", "wall": "wall"}.get(layer)
    return None


def is_checked(mark: Element, checks: tuple[str, ...], tags: tuple[str, ...] = ()) -> bool:
    """Whether these switches look at a mark. With none, the app looks at all that it can."""
    layer = mark.layer
    if layer in _EXACT and _EXACT[layer] in checks:
        return layer == "surface" or len(mark.points) == 2
    name = check_for(mark)
    if layer == "numberS" and "tightfit" in tags and mark.value[0] and mark.value[1] in _INKS:
        name = "number"
    return name is not None and (not checks or name in checks or _LENIENT.get(name) in checks)


def printed_circle(symbol: Any) -> int | None:
    """The variant that a solver's circle has, if a symbol of the question is a white or a black circle."""
    return _PRINTED_CIRCLES.get(symbol[0]) if symbol and symbol[1] in ("circle_M", "circle_L") else None


def is_typable(text: str) -> bool:
    """Whether the check counts an entry without the non-alphanumeric tag: letters, or a number."""
    return text.isascii() and (text.isdigit() or text.isalpha() or _NUMBER.fullmatch(text) is not None)


def write_answer(document: PenpaDocument) -> str:
    """The app compares this character for character, so order and spacing are its own."""
    writer = _Entries(document)
    groups: list[tuple[str, ...]]
    if document.either:
        groups = [(name,) for name in _EITHER_ORDER if name in document.checks]
    else:
        groups = [tuple(name for name in names if name in document.checks) for names in _LISTS]
    lists = [writer.entries(names) if names else [] for names in groups]
    if document.either:
        # An empty list would match an empty board, and leaving one out would shift the others.
        lists = [entries or [_NEVER] for entries in lists]
    return json.dumps(lists, separators=(",", ":"), ensure_ascii=False)


def _as_javascript_sorts(entry: _Entry) -> str:
    """By UTF-16 units, each as one character."""
    text = entry if isinstance(entry, str) else ",".join(map(str, entry))
    if text.isascii():
        return text
    units = text.encode("utf-16-be", "replace")
    return "".join(chr(int.from_bytes(units[at : at + 2])) for at in range(0, len(units), 2))


class _Entries:
    """Spells marks as the check does, leaving out those that the question already has."""

    def __init__(self, document: PenpaDocument) -> None:
        self.document = document
        self.number = Lattice(document.cols, document.rows).number
        self.cells = set(document.cells)
        layers = {mark.layer for mark in document.answer}
        self.printed = {
            (e.layer, *sorted(e.points)): e.value
            for e in document.question
            if e.layer in layers and not e.spare
        }

    def entries(self, names: tuple[str, ...]) -> list[_Entry]:
        tags = self.document.tags
        found = {
            self._written(mark) if mark.layer in ("number", "numberS") else self._drawn(mark, names)
            for mark in self.document.answer
            if is_checked(mark, names, tags)
        }
        return sorted(filter(None, found), key=_as_javascript_sorts)

    def _written(self, mark: Element) -> str | None:
        layer, (point,), (text, _, _, _), _, _ = mark
        printed, tags = self.printed.get((layer, point)), self.document.tags
        if printed and printed[1] == 1 and printed[2] in ("1", "10"):
            return None
        if not is_typable(text):
            counts = "non-alphanumeric" in tags
        elif "alphabet" in tags and layer == "number":
            counts, text = text.isalpha(), text.lower()
        else:
            counts = True
        return f"{self.number(point)},{text}" if counts else None

    def _drawn(self, mark: Element, names: tuple[str, ...]) -> _Entry | None:
        layer, points, value, _, _ = mark
        printed = self.printed.get((layer, *sorted(points)))
        at = self.number(points[0])
        if layer == "surface":
            if "surface_exact" in names:
                return (at, *([style for style, _ in value] if isinstance(value, tuple) else [value]))
            return None if printed in SHADES else str(at)
        if layer == "symbol":
            check, letter = _SYMBOL_CHECKS[value[1], value[0]]
            if check == "circle" and printed_circle(printed) == value[0]:
                return None
            if self.document.either or not letter:
                return f"{at},{value[0]}" if check == "math" else str(at)
            return f"{at},{1 if check == 'star' else value[0]}{letter}"
        key = ",".join(map(str, sorted(map(self.number, points))))
        if layer == "wall":
            return key
        if names[0].endswith("_exact"):
            return f"{key},{value}"
        if layer == "lineE":
            ignored = printed == 2 or self._is_outline(*points)
        else:
            ignored = printed in _GIVEN_LINES and (self.document.either or "ignoreloopline" in names)
        return None if ignored else f"{key},{2 if value == DOUBLE_PEN else 1}"

    def _is_outline(self, start: Point, end: Point) -> bool:
        across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        sides = [(x + down * side, y + across * side) in self.cells for side in (-0.5, 0.5)]
        return self.document.grid_style[2] == "1" and across + down == 1 and sum(sides) == 1
