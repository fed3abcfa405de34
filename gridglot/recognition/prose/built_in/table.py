"""Which built-in rule says just what a statement says."""

from collections.abc import Sequence

from gridglot.recognition import adapters
from gridglot.recognition.prose.built_in import on_clues, on_lines, on_the_grid
from gridglot.recognition.prose.built_in.makers import (
    Maker,
    all_digits,
    applies,
    means,
    nothing,
    plain,
    with_number,
)
from gridglot.recognition.prose.notes import Finding
from gridglot.recognition.prose.statements import Statement
from gridglot.rules import cages, cells, houses, lines, outside, pairs, sets, tipped_lines
from gridglot.schema import Grid

_CELL_MARKS = "circle|square|diamond|cell"
_LINES = "line|thermo|arrow"
# No built-in rule has these.
_NARROWING = ("one-box", "as-number", "by")
_DIFFERENT = "not same|not repeat"
# The noun of the marks ("grid" for none, "any" for all), the selection and the test. A bar parts alternatives.
_TABLE: tuple[tuple[str, str, str, Maker], ...] = (
    ("any", "cells|segments", "may repeat", on_clues.may_repeat),
    ("any", "cells|segments|windows", "any-order|may nothing", nothing),
    ("cage", "cells", "not repeat", on_clues.cage_fact("distinct")),
    ("cage", "cells", "all-digits", all_digits(on_clues.cage_fact("distinct"))),
    ("cage", "cells", "sum is clue", plain(on_clues.cage_fact("sum"))),
    ("cage", "cells", "product is clue", plain(on_clues.cage_fact("product"))),
    ("cage", "cells", "sum is number", on_clues.cage_total),
    ("cage|line", "cells", "sum is common", on_clues.equal_sums),
    ("dot", "cells", "consecutive", means(pairs.Difference)),
    ("dot", "cells", "difference is number", with_number(pairs.Difference, "value")),
    ("dot", "cells", "difference is clue|difference is bulb", plain(means(pairs.Difference))),
    ("dot", "cells", "difference atleast number", with_number(lines.Whisper, "gap", 0, adapters.bare_cells)),
    ("dot", "cells", "ratio is number", with_number(pairs.Ratio, "value")),
    ("dot", "cells", "ratio is clue|ratio is bulb", plain(means(pairs.Ratio))),
    ("dot|letter", "cells", "sum is number", with_number(pairs.XV, "total")),
    ("dot", "cells", "sum is clue|sum is bulb", plain(means(pairs.XV))),
    (_CELL_MARKS, "cells", "odd|not even", means(cells.Odd)),
    (_CELL_MARKS, "cells", "even|not odd", means(cells.Even)),
    (_CELL_MARKS + "|area", "cells", "not repeat", means(houses.ExtraRegion)),
    ("cell|area", "cells", "all-digits", all_digits(means(houses.ExtraRegion, "shaded"))),
    ("cell|chevrons", "cells", "each more neighbours", on_clues.extreme(cells.Maximum, "maximum")),
    ("cell", "cells", "each less neighbours", on_clues.extreme(cells.Minimum, "minimum")),
    ("diagonal", "cells", "not repeat", means(houses.Diagonal)),
    ("diagonal", "cells", "sum is clue", plain(means(outside.LittleKiller, "outside-arrow"))),
    (
        "outside",
        "diagonal",
        "includes",
        means(sets.ContainsAtLeast, "outside-arrow", adapter=adapters.listed_digits),
    ),
    ("diagonal", "cells", "all-digits", all_digits(means(houses.Diagonal))),
    ("diagonal|line", "cells", "sum is number", with_number(cages.Sum, "total", 0, adapters.bare_cells)),
    ("thermo", "cells", "increase", means(tipped_lines.Thermo)),
    ("thermo", "cells", "never-decrease|not decrease", means(tipped_lines.SlowThermo)),
    ("arrow", "cells", "sum is bulb", plain(means(tipped_lines.Arrow))),
    ("line", "cells", "sum is ends", on_lines.double_arrow),
    ("line", "cells", "between", means(tipped_lines.Between, "circle-line")),
    ("line", "cells", "not repeat", on_lines.distinct_on_line),
    ("line", "cells", "all-digits", all_digits(on_lines.distinct_on_line)),
    (_LINES, "cells", "run", means(lines.Renban)),
    ("line", "cells", "consecutive", on_lines.consecutive_on_line),
    ("line", "cells|pairs", "not consecutive|not close", on_lines.nabner),
    ("line", "cells", "palindrome", means(lines.Palindrome)),
    ("line", "mirrored", "same", means(lines.Palindrome)),
    ("line", "mirrored", "sum is centre", means(lines.Zipper)),
    ("line", "mirrored", "sum is common", on_lines.zipper_in_two_sentences),
    (_LINES, "cells|steps", "alternate", means(lines.ParityLine)),
    ("line", "cells", "odd-and-even", on_lines.parity_by_name),
    (_LINES, "steps", "not same-parity|odd-and-even", means(lines.ParityLine)),
    (_LINES, "steps", "difference atleast number", with_number(lines.Whisper, "gap")),
    (_LINES, "steps", "difference more number", with_number(lines.Whisper, "gap", 1)),
    ("line", "cells", "difference atleast number", on_lines.whisper_by_name),
    ("line", "steps", "consecutive", means(pairs.Difference, adapter=adapters.steps)),
    ("line", "steps", "ratio is number", with_number(pairs.Ratio, "value", 0, adapters.steps)),
    ("line", "windows", "groups|residues", on_lines.runs_of_three),
    ("line", "cells", "divided", nothing),
    ("line", "segments|boxes", "sum is common", on_lines.equal_segments),
    ("line", "segments", "sum is number", on_lines.sum_line),
    ("outside", "diagonal", "sum is clue", means(outside.LittleKiller, "outside-arrow")),
    ("outside", "between", "sum is clue", on_clues.sandwich),
    ("outside", "first-x", "sum is clue", means(outside.XSum)),
    ("outside", "first", "sum is clue", on_clues.first_cells(cages.Sum, adapters.total_of_cells)),
    ("outside", "first", "includes", on_clues.first_cells(sets.ContainsAtLeast, adapters.listed_digits)),
    ("grid", "knight", _DIFFERENT, applies(pairs.AntiKnight)),
    ("grid", "king|diagonally", _DIFFERENT, applies(pairs.AntiKing)),
    ("grid", "disjoint", _DIFFERENT, on_the_grid.disjoint),
    ("grid", "disjoint", "all-digits", all_digits(on_the_grid.disjoint)),
    ("grid", "knight", "not sum is number", on_the_grid.knightmare),
    ("grid", "diagonally", "not consecutive", applies(pairs.DiagonalNonconsecutive)),
    ("grid", "orthogonal|unmarked", "not consecutive", on_the_grid.nonconsecutive),
    ("grid", "orthogonal", "not difference is number", on_the_grid.banned_differences),
    ("grid", "orthogonal|unmarked", "not sum is number", on_the_grid.banned_sums),
    ("grid", "orthogonal", "not ratio is number", on_the_grid.banned_ratio),
    ("grid", "orthogonal", "difference atleast number", on_the_grid.far_apart),
    ("grid", "blocks", "groups", on_the_grid.blocks),
    ("line", "pairs", _DIFFERENT, on_lines.distinct_on_line),
    ("cage", "pairs", _DIFFERENT, on_clues.cage_fact("distinct")),
)
_MAKERS = {
    (noun, over, test): make
    for nouns, overs, tests, make in _TABLE
    for noun in nouns.split("|")
    for over in overs.split("|")
    for test in tests.split("|")
}


def built_in(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """None if no built-in rule says just this."""
    over, test = statement.over, statement.test
    if over == "unmarked" and test.startswith("may "):
        return ()
    if statement.alternatives or any(role in statement.said for role in _NARROWING):
        return None
    make = _MAKERS.get((statement.mark.noun or "grid", over, test)) or _MAKERS.get(("any", over, test))
    return make(statement, grid) if make else None
