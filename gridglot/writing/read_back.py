"""Reading a written link again. Clues can be drawn in full, and yet be understood otherwise."""

from collections.abc import Hashable, Iterable, Iterator

from gridglot.reading.puzzles import read_puzzle
from gridglot.schema import GridglotError, Loss, Puzzle, Rule
from gridglot.schema.errors import excerpt
from gridglot.schema.marks import BETWEEN_CELLS, LINE_KINDS

# What may be taken for the bulb or the end of a line.
_ON_LINES = frozenset({"circle", "pill", "square", "diamond", "cell-arrow"})
_OUTSIDE = frozenset({"outside", "outside-arrow"})
_MOST_NAMED = 4


def may_be_misread(puzzle: Puzzle) -> bool:
    """Whether clues overlap, or a rule came from a rule set, which no link carries."""
    taken: dict[Hashable, Rule] = {}
    for rule in puzzle.rules:
        if rule.suspended:
            continue
        if _needs_rule_set(rule):
            return True
        for place in _places(rule):
            other = taken.setdefault(place, rule)
            if other is not rule and not (rule.shapes and rule.shapes == other.shapes):
                return True
    return False


def _places(rule: Rule) -> Iterable[Hashable]:
    """Equal for clues whose drawings can run together."""
    if rule.mark is None:
        return ()
    cells = rule.named_cells()
    if rule.mark in LINE_KINDS or rule.mark in _ON_LINES or rule.mark in _OUTSIDE:
        return cells
    if rule.mark in BETWEEN_CELLS:
        return [frozenset(cells)]
    return [("cage" if rule.mark == "cage" else "fill", cell) for cell in cells]


def _needs_rule_set(rule: Rule) -> bool:
    return rule.basis == "ruleset" or (rule.kind == "formula" and rule.basis == "declared")


def _listed(statements: dict[Hashable, Rule]) -> dict[Hashable, Rule]:
    return {key: rule for key, rule in statements.items() if not type(rule).always_in_force}


def read_back_losses(puzzle: Puzzle, text: str) -> Iterator[Loss]:
    """How the rules that the written text enforces differ from the puzzle's."""
    from gridglot.diff.puzzles import name_of, statements_of

    try:
        again = read_puzzle(text, offline=True)
    except GridglotError as error:
        yield Loss(code="rule-changed", message=f"gridglot cannot read the result again: {error}")
        return
    before, after = statements_of(puzzle), statements_of(again)
    if puzzle.unexplained:  # any doubt may touch the rules that go without saying
        before, after = _listed(before), _listed(after)
    enforced = {statement: rule for statement, rule in before.items() if not rule.suspended}
    unchecked = [rule for key, rule in enforced.items() if key not in after or after[key].suspended]
    missing = [rule for key, rule in enforced.items() if key not in after and not _needs_rule_set(rule)]
    added = [rule for key, rule in after.items() if not rule.suspended and key not in enforced]

    def names(rules: Iterable[Rule]) -> str:
        found = list(dict.fromkeys(excerpt(name_of(rule, puzzle.grid), 80) for rule in rules))
        more = len(found) - _MOST_NAMED
        return "; ".join(found[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")

    if missing:
        message = (
            f"read back, only the original has {names(missing)}; see whether a player can tell these clues"
        )
        yield Loss(code="rule-changed", message=message)
    if added:
        message = f"read back, only the result has {names(added)}; see whether a player would read it so"
        yield Loss(code="rule-changed", message=message)
    in_doubt = unchecked or (again.unexplained and not puzzle.unexplained)
    if in_doubt and any(map(_needs_rule_set, puzzle.rules)):
        message = (
            "no link carries a rule set or a formula, only their sentences and drawings; "
            "keep the rule set, which is needed to check the puzzle again"
        )
        yield Loss(code="rule-as-text", message=message)
    elif in_doubt and not missing:
        doubt = names(unchecked) or excerpt(again.unexplained[0].text, 80)
        message = (
            f"read back, gridglot is unsure of {doubt}, so it cannot prove an answer from the result alone"
        )
        yield Loss(code="rule-as-text", message=message)
