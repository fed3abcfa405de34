"""Rule sets: short TOML files that say what each kind of mark means and which unmarked rules apply."""

from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field, ValidationError, field_validator

from gridglot.formats.text_files import read_text, unfenced
from gridglot.recognition.binding.interpretation import MOST_MEANINGS, Brief
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.meanings import Meaning, Selector, kinds_for
from gridglot.recognition.prose.claims import Unmarked
from gridglot.schema import REGISTRY, GridglotError, Rule, ShadingKey
from gridglot.schema.base import Model
from gridglot.schema.colors import parse_color
from gridglot.schema.errors import excerpt, first_fault
from gridglot.schema.grid import Digit
from gridglot.schema.limits import MAX_SIDE
from gridglot.schema.marks import MarkKind

DECORATION = "decoration"
_SHIPPED = Path(__file__).parent / "shipped"
_HOUSES = ("rows", "columns", "boxes")
# The fields that a mark supplies.
_FROM_MARKS = frozenset(
    ("cell", "cells", "clue", "bulb", "direction", "value", "total", "totals", "counts", "digits", "groups")
)


class _Entry(Model):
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
                    raise ValueError(f"{self.rule}: {fault['loc'][0]}: {fault['msg']}") from None
        return rule


class _MarkEntry(_Entry):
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

    def meaning(self, evidence: str) -> Meaning:
        rule = None if self.rule == DECORATION else self.rule_type(_FROM_MARKS)
        if rule and self.mark not in kinds_for(rule):
            marks = " or ".join(kinds_for(rule))
            raise ValueError(
                f"{self.rule} goes on {f'the mark {marks}' if marks else 'no mark; list it under [[rules]]'}"
            )
        colors = (self.color,) if self.color else ()
        selector = Selector((self.mark,), colors, self.outline, self.label and self.label.upper())
        fields = {name: _frozen(value) for name, value in self.parameters().items()}
        return Meaning(rule, selector, fields, basis="ruleset", evidence=evidence)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class RuleSet(Model):
    name: str = ""
    description: str = ""
    digits: tuple[Digit, ...] = Field(default=(), max_length=MAX_SIDE)
    without: tuple[str, ...] = Field(
        default=(), description="Kinds of rule that the link declares and that don't hold."
    )
    keywords: tuple[tuple[str, ...], ...] = Field(
        default=(), description="A text with all of one list suggests it."
    )
    shading: ShadingKey | None = None
    rules: tuple[_Entry, ...] = ()
    marks: tuple[_MarkEntry, ...] = Field(default=(), max_length=MOST_MEANINGS)

    def brief(self) -> Brief:
        evidence = f"the rule set {self.name} says so" if self.name else "the rule set says so"
        brief = Brief("ruleset", shading_key=self.shading, without=self.without)
        brief.digits = (tuple(sorted(set(self.digits))), evidence) if self.digits else None
        place = ""
        try:
            for number, entry in enumerate(self.rules, 1):
                place = f"[[rules]] entry {number}"
                if entry.rule in _HOUSES and not entry.parameters():
                    brief.houses[entry.rule] = evidence
                else:
                    rule = entry.rule_type(frozenset())
                    said = rule.model_validate(entry.parameters()).parameters()
                    brief.unmarked.append((Unmarked(rule, said, loose=False), evidence))
            for number, mark in enumerate(self.marks, 1):
                place = f"[[marks]] entry {number}"
                brief.meanings.append(mark.meaning(evidence))
        except ValueError as error:
            raise GridglotError(f"the rule set's {place} is not right: {error}") from None
        return brief


def parse_ruleset(text: str) -> RuleSet:
    import tomllib  # slow to import, and seldom needed

    if not (bare := unfenced(text).replace("\xa0", " ")):
        raise GridglotError(
            "the rule set is empty; `gridglot inspect --ruleset-template` prints one to fill in"
        )
    try:
        return RuleSet.model_validate(tomllib.loads(bare))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = "; use straight quotes" if any(quote in text for quote in "“”‘’") else ""
        raise GridglotError(f"the rule set is not TOML: {excerpt(str(error), 160)}{curly}") from None
    except ValidationError as error:
        raise GridglotError(f"the rule set is not right: {first_fault(error)}") from None
    except ValueError as error:
        raise GridglotError(f"the rule set cannot be read: {excerpt(str(error), 160)}") from None


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _SHIPPED.glob("*.toml")))


@cache
def _shipped(name: str) -> RuleSet:
    return parse_ruleset((_SHIPPED / f"{name}.toml").read_text("utf-8"))


def find_ruleset(ruleset: str | Path | RuleSet) -> RuleSet:
    """A str is the name of a shipped rule set, never a path."""
    if isinstance(ruleset, RuleSet):
        return ruleset
    if isinstance(ruleset, Path):
        return parse_ruleset(read_text(ruleset))
    if ruleset not in shipped_names():
        names = ", ".join(shipped_names())
        raise GridglotError(
            f"no rule set is called {excerpt(ruleset)!r}; choose from {names}, or give a Path to a TOML file"
        )
    return _shipped(ruleset)


def suggested_by(words: Set[str]) -> str | None:
    """The shipped rule set whose key words a text has."""
    stems = {*words, *(word[:-1] for word in words if word[-1] == "s")}
    return next(
        (name for name in shipped_names() if any(map(stems.issuperset, _shipped(name).keywords))), None
    )
