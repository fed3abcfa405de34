"""The lz-string stream that f-puzzles, SudokuPad and Sudoku Maker links carry.

The `lzstring` package has no cap on its output and is many times slower, so it serves only as the tests'
reference. Streams here are turned round into one little-endian run of bits, which is how codes are stored.
"""

import binascii
import re

from gridglot.formats.text_files import paired
from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_DECODED, over_limit

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_FOREIGN = re.compile(r"[^A-Za-z0-9+/]")
_END = 2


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
    table = ["", "", ""]
    out: list[str] = []
    previous, length = "", 0
    size, width, mask = 3, 2, 3
    buffer = held = position = 0
    while True:
        if held < 48:
            if position - 32 > len(data):
                return None
            buffer |= int.from_bytes(data[position : position + 16], "little") << held
            position += 16
            held += 128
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
            return "".join(out), 8 * position - held
        else:
            raise DamagedStreamError("the link's data is damaged or cut off; copy the whole link again")
        out.append(phrase)
        length += len(phrase)
        if length > MAX_DECODED:
            raise over_limit("the decoded puzzle", MAX_DECODED, "characters")
        if previous:
            table.append(previous + phrase[0])
            size += 1
        previous = phrase
        if size > mask:
            width += 1
            mask += mask + 1


def compress(text: str) -> str:
    """The lz-base64 payload for a text, padded with `=`."""
    units = (
        text.encode() if text.isascii() else memoryview(text.encode("utf-16", "surrogatepass")[2:]).cast("H")
    )
    # A trie of phrases: longer[code] maps the next unit to the code of the longer phrase.
    singles: dict[int, int] = {}
    longer: list[dict[int, int]] = [singles, {}, {}]
    fields = []  # each number to send, with a 1 above its highest bit
    phrase, top = 0, 4  # top is the value of that 1 for the reader's next code
    unsent = False  # whether the phrase is a new unit that went as a literal
    branches = singles
    for unit in units:
        if unit in branches:
            phrase = branches[unit]
            branches = longer[phrase]
            continue
        if phrase and not unsent:
            fields.append(phrase | top)
        size = len(longer)
        while top <= size:
            top *= 2
        unsent = unit not in singles
        if unsent:
            fields += [top | 1, unit | 1 << 16] if unit > 255 else [top, unit | 1 << 8]
            singles[unit] = size
            longer.append({})
        if phrase:
            branches[unit] = len(longer)
            longer.append({})
        phrase = singles[unit]
        branches = longer[phrase]
    if phrase and not unsent:
        fields.append(phrase | top)
    fields.append(_END | 1 << len(longer).bit_length())
    bits = "".join([bin(field)[:2:-1] for field in fields])
    letters = len(bits) // 6 + 1
    bits += "0" * (-len(bits) % 24 + 24)
    payload = binascii.b2a_base64(int(bits, 2).to_bytes(len(bits) // 8), newline=False).decode()[:letters]
    return payload + "=" * (-letters % 4)
