"""How a rule reaches the model: by its formula, or by a function that is written for it."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gridglot.rules.meaning import claims_of, has_formula, is_modified
from gridglot.schema import Rule
from gridglot.solver.lowering import require_claim
from gridglot.solver.model import SolverModel

Encoding = TypeVar("Encoding", bound=Callable[[Any, SolverModel], None])

_encodings: dict[type[Rule], Callable[[Any, SolverModel], None]] = {}


def encodes(*kinds: type[Rule]) -> Callable[[Encoding], Encoding]:
    def register(encoding: Encoding) -> Encoding:
        _encodings.update(dict.fromkeys(kinds, encoding))
        return encoding

    return register


def encoding_of(rule: Rule) -> Callable[[SolverModel], None] | None:
    """A subclass inherits neither an encoding nor a formula, since it may mean something else."""
    if has_formula(rule) or type(rule) in _encodings:
        return partial(_encode, rule)
    return getattr(rule, "encode", None)


def _encode(rule: Rule, model: SolverModel) -> None:
    by_hand = _encodings.get(type(rule))
    if by_hand and not is_modified(rule, model.board):
        by_hand(rule, model)
    else:
        require_formula(rule, model)


def require_formula(rule: Rule, model: SolverModel) -> None:
    for claim in claims_of(rule, model.board):
        require_claim(model, claim)
