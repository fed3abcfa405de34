import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.sudokupad import read, write
from gridglot.converters.svg import draw
from gridglot.formats.lz import compress
from gridglot.rules.cages import Killer
from gridglot.schema import Cell, Fog, FogTrigger
from gridglot.schema.grid import default_boxes

ANSWER = "1234341221434321"


def small(margin=0, **keys):
    side = 4 + 2 * margin
    regions = [[[row - 1 + margin, col - 1 + margin] for row, col in box] for box in default_boxes(4)]
    return {"cells": [[{} for _ in range(side)] for _ in range(side)], "regions": regions, **keys}


def kinds(puzzle):
    return [rule.kind for rule in puzzle.rules]


def overlay(**keys):
    return read(small(overlays=[{"center": [0.5, 1.5], "width": 0.5, "height": 0.5, **keys}])).drawing


def test_texts_givens_and_answer():
    metadata = {
        "title": 12,
        "rules": ["One.", "Two.\\nThree."],
        "solution": int(ANSWER),
        "msgcorrect": "a &lt; b",
    }
    document = small(metadata=metadata)
    document["cells"][0] = [
        {"value": "1", "given": False},
        {"value": "x"},
        {"centremarks": [3, " "]},
        {"value": 0},
    ]
    puzzle = read(document)
    assert (puzzle.title, puzzle.rules_text, puzzle.success_message) == ("12", "One.\nTwo.\nThree.", "a < b")
    assert puzzle.givens == {(1, 1): 1, (1, 4): 0}
    assert [(shape.text, shape.given) for shape in puzzle.drawing] == [("X", True)]
    assert puzzle.pencil.center == {(1, 3): ("3",)}
    assert puzzle.solution.digits[1] == (3, 4, 1, 2)
    assert kinds(puzzle) == ["rows", "columns", "boxes"]


@pytest.mark.parametrize("answer", ["123", 1.234341221434321e80])
def test_an_answer_that_cannot_be_right_is_a_loss(answer):
    puzzle = read(small(metadata={"solution": answer}))
    assert (puzzle.solution, [loss.code for loss in puzzle.losses]) == (None, ["answer-check"])


def padded():
    rows = [".5....", *(f".{ANSWER[i : i + 4]}." for i in range(0, 16, 4)), "......"]
    mask = {"wayPoints": [[0, 0], [0, 6]], "color": "#FFFFFF", "thickness": 3, "target": "overlay"}
    document = small(1, metadata={"solution": "".join(rows)}, lines=[mask])
    document["cells"][0][2], document["cells"][1][1] = {"value": 7}, {"value": 1}
    return document


def test_the_playing_grid_is_found_in_a_padded_canvas():
    puzzle = read(padded())
    assert (puzzle.grid.rows, puzzle.givens, puzzle.solution.digits[0]) == (4, {(1, 1): 1}, (1, 2, 3, 4))
    assert [shape.center for shape in puzzle.drawing if shape.kind == "text"] == [(1.5, -0.5)]
    lines = {shape.points for shape in puzzle.drawing if shape.kind == "path"}
    assert ((-1, 5), (5, 5)) in lines
    assert ((-1, -1), (5, -1)) not in lines


def test_a_round_trip_keeps_the_canvas_and_the_answer_in_its_margin():
    puzzle = read(padded())
    text = write(puzzle, WriteOptions(document=True)).text
    assert json.loads(text)["metadata"]["solution"] == padded()["metadata"]["solution"]
    assert read(text) == puzzle


def test_one_checked_box_does_not_shrink_the_grid():
    answer = "".join("1" if row < 3 and col < 3 else "?" for row in range(9) for col in range(9))
    assert read({"cells": [[{}] * 9] * 9, "metadata": {"solution": answer}}).grid.rows == 9


def test_a_region_too_large_to_be_a_box_is_a_border_or_the_frame():
    cells = [[row, col] for row in range(4) for col in range(4)]
    puzzle = read(small(regions=[cells, cells[:12], [{}]], metadata={"norowcol": True}))
    assert (puzzle.rules, puzzle.grid.frame) == ((), True)
    assert [(shape.kind, shape.level) for shape in puzzle.drawing] == [("path", "grid")]


def test_only_a_unique_cage_with_a_plain_label_is_a_killer():
    cells = [[0, 0], [0, 1]]
    cages = [{"cells": cells, "value": "3", "unique": True}, {"cells": cells, "value": 4}]
    puzzle = read(small(cages=[*cages, {"cells": cells, "value": ">3", "unique": True}]))
    assert puzzle.rules[3:] == (Killer(cells=(Cell(1, 1), Cell(1, 2)), total=3),)
    assert [shape.label for shape in puzzle.drawing] == ["4", ">3"]


def test_hidden_cages_are_named_and_take_their_drawings():
    puzzle = read("scfpB*xw")
    assert kinds(puzzle)[3:] == ["diagonal", "diagonal", "windoku"]
    assert puzzle.drawing == ()
    groups = [[[r + i, c + j] for i in (0, 2) for j in (0, 2)] for r in (0, 1) for c in (0, 1)]
    cages = [{"cells": cells, "unique": True, "type": "disjoint"} for cells in [*groups, [[0, 0], [3, 1]]]]
    assert kinds(read(small(cages=cages)))[3:] == ["disjoint-groups", "extra-region"]


def test_flags_and_unseen_data():
    metadata = {"antiking": True, "antiknight": "false", "bgimage": "https://example.com/a.png"}
    puzzle = read(small(metadata=metadata, novelty=1, **{"global": ["antiking", "nonconsecutive", "odd"]}))
    assert kinds(puzzle)[3:] == ["anti-king", "nonconsecutive"]
    assert len(puzzle.unexplained) == 3
    assert puzzle.extras["sudokupad"] == {"novelty": 1, "metadata": {"bgimage": metadata["bgimage"]}}


@pytest.mark.parametrize(
    ("fill", "shown"),
    [("#FF0000", "#ff000080"), ("#ff0000ff", "#ff0000"), ("#CFCFCF", "#cfcfcf"), ("#cfcfcf", "#cfcfcf80")],
)
def test_fills_are_read_as_shown(fill, shown):
    assert overlay(backgroundColor=fill)[0].fill == shown


def test_shapes_by_their_look():
    assert overlay(backgroundColor="#FFFFFF00", text="") == ()
    assert [shape.kind for shape in overlay(borderColor="#000", rounded=True, text=5)] == ["ellipse", "text"]
    (letter,) = overlay(width=0.25, height=0.25, backgroundColor="#FFFFFF", text="X", fontSize=28)
    assert (letter.halo, letter.size, letter.center) == ("#ffffff", 0.5, (1.5, 0.5))
    assert overlay(width=1, height=1, backgroundColor="#CFCFCF")[0].cell == (1, 2)
    (pill,) = overlay(width=1.8, height=0.8, angle=90, rounded=True, backgroundColor="#FFFFFF")
    assert (pill.width, pill.height, pill.radius, pill.angle) == (0.8, 1.8, 0.4, 0)


def test_path_data():
    lines = [
        {"d": "M0 0h64v64z", "fill": "#f00", "transform": "translate(64) scale(2)"},
        {"d": "M0 0Q32 64 64 0", "color": "#00f"},
    ]
    triangle, curve = read(small(lines=lines)).drawing
    assert triangle.points == ((1, 0), (3, 0), (3, 2))
    assert (0.5, 0.5) in curve.points


def test_a_part_that_cannot_be_read_is_reported():
    puzzle = read(small(lines=[{"wayPoints": [[0, "x"], [1, 1]], "color": "#000"}, {"wayPoints": []}]))
    assert [(loss.code, loss.place) for loss in puzzle.losses] == [("shape-dropped", "lines")]
    assert puzzle.unexplained[0].kind == "data"


def test_fog():
    assert read(small(foglight=[])).fog == Fog()
    effect = {"trigger": {"cell": "r1c1"}, "effect": {"type": "foglight", "cells": "r2c1-r2c2"}}
    cages = [{"value": "foglight: r1c1r0c0"}, {"cells": [[3, 3]], "value": "FOGLIGHT"}]
    puzzle = read(small(cages=cages, triggereffect=[effect]))
    assert puzzle.fog == Fog(
        lit=("R1C1", "R4C4"), triggers=(FogTrigger(cells=("R1C1",), clears=("R2C1", "R2C2")),)
    )
    assert puzzle.drawing == ()


def test_a_picture_keeps_a_fogged_margin_hidden():
    puzzle = read(padded() | {"foglight": []})
    assert ">7<" not in draw(puzzle, None, [], fog=True)
    assert ">7<" in draw(puzzle, None, [], fog=False)


def test_an_f_puzzles_payload_with_settings():
    payload = compress(json.dumps({"size": 4, "title": "Inner", "grid": [[{}] * 4] * 4}))
    puzzle = read(f"https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1&setting-foganim=0")
    assert (puzzle.title, puzzle.grid.lines) == ("Inner", "none")
    assert puzzle.extras["sudokupad"] == {"settings": {"foganim": False}}


RICH = padded() | {
    "id": "rich",
    "cages": [{"cells": [[1, 1]], "value": 3, "unique": True, "style": "killer", "type": "x", "sum": 3}],
    "arrows": [{"wayPoints": [[1, 1], [2, 2]], "color": "#000", "headLength": 0.3, "thickness": 2}],
    "underlays": [
        {"center": [1, 1], "width": 1, "height": 1, "backgroundColor": "#f00", "text": "a", "angle": 3}
    ],
    "overlays": [{"center": [1, 1], "text": "FOGLIGHT", "fontSize": 9, "transform": "rotate(3)"}],
    "triggereffect": [{"trigger": {"cell": "r1c1"}, "effect": {"type": "foglight", "cells": "r2c2"}}],
    "foglight": [[1, 1]],
    "global": ["antiking"],
}
ODD_VALUES = [None, True, -1, 10**30, 1e308, float("nan"), "", "x", [], [[]], [1], {}, {"a": 1}]


def places(node, path=()):
    children = (
        node.items() if isinstance(node, dict) else enumerate(node[:2]) if isinstance(node, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


@pytest.mark.parametrize("value", ODD_VALUES, ids=repr)
def test_any_wrong_value_is_read_or_refused(value):
    survived = 0
    for *parents, last in places(RICH):
        document = node = copy.deepcopy(RICH)
        for key in parents:
            node = node[key]
        node[last] = value
        with suppress(GridglotError):
            puzzle = read(document)
            survived += read(write(puzzle, WriteOptions()).text).givens == puzzle.givens
    assert survived > 40


@given(st.text("MmLhVCsqTAZ0123456789e-., ", max_size=40))
def test_any_path_data_is_drawn_or_reported(data):
    puzzle = read(small(lines=[{"d": "M0 0L9 9" + data, "color": "#000", "fill": "#f00"}]))
    assert puzzle.drawing or puzzle.losses
