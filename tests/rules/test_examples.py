"""Every built-in rule passes one board and is broken by another, and copes with any board at all."""

from dataclasses import replace
from random import Random

import pytest

from gridglot.schema import REGISTRY, Board
from gridglot.schema.built_in import is_built_in
from gridglot.verification import check_solution
from tests.rules.examples import ALL_EXAMPLES, EXAMPLES

# Formulas and value modifiers have tests of their own.
BUILT_IN = {
    kind: rule
    for kind, rule in REGISTRY.items()
    if is_built_in(rule) and rule.__module__ not in ("gridglot.rules.formula", "gridglot.rules.values")
}
each_example = pytest.mark.parametrize("example", ALL_EXAMPLES, ids=lambda example: example.name)


def test_every_built_in_kind_has_examples():
    assert set(EXAMPLES) == set(BUILT_IN)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_wording_has_an_example(kind):
    rules = [example.rule for example in EXAMPLES[kind]]
    if kind == "xv":  # a blank mark demands nothing, so no board breaks it
        rules.append(rules[0].model_copy(update={"total": None}))
    for wording in BUILT_IN[kind].wordings:
        assert any(wording.fill(rule.__dict__, rule.mark_name()) == rule.describe() for rule in rules)


@each_example
def test_the_passing_board_is_valid(example):
    report = check_solution(example.puzzle, example.passes)
    assert (report.verdict, report.violations) == ("valid", ())


@each_example
def test_the_breaking_board_breaks_that_rule_alone(example):
    report = check_solution(example.puzzle, example.breaks)
    assert {violation.rule for violation in report.violations} == {example.rule.kind}
    assert all(violation.cells and ": " in violation.message for violation in report.violations)


def thinned(entries, random, share):
    return {cell: entry for cell, entry in entries.items() if random.random() < share}


@each_example
def test_emptying_cells_of_a_passing_board_breaks_nothing(example):
    random, full = Random(example.name), Board.of(example.puzzle, example.passes)
    for share in (0, *[0.3, 0.6, 0.8, 0.95] * 5):
        layers = {
            name: thinned(getattr(full, name), random, share) for name in ("digits", "shading", "regions")
        }
        board = replace(full, **layers)
        if board.loop and not board.loop_is_final:
            board = replace(board, loop=tuple(step for step in full.loop if random.random() < share))
        assert list(example.rule.check(board)) == []


@each_example
def test_no_board_crashes_a_check(example):
    random, grid = Random(example.name), example.grid
    anywhere = [cell.shifted((-1, -1)) for cell in grid.cells]
    for share in [0.5, 1] * 5:
        values = [*grid.digits, *random.sample([-10_000, -2, -1, 0, 7, 10, 16, 99, 10_000], 3)]
        board = replace(
            Board.of(example.puzzle, example.passes),
            digits=thinned({cell: random.choice(values) for cell in grid.cells}, random, share),
            shading=thinned({cell: random.random() < 0.5 for cell in grid.cells}, random, share),
            regions=thinned({cell: random.choice("ABC") for cell in grid.cells}, random, share),
            loop=tuple(tuple(random.choices(anywhere, k=2)) for _ in range(random.randrange(12))),
        )
        assert {violation.rule for violation in example.rule.check(board)} <= {example.rule.kind}
