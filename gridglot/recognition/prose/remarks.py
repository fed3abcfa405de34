"""Sentences that change no rule: fog notices, greetings, credits and headings."""

import re
from collections.abc import Sequence

from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.clauses import NOUNS
from gridglot.recognition.prose.lexicon import FOG_WORDS, GREETING_WORDS, GUESS_WORDS, RULE_WORDS, WORTH
from gridglot.recognition.prose.tokens import BREAKS, UNKNOWN, concept_of

_FOG = frozenset(FOG_WORDS.split())
_MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_FOG_KEYS = frozenset("fog foggy fogged darkness mist".split())
_CLEARING = frozenset(
    "reveal reveals revealed revealing clear clears illuminate illuminates uncover uncovers".split()
)
_GUESS = frozenset(GUESS_WORDS.split())
_GUESS_KEYS = frozenset("guess guesses guessing guesswork bifurcation logic logically".split())
_GREETINGS = frozenset(GREETING_WORDS.split())
_RULE_WORDS = frozenset(RULE_WORDS.split())
_EVERYDAY = (
    BREAKS
    | frozenset(
        """and or but if all any some other one from than may not only more less use possible necessarily
    given""".split()
    )
    | {""}
)
_FOG_CONCEPTS = _EVERYDAY | frozenset(
    """digit position cell grid clue area box around adjacent directly orthogonal diagonally 3x3 8 9
    see segment part many king move away start order first direction own pass 2 times even once edge
    sudoku determined""".split()
)
_CHATTY = _EVERYDAY | frozenset(
    "sudoku first times many large small set start end see pass order away read right grid".split()
)
# A heading with one of these may confine its sentence to a part of the grid, or turn it round.
_CONFINING = frozenset(
    "not only if except top bottom left right row column box half one some other first".split()
)
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+|\b\w+\.(?:com|net|org|app|de|io|tv)\b\S*", re.IGNORECASE)


def without_addresses(sentence: str) -> str:
    return (
        _ADDRESS.sub(" website ", sentence)
        if "/" in sentence or sentence.count(".") > sentence.endswith(".")
        else sentence
    )


def is_remark(words: Sequence[str]) -> bool:
    said = set(words)
    if all(word in _MONTHS or word in BREAKS or word.isdigit() for word in said):
        return any(len(word) == 4 and word[:2] in ("19", "20") for word in said)  # a date
    if not said.isdisjoint(_FOG_KEYS) or (
        not said.isdisjoint(_CLEARING) and not said.isdisjoint(("correct", "correctly"))
    ):
        return all(
            word in _FOG or word.removesuffix("s") in _FOG or concept_of(word) in _FOG_CONCEPTS
            for word in said
        )
    if not said.isdisjoint(_GUESS_KEYS):
        return all(
            word in _GUESS or concept_of(word) in _EVERYDAY or word in ("digit", "digits") for word in said
        )
    if said.isdisjoint(_GREETINGS) or not said.isdisjoint(_RULE_WORDS):
        return False
    # Names are an open class, so here any unknown word passes, but no word that rules are made of.
    return all(
        concept in _CHATTY or concept[0] == UNKNOWN or concept.isdigit() for concept in map(concept_of, said)
    )


def is_title(words: Sequence[str], concepts: Sequence[str]) -> bool:
    """Whether the words before a colon can be just a name for what follows."""
    return (
        len(words) <= 4
        and WORTH.isdisjoint(words)
        and _CONFINING.isdisjoint(concepts)
        and not any(concept[-1].isdigit() for concept in concepts)
    )


def subject_in(concepts: Sequence[str]) -> list[str]:
    """The words that name marks."""
    return [concept for concept in concepts if concept in NOUNS or concept in COLOR_WORDS]
