import json

import pytest

import gridglot
from gridglot import GridglotError
from gridglot.schema import REGISTRY

SMALL = {
    "title": 'Zoë\u2028"😀"',
    "grid": {"rows": 4, "cols": 4},
    "rules": [{"kind": "thermo", "cells": ["R1C1", "R1C2"]}, {"kind": "goblins", "count": [3]}],
}


def test_round_trip_with_a_line_for_each_rule():
    puzzle = gridglot.load(json.dumps(SMALL | {"$schema": "puzzle.schema.json"}))
    text = gridglot.convert(puzzle, "json").text
    assert json.loads(text) == puzzle.model_dump(mode="json")
    assert '\n    {"kind":"goblins","count":[3]}\n' in text
    assert gridglot.load(text) == puzzle


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"schema_version": 2, "new": 1}, "schema_version 2.*upgrade gridglot"),
        ({"schema_version": "one"}, "schema_version: "),
        ({"titel": "x"}, "titel: "),
        ({"rules": [{"kind": "thermo", "cells": ["A1"]}]}, r"rules\.0: cells\.0: .*R1C1"),
        ({"grid": {"rows": 101, "cols": 1}}, "limit of 100 cells"),
        ({"drawing": [{"kind": "path", "points": [[0, 0]] * 100_002}]}, "limit of 100,000 shapes"),
    ],
)
def test_refusals_name_the_place(change, message):
    with pytest.raises(GridglotError, match=message):
        gridglot.load(json.dumps(SMALL | change))


def test_the_schema_has_each_kind_and_allows_others():
    schema = gridglot.json_schema()
    definitions = schema["$defs"]
    assert schema["properties"]["rules"]["items"] == {"$ref": "#/$defs/Rule"}
    *known, other = (definitions[choice["$ref"].split("/")[-1]] for choice in definitions["Rule"]["oneOf"])
    assert [rule["properties"]["kind"]["const"] for rule in known] == sorted(REGISTRY)
    assert all("kind" in rule["required"] for rule in known)
    assert other["properties"]["kind"]["not"] == {"enum": sorted(REGISTRY)}
    assert other["additionalProperties"]


def test_the_solution_has_a_schema_too():
    assert {"digits", "shading", "regions", "loop"} <= gridglot.json_schema("solution")["properties"].keys()
    with pytest.raises(GridglotError, match="puzzle or solution"):
        gridglot.json_schema("report")
