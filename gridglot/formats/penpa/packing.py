"""Raw DEFLATE in base64, and the abbreviations that a payload has beneath it."""

import base64
import re
import zlib

from gridglot.formats.deflate import inflate
from gridglot.schema.limits import MAX_DECODED, over_limit

_NAMES = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface", "L": "line",
    "E": "lineE", "W": "wall", "C": "cage", "N": "number", "Y": "symbol", "P": "special", "B": "board",
    "R": "command_redo", "U": "command_undo", "8": "command_replay", "1": "numberS", "F": "freeline",
    "2": "freelineE", "T": "thermo", "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon",
    "4": "deletelineE", "6": "killercages", "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
# zZ comes last, so that what it gives back is not expanded again.
_EXPANSIONS = {f"z{code}": f'"{name}"' for code, name in _NAMES.items()} | {"zO": "null", "zZ": "z"}
_MOST_GROWTH = max(map(len, _EXPANSIONS.values()))
_AT_RISK = re.compile(f"z(?=[{''.join(short[1] for short in _EXPANSIONS)}])")


def unpack(data: str, what: str) -> str:
    return inflate(data, "Penpa+", what)


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), wbits=-zlib.MAX_WBITS)).decode()


def expand(text: str) -> str:
    if "z" not in text:
        return text
    may_overflow = len(text) * _MOST_GROWTH > MAX_DECODED
    for short, full in _EXPANSIONS.items():
        if may_overflow and len(text) + text.count(short) * (len(full) - 2) > MAX_DECODED:
            raise over_limit("the Penpa+ link's decoded puzzle", MAX_DECODED, "bytes")
        text = text.replace(short, full)
    return text


def protect(text: str) -> str:
    """Text that `expand` gives back. Nothing is abbreviated, which older copies of the app can read too."""
    return _AT_RISK.sub("zZ", text)
