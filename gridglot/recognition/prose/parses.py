"""A sentence cut into clauses, in every way that the grammar allows."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from gridglot.parsing import END, UNKNOWN, Matcher, Roles, Tokens
from gridglot.recognition.prose.grammar import Said, english

# After one of these, a clause starts afresh.
BREAKS = frozenset(("colon", "dash", "semicolon", "ie"))
_JOINTS = BREAKS | {"and", "but"}
# These tie a clause with no subject to the one before.
_LINKS = ("where", "repeat")
_TITLE_ENDS = ("colon", "dash")
# A person's name, which has a capital letter, may follow one of these.
_BEFORE_NAMES = frozenset(("greeting", "thanks", "credit", "love"))
_LONGEST_TITLE = 5
# Each is tried only if those before it give no parse.
_TIERS = (("<clause>",), ("<clause>", "<outline>"), ("<clause>", "<outline>", "<relation>"))
_TIER_ROLES: dict[str, Roles] = {"<outline>": (("outline", True),), "<relation>": (("form", "relation"),)}
# Past these, a sentence is no plain statement of rules. They also keep the time linear.
_MOST_TOKENS = 120
_MOST_PARSES = 64
_LONGEST_KEPT = 400
# Digits that an example leaves open, as in "???534".
_BLANKS = re.compile(r"(?<!\?)\?{2,20}(?=[0-9])")
_ASIDE = re.compile(
    r"\(((?:i\.?e|e\.?g|for |such as|digits|not all|no negative)[^()]{0,200})\)(?=[ ,]{1,3}[a-z])",
    re.IGNORECASE,
)
_INNER_BRACKETS = re.compile(r"(?<=\s)\(([^()]{0,200}[a-z+][^()]{0,200})\)")
_ADDRESS = re.compile(
    r"\b(?:https?://|www\.)\S+|\b\w{1,63}\.(?:com|net|org|app|de|io|tv)\b\S*", re.IGNORECASE
)


class Clause(NamedTuple):
    said: Said
    heads: bool  # a colon or dash follows it


Parse = tuple[Clause, ...]


class ParsedSentence(NamedTuple):
    tokens: Tokens
    parses: tuple[Parse, ...]
    title_length: int  # of the tokens before a colon near the start, if there is one
    after_title: tuple[Parse, ...]
    readings: dict[Hashable, Any]  # what it has been found to mean, kept here so that it is forgotten with it

    @property
    def goes_on(self) -> bool:
        """Whether it is in brackets or starts with "i.e.", and so is more on the sentence before."""
        return self.tokens.symbols[0] == "ie" or self.tokens.words[:1] == ["("]


def parse_sentence(text: str) -> ParsedSentence:
    """Setters repeat each other, so short sentences are remembered."""
    return _remembered(text) if len(text) <= _LONGEST_KEPT else _parse(text)


def _parse(text: str) -> ParsedSentence:
    if "??" in text:
        text = _BLANKS.sub(" ", text)
    if "/" in text or "." in text[:-1]:
        text = _ADDRESS.sub(" website ", text)
    grammar = english()
    tokens = grammar.lexicon.tokens(text)
    symbols = tokens.symbols
    title = next((at for at, symbol in enumerate(symbols[: _LONGEST_TITLE + 1]) if symbol in _TITLE_ENDS), 0)
    if len(symbols) > _MOST_TOKENS or _has_stray_word(text, tokens, title) or _is_left_open(tokens):
        return ParsedSentence(tokens, (), 0, (), {})
    matcher = Matcher(grammar, tokens)
    for names in _TIERS:
        cutter = _Cutter(matcher, names)
        parsed = ParsedSentence(tokens, cutter.parses(0), title, cutter.parses(title) if title else (), {})
        if parsed.parses or parsed.after_title:
            return parsed
    if symbols[0] == "eg" and (plain := _INNER_BRACKETS.sub(r", \1, ", text)) != text:
        # The whole sentence is the example, so a bracket in it does not end it.
        return _parse(plain)
    if aside := _ASIDE.search(text):
        # A clause in brackets may break into another. It is read as if it came after it.
        moved = _parse(f"{text[: aside.start()]} {text[aside.end() :].rstrip('. ')}; {aside[1]}")
        return moved if moved.parses or moved.after_title else parsed
    return parsed


def _has_stray_word(text: str, tokens: Tokens, title: int) -> bool:
    """Past the title, a word that we don't know can only be a person's name, or part of an invitation to a website."""
    symbols = tokens.symbols
    if UNKNOWN not in symbols[title:]:
        return False
    if symbols[0] == "invitation" and symbols[-2] == "website":
        return False
    strays = (
        word for symbol, word in zip(symbols[title:], tokens.values[title:], strict=True) if symbol == UNKNOWN
    )
    return _BEFORE_NAMES.isdisjoint(symbols) or any(word in text for word in strays)


def _is_left_open(tokens: Tokens) -> bool:
    """Neither "not always" nor "not both" is a ban."""
    always = english().lexicon.flags["always"]
    return "not" in tokens.symbols and any(
        symbol == "not" and flags & always
        for symbol, flags in zip(tokens.symbols, tokens.flags[1:], strict=False)
    )


_remembered = lru_cache(maxsize=512)(_parse)


class _Cutter:
    def __init__(self, matcher: Matcher, names: tuple[str, ...]) -> None:
        self._matcher, self._names = matcher, names
        self._symbols, self._flags = matcher.tokens.symbols, matcher.tokens.flags
        flags = matcher.grammar.lexicon.flags
        self._pauses = flags["pause"] | flags["close"] | flags["stop"]
        self._either, self._existence = flags["either"], flags["either"] | flags["there"]
        self._dead_ends: set[tuple[int, bool]] = set()

    def parses(self, start: int) -> tuple[Parse, ...]:
        found = tuple(islice(self._from(start, afresh=True), _MOST_PARSES + 1))
        return found if len(found) <= _MOST_PARSES else ()

    def _from(self, start: int, *, afresh: bool) -> Iterator[Parse]:
        symbols, key = self._symbols, (start, afresh)
        if key in self._dead_ends:
            return
        self._dead_ends.add(key)
        while symbols[start] in _JOINTS:
            afresh |= symbols[start] in BREAKS
            start += 1
        # "i.e." may also be the start of an example.
        starts = [start - 1, start] if start and symbols[start - 1] == "ie" else [start]
        if symbols[start] == END:
            if afresh or start == key[0]:
                self._dead_ends.discard(key)
                yield ()
            return
        for end, roles in self._clauses(starts):
            follower = symbols[end]
            breaks = follower == END or follower in BREAKS
            if not (
                breaks
                or follower in _JOINTS
                or follower in ("eg", "where")
                or self._flags[end] & self._pauses
            ):
                continue
            # Else "Arrows and thermos increase" would be a name and a statement.
            is_bare = ("bare", True) in roles
            if is_bare and not (afresh and (breaks or self._flags[end] & self._pauses)):
                continue
            # A clause with no subject goes on from the last one, and is no heading.
            if ("fragment", True) in roles and (
                follower in _TITLE_ENDS or not (afresh or symbols[start] in _LINKS)
            ):
                continue
            for rest in self._from(end, afresh=False):
                if is_bare and not breaks and rest and "named" in rest[0].said:
                    continue  # one list of names, which is a single clause
                self._dead_ends.discard(key)
                yield (Clause(Said(roles), follower in _TITLE_ENDS), *rest)

    def _clauses(self, starts: list[int]) -> Iterator[tuple[int, Roles]]:
        taken: set[tuple[int, int]] = set()
        for name in self._names:
            for at in starts:
                # "Either digit ..." speaks of just one, and so may "There are digits ..." before an outline.
                if self._flags[at] & (self._existence if name == "<outline>" else self._either):
                    continue
                for end, roles in self._matcher.matches(name, at):
                    if name != "<relation>":
                        taken.add((at, end))
                    elif (at, end) in taken:
                        continue  # the same words would get two formulas
                    yield end, roles + _TIER_ROLES.get(name, ())
