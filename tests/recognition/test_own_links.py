"""What `describe` writes and `draw` draws is understood again, for every rule and in every format."""

import random

import pytest

import gridglot
from gridglot.schema import REGISTRY
from tests.corpus import FIXTURES
from tests.rules.examples import EXAMPLES

FORMATS = ("sudokupad", "penpa", "fpuzzles")
ALL = [example for examples in EXAMPLES.values() for example in examples]


def through(puzzle, target):
    return gridglot.load(gridglot.convert(puzzle, to=target).text, with_solution=False)


def faults(puzzle, solution):
    report = gridglot.verify(puzzle, solution)
    return report.verdict, {cell for violation in report.violations for cell in violation.cells}


def fits(puzzle, target):
    """f-puzzles has only square grids from 3 up, always with rows and columns."""
    kinds = {rule.kind for rule in puzzle.rules}
    return target != "fpuzzles" or (puzzle.grid.rows >= 3 and kinds >= {"rows", "columns"})


def test_every_rule_has_a_sentence():
    assert [kind for kind, rule in REGISTRY.items() if kind in EXAMPLES and not rule.wordings] == []


@pytest.mark.parametrize("target", FORMATS)
@pytest.mark.parametrize("example", ALL, ids=lambda example: example.name)
def test_a_rule_is_understood_again(example, target):
    if not fits(example.puzzle, target):
        pytest.skip("f-puzzles cannot hold this grid")
    again = through(example.puzzle, target)
    assert again.unexplained == ()
    for solution in (example.passes, example.breaks):
        assert gridglot.verify(again, solution).verdict == gridglot.verify(example.puzzle, solution).verdict


def mixtures(seed):
    """A few rules at once on one grid, so that their marks touch and their sentences compete."""
    chance = random.Random(seed)
    first = chance.choice([example for example in ALL if len(example.companions) == 3])
    alike = [e for e in ALL if (e.grid, e.companions) == (first.grid, first.companions) and not e.givens]
    chosen = [first, *chance.sample(alike, min(2, len(alike)))]
    rules = (*first.companions, *{example.name: example.rule for example in chosen}.values())
    return gridglot.Puzzle(grid=first.grid, rules=rules), chosen


@pytest.mark.parametrize("target", FORMATS)
@pytest.mark.parametrize("seed", range(60))
def test_a_mixture_keeps_its_meaning_or_says_that_it_does_not(seed, target):
    puzzle, chosen = mixtures(seed)
    result = gridglot.convert(puzzle, to=target)
    again = gridglot.load(result.text)
    if again.unexplained or result.losses:
        assert result.losses or gridglot.verify(again, chosen[0].passes).verdict != "valid"
        return
    for example in chosen:
        for solution in (example.passes, example.breaks):
            assert faults(again, solution) == faults(puzzle, solution)


@pytest.mark.parametrize("target", FORMATS)
@pytest.mark.parametrize("folder", sorted((FIXTURES / "featured").glob("*")), ids=lambda path: path.name)
def test_a_featured_set_needs_no_rule_set_on_the_way_back(folder, target):
    puzzle = gridglot.load(folder / "puzzle.txt", ruleset=folder.name).model_copy(update={"rules_text": ""})
    again = through(puzzle, target)
    assert gridglot.verify(again, folder / "right.txt").verdict == "valid"
    assert gridglot.verify(again, folder / "wrong.txt").verdict == "invalid"
