"""Which function encodes which rule."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gridglot.schema import Rule
from gridglot.solver.model import Model

Encoding = TypeVar("Encoding", bound=Callable[[Any, Model], None])

_encodings: dict[type[Rule], Callable[[Any, Model], None]] = {}


def encodes(*kinds: type[Rule]) -> Callable[[Encoding], Encoding]:
    def register(encoding: Encoding) -> Encoding:
        _encodings.update(dict.fromkeys(kinds, encoding))
        return encoding

    return register


def encoding_of(rule: Rule) -> Callable[[Model], None] | None:
    """A subclass does not inherit a built-in encoding, since it may mean something else."""
    built_in = _encodings.get(type(rule))
    return partial(built_in, rule) if built_in else getattr(rule, "encode", None)
