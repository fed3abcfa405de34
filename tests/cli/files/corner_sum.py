from gridglot import Rule
from gridglot.schema import Cell


class CornerSum(Rule):
    kind: str = "corner-sum"
    title = "Corners"
    total: int

    def check(self, board):
        corners = [Cell(row, col) for row in (1, board.grid.rows) for col in (1, board.grid.cols)]
        if (digits := board.filled(corners)) and sum(digits) != self.total:
            yield self.broken(corners, f"they sum to {sum(digits)}")
