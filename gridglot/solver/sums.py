"""Sums of digits. Where cells are known to differ, a sum also chooses their set of digits, as people do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from math import comb

from gridglot.schema import Cell, Cells
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.model import SolverModel

# Past these, listing a group's sets of digits costs more than it saves.
MOST_SETS_TRIED = 20_000
MOST_SETS_KEPT = 130


def total(model: SolverModel, cells: Iterable[Cell]) -> Expression:
    """The sum of some cells. One that is listed twice counts twice."""
    return sum(_group_total(model, group) for group in _differing_groups(model, cells))


def distinct_sum(
    model: SolverModel, cells: Sequence[Cell], values: Collection[int], *, when: Sequence[Literal] = ()
) -> None:
    """Cells whose digits differ sum to one of some values."""
    if (sets := _digit_sets(model, cells, values)) is None:
        model.add(sum(map(model.digit, cells)) == model.number(values), when=when)
    else:
        _choose_set(model, cells, sets, when)


def _differing_groups(model: SolverModel, cells: Iterable[Cell]) -> list[Cells]:
    groups: list[list[Cell]] = []
    for cell in cells:
        home = next((group for group in groups if model.differ([*group, cell])), None)
        if home is None:
            groups.append([cell])
        else:
            home.append(cell)
    return [tuple(sorted(group)) for group in groups]


def _group_total(model: SolverModel, cells: Cells) -> Expression:
    def make() -> Expression:
        digits, sets = model.grid.digits, _digit_sets(model, cells, None)
        if not sets:
            number = model.cp.new_int_var(sum(digits[: len(cells)]), sum(digits[-len(cells) :]), "")
            model.add(number == sum(map(model.digit, cells)))
        else:
            by_sum = defaultdict(list)
            for chosen, flag in _choose_set(model, cells, sets, ()).items():
                by_sum[sum(chosen)].append(flag)
            number = model.as_number({value: model.any_of(flags) for value, flags in by_sum.items()})
        return number

    return model.digit(cells[0]) if len(cells) == 1 else model.shared(("total", cells), make)


def _digit_sets(
    model: SolverModel, cells: Sequence[Cell], values: Collection[int] | None
) -> list[tuple[int, ...]] | None:
    """The sets of digits that some cells may hold, with one of some sums; None if they are too many to list."""
    fixed = {model.fixed[cell] for cell in cells if cell in model.fixed}
    free = [cell for cell in cells if cell not in model.fixed]
    possible = [d for d in model.grid.digits if any(model.choices(c)[d] is not model.false for c in free)]
    if comb(len(possible), len(free)) > MOST_SETS_TRIED:
        return None
    every_set = ((*fixed, *some) for some in combinations(possible, len(free)))
    sets = [some for some in every_set if values is None or sum(some) in values]
    return sets if len(sets) <= MOST_SETS_KEPT else None


def _choose_set(
    model: SolverModel, cells: Sequence[Cell], sets: Sequence[tuple[int, ...]], when: Sequence[Literal]
) -> dict[tuple[int, ...], Literal]:
    flags = {some: model.flag() for some in sets}
    model.exactly_one([~model.all_of(when), *flags.values()])
    present = _digits_present(model, cells)
    absent = {digit: ~literal for digit, literal in present.items()}
    for digit in present:
        model.require_any(
            [flag for some, flag in flags.items() if digit in some], when=[present[digit], *when]
        )
        model.require_any(
            [flag for some, flag in flags.items() if digit not in some], when=[absent[digit], *when]
        )
    for some, flag in flags.items():
        model.require_all([present[d] if d in some else absent[d] for d in present], when=[flag])
    return flags


def _digits_present(model: SolverModel, cells: Sequence[Cell]) -> dict[int, Literal]:
    """Whether each digit is in some cells that differ."""

    def make() -> dict[int, Literal]:
        present = {}
        for digit in model.grid.digits:
            holders = [flag for cell in cells if (flag := model.choices(cell)[digit]) is not model.false]
            present[digit] = model.flag() if len(holders) > 1 else model.any_of(holders)
            if len(holders) > 1:
                model.exactly_one([~present[digit], *holders])
        return present

    return model.shared(("present", frozenset(cells)), make)
