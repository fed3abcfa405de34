"""A sentence as a string of concepts."""

import re
import unicodedata
from functools import lru_cache

from gridglot.recognition.prose.lexicon import CONCEPTS, FILLERS, NUMBERS, SIGNS

UNKNOWN = "?"
BREAKS = frozenset(",;:()-")

_WORDS = {
    **dict.fromkeys(FILLERS.split(), ""),
    **{
        word: concept
        for line in CONCEPTS.split("\n")
        for concept, _, words in [line.partition(":")]
        for word in reversed(words.split())
    },
    **NUMBERS,
    **SIGNS,
    **{sign: sign for sign in ",;:(){}-"},
    "[": "(",
    "]": ")",
    "block": "box",
}
_ENDINGS = (("'s", ""), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_TIDY = str.maketrans({"’": "'", "‘": "'", "´": "'", "`": "'", "×": "x", "–": "-", "—": " - ", "\u200b": ""})
_SPELLINGS = re.compile(
    r"\be\.\s?g\b\.?|\bi\.\s?e\b\.?|\ba\.k\.a\b\.?|>=|(?<=\d) ?: ?(?=\d)|(?<=\d) ?(?:x|by|\*) ?(?=\d)|\bcan not\b"
)
_RESPELLED = {"e": " eg ", "i": " ie ", "a": " aka ", ">": "≥", ":": "∶", "c": "cannot"}
_TOKEN = re.compile(
    r"r\d{1,3}c\d{1,3}\b|\d+x\d+|(?<![\w)] )(?<![\w)])-\d+|\d+|[^\W\d_]+(?:'[a-z]{1,2}\b)?|(?<=\s)-|-(?=\s)|[,;:(){}\[\]=+<>≥→⇒∶&]"
)


def words_of(sentence: str) -> list[str]:
    text = (
        sentence if sentence.isascii() else unicodedata.normalize("NFKC", sentence).translate(_TIDY)
    ).lower()
    return _TOKEN.findall(_SPELLINGS.sub(lambda found: _RESPELLED.get(found[0].strip()[0], "x"), text))


@lru_cache(maxsize=8192)
def concept_of(word: str) -> str:
    """Empty for a filler. A word that we don't know stays, after a question mark."""
    if word in _WORDS:
        return _WORDS[word]
    if word[-1] in "0123456789" and word.isascii() and len(word) < 12:
        return word
    for ending, stem_end in _ENDINGS:
        if (
            word.endswith(ending)
            and len(word) > len(ending) + 2
            and (stem := word[: -len(ending)] + stem_end) in _WORDS
        ):
            return _WORDS[stem]
    return UNKNOWN + word


def concepts(words: list[str]) -> list[str]:
    return list(filter(None, map(concept_of, words)))
