"""The statements that are built-in rules, so that they convert to a format's own constraints."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gridglot.recognition import adapters
from gridglot.recognition.adapters import Adapter
from gridglot.recognition.claims import CageFact, Continuation, Meaning, Unmarked
from gridglot.recognition.prose.houses import digits_named, sizes_fit
from gridglot.recognition.prose.notes import Finding, MayRepeat
from gridglot.recognition.prose.statements import Statement
from gridglot.recognition.selectors import Selector
from gridglot.rules import cages, cells, houses, lines, outside, pairs, patterns, sets, tipped_lines
from gridglot.schema import Grid, Rule
from gridglot.schema.marks import MarkKind

Maker = Callable[[Statement, Grid], Sequence[Finding] | None]
_LEVELS = ("low", "middle", "high")
_NINE = tuple(range(1, 10))
_LARGEST_GAP = 100


def _meaning(
    rule: type[Rule], statement: Statement, *kinds: MarkKind, adapter: Adapter | None = None, **fields: Any
) -> list[Finding]:
    mark = statement.mark
    # A line's rule on a thermometer or arrow comes on top of the mark's own.
    added = rule.mark == "line" and mark.noun in ("thermo", "arrow")
    meaning = Meaning(rule, mark.selector(*kinds), fields, adapter, everywhere=added or mark.everywhere)
    own = tipped_lines.Thermo if mark.noun == "thermo" else tipped_lines.Arrow
    return [meaning, Continuation(own)] if added else [meaning]


def _means(rule: type[Rule], *kinds: MarkKind, adapter: Adapter | None = None, **fields: Any) -> Maker:
    return lambda statement, grid: _meaning(rule, statement, *kinds, adapter=adapter, **fields)


def _with_number(rule: type[Rule], field: str, plus: int = 0, adapter: Adapter | None = None) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        if (number := _number(statement)) is None or number + plus < 1:
            return None
        fields: dict[str, Any] = {field: number + plus}
        return _meaning(rule, statement, adapter=adapter, **fields)

    return make


def _number(statement: Statement) -> int | None:
    """The one number of a statement. A ratio must be of 1 to that number."""
    numbers = set(statement.numbers)
    for low, high in map(sorted, statement.said.all("ratio")):
        numbers.add(high if low == 1 else 0)
    return numbers.pop() if len(numbers) == 1 and 0 not in numbers else None


def _applies(rule: type[Rule], **fields: Any) -> Maker:
    return lambda statement, grid: [Unmarked(rule, fields)]


def _nothing(statement: Statement, grid: Grid) -> Sequence[Finding]:
    return ()


def _cage_fact(fact: Any) -> Maker:
    return lambda statement, grid: [CageFact(fact, statement.mark.selector())]


def _cage_total(statement: Statement, grid: Grid) -> Sequence[Finding]:
    totals = tuple(sorted(set(statement.numbers)))
    if len(totals) == 1:
        return _meaning(cages.Killer, statement, total=totals[0])
    return _meaning(cages.MultiSum, statement, totals=totals)


def _equal_sums(statement: Statement, grid: Grid) -> Sequence[Finding]:
    mark = statement.mark
    equal = Meaning(sets.EqualSums, mark.selector(), adapter=adapters.groups, everywhere=True)
    if mark.noun != "cage":
        return [equal]
    return [CageFact("sum", Selector(("cage",), mark.colors)), equal]


def _may_repeat(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if statement.mark.noun == "cage":
        return [CageFact("repeats", statement.mark.selector())]
    if "if-allowed" in statement.said:
        return ()
    return [MayRepeat(statement.mark)] if statement.mark.noun else None


def _distinct_on_line(statement: Statement, grid: Grid) -> Sequence[Finding]:
    if not {"run", "consecutive"}.isdisjoint(statement.siblings):
        return ()  # part of what makes a renban
    if "nabner" in statement.mark.names:
        return [Meaning(lines.Nabner, statement.mark.selector(), weak=True)]
    return [Meaning(houses.ExtraRegion, statement.mark.selector(), everywhere=True)]


def _consecutive_on_line(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """By itself, "consecutive" may speak of each step or of the whole line."""
    is_set = "renban" in statement.mark.names or not {"not repeat", "any-order"}.isdisjoint(
        statement.siblings
    )
    return _meaning(lines.Renban, statement) if is_set else None


def _nabner(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """Without the name, nothing has been said of repeats."""
    whole = "nabner" in statement.mark.names or statement.test == "not close"
    return _meaning(lines.Nabner, statement) if whole else None


def _whisper_by_name(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """Without "adjacent", the gap may be between any two digits, unless no three digits are so far apart."""
    is_wide = 2 * (_number(statement) or 0) > grid.digits[-1] - grid.digits[0]
    if not is_wide and {"whisper", "dutch-whisper"}.isdisjoint(statement.mark.names):
        return None
    return _with_number(lines.Whisper, "gap")(statement, grid)


def _all_digits(make: Maker) -> Maker:
    return lambda statement, grid: (
        make(statement, grid) if digits_named(statement.said, grid) in ((), grid.digits) else None
    )


def groups_named(statement: Statement, grid: Grid) -> tuple[tuple[int, ...], ...] | None:
    """The groups of digits that a statement lists, or calls low, middle and high."""
    texts = [str(group) for group in statement.said.all("group")]
    if not texts:
        named = sorted(statement.said.all("level")) == sorted(_LEVELS)
        return lines.entropic_groups(grid) if named else None
    if all(len(text) == 1 for text in texts) and len(texts) % len(_LEVELS) == 0:
        texts = ["".join(texts[at : at + len(_LEVELS)]) for at in range(0, len(texts), len(_LEVELS))]
    if len(texts) == 1 and texts[0].count(",") == len(_LEVELS) - 1:
        texts = texts[0].split(",")  # "(123, 456, 789)"
    groups = []
    for text in texts:
        if ends := re.fullmatch(r"([0-9]) ?- ?([0-9])", text):
            groups.append(tuple(range(int(ends[1]), int(ends[2]) + 1)))
        elif re.fullmatch(r"(?:[0-9, /]|or|and)+", text) and grid.digits[-1] <= _NINE[-1]:
            groups.append(tuple(sorted(map(int, re.findall("[0-9]", text)))))
        else:
            return None
    return tuple(sorted(groups)) if all(groups) and len(groups) >= len(statement.said.all("level")) else None


def _residues(grid: Grid) -> tuple[tuple[int, ...], ...]:
    return tuple(grid.digits[start::3] for start in range(3))


def _runs_of_three(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    groups = groups_named(statement, grid)
    if statement.test == "residues" and "group" not in statement.said:
        groups = _residues(grid)
    if statement.said.last("width") != 3 or groups is None or len(groups) != 3:
        return None
    if groups == _residues(grid):
        return _meaning(lines.Modular, statement)
    if statement.test == "groups" and tuple(sorted(sum(groups, ()))) == grid.digits:
        return _meaning(lines.Entropic, statement, groups=groups)
    return None


def _blocks(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    groups = groups_named(statement, grid)
    if statement.said.all("size") != [(2, 2)] or grid.digits != _NINE:
        return None
    if groups == lines.entropic_groups(grid):
        return [Unmarked(patterns.GlobalEntropy)]
    return [Unmarked(patterns.GlobalModular)] if groups == _residues(grid) else None


def _equal_segments(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    mark = statement.mark
    if statement.over == "boxes" or mark.parts == "boxes" or "region-sum" in mark.names:
        return _meaning(lines.RegionSum, statement) if sizes_fit(statement.said, grid) else None
    return None if mark.parts else [Continuation(lines.RegionSum)]


def _sum_line(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return _with_number(lines.SumLine, "total")(statement, grid) if statement.mark.parts == "free" else None


def _double_arrow(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return None if "times" in statement.said else _meaning(tipped_lines.DoubleArrow, statement, "circle-line")


def _plain(make: Maker) -> Maker:
    """Not for "twice the clue"."""
    return lambda statement, grid: None if "times" in statement.said else make(statement, grid)


def _extreme(rule: type[Rule], kind: MarkKind) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        if statement.mark.colors == ("white",):
            return None
        return _meaning(rule, statement, kind, "shaded")

    return make


def _sandwich(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    crusts = tuple(sorted(set(statement.said.all("crust"))))
    if crusts and (len(crusts) != 2 or not set(crusts) <= set(grid.digits)):
        return None
    return _meaning(outside.Sandwich, statement, crusts=crusts or None)


def _first_cells(rule: type[Rule], adapter: Adapter) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        width = statement.said.last("width")
        if not 0 < width <= min(grid.rows, grid.cols):
            return None
        return _meaning(rule, statement, adapter=partial(adapters.nearest, adapter, width))

    return make


def _lifted_by(statement: Statement, *kinds: str) -> tuple[str, ...] | None:
    """The marks that exempt a pair; None if the statement exempts pairs in some other way."""
    if statement.over != "unmarked":
        return ()
    lacking = statement.said.last("lacks")
    fits = lacking == "dot" if "ratio" in kinds else lacking in ("x", "v", "xv", "letter")
    return kinds if fits and "lacking-color" not in statement.said else None


def _nonconsecutive(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    lifters = _lifted_by(statement, "difference", "ratio")
    return None if lifters is None else [Unmarked(pairs.Nonconsecutive, {"lifted_by": lifters})]


def _banned_sums(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    fields = {"totals": tuple(sorted(set(statement.numbers))), "lifted_by": _lifted_by(statement, "xv")}
    return None if fields["lifted_by"] is None else [Unmarked(pairs.NegativeXV, fields, loose=False)]


def _banned_ratio(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return [Unmarked(pairs.NegativeRatio, {"lifted_by": ()})] if _number(statement) == 2 else None


def _far_apart(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if not 1 < (gap := _number(statement) or 0) < _LARGEST_GAP:
        return None
    return [
        Unmarked(pairs.NegativeDifference, {"values": tuple(range(1, gap)), "lifted_by": ()}, loose=False)
    ]


def _knightmare(statement: Statement, grid: Grid) -> Sequence[Finding]:
    return [Unmarked(pairs.Knightmare, {"totals": tuple(sorted(set(statement.numbers)))}, loose=False)]


def _disjoint(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return [Unmarked(houses.DisjointGroups)] if sizes_fit(statement.said, grid) else None


_CELL_MARKS = "circle|square|diamond|cell"
_LINES = "line|thermo|arrow"
_DIFFERENT = "not same|not repeat"
# The noun of the marks ("grid" for none, "any" for all), the selection and the test. A bar parts alternatives.
_TABLE: tuple[tuple[str, str, str, Maker], ...] = (
    ("any", "cells|segments", "may repeat", _may_repeat),
    ("any", "cells|segments|windows", "any-order|may nothing", _nothing),
    ("cage", "cells", "not repeat", _cage_fact("distinct")),
    ("cage", "cells", "all-digits", _all_digits(_cage_fact("distinct"))),
    ("cage", "cells", "sum is clue", _plain(_cage_fact("sum"))),
    ("cage", "cells", "product is clue", _plain(_cage_fact("product"))),
    ("cage", "cells", "sum is number", _cage_total),
    ("cage|line", "cells", "sum is common", _equal_sums),
    ("dot", "cells", "consecutive", _means(pairs.Difference)),
    ("dot", "cells", "difference is number", _with_number(pairs.Difference, "value")),
    ("dot", "cells", "difference is clue|difference is bulb", _plain(_means(pairs.Difference))),
    ("dot", "cells", "difference atleast number", _with_number(lines.Whisper, "gap", 0, adapters.bare_cells)),
    ("dot", "cells", "ratio is number", _with_number(pairs.Ratio, "value")),
    ("dot", "cells", "ratio is clue|ratio is bulb", _plain(_means(pairs.Ratio))),
    ("dot|letter", "cells", "sum is number", _with_number(pairs.XV, "total")),
    ("dot", "cells", "sum is clue|sum is bulb", _plain(_means(pairs.XV))),
    (_CELL_MARKS, "cells", "odd|not even", _means(cells.Odd)),
    (_CELL_MARKS, "cells", "even|not odd", _means(cells.Even)),
    (_CELL_MARKS + "|area", "cells", "not repeat", _means(houses.ExtraRegion)),
    ("cell|area", "cells", "all-digits", _all_digits(_means(houses.ExtraRegion, "shaded"))),
    ("cell|chevrons", "cells", "each more neighbours", _extreme(cells.Maximum, "maximum")),
    ("cell", "cells", "each less neighbours", _extreme(cells.Minimum, "minimum")),
    ("diagonal", "cells", "not repeat", _means(houses.Diagonal)),
    ("diagonal", "cells", "sum is clue", _plain(_means(outside.LittleKiller, "outside-arrow"))),
    (
        "outside",
        "diagonal",
        "includes",
        _means(sets.ContainsAtLeast, "outside-arrow", adapter=adapters.listed_digits),
    ),
    ("diagonal", "cells", "all-digits", _all_digits(_means(houses.Diagonal))),
    ("diagonal|line", "cells", "sum is number", _with_number(cages.Sum, "total", 0, adapters.bare_cells)),
    ("thermo", "cells", "increase", _means(tipped_lines.Thermo)),
    ("thermo", "cells", "never-decrease|not decrease", _means(tipped_lines.SlowThermo)),
    ("arrow", "cells", "sum is bulb", _plain(_means(tipped_lines.Arrow))),
    ("line", "cells", "sum is ends", _double_arrow),
    ("line", "cells", "between", _means(tipped_lines.Between, "circle-line")),
    ("line", "cells", "not repeat", _distinct_on_line),
    ("line", "cells", "all-digits", _all_digits(_distinct_on_line)),
    (_LINES, "cells", "run", _means(lines.Renban)),
    ("line", "cells", "consecutive", _consecutive_on_line),
    ("line", "cells|pairs", "not consecutive|not close", _nabner),
    ("line", "cells", "palindrome", _means(lines.Palindrome)),
    ("line", "mirrored", "same", _means(lines.Palindrome)),
    ("line", "mirrored", "sum is centre", _means(lines.Zipper)),
    (_LINES, "cells|steps", "alternate", _means(lines.ParityLine)),
    (_LINES, "steps", "not same-parity|odd-and-even", _means(lines.ParityLine)),
    (_LINES, "steps", "difference atleast number", _with_number(lines.Whisper, "gap")),
    (_LINES, "steps", "difference more number", _with_number(lines.Whisper, "gap", 1)),
    ("line", "cells", "difference atleast number", _whisper_by_name),
    ("line", "steps", "consecutive", _means(pairs.Difference, adapter=adapters.steps)),
    ("line", "steps", "ratio is number", _with_number(pairs.Ratio, "value", 0, adapters.steps)),
    ("line", "windows", "groups|residues", _runs_of_three),
    ("line", "cells", "divided", _nothing),
    ("line", "segments|boxes", "sum is common", _equal_segments),
    ("line", "segments", "sum is number", _sum_line),
    ("outside", "diagonal", "sum is clue", _means(outside.LittleKiller, "outside-arrow")),
    ("outside", "between", "sum is clue", _sandwich),
    ("outside", "first-x", "sum is clue", _means(outside.XSum)),
    ("outside", "first", "sum is clue", _first_cells(cages.Sum, adapters.total_of_cells)),
    ("outside", "first", "includes", _first_cells(sets.ContainsAtLeast, adapters.listed_digits)),
    ("grid", "knight", _DIFFERENT, _applies(pairs.AntiKnight)),
    ("grid", "king|diagonally", _DIFFERENT, _applies(pairs.AntiKing)),
    ("grid", "disjoint", _DIFFERENT, _disjoint),
    ("grid", "disjoint", "all-digits", _all_digits(_disjoint)),
    ("grid", "knight", "not sum is number", _knightmare),
    ("grid", "diagonally", "not consecutive", _applies(pairs.DiagonalNonconsecutive)),
    ("grid", "orthogonal|unmarked", "not consecutive", _nonconsecutive),
    ("grid", "orthogonal|unmarked", "not sum is number", _banned_sums),
    ("grid", "orthogonal", "not ratio is number", _banned_ratio),
    ("grid", "orthogonal", "difference atleast number", _far_apart),
    ("grid", "blocks", "groups", _blocks),
    ("line", "pairs", _DIFFERENT, _distinct_on_line),
    ("cage", "pairs", _DIFFERENT, _cage_fact("distinct")),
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
    if statement.alternatives:
        return None
    make = _MAKERS.get((statement.mark.noun or "grid", over, test)) or _MAKERS.get(("any", over, test))
    return make(statement, grid) if make else None
