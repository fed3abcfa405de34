"""A rule set, and what it says of a puzzle."""

from pydantic import Field

from gridglot.recognition.binding.interpretation import MOST_MEANINGS, Digits, Interpretation
from gridglot.recognition.claims import HOUSES, Source, Unmarked
from gridglot.recognition.rulesets.entries import MarkEntry, RuleEntry
from gridglot.schema import GridglotError, ShadingKey
from gridglot.schema.base import Model
from gridglot.schema.grid import Digit
from gridglot.schema.limits import MAX_SIDE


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
    rules: tuple[RuleEntry, ...] = ()
    marks: tuple[MarkEntry, ...] = Field(default=(), max_length=MOST_MEANINGS)

    def interpretation(self) -> Interpretation:
        """Raises GridglotError for an entry that does not suit its rule."""
        evidence = f"the rule set {self.name} says so" if self.name else "the rule set says so"
        source = Source("ruleset", evidence)
        houses, unmarked, meanings = {}, [], []
        place = ""
        try:
            for number, entry in enumerate(self.rules, 1):
                place = f"[[rules]] entry {number}"
                if entry.rule in HOUSES and not entry.parameters():
                    houses[entry.rule] = source
                else:
                    rule = entry.rule_type(frozenset())
                    fields = rule.model_validate(entry.parameters()).parameters()
                    unmarked.append(Unmarked(rule, fields, loose=False, source=source))
            for number, mark in enumerate(self.marks, 1):
                place = f"[[marks]] entry {number}"
                meanings.append(mark.meaning(source))
        except ValueError as error:
            raise GridglotError(f"the rule set's {place} is not right: {error}") from None
        return Interpretation(
            meanings=tuple(meanings),
            unmarked=tuple(unmarked),
            houses=houses,
            digits=Digits(tuple(sorted(set(self.digits))), source) if self.digits else None,
            shading_key=self.shading,
            without=self.without,
        )

    def brief(self) -> Interpretation:
        """The name that `interpretation` had in the first release."""
        return self.interpretation()
