"""The regular expression of a .Regex constraint as a state machine. Python's own engine never sees it."""

import base64
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gridglot.formats.iss.packing import Nfa
from gridglot.formats.iss.text import TITLE
from gridglot.schema.limits import MAX_DEPTH, over_limit

MAX_PATTERN = 500  # characters, once each counted repeat is written out
_TOKEN = re.compile(r"\[[^\]]*+\]|\{[0-9]{1,4}+(?:,[0-9]{0,4}+)?\}|.")
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_BASE = 36  # A is 10


class _Piece(NamedTuple):
    """A part of the pattern. Each character of a pattern is a state, which is entered by matching it."""

    first: frozenset[int] = frozenset()
    last: frozenset[int] = frozenset()
    may_be_empty: bool = True


def pattern_machine(argument: str, digits: Sequence[int]) -> Nfa:
    """Raises ValueError for a pattern that makes no sense."""
    is_quoted = "%" in argument  # as early versions wrote it
    pattern = unquote(argument) if is_quoted else base64.urlsafe_b64decode(argument + "==").decode("latin-1")
    return _PatternParser("".join(pattern.split()), digits).machine()


class _PatternParser:
    def __init__(self, pattern: str, digits: Sequence[int]) -> None:
        self.digits = digits
        self.parts_read = 0
        _check_length(len(pattern))
        self.tokens: list[str] = [*_TOKEN.findall(pattern), ""]
        self.at = 0
        self.symbols: list[set[int]] = [set()]  # by state; 0 is the start
        self.follows: list[set[int]] = [set()]

    def machine(self) -> Nfa:
        start = frozenset({0})
        whole = self._joined(_Piece(start, start, may_be_empty=False), self._alternatives(0))
        if self.tokens[self.at]:
            raise ValueError("its pattern has a bracket too many")
        machine = Nfa({0}, set(whole.last))
        for state, targets in enumerate(self.follows):
            for target in targets:
                for symbol in self.symbols[target]:
                    machine.add(state, symbol, target)
        return machine

    def _take(self) -> str:
        if not (token := self.tokens[self.at]):
            raise ValueError("its pattern lacks a closing bracket")
        self.at += 1
        return token

    def _joined(self, left: _Piece, right: _Piece) -> _Piece:
        for state in left.last:
            self.follows[state] |= right.first
        return _Piece(
            left.first | right.first if left.may_be_empty else left.first,
            left.last | right.last if right.may_be_empty else right.last,
            left.may_be_empty and right.may_be_empty,
        )

    def _alternatives(self, depth: int) -> _Piece:
        if depth > MAX_DEPTH:
            raise ValueError("its pattern has too many brackets inside each other")
        found = self._sequence(depth)
        while self.tokens[self.at] == "|":
            self._take()
            other = self._sequence(depth)
            found = _Piece(
                found.first | other.first, found.last | other.last, found.may_be_empty or other.may_be_empty
            )
        return found

    def _sequence(self, depth: int) -> _Piece:
        found = _Piece()
        while self.tokens[self.at] not in ("", "|", ")"):
            found = self._joined(found, self._repeated(depth))
        return found

    def _repeated(self, depth: int) -> _Piece:
        """A counted repeat reads its part again for each copy."""
        start = self.at
        copies = [self._single(depth)]
        if self.tokens[self.at] not in _REPEATS and not self.tokens[self.at].startswith("{"):
            return copies[0]
        least, most = _repeat_counts(self._take())
        end = self.at
        while len(copies) < (most or least):
            self.at = start
            copies.append(self._single(depth))
        self.at = end
        if most is None:
            self._joined(copies[-1], copies[-1])
        found = _Piece()
        for number, copy in enumerate(copies[:most]):
            found = self._joined(found, copy if number < least else copy._replace(may_be_empty=True))
        return found

    def _single(self, depth: int) -> _Piece:
        self.parts_read += 1
        _check_length(self.parts_read)
        token = self._take()
        if token == "(":
            inner = self._alternatives(depth + 1)
            self._take()
            return inner
        self.symbols.append(self._matched(token))
        self.follows.append(set())
        state = frozenset({len(self.symbols) - 1})
        return _Piece(state, state, may_be_empty=False)

    def _matched(self, token: str) -> set[int]:
        if token == ".":
            return set(range(len(self.digits)))
        is_negated = token.startswith("[^")
        listed = token.removeprefix("[^").removeprefix("[").removesuffix("]")
        if not re.fullmatch(r"(?:[0-9A-Za-z](?:-[0-9A-Za-z])?)++", listed):
            raise ValueError(f"its pattern has {token[:20]!r} where a digit should be")
        runs = re.findall(r"(.)(?:-(.))?", listed)
        named = {d for low, high in runs for d in range(int(low, _BASE), int(high or low, _BASE) + 1)}
        return {symbol for symbol, digit in enumerate(self.digits) if (digit in named) != is_negated}


def _repeat_counts(token: str) -> tuple[int, int | None]:
    if token in _REPEATS:
        return _REPEATS[token]
    least, comma, most = token.strip("{}").partition(",")
    if not least or (most and int(most) < int(least)):
        raise ValueError(f"its pattern has the repeat {token}, which gives no count")
    if not comma:
        return int(least), int(least)
    return int(least), int(most) if most else None


def _check_length(length: int) -> None:
    if length > MAX_PATTERN:
        raise over_limit(
            f"a pattern in the {TITLE} text", MAX_PATTERN, "characters, with repeats written out"
        )
