"""The one exception that the library raises for input it refuses, and the wording of such refusals."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

_LONGEST_FAULT = 300
# Pydantic's own words for these speak of Python's types.
_PLAIN_PROBLEMS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key; check its spelling",
    **dict.fromkeys(("list_type", "tuple_type"), "should be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "should be an object with keys"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "should be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
    "string_type": "should be text",
}


class GridglotError(Exception):
    """Input or a request that cannot be used. The message says what went wrong and how to fix it."""

    def __init__(self, *args: object, code: str = "bad-input") -> None:
        super().__init__(*args)
        self.code = code


def invalid_document(what: str, error: ValidationError, advice: str = "") -> GridglotError:
    """Such as "the rule set is not right: marks.0.rule: is missing; <advice>"."""
    message = f"{what} is not right: {first_fault(error)}"
    return GridglotError(f"{message}; {advice}" if advice else message)


def first_fault(error: ValidationError) -> str:
    """A validation error as one short line: where its first fault is, and what is wrong there."""
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(excerpt(str(part)) for part in fault["loc"])
    problem = fault_problem(fault)
    return excerpt(f"{place}: {problem}" if place else problem, _LONGEST_FAULT)


def fault_problem(fault: Mapping[str, Any]) -> str:
    """What is wrong, for one item of a validation error's `errors()`."""
    kind = fault["type"]
    if kind in _PLAIN_PROBLEMS:
        return _PLAIN_PROBLEMS[kind]
    if kind == "too_short":
        return f"has too few entries; it needs at least {fault['ctx']['min_length']}"
    if kind == "too_long":
        return f"has too many entries; it takes at most {fault['ctx']['max_length']}"
    return str(fault["msg"]).removeprefix("Value error, ").removeprefix("Input ")


def excerpt(text: str, most: int = 60) -> str:
    """Somebody's text, short and on one line, for quoting in a message."""
    line = " ".join(text[: 4 * most].split())
    if not line.isprintable():
        line = "".join(c if c.isprintable() else " " for c in line)
    return line if len(line) <= most and len(text) <= 4 * most else line[: most - 1] + "…"
