"""Constraints that many encodings share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from gridglot.schema import Cell, Pair
from gridglot.schema.cells import ORTHOGONAL
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.model import SolverModel

State = TypeVar("State", bound=Hashable)
Choices = Mapping[int, Literal]


def distinct(model: SolverModel, cells: Iterable[Cell]) -> None:
    group = tuple(dict.fromkeys(cells))
    once = model.cp.add_exactly_one if len(group) == len(model.grid.digits) else model.cp.add_at_most_one
    for digit in model.grid.digits:
        once([model.holds(cell, digit) for cell in group])


def relate(
    model: SolverModel,
    pairs: Iterable[Pair],
    allows: Callable[[int, int], bool],
    *,
    when: Sequence[Literal] = (),
) -> None:
    """In each pair of cells, a digit needs a partner that it is allowed with."""
    digits = model.grid.digits
    forward = {x: [y for y in digits if allows(x, y)] for x in digits}
    backward = {y: [x for x in digits if allows(x, y)] for y in digits}
    for one, other in pairs:
        model.check_deadline()
        for cell, partner, table in ((one, other, forward), (other, one, backward)):
            own, theirs = model.choices(cell), model.choices(partner)
            for digit, allowed in table.items():
                if len(allowed) < len(digits) - 1:
                    model.require_any([theirs[y] for y in allowed], when=[own[digit], *when])
                if len(allowed) >= len(digits) - 3:
                    for banned in _others(digits, tuple(allowed)):
                        model.forbid(own[digit], theirs[banned], *when)


@lru_cache(maxsize=1024)
def _others(digits: tuple[int, ...], some: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(digit for digit in digits if digit not in some)


def same_digit(model: SolverModel, first: Cell, second: Cell, *, when: Sequence[Literal] = ()) -> None:
    for digit in model.grid.digits:
        model.equate(model.holds(first, digit), model.holds(second, digit), when=when)


def occurrences(model: SolverModel, cells: Iterable[Cell], digit: int) -> Expression:
    return sum(model.holds(cell, digit) for cell in cells)


def unbroken_run(model: SolverModel, members: Sequence[Choices]) -> None:
    """The members, which all choose from the same values, take different ones that leave no gap."""
    values, length = members[0].keys(), len(members)
    starts = model.one_of(low for low in values if all(low + i in values for i in range(length)))
    for value in values:
        covered = model.any_of(flag for low, flag in starts.items() if low <= value < low + length)
        model.cp.add_exactly_one([~covered, *(member[value] for member in members)])


def automaton(
    model: SolverModel,
    inputs: Sequence[Choices],
    start: State,
    advance: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
) -> None:
    """Reading the inputs in turn leads from `start` to an accepted state. None is a dead end."""
    layers: list[list[tuple[State, int, State]]] = []
    states = {start: None}
    for choices in inputs:
        model.check_deadline()
        moves = ((state, symbol, advance(state, symbol)) for state in states for symbol in choices)
        layers.append([(state, symbol, after) for state, symbol, after in moves if after is not None])
        states = dict.fromkeys(after for _, _, after in layers[-1])
    after_flags = model.one_of(filter(accepts, states))
    for choices, layer in zip(reversed(inputs), reversed(layers), strict=True):
        model.check_deadline()
        live = [move for move in layer if move[2] in after_flags]
        before_flags = model.one_of(dict.fromkeys(state for state, _, _ in live))
        _link_layers(model, live, before_flags, choices, after_flags)
        after_flags = before_flags


def _link_layers(
    model: SolverModel,
    moves: Sequence[tuple[State, int, State]],
    before: Mapping[State, Literal],
    choices: Choices,
    after: Mapping[State, Literal],
) -> None:
    """Only the forward clauses are needed. The others let the search prune in every direction."""
    symbols_from, symbols_into, sources, targets = (defaultdict(dict) for _ in range(4))  # type: ignore[var-annotated]
    users: dict[int, list[Literal]] = {symbol: [] for symbol in choices}
    for state, symbol, following in moves:
        model.require(after[following], when=[before[state], choices[symbol]])
        symbols_from[state][symbol] = symbols_into[following][symbol] = choices[symbol]
        sources[following][state] = before[state]
        targets[state][following] = after[following]
        users[symbol].append(before[state])
    for flags, supports in (
        (before, symbols_from),
        (before, targets),
        (after, symbols_into),
        (after, sources),
    ):
        for state, flag in flags.items():
            model.require_any(supports[state].values(), when=[flag])
    for symbol, flag in choices.items():
        model.require_any(users[symbol], when=[flag])


def connected(model: SolverModel, members: Mapping[Cell, Literal]) -> None:
    """The cells whose literals hold are one area, or there are none."""
    seen, firsts = model.false, {}
    for cell, member in members.items():
        firsts[cell] = model.all_of([member, ~seen])
        seen = model.any_of([seen, member])
    exempt = {cell: model.any_of([first, ~members[cell]]) for cell, first in firsts.items()}
    lead_to_roots(model, exempt, lambda _, near: members[near], len(members))


def lead_to_roots(
    model: SolverModel, exempt: Mapping[Cell, Literal], joined: Callable[[Cell, Cell], Literal], longest: int
) -> None:
    """Each cell that is not exempt is joined to a neighbour of smaller depth, so no group floats free."""
    depth = {cell: model.cp.new_int_var(0, longest - 1, "") for cell in exempt}
    for cell, is_exempt in exempt.items():
        model.check_deadline()
        parents = {near: model.flag() for near in model.grid.around(cell, ORTHOGONAL)}
        model.cp.add_exactly_one([is_exempt, *parents.values()])
        model.add(depth[cell] == 0, when=[is_exempt])
        for near, is_parent in parents.items():
            model.require(joined(cell, near), when=[is_parent])
            model.add(depth[cell] > depth[near], when=[is_parent])
