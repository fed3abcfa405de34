"""A club's own program, as it was written for release 0.1.0. It must keep running with no change.

It defines rules under names and with parameters that gridglot may come to use itself, so it needs a process
of its own.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

import gridglot
from gridglot.rules import CageRule, EdgeRule
from gridglot.rules.cages import Killer
from gridglot.rules.tipped_lines import Thermo
from gridglot.schema import Cell, Grid, Puzzle, Rule, Wording
from gridglot.server import create_app

GRID = "123 231 312"


def latin_square(*rules):
    houses = [{"kind": "rows"}, {"kind": "columns"}]
    return json.dumps({"schema_version": 1, "grid": {"rows": 3, "cols": 3}, "rules": [*houses, *rules]})


def only_row(rule):
    """The solutions of a grid of two cells, with the digits 1 to 3."""
    outcome = gridglot.solve(Puzzle(grid=Grid(rows=1, cols=2, digits=(1, 2, 3)), rules=[rule]))
    return [solution.digits[0] for solution in outcome.solutions]


def stored_rules_of_its_own_open_without_their_plugin():
    for rule in (
        {"kind": "formula", "cells": ["R2C2"], "holds": 7},
        {"kind": "doublers", "says": 1, "cells": ["R1C1", "R1C2"]},
        {"kind": "negators", "explains": [1, 2]},
    ):
        puzzle = gridglot.load(latin_square(rule))
        assert puzzle.model_dump(mode="json")["rules"][-1] == rule
        assert gridglot.verify(puzzle, GRID).verdict == "unproven"


def a_plugin_keeps_its_kind_and_its_parameters():
    class EvenCount(CageRule):
        kind: str = "formula"
        holds: int = 1
        says: int = 0
        explains: int = 0
        wordings = (Wording("A {mark} has {holds} even digits."),)

        def check(self, board):
            digits = board.filled(self.cells)
            if digits and sum(digit % 2 == 0 for digit in digits) != self.holds + self.says + self.explains:
                yield self.broken(self.cells, "the count of even digits is wrong")

    caged = latin_square({"kind": "formula", "cells": ["R1C1", "R1C2"]})
    assert gridglot.verify(caged, GRID).verdict == "valid"
    assert gridglot.verify(caged, "132 213 321").verdict == "invalid"

    link = gridglot.convert(caged, to="sudokupad").text
    with TemporaryDirectory() as folder:
        file = Path(folder) / "club.toml"
        for parameter in ("holds = 2", "says = 1", "explains = 1"):
            file.write_text(f'[[marks]]\nmark = "cage"\nrule = "formula"\n{parameter}\n')
            assert gridglot.verify(link, GRID, ruleset=file).verdict == "invalid", parameter


def the_solver_follows_a_subclass_and_not_its_parent():
    class ProductCage(Killer):
        kind: str = "club-product"

        def check(self, board):
            digits = board.filled(self.cells)
            if digits and digits[0] * digits[1] != self.total:
                yield self.broken(self.cells, "the product is wrong")

    class Triple(EdgeRule):
        kind: str = "club-triple"

        def holds(self, first, second):
            return second == 3 * first

    both = ["R1C1", "R1C2"]
    assert only_row(ProductCage(cells=both, total=4)) == [(2, 2)]
    assert only_row(Triple(cells=both)) == [(1, 3)]
    assert len(only_row(Thermo(cells=both))) == 2


def the_solver_uses_a_plugins_encoding():
    encoded = []

    class TwoBelow(Rule):
        kind: str = "club-two-below"
        low: Cell
        high: Cell

        def check(self, board):
            digits = board.filled((self.low, self.high))
            if digits and digits[1] - digits[0] != 2:
                yield self.broken((self.low, self.high), "they are not two apart")

        def encode(self, model):
            encoded.append(self)
            model.add(model.digit(self.low) + 2 == model.digit(self.high))

    assert only_row(TwoBelow(low="R1C2", high="R1C1")) == [(3, 1)]
    assert encoded


def a_partial_grid_is_blamed_as_early():
    odd_product = latin_square({"kind": "product", "cells": ["R1C1", "R1C2"], "total": 3})
    assert gridglot.verify(odd_product, "2.. ... ...").verdict == "invalid"
    assert gridglot.verify(odd_product, "3.. ... ...").verdict == "incomplete"


def a_constructor_raises_value_error():
    try:
        Puzzle(grid=Grid(rows=2, cols=2), rules=[Thermo(cells=["R2C2", "R3C3"])])
    except ValueError:
        return
    raise AssertionError("a thermometer that leaves the grid was accepted")


def replies_keep_their_keys():
    client = TestClient(create_app())

    def post(route, **fields):
        return client.post(f"/v1/{route}", json={"input": latin_square(), **fields}).json()

    assert {"text", "losses", "warnings"} <= set(post("convert", to="sudokupad"))
    assert {"verdict", "violations", "unchecked", "missing", "notes"} <= set(post("verify", solution=GRID))
    assert {"grid", "rules", "unexplained", "understood"} <= set(post("inspect"))
    assert post("code", solution=GRID, recipe="Column 3")["code"] == "312"
    assert isinstance(post("verify", solution="1")["detail"], str)


stored_rules_of_its_own_open_without_their_plugin()
a_plugin_keeps_its_kind_and_its_parameters()
the_solver_follows_a_subclass_and_not_its_parent()
the_solver_uses_a_plugins_encoding()
a_partial_grid_is_blamed_as_early()
a_constructor_raises_value_error()
replies_keep_their_keys()
