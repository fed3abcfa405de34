"""What the readers and writers share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gridglot.schema import Loss, Puzzle, Rule

PenpaMode = Literal["solve", "edit"]


@dataclass(frozen=True)
class WriteOptions:
    document: bool = False  # the tool's own JSON or text instead of a link
    penpa_mode: PenpaMode = "solve"
    add_sentences: bool = True  # to the rules text, for the rules that it does not state


@dataclass(frozen=True)
class Written:
    text: str
    losses: tuple[Loss, ...] = ()
    warnings: tuple[str, ...] = ()
    is_rough: bool = False  # whether shapes were fitted to the app's own, so that they may be read otherwise


def is_ambiguous(rule: Rule) -> bool:
    """Whether its drawing may mean something else. It is then only drawn, so that a reader has the same doubt."""
    return bool(rule.other_readings) and rule.basis != "declared" and rule.mark != "cage"


def may_declare(rule: Rule) -> bool:
    """Whether writing it as a constraint says no more than the source did."""
    return rule.basis == "declared" or not (rule.suspended or is_ambiguous(rule))


Writer = Callable[[Puzzle, WriteOptions], Written]
