"""Clues on the cells that the shading or a region selects. By their formulas, hard puzzles take a quarter longer."""

from gridglot import rules
from gridglot.schema import Cell
from gridglot.solver.constraints import Choices, automaton
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import SolverModel


@encodes(rules.ShadedSkyscraper)
def shaded_skyscraper(rule: rules.ShadedSkyscraper, model: SolverModel) -> None:
    def look(view: tuple[int, int], height: int) -> tuple[int, int]:
        tallest, seen = view
        return (height, seen + 1) if height > tallest else view

    heights = [_height(model, cell) for cell in rule.sight(model.grid)]
    automaton(model, heights, (0, 0), look, lambda view: view[1] == rule.value)


def _height(model: SolverModel, cell: Cell) -> Choices:
    """A shaded cell's digit, or 0 for no building."""

    def make() -> Choices:
        built = {
            d: model.all_of([model.shaded(cell), flag]) for d, flag in model.choices(cell).items() if d > 0
        }
        return built | {0: ~model.any_of(built.values())}

    return model.shared(("height", cell), make)


@encodes(rules.RegionMoveSum)
def region_move_sum(rule: rules.RegionMoveSum, model: SolverModel) -> None:
    joined = {cell: model.together(rule.cell, cell) for cell in rule.reached(model.grid)}
    model.add(model.digit(rule.cell) == sum(model.digit_if(cell, flag) for cell, flag in joined.items()))
    if model.regions_are_houses:
        used = {
            digit: model.any_of(
                model.all_of([flag, model.holds(cell, digit)]) for cell, flag in joined.items()
            )
            for digit in model.grid.digits
        }
        model.add(model.digit(rule.cell) == sum(digit * flag for digit, flag in used.items()))
        model.add(sum(joined.values()) == sum(used.values()))
