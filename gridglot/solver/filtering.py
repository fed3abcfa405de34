"""Rules that have no encoding. Their checks refute candidates, and each refutation is taught to the model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from gridglot.schema import Board, Cell, Rule, Violation
from gridglot.solver.logic import Literal
from gridglot.solver.model import Model

# So many ways to fill the cells of one fault are tried at once, to save a search for each.
MOST_FILLINGS = 1_000
MOST_FAULTS = 20

Entries = dict[tuple[str, Cell], int]


def refutations(rule: Rule, board: Board, model: Model) -> Iterator[list[Literal]]:
    """Sets of literals that a rule forbids, taken from a full board that breaks it.

    A check blames only what no later entry can mend, so a fault that stays when cells are emptied needs
    only the cells that are left. There are none for a check that faults the empty board, or that needs
    the regions or the loop.
    """
    entries: Entries = {("digits", cell): digit for cell, digit in board.digits.items()}
    entries |= {("shading", cell): state for cell, state in board.shading.items()}
    blank = replace(board, digits={}, shading={}, regions={}, loop=None)
    if _faults(rule, blank, {}) != []:
        return
    for fault in (_faults(rule, blank, entries) or [])[:MOST_FAULTS]:
        named = {key: value for key, value in entries.items() if key[1] in fault.cells}
        core = named if _faults(rule, blank, named) else entries
        for key in list(core):
            model.mind_the_time()
            fewer = {other: value for other, value in core.items() if other != key}
            core = fewer if _faults(rule, blank, fewer) else core
        for filling in _fillings(core, model):
            if _faults(rule, blank, filling):
                yield [_literal(model, *key, value) for key, value in filling.items()]


def _fillings(core: Entries, model: Model) -> Iterator[Entries]:
    """The core itself, and as many other ways to fill its last cells as can be tried."""
    free: dict[tuple[str, Cell], tuple[int, ...]] = {}
    ways = 1
    for key in reversed(core):
        values = model.grid.digits if key[0] == "digits" else (False, True)
        if (ways := ways * len(values)) > MOST_FILLINGS:
            break
        free[key] = values
    for filling in product(*free.values()):
        model.mind_the_time()
        yield core | dict(zip(free, filling, strict=True))


def _faults(rule: Rule, blank: Board, entries: Entries) -> list[Violation] | None:
    """None if the check cannot cope with empty cells."""
    digits = {cell: value for (layer, cell), value in entries.items() if layer == "digits"}
    shading = {cell: bool(value) for (layer, cell), value in entries.items() if layer == "shading"}
    try:
        return list(rule.check(replace(blank, digits=digits, shading=shading)))
    except Exception:  # a plugin's check is anybody's code
        return None


def _literal(model: Model, layer: str, cell: Cell, value: int) -> Literal:
    if layer == "digits":
        return model.holds(cell, value)
    return model.shaded(cell) if value else ~model.shaded(cell)
