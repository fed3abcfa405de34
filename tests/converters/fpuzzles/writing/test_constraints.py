import pytest

from gridglot.converters.fpuzzles import read
from gridglot.rules import looks
from gridglot.schema import (
    CageOutline,
    Path,
)
from tests.converters.fpuzzles.documents import CELLS, PAIR, PATH, RED, keys_of, sudoku, written


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ([{"kind": "thermo", "cells": PATH}], {"thermometer"}),
        ([{"kind": "renban", "cells": PATH}], {"renban", "line"}),
        ([{"kind": "slow-thermo", "cells": PATH}], {"slowthermometer", "line", "circle"}),
        ([{"kind": "skyscraper", "clue": "R0C1", "value": 3}], {"skyscraper", "text"}),
        ([{"kind": "windoku"}], {"extraregion"}),
        ([{"kind": "all-kropki"}], {"nonconsecutive", "negative"}),
        ([{"kind": "nonconsecutive", "lifted_by": []}], {"nonconsecutive"}),
        # The rest cannot be stated exactly, so they are drawn and described.
        ([{"kind": "whisper", "cells": PATH, "gap": 6}], {"line", "ruleset"}),
        ([{"kind": "region-sum", "cells": PATH, "pooled": True}], {"line", "ruleset"}),
        ([{"kind": "modular", "cells": PATH, "modulus": 4}], {"line", "ruleset"}),
        ([{"kind": "sandwich", "clue": "R0C1", "value": 3, "crusts": [2, 8]}], {"text", "ruleset"}),
        (
            [{"kind": "nonconsecutive", "lifted_by": []}, {"kind": "ratio", "cells": PAIR}],
            {"ratio", "ruleset"},
        ),
        ([{"kind": "negative-ratio"}, {"kind": "ratio", "cells": PAIR, "value": 3}], {"ratio", "ruleset"}),
        ([{"kind": "maximum", "cells": [cell]} for cell in PAIR], {"maximum", "rectangle", "ruleset"}),
        # The site does not open with these as constraints.
        ([{"kind": "killer", "cells": PAIR, "total": 46}], {"cage", "ruleset"}),
        ([{"kind": "killer", "cells": PAIR, "total": -3}], {"cage", "ruleset"}),
    ],
)
def test_a_rule_is_a_constraint_only_if_it_means_the_same(rules, keys):
    assert keys_of(sudoku(*rules)) == keys


def test_a_suspended_rule_is_a_constraint_only_if_it_was_declared():
    rule = {"kind": "palindrome", "cells": PATH, "suspended": "a sentence may change it"}
    assert "palindrome" in keys_of(sudoku(rule))
    assert keys_of(sudoku(rule | {"basis": "convention"})) - {"ruleset"} == {"line"}


@pytest.mark.parametrize(
    "rule",
    [
        {"kind": "renban", "cells": PATH, "shapes": looks.line(CELLS, RED, 0.2)},
        {"kind": "thermo", "cells": PATH, "shapes": looks.thermometer(CELLS, RED, 0.2)},
        {"kind": "between", "cells": PATH, "shapes": looks.line(CELLS, RED, 0.1) + looks.ends(CELLS, RED)},
        {"kind": "arrow", "bulb": PATH[:1], "cells": PATH, "shapes": [looks.shaft(CELLS, RED, start=0.4)]},
        {
            "kind": "killer",
            "cells": PAIR,
            "total": 5,
            "shapes": [CageOutline(cells=PAIR, color=RED, label="5")],
        },
        {"kind": "odd", "cell": "R1C1", "shapes": looks.in_cell("circle", CELLS[0], RED)},
        {"kind": "row-indexer", "cell": "R1C1", "shapes": looks.in_cell("shaded", CELLS[0], RED)},
        {
            "kind": "diagonal",
            "direction": "positive",
            "shapes": [Path(points=((0, 9), (9, 0)), color=RED, width=0.05)],
        },
    ],
    ids=lambda rule: rule["kind"],
)
def test_a_constraint_keeps_the_setters_colour_without_a_second_drawing(rule):
    puzzle = read(written(sudoku(rule))[0])
    assert (puzzle.rules[-1].kind, puzzle.rules[-1].shown_color(), puzzle.drawing) == (rule["kind"], RED, ())


def test_a_coloured_dot_is_drawn_since_the_sites_dot_would_hide_it():
    dot = {"kind": "difference", "cells": PAIR, "shapes": looks.dot((1, 0.5), RED)}
    assert keys_of(sudoku(dot)) == {"circle", "ruleset"}


def test_rules_that_share_one_long_line_all_keep_its_colour():
    long, short = (
        Path(points=p, color="#cfcfcf") for p in (((0.5, 0.5), (4.5, 0.5)), ((2.5, 0.5), (2.5, 1.5)))
    )
    branches = (["R1C1", "R1C2", "R1C3"], ["R1C3", "R1C4", "R1C5"], ["R1C3", "R2C3"])
    rules = [{"kind": "whisper", "cells": cells, "gap": 4, "shapes": [long, short]} for cells in branches]
    back = read(written(sudoku(rules=[*sudoku().rules, *rules]))[0])
    assert [rule.shown_color() for rule in back.rules[3:]] == ["#cfcfcf"] * 3


def test_a_clue_under_doublers_is_only_drawn():
    cage = {"kind": "killer", "cells": ["R1C1", "R1C2"], "total": 20}
    document, _ = written(sudoku(rules=[*sudoku().rules, cage, {"kind": "doublers"}]))
    assert "killercage" not in document and document["cage"][0]["value"] == "20"


def test_an_extra_region_that_is_drawn_as_a_line_keeps_the_line():
    line = Path(points=((0.5, 0.5), (2.5, 0.5)), color="#cfcfcf", width=0.5)
    region = {"kind": "extra-region", "cells": ["R1C1", "R1C2", "R1C3"], "shapes": [line]}
    document, _ = written(sudoku(rules=[*sudoku().rules, region]))
    assert ("line" in document, "extraregion" in document) == (True, False)
