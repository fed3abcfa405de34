"""The record of a rule set that was applied to a puzzle."""

from typing import Annotated

from pydantic import Field

from gridglot.schema.base import OMIT_EMPTY, Model


class AppliedEntry(Model):
    """What one entry of a rule set came to."""

    place: str = Field(description='Where it stands in the file, such as "[[marks]] entry 2".')
    states: str = Field(description='Its formula, its kind of rule, "decoration" or "harmless".')
    sentences: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(
        default=(), description="The whole sentences of the rules text that it explains."
    )
    evidence: Annotated[str, OMIT_EMPTY] = Field(
        default="", description="The `evidence` of the rules that it made, if it is meant to make any."
    )
    idle: Annotated[str, OMIT_EMPTY] = Field(default="", description="Why it does nothing, if so.")


class AppliedRuleSet(Model):
    name: str = ""
    automatic: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="Whether it was applied by itself, and not named by the user."
    )
    keeps_text: bool = Field(default=False, description="Whether the rules text was read as well.")
    entries: tuple[AppliedEntry, ...] = ()
    explained_data: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(
        default=(), description="Unseen data in the link that would be unexplained without it."
    )
