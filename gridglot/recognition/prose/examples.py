"""Whether the figures of an example go against the rule that it illustrates."""

import re
from collections.abc import Iterator, Sequence

from gridglot.parsing import Tokens
from gridglot.recognition.claims import Meaning
from gridglot.recognition.prose.notes import Finding, Name
from gridglot.rules.lines import Palindrome, Renban, Whisper
from gridglot.rules.pairs import Difference, Ratio
from gridglot.rules.tipped_lines import Between, SlowThermo, Thermo
from gridglot.schema import Board, Grid

# The rules that can be tried on a whole line of digits, and on two neighbours.
_OF_LINES = (Thermo, SlowThermo, Whisper, Renban, Palindrome, Between)
_OF_NEIGHBOURS = (Thermo, Whisper, Difference, Ratio)
_DENIALS = frozenset(("not", "no", "invalid"))
# These are matched against symbols, with each figure written out.
_ADDITION = re.compile(r"(?<!plus )\b(\d+(?: plus \d+)+) (?:equal|gives) (\d+)\b(?! plus)")
_CAGE_TOTAL = re.compile(r"(?<!length )\b(\d+) cage (?:may |would )?sum to (\d+)")
_LINE = re.compile(r"\b(?:\d(?: dash \d){2,}|\d{3,9})\b|^\d(?: \d){2,8}$")
_NEIGHBOURS = re.compile(
    r"\b(\d) (?:may )?(?:adjacent|joined) to (\d)\b|\b(\d) and (\d) (?:may )?(?:adjacent|joined)"
)


def contradicts(tokens: Tokens, findings: Sequence[Finding], grid: Grid) -> bool:
    """An example may show any one of the rules in `findings`, so it must break them all."""
    shown = _allowed_case(tokens)
    if any(sum(map(int, parts.split(" plus "))) != int(total) for parts, total in _ADDITION.findall(shown)):
        return True
    if any(clue != total for clue, total in _CAGE_TOTAL.findall(shown)):
        return True
    claims = (finding.claim if type(finding) is Name else finding for finding in findings)
    meanings = [claim for claim in claims if type(claim) is Meaning]
    return bool(meanings) and any(
        all(
            meaning.rule in rules and _breaks(meaning, digits, grid)
            for meaning in meanings
            for digits in orders
        )
        for rules, orders in _cases(shown)
    )


def _allowed_case(tokens: Tokens) -> str:
    """The part of the example that shows what is allowed: all of it, or what comes before "but not"."""
    start = tokens.symbols.index("eg") + 1
    symbols, values = tokens.symbols[start:-1], tokens.values[start:-1]
    if "but" in symbols:
        symbols = symbols[: symbols.index("but")]
    if not _DENIALS.isdisjoint(symbols):
        return ""
    return " ".join(
        str(value) if symbol == "NUMBER" else symbol for symbol, value in zip(symbols, values, strict=False)
    )


def _cases(shown: str) -> Iterator[tuple[tuple[type, ...], list[list[int]]]]:
    """The rules that each case can be tried on, and the orders in which its digits may stand."""
    for line in _LINE.findall(shown):
        yield _OF_LINES, [[int(digit) for digit in line if digit.isdigit()]]
    for groups in _NEIGHBOURS.findall(shown):
        pair = [int(digit) for digit in groups if digit]
        yield _OF_NEIGHBOURS, [pair, pair[::-1]]


def _breaks(meaning: Meaning, digits: list[int], grid: Grid) -> bool:
    cells = grid.cells[: len(digits)]
    if meaning.rule is None or len(cells) < len(digits):
        return False
    try:
        rule = meaning.rule.model_validate({**meaning.fields, "cells": cells})
    except ValueError:
        return False  # binding reports a rule that cannot be made
    return any(rule.check(Board(grid, digits=dict(zip(cells, digits, strict=True)))))
