"""A recipe's text to its one meaning. Its stated length and its example are checks on that."""

import re
from itertools import groupby

from gridglot.rules.values import ValueModifier
from gridglot.schema import Board, GridglotError
from gridglot.verification.codes.kinds import kind_in
from gridglot.verification.codes.reading import (
    Phrase,
    Reading,
    Unclear,
    readings_of,
    refusal,
    tokens_of,
    unclear,
)
from gridglot.verification.codes.recipe import Recipe
from gridglot.verification.codes.scope import parts_of

_SIGNS = {
    **dict.fromkeys(("dash", "hyphen"), "-"),
    **dict.fromkeys(("slash", "slash-word"), "/"),
    **dict.fromkeys(("pipe", "pipe-word"), "|"),
    **dict.fromkeys(("comma", "comma-word", "commas"), ","),
    **dict.fromkeys(("space", "spaces"), " "),
    "underscore": "_",
    "dot": ".",
    "stop": ";",
}
_PLURAL_SIGNS = ("commas", "spaces")


def recipe_from(text: str, board: Board) -> Recipe:
    """Longer phrases come first: "row 2 from the bottom" is one phrase, and not a row and a direction."""
    tokens = tokens_of(text)
    if "value" in tokens.symbols and board.rules_of(ValueModifier):
        raise unclear('in this puzzle a value may differ from the digit; say "digits" if those are meant')
    problems: list[GridglotError] = []
    for _, readings in groupby(readings_of(tokens), key=len):
        meanings: list[Recipe] = []
        for reading in readings:
            try:
                meanings.append(_meaning(reading, board))
            except Unclear:
                raise
            except GridglotError as problem:
                problems.append(problem)
        if any(meaning != meanings[0] for meaning in meanings):
            raise unclear('its words can be grouped in two ways; put "then" between its parts')
        if meanings:
            return meanings[0]
    raise problems[0]


def _meaning(reading: Reading, board: Board) -> Recipe:
    recipe = Recipe(parts_of(reading, board))
    for phrase in reading:
        if phrase.name == "legend":
            kind = None if "otherwise" in phrase else kind_in(phrase, board)
            if recipe.legend.setdefault(kind, _sign(phrase)) != _sign(phrase):
                raise refusal("it gives two signs for the same kind of cell; keep one")
        elif phrase.name == "separator":
            _set_separator(recipe, phrase)
        elif phrase.name == "units":
            recipe.units_only = True
    if recipe.legend.keys() == {None}:
        raise refusal('it gives a sign for the other cells only; word it like "S for shaded, U otherwise"')
    _set_border_mark(recipe, [phrase for phrase in reading if phrase.name == "border"])
    _check_lengths(recipe, reading)
    for phrase in reading:
        if phrase.name == "example":
            _check_example(recipe, phrase)
    return recipe


def _sign(phrase: Phrase) -> str:
    first, *others = (_SIGNS.get(sign, str(sign)) for sign in phrase.all("sign"))
    if other := next((sign for sign in others if sign != first), None):
        raise refusal(f"it gives both {first!r} and {other!r} for the same thing; keep one")
    return first


def _set_border_mark(recipe: Recipe, phrases: list[Phrase]) -> None:
    if not phrases:
        return
    marks = {_sign(phrase) for phrase in phrases if "sign" in phrase}
    if len(marks) != 1:
        raise refusal(
            'it speaks of regions without one mark for their borders; add: with "-" at region borders'
        )
    if any(part.only or part.measure for part in recipe.parts):
        raise unclear("it both leaves cells out and marks borders, so it is unclear where marks go")
    recipe.border_mark = marks.pop()
    recipe.borders_of_boxes = any("boxes" in phrase for phrase in phrases)


def _set_separator(recipe: Recipe, phrase: Phrase) -> None:
    between = phrase.get("between")
    lines = [line for part in recipe.parts for line in part.lines]
    one_entry_each = all(len(line) == 1 for line in lines) or all(part.measure for part in recipe.parts)
    if not between and len(lines) > 1 and not one_entry_each and phrase.get("sign") in _PLURAL_SIGNS:
        raise unclear('its separators may stand between digits or between lines; add "between the rows"')
    if between == "entries" or (not between and len(lines) == 1):
        recipe.between_entries = _sign(phrase)
        recipe.between_lines = recipe.between_lines or _sign(phrase)
    else:
        recipe.between_lines = _sign(phrase)


def _check_lengths(recipe: Recipe, reading: Reading) -> None:
    """With a choice of cells or a measure, a length is true of one answer only."""
    if any(part.only or part.measure for part in recipe.parts):
        return
    lengths = [[len(line[slice(*part.kept)]) for line in part.lines] for part in recipe.parts]
    sizes = list(map(sum, lengths))
    has_marks = recipe.border_mark or recipe.between_lines
    before = 0
    for phrase in reading:
        before += phrase.name in ("lines", "every", "diagonal", "cells")
        if phrase.name != "length" or (has_marks and "characters" in phrase):
            continue
        stated = phrase.get("number")
        beside = sizes[max(0, min(before, len(sizes)) - 1) : before + 1]
        if stated not in (sum(sizes), *beside) and not any(stated in part for part in lengths):
            raise refusal(f"it asks for {stated} digits, but the cells that it names are {sum(sizes)}")


def _check_example(recipe: Recipe, phrase: Phrase) -> None:
    """A sign in a sample must be one that the words ask for. An example in words is not checked."""
    sample = ""
    for token in phrase.all("shown"):
        shown = _SIGNS.get(token, str(token))
        sample += f" {shown}" if sample[-1:].isalnum() and shown[:1].isalnum() else shown
    if re.search("[a-wyz]", sample.lower()):
        return
    asked = (recipe.border_mark, recipe.between_lines, recipe.between_entries, *recipe.legend.values())
    if extra := set(sample.strip(" ,.")).difference("0123456789xX", *asked):
        raise refusal(f"its example has {min(extra)!r} in it, and its words don't say where that goes")
