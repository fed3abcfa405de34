"""The f-puzzles document, and the link that carries it."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from gridglot.formats.lz import compress, decompress
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.schema.cells import Cell
from gridglot.schema.errors import GridglotError, first_fault
from gridglot.schema.grid import Digit
from gridglot.schema.limits import MAX_REACH, check_shape_count, check_size

LINK_START = "https://www.f-puzzles.com/?load="
SIZES = range(3, 17)
# The site shades cells in these colours alone.
PALETTE = (
    "#A8A8A8", "#000000", "#FFA0A0", "#FFE060", "#FFFFB0", "#B0FFB0",
    "#60D060", "#D0D0FF", "#8080F0", "#FF80FF", "#FFD0D0",
)  # fmt: skip
# Old links hold an index into these.
OLD_PALETTE = ("#FFFFFF", *PALETTE[:6], "#D0D0FF", "#FF80FF")
# The site draws the grid 760 pixels wide, whatever its size.
GRID_PIXELS = 760
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

# In the order in which the site stacks them.
COSMETICS = ("rectangle", "circle", "cage", "line", "text")
CONSTRAINTS = (
    "extraregion", "odd", "even", "thermometer", "palindrome", "killercage", "littlekillersum",
    "sandwichsum", "difference", "ratio", "clone", "arrow", "betweenline", "minimum", "maximum", "xv",
    "quadruple", "renban", "whispers", "germanwhispers", "dutchwhispers", "regionsumline", "entropicline",
    "modularline", "zipperline", "nabner", "doublearrow", "slowthermometer", "lockout", "rowindexer",
    "columnindexer", "boxindexer", "xsum", "skyscraper",
)  # fmt: skip
_LISTS = frozenset(COSMETICS + CONSTRAINTS)

_Length = Annotated[float, Field(ge=-MAX_REACH, le=MAX_REACH)]
_LENIENT = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)


@with_config(_LENIENT)
class FPuzzlesCell(TypedDict, total=False):
    """One cell of the grid."""

    value: Digit | str | None
    given: bool | None
    region: int | None
    centerPencilMarks: list[str] | None
    cornerPencilMarks: list[str] | None
    givenPencilMarks: list[Digit] | None
    c: int | str | None
    cArray: list[int | str | None] | None
    parity: str | None
    extreme: str | None


@with_config(_LENIENT)
class FPuzzlesItem(TypedDict, total=False):
    """One constraint or cosmetic."""

    cell: Cell | None
    cells: list[Cell] | None
    cloneCells: list[Cell] | None
    lines: list[list[Cell]] | None
    direction: str | None
    value: str | None
    values: list[Digit] | None
    baseC: str | None
    outlineC: str | None
    fontC: str | None
    width: _Length | None
    height: _Length | None
    size: _Length | None
    angle: float | None
    fromConstraint: str | None


@with_config(_LENIENT)
class Heading(TypedDict, total=False):
    """The keys that are neither the grid nor a list of entries."""

    size: int | None
    title: str | None
    author: str | None
    ruleset: str | None
    successMessage: str | None
    negative: list[str] | None
    foglight: list[Cell] | None
    fogofwar: list[Cell] | None
    solution: list[int | str | None] | str | None
    metadata: dict[str, Any] | None


class _GridAndLists(TypedDict):
    grid: list[list[FPuzzlesCell | None]]
    lists: dict[str, list[FPuzzlesItem | None]]
    heading: Heading


@dataclass
class FPuzzlesDocument:
    grid: list[list[FPuzzlesCell]]
    lists: dict[str, list[FPuzzlesItem]]
    heading: Heading


@cache
def _adapter() -> TypeAdapter[_GridAndLists]:
    return TypeAdapter(_GridAndLists)


def decode(content: str | dict[str, Any]) -> FPuzzlesDocument:
    """The document in a link, in JSON text or in parsed JSON."""
    data = content if isinstance(content, dict) else parse_json(_json_text(content), "the f-puzzles JSON")
    rows = data.get("grid") if isinstance(data, dict) else None
    if not (isinstance(rows, list) and rows and all(isinstance(row, list) and row for row in rows)):
        raise GridglotError('the f-puzzles document needs a "grid": a list of rows, each a list of cells')
    width = max(map(len, rows))
    check_size(len(rows), width)
    lists = {key: value for key, value in data.items() if key in _LISTS and value}
    check_shape_count(sum(len(value) for value in lists.values() if isinstance(value, list)))
    heading = {key: value for key, value in data.items() if key not in _LISTS and key != "grid"}
    try:
        parts = _adapter().validate_python({"grid": rows, "lists": lists, "heading": heading})
    except ValidationError as error:
        fault = re.sub(r"^(lists|heading)\.", "", first_fault(error))
        raise GridglotError(f"the f-puzzles document is not right at {fault}") from None
    entries = {key: [entry for entry in found if entry] for key, found in parts["lists"].items()}
    check_shape_count(sum(_steps(entry) for found in entries.values() for entry in found))
    grid = [
        [square or FPuzzlesCell() for square in row + [None] * (width - len(row))] for row in parts["grid"]
    ]
    return FPuzzlesDocument(grid, entries, parts["heading"])


def _steps(entry: FPuzzlesItem) -> int:
    """Each of an arrow's shafts repeats its bulb."""
    paths = entry.get("lines") or ()
    return sum(map(len, paths)) + len(paths) * len(entry.get("cells") or ())


def _json_text(content: str) -> str:
    if content.lstrip().startswith("{"):
        return content
    found = re.search(r"[?&]load=([^&#]*)", content)
    if not found or not found[1]:
        raise GridglotError("the f-puzzles link has no puzzle after ?load=; copy the whole link again")
    payload = found[1].rstrip()
    for _ in range(4):  # some links were percent-encoded more than once
        payload = unquote(payload)
    return decompress(payload.replace(" ", "+"))


def encode(document: dict[str, Any]) -> str:
    """The link. The site does no percent-decoding, so the payload goes as it is."""
    return LINK_START + compress(compact_json(document))
