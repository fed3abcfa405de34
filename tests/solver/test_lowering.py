"""The evaluator and the lowering agree: a board satisfies the model just when the formula is true of it."""

from math import inf
from random import Random

import pytest
from ortools.sat.python import cp_model

import gridglot
from gridglot.formulas import FormulaError
from gridglot.rules import Values
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Board, Grid, GridglotError, LayerSpec, Puzzle, Solution
from gridglot.schema.cells import ORTHOGONAL
from gridglot.schema.grid import walled_areas
from gridglot.solver import engine
from gridglot.solver.lowering import graphs
from gridglot.solver.search import encoded, searched_layers
from tests.solver.random_formulas import random_formula

LAYERS = {
    "height": LayerSpec(type="number", min=-1, max=2),
    "fence": LayerSpec(type="edges"),
    "zone": LayerSpec(type="regions"),
    "total": LayerSpec(type="unknown", min=0, max=6),
}
VALUES = ["cell * 2 if shaded(cell) else cell", "-cell if shaded(cell) else cell / 2", "cell + height(cell)"]
BOARDS_TRIED = 24
FORMULAS_PER_SEED = 25


def random_entries(grid, random):
    share = random.choice([0.3, 0.5, 0.8])
    zones = walled_areas(grid, {pair for pair in grid.pairs(ORTHOGONAL) if random.random() < share})
    return {
        "digits": {cell: random.choice(grid.digits) for cell in grid.cells},
        "shading": {cell: random.random() < share for cell in grid.cells},
        "loop": {pair: random.random() < share for pair in grid.pairs(ORTHOGONAL)},
        "height": {cell: random.randint(-1, 2) for cell in grid.cells},
        "fence": {pair: random.random() < share for pair in LAYERS["fence"].pairs(grid)},
        "zone": {cell: str(index) for index, zone in enumerate(zones) for cell in zone},
        "total": {"": random.randint(0, 6)},
    }


def model_accepts(model, variables, solution):
    literals = variables.literals(solution)
    for total in model.layers.asked.get("total", {}).values():
        wanted = solution.layers["total"].values[""]
        literals.append(model.truth(total == wanted, total != wanted))
    trial = model.cp.clone()
    trial.add_bool_and(literals)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    status = solver.solve(trial)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), trial.validate()
    return status == cp_model.OPTIMAL


def check_agreement(text, random):
    """Returns the verdicts that were compared."""
    grid = Grid(rows=2, cols=3, digits=random.choice([(1, 2, 3), (0, 1, 2, 4)]))
    rule = FormulaRule(holds=text)
    modifiers = [Values(formula=random.choice(VALUES))] if random.random() < 0.2 else []
    puzzle = Puzzle(grid=grid, rules=[rule, *modifiers], layers=LAYERS)
    model, variables = encoded(puzzle, inf)
    [claim], by_truth = rule.claims(model.board), {True: [], False: []}
    for _ in range(BOARDS_TRIED):
        entries = random_entries(grid, random)
        solution = Solution.from_entries(grid, LAYERS, entries)
        truth = claim.truth(Board.of(puzzle, solution))
        by_truth[truth].append(solution)
        some = {
            name: {k: v for k, v in held.items() if random.random() < 0.7} for name, held in entries.items()
        }
        partial = Board(grid, digits=some["digits"], shading=some["shading"], layer_specs=LAYERS, layers=some)
        assert claim.truth(partial) in (truth, None), text
    assert set(searched_layers(puzzle)) >= claim.layers
    for truth, solutions in by_truth.items():
        for solution in solutions[:2]:
            assert model_accepts(model, variables, solution) is truth, (text, modifiers, solution)
    for solution in by_truth[False][:1]:
        assert claim.failures(Board.of(puzzle, solution))[0].text
    return {truth for truth, solutions in by_truth.items() if solutions}


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas(seed, monkeypatch):
    random, telling = Random(seed), 0
    if seed % 2:  # as on a large grid, where all areas are found at once
        monkeypatch.setattr(graphs, "MOST_OPEN_AREAS", 0)
        monkeypatch.setattr(graphs, "MOST_SMALL_AREAS", 0)
        monkeypatch.setattr(graphs, "SMALL_AREAS_BUDGET", 0)
    for _ in range(FORMULAS_PER_SEED):
        try:
            telling += len(check_agreement(random_formula(random), random)) == 2
        except FormulaError as error:
            assert (
                "limit" in error.problem or "must not depend" in error.problem or "a cell is" in error.problem
            )
        except GridglotError as error:
            assert "16 figures" in str(error)
    assert telling > FORMULAS_PER_SEED / 4


def test_a_strategy_that_gives_up_hands_over_to_the_next(monkeypatch):
    monkeypatch.setattr(
        engine, "STRATEGIES", [s._replace(work=0) for s in engine.STRATEGIES[:-1]] + [engine.Strategy(inf)]
    )
    puzzle = Puzzle(grid=Grid(rows=1, cols=3), rules=[FormulaRule(holds="number(grid) == 312")])
    outcome = gridglot.solve(puzzle)
    assert (outcome.status, outcome.solutions[0].digits) == ("unique", ((3, 1, 2),))


def test_with_no_rule_a_given_outside_the_usual_digits_is_no_clash():
    assert gridglot.solve(Puzzle(grid=Grid(rows=2, cols=2), givens={"R1C1": 0})).status == "multiple"
