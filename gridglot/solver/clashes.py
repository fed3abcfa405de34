"""Why a puzzle has no solution: a small set of clues that cannot all hold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, takewhile
from time import monotonic

from gridglot.schema import Cell, Puzzle
from gridglot.schema.cells import KING
from gridglot.schema.places import where
from gridglot.solver.results import Clue
from gridglot.solver.search import Search, SearchBudget, is_enforced

# One hard trial may take this share of the time that is left.
_SHARE_OF_TIME = 0.2

# A given by its cell, or a rule by its place in the puzzle's list.
Key = Cell | int


def find_clash(puzzle: Puzzle, budget: SearchBudget) -> tuple[Clue, ...]:
    """For a puzzle known to have no solution. Given time enough, every clue of the clash is needed.

    Clues are set aside in ever smaller batches, for as long as the rest still have no solution.
    """
    clues = _clues(puzzle)
    in_time = takewhile(lambda _: monotonic() < budget.deadline, _neighbourhoods(puzzle, clues))
    kept = next((keys for keys in in_time if _is_impossible(_with_only(puzzle, keys), budget)), list(clues))
    batch = len(kept)
    while batch:
        index = 0
        while index < len(kept) and monotonic() < budget.deadline:
            fewer = kept[:index] + kept[index + batch :]
            if _is_impossible(_with_only(puzzle, fewer), budget):
                kept = fewer
            else:
                index += batch
        batch = min(batch, len(kept) + 1) // 2
    return tuple(clues[key] for key in kept)


def _clues(puzzle: Puzzle) -> dict[Key, Clue]:
    clues: dict[Key, Clue] = {}
    for index, rule in enumerate(puzzle.rules):
        if is_enforced(rule) and not type(rule).is_classic_rule:
            place, mark = rule.place(), rule.to_mark(puzzle.grid)
            cells = tuple(dict.fromkeys(mark.cells if mark else rule.named_cells()))
            name = f"{rule.title} {where(place, puzzle.grid)}" if place else f"{rule.title} ({rule.kind})"
            clues[index] = Clue(rule=rule.kind, cells=cells, name=name)
    for cell, digit in sorted(puzzle.givens.items()):
        clues[cell] = Clue(rule="givens", cells=(cell,), name=f"Given {digit} at {cell}")
    return clues


def _neighbourhoods(puzzle: Puzzle, clues: dict[Key, Clue]) -> list[list[Key]]:
    """Each rule with the clues that touch it, the givens and the rules of the whole grid; smallest first.

    A mistake usually clashes close by as well as with the puzzle at large, and the near clash is the smaller.
    """
    found = set()
    for seed in (clue for key, clue in clues.items() if not isinstance(key, Cell)):
        near = {cell for start in seed.cells for cell in puzzle.grid.around(start, (*KING, (0, 0)))}
        touching = {key for key, clue in clues.items() if not clue.cells or near.intersection(clue.cells)}
        found.add(tuple(key in touching or isinstance(key, Cell) for key in clues))
    return sorted((list(compress(clues, chosen)) for chosen in sorted(found) if not all(chosen)), key=len)


def _with_only(puzzle: Puzzle, keys: Sequence[Key]) -> Puzzle:
    """The other rules are suspended, not removed: a dot still lifts a negative rule from its edge."""
    rules = tuple(
        rule
        if index in keys or type(rule).is_classic_rule
        else rule.model_copy(update={"suspended": "set aside"})
        for index, rule in enumerate(puzzle.rules)
    )
    givens = {cell: digit for cell, digit in puzzle.givens.items() if cell in keys}
    return puzzle.model_copy(update={"rules": rules, "givens": givens})


def _is_impossible(puzzle: Puzzle, budget: SearchBudget) -> bool:
    now = monotonic()
    deadline = now + (budget.deadline - now) * _SHARE_OF_TIME
    search = Search(puzzle, replace(budget, deadline=deadline, stage="finding a clash"))
    return search.find(1) and not search.solutions
