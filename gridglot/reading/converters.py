"""The converters that the registry of formats names, imported on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from gridglot.schema import GridglotError
from gridglot.schema.errors import first_fault


def converter(path: str | None) -> Any:
    """The function that a format's `reader` or `writer` names."""
    module, _, function = str(path).partition(":")
    return getattr(import_module(f"gridglot.converters.{module}"), function)


@contextmanager
def refusing(what: str, code: str = "bad-puzzle") -> Iterator[None]:
    """Raise GridglotError for a value that the model rejects. An error with no code of its own gets this one."""
    try:
        yield
    except GridglotError as error:
        if error.code == "bad-input":
            error.code = code
        raise
    except ValidationError as error:
        raise GridglotError(f"{what}: {first_fault(error)}", code=code) from None
    except OverflowError:
        raise GridglotError(f"{what}: a number in it is far too large", code=code) from None
