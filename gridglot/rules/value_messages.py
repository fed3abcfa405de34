"""The words for a built-in rule that is broken under a value modifier."""

import re
from collections.abc import Iterator, Sequence

from gridglot.formulas import Failure, Formula, ground, parse
from gridglot.schema import Board, Cell, Rule, Violation
from gridglot.schema.cells import some_names

# Where the language has no words for a part, it quotes the formula, which the setter did not write.
_QUOTED_FORMULA = re.compile(r"[(\[=]")
_MOST_VALUES_NAMED = 6


def worded(
    rule: Rule, board: Board, value: Formula | None, failures: Sequence[Failure]
) -> Iterator[Violation]:
    """Each failure of a rule's formula, with what its cells count as."""
    on_digits = {frozenset(found.cells): found for found in rule.check(board)} if failures else {}
    for cells, text in failures:
        filled = [cell for cell in cells if cell in board.digits]
        values = {cell: _value_in_words(cell, board, value) for cell in filled}
        changed = [cell for cell in filled if values[cell] != str(board.digits[cell])]
        if not changed and len(filled) == len(cells) and frozenset(cells) in on_digits:
            yield on_digits[frozenset(cells)]
            continue
        if _QUOTED_FORMULA.search(text):
            culprit = f"the values in {some_names(cells)} break" if cells else "no values can obey"
            text = f'{culprit} the rule "{rule.describe().rstrip(".")}"'
        counts = [f"the {board.digits[cell]} in {cell} counts as {values[cell]}" for cell in changed]
        if counts:
            text += f" ({', '.join(counts[:_MOST_VALUES_NAMED])})"
        yield rule.broken(cells, text)


def _value_in_words(cell: Cell, board: Board, value: Formula | None) -> str:
    """Such as "8", "2.5", or "4 to 8" while it is open."""
    claim = ground(parse("false"), board, {"cell": cell}, value, limited=False)
    return claim.failures(board, "{value(cell)}")[0].text
