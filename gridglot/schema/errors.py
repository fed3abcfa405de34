"""The one exception that the library raises for input it refuses."""

from pydantic import ValidationError


class GridglotError(Exception):
    """Input or a request that cannot be used. The message names the cause and the mend."""


def first_fault(error: ValidationError) -> str:
    """A validation error as one line: where its first fault is, and what is wrong there."""
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part) for part in fault["loc"])
    problem = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {problem}" if place else problem


def excerpt(text: str, most: int = 60) -> str:
    """Somebody's text, short and on one line, for quoting in a message."""
    line = " ".join(text[: 4 * most].split())
    if not line.isprintable():
        line = "".join(c if c.isprintable() else " " for c in line)
    return line if len(line) <= most and len(text) <= 4 * most else line[: most - 1] + "…"
