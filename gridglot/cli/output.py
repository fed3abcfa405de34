"""Results go to standard output or a file, and everything else to standard error."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from boltons.fileutils import atomic_save  # type: ignore[import-untyped]
from pydantic_core import to_json

from gridglot.formats.text_files import file_name
from gridglot.schema import GridglotError

REFUSED = 2
_STDOUT, _STDERR = 1, 2

# Characters that a terminal would obey, or that reorder the text beside them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    """Control characters become JSON's escapes, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(text: object) -> None:
    print(escape_controls(str(text)))


def warn(line: str) -> None:
    with suppress(OSError):  # a full or closed standard error must not cost the result
        print(escape_controls(line.replace("\n", " ")), file=sys.stderr)


def json_text(result: object) -> str:
    return to_json(result, indent=2).decode()


def show(result: object, as_json: bool) -> None:
    say(json_text(result) if as_json else result)


def write_document(text: str, path: Path | None) -> None:
    """Write it unchanged, but escape control characters for a terminal."""
    with text_output(path) as output:
        output.write((escape_controls(text) if output.isatty() else text).removesuffix("\n") + "\n")


@contextmanager
def text_output(path: Path | None) -> Iterator[IO[str]]:
    if path is None or str(path) == "-":
        yield sys.stdout
    else:
        with output_file(path, "w", encoding="utf-8", newline="") as file:
            yield file


@contextmanager
def output_file(path: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """A file that appears only once all of it is written. Until then, any older one stays as it is."""
    try:
        with _destination(path) as target, open(target.fileno(), mode, closefd=False, **options) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise GridglotError(f"{file_name(path)} cannot be written: {error.strerror}") from None


def _destination(path: Path) -> AbstractContextManager[IO[bytes]]:
    if (descriptor := _open_descriptor(path)) is not None:
        return open(descriptor, "wb", closefd=False)
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        return path.open("wb")
    # A random name keeps two runs apart.
    part = f".gridglot-{os.urandom(6).hex()}.part"
    return cast(IO[bytes], atomic_save(str(path.resolve()), part_file=part))


def _open_descriptor(path: Path) -> int | None:
    """The descriptor behind a name such as /dev/stdout. Opening it anew would erase what the shell appends to."""
    descriptors = [_STDOUT, _STDERR]
    if path.parent.name == "fd" and path.name.isdecimal():
        descriptors.insert(0, int(path.name))
    for descriptor in descriptors:
        with suppress(OSError, OverflowError):
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
    return None
