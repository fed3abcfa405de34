"""What a sentence that we don't understand may alter, judged by its words alone."""

import re
from itertools import pairwise

from gridglot.parsing import UNKNOWN, Tokens
from gridglot.recognition.claims import Scope
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.schema import Grid
from gridglot.schema.marks import MarkKind

_LINE_NAMES = "whisper renban palindrome entropic modular zipper nabner segment".split()
# The marks that a word may name.
NOUNS: dict[str, tuple[MarkKind, ...]] = {
    "line": ("line", "circle-line", "diamond-line", "diagonal", "border", "thermometer", "pointer"),
    "thermo": ("thermometer",),
    "arrow": ("arrow", "pointer", "cell-arrow", "outside-arrow", "inequality", "maximum", "minimum"),
    "dot": ("dot",),
    "square": ("square", "shaded"),
    "diamond": ("diamond", "diamond-line"),
    "diagonal": ("diagonal", "outside-arrow"),
    "outside": ("outside", "outside-arrow"),
    "killer": ("cage", "outside-arrow"),
    "kropki": ("dot",),
    "bulb": ("thermometer", "arrow"),
    "pill": ("arrow", "pill"),
    "quadruple": ("quadruple",),
    **dict.fromkeys(("cage", "caged"), ("cage",)),
    **dict.fromkeys(("circle", "circled"), ("circle", "quadruple", "dot", "circle-line", "arrow")),
    **dict.fromkeys(("inequality", "sign"), ("inequality", "letter")),
    **dict.fromkeys(("x", "v", "xv", "letter"), ("letter",)),
    **dict.fromkeys(("magic", "clone", "fortress"), ("shaded", "maximum")),
    **dict.fromkeys(("sandwich", "skyscraper", "room"), ("outside",)),
    **dict.fromkeys(_LINE_NAMES, ("line",)),
}
# A sentence is in another language if over this share of its words, and over this many, are unknown.
_FOREIGN_SHARE = 0.5
_FOREIGN_WORDS = 3


def _with_plurals(words: str) -> frozenset[str]:
    return frozenset(word + plural for word in words.split() for plural in ("", "s"))


# Words by which a sentence may change what digits are worth, or whether clues can be believed.
_WORTH = _with_plurals(
    """doubler doubled doubling halver halved halve halving tripler tripled negator negated negate multiplier
    modifier modified modify modifies worth counts counted treated liar lie lying false wrong wrogn incorrect
    incorrectly invalid broken truth fake faulty imposter impostor cipher ciphered encoded encrypted substituted
    schrödinger schrodinger schroedinger zeroed nullifier nullified hot cold mirror mirrored rotate rotated
    rotation shifted shift moved swapped swap misplaced displaced toroidal torus wrap ignore ignored ignoring
    knapp daneben off base modulo evaluated value increased decreased considered purpose vampire repeater copycat
    squared effective contribute exception"""
)
# Words by which it may change which digits go where.
_PLACEMENT = _with_plurals(
    """except exception empty blank missing omitted absent unused deconstruction deconstructed chaos construction
    overlapping overlap samurai gattai grids schrödinger schrodinger schroedinger zero letters quattroquadri
    squishdoku sudokus instead"""
)
# The words among those that do so even in a sentence on some mark.
_OTHER_DIGITS = _with_plurals(
    "schrödinger schrodinger schroedinger deconstruction samurai gattai quattroquadri squishdoku"
)
# Words by which it may say that the givens are not what or where they seem.
_CHANGE = _with_plurals(
    """move moved moving shift shifted slide slid rotate rotated swap swapped misplaced displaced wrong wrogn
    incorrect false lie lying liar fake knapp off cipher ciphered encoded mirrored reflected replaced change
    changed fall fallen"""
)
_HOUSES = frozenset(("row", "column", "box", "region", "sudoku"))
_EXCEPTIONS = _with_plurals("except exception unless instead")
_GAPS = _with_plurals("empty blank missing omitted absent unused deconstruction")
# How many tokens away a word may be from the one that it bears on.
_NEAR = 4
_DENIALS = frozenset("not no maynot notall only without non ignored".split())
# With one of these, a sentence has a subject of its own, and is no remark on the rules before it.
_SUBJECTS = _HOUSES | {"knight", "king", "adjacent", "neighbour", "orthogonal", "shade", "unshaded", "fog"}
_RETRACTION = re.compile(
    r"\b(?:kidding|joking|jk|a joke|april fools?|scratch that|never mind|not really|i lied|or do they|exempt"
    r"|(?:forget|disregard|ignore) (?:that|all|everything|the above))\b"
)
_RANGE = re.compile(
    r"\b(?:digit|number|numeral|integer|value)s? (?:\w+ ){0,3}?\(?(\d{1,3}) ?(?:-|to|through) ?(\d{1,3})\b"
)
_AMENDING = frozenset(("may", "maynot", "but"))


def scope_of(tokens: Tokens, grid: Grid) -> Scope:
    said, words = frozenset(tokens.symbols), frozenset(tokens.words)
    foreign = tokens.symbols.count(UNKNOWN) > max(_FOREIGN_SHARE * len(tokens.words), _FOREIGN_WORDS)
    nouns = said.intersection(NOUNS) or ({"line"} if "along" in words else set())
    colors = said & COLOR_WORDS
    of_houses, of_placing = not said.isdisjoint(_HOUSES), not words.isdisjoint(_PLACEMENT)
    amends = not said.isdisjoint(_AMENDING) or not words.isdisjoint(_EXCEPTIONS)
    is_vague = not nouns and ("clue" in said or (not colors and (amends or said.isdisjoint(_SUBJECTS))))
    # "A teal line" is no grey line, thermometer or diagonal.
    by_color = "line" in said and _each_has_color(tokens.symbols, "line")
    nouns = nouns - {"line", *_LINE_NAMES} if by_color else nouns
    return Scope(
        colored_marks=frozenset(NOUNS["line"] if by_color else ()),
        topics=said | {"box"} if "region" in said else said,
        marks=frozenset(kind for word in nouns for kind in NOUNS[word]),
        colors=colors,
        values=foreign or is_vague or _takes_back(tokens) or not words.isdisjoint(_WORTH),
        houses=_alters_houses(tokens, of_marks=bool(nouns) or by_color),
        digits=_names_other_digits(tokens, grid),
        unstated_houses=of_placing or foreign or of_houses or "digit" in said,
        givens=_speaks_of_givens(tokens.words) and not words.isdisjoint(_CHANGE),
    )


def _each_has_color(symbols: list[str], noun: str) -> bool:
    near = 2
    places = (at for at, symbol in enumerate(symbols) if symbol == noun)
    return all(not COLOR_WORDS.isdisjoint(symbols[max(at - near, 0) : at]) for at in places)


def _alters_houses(tokens: Tokens, *, of_marks: bool) -> bool:
    """Whether it goes against a stated "normal sudoku rules apply"."""
    symbols, words = tokens.symbols, tokens.words
    if not _OTHER_DIGITS.isdisjoint(words) or (_takes_back(tokens) and not of_marks):
        return True
    if symbols[:-1] == ["not"] or (symbols[-3:-1] == ["may", "repeat"] and not of_marks):
        return True  # "Not!", or "Sixes may repeat."
    for at, symbol in enumerate(symbols):
        if symbol not in _HOUSES:
            continue
        before, after = symbols[max(at - _NEAR, 0) : at], symbols[at + 1 : at + 1 + _NEAR]
        if "allowed" in before + after and "if" in symbols[:at]:
            continue  # "if sudoku allows" keeps its rules
        if symbol == "sudoku" and not _DENIALS.isdisjoint(before[-2:] + after):
            return True
        if _frees_repeats(symbols[max(at - 2 * _NEAR, 0) : at + 1 + _NEAR]):
            return True
        if not of_marks and (
            "ignored" in before + after or before[-1:] == ["no"] or {"not", "apply"} <= set(after)
        ):
            return True
    if of_marks or _HOUSES.isdisjoint(symbols):
        return False
    excepts = not _EXCEPTIONS.isdisjoint(words) and not {"sudoku", "rule"}.isdisjoint(symbols)
    return excepts or not _GAPS.isdisjoint(words) or {"row", "column", "0"} <= set(symbols)


def _takes_back(tokens: Tokens) -> bool:
    return _RETRACTION.search(" ".join(tokens.words)) is not None


def _names_other_digits(tokens: Tokens, grid: Grid) -> bool:
    """Whether it has a range, such as "1-9" or "0 to 5", that is not the grid's."""
    ranges = _RANGE.findall(" ".join(tokens.words))
    own = min(grid.digits), max(grid.digits)
    return any(int(low) < int(high) and (int(low), int(high)) != own for low, high in ranges)


def _frees_repeats(symbols: list[str]) -> bool:
    """Whether some words say that digits repeat, with no "not" before. "Twice its value" does not."""
    for at, (symbol, following) in enumerate(pairwise([*symbols, ""])):
        if symbol == "repeat" or (symbol == "twice" and following in ("in", "")):
            return _DENIALS.isdisjoint(symbols[:at])
    return False


def _speaks_of_givens(words: list[str]) -> bool:
    return "givens" in words or any(
        first in ("given", "printed", "starting") and second.startswith(("digit", "number", "value"))
        for first, second in pairwise(words)
    )
