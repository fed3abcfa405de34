"""What a sentence, a rule set or a convention can say of a puzzle. All of these are immutable."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from gridglot.recognition.adapters import Adapter
from gridglot.recognition.selectors import Selector
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Rule, ShadingKey
from gridglot.schema.marks import MarkKind
from gridglot.schema.rule import Basis

HOUSES = ("rows", "columns", "boxes")
HOUSE_KINDS = ("digits", *HOUSES)


def kind_of(rule: type[Rule]) -> str:
    return str(rule.__pydantic_fields__["kind"].default)


@dataclass(frozen=True, slots=True)
class ClaimSource:
    """Where a claim comes from."""

    basis: Basis = "prose"
    evidence: str = ""  # for people to read; nothing is looked up by it
    sentence: int | None = None  # the id of the sentence, if there is one

    def rule_fields(self) -> dict[str, Any]:
        """The fields by which a new rule records this source."""
        return {"basis": self.basis, "stated": self.basis == "prose", "evidence": self.evidence}

    def confirm(self, rule: Rule) -> Rule:
        """A rule that we have already, with this as its evidence."""
        return rule.model_copy(update={"stated": self.basis == "prose", "evidence": self.evidence})


# A reader leaves `source` at this; it is filled in when the sentences are interpreted.
_NOT_YET_KNOWN = ClaimSource()


@dataclass(frozen=True, slots=True)
class Meaning:
    """What some marks mean. With no rule they are decoration."""

    rule: type[Rule] | None
    selector: Selector
    fields: Mapping[str, Any] = field(default_factory=dict)
    adapter: Adapter | None = None
    weak: bool = False  # only a name, which a definition overrides
    optional: bool = False  # it is no fault if the board has no such mark
    everywhere: bool = False  # it holds on top of whatever else the marks mean
    source: ClaimSource = _NOT_YET_KNOWN

    @property
    def formula(self) -> str:
        """Each formula is a rule of its own, though all have one class."""
        return self.fields["holds"] if self.rule is FormulaRule else ""

    def same_rule_as(self, other: "Meaning") -> bool:
        """Whether both speak of one rule, though maybe with different parameters."""
        return self.rule is other.rule and self.formula == other.formula

    def speaks_of(self, rule: Rule) -> bool:
        """The same, for a rule that is already made."""
        return self.rule is type(rule) and (not isinstance(rule, FormulaRule) or rule.holds == self.formula)


@dataclass(frozen=True, slots=True)
class Unmarked:
    """A rule that needs no mark. If `loose`, a declared rule of its kind says the same more exactly."""

    rule: type[Rule]
    fields: Mapping[str, Any] = field(default_factory=dict)
    loose: bool = True
    source: ClaimSource = _NOT_YET_KNOWN


@dataclass(frozen=True, slots=True)
class Houses:
    """Rows, columns or boxes hold no repeats."""

    kinds: tuple[str, ...]
    digits: tuple[int, ...] = ()
    as_drawn: bool = False  # it speaks of whichever boxes are marked, if any


@dataclass(frozen=True, slots=True)
class Exhaustive:
    """Whether all possible marks of some sort are shown. No sort means whichever the puzzle has."""

    holds: bool
    sorts: tuple[str, ...]  # "white", "black", "dot", "X" or "V"
    source: ClaimSource = _NOT_YET_KNOWN


@dataclass(frozen=True, slots=True)
class CageFact:
    """Cages are often defined over several sentences."""

    fact: Literal["sum", "product", "distinct", "repeats", "killer"]
    selector: Selector


@dataclass(frozen=True, slots=True)
class Continuation:
    """More about a rule that another clause must have named."""

    rule: type[Rule]


Claim = Continuation | Meaning | Unmarked | Houses | Exhaustive | CageFact | ShadingKey


@dataclass(frozen=True, slots=True)
class Scope:
    """What a sentence may alter, should it turn out that we don't understand it."""

    topics: frozenset[str] = frozenset()  # matched against `Rule.key_words`, and "box"
    marks: frozenset[MarkKind] = frozenset()
    colored_marks: frozenset[MarkKind] = frozenset()  # of these, only those of its colours
    colors: frozenset[str] = frozenset()
    values: bool = False  # any clue: what digits are worth, whether clues are true, or it does not say what
    houses: bool = False  # which digits go where
    unstated_houses: bool = False  # the same, but only if no other sentence states the rows
    digits: bool = False  # which digits are used
    givens: bool = False  # whether the given digits stay where they are


@dataclass(frozen=True)
class Sentence:
    id: int  # its position in the text
    text: str
    words: tuple[str, ...]
    claims: tuple[Claim, ...] | None  # None if it is not understood; empty if it changes no rule
    find_scope: Callable[[], Scope] = field(compare=False)  # put off, as few sentences need it
    heading: bool = False  # it is, or starts with, a title

    @cached_property
    def scope(self) -> Scope:
        return self.find_scope()
