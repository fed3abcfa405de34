"""A clause, and the vocabulary that it must keep to in order to make a claim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gridglot.recognition.claims import Claim, Meaning, Unmarked
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.tokens import BREAKS
from gridglot.recognition.selectors import Selector, kinds_for
from gridglot.schema import Cell, Grid, Rule
from gridglot.schema.cells import parse_cell
from gridglot.schema.marks import MarkKind

# The marks that each noun can name.
NOUNS: dict[str, tuple[MarkKind, ...]] = {
    "line": ("line", "circle-line", "diamond-line", "diagonal", "border", "thermometer", "pointer"),
    "thermo": ("thermometer",),
    "arrow": ("arrow", "pointer", "cell-arrow", "outside-arrow", "inequality", "maximum", "minimum"),
    "cage": ("cage",),
    "dot": ("dot",),
    "circle": ("circle", "quadruple", "dot", "circle-line", "arrow"),
    "square": ("square", "shaded"),
    "diamond": ("diamond", "diamond-line"),
    "diagonal": ("diagonal", "outside-arrow"),
    "outside": ("outside", "outside-arrow"),
    "inequality": ("inequality",),
    "sign": ("inequality",),
    "x": ("letter",),
    "v": ("letter",),
    "xv": ("letter",),
    "magic": ("shaded",),
}
# Said of anything, these add nothing.
_IDLE = BREAKS | {"digit", "cell", "grid", "and", "but", "all", "given", "{", "}"}


@dataclass(slots=True)
class Clause:
    words: frozenset[str]
    colors: tuple[str, ...]
    numbers: tuple[int, ...]
    sizes: tuple[str, ...]  # such as "3x3"
    cells: tuple[Cell, ...]
    concepts: Sequence[str]  # all of it, in order

    @classmethod
    def of(cls, concepts: Sequence[str]) -> "Clause":
        words, colors, numbers, sizes, cells = [], [], [], [], []
        for concept in concepts:
            if concept in _IDLE:
                continue
            if concept in COLOR_WORDS:
                colors.append(concept)
            elif concept[-1] not in "0123456789" or concept[0] == "?":
                words.append(concept)
            elif concept[0] == "r":
                cells.append(parse_cell(concept))
            elif "x" in concept:
                sizes.append(concept)
            else:
                numbers.append(int(concept))
        named = tuple(dict.fromkeys(color for color in colors if color != "colored")) or tuple(colors[:1])
        return cls(frozenset(words), named, tuple(numbers), tuple(sizes), tuple(cells), concepts)

    def says(self, run: str) -> bool:
        """Whether some concepts come one after another."""
        return f" {run} " in f" {' '.join(self.concepts)} "


Maker = Callable[[Clause, Grid], Sequence[Claim] | None]


class ClausePattern:
    """A clause is read so if it has a word from each group of `keys` and no word beyond those and `allowed`.

    Colours, numbers, sizes and cells count as words too, unless `takes` names them for `make` to judge.
    As a key, "hue" is any colour.
    """

    def __init__(self, keys: str, allowed: str, make: Maker, takes: str = "") -> None:
        self.keys = [frozenset(group.split("|")) for group in keys.split()]
        self.words = frozenset(allowed.split()).union(*self.keys)
        self.refuses = [name for name in ("colors", "numbers", "sizes", "cells") if name not in takes]
        self.make = make

    def claims(self, clause: Clause, grid: Grid) -> Sequence[Claim] | None:
        for group in self.keys:
            if group.isdisjoint(clause.concepts) and not ("hue" in group and clause.colors):
                return None
        if any(getattr(clause, name) for name in self.refuses):
            return None
        claims = self.make(clause, grid)
        # "Every thermo is given" is more than a name.
        if (
            claims
            and clause.concepts[-1] == "given"
            and all(type(claim) is Meaning and claim.weak for claim in claims)
        ):
            return None
        return claims


def nothing(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return ()


def meaning(
    rule: type[Rule], clause: Clause, kinds: tuple[MarkKind, ...] = (), *, weak: bool = False, **fields: Any
) -> Meaning:
    selector = Selector(kinds or kinds_for(rule)[:1], clause.colors)
    return Meaning(rule, selector, fields, weak=weak, everywhere="everyone" in clause.words)


def means(rule: type[Rule], *kinds: MarkKind, weak: bool = False, **fields: Any) -> Maker:
    return lambda clause, grid: [meaning(rule, clause, kinds, weak=weak, **fields)]


def applies(rule: type[Rule], **fields: Any) -> Maker:
    return lambda clause, grid: [Unmarked(rule, fields)]


def figures(clause: Clause) -> list[int]:
    """The clause's numbers figure by figure, so that 123 and 1, 2, 3 are alike."""
    return [int(figure) for number in clause.numbers for figure in str(abs(number))]


def names_all_digits(clause: Clause, grid: Grid) -> bool:
    """Whether the clause's numbers, if it has any, are the digits' range, their count or all of them."""
    digits = grid.digits
    return {digits[0], digits[-1], len(digits)}.issuperset(clause.numbers) or figures(clause) == list(digits)
