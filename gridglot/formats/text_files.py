"""Text as editors, shells and spreadsheets save it: any common encoding and line end."""

import io
import re
from pathlib import Path
from typing import BinaryIO

from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_INPUT, over_limit

_MOST_BYTES = 4 * (MAX_INPUT + 1)  # UTF-32, with its byte order mark
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
_BUFFER_BYTES = 1 << 20  # a stream's encoding is told from this much
_WHOLE_CHARACTERS = rb"(?s)(?:....)*...[\0-\x7f]"  # ends between two characters, in each of the encodings
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook or a document",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


def read_text(path: Path) -> str:
    """A file's text, with `\\n` for each line end."""
    with open_file(path) as file:
        return read_stream(file, file_name(path))


def read_stream(stream: BinaryIO, what: str) -> str:
    """Like `read_text`. It stops reading once the stream is over the limit."""
    try:
        return decode_text(stream.read(_MOST_BYTES + 1), what)
    except OSError as error:
        raise GridglotError(f"{what} cannot be read: {error.strerror}") from None


def decode_text(data: bytes, what: str = "the input") -> str:
    """The text in some bytes, with `\\n` for each line end."""
    if len(data) > _MOST_BYTES:
        raise over_limit(what, MAX_INPUT, "characters")
    text = data.decode(_encoding(data, what))
    check_length(text, what)
    # DOS editors end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def text_stream(stream: io.BufferedReader, what: str) -> io.TextIOWrapper:
    """A stream of any length as text, decoded as `decode_text` does."""
    head = stream.peek()
    if len(head) >= io.DEFAULT_BUFFER_SIZE and (whole := re.match(_WHOLE_CHARACTERS, head)):
        head = whole[0]
    return io.TextIOWrapper(stream, _encoding(head, what), "replace")


def open_file(path: Path) -> io.BufferedReader:
    try:
        return io.BufferedReader(io.FileIO(path), _BUFFER_BYTES)
    except FileNotFoundError:
        problem = "does not exist; check its name"
    except IsADirectoryError:
        problem = "is a folder; name a file in it"
    except (OSError, ValueError) as error:
        problem = f"cannot be read: {getattr(error, 'strerror', error)}"
    raise GridglotError(f"{file_name(path)} {problem}")


def file_name(path: Path) -> str:
    """What messages call a file."""
    return f"the file {excerpt(str(path), 200)}"


def paired(text: str) -> str:
    """With surrogate pairs joined, and U+FFFD for any half of one, which no encoder takes."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def unfenced(text: str) -> str:
    """Without the white space, byte order mark and Markdown fence round it."""
    bare = text.lstrip("\ufeff").strip()
    fenced = bare.startswith("```") and re.fullmatch(r"```[a-z0-9]*+\s([\s\S]*)```", bare)
    return fenced[1].strip() if fenced else bare


def check_length(text: str, what: str = "the input") -> None:
    if len(text) > MAX_INPUT:
        raise over_limit(what, MAX_INPUT, "characters")


def _encoding(data: bytes, what: str) -> str:
    from charset_normalizer import from_bytes

    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise GridglotError(f"{what} is {kind}, not plain text; save it as text or CSV")
    # A grid such as ". . . ." is also fair UTF-16, but real UTF-16 has a zero byte for each digit or line end.
    encodings = ["utf_8"] if data.isascii() and b"\0" not in data else _ENCODINGS
    match = from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if match is None:
        raise GridglotError(f"{what} is not plain text; save it as UTF-8 text")
    return match.encoding
