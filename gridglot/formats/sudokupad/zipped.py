"""SudokuPad's zipped text: JSON with short keys, bare colours and empty objects left out."""

import re
from typing import Any

from gridglot.formats.safe_json import parse_json

_LONG_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "cs": "cellSize",
    "ct": "center",
    "d": "duration",
    "d2": "d",
    "fs": "fontSize",
    "h": "height",
    "hl": "headLength",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "w": "width",
    "wp": "wayPoints",
}
_SHORT_VALUES = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
# The app reads six hex digits as a colour anywhere, which spoils a cage total such as 362880.
_WORDS = frozenset(("value", "text", "title", "author", "rules", "id", "solution", "sum"))

# A string that is never closed runs to the end, so that no later quote starts the search again.
_STRINGS = re.compile(r"""('(?:[^'\\]++|\\.?)*+(?:'|\Z)|"(?:[^"\\]++|\\.?)*+(?:"|\Z))""", re.DOTALL)
_MEMBER = re.compile(r"([{,]\w++:(?:(?:[0-9a-fA-F]{6}|[tf]|#[0F])(?=[,}]))?)")
_ESCAPE = re.compile(r"""\\.|\"""", re.DOTALL)
_QUOTES = {"\\'": "'", '"': '\\"'}
_STRING_PLACE = "\0"


def unzip(text: str) -> Any:
    """The document in some zipped text."""
    parts = _STRINGS.split(text)
    pieces = _MEMBER.split("".join(_STRING_PLACE.join(parts[::2]).split()))
    as_json = {member: _member(member) for member in set(pieces[1::2])}
    pieces[1::2] = map(as_json.__getitem__, pieces[1::2])
    bare = "".join(pieces)
    for gap in ("[,", ",,", ",,", ",]"):  # twice, since neighbouring gaps share a comma
        bare = bare.replace(gap, gap[0] + "{}" + gap[1])
    between = bare.split(_STRING_PLACE)
    if len(between) == len(parts[::2]):
        parts[::2] = between
        parts[1::2] = map(_json_string, parts[1::2])
    return parse_json("".join(parts), "the SudokuPad puzzle")


def _member(member: str) -> str:
    """A key with the sign before it, and its value if that is shortened."""
    short_key, _, value = member[1:].partition(":")
    key = _LONG_KEYS.get(short_key, short_key)
    if value:
        value = _SHORT_VALUES.get(value) or (f'"{value}"' if key in _WORDS else f'"#{value}"')
    return f'{member[0]}"{key}":{value}'


def _json_string(quoted: str) -> str:
    inner = quoted[1:-1]
    if "\\'" in inner or '"' in inner:
        inner = _ESCAPE.sub(lambda found: _QUOTES.get(found[0], found[0]), inner)
    return f'"{inner}"'
