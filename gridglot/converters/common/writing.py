"""What the readers and writers share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gridglot.schema import Loss, Puzzle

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


Writer = Callable[[Puzzle, WriteOptions], Written]
