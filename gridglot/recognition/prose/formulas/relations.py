"""Sentences that compare quantities. Their productions build the formula; this checks that it suits its marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gridglot.parsing import Roles
from gridglot.recognition import adapters
from gridglot.recognition.claims import Meaning, Unmarked
from gridglot.recognition.prose.formulas.claims import OfLength, names_in, on_marks
from gridglot.recognition.prose.formulas.parts import UnclearError, built
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.mark_phrases import MarkPhrase, one_phrase
from gridglot.recognition.prose.notes import Finding, notes_in
from gridglot.recognition.prose.statements import IN_ONE_CELL, Context
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Grid
from gridglot.schema.marks import MarkKind

_MARKS = ("mark", "also")
_OF_A_MARK = frozenset(("cells", "cell", "clue", "marks", "direction"))
_OWN = re.compile(r"\bown\b")
_CELLS = re.compile(r"\bcells\b")
_BLOCK = (3, 3)


def read_relation(clause: Said, context: Context, grid: Grid) -> tuple[list[Finding], MarkPhrase] | None:
    """What a clause claims, and the marks that it speaks of."""
    said = Said(tuple(_flattened(clause.roles)))
    mark = _mark(said, context)
    if mark is None or not _is_clear(said, mark, grid):
        return None
    try:
        holds = built(clause.roles, _self(said, mark))
    except UnclearError:
        return None
    findings = notes_in(said)
    for each in (mark, *map(MarkPhrase.of, said.all("also"))):
        if (claims := _claims(" and ".join([*said.all("also-holds"), holds]), said, each)) is None:
            return None
        findings += claims
    return findings, mark


def _flattened(roles: Roles) -> Iterator[tuple[str, Any]]:
    """The roles of a clause and of all its phrases, but for those inside a mark."""
    for name, value in roles:
        if name not in _MARKS and type(value) is tuple and type(next(iter(value), ())) is tuple:
            yield from _flattened(value)
        else:
            yield name, value


def _mark(said: Said, context: Context) -> MarkPhrase | None:
    phrases = [*map(MarkPhrase.of, said.all("mark")), *(MarkPhrase(noun) for noun in said.all("noun"))]
    if _is_of_a_bulb(said):
        phrases = [phrase for phrase in phrases if phrase != MarkPhrase("circle")] or [MarkPhrase("thermo")]
    if not phrases and ("same-subject" in said or "of" in said) and context.near:
        return context.mark
    own = one_phrase(phrases)
    return (own and own.noun and (context.near or own.referring) and own.joined(context.mark)) or own


def _is_of_a_bulb(said: Said) -> bool:
    """A circle with "its line" is drawn as a thermometer is."""
    nouns = [MarkPhrase.of(roles).noun for roles in said.all("mark")]
    return "in-bulb" in said or ("anchored" in said and nouns[:1] == ["circle"] and "line" in nouns)


def _is_clear(said: Said, mark: MarkPhrase, grid: Grid) -> bool:
    is_one_cell = mark.noun in IN_ONE_CELL or mark.noun == "arrow"
    unclear = (
        any(mark.noun not in nouns.split() for nouns in said.all("of")),
        # "A cage shows ..." speaks of its clue, and "a line is odd" may speak of its total.
        "whole" in said and not is_one_cell,
        "joins" in said and "negated" in said,
        "holders" in said and (bool(mark.noun) or said.last("holders") not in grid.digits),
        any(not 0 < place <= min(grid.rows, grid.cols) for place in said.all("place")),
        "odd-size" in said and not grid.rows % 2 == grid.cols % 2 == 1,
        said.last("block", _BLOCK) != _BLOCK,
        len(set(said.all("on"))) > 1,
        # Nothing is written into a dot, and the digits on a line may or may not take in its circles.
        "anchored" in said and "dot" in said.all("on"),
        "own-mark" in said and "self" not in said and (bool(mark.ends) or "circle-line" in said.all("on")),
    )
    return not any(unclear)


def _self(said: Said, mark: MarkPhrase) -> str | None:
    """How a list takes in or leaves out the digit that the sentence is about; None if that is not said."""
    if ways := set(said.all("self")):
        return ways.pop() if len(ways) == 1 else None
    return "" if "usual" in said or ("own-mark" in said and not _is_of_a_bulb(said)) else None


def _claims(holds: str, said: Said, mark: MarkPhrase) -> Sequence[Finding] | None:
    names = names_in(holds)
    if ("own" in names) != ("anchored" in said) and "in-bulb" not in said:
        return None
    if not mark.noun:
        if "holders" in said:
            holds = f"all({holds} for own in grid if own == {said.last('holders')})"
        elif "own" in names:
            return None
        return (
            [Unmarked(FormulaRule, {"holds": holds}, loose=False)] if names.isdisjoint(_OF_A_MARK) else None
        )
    kinds: tuple[MarkKind, ...] = tuple(said.all("on")[:1])
    if mark.noun == "arrow":
        # Only a small arrow has one digit and a direction.
        if "direction" not in names:
            return None
        fields = {"holds": _OWN.sub("cell", holds)}
        return [Meaning(FormulaRule, mark.selector("cell-arrow"), fields, adapters.lone_arrows)]
    if "circle-line" in kinds and "own" not in names:
        holds = f"all({_CELLS.sub('p', holds)} for p in paths)"
    length = said.last("length", 0)
    if _is_of_a_bulb(said):
        kinds, holds = kinds or ("thermometer",), _OWN.sub("cell", holds)
    elif "own" in names and mark.noun in ("line", "thermo"):
        holds = f"all({holds} for own in cells)"
    elif "own" in names:
        if mark.noun not in IN_ONE_CELL and mark.noun != "cage":
            return None
        # "The digit in a cage" leaves no doubt only if the cage has one cell.
        holds, length = _OWN.sub("cell", holds), int(mark.noun == "cage")
    elif names.isdisjoint(_OF_A_MARK):
        return None
    # A cage or thermometer that is only a frame for one digit has no rule of its own.
    defines = length == 1 or ("thermometer" in kinds and mark.noun == "line")
    meaning, *others = on_marks(holds, mark, kinds, defines=defines)
    assert type(meaning) is Meaning and meaning.adapter
    if length:
        meaning = replace(meaning, adapter=OfLength(meaning.adapter, length))
    elif "by-color" in said:
        meaning = replace(meaning, adapter=adapters.marks_of_clear_colors)
    return [meaning, *others]
