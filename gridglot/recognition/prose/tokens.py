"""A sentence as a string of concepts."""

import re
import unicodedata
from functools import cache, lru_cache

from gridglot.recognition.prose.lexicon import CONCEPTS, FILLERS, NUMBERS, SIGNS, WORTH
from gridglot.recognition.prose.spelling import Speller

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
_ENDINGS = (
    ("'s", ""),
    ("s", ""),
    ("xes", "x"),
    ("ses", "s"),
    ("ches", "ch"),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
)
_TIDY = str.maketrans({"’": "'", "‘": "'", "´": "'", "×": "x", "–": "-", "—": " - ", "\u200b": ""})
# Spellings that the cut into words would tear apart, each with the word that stands for it.
_SPELLINGS = {
    r"\be\.\s?g\b\.?|\bsuch as\b|\b(?:for|as an) (?:example|instance)\b|\b(?:examples?|ex\.?) ?:|\bex\.": " eg ",
    r"\bi\.\s?e\b\.?|\bthat is,|\bin other words\b": " ie ",
    r"\ba\.k\.a\b\.?|(?<=\d)'?s\b": "",
    r"\bcan not\b": "cannot",
    r"\bneed(?: not|n't)\b|(?: not|n't) (?:have|need|required) to\b": " not necessarily ",
    r"\bas long as\b": "if",
    r"\bnot every\b": "not all",
    r"\b1st\b": "first",
    r"\bone time\b": "once",
    r"(?<=er )then\b": "than",
    r"\(s\)": "s",
    r">=": "≥",
    r"(?<=\d) ?: ?(?=\d)": "∶",
    r"(?<=\d) ?(?:x|by|\*) ?(?=\d)": "x",
}
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _SPELLINGS))
_RESPELLED = ("", *_SPELLINGS.values())
_TOKEN = re.compile(
    r"r\d{1,3}c\d{1,3}\b|\d+x\d+|\d+%|(?<![\w)] )(?<![\w)])-\d+|\d+|[^\W\d_]+(?:'[a-z]{1,2}\b)?|(?<=\s)-|-(?=\s)"
    r"|[,;:(){}\[\]=+<>≥→⇒∶&]"
)


def words_of(sentence: str) -> list[str]:
    text = (
        sentence
        if sentence.isascii()
        else unicodedata.normalize("NFKC", sentence.translate(_TIDY)).translate(_TIDY)
    )
    text = text.lower().replace("`", "'")
    return _TOKEN.findall(_SPELLING.sub(lambda found: _RESPELLED[found.lastindex or 0], text))


@lru_cache(maxsize=8192)
def concept_of(word: str) -> str:
    """Empty for a filler. A word that we don't know stays, after a question mark."""
    if word in _WORDS:
        return _WORDS[word]
    if word[-1] == "%":
        return "percent"
    if word[-1] in "0123456789" and word.isascii() and len(word) < 12:
        return word
    for ending, stem_end in _ENDINGS:
        if (
            word.endswith(ending)
            and len(word) > 4 - (ending == "s")
            and (stem := word[: -len(ending)] + stem_end) in _WORDS
        ):
            return _WORDS[stem]
    for prefix in ("non", "anti"):
        if (
            word.startswith(prefix)
            and len(word) < 30
            and (rest := word.removeprefix(prefix))
            and concept_of(rest)[:1] not in ("", UNKNOWN)
        ):
            return f"not {concept_of(rest)}"
    mended = None if word in WORTH else _speller().mend(word)
    return concept_of(mended) if mended else UNKNOWN + word


@cache
def _speller() -> Speller:
    return Speller(word for stem, concept in _WORDS.items() if concept for word in (stem, stem + "s"))


def concepts(words: list[str]) -> list[str]:
    return " ".join(map(concept_of, words)).split()
