"""Sums of digits. Where cells are known to differ, a sum also chooses their set of digits, as people do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from gridglot.formulas.terms.nodes import Interval
from gridglot.schema import Cell, Cells
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.model import SolverModel

# Past these, listing a group's sets of digits costs more than it saves.
MOST_SETS_TRIED = 20_000
MOST_SETS_KEPT = 130

DigitSet = frozenset[int]
# Each digit that some cells may hold, with its literal in each cell that may.
Holders = dict[int, list[Literal]]


def total(model: SolverModel, cells: Iterable[Cell], bounds: Interval | None = None) -> Expression:
    """The sum of some cells. One that is listed twice counts twice.

    `bounds` must hold in every solution. The sets of digits that they rule out are left out of the model.
    """
    groups, digits = _differing_groups(model, cells), model.grid.digits
    spans = [(sum(digits[: len(group)]), sum(digits[-len(group) :])) for group in groups]
    least, most = sum(low for low, _ in spans), sum(high for _, high in spans)
    floor, ceiling = bounds or (least, most)
    totals = [
        _group_total(model, group, range(max(low, floor - most + high), min(high, ceiling - least + low) + 1))
        for group, (low, high) in zip(groups, spans, strict=True)
    ]
    return sum(totals)


def distinct_sum(
    model: SolverModel, cells: Sequence[Cell], values: Collection[int], *, when: Sequence[Literal] = ()
) -> None:
    """Cells whose digits differ sum to one of some values."""
    holders = _holders(model, cells)
    if (sets := _digit_sets(model, cells, holders, frozenset(values))) is None:
        model.add(sum(map(model.digit, cells)) == model.number(values), when=when)
    elif when:
        _choose_set_if(model, cells, holders, sets, when)
    else:
        _choose_set(model, cells, holders, sets)


def _differing_groups(model: SolverModel, cells: Iterable[Cell]) -> list[Cells]:
    groups: list[list[Cell]] = []
    for cell in cells:
        home = next((group for group in groups if model.differ([*group, cell])), None)
        if home is None:
            groups.append([cell])
        else:
            home.append(cell)
    return [tuple(sorted(group)) for group in groups]


def _group_total(model: SolverModel, cells: Cells, values: range) -> Expression:
    def make() -> Expression:
        digits, holders = model.grid.digits, _holders(model, cells)
        if not (sets := _digit_sets(model, cells, holders, values)):
            number = model.cp.new_int_var(sum(digits[: len(cells)]), sum(digits[-len(cells) :]), "")
            model.add(number == sum(map(model.digit, cells)))
            return number
        by_sum = defaultdict(list)
        for chosen, flag in _choose_set(model, cells, holders, sets).items():
            by_sum[sum(chosen)].append(flag)
        return model.as_number({value: model.any_of_exclusive(flags) for value, flags in by_sum.items()})

    return model.digit(cells[0]) if len(cells) == 1 else model.shared(("total", cells), make)


def _holders(model: SolverModel, cells: Sequence[Cell]) -> Holders:
    false, holders = model.false, defaultdict(list)
    for cell in cells:
        for digit, flag in model.choices(cell).items():
            if flag is not false:
                holders[digit].append(flag)
    return holders


def _digit_sets(
    model: SolverModel, cells: Sequence[Cell], holders: Holders, values: frozenset[int] | range
) -> Sequence[DigitSet] | None:
    """The sets of digits that some cells may hold, with one of some sums; None if they are too many to list."""
    fixed = [model.fixed[cell] for cell in cells if cell in model.fixed]
    return _list_sets(frozenset(holders), len(cells), frozenset(fixed), values)


@lru_cache(maxsize=1024)
def _list_sets(
    possible: DigitSet, size: int, fixed: DigitSet, values: frozenset[int] | range
) -> Sequence[DigitSet] | None:
    free, missing, start = sorted(possible - fixed), size - len(fixed), sum(fixed)
    if comb(len(free), missing) > MOST_SETS_TRIED:
        return None
    fitting = [rest for rest in combinations(free, missing) if sum(rest, start) in values]
    return [fixed.union(rest) for rest in fitting] if len(fitting) <= MOST_SETS_KEPT else None


def _choose_set(
    model: SolverModel, cells: Sequence[Cell], holders: Holders, sets: Sequence[DigitSet]
) -> dict[DigitSet, Literal]:
    flags = model.one_of(sets)
    for digit, places in holders.items():
        having = [flag for some, flag in flags.items() if digit in some]
        if not having:
            model.require_all([~place for place in places])
        elif len(having) == len(flags):
            model.exactly_one(places)
        else:
            present = _is_present(model, cells, digit, places)
            model.exactly_one([~present, *having])
            model.exactly_one([present, *[flag for some, flag in flags.items() if digit not in some]])
    return flags


def _choose_set_if(
    model: SolverModel,
    cells: Sequence[Cell],
    holders: Holders,
    sets: Sequence[DigitSet],
    when: Sequence[Literal],
) -> None:
    flags = dict(zip(sets, model.flags(len(sets)), strict=True))
    model.exactly_one([~model.all_of(when), *flags.values()])
    for digit, places in holders.items():
        present = _is_present(model, cells, digit, places)
        for is_in, literal in ((True, present), (False, ~present)):
            agreeing = [flag for some, flag in flags.items() if (digit in some) == is_in]
            model.require_any(agreeing, when=[literal, *when])
            model.at_most_one([~literal, *agreeing])


def _is_present(model: SolverModel, cells: Sequence[Cell], digit: int, places: list[Literal]) -> Literal:
    return model.shared(("present", frozenset(cells), digit), lambda: model.any_of_exclusive(places))
