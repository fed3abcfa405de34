"""Vocabularies of the clues outside the grid."""

from collections.abc import Sequence
from functools import partial

from gridglot.recognition import adapters
from gridglot.recognition.adapters import Adapter
from gridglot.recognition.claims import Claim, Meaning
from gridglot.recognition.prose.clauses import Clause, ClausePattern, Maker, meaning, means, nothing
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Sum
from gridglot.rules.outside import LittleKiller, NumberedRoom, Sandwich, Skyscraper, XSum
from gridglot.rules.sets import ContainsAtLeast
from gridglot.schema import Grid, Rule


def _little_killer(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [meaning(LittleKiller, clause)] if clause.words.isdisjoint(("row", "column")) else None


def _sandwich(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    crusts = tuple(sorted(set(clause.numbers)))
    if crusts:
        return (
            [meaning(Sandwich, clause, crusts=crusts)]
            if len(crusts) == 2 and set(crusts) <= set(grid.digits)
            else None
        )
    ends = None if "smallest" in clause.words else (grid.digits[0], grid.digits[-1])
    return [meaning(Sandwich, clause, weak="sum" not in clause.words, crusts=ends)]


def _first_cells(rule: type[Rule], adapter: Adapter) -> Maker:
    def make(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
        if len(clause.numbers) != 1 or not clause.says(f"first {clause.numbers[0]}"):
            return None
        nearest = partial(adapters.nearest, adapter, clause.numbers[0])
        return [Meaning(rule, Selector(("outside",), clause.colors), adapter=nearest)]

    return make


def _only_first(make: Maker) -> Maker:
    """A count, as in "the first 3", makes another rule; 1 may be "1st"."""
    return lambda clause, grid: make(clause, grid) if set(clause.numbers) <= {1} else None


_OUTSIDE = (
    "outside clue sudoku equal row column or edge around small any if adjacent from direction position "
)

READINGS = (
    ClausePattern(
        "sum outside|littlekiller|given|clue diagonal|diagonally|littlekiller|direction",
        _OUTSIDE + "arrow point mayrepeat allowed start",
        _little_killer,
        "colors",
    ),
    ClausePattern("diagonal sum arrow", _OUTSIDE + "point mayrepeat allowed", means(LittleKiller), "colors"),
    ClausePattern("littlekiller", "clue sudoku outside", means(LittleKiller, weak=True), "colors"),
    ClausePattern(
        "outside|sandwich sum between|sandwich",
        _OUTSIDE + "lie except smallest largest",
        _sandwich,
        "colors numbers",
    ),
    ClausePattern("sandwich", "clue sudoku outside sum", _sandwich, "colors"),
    ClausePattern(
        "outside|xsum|clue sum first x|n", _OUTSIDE + "see start count away", means(XSum), "colors"
    ),
    ClausePattern("xsum", "clue sudoku outside", means(XSum, weak=True), "colors"),
    ClausePattern(
        "outside sum first",
        _OUTSIDE + "see start",
        _first_cells(Sum, adapters.total_of_cells),
        "colors numbers",
    ),
    ClausePattern(
        "outside|clue first",
        _OUTSIDE + "see one some anyorder",
        _first_cells(ContainsAtLeast, adapters.listed_digits),
        "colors numbers",
    ),
    ClausePattern(
        "outside skyscraper|see see|count|many",
        _OUTSIDE + "may more less hide box behind height point straight line",
        means(Skyscraper),
        "colors",
    ),
    ClausePattern("skyscraper height", "equal sudoku", nothing),
    ClausePattern("more hide|box less", "skyscraper behind see any from one large", nothing),
    ClausePattern("skyscraper", "clue sudoku outside", means(Skyscraper, weak=True), "colors"),
    ClausePattern(
        "outside|room|clue nth first x|n",
        _OUTSIDE + "see",
        _only_first(means(NumberedRoom)),
        "colors numbers",
    ),
    ClausePattern("room", "clue sudoku outside", means(NumberedRoom, weak=True), "colors"),
    ClausePattern(
        "mayrepeat line|arrow|diagonal|outside|littlekiller|segment",
        "allowed sum clue or may if sudoku circle",
        nothing,
        "colors",
    ),
)
