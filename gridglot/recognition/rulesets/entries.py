"""The entries of a rule set: those under [[rules]] and [[marks]], its layers and its values."""

import re
from collections.abc import Iterable, Set
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from gridglot.recognition.claims import ClaimSource, Meaning
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.grammar import english
from gridglot.recognition.selectors import Selector, kinds_for
from gridglot.schema import REGISTRY, Cells, Rule
from gridglot.schema.base import Model
from gridglot.schema.colors import parse_color
from gridglot.schema.errors import excerpt, fault_problem, first_fault
from gridglot.schema.layers import LayerSpec
from gridglot.schema.marks import MarkKind

DECORATION = "decoration"
MOST_ENTRIES = 100
# The fields that a mark supplies.
_FROM_MARKS = frozenset(
    ("cell", "cells", "clue", "bulb", "direction", "value", "total", "totals", "counts", "digits", "groups")
)


def listed(value: Any) -> Any:
    """Wherever a list is wanted, one item may stand alone."""
    return value if isinstance(value, list | tuple) else (value,)


Texts = Annotated[tuple[str, ...], BeforeValidator(listed), Field(max_length=MOST_ENTRIES)]
PickedKind = MarkKind | Literal["any"]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(excerpt(word).lower(), sorted(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


class StatingEntry(Model):
    """The keys that any entry may have."""

    explains: Texts = ()
    holds: str | None = None
    says: str = ""
    message: str = ""
    title: str = ""


class MarkStatement(StatingEntry):
    """The further keys of an entry under [[marks]]."""

    name: str = ""
    at: tuple[Cells, ...] = ()
    shape: Literal["", "circle", "square", "diamond"] = ""
    size: float | None = None
    where: str = ""
    parts: bool = False
    replaces: bool | None = None
    optional: bool = False
    as_listed: bool = False

    @field_validator("at", mode="before")
    @classmethod
    def _places(cls, places: Any) -> Any:
        return [
            re.findall(r"\w+(?:(?<=[RrCc])-\w+)*", place) if isinstance(place, str) else place
            for place in listed(places)
        ]

    @field_validator("name")
    @classmethod
    def _usable_in_formulas(cls, name: str) -> str:
        if name and not re.fullmatch(r"[A-Za-z]\w{0,39}", name, re.ASCII):
            raise ValueError("should be one word that formulas can use, such as blue_lines")
        return name


class RuleEntry(Model):
    """Any further key is a parameter of the rule, or else a key of `Statement`.

    The rule comes first, so that a plugin may give its parameters any names.
    """

    model_config = ConfigDict(extra="allow")
    rule: str = ""

    statement_type: ClassVar[type[StatingEntry]] = StatingEntry

    def parameters(self) -> dict[str, Any]:
        ours = self.statement_type.__pydantic_fields__.keys() - self._rule_fields()
        return {key: value for key, value in (self.__pydantic_extra__ or {}).items() if key not in ours}

    def _rule_fields(self) -> set[str]:
        rule = REGISTRY.get(self.rule)
        return rule.__pydantic_fields__.keys() - Rule.__pydantic_fields__.keys() if rule else set()

    def statement(self) -> StatingEntry:
        """Raises ValueError."""
        parameters, known = self.parameters(), self.statement_type.__pydantic_fields__
        if parameters and not self.rule:
            key = min(parameters)
            raise ValueError(
                f"{excerpt(key)!r} is not a known key{did_you_mean(key, [*known, *type(self).model_fields])}; "
                "a key that is meant for the whole file must stand above the first [heading]"
            )
        keys = {key: value for key, value in (self.__pydantic_extra__ or {}).items() if key not in parameters}
        try:
            return self.statement_type.model_validate(keys)
        except ValidationError as error:
            raise ValueError(first_fault(error)) from None

    def rule_type(self, supplied: Set[str]) -> type[Rule]:
        """The rule's class, once the parameters are seen to suit it."""
        if (rule := REGISTRY.get(self.rule)) is None:
            raise ValueError(
                f"there is no rule {excerpt(self.rule)!r}{did_you_mean(self.rule, [*REGISTRY, DECORATION])}; "
                "see the list of rules; a formula goes under `holds`, and a plugin adds yours"
            )
        own = self._rule_fields()
        if stray := self.parameters().keys() - own:
            hint = did_you_mean(min(stray), [*own, *self.statement_type.__pydantic_fields__])
            raise ValueError(
                f"{self.rule} has no parameter {excerpt(min(stray))!r}{hint}; "
                f"it has {', '.join(sorted(own)) or 'none'}"
            )
        try:
            rule.model_validate(self.parameters())
        except ValidationError as error:
            for fault in error.errors():
                if fault["type"] != "missing" or fault["loc"][0] not in supplied:
                    where = "".join(f"{part}: " for part in fault["loc"][:1])
                    raise ValueError(f"{self.rule}: {where}{fault_problem(fault)}") from None
        return rule


class MarkEntry(RuleEntry):
    mark: PickedKind | tuple[PickedKind, ...]
    color: str | tuple[str, ...] = ""
    outline: str = ""
    label: str | tuple[str, ...] | None = None

    statement_type: ClassVar[type[StatingEntry]] = MarkStatement

    @field_validator("mark", mode="before")
    @classmethod
    def _known_kinds(cls, kinds: Any) -> Any:
        known = [*get_args(MarkKind), "any"]
        words = tuple("-".join(str(kind).lower().replace("_", " ").split()) for kind in listed(kinds))
        for kind in words or [""]:
            if kind not in known:
                hint = did_you_mean(kind, known)
                raise ValueError(f"{excerpt(kind)!r} is no kind of mark{hint}; use {', '.join(known)}")
        return words[0] if isinstance(kinds, str) else words

    @field_validator("color", "outline")
    @classmethod
    def _known_colors(cls, colors: str | tuple[str, ...]) -> str | tuple[str, ...]:
        return _known_color(colors) if isinstance(colors, str) else tuple(map(_known_color, colors))

    @field_validator("label", mode="before")
    @classmethod
    def _numbers_as_text(cls, labels: Any) -> Any:
        if isinstance(labels, list):
            return [str(label) if type(label) is int else label for label in labels]
        return str(labels) if type(labels) is int else labels

    @property
    def kinds(self) -> tuple[PickedKind, ...]:
        return tuple(listed(self.mark))

    @property
    def colors(self) -> tuple[str, ...]:
        return tuple(filter(None, listed(self.color)))

    @property
    def labels(self) -> tuple[str | None, ...]:
        return tuple(label and label.upper() for label in listed(self.label))

    def meaning(self, source: ClaimSource) -> Meaning:
        """For an entry that has a `rule`. It selects by the first of its kinds and labels."""
        rule = None if self.rule == DECORATION else self.rule_type(_FROM_MARKS)
        if rule and not set(self.kinds).issubset(kinds_for(rule)):
            marks = " or ".join(kinds_for(rule))
            raise ValueError(
                f"{self.rule} goes on {f'the mark {marks}' if marks else 'no mark; list it under [[rules]]'}"
                "; on other marks, state it as a formula (the list of rules shows its own)"
            )
        if rule is None and (stray := self.parameters()):
            raise ValueError(f"{DECORATION} has no parameter {excerpt(min(stray))!r}")
        kinds = tuple(kind for kind in self.kinds if kind != "any")
        selector = Selector(kinds, self.colors, self.outline, next(iter(self.labels), None))
        fields = {name: _frozen(value) for name, value in self.parameters().items()}
        return Meaning(rule, selector, fields, source=source)


class LayerEntry(LayerSpec):
    explains: Texts = ()
    skips: str = Field(default="", description="The name of the marks whose cells hold no number.")

    def spec(self, skipped: Cells = ()) -> LayerSpec:
        fields = self.model_dump(exclude={"explains", "skips"}, exclude_unset=True)
        return LayerSpec(**fields | {"skipped": tuple(sorted({*self.skipped, *skipped}))})


class ValuesEntry(Model):
    formula: str
    applies_to: Texts = ()
    explains: Texts = ()
    says: str = ""


def _known_color(color: str) -> str:
    word = color.strip().lower()
    if word in COLOR_WORDS or not word:
        return word
    if word.startswith("#") and (parsed := parse_color(word)):
        return parsed
    # Any word that a rules text may use for a colour, such as "gold".
    symbols = english().lexicon.tokens(excerpt(word)).symbols[:-1]
    if len(symbols) == 1 and symbols[0] in COLOR_WORDS:
        return symbols[0]
    raise ValueError(f"should be #rrggbb or one of {', '.join(sorted(COLOR_WORDS))}")


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
