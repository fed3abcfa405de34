"""Rule by rule, the bare model accepts exactly what the checks accept. The verifier's last word is left out."""

from math import inf
from random import Random

import pytest

from gridglot.schema import Board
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
