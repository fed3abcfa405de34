"""What a clause may say that is settled only once the whole text has been read."""

from dataclasses import dataclass

from gridglot.recognition.claims import Claim, Meaning, Unmarked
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


VARIANTS = ("yin-yang", "doubler", "halver", "negator")
Finding = Claim | MayRepeat | Part | Name
