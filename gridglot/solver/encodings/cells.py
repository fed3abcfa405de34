"""Single marked cells."""

from gridglot.rules import cells
from gridglot.solver.constraints import relate
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model


@encodes(cells.Odd, cells.Even)
def parity(rule: cells.Parity, model: Model) -> None:
    odd = model.among(rule.cell, [digit for digit in model.grid.digits if digit & 1])
    model.require(odd if isinstance(rule, cells.Odd) else ~odd)


@encodes(cells.Candidates)
def candidates(rule: cells.Candidates, model: Model) -> None:
    model.require(model.among(rule.cell, rule.digits))


@encodes(cells.Maximum, cells.Minimum)
def extreme(rule: cells.Extreme, model: Model) -> None:
    relate(model, rule.pairs(model.grid), int.__gt__ if isinstance(rule, cells.Maximum) else int.__lt__)


@encodes(cells.RowIndexer, cells.ColumnIndexer, cells.BoxIndexer)
def indexer(rule: cells.Indexer, model: Model) -> None:
    house = rule.house(model.board)
    if not house:
        return
    own = house.index(rule.cell) + 1
    model.require(model.among(rule.cell, range(1, len(house) + 1)))
    link = model.equate if model.is_full_house(house) else model.imply
    for place, target in enumerate(house, 1):
        link(model.holds(rule.cell, place), model.holds(target, own))
