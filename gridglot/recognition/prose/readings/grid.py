"""Vocabularies of the rules that have no mark."""

from collections.abc import Sequence
from dataclasses import replace

from gridglot.recognition.claims import CageFact, Claim, Continuation, Houses, Meaning, Unmarked
from gridglot.recognition.prose.clauses import Clause, ClausePattern, Maker, applies, figures, nothing
from gridglot.recognition.selectors import Selector
from gridglot.rules.cells import ColumnIndexer
from gridglot.rules.houses import Diagonal, DisjointGroups
from gridglot.rules.pairs import (
    AntiKing,
    AntiKnight,
    DiagonalNonconsecutive,
    Knightmare,
    NegativeDifference,
    NegativeRatio,
    NegativeXV,
    Nonconsecutive,
)
from gridglot.rules.patterns import DutchFlatmates, GlobalEntropy, GlobalModular
from gridglot.rules.shading import YinYang
from gridglot.schema import Grid, ShadingKey
from gridglot.schema.grid import default_boxes

_HOUSES = {"row": "rows", "column": "columns", "box": "boxes", "area": "boxes"}


def _fits(clause: Clause, grid: Grid) -> bool:
    """Whether each size that is named is the grid's or a box's."""
    high, wide = default_boxes(grid.rows)[0][-1]
    return {f"{grid.rows}x{grid.cols}", f"{high}x{wide}", f"{wide}x{high}"}.issuperset(clause.sizes)


def _digit_range(clause: Clause, grid: Grid) -> tuple[int, ...] | None:
    """The digits that a clause names, by their ends or in full; None if its numbers are something else."""
    numbers, side = list(clause.numbers), max(grid.rows, grid.cols)
    if (
        "{" in clause.concepts
        and 0 < len(set(numbers)) == len(numbers) <= 100
        and max(map(abs, numbers)) < 10_000
    ):
        return tuple(sorted(numbers))
    if len(numbers) == 1 and len(figures(clause)) == side:
        numbers = figures(clause)
    if len(numbers) == 3 and side in (numbers[0], numbers[2]) and side != 3:
        numbers = numbers[1:] if numbers[0] == side else numbers[:2]  # "the nine digits", "nine-cell regions"
    if len(numbers) == 2 and numbers[1] - numbers[0] == side - 1 and abs(numbers[0]) < 1000:
        return tuple(range(numbers[0], numbers[1] + 1))
    if len(set(numbers)) == len(numbers) == side and max(map(abs, numbers)) < 10_000:
        return tuple(sorted(numbers))
    return () if set(numbers) <= {side} else None


def _houses(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    digits = _digit_range(clause, grid)
    if digits is None or not _fits(clause, grid):
        return None
    kinds = {kind for word, kind in _HOUSES.items() if word in clause.words}
    if "latin" in clause.words:
        kinds |= {"rows", "columns"}
    elif not clause.words.isdisjoint(("sudoku", "irregular")):
        kinds = {"rows", "columns", "boxes"}
    return [Houses(tuple(sorted(kinds)), digits, as_drawn=clause.says("or given box"))]


def _houses_and_more(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Such as "no repeats in a row, a cage or the marked diagonal"."""
    if (houses := _houses(clause, grid)) is None:
        return None
    cages = [CageFact("distinct", Selector(("cage",)))] if "cage" in clause.words else []
    diagonals = (
        [Meaning(Diagonal, Selector(("diagonal",), clause.colors))] if "diagonal" in clause.words else []
    )
    return (
        [*houses, *cages, *diagonals]
        if len(clause.words & {"row", "column", "cage", "diagonal"}) > 1
        else None
    )


def _knightmare(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return [Unmarked(Knightmare, {"totals": tuple(sorted(set(clause.numbers)))})] if clause.numbers else None


def _lifters(clause: Clause) -> tuple[str, ...]:
    return ("difference", "ratio") if "unmarked" in clause.words else ()


def _nonconsecutive(clause: Clause, grid: Grid) -> Sequence[Claim]:
    return [Unmarked(Nonconsecutive, {"lifted_by": _lifters(clause)})]


def _far_apart(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    if len(clause.numbers) != 1 or not 1 < clause.numbers[0] < 100:
        return None
    return [
        Unmarked(
            NegativeDifference, {"values": tuple(range(1, clause.numbers[0])), "lifted_by": ()}, loose=False
        )
    ]


def _banned_sums(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    fields = {
        "totals": tuple(sorted(set(clause.numbers))),
        "lifted_by": ("xv",) if "unmarked" in clause.words else (),
    }
    return [Unmarked(NegativeXV, fields, loose=False)] if clause.numbers else None


def _squares(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    spelled = "".join(map(str, figures(clause)))
    spelled = spelled.removeprefix("3") if len(spelled) == 10 else spelled  # "modulo 3", "the 3 sets"
    if set(clause.sizes) - {"2x2"} or grid.digits != tuple(range(1, 10)):
        return None
    if spelled in ("123456789", "134679") or (
        not spelled and not clause.words.isdisjoint(("entropic", "low"))
    ):
        return [Unmarked(GlobalEntropy)]
    return [Unmarked(GlobalModular)] if spelled in ("147258369", "369147258") else None


def _flatmates(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    order = [word for word in clause.concepts if word in ("5", "1", "9", "above", "below")]
    return [Unmarked(DutchFlatmates)] if order in ([], "5 1 above 9 below".split()) else None


def _indexing(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    """Each column that is named is named again, as the digit whose place it gives."""
    half = len(clause.numbers) // 2
    columns, houses = clause.numbers[:half], [word for word in clause.concepts if word in ("row", "column")]
    if (
        not columns
        or columns != clause.numbers[half:]
        or houses[0] != "column"
        or not 0 < min(columns) <= max(columns) <= grid.cols
    ):
        return None
    cells = (cell for column in columns for cell in grid.column(column))
    return [Unmarked(ColumnIndexer, {"cell": cell}, loose=False) for cell in cells]


def _named_indexing(clause: Clause, grid: Grid) -> Sequence[Claim] | None:
    return (
        _indexing(replace(clause, numbers=(1, 5, 9) * 2, concepts=("column",)), grid)
        if figures(clause) == [1, 5, 9]
        else None
    )


def _shading_key(clause: Clause, grid: Grid) -> Sequence[Claim]:
    color = next((color for color in clause.colors if color != "colored"), None)
    return [ShadingKey(color=color, means="unshaded" if "unshaded" in clause.words else "shaded")]


def _fitting(make: Maker) -> Maker:
    return lambda clause, grid: make(clause, grid) if _fits(clause, grid) else None


_HOUSE = (
    "sudoku latin irregular row column box area bold border once norepeat notsame "
    "different same or from pass set empty any one between "
)
_CHESS = "chess move joined apart away pair other any sudoku from one if may "
_NEXT = "adjacent orthogonal pair joined edge any other sudoku "

READINGS = (
    ClausePattern("sudoku|latin|irregular", _HOUSE + "use", _houses, "numbers sizes"),
    ClausePattern("row|column|box once|norepeat|notsame|different|1|0|all", _HOUSE, _houses, "numbers sizes"),
    ClausePattern(
        "cage|diagonal once|norepeat|notsame|different|1",
        _HOUSE + "main line x",
        _houses_and_more,
        "colors numbers sizes",
    ),
    ClausePattern("1|0|{", "empty from pass only use between set", _houses, "numbers sizes"),
    ClausePattern("", "clue other some", _fitting(nothing), "sizes"),
    ClausePattern("mayrepeat allowed", "", nothing),
    ClausePattern("anyorder", "may", nothing),
    ClausePattern(
        "knight king notsame|norepeat|different",
        _CHESS + "or not same",
        lambda clause, grid: [Unmarked(AntiKnight), Unmarked(AntiKing)],
    ),
    ClausePattern(
        "knight notsame|norepeat|different",
        _CHESS + "not notsame norepeat different same",
        applies(AntiKnight),
    ),
    ClausePattern("knight not same|equal", _CHESS + "see", applies(AntiKnight)),
    ClausePattern("knight not see", _CHESS, applies(AntiKnight)),
    ClausePattern("knight not", "sudoku chess move", applies(AntiKnight)),
    ClausePattern(
        "king notsame|norepeat|different",
        _CHESS + "not notsame norepeat different same adjacent diagonally direction",
        applies(AntiKing),
    ),
    ClausePattern("king not same|equal", _CHESS + "see adjacent diagonally direction", applies(AntiKing)),
    ClausePattern("king not", "sudoku chess move", applies(AntiKing)),
    ClausePattern(
        "diagonally adjacent|pass|joined notsame|norepeat|different",
        _NEXT + "or even not king",
        applies(AntiKing),
    ),
    ClausePattern("diagonally adjacent|pass not same|pass", _NEXT + "or even equal king", applies(AntiKing)),
    ClausePattern("knight not sum", _CHESS + "or", _knightmare, "numbers"),
    ClausePattern(
        "nonconsecutive diagonally", "adjacent pair any other pass", applies(DiagonalNonconsecutive)
    ),
    ClausePattern("nonconsecutive", _NEXT + "or unmarked", _nonconsecutive),
    ClausePattern("not consecutive adjacent|orthogonal|pair", _NEXT + "or may", _nonconsecutive),
    ClausePattern(
        "not double adjacent|orthogonal", _NEXT + "ratio may", applies(NegativeRatio, lifted_by=())
    ),
    ClausePattern("orthogonal differ atleast", _NEXT, _far_apart, "numbers"),
    ClausePattern("not sum adjacent|orthogonal|pair", _NEXT + "or may unmarked", _banned_sums, "numbers"),
    ClausePattern("disjoint", "set sudoku", applies(DisjointGroups)),
    ClausePattern(
        "same|relative box notsame|norepeat|different|not",
        "disjoint set position pair any other sudoku than may",
        applies(DisjointGroups),
        "sizes",
    ),
    ClausePattern(
        "position box notsame|norepeat|different|not",
        "disjoint set same relative pair any other sudoku than",
        applies(DisjointGroups),
        "sizes",
    ),
    ClausePattern("", "sudoku index", _named_indexing, "numbers"),
    ClausePattern("column row", "index position respectively or", _indexing, "numbers"),
    ClausePattern("column same|position respectively", "respectively row index", _indexing, "numbers"),
    ClausePattern(
        "unshaded joined orthogonal not 2x2",
        "some color area box or set one ?yin ?yang ?entirely may",
        applies(YinYang),
        "colors sizes",
    ),
    ClausePattern(
        "2x2|global",
        "entropic modular square area box set one atleast from low middle high any adjacent",
        _squares,
        "numbers sizes",
    ),
    ClausePattern("flatmate|above", "dutch below directly or ?live ?lives", _flatmates, "numbers"),
    ClausePattern("may not", "", lambda clause, grid: [Continuation(DutchFlatmates)]),
    ClausePattern("?answer ?check color", "unshaded", _shading_key, "colors"),
)
