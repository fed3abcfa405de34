"""Rules on which cells are shaded."""

from collections.abc import Iterator
from typing import Any, Literal

from gridglot.rules.checks import counts, cut_off, visible
from gridglot.rules.families import CellRule, OutsideRule
from gridglot.schema import Board, Cell, Cells, Grid, Rule, Violation, Wording
from gridglot.schema.cells import KING
from gridglot.schema.marks import MarkKind
from gridglot.schema.places import where

_STATES = {True: "shaded", False: "unshaded"}


class ShadingConnected(Rule):
    kind: str = "shading-connected"
    shaded: bool = True
    title = "Connected shading"
    reads = ("shading",)
    wordings = (
        Wording("All shaded cells are orthogonally connected.", shaded=True),
        Wording("All unshaded cells are orthogonally connected.", shaded=False),
    )
    formula = "connected(shaded if wants_shaded else unshaded)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`wants_shaded` is its field `shaded`."""
        return {"wants_shaded": self.shaded}

    def check(self, board: Board) -> Iterator[Violation]:
        yield from _connected(self, board, self.shaded)


def _connected(rule: Rule, board: Board, shaded: bool) -> Iterator[Violation]:
    members = {cell for cell, state in board.shading.items() if state == shaded}
    for piece in cut_off(members, board.grid.cell_set - board.shading.keys()):
        yield rule.broken(piece, f"these {_STATES[shaded]} cells are cut off from the rest")


class YinYang(Rule):
    kind: str = "yin-yang"
    title = "Yin-yang"
    reads = ("shading",)
    wordings = (
        Wording(
            "Yin-yang: shade some cells so that each colour is orthogonally connected and no 2x2 is of one colour."
        ),
    )
    formula = "connected(shaded) and connected(unshaded) and no_2x2(shaded) and no_2x2(unshaded)"

    def check(self, board: Board) -> Iterator[Violation]:
        for shaded in (True, False):
            yield from _connected(self, board, shaded)
        for square in board.grid.squares():
            states = {board.shading.get(cell) for cell in square}
            if states in ({True}, {False}):
                state = "shaded" if True in states else "unshaded"
                yield self.broken(square, f"this 2x2 is all {state}")


class StillLife(Rule):
    """Shaded cells are alive. With `beyond_edge`, positions just outside the grid must stay unborn too."""

    kind: str = "still-life"
    beyond_edge: bool = False
    title = "Still life"
    reads = ("shading",)
    wordings = tuple(
        Wording(
            "Shade a Game of Life still life: a shaded cell has 2 or 3 shaded cells among its up to eight"
            f" neighbours, and an unshaded cell{words} never has exactly 3.",
            beyond_edge=beyond_edge,
        )
        for beyond_edge, words in ((False, ""), (True, " or a position beyond the edge"))
    )
    formula = """
        all(count(shaded(near) for near in around(c)) in [2, 3] for c in shaded)
        and all(count(shaded(near) for near in around(c)) != 3 for c in unshaded + beyond)
    """

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`beyond` is the positions outside the grid, with `beyond_edge`."""
        return {"beyond": tuple(self.outer_ring(board.grid))}

    def outer_ring(self, grid: Grid) -> list[Cell]:
        """The positions outside the grid that must stay unborn."""
        near = {cell.shifted(offset) for cell in grid.cells for offset in KING} if self.beyond_edge else set()
        return sorted(near - grid.cell_set)

    def check(self, board: Board) -> Iterator[Violation]:
        for cell, alive in (*board.shading.items(), *((cell, False) for cell in self.outer_ring(board.grid))):
            states = [board.shading.get(near) for near in board.grid.around(cell, KING)]
            low = states.count(True)
            high = low + states.count(None)
            if (high < 2 or low > 3) if alive else low == high == 3:
                demand = "shaded cell needs 2 or 3" if alive else "unshaded cell must not have exactly 3"
                problem = f"this {demand} shaded neighbours, but has {low}"
                name = f"{self.title} {where(cell, board.grid)}"
                yield Violation(rule=self.kind, cells=(cell,), message=f"{name}: {problem}")


class NeighbourCount(CellRule):
    """`state` is compared with the cell's own, or is named outright.

    With `beyond_edge`, positions outside the grid count as unshaded cells.
    """

    kind: str = "neighbour-count"
    state: Literal["same", "other", "shaded", "unshaded"]
    includes_self: bool = False
    beyond_edge: bool = False
    title = "Neighbour count"
    reads = ("digits", "shading")
    wordings = tuple(
        Wording(
            f"A digit in a {{mark}} counts the {which} among its up to eight neighbours{own}{edge}.",
            state=state,
            includes_self=bool(own),
            beyond_edge=bool(edge),
        )
        for state, which in (
            ("same", "cells shaded like its own"),
            ("other", "cells shaded unlike its own"),
            ("shaded", "shaded cells"),
            ("unshaded", "unshaded cells"),
        )
        for own in ("", " and itself")
        for edge in ("", ", taking positions beyond the edge as blank")
    )
    formula = """
        cell == count(
            shaded(c) == shaded(cell) if state == "same"
            else shaded(c) != shaded(cell) if state == "other"
            else shaded(c) == (state == "shaded")
            for c in cells
        )
    """

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`cells` is the positions that it counts."""
        cells = self.counted_cells(board.grid)
        if self.beyond_edge:
            cells += tuple(near for near in map(self.cell.shifted, KING) if near not in board.grid)
        return {"cell": self.cell, "cells": cells, "state": self.state}

    def form(self) -> MarkKind:
        return "square" if self.state in ("other", "unshaded") else "circle"

    def counted_cells(self, grid: Grid) -> Cells:
        return grid.around(self.cell, (*KING, (0, 0)) if self.includes_self else KING)

    def check(self, board: Board) -> Iterator[Violation]:
        own = board.shading.get(self.cell)
        if own is None and self.state in ("same", "other"):
            return
        wanted = {"same": own, "other": not own, "shaded": True, "unshaded": False}[self.state]
        states = [board.shading.get(cell) for cell in self.counted_cells(board.grid)]
        if self.beyond_edge:
            states += [False] * (8 + self.includes_self - len(states))
        low = states.count(wanted)
        yield from counts(
            self,
            board,
            self.cell,
            low,
            low + states.count(None),
            f"the number of {_STATES[bool(wanted)]} cells around it",
        )


class ShadedSkyscraper(OutsideRule):
    """Unshaded cells are neither counted nor in the way."""

    kind: str = "shaded-skyscraper"
    title = "Skyscraper clue"
    reads = ("digits", "shading")
    wordings = (
        Wording(
            "A {mark} counts the shaded digits in its line that are larger than every shaded digit nearer to it."
        ),
    )
    formula = "count(c > 0 for c in visible(cells & shaded)) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        heights, undecided = [], 0
        for cell in cells:
            if board.shading.get(cell) is False:
                continue
            if undecided or cell not in board.shading or cell not in board.digits:
                undecided += 1
            else:
                heights.append(board.digits[cell])
        seen = visible(heights)
        if not seen <= self.value <= seen + undecided:
            yield self.broken(
                cells,
                f"{seen} of its shaded digits can be seen{' so far' if undecided else ''}, not {self.value}",
            )
