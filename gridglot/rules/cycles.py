"""Rules that follow a row's digits as pointers to its columns."""

from collections.abc import Iterator

from gridglot.rules.families import LineRule
from gridglot.schema import Board, Cell, Violation, Wording

NO_CYCLE = 0


def cycle_order(board: Board, cell: Cell) -> int | None:
    """The cells on the round trip from a cell: NO_CYCLE if it never comes back, None if that is not yet known."""
    at = cell
    for length in range(1, board.grid.cols + 1):
        if (digit := board.digits.get(at)) is None:
            return None if at in board.grid else NO_CYCLE
        at = Cell(cell.row, digit)
        if at == cell:
            return length
    return NO_CYCLE


class RenbanOrders(LineRule):
    kind: str = "renban-orders"
    title = "Renban of orders"
    color = "#f067f0"
    forks = "union"
    loops = True
    wordings = (
        Wording(
            "Taking each digit as a pointer to a column of its row, the lengths of the cycles through the"
            " cells of a {mark} are distinct and form an unbroken run."
        ),
    )
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        orders = {cell: cycle_order(board, cell) for cell in self.cells}
        known = [order for order in orders.values() if order]
        if lost := [cell for cell, order in orders.items() if order == NO_CYCLE]:
            yield self.broken(lost, f"following the digits from {lost[0]} never leads back to it")
        if known and (len(set(known)) < len(known) or max(known) - min(known) >= len(orders)):
            yield self.broken(orders, f"the cycle lengths {', '.join(map(str, known))} repeat or leave a gap")
