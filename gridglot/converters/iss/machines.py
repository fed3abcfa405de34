"""A state machine that is unrolled along a line of cells."""

from collections.abc import Callable, Hashable
from typing import TypeVar

State = TypeVar("State", bound=Hashable)
# One cell's steps: for each state, the next state by each symbol.
Steps = list[tuple[int, ...]]

DEAD = -1
MAX_STATES = 4_000  # the app's own limit is a little higher


class TooLargeError(Exception):
    """The machine has too many states, or takes too long to build."""


def unrolled(
    start: State,
    step: Callable[[int, State, int], State | None],
    accepts: Callable[[State], bool],
    length: int,
    symbols: int,
) -> list[Steps]:
    """The fewest states before each cell, counted from 0. Empty if the machine accepts nothing.

    `step` takes a position, a state and a symbol, and gives None where the line can no longer be accepted.
    """
    states, tables, total = [start], [], 0
    for position in range(length):
        reached: dict[State, int] = {}
        table = []
        for state in states:
            targets = (step(position, state, symbol) for symbol in range(symbols))
            table.append([DEAD if t is None else reached.setdefault(t, len(reached)) for t in targets])
            if total + len(reached) > MAX_STATES:
                raise TooLargeError
        tables.append(table)
        states = list(reached)
        total += len(states)
    # From the end backward, states with the same future become one.
    renamed = [0 if accepts(state) else DEAD for state in states]
    merged: list[Steps] = []
    for table in reversed(tables):
        rows = [tuple(DEAD if target == DEAD else renamed[target] for target in row) for row in table]
        kept = {row: n for n, row in enumerate(dict.fromkeys(row for row in rows if max(row) != DEAD))}
        renamed = [kept.get(row, DEAD) for row in rows]
        merged.append(list(kept))
    return merged[::-1] if all(merged) else []
