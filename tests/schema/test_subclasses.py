"""These subclasses keep their parent's kind, so they add nothing to the registry."""

import pytest

import gridglot
from gridglot.rules.cages import Killer
from gridglot.rules.houses import Givens, Rows
from gridglot.schema import Board, Grid, Puzzle

GRID = Grid(rows=2, cols=2)


def same(first, second):
    return gridglot.diff(Puzzle(grid=GRID, rules=[first]), Puzzle(grid=GRID, rules=[second])).same


def test_a_subclass_does_not_inherit_a_meaning():
    class OrderedCage(Killer):
        pass

    class SomeRows(Rows):
        pass

    class SomeGivens(Givens):
        pass

    forward, backward = ["R1C1", "R1C2"], ["R1C2", "R1C1"]
    assert same(Killer(cells=forward), Killer(cells=backward))
    assert not same(OrderedCage(cells=forward), OrderedCage(cells=backward))
    assert (Killer.bans_repeats, OrderedCage.bans_repeats) == (True, False)
    assert SomeRows().distinct_groups(Board(GRID)) == ()
    assert not SomeGivens.always_in_force
    assert Killer(cells=forward).formula_text()
    assert not OrderedCage(cells=forward).formula_text()


def test_a_plugin_without_a_wording_says_that_it_lacks_one():
    class Rounded(Killer):
        title = "Round off"
        wordings = ()

    sentence = Rounded(cells=["R1C1"]).describe()
    assert sentence == 'The setter has a rule of their own, "Round off", whose wording is missing here.'


@pytest.mark.filterwarnings("ignore:Field name")
def test_a_field_may_have_the_name_of_a_class_attribute():
    class Counted(Killer):
        always_in_force: int = 3
        canonical_statements: str = "none"

    rule = Counted(cells=["R1C1"])
    assert (rule.always_in_force, Counted.always_in_force) == (3, False)
    assert not same(rule, Counted(cells=["R1C1"], always_in_force=4))
