"""Clues outside the grid."""

from collections.abc import Sequence
from itertools import combinations

from gridglot.rules import outside, shading
from gridglot.schema import Cell, Cells
from gridglot.solver.constraints import Choices, automaton
from gridglot.solver.encodings.cages import sum_between_extremes
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Literal
from gridglot.solver.model import Model
from gridglot.solver.sums import sums_to


@encodes(outside.LittleKiller)
def little_killer(rule: outside.LittleKiller, model: Model) -> None:
    sums_to(model, rule.sight(model.grid), rule.value)


@encodes(outside.Sandwich)
def sandwich(rule: outside.Sandwich, model: Model) -> None:
    cells, digits = rule.sight(model.grid), model.grid.digits
    crusts = rule.crusts or ((digits[0], digits[-1]) if model.is_full_house(cells) else None)
    if crusts is None:
        model.add(sum_between_extremes(model, cells) == rule.value)
        return
    one, other = (_first_places(model, cells, crust) for crust in crusts)
    spans = []
    for end in range(len(cells)):
        for start in range(end + (crusts[0] == crusts[1])):
            ways = [model.all_of([one[start], other[end]]), model.all_of([other[start], one[end]])]
            spans.append(model.any_of(ways))
            sums_to(model, cells[start + 1 : end], rule.value, when=spans[-1:])
    model.cp.add_exactly_one(spans)


def _first_places(model: Model, cells: Cells, digit: int) -> list[Literal]:
    """For each cell, whether it is the first to hold a digit."""
    places = [model.holds(cell, digit) for cell in cells]
    if model.differ(cells):
        return places
    return [model.all_of([here, *(~earlier for earlier in places[:i])]) for i, here in enumerate(places)]


@encodes(outside.XSum)
def x_sum(rule: outside.XSum, model: Model) -> None:
    cells = rule.sight(model.grid)
    for count, first in model.choices(cells[0]).items():
        if 0 <= count <= len(cells):
            sums_to(model, cells[:count], rule.value, when=[first])
        else:
            model.forbid(first)


def _skyline(model: Model, heights: Sequence[Choices], count: int) -> None:
    def look(view: tuple[int, int], height: int) -> tuple[int, int]:
        tallest, seen = view
        return (height, seen + 1) if height > tallest else view

    automaton(model, heights, (0, 0), look, lambda view: view[1] == count)


@encodes(outside.Skyscraper)
def skyscraper(rule: outside.Skyscraper, model: Model) -> None:
    _skyline(model, [model.choices(cell) for cell in rule.sight(model.grid)], rule.value)


@encodes(shading.ShadedSkyscraper)
def shaded_skyscraper(rule: shading.ShadedSkyscraper, model: Model) -> None:
    _skyline(model, [_height(model, cell) for cell in rule.sight(model.grid)], rule.value)


def _height(model: Model, cell: Cell) -> Choices:
    """A shaded cell's digit, or 0 for no building."""

    def make() -> Choices:
        built = {
            d: model.all_of([model.shaded(cell), flag]) for d, flag in model.choices(cell).items() if d > 0
        }
        return built | {0: ~model.any_of(built.values())}

    return model.shared(("height", cell), make)


@encodes(outside.HiddenSkyscraper)
def hidden_skyscraper(rule: outside.HiddenSkyscraper, model: Model) -> None:
    digits = model.grid.digits
    found = digits[-1] + 1

    def look(tallest: int, digit: int) -> int | None:
        if tallest == found or digit >= tallest:
            return max(tallest, digit)
        return found if digit == rule.value else None

    inputs = [model.choices(cell) for cell in rule.sight(model.grid)]
    automaton(model, inputs, digits[0], look, lambda tallest: tallest == found)


@encodes(outside.NumberedRoom)
def numbered_room(rule: outside.NumberedRoom, model: Model) -> None:
    cells = rule.sight(model.grid)
    model.require(model.among(cells[0], range(1, len(cells) + 1)))
    link = model.equate if model.differ(cells) else model.imply
    for place, room in enumerate(cells, 1):
        link(model.holds(cells[0], place), model.holds(room, rule.value))


@encodes(outside.FullRank)
def full_rank(rule: outside.FullRank, model: Model) -> None:
    own, lines = rule.sight(model.grid), outside.ranked_lines(model.grid)
    others = [line for line in lines if line != own]
    model.add(1 + sum(_smaller(model, line, own) for line in others) == rule.value)
    untied = {"any": [], "unclued": [(own, line) for line in others]}.get(rule.ties)
    for one, other in combinations([own, *others], 2) if untied is None else untied:
        model.require_any([_smaller(model, one, other), _smaller(model, other, one)])
    # In a Latin square each digit leads four lines.
    leader = (rule.value - 1) // 4
    if own in lines and all(map(model.is_full_house, lines)) and 0 <= leader < len(own):
        model.require(model.holds(own[0], model.grid.digits[leader]))


def _smaller(model: Model, one: Cells, other: Cells) -> Literal:
    """Whether one line, read as a number, is smaller than another."""
    if len(one) != len(other) or not one:
        return model.true if len(one) < len(other) else model.false

    def make() -> Literal:
        model.check_deadline()
        tied = model.all_of([~_below(model, other[0], one[0]), _smaller(model, one[1:], other[1:])])
        return model.any_of([_below(model, one[0], other[0]), tied])

    return model.shared(("smaller", one, other), make)


def _below(model: Model, one: Cell, other: Cell) -> Literal:
    x, y = model.digit(one), model.digit(other)
    return model.shared(("below", one, other), lambda: model.truth(x < y, x >= y))
