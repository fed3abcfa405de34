"""What the table of built-in rules is written with. A maker turns a statement into claims, or declines."""

from collections.abc import Callable, Sequence
from typing import Any

from gridglot.recognition.adapters import Adapter
from gridglot.recognition.claims import Continuation, Meaning, Unmarked
from gridglot.recognition.prose.houses import digits_named
from gridglot.recognition.prose.notes import Finding
from gridglot.recognition.prose.statements import Statement
from gridglot.rules import tipped_lines
from gridglot.schema import Grid, Rule
from gridglot.schema.marks import MarkKind

Maker = Callable[[Statement, Grid], Sequence[Finding] | None]


def meaning(
    rule: type[Rule], statement: Statement, *kinds: MarkKind, adapter: Adapter | None = None, **fields: Any
) -> list[Finding]:
    mark = statement.mark
    # A line's rule on a thermometer or arrow comes on top of the mark's own.
    added = rule.mark == "line" and mark.noun in ("thermo", "arrow")
    said = Meaning(rule, mark.selector(*kinds), fields, adapter, everywhere=added or mark.everywhere)
    own = tipped_lines.Thermo if mark.noun == "thermo" else tipped_lines.Arrow
    return [said, Continuation(own)] if added else [said]


def means(rule: type[Rule], *kinds: MarkKind, adapter: Adapter | None = None, **fields: Any) -> Maker:
    return lambda statement, grid: meaning(rule, statement, *kinds, adapter=adapter, **fields)


def with_number(rule: type[Rule], field: str, plus: int = 0, adapter: Adapter | None = None) -> Maker:
    def make(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
        if (number := number_in(statement)) is None or number + plus < 1:
            return None
        fields: dict[str, Any] = {field: number + plus}
        return meaning(rule, statement, adapter=adapter, **fields)

    return make


def number_in(statement: Statement) -> int | None:
    """The one number of a statement. A ratio must be of 1 to that number."""
    numbers = set(statement.numbers)
    for low, high in map(sorted, statement.said.all("ratio")):
        numbers.add(high if low == 1 else 0)
    return numbers.pop() if len(numbers) == 1 and 0 not in numbers else None


def applies(rule: type[Rule], **fields: Any) -> Maker:
    return lambda statement, grid: [Unmarked(rule, fields)]


def nothing(statement: Statement, grid: Grid) -> Sequence[Finding]:
    return ()


def all_digits(make: Maker) -> Maker:
    return lambda statement, grid: (
        make(statement, grid) if digits_named(statement.said, grid) in ((), grid.digits) else None
    )


def plain(make: Maker) -> Maker:
    """Not for "twice the clue"."""
    return lambda statement, grid: None if "times" in statement.said else make(statement, grid)
