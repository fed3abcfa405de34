import json

import pytest
from hypothesis import given, settings

from gridglot.converters.sudokumaker import read
from gridglot.formats.lz import compress
from gridglot.schema import Cell, FogTrigger, GridglotError
from tests.converters.damage import damaged

BOXES = {"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}
TOP = ["R1C1", "R1C2", "R1C3"]


def document(*constraints, version="1.5.0", **fields):
    return {
        "formatVersion": version,
        "puzzle": {"size": 4, "cells": [], "constraints": list(constraints), **fields},
    }


def clues(*constraints, **fields):
    rules = read(document(BOXES, *constraints, **fields)).rules[3:]
    return [
        r.model_dump(mode="json", exclude_defaults=True, exclude={"shapes"}) | {"kind": r.kind} for r in rules
    ]


CASES = [
    ({"type": 11}, {"kind": "diagonal", "direction": "positive"}),
    ({"type": 12}, {"kind": "anti-king"}),
    ({"type": 13}, {"kind": "anti-knight"}),
    ({"type": 14}, {"kind": "disjoint-groups"}),
    ({"type": 15}, {"kind": "nonconsecutive"}),
    ({"type": 16, "groups": [6, 24]}, {"kind": "global-groups", "groups": [[1, 2], [3, 4]]}),
    ({"type": 100, "cells": [4]}, {"kind": "even", "cell": "R2C1"}),
    ({"type": 103, "cells": [2, 1, 0]}, {"kind": "minimum", "cells": TOP}),
    ({"type": 200, "clues": [{"edge": 1, "value": 2}]}, {"kind": "difference", "cells": TOP[:2], "value": 2}),
    ({"type": 201, "clues": [{"edge": 12, "value": 2}]}, {"kind": "ratio", "cells": ["R2C1", "R3C1"]}),
    ({"type": 202, "negative": [5]}, {"kind": "negative-xv", "totals": [5]}),
    ({"type": 300, "thermometers": [[0, 1, 2]], "slow": True}, {"kind": "slow-thermo", "cells": TOP}),
    ({"type": 301, "cages": [{"cells": [0, 1, 2], "value": 0}]}, {"kind": "killer", "cells": TOP}),
    ({"type": 302, "groups": [[0, 1, 2]]}, {"kind": "clone", "groups": [TOP]}),
    (
        {"type": 303, "clues": [{"corner": 6, "digits": [1]}]},
        {"kind": "quadruple", "cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "digits": [1]},
    ),
    (
        {"type": 304, "cages": [{"cells": [0], "value": "04"}]},
        {"kind": "look-and-say", "cells": ["R1C1"], "counts": "04"},
    ),
    ({"type": 305, "cells": [0, 1, 2]}, {"kind": "extra-region", "cells": TOP}),
    ({"type": 306, "cells": [0, 1, 2]}, {"kind": "counting-circles", "cells": TOP}),
    ({"type": 400, "lines": [[0, 1], [2, 1]]}, {"kind": "renban", "cells": TOP}),
    ({"type": 401, "lines": [[0, 1, 2]], "minDifference": 2}, {"kind": "whisper", "cells": TOP, "gap": 2}),
    ({"type": 403, "lines": [[0, 1, 2]]}, {"kind": "between", "cells": TOP}),
    (
        {"type": 404, "lines": [[0, 1, 2], [1, 5]]},
        {"kind": "equal-sums", "groups": [["R1C1", "R1C2", "R2C2"], ["R1C3"]]},
    ),
    ({"type": 406, "lines": [[0, 1, 2]], "groups": [341, 682]}, {"kind": "parity-line", "cells": TOP}),
    ({"type": 406, "lines": [[0, 1, 2]], "groups": [146, 292, 584]}, {"kind": "modular", "cells": TOP}),
    ({"type": 407, "lines": [[0, 1, 2]]}, {"kind": "lockout", "cells": TOP, "gap": 2}),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2]]}]},
        {"kind": "arrow", "bulb": TOP[:2], "cells": TOP[1:]},
    ),
    (
        {"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 3}]},
        {"kind": "little-killer", "clue": "R3C0", "value": 3, "direction": "NE"},
    ),
    (
        {"type": 501, "clues": [{"outerCell": 1, "value": 0}]},
        {"kind": "sandwich", "clue": "R0C1", "value": 0, "crusts": [1, 4]},
    ),
    (
        {"type": 504, "clues": [{"outerCell": 11, "value": 2}]},
        {"kind": "numbered-room", "clue": "R1C5", "value": 2},
    ),
    ({"type": 601, "cells": [0]}, {"kind": "column-indexer", "cell": "R1C1"}),
]


@pytest.mark.parametrize(("constraint", "rule"), CASES)
def test_each_type_is_a_rule(constraint, rule):
    assert clues(constraint) == [rule]
    assert clues(constraint | {"solverIgnored": True}) == clues(constraint | {"disabled": True}) == []


def test_an_ignored_constraint_is_drawn_and_a_disabled_one_is_not():
    line = {"type": 402, "lines": [[0, 1]]}
    assert [shape.color for shape in read(document(line | {"solverIgnored": True})).drawing] == ["#bbbbbb"]
    assert read(document(line | {"disabled": True})).drawing == ()


def test_a_whole_number_may_have_a_point():
    assert clues({"type": 301, "cages": [{"cells": [0.0], "value": 3.0}]})[0]["total"] == 3


def test_only_a_changed_style_is_kept():
    line = {"type": 400, "lines": [[0, 1]]}
    assert read(document(line | {"style": {"color": "#f067f0ff"}})).rules[-1].shapes is None
    assert read(document(line | {"style": {"color": "#ff0000"}})).rules[-1].shown_color() == "#ff0000"


def test_a_black_dot_lifts_nonconsecutive_only_with_its_override():
    dots = {"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": False}
    assert clues({"type": 15}, dots)[-1] == {"kind": "nonconsecutive", "lifted_by": ["difference"]}


def test_custom_code_and_unknown_types_are_unexplained():
    custom = {"type": 1000, "definition": {"name": "Mine", "backend": {"code": "throw 1"}}}
    puzzle = read(document(custom, {"type": 777, "cells": "?"}))
    assert [item.text for item in puzzle.unexplained] == [
        'the custom constraint "Mine"',
        "a constraint of type 777",
    ]


def test_a_custom_grid_implies_nothing():
    puzzle = read(document(type="custom", width=3, height=2, minDigit=0))
    assert (puzzle.grid.rows, puzzle.grid.cols, puzzle.grid.digits, puzzle.rules) == (
        2,
        3,
        tuple(range(10)),
        (),
    )
    assert [rule.kind for rule in read(document({"type": 2003}, type="custom")).rules] == ["rows", "columns"]


def test_values_are_givens_work_or_the_solution():
    cells = [{"value": 1, "given": True}, {"value": 2}, {"candidates": 10}]
    puzzle = read(document(cells=cells))
    assert (puzzle.givens, puzzle.solution) == ({Cell(1, 1): 1}, None)
    assert (puzzle.pencil.digits, puzzle.pencil.center) == ({Cell(1, 2): 2}, {Cell(1, 3): ("1", "3")})
    assert read(document(cells=[{"value": 3}] * 16)).solution.digits == ((3,) * 4,) * 4
    assert read(document(cells=[{"value": 0}] * 16, version="1.0.0")).solution is None


COSMETICS = [
    {
        "type": 2000,
        "lines": [[{"x": 1, "y": 0}, {"x": 1, "y": 2}]],
        "style": {"color": "#f00", "thickness": 0.1},
    },
    {
        "type": 2002,
        "params": [
            {"type": "ellipse", "rx": 0.2, "ry": 0.3, "fill": "#fff"},
            {
                "type": "arrow",
                "length": 1,
                "angle": 90,
                "headSize": 0.2,
                "stroke": "#000",
                "strokeWidth": 0.05,
            },
        ],
        "symbols": [[0.5, 1.5], [2, 2, 1, "grid"]],
    },
]


def test_cosmetics():
    line, circle, arrow = read(document(*COSMETICS)).drawing
    assert (line.level, circle.level, arrow.level) == ("overlay", "underlay", "grid")
    assert (circle.center, circle.height, arrow.points) == ((0.5, 1.5), 0.6, ((2, 1.5), (2, 2.5)))


FOG = {"type": 4001, "triggers": [{"label": "A", "cells": [0]}], "effects": [{"label": "A", "cells": [15]}]}


def test_fog_in_both_versions():
    link = FogTrigger(cells=("R1C1",), clears=("R4C4",))
    assert read(document({"type": 4000, "cells": [5]})).fog.triggers is None
    assert read(document(FOG)).fog.triggers == (link,)
    assert len(read(document(FOG | {"patterns": [4], "overrides": [0]})).fog.triggers) == 16
    old = {"type": 4000, "triggers": {"0": [15]}, "useDefaults": False}
    assert read(document(old, version="1.4.0")).fog.triggers == (link,)


def test_a_cosmetic_cage_may_be_a_fog_light():
    cages = [{"value": "FogLight", "cells": [0, 1]}, {"value": "7", "cells": [4]}]
    puzzle = read(document({"type": 2001, "cages": cages}))
    assert puzzle.fog.lit == (Cell(1, 1), Cell(1, 2))
    assert [shape.label for shape in puzzle.drawing] == ["7"]


def test_a_link_is_its_json():
    source = document(BOXES, *COSMETICS, name="Mine ☃")
    payload = compress(json.dumps(source)).rstrip("=").replace("/", "-").replace("+", "%2B")
    assert read(f"https://sudokumaker.app/?puzzle={payload}") == read(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (document(version="2.0.0"), "format 2.0.0 is not known"),
        (document({"type": 100, "cells": [16]}), "cell 16"),
        (document({"type": 200, "clues": [{"edge": 0}]}), "edge 0"),
        (document(size=101), "over the limit"),
        ({"formatVersion": "1.5.0"}, 'no "puzzle"'),
    ],
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(GridglotError, match=message):
        read(source)


@settings(max_examples=400)
@given(
    damaged(document(BOXES, FOG, *COSMETICS, *(case for case, _ in CASES), cells=[{"value": 1, "colors": 2}]))
)
def test_a_damaged_document_is_read_or_refused(source):
    try:
        assert read(source).grid.cells
    except GridglotError as error:
        assert str(error)
