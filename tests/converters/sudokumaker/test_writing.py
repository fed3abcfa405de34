import base64
import json
import zlib

import pytest

import gridglot
from gridglot.formats.sudokumaker import decode
from gridglot.schema import Cell, GridglotError, Puzzle
from tests.converters.sudokumaker.test_reading import BOXES, CASES, TOP, document
from tests.corpus import needs_shared, shared_rows
from tests.rules.examples import houses

CUSTOM = {"type": 1000, "definition": {"name": "Mine", "backend": {"code": "return 1"}}}


def small(*rules, **fields):
    return Puzzle(**{"grid": {"rows": 4, "cols": 4}, "rules": [*houses(4), *rules]} | fields)


def written(puzzle):
    return json.loads(gridglot.convert(puzzle, "sudokumaker", document=True).text)["puzzle"]


@pytest.mark.parametrize("constraint", [c for c, rule in CASES if rule["kind"] != "equal-sums"])
def test_each_type_is_written_anew_from_its_rule(constraint):
    puzzle = gridglot.load(json.dumps(document(BOXES, constraint))).replace(extras=None)
    conversion = gridglot.convert(puzzle, "sudokumaker")
    assert not conversion.losses and gridglot.diff(puzzle, conversion.text).same
    assert [entry["type"] for entry in written(puzzle)["constraints"]] == [0, 1, constraint["type"]]


def test_the_setters_own_list_comes_back_until_the_rules_are_edited():
    off = {"type": 13, "disabled": True}
    listed = [{"type": 300, "name": "Hot", "thermometers": [[0, 1]]}, off, CUSTOM, BOXES]
    puzzle = gridglot.load(json.dumps(document(*listed)))
    assert written(puzzle.replace(title="Other", givens={"R1C1": 1}))["constraints"] == listed
    edited = written(puzzle.with_rules({"kind": "anti-king"}))["constraints"]
    assert [entry["type"] for entry in edited] == [0, 1, 300, 12, 13, 1000] and edited[-2:] == [off, CUSTOM]


def test_a_rule_with_no_constraint_is_drawn_and_described():
    puzzle = small({"kind": "zipper", "cells": TOP})
    conversion = gridglot.convert(puzzle, "sudokumaker")
    assert [loss.code for loss in conversion.losses] == ["rule-as-text"]
    assert written(puzzle)["constraints"][-1]["type"] == 2000
    assert gridglot.diff(puzzle, conversion.text).same


def test_a_rule_under_a_value_modifier_is_not_left_to_the_apps_solver():
    puzzle = small({"kind": "killer", "cells": TOP, "total": 7}, {"kind": "doublers"})
    assert [entry["type"] for entry in written(puzzle)["constraints"]] == [0, 1, 2001]


def test_renbans_that_touch_stay_apart():
    lines = [{"kind": "renban", "cells": cells} for cells in (TOP[:2], TOP[1:])]
    assert [entry["lines"] for entry in written(small(*lines))["constraints"][2:]] == [[[0, 1]], [[1, 2]]]


def test_texts_solution_and_fog_are_kept():
    puzzle = small(
        title="Ünï", author="Me", success_message="Done", givens={"R1C1": 1}, fog={"lit": ["R2C2"]},
        solution={"digits": ["1234", "3412", "2143", "4321"]},
    )  # fmt: skip
    again = gridglot.load(gridglot.convert(puzzle, "sudokumaker", strict=True).text)
    for name in ("title", "author", "success_message", "givens", "fog", "solution"):
        assert getattr(again, name) == getattr(puzzle, name)


def test_a_label_is_not_taken_for_a_fog_light():
    puzzle = small(drawing=[{"kind": "cage", "cells": ["R1C1"], "label": "foglight"}])
    again = gridglot.load(gridglot.convert(puzzle, "sudokumaker").text)
    assert (again.fog, len(again.drawing)) == (None, 1)


def test_digits_above_nine_are_a_loss():
    puzzle = Puzzle(grid={"rows": 12, "cols": 12}, rules=houses(12), givens={"R1C1": 12})
    assert {"givens", "rule-changed"} <= {
        loss.code for loss in gridglot.convert(puzzle, "sudokumaker").losses
    }


def deflate_link():
    text = json.dumps(document(BOXES, cells=[{"value": 3, "given": True}], comment=str(3**400)))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), wbits=-15)).decode().rstrip("=")
    assert "_" in packed
    return f"https://sudokumaker.app/?puzzle=D{packed}"


@pytest.mark.parametrize("spell", [str, "See ({}), please.".format, lambda link: f"{link[:70]}\n{link[70:]}"])
def test_a_deflate_link_is_read(spell):
    assert gridglot.load(spell(deflate_link()), offline=True).givens == {Cell(1, 1): 3}


def test_a_short_link_may_lead_to_a_deflate_link():
    httpx = pytest.importorskip("httpx")
    reply = httpx.Response(200, json={"puzzle": deflate_link().partition("=")[2]})
    with httpx.Client(transport=httpx.MockTransport(lambda request: reply)) as client:
        assert gridglot.load("https://sudokumaker.app/p/abc123", client=client).givens == {Cell(1, 1): 3}


def test_a_cut_deflate_link_is_refused():
    with pytest.raises(GridglotError, match="Sudoku Maker link is cut off"):
        gridglot.load(deflate_link()[:-30], offline=True)


@needs_shared
def test_real_documents_keep_their_constraints():
    for row in shared_rows("corpus/sudokumaker")[::12]:
        puzzle = gridglot.load(row["input"], offline=True)
        again = decode(gridglot.convert(puzzle, "sudokumaker").text)
        assert again.source["constraints"] == puzzle.extras["sudokumaker"]["_source"]["constraints"]
