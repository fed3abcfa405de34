"""Vocabularies of the rules on edges and corners, and of what is said about the edges that have no mark."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gridglot.recognition import adapters
from gridglot.recognition.claims import Claim, Exhaustive, Meaning
from gridglot.recognition.prose.clauses import NOUNS, Clause, ClausePattern, Maker, meaning, means, nothing
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Sum
from gridglot.rules.lines import Whisper
from gridglot.rules.pairs import ROMAN, XV, Difference, GreaterThan, Ratio
from gridglot.rules.sets import Quadruple
from gridglot.schema import Grid, Rule

_LETTERS = ("x", "v", "xv")
_KROPKI: dict[str, type[Rule]] = {"white": Difference, "black": Ratio}


def _dot(usual: str) -> Maker:
    def make(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
        numbers = set(clause.numbers) - {1} if usual == "black" else set(clause.numbers)
        if len(numbers) > 1 or (numbers and not clause.words.isdisjoint(("consecutive", "double"))):
            return None
        colors = clause.colors or ((usual,) if "kropki" in clause.words else ())
        fields = {"value": numbers.pop()} if numbers else {}
        return [Meaning(_KROPKI[usual], Selector(("dot",), colors), fields)]

    return make


def _kropki(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if not _KROPKI.keys() >= set(clause.colors):
        return None
    return [
        Meaning(_KROPKI[color], Selector(("dot",), (color,)), weak=True) for color in clause.colors or _KROPKI
    ]


def _dot_sum(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    fields = {"total": clause.numbers[0]} if clause.numbers else {}
    return [Meaning(XV, Selector(("dot",), clause.colors), fields)] if len(clause.numbers) < 2 else None


def _dot_gap(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if len(clause.numbers) != 1:
        return None
    return [
        Meaning(
            Whisper,
            Selector(("dot",), clause.colors),
            {"gap": clause.numbers[0]},
            adapter=adapters.bare_cells,
        )
    ]


def _letters(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Letters and totals pair off in the order in which they come."""
    letters = list(dict.fromkeys(word.upper() for word in clause.concepts if word in _LETTERS))
    if not clause.numbers and ("xv" in clause.words or clause.words >= {"x", "v"}):
        return [Meaning(XV, Selector(("letter",), label=letter), weak=True) for letter in "XV"]
    if len(letters) > len(clause.numbers) and letters[0] == "XV":
        letters = letters[1:]  # a heading
    if len(letters) != len(clause.numbers) or (
        len(letters) > 1 and tuple(map(ROMAN.get, letters)) != clause.numbers
    ):
        return None
    pairs = zip(letters, clause.numbers, strict=True)
    return [
        Meaning(XV, Selector(("letter",), clause.colors, label=letter), {"total": total})
        for letter, total in pairs
    ]


def _sorts(clause: Clause) -> tuple[str, ...]:
    dots = tuple(color for color in clause.colors if color in _KROPKI)
    letters = (
        ("X", "V") if "xv" in clause.words else tuple(word.upper() for word in "xv" if word in clause.words)
    )
    return (dots or (("dot",) if not clause.words.isdisjoint(("dot", "kropki")) else ())) + letters


def _all_given(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [Exhaustive(True, _sorts(clause))] if _KROPKI.keys() >= set(clause.colors) else None


def _all_sums_given(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Said the other way round, "a pair that sums to 10 is marked X", it holds for every such pair."""
    order = [word for word in clause.concepts if word in ("sum", "given", "allgiven", "x", "v")]
    defined = _letters(clause, grid) if order[0] == "sum" and clause.numbers else None
    return defined and [*defined, Exhaustive(True, _sorts(clause))]


def _not_all_given(clause: Clause, grid: Grid) -> Sequence[Claim]:
    sorts = _sorts(clause)
    return [Exhaustive(False, sorts)] if sorts or clause.words.isdisjoint(NOUNS) else []


def _points_at_smaller(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    order = [
        word
        for word in clause.concepts
        if word in ("point", "tip", "less", "smallest", "more", "largest", "?open")
    ]
    after = dict(pairwise(order))
    wrong = {after.get("point"), after.get("tip")} & {"more", "largest"} or after.get("?open") in (
        "less",
        "smallest",
    )
    return (
        None if wrong and not clause.says("from more") else [meaning(GreaterThan, replace(clause, colors=()))]
    )


def _twice(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """That a digit that is listed twice appears twice is what a quadruple means anyway."""
    return [] if sum(word in ("repeat", "many") for word in clause.concepts) > 1 else None


def _corner_sum(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [Meaning(Sum, Selector(("quadruple",), clause.colors), adapter=adapters.total_of_cells)]


_EDGE = "sudoku pair joined between adjacent orthogonal edge small if other any border around "
_DOT = _EDGE + "dot kropki circle clue large less position "
_MARKED = "possible dot kropki x v xv clue or pair joined sudoku letter "
_CORNER = "quadruple circle corner around pass adjacent clue small large sudoku joined edge between square "
_DENIAL = (
    "notall nonegative maynot necessarily may negative line arrow thermo cage circle "
    "square diamond inequality sign sum quadruple odd even "
)
_FREEDOM = "other pair adjacent orthogonal joined between consecutive double ratio differ sum ∶ any one "

READINGS = (
    ClausePattern(
        "dot|kropki|joined consecutive dot|kropki|circle", _DOT + "differ", _dot("white"), "colors"
    ),
    ClausePattern(
        "dot|kropki|joined double dot|kropki|circle", _DOT + "ratio one times", _dot("black"), "colors"
    ),
    ClausePattern("dot differ", _DOT + "clue equal", _dot("white"), "colors numbers"),
    ClausePattern("dot ratio", _DOT + "clue equal ∶", _dot("black"), "colors numbers"),
    ClausePattern("dot sum", _DOT + "clue", _dot_sum, "colors numbers"),
    ClausePattern("dot differ atleast", _DOT, _dot_gap, "colors numbers"),
    ClausePattern("kropki", "dot sudoku pair clue", _kropki, "colors"),
    ClausePattern("given|allgiven x|v sum", _MARKED + "adjacent orthogonal", _all_sums_given, "numbers"),
    ClausePattern("x|v|xv", _EDGE + "sum letter clue respectively equal or sign", _letters, "colors numbers"),
    ClausePattern("notall|nonegative|maynot", _MARKED + _DENIAL, _not_all_given, "colors"),
    ClausePattern("not given x|v|dot", _MARKED + "necessarily", _not_all_given, "colors"),
    ClausePattern("may|maynot other|unmarked|maynot", _MARKED + _FREEDOM + "if", nothing, "colors numbers"),
    ClausePattern("allgiven dot|kropki|x|v|xv", _MARKED + "negative", _all_given, "colors"),
    ClausePattern("unmarked may or not", _MARKED, nothing),
    ClausePattern("negative", _MARKED + "allgiven", _all_given, "colors"),
    ClausePattern(
        "inequality|sign|arrow point|tip|?open less|smallest|more|largest",
        _EDGE + "away end than one from clue",
        _points_at_smaller,
        "colors numbers",
    ),
    ClausePattern("inequality", "sign sudoku clue ?respected ?obeyed", means(GreaterThan, weak=True)),
    ClausePattern(
        "quadruple|circle|corner around|pass|adjacent",
        _CORNER + "once some one atleast anyorder set any clone many times directly area dot if",
        means(Quadruple),
        "colors sizes",
    ),
    ClausePattern("circle|quadruple repeat", _CORNER + "if once atleast many times", _twice, "colors"),
    ClausePattern("quadruple", "clue circle sudoku", means(Quadruple, weak=True), "colors"),
    ClausePattern("circle sum around", _CORNER + "equal mayrepeat", _corner_sum, "colors"),
)
