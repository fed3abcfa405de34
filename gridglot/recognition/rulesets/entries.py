"""The entries of a rule set, under [[rules]] and [[marks]]."""

from collections.abc import Set
from typing import Any

from pydantic import ConfigDict, ValidationError, field_validator

from gridglot.recognition.claims import Meaning, Source
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.selectors import Selector, kinds_for
from gridglot.schema import REGISTRY, Rule
from gridglot.schema.base import Model
from gridglot.schema.colors import parse_color
from gridglot.schema.errors import excerpt, fault_problem
from gridglot.schema.marks import MarkKind

DECORATION = "decoration"
# The fields that a mark supplies.
_FROM_MARKS = frozenset(
    ("cell", "cells", "clue", "bulb", "direction", "value", "total", "totals", "counts", "digits", "groups")
)


class RuleEntry(Model):
    """Any further key is a parameter of the rule."""

    model_config = ConfigDict(extra="allow")
    rule: str

    def parameters(self) -> dict[str, Any]:
        return dict(self.__pydantic_extra__ or {})

    def rule_type(self, supplied: Set[str]) -> type[Rule]:
        """The rule's class, once the parameters are seen to suit it."""
        if (rule := REGISTRY.get(self.rule)) is None:
            raise ValueError(
                f"there is no rule {excerpt(self.rule)!r}; `gridglot rules` lists them, and --plugin adds yours"
            )
        own = rule.__pydantic_fields__.keys() - Rule.__pydantic_fields__.keys()
        if stray := self.parameters().keys() - own:
            raise ValueError(
                f"{self.rule} has no parameter {excerpt(min(stray))!r}; it has {', '.join(sorted(own)) or 'none'}"
            )
        try:
            rule.model_validate(self.parameters())
        except ValidationError as error:
            for fault in error.errors():
                if fault["type"] != "missing" or fault["loc"][0] not in supplied:
                    raise ValueError(f"{self.rule}: {fault['loc'][0]}: {fault_problem(fault)}") from None
        return rule


class MarkEntry(RuleEntry):
    mark: MarkKind
    color: str = ""
    outline: str = ""
    label: str | None = None

    @field_validator("color", "outline")
    @classmethod
    def _known_color(cls, color: str) -> str:
        word = color.strip().lower().replace("gray", "grey")
        if word in COLOR_WORDS or not word:
            return word
        if word.startswith("#") and (parsed := parse_color(word)):
            return parsed
        raise ValueError(f"should be #rrggbb or one of {', '.join(sorted(COLOR_WORDS))}")

    def meaning(self, source: Source) -> Meaning:
        rule = None if self.rule == DECORATION else self.rule_type(_FROM_MARKS)
        if rule and self.mark not in kinds_for(rule):
            marks = " or ".join(kinds_for(rule))
            raise ValueError(
                f"{self.rule} goes on {f'the mark {marks}' if marks else 'no mark; list it under [[rules]]'}"
            )
        colors = (self.color,) if self.color else ()
        selector = Selector((self.mark,), colors, self.outline, self.label and self.label.upper())
        fields = {name: _frozen(value) for name, value in self.parameters().items()}
        return Meaning(rule, selector, fields, source=source)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
