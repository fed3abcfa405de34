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
# Spellings that the cut into words would tear apart: a text that must be there for the pattern to be worth
# trying, the pattern, and the word that stands for it.
_SPELLINGS = (
    ("e.", r"\be\.\s?g\b\.?", " eg "),
    ("such as", r"\bsuch as\b", " eg "),
    ("instance", r"\b(?:for|as an) instance\b", " eg "),
    ("ex", r"\b(?:(?:for|as an) example\b|(?:examples?|ex\.?) ?:|ex\.)", " eg "),
    ("i.", r"\bi\.\s?e\b\.?", " ie "),
    ("that is,", r"\bthat is,", " ie "),
    ("other words", r"\bin other words\b", " ie "),
    ("a.k", r"\ba\.k\.a\b\.?", ""),
    ("can not", r"\bcan not\b", "cannot"),
    ("need", r"\bneed(?: not|n't)\b|(?: not|n't) need to\b", " not necessarily "),
    ("have to", r"(?: not|n't) have to\b", " not necessarily "),
    ("required to", r"(?: not|n't) required to\b", " not necessarily "),
    ("as long as", r"\bas long as\b", "if"),
    ("not every", r"\bnot every\b", "not all"),
    ("1st", r"\b1st\b", "first"),
    ("one time", r"\bone time\b", "once"),
    ("er then", r"(?<=er )then\b", "than"),
    ("(s)", r"\(s\)", "s"),
    (">=", r">=", "≥"),
)
# After a figure: a plural's ending, a ratio's colon, or the cross of a size.
_AFTER_A_FIGURE = re.compile(r"(\d)(?:'?s\b| ?(?:(:)|(x|by|\*)) ?(?=\d))")
_TOKEN = re.compile(
    r" ?(r\d{1,3}c\d{1,3}\b|[^\W\d_]+(?:'[a-z]{1,2}\b)?|\d+x\d+|\d+%|(?<![\w)] )(?<![\w)])-\d+|\d+|(?<=\s)-"
    r"|-(?=\s)|[,;:(){}\[\]=+<>≥→⇒∶&])"
)


def words_of(sentence: str) -> list[str]:
    text = (
        sentence
        if sentence.isascii()
        else unicodedata.normalize("NFKC", sentence.translate(_TIDY)).translate(_TIDY)
    )
    text = text.lower().replace("`", "'")
    for trigger, pattern, word in _SPELLINGS:
        if trigger in text:
            text = re.sub(pattern, word, text)
    text = _AFTER_A_FIGURE.sub(lambda found: found[1] + ("∶" if found[2] else "x" if found[3] else ""), text)
    return _TOKEN.findall(text)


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
