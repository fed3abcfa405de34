"""Ending each run with the right exit code. No failure may end with 1, which says that a solution is wrong."""

import io
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from gridglot.cli.output import REFUSED, warn
from gridglot.schema.errors import GridglotError, excerpt

INTERNAL_ERROR = 70
BROKEN_PIPE = 141
_SIGNALLED = 128  # plus the signal's number, as a shell reports it
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SECONDS_TO_CLEAN_UP = 1.5


def exit_code(run: Callable[[], None]) -> int:
    """Run a command, which ends by raising SystemExit, and report whatever goes wrong in one line."""
    _prepare_streams()
    with _unwinding_on_signals() as received:
        code = _reported(run)
        for stream in (sys.stdout, sys.stderr):
            _flush_or_discard(stream)
    if signal.SIGINT in received:
        warn("gridglot: stopped")
        _flush_or_discard(sys.stderr)
    return _SIGNALLED + received[0] if received else code


def _reported(run: Callable[[], None]) -> int:
    try:
        code = _code_of(run)
        sys.stdout.flush()
    except GridglotError as error:
        # The lines that point into a formula are indented, and must stay one under the other.
        for line in re.split(r"\n(?= {4})", f"gridglot: {error}"):
            warn(line)
        return REFUSED
    except KeyboardInterrupt:
        return _SIGNALLED + signal.SIGINT
    except BrokenPipeError:
        return BROKEN_PIPE
    except OSError as error:
        warn(f"gridglot: reading or writing failed: {error.strerror or error}")
        return REFUSED
    except Exception as error:
        if os.environ.get("GRIDGLOT_TRACEBACK"):
            raise
        warn(f"gridglot: internal error: {excerpt(repr(error), 200)}; set GRIDGLOT_TRACEBACK=1 to see where")
        return INTERNAL_ERROR
    return code


def _code_of(run: Callable[[], None]) -> int:
    try:
        run()
    except SystemExit as end:
        if isinstance(end.__context__, BrokenPipeError):  # typer and rich turn this into exit code 1
            return BROKEN_PIPE
        if isinstance(end.code, int):
            return end.code
        return REFUSED if end.code else 0
    return 0


@contextmanager
def _unwinding_on_signals() -> Iterator[list[int]]:
    """The first signal unwinds the command, which removes a half-written file and ends the workers."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if received:
            return  # a second one would break off the cleaning up
        received.append(number)
        # Cleaning up can block, as on a pipe that nobody reads.
        timer = threading.Timer(_SECONDS_TO_CLEAN_UP, os._exit, [_SIGNALLED + number])
        timer.daemon = True
        timer.start()
        raise KeyboardInterrupt

    heeded = [number for number in _STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as by nohup
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        with suppress(KeyboardInterrupt):
            yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if received else handler)


def _prepare_streams() -> None:
    """Python has None for a stream that was closed. Output to a closed one must fail, and not vanish."""
    for name, flags, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # files and pipes get UTF-8 whatever the locale
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _flush_or_discard(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain again."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
