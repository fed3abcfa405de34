"""The lz-string stream that f-puzzles, SudokuPad and Sudoku Maker links carry.

The `lzstring` package has no cap on its output and is many times slower, so it serves only as the tests'
reference. Streams here are turned round into one little-endian run of bits, which is how codes are stored.
"""

import binascii
import re
from collections import defaultdict
from math import isqrt

from gridglot.formats.text_files import paired
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_DECODED, over_limit

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_FOREIGN = re.compile(r"[^A-Za-z0-9+/]")
_END = 2
_NEARLY_EMPTY = 1 << 48  # a buffer that may not hold a whole code and its literal
_ABOVE_CHUNK = (1 << 256) - 1  # added with 32 more bytes, it moves the top 1 above them
_CHUNK_BITS = 240  # so many are gathered in one number, which is slower to shift the longer it is
_CHUNK_MASK = (1 << _CHUNK_BITS) - 1
_CODES_A_COUNT = 256  # so many are read between two looks at the length of the text
_ALWAYS_SHORT = isqrt(MAX_DECODED)  # so few phrases are within the limit, as none is longer than their number


class DamagedStreamError(GridglotError):
    """The payload is cut off or is not lz-string at all."""


def decompress(payload: str) -> str:
    """The text in an lz-base64 payload. Whatever follows its end code is ignored."""
    letters = _FOREIGN.split(payload, 1)[0]
    expanded = _expand(letters)
    if expanded is None:
        rest = payload[len(letters) :].strip("=")
        if rest:
            raise DamagedStreamError(
                f"the link is damaged or cut off at {rest[:12]!r}; copy the whole link again"
            )
        raise DamagedStreamError("the link is cut off before the puzzle ends; copy the whole link again")
    text = expanded[0]
    # The stream holds UTF-16 units: join the pairs, and replace any half that is alone.
    return paired(text)


def stream_length(letters: str) -> int | None:
    """How many of some base64 letters the stream at their start takes; None if it is not whole."""
    try:
        expanded = _expand(letters)
    except DamagedStreamError:
        return None
    return expanded[1] // 6 + 1 if expanded else None


def _expand(letters: str) -> tuple[str, int] | None:
    """The text and the number of bits that it took; None if the bits run out."""
    data = binascii.a2b_base64(letters + "A" * (-len(letters) % 4)).translate(_MIRRORED)
    bits = 6 * len(letters)
    # Codes 0 to 2 have no phrase. The first unit fills that last place as it is added twice.
    table = ["", ""]
    out: list[str] = []
    previous, length, counted = "", 0, 0
    width, mask = 2, 3
    # The bits that are read but not used yet, with a 1 above them to say how many they are.
    buffer, position = 1, 0
    while True:
        sizes = iter(range(len(table), min(mask, len(table) + _CODES_A_COUNT) + 1))
        for size in sizes:
            if buffer < _NEARLY_EMPTY:
                if position - 32 > len(data):
                    return None
                chunk = int.from_bytes(data[position : position + 32], "little")
                buffer += (chunk + _ABOVE_CHUNK) << buffer.bit_length() - 1
                position += 32
            code = buffer & mask
            buffer >>= width
            if _END < code < size:
                phrase = table[code]
            elif code < _END:
                unit = 16 if code else 8
                phrase = chr(buffer & ((1 << unit) - 1))
                buffer >>= unit
                table.append(phrase)
                next(sizes, None)  # a literal takes two places in the table
            elif code == size and previous:
                phrase = previous + previous[0]
            elif (used := 8 * position - buffer.bit_length() + 1) > bits:
                return None
            elif code == _END:
                if len(out) > _ALWAYS_SHORT:
                    _check_length(length + sum(map(len, out[counted:])))
                return "".join(out), used
            else:
                raise DamagedStreamError("the link's data is damaged or cut off; copy the whole link again")
            out.append(phrase)
            table.append(previous + phrase[0])
            previous = phrase
        if len(table) > mask:
            width += 1
            mask += mask + 1
        if len(out) > _ALWAYS_SHORT:
            length, counted = length + sum(map(len, out[counted:])), len(out)
            _check_length(length)


def _check_length(length: int) -> None:
    if length > MAX_DECODED:
        raise over_limit("the decoded puzzle", MAX_DECODED, "characters")


def compress(text: str) -> str:
    """The lz-base64 payload for a text, padded with `=`."""
    units = (
        text.encode() if text.isascii() else memoryview(text.encode("utf-16", "surrogatepass")[2:]).cast("H")
    )
    # For each unit, from the code of a phrase to that of the phrase with this unit after it. 0 is no phrase.
    endings: list[dict[int, int]] | defaultdict[int, dict[int, int]] = (
        [{} for _ in range(128)] if text.isascii() else defaultdict(dict)
    )
    chunks = []
    buffer = held = 0
    phrase, size = 0, 3
    width, top = 2, 4  # of the reader's next code, and the first code that is too large for it
    unsent = True  # whether there is no phrase yet, or it is a new unit that went as a literal
    for unit in units:
        longer = endings[unit]
        if phrase in longer:
            phrase = longer[phrase]
            continue
        if unsent:
            unsent = False
        else:
            buffer |= phrase << held
            held += width
        if top <= size:
            width, top = width + 1, top * 2
        if not longer:
            is_wide = unit > 255
            buffer |= (is_wide | unit << width) << held
            held += width + (16 if is_wide else 8)
            longer[0] = size
            size += 1
            unsent = True
        if phrase:
            longer[phrase] = size
            size += 1
        phrase = longer[0]
        if held >= _CHUNK_BITS:
            chunks.append((buffer & _CHUNK_MASK).to_bytes(_CHUNK_BITS // 8, "little"))
            buffer >>= _CHUNK_BITS
            held -= _CHUNK_BITS
    if not unsent:
        buffer |= phrase << held
        held += width
    buffer |= _END << held
    held += size.bit_length()
    letters = (len(chunks) * _CHUNK_BITS + held) // 6 + 1
    chunks.append(buffer.to_bytes(held // 8 + 4, "little"))
    payload = binascii.b2a_base64(b"".join(chunks).translate(_MIRRORED)).decode()[:letters]
    return payload + "=" * (-letters % 4)
