"""The statements on lines that need more than a look-up."""

from collections.abc import Sequence

from gridglot.recognition import adapters
from gridglot.recognition.claims import Continuation, Meaning
from gridglot.recognition.prose.built_in.makers import (
    meaning,
    number_in,
    with_number,
)
from gridglot.recognition.prose.digit_groups import groups_named, residues
from gridglot.recognition.prose.formulas.claims import OfLength
from gridglot.recognition.prose.houses import sizes_fit
from gridglot.recognition.prose.notes import Finding, Needs
from gridglot.recognition.prose.statements import Statement
from gridglot.rules import houses, lines, tipped_lines
from gridglot.schema import Grid


def distinct_on_line(statement: Statement, grid: Grid) -> Sequence[Finding]:
    if not {"run", "consecutive"}.isdisjoint(statement.siblings):
        return ()  # part of what makes a renban
    if "nabner" in statement.mark.names:
        return [Meaning(lines.Nabner, statement.mark.selector(), weak=True)]
    return [Meaning(houses.ExtraRegion, statement.mark.selector(), everywhere=True)]


def consecutive_on_line(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """By itself, "consecutive" may speak of each step or of the whole line."""
    is_set = "renban" in statement.mark.names or not {"not repeat", "any-order"}.isdisjoint(
        statement.siblings
    )
    return meaning(lines.Renban, statement) if is_set else None


def parity_by_name(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """On a longer line, one odd and one even digit would be less than the name says."""
    if "parity-line" not in statement.mark.names:
        return None
    return meaning(lines.ParityLine, statement, adapter=OfLength(adapters.bare_cells, 2))


def zipper_in_two_sentences(statement: Statement, grid: Grid) -> Sequence[Finding]:
    return [*meaning(lines.Zipper, statement), Needs("zipper-centre")]


def nabner(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """Without the name, nothing has been said of repeats."""
    whole = "nabner" in statement.mark.names or statement.test == "not close"
    return meaning(lines.Nabner, statement) if whole else None


def whisper_by_name(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """Without "adjacent", the gap may be between any two digits, unless no three digits are so far apart."""
    is_wide = 2 * (number_in(statement) or 0) > grid.digits[-1] - grid.digits[0]
    is_wide &= "all-digits" not in statement.said
    if not is_wide and {"whisper", "dutch-whisper"}.isdisjoint(statement.mark.names):
        return None
    return with_number(lines.Whisper, "gap")(statement, grid)


def runs_of_three(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    groups = groups_named(statement, grid)
    if statement.test == "residues" and "group" not in statement.said:
        groups = residues(grid)
    if statement.said.last("width") != 3 or groups is None or len(groups) != 3:
        return None
    if groups == residues(grid):
        return meaning(lines.Modular, statement)
    if statement.test == "groups" and tuple(sorted(sum(groups, ()))) == grid.digits:
        return meaning(lines.Entropic, statement, groups=groups)
    return None


def equal_segments(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    mark = statement.mark
    if statement.over == "boxes" or mark.parts == "boxes" or "region-sum" in mark.names:
        return meaning(lines.RegionSum, statement) if sizes_fit(statement.said, grid) else None
    return None if mark.parts else [Continuation(lines.RegionSum)]


def sum_line(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return with_number(lines.SumLine, "total")(statement, grid) if statement.mark.parts == "free" else None


def double_arrow(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    return None if "times" in statement.said else meaning(tipped_lines.DoubleArrow, statement, "circle-line")
