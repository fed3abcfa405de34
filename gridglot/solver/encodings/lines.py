"""Lines, thermometers and arrows."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from gridglot.rules import cycles, lines, tipped_lines
from gridglot.rules.checks import is_loop
from gridglot.schema import Cell, Cells
from gridglot.solver.constraints import relate, same_digit, unbroken_run
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.model import Model
from gridglot.solver.sums import equal_totals, total


@encodes(lines.Palindrome)
def palindrome(rule: lines.Palindrome, model: Model) -> None:
    for index in range(len(rule.cells) // 2):
        same_digit(model, rule.cells[index], rule.cells[-1 - index])


@encodes(lines.Renban)
def renban(rule: lines.Renban, model: Model) -> None:
    unbroken_run(model, [model.choices(cell) for cell in dict.fromkeys(rule.cells)])


@encodes(lines.Whisper)
def whisper(rule: lines.Whisper, model: Model) -> None:
    relate(model, pairwise(rule.cells), lambda x, y: not x - rule.gap < y < x + rule.gap)
    digits = model.grid.digits
    low, high = digits[: len(digits) // 2], digits[len(digits) // 2 :]
    if low and max(low[-1] - low[0], high[-1] - high[0]) < rule.gap:
        for one, other in pairwise(rule.cells):
            model.equate(model.among(one, low), ~model.among(other, low))


@encodes(lines.RegionSum)
def region_sum(rule: lines.RegionSum, model: Model) -> None:
    equal_totals(model, rule.pieces(model.board))


@encodes(lines.Zipper)
def zipper(rule: lines.Zipper, model: Model) -> None:
    equal_totals(model, rule.groups())


def _take_turns(rule: lines.ClassLine, model: Model, groups: Iterable[Iterable[int]]) -> None:
    """A digit that is in several groups belongs to the first."""
    classes: list[set[int]] = []
    for group in groups:
        classes.append(set(group).difference(*classes))
    for cell in rule.cells:
        model.cp.add_exactly_one([model.among(cell, digits) for digits in classes])
    for digits in classes:
        for one, other in rule.near_pairs():
            model.forbid(model.among(one, digits), model.among(other, digits))
        for one, other in zip(rule.cells, rule.cells[rule.class_count() :], strict=False):
            model.equate(model.among(one, digits), model.among(other, digits))


@encodes(lines.Entropic)
def entropic(rule: lines.Entropic, model: Model) -> None:
    _take_turns(rule, model, rule.groups)


@encodes(lines.Modular, lines.ParityLine)
def modular(rule: lines.ClassLine, model: Model) -> None:
    modulus, digits = rule.class_count(), model.grid.digits
    _take_turns(rule, model, ([d for d in digits if d % modulus == rest] for rest in range(modulus)))


@encodes(lines.Nabner)
def nabner(rule: lines.Nabner, model: Model) -> None:
    cells = dict.fromkeys(rule.cells)
    for digit in model.grid.digits:
        model.cp.add_at_most_one([model.holds(cell, near) for cell in cells for near in (digit, digit + 1)])


@encodes(lines.Sequence)
def sequence(rule: lines.Sequence, model: Model) -> None:
    digits = [model.digit(cell) for cell in rule.cells]
    for first, second, third in zip(digits, digits[1:], digits[2:], strict=False):
        model.add(first + third == 2 * second)


@encodes(lines.SumLine)
def sum_line(rule: lines.SumLine, model: Model) -> None:
    closed = is_loop(rule.cells)
    cells, digits = rule.cells[:-1] if closed else rule.cells, model.grid.digits
    least, most = min(0, digits[0]) * len(cells), max(0, digits[-1]) * len(cells)
    running = [model.cp.new_int_var(least, min(most, rule.total - least), "") for _ in cells]
    ends_here = [model.flag() for _ in cells]
    model.require_any(ends_here if closed else ends_here[-1:])
    for index, cell in enumerate(cells):
        model.add(running[index] == rule.total, when=[ends_here[index]])
        model.add(running[index] == model.digit(cell), when=[ends_here[index - 1]])
        model.add(running[index] == running[index - 1] + model.digit(cell), when=[~ends_here[index - 1]])
        if digits[0] > 0:
            model.add(running[index] < rule.total, when=[~ends_here[index]])


@encodes(tipped_lines.Thermo, tipped_lines.SlowThermo)
def thermometer(rule: tipped_lines.BulbLine, model: Model) -> None:
    rise = int(isinstance(rule, tipped_lines.Thermo))
    for lower, higher in pairwise(rule.cells):
        model.add(model.digit(lower) + rise <= model.digit(higher))


@encodes(tipped_lines.Arrow)
def arrow(rule: tipped_lines.Arrow, model: Model) -> None:
    model.add(total(model, rule.cells[1:]) == _pill_number(model, rule.bulb, len(rule.cells)))


def _pill_number(model: Model, pill: Cells, shaft_length: int) -> Expression:
    """A digit of several figures shifts those before it by as many places."""
    digits = model.grid.digits
    # Nothing that a shaft can sum to is further from 0, and neither is any leading part of it.
    reach = (shaft_length + 1) * max(abs(digits[0]), abs(digits[-1]))
    number = model.digit(pill[0])
    for cell in pill[1:]:
        longer = model.cp.new_int_var(-reach, reach, "")
        for figures in sorted({len(str(abs(digit))) for digit in digits}):
            so_long = model.among(cell, [digit for digit in digits if len(str(abs(digit))) == figures])
            model.add(longer == number * 10**figures + model.digit(cell), when=[so_long])
        number = longer
    return number


@encodes(tipped_lines.DoubleArrow)
def double_arrow(rule: tipped_lines.DoubleArrow, model: Model) -> None:
    if len(rule.cells) > 2:
        equal_totals(model, [rule.cells[1:-1], (rule.cells[0], rule.cells[-1])])


def _either_way(model: Model, cells: Cells) -> list[tuple[Literal, Expression, Expression]]:
    """For each way round: whether the ends lie so, the lower end and the higher."""
    first, last = model.digit(cells[0]), model.digit(cells[-1])
    rising = model.truth(first <= last, first > last)
    return [(rising, first, last), (~rising, last, first)]


@encodes(tipped_lines.Between)
def between(rule: tipped_lines.Between, model: Model) -> None:
    for way, low, high in _either_way(model, rule.cells):
        for inner in map(model.digit, rule.cells[1:-1]):
            model.add(low < inner, when=[way])
            model.add(inner < high, when=[way])


@encodes(tipped_lines.Lockout)
def lockout(rule: tipped_lines.Lockout, model: Model) -> None:
    ways = _either_way(model, rule.cells)
    for way, low, high in ways:
        model.add(low + rule.gap <= high, when=[way])
    for inner in map(model.digit, rule.cells[1:-1]):
        below = model.flag()
        for way, low, high in ways:
            model.add(inner < low, when=[way, below])
            model.add(inner > high, when=[way, ~below])


@encodes(tipped_lines.ValueIndexing)
def value_indexing(rule: tipped_lines.ValueIndexing, model: Model) -> None:
    first, counter, *rest = rule.cells
    model.require(model.among(counter, range(1, len(rest) + 1)))
    for steps, target in enumerate(rest, 1):
        same_digit(model, first, target, when=[model.holds(counter, steps)])


@encodes(cycles.RenbanOrders)
def renban_orders(rule: cycles.RenbanOrders, model: Model) -> None:
    orders = {cell: model.shared(("order", cell), partial(_order, model, cell)) for cell in rule.cells}
    unbroken_run(model, list(orders.values()))
    # Different orders mean different cycles, and a row's cycles share its cells between them.
    for row in sorted({cell.row for cell in orders}):
        in_row = [flags for cell, flags in orders.items() if cell.row == row]
        model.add(sum(order * flag for flags in in_row for order, flag in flags.items()) <= model.grid.cols)


def _order(model: Model, start: Cell) -> dict[int, Literal]:
    """How many pointers lead from a cell back to it. They must come back."""
    row = model.grid.row(start.row)
    order = model.one_of(range(1, len(row) + 1))
    at = {start: model.true}
    for length in order:
        model.check_deadline()
        ahead = {cell: order[length] if cell == start else model.flag() for cell in row}
        going = model.any_of(at.values())
        model.cp.add_exactly_one([~going, *ahead.values()])
        for source, here in at.items():
            for target, there in ahead.items():
                model.equate(there, model.holds(source, target.col), when=[here])
        at = {cell: flag for cell, flag in ahead.items() if cell != start}
    return order
