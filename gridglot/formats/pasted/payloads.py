"""Where a link's payload ends, and what the white space inside it stood for.

A space may be a lost `+` or the trace of a wrapped line, and after the payload it is only the start of a
sentence. Both kinds of stream mark their own end, so each reading is tried until one ends at a word's end.
"""

import binascii
import zlib
from collections.abc import Callable, Iterator

from gridglot.formats.lz import stream_length
from gridglot.schema.limits import MAX_DECODED, over_limit

# How many letters the stream at the start of some base64 takes, or None if it is damaged.
Measure = Callable[[str], int | None]

# One letter in 64 is a plus. With far fewer than that, they were turned into spaces.
_LETTERS_A_PLUS = 400


def keeps_pluses(link: str) -> bool:
    pluses = link.count("+") - link.lower().count("penpa+")
    return pluses * _LETTERS_A_PLUS > len(link)


def repaired(run: str, measure: Measure, pluses_kept: bool) -> str:
    """The payload in a run of base64 letters and white space. A damaged one is left for its reader to refuse."""
    if " " not in run and "\n" not in run.rstrip():
        return run.rstrip()
    readings = list(dict.fromkeys(_readings(run, pluses_kept)))
    for reading in readings:
        letters = reading.replace("\n", "").replace(" ", "+")
        length = measure(letters)
        if length is not None and _ends_a_word(reading, length):
            return letters[:length]
    return readings[0].replace("\n", "").replace(" ", "+")


def _readings(run: str, pluses_kept: bool) -> Iterator[str]:
    """The likeliest first. In each, a space stands for a plus and a line break for nothing."""
    squeezed = "\n".join(run.split())
    if pluses_kept:
        yield squeezed
    lines = run.split("\n")
    indents = [len(line) - len(line.lstrip()) for line in lines[1:9] if line.strip()]
    # One space at the start of a line may be a plus, unless the other lines start so too.
    indent = min([indent for indent in indents if indent > 1] or indents or [0])
    flush = [lines[0], *(line.removeprefix(" " * indent) for line in lines[1:])]
    broken_anywhere = len({len(line) for line in lines[1:-1][:8]}) <= 1
    for joint in "\n " if broken_anywhere else " \n":
        yield joint.join(flush)
    yield run
    yield squeezed


def _ends_a_word(reading: str, length: int) -> bool:
    for line in reading.split("\n"):
        if length <= len(line):
            return line[length : length + 1] in ("", " ")
        length -= len(line)
    return True


def lz_length(letters: str) -> int | None:
    # Sudoku Maker writes "-" where the others write "/".
    return stream_length(letters.replace("-", "/"))


def deflate_length(letters: str) -> int | None:
    letters = letters.partition("-")[0]
    data = binascii.a2b_base64(letters + "A" * (-len(letters) % 4))[: len(letters) * 3 // 4]
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = stream.decompress(data, MAX_DECODED + 1)
        if len(text) > MAX_DECODED:
            raise over_limit("the decoded puzzle", MAX_DECODED, "characters")
        text.decode()
    except (zlib.error, UnicodeDecodeError):
        return None
    return -(-4 * (len(data) - len(stream.unused_data)) // 3) if stream.eof else None
