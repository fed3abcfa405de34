"""Vocabularies of the rules on marked and shaded cells, and on the diagonals."""

from collections.abc import Sequence
from dataclasses import replace

from gridglot.recognition import adapters
from gridglot.recognition.claims import Claim, Continuation, Meaning, Unmarked
from gridglot.recognition.prose.clauses import (
    NOUNS,
    Clause,
    ClausePattern,
    Maker,
    meaning,
    means,
    names_all_digits,
)
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Sum
from gridglot.rules.cells import Even, Maximum, Minimum, Odd
from gridglot.rules.houses import Diagonal, ExtraRegion
from gridglot.rules.sets import Clone, CountingCircles, EqualSums
from gridglot.schema import Grid, Rule
from gridglot.schema.grid import default_boxes
from gridglot.schema.marks import MarkKind

_FORMS: dict[str, tuple[MarkKind, ...]] = {
    "circle": ("circle",),
    "square": ("square", "shaded"),
    "diamond": ("diamond",),
}


def _in_cells(rule: type[Rule]) -> Maker:
    def make(clause: Clause, grid: Grid) -> Sequence[Claim]:
        named = [kinds for noun, kinds in _FORMS.items() if noun in clause.words]
        return [meaning(rule, clause, kinds) for kinds in named or [("shaded", "square", "circle")]]

    return make


def _parity_by_name(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [
        meaning(rule, clause, weak=True)
        for word, rule in (("odd", Odd), ("even", Even))
        if word in clause.words
    ]


def _extreme(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """The first colour is the marked cells'; a later one names their neighbours."""
    if (clause.colors[:1] == ("white",) and not clause.says("not white")) or clause.words >= {"more", "less"}:
        return None
    marked = replace(clause, colors=tuple(color for color in clause.colors[:1] if color != "white"))
    if "more" in clause.words:
        return [meaning(Maximum, marked, ("maximum", "shaded"))]
    return [meaning(Minimum, marked, ("minimum", "shaded"))]


def _diagonals(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    ranged = replace(clause, numbers=tuple(number for number in clause.numbers if number != 2))
    if not names_all_digits(ranged, grid):
        return None
    return [Meaning(Diagonal, Selector(("diagonal",), clause.colors))]


def _diagonal_sum(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if len(clause.numbers) != 1:
        return None
    return [
        Meaning(
            Sum,
            Selector(("diagonal",), clause.colors),
            {"total": clause.numbers[0]},
            adapter=adapters.bare_cells,
        )
    ]


def _extra_regions(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    # A number before the digits' range, or alone, counts the regions.
    ranged = replace(clause, numbers=clause.numbers[-2:] if len(clause.numbers) > 1 else ())
    if not names_all_digits(ranged, grid) or (
        len(clause.numbers) == 1 and clause.says(f"{clause.numbers[0]} different")
    ):
        return None
    named = clause.words <= {"extra", "box", "windoku", "sudoku"} and not clause.numbers
    return [meaning(ExtraRegion, clause, ("shaded",), weak=named)]


def _distinct_in(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [meaning(ExtraRegion, clause, kinds[:1]) for noun, kinds in _FORMS.items() if noun in clause.words]


def _clones(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [meaning(Clone, clause, ("shaded",))] if len(clause.numbers) < 2 else None


def _magic_square(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if not {2, 3, 15, 1, 9}.issuperset(clause.numbers) or set(clause.sizes) - {"3x3"}:
        return None
    if clause.words.isdisjoint(("centre", "middle")):
        return (
            [Meaning(EqualSums, Selector(("shaded",), clause.colors), adapter=adapters.magic_squares)]
            if clause.colors
            else [Continuation(EqualSums)]
        )
    if (grid.rows, grid.cols) != (9, 9):
        return None
    tint = [Meaning(None, Selector(("shaded",), clause.colors))] if clause.colors else []
    return [Unmarked(EqualSums, {"groups": adapters.magic_lines(default_boxes(9)[4])}, loose=False), *tint]


def _decoration(clause: Clause, grid: Grid) -> Sequence[Claim]:
    kinds = [NOUNS[noun][:1] for noun in sorted(clause.words.intersection(NOUNS))]
    shading: list[tuple[MarkKind, ...]] = [("shaded",)] if clause.colors or "color" in clause.words else []
    return [Meaning(None, Selector(kind, clause.colors)) for kind in kinds or shading]


_FORM = "circle square diamond sudoku clue only if large small parity "
_NEAR = "adjacent orthogonal joined around edge than any other not unshaded directly pair if "
_REGION = "box area extra windoku norepeat once different set from sudoku square pass "

READINGS = (
    ClausePattern(
        "circle|diamond count|many|times",
        "equal same sum small n any diamond",
        _in_cells(CountingCircles),
        "colors",
    ),
    ClausePattern("odd circle|square|diamond|hue", _FORM + "equal", _in_cells(Odd), "colors"),
    ClausePattern("even circle|square|diamond|hue", _FORM + "equal", _in_cells(Even), "colors"),
    ClausePattern("odd|even", "sudoku clue or", _parity_by_name),
    ClausePattern(
        "more|less than hue|fortress|maximum|minimum|arrow adjacent|orthogonal|border",
        _NEAR + "square point away",
        _extreme,
        "colors",
    ),
    ClausePattern("fortress|maximum", "sudoku", means(Maximum, "maximum", "shaded", weak=True), "colors"),
    ClausePattern("minimum", "sudoku", means(Minimum, "minimum", weak=True), "colors"),
    ClausePattern(
        "diagonal norepeat|once|different|notsame|1",
        "main line positive negative sudoku pair from set or x any pass corner small",
        _diagonals,
        "colors numbers",
    ),
    ClausePattern("diagonal sum", "main", _diagonal_sum, "colors numbers"),
    ClausePattern("diagonal", "sudoku main", means(Diagonal, weak=True), "colors"),
    ClausePattern("circle|diamond norepeat|different|notsame", "or square", _distinct_in, "colors"),
    ClausePattern(
        "hue|extra|windoku norepeat|once|different|1|extra|windoku",
        _REGION + "color",
        _extra_regions,
        "colors numbers sizes",
    ),
    ClausePattern(
        "clone",
        "box area same relative order position sudoku other pair set equal color",
        _clones,
        "colors numbers",
    ),
    ClausePattern("hue same position|order", "box area relative pair set color", _clones, "colors numbers"),
    ClausePattern(
        "magic",
        "square centre middle box area row column diagonal main sum same equal or pair once pass",
        _magic_square,
        "colors numbers sizes",
    ),
    ClausePattern(
        "cosmetic",
        "purely only color line circle square diamond cage dot arrow ?background empty",
        _decoration,
        "colors",
    ),
)
