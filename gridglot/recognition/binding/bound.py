"""The values that tie marks to meanings and to rules."""

from dataclasses import dataclass
from typing import NamedTuple

from gridglot.recognition.claims import Meaning
from gridglot.schema import Mark, Rule


class Binding(NamedTuple):
    """A meaning, and the marks that it speaks of."""

    meaning: Meaning
    marks: tuple[Mark, ...]
    overridden: bool = False  # it lost some marks to a meaning that says more


@dataclass(frozen=True, slots=True)
class OpenMeaning(Meaning):
    """The likeliest meaning, where the text leaves others open. Each of those comes with its "if ..."."""

    otherwise: tuple[tuple[str, Meaning], ...] = ()


class BoundRule(NamedTuple):
    """A rule, and the mark that it was read from, if any."""

    rule: Rule
    mark: Mark | None = None

    def suspended(self, reason: str) -> "BoundRule":
        return BoundRule(self.rule.model_copy(update={"suspended": reason}), self.mark)
