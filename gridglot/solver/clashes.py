"""Why a puzzle has no solution: a small set of clues that cannot all hold."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from gridglot.rules.houses import Boxes, Columns, DigitSet, Givens, Rows
from gridglot.schema import Cell, Puzzle, Rule
from gridglot.solver.results import Clue
from gridglot.solver.search import Effort, Search, enforced_rules

# These are the ground that clues clash on, so they are never set aside.
_GROUND = (Rows, Columns, Boxes, Givens, DigitSet)
# One hard trial may take this share of the time that is left.
_SHARE_OF_TIME = 0.2

# A given by its cell, or a rule by its place in the puzzle's list.
Key = Cell | int


def find_clash(puzzle: Puzzle, effort: Effort) -> tuple[Clue, ...]:
    """For a puzzle known to have no solution. Given time enough, no clue of the clash can be spared.

    Clues are set aside in ever smaller batches, for as long as the rest still have no solution.
    """
    enforced = set(map(id, enforced_rules(puzzle)))
    rules = [i for i, rule in enumerate(puzzle.rules) if id(rule) in enforced and type(rule) not in _GROUND]
    kept: list[Key] = [*rules, *sorted(puzzle.givens)]
    batch = len(kept)
    while batch:
        index = 0
        while index < len(kept) and monotonic() < effort.deadline:
            fewer = kept[:index] + kept[index + batch :]
            if _is_impossible(_with_only(puzzle, fewer), effort):
                kept = fewer
            else:
                index += batch
        batch = min(batch, len(kept) + 1) // 2
    return tuple(
        _given(puzzle, key) if isinstance(key, Cell) else _clue(puzzle, puzzle.rules[key]) for key in kept
    )


def _with_only(puzzle: Puzzle, keys: Sequence[Key]) -> Puzzle:
    """The other rules are suspended, not removed: a dot still lifts a negative rule from its edge."""
    rules = tuple(
        rule if index in keys or type(rule) in _GROUND else rule.model_copy(update={"suspended": "set aside"})
        for index, rule in enumerate(puzzle.rules)
    )
    givens = {cell: digit for cell, digit in puzzle.givens.items() if cell in keys}
    return puzzle.model_copy(update={"rules": rules, "givens": givens})


def _is_impossible(puzzle: Puzzle, effort: Effort) -> bool:
    now = monotonic()
    deadline = now + (effort.deadline - now) * _SHARE_OF_TIME
    search = Search(puzzle, replace(effort, deadline=deadline, stage="finding a clash"))
    return search.find(1) and not search.solutions


def _given(puzzle: Puzzle, cell: Cell) -> Clue:
    return Clue(rule="givens", cells=(cell,), name=f"Given {puzzle.givens[cell]} at {cell}")


def _clue(puzzle: Puzzle, rule: Rule) -> Clue:
    place = rule.place()
    mark = rule.to_mark(puzzle.grid)
    cells = tuple(dict.fromkeys(mark.cells if mark else rule.named_cells()))
    return Clue(
        rule=rule.kind,
        cells=cells,
        name=f"{rule.title} at {place}" if place else f"{rule.title} ({rule.kind})",
    )
