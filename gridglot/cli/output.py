"""Results go to standard output or a file, and everything else to standard error."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pydantic_core import to_json

from gridglot.formats.text_files import file_name
from gridglot.schema import GridglotError

REFUSED = 2

# What could steer a terminal, or reorder the text round it.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """With control characters spelled out as JSON spells them, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(text: object) -> None:
    print(harmless(str(text)))


def warn(line: str) -> None:
    print(harmless(line.replace("\n", " ")), file=sys.stderr)


def json_text(result: object) -> str:
    return to_json(result, indent=2).decode()


def show(result: object, as_json: bool) -> None:
    say(json_text(result) if as_json else result)


def deliver(text: str, path: Path | None) -> None:
    """Give a document exactly as it is, unless a terminal would get it."""
    with text_output(path) as output:
        output.write((harmless(text) if output.isatty() else text).removesuffix("\n") + "\n")


@contextmanager
def text_output(path: Path | None) -> Iterator[IO[str]]:
    if path is None or str(path) == "-":
        yield sys.stdout
    else:
        with whole_file(path, "w", encoding="utf-8", newline="") as file:
            yield file


@contextmanager
def whole_file(path: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """A file that appears only once all of it is written. Until then, any older one stays as it is."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open(mode, **options) as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".gridglot-{os.urandom(6).hex()}.part")
        try:
            with draft.open(mode.replace("w", "x"), **options) as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise GridglotError(f"{file_name(path)} cannot be written: {error.strerror}") from None
