"""Text as editors, shells and spreadsheets save it: any common encoding and line end."""

import codecs
import io
import re
from pathlib import Path
from typing import BinaryIO

from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_INPUT, over_limit

_MOST_BYTES = 4 * (MAX_INPUT + 1)  # UTF-32, with its byte order mark
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
_AS_WINDOWS = "gridglot-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 come from an editor that saves in Windows-1252 or Latin-1."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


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
    text = data.decode(*_encoding(data[:4096], what))
    check_length(text, what)
    # DOS editors end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def text_stream(stream: io.BufferedReader, what: str) -> io.TextIOWrapper:
    """A stream of any length as text, decoded as `decode_text` does."""
    return io.TextIOWrapper(stream, *_encoding(stream.peek(4096)[:4096], what))


def open_file(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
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


def _encoding(head: bytes, what: str) -> tuple[str, str]:
    """The codec for a file that starts so, and its error handler."""
    for start, kind in _NOT_TEXT.items():
        if head.startswith(start):
            raise GridglotError(f"{what} is {kind}, not plain text; save it as text or CSV")
    for mark, name in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return name, "replace"
    if 50 * head.count(0) <= len(head):  # a stray zero byte does not make it binary
        return "utf-8-sig", _AS_WINDOWS
    # Without a mark, wide text shows by where the zero bytes of its ASCII characters lie.
    zeros = tuple(2 * head[i::4].count(0) > len(head[i::4]) for i in range(4))
    wide: dict[tuple[int, ...], str] = {
        (0, 1, 0, 1): "utf-16-le",
        (1, 0, 1, 0): "utf-16-be",
        (0, 1, 1, 1): "utf-32-le",
        (1, 1, 1, 0): "utf-32-be",
    }
    if zeros not in wide:
        raise GridglotError(f"{what} is not plain text; save it as UTF-8 text")
    return wide[zeros], "replace"
