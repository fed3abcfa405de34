"""Each built-in rule's formula is true of exactly the finished boards that its check passes."""

from random import Random

import pytest

from gridglot.rules.meaning import claims_of
from gridglot.schema import Board, GridglotError, Solution
from tests.rules.examples import ALL_EXAMPLES, EXAMPLES
from tests.solver.tiny import every_board, tiny_puzzle

# Following pointers round a cycle needs a loop, which the language lacks.
WITHOUT_FORMULA = ["renban-orders"]
KINDS = [kind for kind in EXAMPLES if kind not in WITHOUT_FORMULA]
NEVER_BROKEN_WHEN_TINY = ("givens", "digits", "windoku")
PUZZLES_PER_KIND = 2
BOARDS_PER_PUZZLE = 20
MOST_ATTEMPTS = 400


def test_nearly_every_rule_has_a_formula():
    assert [
        kind for kind, (first, *_) in EXAMPLES.items() if not first.rule.formula_text()
    ] == WITHOUT_FORMULA


@pytest.mark.parametrize("kind", KINDS)
def test_on_tiny_grids_the_formula_agrees_with_the_check(kind):
    random, telling = Random(kind), 0
    for _ in range(MOST_ATTEMPTS):
        puzzle = tiny_puzzle(kind, random)
        try:
            [claim] = claims_of(puzzle.rules[-1], Board.of(puzzle, Solution()))
        except GridglotError as error:
            assert "cannot follow a value modifier" in str(error)
            continue
        by_verdict = {True: [], False: []}
        for solution in every_board(puzzle):
            board = Board.of(puzzle, solution)
            by_verdict[not any(puzzle.rules[-1].check(board))].append(board)
        for passes, boards in by_verdict.items():
            for board in random.sample(boards, min(len(boards), BOARDS_PER_PUZZLE)):
                assert claim.truth(board) is passes, (
                    puzzle.rules[-1],
                    puzzle.grid,
                    board.digits,
                    board.regions,
                )
        telling += all(by_verdict.values()) or kind in NEVER_BROKEN_WHEN_TINY
        if telling == PUZZLES_PER_KIND:
            return
    pytest.fail("too few puzzles had both a board that passes and one that does not")


@pytest.mark.parametrize("example", [e for e in ALL_EXAMPLES if e.rule.kind in KINDS], ids=lambda e: e.name)
def test_the_formula_takes_the_passing_board_and_refuses_the_breaking_one(example):
    for solution, holds in ((example.passes, True), (example.breaks, False)):
        rule, board = example.rule, Board.of(example.puzzle, solution)
        [claim] = claims_of(rule, board)
        assert claim.truth(board) is holds
