"""The lz-string stream that f-puzzles, SudokuPad and Sudoku Maker links carry.

The `lzstring` package has no cap on its output and is many times slower, so it serves only as the tests'
reference. Streams here are turned round into one little-endian run of bits, which is how codes are stored.
"""

import binascii
import re
from collections import defaultdict

from gridglot.formats.text_files import paired
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_DECODED, over_limit

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_FOREIGN = re.compile(r"[^A-Za-z0-9+/]")
_END = 2
_CODES_A_COUNT = 256  # so many are read between two looks at the length of the text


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
    size, width, mask, pause = 2, 2, 3, 3
    buffer = held = position = 0
    while True:
        if held < 48:
            if position - 32 > len(data):
                return None
            buffer |= int.from_bytes(data[position : position + 32], "little") << held
            position += 32
            held += 256
        code = buffer & mask
        buffer >>= width
        held -= width
        if _END < code < size:
            phrase = table[code]
        elif code < _END:
            unit = 16 if code else 8
            phrase = chr(buffer & ((1 << unit) - 1))
            buffer >>= unit
            held -= unit
            table.append(phrase)
            size += 1
        elif code == size and previous:
            phrase = previous + previous[0]
        elif 8 * position - held > bits:
            return None
        elif code == _END:
            _check_length(length + sum(map(len, out[counted:])))
            return "".join(out), 8 * position - held
        else:
            raise DamagedStreamError("the link's data is damaged or cut off; copy the whole link again")
        out.append(phrase)
        table.append(previous + phrase[0])
        previous = phrase
        size += 1
        if size > pause:
            if size > mask:
                width += 1
                mask += mask + 1
            pause = min(mask, size + _CODES_A_COUNT)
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
    endings: defaultdict[int, dict[int, int]] = defaultdict(dict)
    fields = []  # each number to send, with a 1 above its highest bit
    phrase, size, top = 0, 3, 4  # top is the value of that 1 for the reader's next code
    unsent = False  # whether the phrase is a new unit that went as a literal
    for unit in units:
        longer = endings[unit]
        if phrase in longer:
            phrase = longer[phrase]
            continue
        if phrase and not unsent:
            fields.append(phrase | top)
        while top <= size:
            top *= 2
        unsent = not longer
        if unsent:
            fields += [top | 1, unit | 1 << 16] if unit > 255 else [top, unit | 1 << 8]
            longer[0] = size
            size += 1
        if phrase:
            longer[phrase] = size
            size += 1
        phrase = longer[0]
    if phrase and not unsent:
        fields.append(phrase | top)
    fields.append(_END | 1 << size.bit_length())
    bits = "".join(map(bin, reversed(fields))).replace("0b1", "")[::-1]
    letters = len(bits) // 6 + 1
    bits += "0" * (-len(bits) % 24 + 24)
    payload = binascii.b2a_base64(int(bits, 2).to_bytes(len(bits) // 8), newline=False).decode()[:letters]
    return payload + "=" * (-letters % 4)
