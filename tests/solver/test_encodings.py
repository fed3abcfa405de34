"""Rule by rule, the bare model accepts exactly what the checks accept. The verifier's last word is left out."""

from math import inf
from random import Random

import pytest

import gridglot
from gridglot.rules import Doublers, Halvers, Killer, Negators, Values
from gridglot.rules.meaning import claims_of
from gridglot.schema import Board, GridglotError, Solution
from gridglot.solver import engine
from gridglot.solver.encodings import encoding_of
from gridglot.solver.search import encoded
from tests.rules.examples import ALL_EXAMPLES, EXAMPLES
from tests.solver.tiny import every_board, tiny_puzzle

PUZZLES_PER_KIND = 3
MOST_ATTEMPTS = 400


def checks_accept(puzzle, solution):
    board = Board.of(puzzle, solution)
    return not any(any(rule.check(board)) for rule in puzzle.rules)


def model_solutions(puzzle, start=None, most=inf):
    model, spelling = encoded(puzzle, inf)
    for literal in spelling.literals(start) if start else ():
        model.require(literal)
    found, repeats = set(), []

    def wants_more(is_true):
        solution = spelling.read(is_true)
        repeats.append(solution in found)
        found.add(solution)
        return len(found) < most and sum(repeats) < 30

    while (
        not engine.run(model.cp, wants_more, deadline=inf, workers=1, tick=lambda: None) and len(found) < most
    ):
        repeats.clear()
        for solution in found:
            model.forbid(*spelling.literals(solution))
    return found


def test_every_built_in_rule_reaches_the_model():
    assert [kind for kind, examples in EXAMPLES.items() if encoding_of(examples[0].rule) is None] == []


@pytest.mark.parametrize("kind", EXAMPLES)
def test_on_tiny_grids_the_model_has_exactly_the_boards_that_pass(kind):
    random, telling = Random(kind), 0
    for attempt in range(MOST_ATTEMPTS):
        puzzle = tiny_puzzle(kind, random)
        boards = every_board(puzzle)
        passing = {board for board in boards if checks_accept(puzzle, board)}
        # A puzzle that all boards pass, or none, tells little.
        tells = 0 < len(passing) < len(boards)
        if tells or attempt < PUZZLES_PER_KIND:
            assert model_solutions(puzzle) == passing, puzzle.model_dump_json()
        if (telling := telling + tells) == PUZZLES_PER_KIND:
            break
    assert telling == PUZZLES_PER_KIND


@pytest.mark.parametrize("example", ALL_EXAMPLES, ids=lambda example: example.name)
def test_the_model_takes_the_passing_board_and_refuses_the_breaking_one(example):
    assert len(model_solutions(example.puzzle, example.passes, most=1)) == 1
    assert model_solutions(example.puzzle, example.breaks, most=1) == set()


# Values that are negative, halves, and beyond the digits.
ODD_VALUES = Values(formula="-cell if cell.col == 3 else cell / 2 if cell.row == 2 else cell + cell.col - 1")
ON_VALUES = [kind for kind, (first, *_) in EXAMPLES.items() if ODD_VALUES.reaches(first.rule)]


@pytest.mark.parametrize("kind", [kind for kind in ON_VALUES if kind != "sum-line"])
def test_under_a_modifier_the_model_has_exactly_the_boards_that_pass(kind):
    random = Random(kind)
    for _ in range(MOST_ATTEMPTS):
        puzzle = tiny_puzzle(kind, random)
        # Boxes are kept for the rules that speak of them.
        boxes = [
            rule.model_copy(update={"suspended": "aside"}) for rule in puzzle.rules if rule.kind == "boxes"
        ]
        puzzle = puzzle.replace(rules=[puzzle.rules[-1], *boxes, ODD_VALUES])
        try:
            [claim] = claims_of(puzzle.rules[0], Board.of(puzzle, Solution()))
        except GridglotError as error:
            assert "cannot follow a value modifier" in str(error)
            continue
        boards = every_board(puzzle) if claim.truth(Board(puzzle.grid)) is None else []
        passing = {board for board in boards if claim.truth(Board.of(puzzle, board))}
        if 0 < len(passing) < len(boards):
            assert model_solutions(puzzle) == passing, puzzle.model_dump_json()
            broken = next(board for board in boards if board not in passing)
            assert gridglot.verify(puzzle, broken).violations[0].rule == kind
            return
    pytest.fail("no puzzle had both a board that passes and one that does not")


@pytest.mark.parametrize("modifier, total", [(Doublers(), 4), (Negators(), 1), (Halvers(), 2)])
def test_the_marked_cells_are_found(modifier, total):
    rows = ["1234", "3412", "2143", "4321"]
    givens = {f"R{r}C{c}": int(d) for r, row in enumerate(rows, 1) for c, d in enumerate(row, 1)}
    cage = Killer(cells=["R1C1", "R1C2"], total=total)
    puzzle = gridglot.sudoku(4, givens=givens, rules=[modifier, cage])
    found = model_solutions(puzzle)
    marked_in_row_1 = {solution.layers[modifier.layer].rows[0].index(True) for solution in found}
    assert marked_in_row_1 == {1 if modifier.kind == "halvers" else 0}
    assert all(gridglot.verify(puzzle, solution).verdict == "valid" for solution in found)
