"""Vocabularies of the rules on lines."""

import re
from collections.abc import Sequence

from gridglot.recognition import adapters
from gridglot.recognition.claims import Claim, Continuation, Meaning
from gridglot.recognition.prose.clauses import Clause, ClausePattern, Maker, figures, meaning, means, nothing
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Sum
from gridglot.rules.houses import ExtraRegion
from gridglot.rules.lines import (
    Entropic,
    Modular,
    Nabner,
    Palindrome,
    ParityLine,
    RegionSum,
    Renban,
    SumLine,
    Whisper,
    Zipper,
    entropic_groups,
    german_gap,
)
from gridglot.rules.pairs import Difference, Ratio
from gridglot.rules.sets import EqualSums
from gridglot.rules.tipped_lines import Arrow, Between, DoubleArrow, Lockout, SlowThermo, Thermo
from gridglot.schema import Grid, Rule

_LINE = "line everyone sudoku bold dashed "
_NEIGHBOURS = "adjacent joined successive pair directly other "


def _whisper(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if len(set(clause.numbers)) != 1 or clause.numbers[0] < 1:
        return None
    return [meaning(Whisper, clause, gap=clause.numbers[0] + ("atleast" not in clause.words))]


def _named_whisper(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [meaning(Whisper, clause, weak=True, gap=german_gap(grid) - ("dutch" in clause.words))]


def _lists_groups(clause: Clause, groups: Sequence[Sequence[int]], besides: set[int]) -> bool:
    """Whether the clause's numbers are these groups, in full or by their ends, among some that may stand beside."""
    text = "".join(map(str, figures(clause)))
    for spelled in (groups, [(group[0], group[-1]) for group in groups]):
        left = text
        for group in spelled:
            left = left.replace("".join(map(str, group)), " ", 1)
        if left.count(" ") == len(groups) and {int(figure) for figure in left if figure != " "} <= besides:
            return True
    return False


def _bracketed_groups(clause: Clause) -> tuple[tuple[int, ...], ...]:
    runs = re.findall(r"[({] ((?:\d+ (?:, |and |or )*)+)[)}]", " ".join(clause.concepts))
    return tuple(tuple(map(int, re.findall(r"\d", run))) for run in runs)


def _entropic(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    groups, listed = entropic_groups(grid), _bracketed_groups(clause)
    if len(listed) == 3 and sum(listed, ()) == grid.digits:
        groups = listed
    by_name = set(clause.numbers) <= {3} and (
        clause.words >= {"low", "middle", "high"} or "entropic" in clause.words
    )
    if by_name or _lists_groups(clause, groups, {1, 3}):
        return [meaning(Entropic, clause, weak=by_name and "low" not in clause.words, groups=groups)]
    return None


def _modular(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    groups = [group for start in range(3) if (group := grid.digits[start::3])]
    by_name = set(clause.numbers) <= {0, 1, 2, 3} and not clause.words.isdisjoint(("modular", "remainder"))
    return (
        [meaning(Modular, clause, weak=not clause.numbers)]
        if by_name or _lists_groups(clause, groups, {0, 1, 2, 3})
        else None
    )


def _sum_line(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    totals = set(clause.numbers)
    return (
        [meaning(SumLine, clause, total=clause.numbers[0])] if len(totals) == 1 and min(totals) > 0 else None
    )


def _lockout(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    gaps = set(clause.numbers) or {len(grid.digits) // 2}
    return [meaning(Lockout, clause, weak=not clause.numbers, gap=gaps.pop())] if len(gaps) == 1 else None


def _region_sum(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Without the word "box", segments are a region sum line's only if it has been called one."""
    if any(
        not clause.says(f"{number} {clause.colors[0] if clause.colors else 'line'}")
        for number in clause.numbers
    ):
        return None
    return (
        [meaning(RegionSum, clause)]
        if not clause.words.isdisjoint(("box", "regionsum"))
        else [Continuation(RegionSum)]
    )


def _nabner(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if clause.words.isdisjoint(("nabner", "norepeat", "repeat", "notsame", "different", "or")):
        return None  # "the same line" says nothing of repeats
    return [meaning(Nabner, clause)]


def _only(numbers: set[int], make: Maker) -> Maker:
    return lambda clause, grid: make(clause, grid) if numbers.issuperset(clause.numbers) else None


def _starts_at_bulb(make: Maker) -> Maker:
    """Increasing "to the bulb" is another rule, which only the order of the words tells apart."""

    def checked(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
        words = [
            word
            for word in clause.concepts
            if word in ("from", "start", "bulb", "tip", "smallest", "largest")
        ]
        backward = "bulb" in words and (
            words[words.index("bulb") - 1] in ("largest",) or words[:2] in (["from", "tip"], ["start", "tip"])
        )
        unanchored = (
            "bulb" in words and not {"from", "start", "smallest"}.intersection(words) and "tip" not in words
        )
        return None if backward or unanchored else make(clause, grid)

    return checked


def _line_total(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if len(clause.numbers) != 1 or not clause.says(f"sum {clause.numbers[0]}"):
        return None
    return [
        Meaning(
            Sum, Selector(("line",), clause.colors), {"total": clause.numbers[0]}, adapter=adapters.bare_cells
        )
    ]


def _distinct(clause: Clause, grid: Grid) -> Sequence[Claim]:
    named = [
        meaning(rule, clause, weak=True)
        for word, rule in (("nabner", Nabner), ("renban", Renban))
        if word in clause.words
    ]
    return named or [Meaning(ExtraRegion, Selector(("line",), clause.colors), everywhere=True)]


def _each_step(rule: type[Rule]) -> Maker:
    return lambda clause, grid: [Meaning(rule, Selector(("line",), clause.colors), adapter=adapters.steps)]


def _same_total(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [Meaning(EqualSums, Selector(("line",), clause.colors), adapter=adapters.groups, everywhere=True)]


_THERMO = (
    _LINE + "thermo bulb from start end tip away move round circle order other large smallest "
    "largest one direction read pass set adjacent "
)
_ARROW = (
    "line sudoku circle bulb pill equal joined adjacent end start round large small "
    "own pass other from clue read left right top bottom or point "
)
_SEGMENTS = (
    _LINE
    + "regionsum segment divide border pass same equal n one set joined some small times separately less square "
)
_RUNS = (
    _LINE + "set successive adjacent consecutive any one from pair segment or different order "
    "anyorder row differentset alternate between same joined atleast equal "
)
_ENDS = _LINE + "between end joined pair small circle bulb empty "

READINGS = (
    ClausePattern(
        "thermo|bulb increase orsame",
        _THERMO + "slow may mayrepeat",
        _starts_at_bulb(means(SlowThermo)),
        "colors",
    ),
    ClausePattern(
        "thermo|bulb increase", _THERMO + "different bold small", _starts_at_bulb(means(Thermo)), "colors"
    ),
    ClausePattern("thermo slow", _LINE, means(SlowThermo, weak=True), "colors"),
    ClausePattern("slow thermo may same", "adjacent allowed", nothing),
    ClausePattern("thermo", _LINE + "clue some", means(Thermo, weak=True), "colors"),
    ClausePattern(
        "arrow sum circle|bulb|pill",
        _ARROW + "mayrepeat allowed pair tip away separately",
        _only({2, 3}, means(Arrow)),
        "colors numbers",
    ),
    ClausePattern(
        "pill|circle read|left left|top|bottom", _ARROW + "pair arrow sum", _only({2, 3}, nothing), "numbers"
    ),
    ClausePattern("arrow", "line sudoku clue sum", means(Arrow, weak=True), "colors"),
    ClausePattern("doublearrow", _LINE + "circle", means(DoubleArrow, weak=True), "colors"),
    ClausePattern(
        "line|doublearrow sum circle equal|same", _ENDS, _only({2}, means(DoubleArrow)), "colors numbers"
    ),
    ClausePattern(
        "line between circle|end|bulb",
        _ENDS + "lie large than other except",
        _only({2}, means(Between)),
        "colors numbers",
    ),
    ClausePattern(
        "line circle more less than",
        _ENDS + "one other smallest largest",
        _only({2}, means(Between)),
        "colors numbers",
    ),
    ClausePattern("line between", "sudoku", means(Between, weak=True), "colors"),
    ClausePattern(
        "diamond differ atleast not|outside line",
        _ENDS + "lockout if directly lie equal notsame or set other ?defined ?remaining stay",
        _lockout,
        "colors numbers",
    ),
    ClausePattern("lockout", _LINE, _lockout, "colors"),
    ClausePattern(
        "line|whisper differ|apart atleast",
        _LINE + _NEIGHBOURS + "whisper german dutch any between from small consecutive",
        _whisper,
        "colors numbers",
    ),
    ClausePattern(
        "line|whisper differ more than",
        _LINE + _NEIGHBOURS + "whisper german dutch any between",
        _whisper,
        "colors numbers",
    ),
    ClausePattern("whisper", _LINE + "german dutch", _named_whisper, "colors"),
    ClausePattern(
        "line|renban consecutive set|norepeat|anyorder|different|renban",
        _LINE + "may from successive joined small",
        means(Renban),
        "colors",
    ),
    ClausePattern("line adjacent consecutive", _LINE + "pair if directly", _each_step(Difference), "colors"),
    ClausePattern("line adjacent double", _LINE + "pair if directly ratio", _each_step(Ratio), "colors"),
    ClausePattern("renban", _LINE, means(Renban, weak=True), "colors"),
    ClausePattern("line anyorder", _LINE + "may", nothing, "colors"),
    ClausePattern(
        "line|palindrome read|same forward|backward|direction|end read|forward|backward|direction",
        _LINE + "palindrome from or set order one other start small",
        means(Palindrome),
        "colors",
    ),
    ClausePattern("line same apart centre", _LINE + "palindrome equal from", means(Palindrome), "colors"),
    ClausePattern("palindrome", _LINE + "set small", means(Palindrome), "colors"),
    ClausePattern(
        "line|regionsum box|segment sum same|equal", _SEGMENTS, _region_sum, "colors numbers sizes"
    ),
    ClausePattern("line|regionsum box different sum same|equal", _SEGMENTS, _region_sum, "colors sizes"),
    ClausePattern("regionsum", _LINE, means(RegionSum, weak=True), "colors"),
    ClausePattern("line box divide segment border", _SEGMENTS, means(RegionSum, weak=True), "colors sizes"),
    ClausePattern("separately sum|count box|segment", _SEGMENTS + "if repeat multiple", nothing, "sizes"),
    ClausePattern("line pass box some|multiple|repeat|more", "than one", nothing, "colors sizes"),
    ClausePattern(
        "different|maynot line may|maynot",
        "sum regionsum n same from other between equal one segment box",
        nothing,
        "colors",
    ),
    ClausePattern(
        "line|entropic", _RUNS + "entropic low middle high large small", _entropic, "colors numbers"
    ),
    ClausePattern("line|modular", _RUNS + "modular remainder divide below", _modular, "colors numbers"),
    ClausePattern(
        "line|hue alternate odd|parity even|parity",
        _LINE + _NEIGHBOURS + "parity between or",
        means(ParityLine),
        "colors",
    ),
    ClausePattern(
        "line adjacent|joined different|notsame|differ parity",
        _LINE + _NEIGHBOURS + "odd even or",
        means(ParityLine),
        "colors",
    ),
    ClausePattern(
        "line adjacent|joined|consecutive pair odd even",
        _LINE + _NEIGHBOURS + "parity one any",
        means(ParityLine),
        "colors",
    ),
    ClausePattern("line parity", "sudoku", means(ParityLine, weak=True), "colors"),
    ClausePattern(
        "line|zipper centre|middle sum apart",
        _LINE + "zipper equal same from pair away circle any position",
        means(Zipper),
        "colors",
    ),
    ClausePattern("zipper", _LINE, means(Zipper, weak=True), "colors"),
    ClausePattern(
        "line|nabner nonconsecutive|not consecutive|nonconsecutive "
        "nabner|norepeat|same|equal|repeat|notsame|different",
        _LINE + "pair any may or other set position order anyorder if",
        _nabner,
        "colors",
    ),
    ClausePattern("nabner", _LINE, means(Nabner, weak=True), "colors"),
    ClausePattern(
        "line segment|set sum",
        _LINE + "divide one or more some successive adjacent consecutive may nooverlap",
        _sum_line,
        "colors numbers",
    ),
    ClausePattern(
        "nooverlap|branch|straight",
        "not line everyone set segment or pass other arrow thermo renban regionsum zipper "
        "entropic doublearrow cage joined",
        nothing,
        "colors",
    ),
    ClausePattern("segment one set|segment", "", nothing),
    ClausePattern("line sum", _LINE, _line_total, "colors numbers"),
    ClausePattern("line sum same", _LINE + "determined", _same_total, "colors"),
    ClausePattern("line norepeat|different|notsame", _LINE + "set nabner renban", _distinct, "colors"),
)
