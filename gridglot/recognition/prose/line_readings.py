"""Vocabularies of the rules on lines."""

from collections.abc import Sequence

from gridglot.recognition.prose.claims import Claim, Clause, Maker, Reading, figures, meaning, means, nothing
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
from gridglot.rules.tipped_lines import Arrow, Between, DoubleArrow, Lockout, SlowThermo, Thermo
from gridglot.schema import Grid

_LINE = "line everyone sudoku bold "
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


def _entropic(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    groups = entropic_groups(grid)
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


_THERMO = (
    _LINE
    + "thermo bulb from start end tip away move round circle order other large smallest largest one direction read pass "
)
_ARROW = "line sudoku circle bulb pill equal joined end start base round large small own pass other from clue read left right top bottom or head "
_SEGMENTS = _LINE + "regionsum segment divide border pass same equal different n one within set joined some "
_RUNS = _LINE + "set successive adjacent consecutive any one from pair segment or different order anyorder "

READINGS = (
    Reading("thermo|bulb increase orsame", _THERMO + "slow may mayrepeat", _starts_at_bulb(means(SlowThermo)), "colors"),
    Reading("thermo|bulb increase", _THERMO, _starts_at_bulb(means(Thermo)), "colors"),
    Reading("thermo slow", _LINE, means(SlowThermo, weak=True), "colors"),
    Reading("thermo", _LINE + "clue", means(Thermo, weak=True), "colors"),
    Reading("arrow sum circle|bulb|pill", _ARROW + "mayrepeat allowed pair", _only({2, 3}, means(Arrow)), "colors numbers"),
    Reading("pill read", _ARROW + "pair arrow", _only({2, 3}, nothing), "numbers"),
    Reading("arrow", "line sudoku clue sum", means(Arrow, weak=True), "colors"),
    Reading("doublearrow", _LINE, means(DoubleArrow, weak=True), "colors"),
    Reading("line|doublearrow sum circle equal|same", _LINE + "doublearrow between end joined pair", _only({2}, means(DoubleArrow)), "colors numbers"),
    Reading("line between circle|end|bulb", _LINE + "circle end bulb joined lie pair large than", _only({2}, means(Between)), "colors numbers"),
    Reading("line circle more less than", _LINE + "between end joined pair one other smallest largest", _only({2}, means(Between)), "colors numbers"),
    Reading("line between", "sudoku", means(Between, weak=True), "colors"),
    Reading("lockout", _LINE, _lockout, "colors"),
    Reading("line|whisper differ|apart atleast", _LINE + _NEIGHBOURS + "whisper german dutch any between from", _whisper, "colors numbers"),
    Reading("line|whisper differ more than", _LINE + _NEIGHBOURS + "whisper german dutch any between", _whisper, "colors numbers"),
    Reading("whisper", _LINE + "german dutch", _named_whisper, "colors"),
    Reading("line|renban consecutive set|norepeat|anyorder|different|renban", _LINE + "set norepeat anyorder different renban may", means(Renban), "colors"),
    Reading("renban", _LINE, means(Renban, weak=True), "colors"),
    Reading("line anyorder", _LINE + "may", nothing, "colors"),
    Reading("line|palindrome read|same forward|backward|direction|end", _LINE + "palindrome read same forward backward direction end from or set order one other start", means(Palindrome), "colors"),
    Reading("palindrome", _LINE + "set", means(Palindrome), "colors"),
    Reading("line|regionsum box sum same|equal", _SEGMENTS, means(RegionSum), "colors sizes"),
    Reading("regionsum", _LINE, means(RegionSum, weak=True), "colors"),
    Reading("line box divide segment border", _LINE + "regionsum", means(RegionSum, weak=True), "colors sizes"),
    Reading("line different|maynot sum|n may|maynot", "line different sum n may maynot same from other between equal one", nothing, "colors"),
    Reading("line|entropic", _RUNS + "entropic low middle high large small", _entropic, "colors numbers"),
    Reading("line|modular", _RUNS + "modular remainder divide", _modular, "colors numbers"),
    Reading("line alternate odd|parity even|parity", _LINE + _NEIGHBOURS + "parity between or", means(ParityLine), "colors"),
    Reading("line adjacent|joined different|notsame|?opposite parity", _LINE + _NEIGHBOURS + "odd even or", means(ParityLine), "colors"),
    Reading("line adjacent|joined pair odd even", _LINE + _NEIGHBOURS + "parity one any", means(ParityLine), "colors"),
    Reading("line parity", "sudoku", means(ParityLine, weak=True), "colors"),
    Reading("line|zipper centre|middle sum apart|?equidistant", _LINE + "zipper centre middle equal same from pair away", means(Zipper), "colors"),
    Reading("zipper", _LINE, means(Zipper, weak=True), "colors"),
    Reading("line|nabner nonconsecutive|not consecutive|nonconsecutive norepeat|same|equal|repeat|notsame|different", _LINE + "nabner pair any may or same equal repeat norepeat notsame different ?regardless other", means(Nabner), "colors"),
    Reading("nabner", _LINE, means(Nabner, weak=True), "colors"),
    Reading("line divide|set segment|set sum", _LINE + "segment set one or more successive adjacent may ?nonoverlapping", _sum_line, "colors numbers"),
    Reading("line norepeat|different|notsame", _LINE, means(ExtraRegion, "line"), "colors"),
    Reading("mayrepeat line|arrow|diagonal|outside|littlekiller", "allowed line arrow diagonal outside littlekiller sum clue or may if sudoku", nothing, "colors"),
)  # fmt: skip
