"""The clauses that have a production of their own, by the `form` that it gives them."""

import re
from collections.abc import Callable, Sequence

from gridglot.recognition import adapters
from gridglot.recognition.adapters import Adapter
from gridglot.recognition.claims import Continuation, Exhaustive, Meaning, Unmarked
from gridglot.recognition.prose.formulas.claims import on_marks, one_way
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.houses import chosen_digits, house_claims
from gridglot.recognition.prose.mark_phrases import KINDS, MarkPhrase
from gridglot.recognition.prose.names import indexers
from gridglot.recognition.prose.notes import AllMarked, Finding
from gridglot.recognition.prose.statements import IN_ONE_CELL
from gridglot.recognition.prose.variants import parts_of
from gridglot.recognition.selectors import Selector
from gridglot.rules import cages, lines, outside, pairs, patterns, sets, tipped_lines
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Grid, Rule, ShadingKey
from gridglot.schema.grid import default_boxes
from gridglot.schema.marks import MarkKind

Idiom = Callable[[Said, MarkPhrase, Grid], Sequence[Finding] | None]
_DATE = re.compile(r"[0-9]{1,2}([-/])[0-9]{1,2}\1(?:19|20)[0-9]{2}")
_SHAPE = "[[c.row - {0}.cell.row, c.col - {0}.cell.col] for c in {0}]"
_SAME_SHAPE = f"{_SHAPE.format('a')} == {_SHAPE.format('b')}"
_SAME_SHAPE_CLONES = f"all(a.cells == b.cells for a, b in combinations(marks, 2) if {_SAME_SHAPE})"
_COUNTS_ITSELF = "all(count(union(marks), value(c)) == c for c in union(marks))"
_MAGIC_TOTAL = 15
_MIDDLE_BOX = 5


def _means(rule: type[Rule], kind: MarkKind, nouns: str = "", adapter: Adapter | None = None) -> Idiom:
    """`nouns` are those by which the clause may call the mark."""

    def make(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
        if mark.noun not in ("", *nouns.split()) or "not" in said or "may" in said:
            return None
        return [Meaning(rule, Selector((kind,), mark.colors), adapter=adapter)]

    return make


def _about(rule: type[Rule]) -> Idiom:
    return lambda said, mark, grid: [Continuation(rule)]


def _remark(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    return () if all(map(_DATE.fullmatch, said.all("date"))) else None


def _decoration(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding]:
    marks = [*map(MarkPhrase.of, said.all("mark")), *([MarkPhrase("area")] if "tint" in said else [])]
    marks += [
        MarkPhrase(noun, (color,)) for color in said.all("any-mark") for noun in ("line", "area", "circle")
    ]
    return [Meaning(None, each.selector(KINDS[each.noun][0])) for each in marks]


def _lockout(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    ends = Said(said.last("says"))
    if (ends.all("measure"), ends.all("relation")) != (["difference"], ["atleast"]) or "not" in ends:
        return None
    if len(ends.all("number")) != 1 or "may" in ends:
        return None
    return [
        Meaning(tipped_lines.Lockout, Selector(("diamond-line",), mark.colors), {"gap": ends.last("number")})
    ]


def _counting(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    counted = [MarkPhrase.of(roles) for roles in said.all("counted")]
    alike = all((other.noun, other.colors) == (mark.noun, mark.colors) for other in counted)
    if "of-some-digit" in said and "same-digit" not in said:
        return None
    if not counted or not alike:
        return None
    if mark.noun == "line" and all(other.everywhere for other in counted) and "of-some-digit" not in said:
        return on_marks(_COUNTS_ITSELF, mark, (), defines=True) if "occurrences" in said else None
    if mark.noun not in ("circle", "diamond", "square"):
        return None
    return [Meaning(sets.CountingCircles, mark.selector())]


def _clones(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    if mark.noun == "cage" and "same-shape" in said:
        return on_marks(_SAME_SHAPE_CLONES, mark, (), defines=True)
    if mark.noun not in ("", "area"):
        return None
    return [Meaning(sets.Clone, mark.selector("shaded"))]


def _magic_square(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    if said.last("number", _MAGIC_TOTAL) != _MAGIC_TOTAL:
        return None
    if "central" not in said:
        squares = Meaning(sets.EqualSums, mark.selector("shaded"), adapter=adapters.magic_squares)
        return [squares] if mark.noun in ("area", "cell") else None
    if (grid.rows, grid.cols) != (9, 9):
        return None
    boxes = said.all("box") or [_MIDDLE_BOX]
    if not 0 < min(boxes) <= max(boxes) <= grid.rows:
        return None
    squares_lines = (adapters.magic_lines(default_boxes(grid.rows)[box - 1]) for box in boxes)
    tint = [Meaning(None, Selector(("shaded",), (color,))) for color in said.all("color")]
    return [*(Unmarked(sets.EqualSums, {"groups": groups}, loose=False) for groups in squares_lines), *tint]


def _about_magic(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    return [Continuation(sets.EqualSums)] if said.last("number", _MAGIC_TOTAL) == _MAGIC_TOTAL else None


def _sorts(said: Said) -> tuple[str, ...]:
    named = said.all("sort")
    dots = tuple(sort for sort in named if sort in ("white", "black")) or (("dot",) if "dot" in named else ())
    return dots + tuple(letter.upper() for letter in "xv" if letter in named or "xv" in named)


def _all_given(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    if "mark" in said:
        return [AllMarked(mark)] if mark.noun in IN_ONE_CELL else None
    # "All such dots" may be those of the last colour or of both.
    return None if "other" in said or "referring" in said else [Exhaustive(True, _sorts(said))]


def _no_dot(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    return [Exhaustive(True, ("white", "black"))] if sorted(said.last("ratio")) == [1, 2] else None


def _not_all_given(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding]:
    sorts = _sorts(said)
    of_any_mark = {"clue", "sign", "pair"}.issuperset(said.all("other"))
    return [Exhaustive(False, sorts)] if sorts or of_any_mark else ()


def _letter_sums(said: Said, mark: MarkPhrase, grid: Grid) -> list[Finding] | None:
    letters, totals = said.all("label"), said.all("number")
    if len(letters) != len(totals):
        return None
    return [
        Meaning(pairs.XV, Selector(("letter",), label=letter.upper()), {"total": total})
        for letter, total in zip(letters, totals, strict=True)
    ]


def _all_sums_given(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    letter = said.last("label").upper()
    if letter not in ("X", "V") or pairs.ROMAN[letter] != said.last("number"):
        return None
    return [*(_letter_sums(said, mark, grid) or ()), Exhaustive(True, (letter,))]


def _indexing(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    """Each column is named again, as the digit whose place it gives."""
    return indexers(said.all("column"), grid) if said.all("column") == said.all("number") else None


def _bulbless(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    rises = "all(a <= b for a, b in pairs({}))" if "slow" in said else "increasing({})"
    holds = f"{rises.format('cells')} or {rises.format('reversed(cells)')}"
    return [Meaning(FormulaRule, mark.selector(), {"holds": holds}, one_way)] if mark.noun == "line" else None


def _rellik(said: Said, mark: MarkPhrase, grid: Grid) -> Sequence[Finding] | None:
    """Whether digits may repeat is left to another sentence."""
    holds = "all(sum(some) != clue for n in range(1, len(cells) + 1) for some in combinations(cells, n))"
    return on_marks(holds, mark, (), defines=True) if mark.noun == "cage" else None


IDIOMS: dict[str, Idiom] = {
    "remark": _remark,
    "houses": lambda said, mark, grid: house_claims(said, grid),
    "decoration": _decoration,
    "lockout": _lockout,
    "skyscraper": _means(outside.Skyscraper, "outside", "outside"),
    "about-skyscrapers": _about(outside.Skyscraper),
    "x-sum": _means(outside.XSum, "outside"),
    "numbered-room": _means(outside.NumberedRoom, "outside", "outside"),
    "little-killer": _means(outside.LittleKiller, "outside-arrow"),
    "quadruple": _means(sets.Quadruple, "quadruple", "circle dot"),
    "corner-sum": _means(cages.Sum, "quadruple", "circle", adapters.total_of_cells),
    "listed-in-cage": _means(sets.ContainsAtLeast, "cage", "cage", adapters.listed_digits),
    "inequality": _means(pairs.GreaterThan, "inequality"),
    "counting": _counting,
    "clone": _clones,
    "about-clones": _about(sets.Clone),
    "magic-square": _magic_square,
    "about-magic": _about_magic,
    "all-given": _all_given,
    "not-all-given": _not_all_given,
    "all-sums-given": _all_sums_given,
    "letter-sums": _letter_sums,
    "flatmates": lambda said, mark, grid: [Unmarked(patterns.DutchFlatmates)],
    "about-flatmates": _about(patterns.DutchFlatmates),
    "indexing": _indexing,
    "full-indexing": lambda said, mark, grid: indexers(range(1, grid.cols + 1), grid),
    "note": lambda said, mark, grid: (),
    "chosen-digits": lambda said, mark, grid: chosen_digits(said, grid),
    "no-dot": _no_dot,
    "bulbless": _bulbless,
    "rellik": _rellik,
    "about-entropic": _about(lines.Entropic),
    "part": lambda said, mark, grid: parts_of(said, grid),
    "about-region-sums": _about(lines.RegionSum),
    "shading-key": lambda said, mark, grid: [
        ShadingKey(color=said.last("color") or None, means=said.last("means"))
    ],
}
