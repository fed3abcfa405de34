"""The words before a colon that are no known name: a setter's own name for the rule that follows."""

from collections.abc import Sequence

from gridglot.parsing import UNKNOWN
from gridglot.recognition.claims import Houses
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.formulas.claims import states_formula
from gridglot.recognition.prose.mark_phrases import KINDS, MarkPhrase
from gridglot.recognition.prose.notes import Finding
from gridglot.recognition.prose.parses import ParsedSentence

# These confine nothing, so a title may have them though the rule after it does not.
_PLAIN = frozenset(
    "line arrow thermo cage dot circle square diamond clue pair rule normal sudoku killer kropki quadruple "
    "entirely kind as count x v xv sum differ ratio bulb and quattroquadri rellik".split()
)
_NAMES = frozenset(
    "entropic modular renban whisper german dutch palindrome zipper nabner parity region segment equal x negative "
    "global sandwich skyscraper factor multiple mean divide point count product distance index alternate constant "
    "fortress".split()
)
# With these, a title may be a condition: "Without repeats", "In the corners".
_CONDITIONS = frozenset("no not without only if in for some often sometimes perhaps may or".split())
_MOST_NEW_WORDS = 2
# A word with these letters may be an adverb or a participle that turns the rule round.
_UNSAFE_ENDINGS = ("ly", "ed", "less")
_UNSAFE_STARTS = ("un", "non", "anti", "mis", "dis")


def is_title(sentence: ParsedSentence, findings: Sequence[Finding]) -> bool:
    """Whether each word of the title is plain, is new, or comes again in the rule that it heads."""
    length, tokens = sentence.title_length, sentence.tokens
    title, body = tokens.symbols[:length], tokens.symbols[length + 1 : -1]
    if len(title) == 1 and title[0].isdigit():
        return True  # the number of an item in a list
    new = [word for symbol, word in zip(title, tokens.values, strict=False) if symbol == UNKNOWN]
    if len(new) > _MOST_NEW_WORDS or any(_is_unsafe(word) for word in new):
        return False
    # A new name needs a definition, here or on the next line.
    if (
        new
        and body
        and all(type(finding) is Houses or getattr(finding, "weak", False) for finding in findings)
    ):
        return False
    known = set(title) - {UNKNOWN}
    if "diagonally" in body:
        known -= {"diagonal"}
    if not {"line", "SIZE", "diagonal"}.isdisjoint(body) or states_formula(findings):
        known -= _NAMES
    if states_formula(findings):
        known -= {"anti"}
    colors = set() if COLOR_WORDS.intersection(body) else COLOR_WORDS
    return known.isdisjoint(_CONDITIONS) and known <= _PLAIN.union(body, colors)


def _is_unsafe(word: str) -> bool:
    return (
        not (word.isascii() and word.isalpha())
        or word.endswith(_UNSAFE_ENDINGS)
        or word.startswith(_UNSAFE_STARTS)
    )


def mark_in_title(sentence: ParsedSentence) -> MarkPhrase:
    title = sentence.tokens.symbols[: sentence.title_length]
    nouns = [symbol for symbol in title if symbol in KINDS and symbol != "cell"]
    colors = tuple(symbol for symbol in title if symbol in COLOR_WORDS)
    return MarkPhrase(nouns[-1] if nouns else "", colors)
