"""The Sudoku Maker document, and the link that carries it."""

import json
import re
from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, Any, Literal
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from gridglot.formats.deflate import inflate
from gridglot.formats.lz import compress, decompress
from gridglot.formats.safe_json import parse_json
from gridglot.schema.errors import GridglotError, excerpt, invalid_document
from gridglot.schema.limits import MAX_DIGIT, MAX_SIDE, check_shape_count, check_size

VERSION = "1.5.0"
MAX_PAYLOAD = 200_000  # the app refuses a link with more characters
MakerLayer = Literal["background", "default", "foreground", "grid", "aboveDigits"]
# Bit d stands for digit d.
_Mask = Annotated[int, Field(ge=0, lt=2 ** (MAX_SIDE + 1))]
_Digit = Annotated[int, Field(ge=-MAX_DIGIT, le=MAX_DIGIT)]


class Type(IntEnum):
    """The number that says what a constraint is."""

    GIVENS = 0
    REGIONS = 1
    FALLING_DIAGONAL = 10
    RISING_DIAGONAL = 11
    ANTI_KING = 12
    ANTI_KNIGHT = 13
    DISJOINT_GROUPS = 14
    NONCONSECUTIVE = 15
    SQUARE_GROUPS = 16
    EVEN = 100
    ODD = 101
    MAXIMUM = 102
    MINIMUM = 103
    DIFFERENCE = 200
    RATIO = 201
    XV = 202
    THERMOMETERS = 300
    KILLER_CAGES = 301
    CLONES = 302
    QUADRUPLES = 303
    LOOK_AND_SAY = 304
    EXTRA_REGION = 305
    COUNTING_CIRCLES = 306
    RENBAN = 400
    WHISPER = 401
    PALINDROME = 402
    BETWEEN = 403
    REGION_SUM = 404
    SEQUENCE = 405
    GROUP_LINES = 406
    LOCKOUT = 407
    ARROWS = 408
    DOUBLE_ARROW = 409
    LITTLE_KILLERS = 500
    SANDWICH = 501
    X_SUM = 502
    SKYSCRAPER = 503
    NUMBERED_ROOM = 504
    ROW_INDEXER = 600
    COLUMN_INDEXER = 601
    CUSTOM = 1000
    COSMETIC_LINES = 2000
    COSMETIC_CAGES = 2001
    COSMETIC_SYMBOLS = 2002
    ROWS_AND_COLUMNS = 2003
    FOG_LIGHTS = 4000
    FOG_CLEARING = 4001


class _MakerModel(BaseModel):
    """Unknown fields are dropped, as the app drops them."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _normalized(cls, data: Any) -> Any:
        """Null is a missing field, and 3.0 is 3."""
        if not isinstance(data, dict):
            return data
        present = ((key, value) for key, value in data.items() if value is not None)
        return {
            key: int(value) if type(value) is float and value.is_integer() else value
            for key, value in present
        }


class MakerCell(_MakerModel):
    value: _Digit | None = None
    given: bool = False
    candidates: _Mask = 0
    cornerPencilMarks: _Mask = 0
    colors: _Mask = 0


class MakerClue(_MakerModel):
    """A dot, quadruple, cage, arrow, outside clue or fog link."""

    value: str = ""
    edge: int = -1
    corner: int = -1
    outerCell: int = -1
    diagonal: int = 0
    digits: list[_Digit] = []
    cells: list[int] = []
    bulbCells: list[int] = []
    arrows: list[list[int]] = []
    label: str = ""


class MakerPoint(_MakerModel):
    x: float
    y: float


class MakerSymbol(_MakerModel):
    type: str
    angle: float = 0
    fill: str = ""
    stroke: str = ""
    strokeWidth: float = 0
    width: float = 0
    height: float = 0
    rx: float = 0
    ry: float = 0
    text: str = ""
    size: float = 0.5
    length: float = 0
    headSize: float = 0


class MakerConstraint(_MakerModel):
    """Every type's fields; a type uses a few of them."""

    type: int
    name: str = ""
    solverIgnored: bool = False
    style: dict[str, Any] = {}
    regions: list[int] = []
    cells: list[int] = []
    lines: list[list[int]] = []
    strokes: list[list[MakerPoint]] = []  # the `lines` of cosmetic lines
    thermometers: list[list[int]] = []
    groups: list[_Mask] = []
    clones: list[list[int]] = []  # the `groups` of clones
    clues: list[MakerClue] = []
    cages: list[MakerClue] = []
    bulbsWithArrows: list[MakerClue] = []
    negative: list[int] = []
    overrideNegativeRatios: bool = True
    overrideNegativeDifferences: bool = True
    slow: bool = False
    minDifference: int = 5
    singleRegionTotals: bool = False
    definition: dict[str, Any] = {}
    params: list[MakerSymbol] = []
    symbols: list[
        tuple[float, float] | tuple[float, float, int] | tuple[float, float, int, MakerLayer | None]
    ] = []
    triggers: list[MakerClue] | dict[int, list[int]] = []
    effects: list[MakerClue] = []
    patterns: list[int] | None = None
    overrides: list[int] = []
    useDefaults: bool = True


class MakerDocument(_MakerModel):
    version: str
    name: str = ""
    author: str = ""
    comment: str = ""
    messages: dict[str, str | None] = {}
    type: Literal["sudoku", "custom"] = "sudoku"
    size: int = Field(default=9, ge=1)
    width: int = Field(default=9, ge=1)
    height: int = Field(default=9, ge=1)
    minDigit: int = Field(default=1, ge=0, le=MAX_SIDE)
    maxDigit: int = Field(default=9, ge=0, le=MAX_SIDE)
    cells: list[MakerCell | None]
    constraints: list[MakerConstraint]
    export: dict[str, dict[str, Any] | None] = {}
    source: Any = None  # the version, constraints and export settings, as they were written


# Two field names mean something else in one type each.
_RENAMED: dict[int, tuple[str, str]] = {
    Type.COSMETIC_LINES: ("lines", "strokes"),
    Type.CLONES: ("groups", "clones"),
}
_KNOWN_TYPES = frozenset(Type)


def decode(content: str | dict[str, Any]) -> MakerDocument:
    """The document in a link, in JSON text or in parsed JSON, without the constraints that are switched off."""
    data = content if isinstance(content, dict) else parse_json(_json_text(content), "the Sudoku Maker JSON")
    body = data.get("puzzle") or data.get("sudoku") if isinstance(data, dict) else None
    if not isinstance(body, dict):
        raise GridglotError('the Sudoku Maker document has no "puzzle"; save it again from the app')
    version = str(data.get("formatVersion"))
    if not version.startswith("1."):
        raise GridglotError(
            f"Sudoku Maker's format {excerpt(version)} is not known; export it to SudokuPad instead"
        )
    source = {"version": version, "constraints": body.get("constraints"), "export": body.get("export")}
    body = body | {"version": version, "source": source}
    if isinstance(listed := body.get("constraints"), list):
        check_shape_count(len(listed))
        body["constraints"] = [
            _with_own_field_names(entry) for entry in listed if entry and not _is_disabled(entry)
        ]
    try:
        document = MakerDocument.model_validate(body)
    except ValidationError as error:
        raise invalid_document("the Sudoku Maker document", error, "save it again from the app") from None
    if document.type == "sudoku":
        document.width = document.height = document.maxDigit = document.size
        document.minDigit = 1
    check_size(document.height, document.width)
    if document.minDigit > document.maxDigit:
        raise GridglotError("the Sudoku Maker document has a minDigit above its maxDigit; swap them")
    return document


def _is_disabled(entry: object) -> bool:
    return isinstance(entry, dict) and bool(entry.get("disabled"))


def _with_own_field_names(entry: Any) -> Any:
    if not isinstance(entry, dict) or not isinstance(number := entry.get("type"), int):
        return entry
    if number not in _KNOWN_TYPES:  # its fields may mean anything
        return {"type": number, "name": entry.get("name")}
    old, new = _RENAMED.get(number, ("", ""))
    return {new if key == old else key: value for key, value in entry.items()}


def _json_text(content: str) -> str:
    if content.lstrip().startswith("{"):
        return content
    found = re.search(r"[?&]puzzle=([^&#]+)", content)
    if not found:
        raise GridglotError("the Sudoku Maker link has no puzzle after ?puzzle=; copy the whole link again")
    if found[1].startswith("D"):
        return inflate("".join(found[1][1:].split()), "Sudoku Maker", "puzzle")
    # This alphabet has - where the others have /.
    return decompress(unquote(unquote(found[1].rstrip())).replace(" ", "+").replace("-", "/"))


def encode(document: dict[str, Any], *, as_link: bool) -> str:
    """A link has the lz-string form, which every build of the app reads."""
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    if not as_link:
        return text
    payload = compress(text).rstrip("=").replace("/", "-")
    if len(payload) > MAX_PAYLOAD:
        raise GridglotError(
            f"the link would have {len(payload):,} characters, and Sudoku Maker opens at most {MAX_PAYLOAD:,};"
            " write a document instead of a link, and open that file in the app"
        )
    return "https://sudokumaker.app/?puzzle=" + payload.replace("+", "%2B")


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << digit for digit in set(digits))


def bits(mask: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)
