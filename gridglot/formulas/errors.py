"""Mistakes in a formula, and the limits past which one is refused."""

from collections.abc import Iterable
from difflib import get_close_matches

from gridglot.schema.errors import GridglotError

MAX_LENGTH = 4_000
MAX_DEFINITIONS = 100
MAX_BRACKETS = 30
# Of expressions inside expressions, with definitions written out.
MAX_NESTING = 100
# Of terms inside terms, once a formula is laid on the grid.
MAX_TERM_DEPTH = 120
MAX_NUMBER = 10**30
# The work of laying all the formulas of a puzzle on the grid. Each step takes about half a microsecond.
MAX_STEPS = 1_000_000

_SHOWN_AROUND = 40


class FormulaError(GridglotError):
    """A formula that cannot be used. Once its place is known, the message points at it."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.pointer = ""

    def at(self, line: str, start: int, end: int) -> "FormulaError":
        """Point at some characters of a line, unless it points somewhere already."""
        if not self.pointer:
            cut = max(0, start - _SHOWN_AROUND)
            end = min(max(end, start + 1), start + _SHOWN_AROUND)
            before = "…" if cut else ""
            after = "…" if len(line) > end + _SHOWN_AROUND else ""
            shown = "".join(c if c.isprintable() else " " for c in line[cut : end + _SHOWN_AROUND])
            marker = " " * (len(before) + start - cut) + "^" * (end - start)
            self.pointer = f"\n    {before}{shown}{after}\n    {marker}"
            self.args = (self.problem + self.pointer,)
        return self


def too_large() -> FormulaError:
    return FormulaError(
        f"this puzzle's formulas are too large: laying them on the grid is over the limit of {MAX_STEPS:,} steps;"
        " loop over fewer things"
    )


def too_deep() -> FormulaError:
    return FormulaError(f"the formula is nested more than {MAX_NESTING} deep; split it into simpler formulas")


def number_too_large() -> FormulaError:
    return FormulaError(f"a number here could have more than {len(str(MAX_NUMBER)) - 1} figures, the limit")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Such as "; did you mean cells?", or nothing."""
    close = get_close_matches(name.lower(), sorted(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""
