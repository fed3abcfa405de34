"""Vocabularies of the rules on cages, edges, corners, single cells and outside clues."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gridglot.recognition.legend import Meaning, Selector
from gridglot.recognition.prose.claims import (
    NOUNS,
    CageFact,
    Claim,
    Clause,
    Exhaustive,
    Maker,
    Reading,
    figures,
    meaning,
    means,
    nothing,
)
from gridglot.rules.cells import Even, Maximum, Minimum, Odd
from gridglot.rules.houses import Diagonal, ExtraRegion
from gridglot.rules.outside import LittleKiller, NumberedRoom, Sandwich, Skyscraper, XSum
from gridglot.rules.pairs import ROMAN, XV, Difference, GreaterThan, Ratio
from gridglot.rules.sets import Clone, CountingCircles, Quadruple
from gridglot.schema import Grid, Rule
from gridglot.schema.marks import MarkKind

_CAGE_FACTS: dict[str, Literal["sum", "product", "distinct", "repeats"]] = {
    "sum": "sum", "product": "product", "mayrepeat": "repeats", "norepeat": "distinct", "notsame": "distinct",
    "different": "distinct", "once": "distinct",
}  # fmt: skip
_LETTERS = ("x", "v", "xv")


def _cage(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if clause.words >= {"different", "sum"} and "different sum" in " ".join(clause.concepts):
        return None
    selector = Selector(("cage",), clause.colors)
    return [CageFact(fact, selector) for word, fact in _CAGE_FACTS.items() if word in clause.words]


def _named_cage(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [CageFact("sum", Selector(("cage",), clause.colors))] if "killer" in clause.words else []


def _dot(rule: type[Rule], usual: str) -> Maker:
    def make(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
        numbers = set(clause.numbers) - {1} if rule is Ratio else set(clause.numbers)
        if len(numbers) > 1 or (numbers and not clause.words.isdisjoint(("consecutive", "double"))):
            return None
        colors = clause.colors or ((usual,) if "kropki" in clause.words else ())
        return [
            meaning(rule, replace(clause, colors=colors), **({"value": numbers.pop()} if numbers else {}))
        ]

    return make


def _both_dots(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    rules = {"white": Difference, "black": Ratio}
    if not set(clause.colors) <= set(rules):
        return None
    return [
        Meaning(rules[color], Selector(("dot",), (color,)), weak=True) for color in clause.colors or rules
    ]


def _dot_sum(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [meaning(XV, clause, ("dot",), total=clause.numbers[0])] if len(clause.numbers) == 1 else None


def _letters(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Letters and totals pair off in the order in which they come."""
    letters = list(dict.fromkeys(word.upper() for word in clause.concepts if word in _LETTERS))
    if len(letters) > len(clause.numbers) and letters[0] == "XV":
        letters = letters[1:] if clause.numbers else letters  # a heading
    if not clause.numbers and ("xv" in clause.words or clause.words >= {"x", "v"}):
        return [Meaning(XV, Selector(("letter",), label=letter), weak=True) for letter in "XV"]
    if len(letters) != len(clause.numbers):
        return None
    pairs = zip(letters, clause.numbers, strict=True)
    return [
        Meaning(XV, Selector(("letter",), clause.colors, label=letter), {"total": total})
        for letter, total in pairs
    ]


def _sorts(clause: Clause) -> tuple[str, ...]:
    dots = tuple(color for color in clause.colors if color in ("white", "black"))
    letters = (
        ("X", "V") if "xv" in clause.words else tuple(word.upper() for word in "xv" if word in clause.words)
    )
    return (dots or (("dot",) if not clause.words.isdisjoint(("dot", "kropki")) else ())) + letters


def _all_given(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [Exhaustive(True, _sorts(clause))] if set(clause.colors) <= {"white", "black"} else None


def _all_sums_given(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    letters = _sorts(clause)
    return (
        [Exhaustive(True, letters)]
        if {ROMAN.get(letter) for letter in letters} == set(clause.numbers)
        else None
    )


def _not_all_given(clause: Clause, grid: Grid) -> Sequence[Claim]:
    sorts = _sorts(clause)
    return [Exhaustive(False, sorts)] if sorts or clause.words.isdisjoint(NOUNS) else []


def _cell_kinds(clause: Clause) -> tuple[MarkKind, ...]:
    named = tuple(kind for kind in ("circle", "square", "diamond") if kind in clause.words)
    return (*named, "shaded") if named == ("square",) else named or ("shaded", "square", "circle")  # type: ignore[return-value]


def _in_cells(rule: type[Rule], *more: MarkKind) -> Maker:
    return lambda clause, grid: [meaning(rule, clause, _cell_kinds(clause) + more)]


def _parity_by_name(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if clause.words.isdisjoint(NOUNS):
        return [
            meaning(rule, clause, weak=True)
            for word, rule in (("odd", Odd), ("even", Even))
            if word in clause.words
        ]
    return None


def _extreme(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """The first colour is the marked cells'; a later one names their neighbours."""
    order = [word for word in clause.concepts if word in ("more", "less", "adjacent", "orthogonal")]
    if order[0] not in ("more", "less") and clause.colors[:1] == ("white",):
        return None
    colors = tuple(color for color in clause.colors[:1] if color != "white")
    rule, kind = (Maximum, "maximum") if "more" in clause.words else (Minimum, "minimum")
    if clause.colors[:1] == ("white",) or clause.words >= {"more", "less"}:
        return None
    return [meaning(rule, replace(clause, colors=colors), (kind, "shaded"))]  # type: ignore[arg-type]


def _points_at_smaller(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    order = [
        word
        for word in clause.concepts
        if word in ("point", "tip", "less", "smallest", "more", "largest", "?open")
    ]
    after = dict(zip(order, order[1:], strict=False))
    wrong = {after.get("point"), after.get("tip")} & {"more", "largest"} or after.get("?open") in (
        "less",
        "smallest",
    )
    return None if wrong else [meaning(GreaterThan, replace(clause, colors=()))]


def _whole_range(clause: Clause, grid: Grid) -> bool:
    digits, size = grid.digits, len(grid.digits)
    numbers = [number for number in clause.numbers if number != size] + [size] * (digits[-1] == size)
    return not clause.numbers or set(numbers) <= {digits[0], digits[-1]} or figures(clause) == list(digits)


def _full(make: Maker) -> Maker:
    return lambda clause, grid: make(clause, grid) if _whole_range(clause, grid) else None


def _diagonals(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    ranged = replace(clause, numbers=tuple(number for number in clause.numbers if number != 2))
    return [meaning(Diagonal, clause)] if _whole_range(ranged, grid) else None


def _extra_regions(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    counted = replace(clause, numbers=clause.numbers[-2:] if len(clause.numbers) > 2 else clause.numbers)
    if len(clause.numbers) == 1 or _whole_range(counted, grid):
        return [
            meaning(
                ExtraRegion, clause, ("shaded",), weak=clause.words <= {"extra", "box", "windoku", "sudoku"}
            )
        ]
    return None


def _sandwich(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    crusts = tuple(dict.fromkeys(clause.numbers))
    if len(crusts) == 2 and set(crusts) <= set(grid.digits):
        return [meaning(Sandwich, clause, crusts=tuple(sorted(crusts)))]
    if crusts:
        return None
    ends = None if "smallest" in clause.words else (grid.digits[0], grid.digits[-1])
    return [meaning(Sandwich, clause, weak="sum" not in clause.words, crusts=ends)]


def _decoration(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    nouns = clause.words.intersection(NOUNS)
    kinds = tuple(NOUNS[noun][0] for noun in sorted(nouns)) or (
        ("shaded",) if clause.colors or "color" in clause.words else ()
    )
    return [Meaning(None, Selector(kinds, clause.colors))] if kinds else []


_CAGE = "cage killer sudoku clue small corner top left equal if one any bold set area box "
_EDGE = "dot kropki sudoku pair joined between adjacent orthogonal edge small if other circle any border "
_MARKED = "possible dot kropki x v xv clue or pair joined sudoku letter "
_OUTSIDE = "outside clue sudoku equal row column or edge around small any if adjacent from direction line "
_NEAR = "adjacent orthogonal joined around edge than any other not unshaded directly 4 pair if "

READINGS = (
    Reading("cage|killer sum|norepeat|notsame|different|mayrepeat", _CAGE + "sum norepeat notsame different mayrepeat allowed once", _cage, "colors"),
    Reading("cage product", _CAGE + "norepeat mayrepeat allowed", _cage, "colors"),
    Reading("cage|killer", "cage killer sudoku clue", _named_cage, "colors"),
    Reading("dot|kropki consecutive", _EDGE + "differ", _dot(Difference, "white"), "colors"),
    Reading("dot|kropki double", _EDGE + "ratio one times", _dot(Ratio, "black"), "colors"),
    Reading("dot differ", _EDGE + "clue equal", _dot(Difference, "white"), "colors numbers"),
    Reading("dot ratio", _EDGE + "clue equal ∶", _dot(Ratio, "black"), "colors numbers"),
    Reading("dot sum", _EDGE, _dot_sum, "colors numbers"),
    Reading("kropki", "dot sudoku pair clue", _both_dots, "colors"),
    Reading("x|v|xv", _EDGE.replace("dot kropki", "x v xv sum letter clue respectively equal or sign"), _letters, "colors numbers"),
    Reading("notall|nonegative|maynot", _MARKED + "notall nonegative maynot necessarily line arrow thermo cage circle square inequality sign may diamond negative sum quadruple", _not_all_given, "colors"),
    Reading("all given dot|kropki|x|v|xv", _MARKED + "negative", _all_given, "colors"),
    Reading("negative", _MARKED, _all_given, "colors"),
    Reading("given x|v sum all|pair", _MARKED + "adjacent orthogonal", _all_sums_given, "numbers"),
    Reading("inequality|sign|arrow point|tip|?open less|smallest|more|largest", _EDGE + "inequality sign arrow point tip less smallest more largest away end ?open than one", _points_at_smaller, "colors numbers"),
    Reading("inequality", "sign sudoku clue ?respected ?obeyed", means(GreaterThan, weak=True)),
    Reading("quadruple|circle|corner around|pass|adjacent", "quadruple circle corner around pass adjacent clue small large once some one anyorder least set sudoku joined edge between any", means(Quadruple), "colors sizes"),
    Reading("quadruple", "clue circle sudoku", means(Quadruple, weak=True), "colors"),
    Reading("circle count|many|times|?number", "circle count many times equal same", means(CountingCircles), "colors"),
    Reading("odd circle|square|diamond|color", "circle square diamond sudoku clue only if large small parity", _in_cells(Odd), "colors"),
    Reading("even circle|square|diamond|color", "circle square diamond sudoku clue only if large small parity", _in_cells(Even), "colors"),
    Reading("odd|even", "odd even sudoku clue or", _parity_by_name),
    Reading("more|less than color|fortress|maximum|minimum adjacent|orthogonal", _NEAR + "fortress maximum minimum square arrow point away more less", _extreme, "colors"),
    Reading("fortress|maximum", "sudoku", means(Maximum, "maximum", "shaded", weak=True), "colors"),
    Reading("minimum", "sudoku", means(Minimum, "minimum", weak=True), "colors"),
    Reading("diagonal norepeat|once|different|notsame|1", "main line positive negative sudoku norepeat once different notsame pair from set or x any pass corner", _diagonals, "colors numbers"),
    Reading("diagonal", "sudoku main", means(Diagonal, weak=True), "colors"),
    Reading("color|extra|windoku norepeat|once|different|1|extra|windoku", "box area extra windoku norepeat once different set from sudoku square pass", _extra_regions, "colors numbers sizes"),
    Reading("clone", "box area same relative order sudoku other pair set equal", means(Clone, "shaded"), "colors"),
    Reading("diagonal|diagonally|littlekiller sum outside|arrow|littlekiller|given|clue", _OUTSIDE + "diagonal diagonally littlekiller arrow point mayrepeat allowed start", means(LittleKiller), "colors"),
    Reading("littlekiller", "clue sudoku outside", means(LittleKiller, weak=True), "colors"),
    Reading("outside|sandwich sum between|sandwich", _OUTSIDE + "sandwich between lie except smallest largest", _sandwich, "colors numbers"),
    Reading("sandwich", "clue sudoku outside sum", _sandwich, "colors"),
    Reading("outside|xsum sum first x|n", _OUTSIDE + "xsum x n see start count", means(XSum), "colors"),
    Reading("xsum", "clue sudoku outside", means(XSum, weak=True), "colors"),
    Reading("outside skyscraper|see see|count|many", _OUTSIDE + "skyscraper see count many may more less hide box behind height point", means(Skyscraper), "colors"),
    Reading("skyscraper height", "equal sudoku", nothing),
    Reading("more hide|box less", "skyscraper behind see any from", nothing),
    Reading("skyscraper", "clue sudoku outside", means(Skyscraper, weak=True), "colors"),
    Reading("outside|room nth first x|n", _OUTSIDE + "room x n see", means(NumberedRoom), "colors"),
    Reading("room", "clue sudoku outside", means(NumberedRoom, weak=True), "colors"),
    Reading("cosmetic", "purely only color line circle square diamond cage dot arrow ?background", _decoration, "colors"),
)  # fmt: skip
