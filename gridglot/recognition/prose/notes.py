"""What a clause may say that is settled only once the whole text has been read."""

from dataclasses import dataclass

from gridglot.recognition.claims import Claim, Meaning, Unmarked
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.mark_phrases import MarkPhrase


@dataclass(frozen=True, slots=True)
class MayRepeat:
    """Harmless if the text gives these marks a rule that lets digits repeat."""

    mark: MarkPhrase


@dataclass(frozen=True, slots=True)
class Part:
    """One of the things that a text must say to define a variant, or the variant's name."""

    variant: str
    part: str
    applies_to: tuple[str, ...] = ()  # the kinds of rule that a doubler counts double for; empty for all


@dataclass(frozen=True, slots=True)
class Name:
    """A rule that is stated by its name alone. A definition of it, anywhere in the text, takes its place."""

    claim: Unmarked | Meaning


@dataclass(frozen=True, slots=True)
class Needs:
    """A formula rests on something that another clause must say, such as what blocks a cell's sight."""

    topic: str


@dataclass(frozen=True, slots=True)
class Supplies:
    """A clause that says it. Without such a formula, it speaks of a rule that we have missed."""

    topic: str


@dataclass(frozen=True, slots=True)
class AllMarked:
    """Each cell that could have this mark has it."""

    mark: MarkPhrase
    sentence: str = ""


VARIANTS = ("yin-yang", "doubler", "halver", "negator", "chaos")
Finding = Claim | MayRepeat | Part | Name | Needs | Supplies | AllMarked


def notes_in(said: Said) -> list[Finding]:
    """`allows` is for a clause that says a thing itself, and lets another say it again."""
    needs, supplies = (dict.fromkeys(said.all(role) + said.all("allows")) for role in ("needs", "supplies"))
    return [*map(Needs, needs), *map(Supplies, supplies)]
