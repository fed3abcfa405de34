"""Rules that have no encoding. Their checks refute candidates, and each refutation is added to the model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from gridglot.rules.meaning import violations
from gridglot.schema import Board, Cell, Rule, Violation
from gridglot.solver.logic import Literal
from gridglot.solver.model import SolverModel

# So many ways to fill the cells of one fault are tried at once, to save a search for each.
MOST_FILLINGS = 1_000
MOST_FAULTS = 20
# Random boards on which a check is tried before it is trusted on a partly filled board.
MOST_TRIAL_BOARDS = 1_000
ENOUGH_TRIAL_BOARDS = 5
# The share of a trial board that stays filled, in each try.
SHARES_KEPT = (0.2, 0.5, 0.8) * 5

Entries = dict[tuple[str, Cell], int]


def refutations(index: int, board: Board, model: SolverModel) -> Iterator[list[Literal]]:
    """Sets of literals that `model.enforced[index]` forbids, taken from a full board that breaks it.

    A check blames only what no later entry can fix, so a fault that stays when cells are emptied needs
    only the cells that are left. There are none for a check that is caught blaming empty cells, or that
    needs the regions or the loop.
    """
    rule = model.enforced[index]
    entries: Entries = {("digits", cell): digit for cell, digit in board.digits.items()}
    entries |= {("shading", cell): state for cell, state in board.shading.items()}
    blank = replace(board, digits={}, shading={}, regions={}, loop=None, layers={})
    if not model.shared(
        ("ignores empty cells", index), lambda: _never_blames_empty_cells(rule, blank, entries, model)
    ):
        return
    for fault in (_faults(rule, blank, entries) or [])[:MOST_FAULTS]:
        named = {key: value for key, value in entries.items() if key[1] in fault.cells}
        core = named if _faults(rule, blank, named) else entries
        for key in list(core):
            model.check_deadline()
            fewer = {other: value for other, value in core.items() if other != key}
            core = fewer if _faults(rule, blank, fewer) else core
        for filling in _fillings(core, model):
            if _faults(rule, blank, filling):
                yield [_literal(model, *key, value) for key, value in filling.items()]


def _never_blames_empty_cells(rule: Rule, blank: Board, full: Entries, model: SolverModel) -> bool:
    """Whether the empty board passes, and random boards that pass still do with cells emptied."""
    random, tried = Random(0), 0
    for _ in range(MOST_TRIAL_BOARDS):
        model.check_deadline()
        board = {key: random.choice(_values(key[0], model)) for key in full}
        if _faults(rule, blank, board) == []:
            for share in SHARES_KEPT:
                if _faults(rule, blank, {key: board[key] for key in board if random.random() < share}) != []:
                    return False
            if (tried := tried + 1) == ENOUGH_TRIAL_BOARDS:
                break
    return _faults(rule, blank, {}) == []


def _values(layer: str, model: SolverModel) -> tuple[int, ...]:
    return model.grid.digits if layer == "digits" else (False, True)


def _fillings(core: Entries, model: SolverModel) -> Iterator[Entries]:
    """The core itself, and as many other ways to fill its last cells as can be tried."""
    free: dict[tuple[str, Cell], tuple[int, ...]] = {}
    ways = 1
    for key in reversed(core):
        values = _values(key[0], model)
        if (ways := ways * len(values)) > MOST_FILLINGS:
            break
        free[key] = values
    for filling in product(*free.values()):
        model.check_deadline()
        yield core | dict(zip(free, filling, strict=True))


def _faults(rule: Rule, blank: Board, entries: Entries) -> list[Violation] | None:
    """None if the check cannot cope with empty cells."""
    digits = {cell: value for (layer, cell), value in entries.items() if layer == "digits"}
    shading = {cell: bool(value) for (layer, cell), value in entries.items() if layer == "shading"}
    try:
        return list(violations(rule, replace(blank, digits=digits, shading=shading)))
    except Exception:  # a plugin's check is anybody's code
        return None


def _literal(model: SolverModel, layer: str, cell: Cell, value: int) -> Literal:
    if layer == "digits":
        return model.holds(cell, value)
    return model.shaded(cell) if value else ~model.shaded(cell)
