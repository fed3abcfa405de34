"""The statements on pairs of cells and 2x2 blocks, anywhere in the grid."""

from collections.abc import Sequence

from gridglot.recognition.claims import Unmarked
from gridglot.recognition.prose.built_in.makers import (
    number_in,
)
from gridglot.recognition.prose.digit_groups import groups_named, residues
from gridglot.recognition.prose.houses import sizes_fit
from gridglot.recognition.prose.notes import Finding
from gridglot.recognition.prose.statements import Statement
from gridglot.rules import houses, lines, pairs, patterns
from gridglot.schema import Grid

_NINE = tuple(range(1, 10))
_LARGEST_GAP = 100


def _lifted_by(statement: Statement, *kinds: str) -> tuple[str, ...] | None:
    """The marks that exempt a pair; None if the statement exempts pairs in some other way."""
    if statement.over != "unmarked":
        return ()
    lacking = statement.said.last("lacks")
    fits = lacking == "dot" if "ratio" in kinds else lacking in ("x", "v", "xv", "letter")
    return kinds if fits and "lacking-color" not in statement.said else None


def blocks(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    groups = groups_named(statement, grid)
    if statement.said.all("size") != [(2, 2)] or grid.digits != _NINE:
        return None
    if groups == lines.entropic_groups(grid):
        return [Unmarked(patterns.GlobalEntropy)]
    return [Unmarked(patterns.GlobalModular)] if groups == residues(grid) else None


def nonconsecutive(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    lifters = _lifted_by(statement, "difference", "ratio")
    return None if lifters is None else [Unmarked(pairs.Nonconsecutive, {"lifted_by": lifters})]


def banned_sums(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    fields = {"totals": tuple(sorted(set(statement.numbers))), "lifted_by": _lifted_by(statement, "xv")}
    return None if fields["lifted_by"] is None else [Unmarked(pairs.NegativeXV, fields, loose=False)]


def banned_ratio(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return [Unmarked(pairs.NegativeRatio, {"lifted_by": ()})] if number_in(statement) == 2 else None


def far_apart(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if not 1 < (gap := number_in(statement) or 0) < _LARGEST_GAP:
        return None
    return [
        Unmarked(pairs.NegativeDifference, {"values": tuple(range(1, gap)), "lifted_by": ()}, loose=False)
    ]


def knightmare(statement: Statement, grid: Grid) -> Sequence[Finding]:
    return [Unmarked(pairs.Knightmare, {"totals": tuple(sorted(set(statement.numbers)))}, loose=False)]


def disjoint(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return [Unmarked(houses.DisjointGroups)] if sizes_fit(statement.said, grid) else None


def banned_differences(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    values = tuple(sorted(set(statement.numbers)))
    if values == (1,):
        return nonconsecutive(statement, grid)
    fields = {"values": values, "lifted_by": ()}
    return [Unmarked(pairs.NegativeDifference, fields, loose=False)] if values[0] > 0 else None
