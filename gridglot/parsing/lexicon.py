"""Text to tokens, by a lexicon that is written as data.

A line of a lexicon is a symbol and its spellings: `adjacent: adjacent neighbouring next_to`. An underscore
joins the words of a phrase, and the longest phrase wins. Several symbols may stand before the colon, as in
`not necessarily: need_not`. Spellings after `^name:` give no token, and a pattern can ask whether one came
just before a token. A word after `=:` is its own symbol. In a line such as `digit <- digit_in_cell`, the
phrases are of symbols, and each is shortened to the one before the arrow. A line that starts with `#` is a
comment.

Figures need no entry. A number up to 10 is its own symbol; the other symbols are NUMBER, SIZE (3x3), RATIO
(1:2), ORDINAL (2nd), CELL (r1c1), GROUP (numbers in brackets, or anything in braces) and CELLS (cells in
brackets). An emoji is a PICTURE. Any other word or sign is UNKNOWN, so nothing is thrown away.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from gridglot.parsing.spelling import Speller
from gridglot.schema.cells import parse_cell

UNKNOWN = "UNKNOWN"
PICTURE = "PICTURE"
END = "END"
FIGURES = ("NUMBER", "SIZE", "RATIO", "ORDINAL", "CELL", "GROUP", "CELLS")
_LARGEST_OWN_SYMBOL = 10
_LONGEST_WORD = 24
_ENDINGS = (
    ("'s", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"),
)  # fmt: skip
_SHORTEST_STEM = 3
_TIDY = str.maketrans(
    dict.fromkeys("’‘´`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("–‐‑−", "-")
    | {"×": "x", "—": " - ", "∶": ":"}
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufe0f\ufeff", "")
)
_INTEGER = r"[0-9]{1,10}"
_CELL = r"r-?[0-9]{1,3}c-?[0-9]{1,3}"
_TOKEN = re.compile(
    # A hyphen that joins words, and stars or quotation marks round a word, are only spelling.
    # The first choice in each half is a short cut for a plain word.
    r"(?> ?(?=[a-z])"
    r"|(?:\s|(?<=\w)-(?=[^\W\d])|(?<=[^\W\d])-(?=\d)|[\"'_]|\*(?=[^\W\d])|(?<=[^\W\d])\*)*+)"
    rf"([a-z]++(?=[ ,.])|{_CELL}\b|[^\W\d_]++(?:'(?:s|t|re|ll|ve|m|d)\b)?"
    rf"|{_INTEGER} ?(?:x|by) ?{_INTEGER}(?![0-9])|{_INTEGER} ?: ?{_INTEGER}(?![0-9])|[0-9]+\.[0-9]+"
    r"|[0-9]++(?:(?:st|nd|rd|th|'?s)\b)?|(?<![\w)])(?<![0-9] )-[0-9]++"
    rf"|\{{[^{{}}]*+\}}|[(\[](?:{_CELL}(?:, ?)?)++[)\]]"
    r"|[(\[] ?[0-9](?:[-0-9, /]|or |and )*+[)\]]|[<>]=|->|=>|--|\S|$)"
)
_FIGURE = re.compile(
    rf"(?P<NUMBER>-?{_INTEGER})(?:'?s)?|(?P<ORDINAL>{_INTEGER})(?:st|nd|rd|th)|(?P<CELL>{_CELL})"
    rf"|(?P<SIZE>{_INTEGER} ?(?:x|by) ?{_INTEGER})|(?P<RATIO>{_INTEGER} ?: ?{_INTEGER})"
    rf"|[(\[](?P<CELLS>r.*)[)\]]|[({{\[](?P<GROUP>.*)[)}}\]]",
    re.DOTALL,
)

# Each symbol that a word gives, with its value; or the flag of a word that gives none.
_Entry = tuple[tuple[str, Any], ...] | int


@dataclass(slots=True)
class Tokens:
    """Parallel lists that finish with END. `words` is the text as it was cut up, in lower case."""

    symbols: list[str]
    values: list[Any]  # a figure's value, an unknown word's spelling, or else the symbol
    flags: list[int]  # of the words just before it that gave no token
    words: list[str]


class Lexicon:
    def __init__(self, source: str) -> None:
        self.flags: dict[str, int] = {}
        self.symbols = {UNKNOWN, PICTURE, END, *FIGURES, *map(str, range(_LARGEST_OWN_SYMBOL + 1))}
        self._words: dict[str, _Entry] = {}
        # By their first word, and then their second.
        self._phrases: dict[str, dict[str, list[tuple[list[str], _Entry]]]] = {}
        # By their last symbol and the one before: all but the last, and the one that stands for them all.
        self._shortenings: dict[str, dict[str, list[tuple[list[str], str]]]] = {}
        for short, phrases_text in re.findall(r"(?m)^(\w+) <- (.*)", source):
            for *before, last in (phrase.split("_") for phrase in phrases_text.split()):
                self._shortenings.setdefault(last, {}).setdefault(before[-1], []).append((before, short))
            self.symbols.add(short)
        for spelling, entry in self._entries(source):
            words = spelling.split("_")
            if len(words) > 1:
                phrases = self._phrases.setdefault(words[0], {}).setdefault(words[1], [])
                phrases.append((words, entry))
                phrases.sort(key=lambda phrase: -len(phrase[0]))
            elif self._words.setdefault(spelling, entry) != entry:
                raise ValueError(f"the lexicon gives {spelling!r} two meanings")
        self._breaking = self.flags.get("pause", 0)
        self._derived = lru_cache(maxsize=8192)(self._derive)

    def _entries(self, source: str) -> Iterator[tuple[str, _Entry]]:
        for line in source.split("\n"):
            name, _, spellings = line.partition(": ")
            if not spellings or line.startswith("#"):
                continue
            entry: _Entry
            if name.startswith("^"):
                entry = sum(self.flags.setdefault(flag[1:], 1 << len(self.flags)) for flag in name.split())
            else:
                entry = tuple(_figure(symbol) or (symbol, symbol) for symbol in name.split())
            for spelling in spellings.split():
                if name == "=":
                    entry = ((spelling, spelling),)
                if not isinstance(entry, int):
                    self.symbols.update(symbol for symbol, _ in entry)
                yield spelling, entry

    def tokens(self, text: str) -> Tokens:
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text.translate(_TIDY)).translate(_TIDY)
        words = list(filter(None, _TOKEN.findall(text.lower().replace("`", "'"))))
        symbols: list[str] = []
        values: list[Any] = []
        flags: list[int] = []
        known, phrases, shortenings = self._words, self._phrases, self._shortenings
        flag = resume = 0
        following = [*words[1:], ""]
        for index, word in enumerate(words):
            if index < resume:
                continue
            entry = known.get(word)
            if word in phrases and following[index] in phrases[word]:
                for phrase, meaning in phrases[word][following[index]]:
                    if words[index : index + len(phrase)] == phrase:
                        entry, resume = meaning, index + len(phrase)
                        break
            if entry is None:
                entry = self._derived(word) if len(word) <= _LONGEST_WORD else _unlisted(word)
            if isinstance(entry, int):
                flag |= entry
                continue
            for symbol, value in entry:
                # A word with the flag `pause` ends a phrase.
                if symbol in shortenings and symbols and not flag & self._breaking:
                    for before, short in shortenings[symbol].get(symbols[-1], ()):
                        if symbols[-len(before) :] == before:
                            symbol = value = short
                            flag = flags[-len(before)]
                            del symbols[-len(before) :], values[-len(before) :], flags[-len(before) :]
                            break
                symbols.append(symbol)
                values.append(value)
                flags.append(flag)
                flag = 0
        return Tokens([*symbols, END], [*values, END], [*flags, flag], words)

    def _derive(self, word: str) -> _Entry:
        """A word that has no entry may be an inflection or a misspelling of one that has."""
        if not word[0].isalpha() or word[-1].isdigit():
            return _unlisted(word)
        for ending, restored in _ENDINGS:
            stem = word.removesuffix(ending) + restored
            if word.endswith(ending) and len(stem) >= _SHORTEST_STEM and type(self._words.get(stem)) is tuple:
                return self._words[stem]
        corrected = self._speller.corrected(word)
        if corrected is None:
            return _unlisted(word)
        return self._words.get(corrected) or self._words[corrected[:-1]]

    @cached_property
    def _speller(self) -> Speller:
        return Speller(word for stem in self._words for word in (stem + "s", stem))


def _unlisted(word: str) -> _Entry:
    is_picture = unicodedata.category(word[0]) == "So"
    return (_figure(word) or (PICTURE if is_picture else UNKNOWN, word),)


def _figure(word: str) -> tuple[str, Any] | None:
    found = _FIGURE.fullmatch(word)
    if found is None or found.lastgroup is None:
        return None
    symbol, text = found.lastgroup, found[found.lastgroup]
    if symbol == "NUMBER":
        return str(int(text)) if 0 <= int(text) <= _LARGEST_OWN_SYMBOL else symbol, int(text)
    if symbol == "ORDINAL":
        return symbol, int(text)
    if symbol == "CELL":
        return symbol, parse_cell(text)
    if symbol == "CELLS":
        return symbol, tuple(map(parse_cell, re.findall(_CELL, text)))
    if symbol == "GROUP":
        return symbol, text.strip()
    return symbol, tuple(map(int, re.findall(_INTEGER, text)))
