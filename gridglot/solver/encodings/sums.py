"""Sums whose formula is very slow, or does not cover every grid."""

from gridglot import rules
from gridglot.rules.checks import is_loop
from gridglot.schema import Cells
from gridglot.solver.constraints import distinct
from gridglot.solver.encodings.registry import encodes, require_formula
from gridglot.solver.logic import Expression
from gridglot.solver.model import SolverModel
from gridglot.solver.sums import total


@encodes(rules.Rellik)
def rellik(rule: rules.Rellik, model: SolverModel) -> None:
    if rule.distinct:
        distinct(model, rule.members)
    least = min(0, model.grid.digits[0]) * len(rule.members)
    ways: dict[int, list[Expression]] = {}
    for cell in rule.members:
        model.check_deadline()
        reached = {value: model.any_of(flags) for value, flags in ways.items() if value + least <= rule.total}
        ways = {value: [flag] for value, flag in reached.items()}
        for digit, holds in model.choices(cell).items():
            ways.setdefault(digit, []).append(holds)
            for value, flag in reached.items():
                if value + digit + least <= rule.total:
                    ways.setdefault(value + digit, []).append(model.all_of([flag, holds]))
    model.forbid(model.any_of(ways.get(rule.total, ())))


@encodes(rules.SumLine)
def sum_line(rule: rules.SumLine, model: SolverModel) -> None:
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


@encodes(rules.Arrow)
def arrow(rule: rules.Arrow, model: SolverModel) -> None:
    if rule.has_long_figures(model.grid):
        model.add(total(model, rule.cells[1:]) == _pill_number(model, rule.bulb, len(rule.cells)))
    else:
        require_formula(rule, model)


def _pill_number(model: SolverModel, pill: Cells, shaft_length: int) -> Expression:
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
