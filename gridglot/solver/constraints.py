"""Constraints that many encodings share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import TypeVar

from gridglot.schema import Cell
from gridglot.solver.logic import Literal
from gridglot.solver.model import SolverModel

State = TypeVar("State", bound=Hashable)
Choices = Mapping[int, Literal]

# A value that bans up to so many partners gets a clause for each of them.
_MOST_BANNED = 3


def distinct(model: SolverModel, cells: Iterable[Cell]) -> None:
    group = tuple(dict.fromkeys(cells))
    if not model.is_first_to_ban_repeats(group):
        return
    is_full = len(group) == len(model.grid.digits)
    by_digit = zip(*[model.choices(cell).values() for cell in group], strict=True)
    if len(group) == 2 and not is_full:
        model.forbid_pairs(by_digit)
        return
    demand = model.exactly_one if is_full else model.at_most_one
    for literals in by_digit:
        demand(literals)


def allow_pairs(
    model: SolverModel,
    one: Choices,
    other: Choices,
    key: Hashable,
    allows: Callable[[int, int], bool],
    *,
    when: Sequence[Literal] = (),
) -> None:
    """Each value of one quantity needs a partner in the other. Calls with one `key` share the work on `allows`."""

    def list_clauses() -> tuple[list[tuple[int, int]], list[tuple[int, int, list[int]]]]:
        """Pairs that are banned, and (side, value, its partners)."""
        forward = {x: [y for y in other if allows(x, y)] for x in one}
        backward = {y: [x for x in one if y in forward[x]] for y in other}
        banned = [
            (x, y)
            for x, y in product(one, other)
            if y not in forward[x]
            and min(len(other) - len(forward[x]), len(one) - len(backward[y])) <= _MOST_BANNED
        ]
        sides = enumerate(((forward, other), (backward, one)))
        return banned, [
            (side, v, ok)
            for side, (table, rest) in sides
            for v, ok in table.items()
            if len(ok) < len(rest) - 1
        ]

    model.check_deadline()
    banned, supports = model.shared(("pairs", key, tuple(one), tuple(other)), list_clauses)
    false, both = model.false, (one, other)
    if when:
        for x, y in banned:
            model.forbid(one[x], other[y], *when)
    else:
        model.forbid_pairs([(one[x], other[y]) for x, y in banned])
    for side, value, partners in supports:
        if (own := both[side][value]) is not false:
            theirs = both[1 - side]
            model.require_any([theirs[partner] for partner in partners], when=[own, *when])


def allow_triples(
    model: SolverModel,
    three: Sequence[Choices],
    table: Mapping[tuple[int, ...], int],
    *,
    when: Sequence[Literal],
) -> None:
    """Each value, and each two values, of three quantities need the rest of a row that the table allows."""
    possible = [{value: flag for value, flag in side.items() if flag is not model.false} for side in three]
    rows = [row for row in product(*possible) if table[row]]
    for one, other, third in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        model.check_deadline()
        completing = defaultdict(list)
        for row in rows:
            completing[row[one], row[other]].append(possible[third][row[third]])
        for x, has_x in possible[one].items():
            model.require_any(
                [f for y, f in possible[other].items() if (x, y) in completing], when=[has_x, *when]
            )
            for y, has_y in possible[other].items():
                model.require_any(completing.get((x, y), ()), when=[has_x, has_y, *when])


def function_of(
    model: SolverModel, one: Choices, other: Choices, table: Mapping[tuple[int, ...], int]
) -> dict[int, Literal]:
    """A literal for each result that a table gives for two quantities."""
    one, other = ({v: flag for v, flag in side.items() if flag is not model.false} for side in (one, other))
    sources: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for x in one:
        for y in other:
            sources[table[x, y]].append((x, y))
    results = model.one_of(sorted(sources))
    for result, pairs in sources.items():
        for x, y in pairs:
            model.require(results[result], when=[one[x], other[y]])
        for place, (own, theirs) in enumerate(((one, other), (other, one))):
            partners = defaultdict(list)
            for pair in pairs:
                partners[pair[place]].append(theirs[pair[1 - place]])
            model.require_any([own[value] for value in partners], when=[results[result]])
            for value, flags in partners.items():
                if len(flags) < len(theirs):
                    model.require_any(flags, when=[results[result], own[value]])
    return results


def unbroken_run(model: SolverModel, members: Sequence[Choices]) -> None:
    """The members take different ones that leave no gap."""
    values, length = sorted({value for member in members for value in member}), len(members)
    starts = model.one_of(low for low in values if all(low + i in values for i in range(length)))
    for value in values:
        covered = model.any_of(flag for low, flag in starts.items() if low <= value < low + length)
        model.exactly_one([~covered, *(member.get(value, model.false) for member in members)])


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
        symbols = [symbol for symbol, flag in choices.items() if flag is not model.false]
        moves = ((state, symbol, advance(state, symbol)) for state in states for symbol in symbols)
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
