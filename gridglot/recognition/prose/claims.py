"""What a clause can say, and the vocabulary that it must keep to in saying it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.meanings import Meaning, Selector, kinds_for
from gridglot.recognition.prose.tokens import BREAKS
from gridglot.schema import Cell, Grid, Rule, ShadingKey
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


@dataclass(slots=True)
class Unmarked:
    """A rule that needs no mark. If `loose`, a declared rule of its kind says the same more exactly."""

    rule: type[Rule]
    fields: dict[str, Any] = field(default_factory=dict)
    loose: bool = True


@dataclass(slots=True)
class Houses:
    """Rows, columns or boxes hold no repeats."""

    kinds: tuple[str, ...]
    digits: tuple[int, ...] = ()
    as_drawn: bool = False  # it speaks of whichever boxes are marked, if any


@dataclass(slots=True)
class Exhaustive:
    """Whether all possible marks of some sort are shown. No sort means whichever the puzzle has."""

    holds: bool
    sorts: tuple[str, ...]


@dataclass(slots=True)
class CageFact:
    """Cages are often defined over several sentences."""

    fact: Literal["sum", "product", "distinct", "repeats"]
    selector: Selector


@dataclass(slots=True)
class Continuation:
    """More about a rule that another clause must have named."""

    rule: type[Rule]


Claim = Continuation | Meaning | Unmarked | Houses | Exhaustive | CageFact | ShadingKey
Maker = Callable[[Clause, Grid], Sequence[Claim] | None]


class Reading:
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
