"""Rules on a loop through cell centres."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from gridglot.rules.checks import counts
from gridglot.schema import Board, Cell, Rule, Violation, Wording
from gridglot.schema.cells import KING


class SingleLoop(Rule):
    kind: str = "single-loop"
    title = "Loop"
    reads = ("loop",)
    wordings = (
        Wording(
            "Draw a single closed loop that steps orthogonally between cells and never branches or crosses."
        ),
    )
    formula = "one_loop(loop)"

    def check(self, board: Board) -> Iterator[Violation]:
        steps, final = board.loop or (), board.loop_is_final
        for (one, other), times in Counter(steps).items():
            if abs(one.row - other.row) + abs(one.col - other.col) != 1:
                yield self.broken((one, other), f"the step to {other} does not join cells that share a side")
            elif one not in board.grid or other not in board.grid:
                yield self.broken((one, other), f"the step to {other} leaves the grid")
            elif times > 1:
                yield self.broken((one, other), f"the step to {other} is taken twice")
        degrees = Counter(chain.from_iterable(steps))
        for cell, degree in degrees.items():
            if degree > 2 or (degree == 1 and final):
                yield self.broken(
                    [cell], "it ends here" if degree == 1 else "it branches or crosses itself here"
                )
        parts = _parts(board)
        if final and not parts:
            yield self.broken((), "there is no loop")
        if len(parts) > 1 and (final or any(all(degrees[cell] == 2 for cell in part) for part in parts)):
            for part in parts[1:]:
                yield self.broken(part, "this piece is not joined to the rest")


def _parts(board: Board) -> list[list[Cell]]:
    """The loop's connected pieces, largest first."""
    links: dict[Cell, list[Cell]] = {}
    for one, other in board.loop or ():
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    parts, seen = [], set()
    for start in links:
        if start not in seen:
            seen.add(start)
            part = [start]
            for cell in part:
                fresh = set(links[cell]) - seen
                seen |= fresh
                part += sorted(fresh)
            parts.append(part)
    return sorted(parts, key=len, reverse=True)


class LoopAvoidsShading(Rule):
    kind: str = "loop-avoids-shading"
    title = "Loop"
    reads = ("shading", "loop")
    wordings = (Wording("The loop never enters a shaded cell."),)
    formula = "all(not loop(c) for c in shaded)"

    def check(self, board: Board) -> Iterator[Violation]:
        for cell in sorted(board.loop_cells):
            if board.shading.get(cell):
                yield self.broken([cell], "it enters a shaded cell")


class LoopNeighbourCount(Rule):
    kind: str = "loop-neighbour-count"
    title = "Shaded cell"
    reads = ("digits", "shading", "loop")
    wordings = (Wording("A shaded digit counts the cells of the loop among its up to eight neighbours."),)
    formula = "all(c == count(loop(near) for near in around(c)) for c in shaded)"

    def check(self, board: Board) -> Iterator[Violation]:
        for cell in [cell for cell, shaded in board.shading.items() if shaded]:
            near = board.grid.around(cell, KING)
            low = len(board.loop_cells.intersection(near))
            high = low if board.loop_is_final else len(near)
            yield from counts(self, board, cell, low, high, "the number of its neighbours on the loop")


class LoopAntiKropki(Rule):
    """With `side_by_side`, it binds any two loop cells that share a side, joined by a step or not."""

    kind: str = "loop-anti-kropki"
    side_by_side: bool = False
    title = "Loop"
    reads = ("digits", "loop")
    wordings = (
        Wording(
            "Digits one step apart along the loop are neither consecutive nor double.", side_by_side=False
        ),
        Wording("Loop digits that lie side by side are neither consecutive nor double.", side_by_side=True),
    )
    formula = """
        all(
            abs(a - b) != 1 and a != 2 * b and b != 2 * a
            for a, b in adjacent if (loop(a) and loop(b) if side_by_side else loop(a, b))
        )
    """

    def check(self, board: Board) -> Iterator[Violation]:
        pairs = board.loop or ()
        if self.side_by_side:
            pairs = tuple(filter(board.loop_cells.issuperset, board.grid.pairs(((0, 1), (1, 0)))))
        for pair in dict.fromkeys(pairs):
            if digits := board.filled(pair):
                low, high = sorted(digits)
                if high - low == 1 or high == 2 * low or low == 2 * high:
                    yield self.broken(pair, f"{low} and {high} are consecutive or one is twice the other")
