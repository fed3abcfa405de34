"""A rule set, as its file has it."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from gridglot.recognition.binding.interpretation import MOST_MEANINGS, Interpretation
from gridglot.recognition.rulesets.entries import LayerEntry, MarkEntry, RuleEntry, Texts, ValuesEntry, listed
from gridglot.schema import ShadingKey
from gridglot.schema.base import Model
from gridglot.schema.grid import Digit
from gridglot.schema.limits import MAX_SIDE

Fingerprint = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]


class RuleSet(Model):
    name: str = ""
    description: str = ""
    extends: Annotated[tuple["str | RuleSet", ...], BeforeValidator(listed)] = Field(
        default=(), description="Shipped names, or files beside this one."
    )
    keeps_text: bool | None = Field(
        default=None,
        description="Whether the rules text is read too. Left out: if anything explains a sentence.",
    )
    explains: Texts = Field(default=(), description="Sentences that the rule set as a whole accounts for.")
    harmless: Texts = Field(default=(), description="Sentences that state no rule.")
    fingerprints: tuple[Fingerprint, ...] = Field(
        default=(), description="It applies by itself to a text that has all these sentences."
    )
    size: tuple[int, int] | None = Field(
        default=None, description="The rows and columns of the only grids to which it applies by itself."
    )
    digits: tuple[Digit, ...] = Field(default=(), max_length=MAX_SIDE)
    without: Texts = Field(
        default=(), description="Kinds of rule, or titles of inherited entries, that don't hold."
    )
    keywords: tuple[tuple[str, ...], ...] = Field(
        default=(), description="A text with all of one list suggests it."
    )
    called: Texts = Field(
        default=(), description="A genre's names. It explains a sentence that says its standard rules hold."
    )
    shading: ShadingKey | None = None
    define: dict[str, str] = Field(default_factory=dict)
    layers: dict[str, LayerEntry] = Field(default_factory=dict)
    values: ValuesEntry | None = None
    rules: tuple[RuleEntry, ...] = ()
    marks: tuple[MarkEntry, ...] = Field(default=(), max_length=MOST_MEANINGS)

    def interpretation(self) -> Interpretation:
        """What it says with built-in rules alone. Raises GridglotError for any entry that is not right."""
        from gridglot.recognition.rulesets.combining import combine

        return combine(self).interpretation()

    def brief(self) -> Interpretation:
        """The name that `interpretation` had in the first release."""
        return self.interpretation()
