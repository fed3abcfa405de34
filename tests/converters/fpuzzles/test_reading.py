import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings

from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.fpuzzles import read, write
from gridglot.formats.fpuzzles import LINK_START, encode
from gridglot.schema import CageOutline, Cell, CellFill, GridglotError
from tests.converters.damage import damaged

ANSWER = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
PATH = ["R1C1", "R1C2", "R2C3"]
PAIR = ["R1C1", "R1C2"]
UNSEEN = {"cells": ["R1C1"], "outlineC": "#ffffff00", "fontC": "#ffffff00"}


def document(size=4, squares=None, **keys):
    grid = [[(squares or {}).get(f"R{r}C{c}", {}) for c in range(1, size + 1)] for r in range(1, size + 1)]
    return {"size": size, "grid": grid, **keys}


def clues(puzzle):
    rules = [rule for rule in puzzle.rules if rule.kind not in ("rows", "columns", "boxes")]
    return [rule.model_dump(mode="json", exclude_defaults=True) | {"kind": rule.kind} for rule in rules]


CONSTRAINTS = [
    ({"diagonal+": True}, [{"kind": "diagonal", "direction": "positive"}]),
    ({"antiking": True, "nonconsecutive": True}, [{"kind": "anti-king"}, {"kind": "nonconsecutive"}]),
    ({"killercage": [{"cells": PAIR[::-1], "value": 7}]}, [{"kind": "killer", "cells": PAIR, "total": 7}]),
    ({"thermometer": [{"lines": [PATH, PAIR]}]}, [{"kind": "thermo", "cells": p} for p in (PATH, PAIR)]),
    ({"whispers": [{"lines": [PATH]}]}, [{"kind": "whisper", "cells": PATH, "gap": 3}]),
    ({"dutchwhispers": [{"lines": [PATH]}]}, [{"kind": "whisper", "cells": PATH, "gap": 2}]),
    ({"lockout": [{"lines": [PATH]}]}, [{"kind": "lockout", "cells": PATH, "gap": 3}]),
    (
        {"entropicline": [{"lines": [PATH]}]},
        [{"kind": "entropic", "cells": PATH, "groups": [[1, 2], [3, 4], [5, 6]]}],
    ),
    ({"arrow": [{"cells": PAIR, "lines": [PATH[1:]]}]}, [{"kind": "arrow", "bulb": PAIR, "cells": PATH[1:]}]),
    ({"maximum": [{"cell": "R1C2"}, {"cell": "R1C1"}]}, [{"kind": "maximum", "cells": PAIR}]),
    (
        {"sandwichsum": [{"cell": "R0C2", "value": "0"}]},
        [{"kind": "sandwich", "clue": "R0C2", "value": 0, "crusts": [1, 6]}],
    ),
    (
        {"littlekillersum": [{"cell": "R0C0", "direction": "UR", "value": "21"}]},
        [{"kind": "little-killer", "clue": "R0C0", "value": 21, "direction": "SE"}],
    ),
    ({"xsum": [{"cell": "R2C7", "value": "9"}]}, [{"kind": "x-sum", "clue": "R2C7", "value": 9}]),
    (
        {"ratio": [{"cells": PAIR, "value": "3"}], "negative": ["ratio"]},
        [{"kind": "ratio", "cells": PAIR, "value": 3}, {"kind": "negative-ratio", "values": [3]}],
    ),
    ({"xv": [{"cells": PAIR}], "negative": ["xv"]}, [{"kind": "xv", "cells": PAIR}, {"kind": "negative-xv"}]),
    ({"clone": [{"cells": ["R1C1"], "cloneCells": ["R1C2"]}]}, [{"kind": "clone", "groups": [PAIR]}]),
    ({"rowindexer": [{"cells": PAIR}]}, [{"kind": "row-indexer", "cell": cell} for cell in PAIR]),
    ({"squares": {"R1C1": {"parity": "Odd"}}}, [{"kind": "odd", "cell": "R1C1"}]),
    (
        {"squares": {"R1C1": {"givenPencilMarks": [2, 1], "centerPencilMarks": [1, 2]}}},
        [{"kind": "candidates", "cell": "R1C1", "digits": [1, 2]}],
    ),
]


@pytest.mark.parametrize(("keys", "expected"), CONSTRAINTS)
def test_constraints_become_rules_and_are_written_back(keys, expected):
    puzzle = read(document(6, **keys))
    assert clues(puzzle) == expected
    assert (puzzle.drawing, puzzle.pencil) == ((), None)
    written = write(puzzle, WriteOptions())
    again = read(written.text)
    assert (again.rules, again.drawing, written.losses) == (puzzle.rules, (), ())


@pytest.mark.parametrize(
    "keys",
    [
        {"arrow": [{"cells": ["R1C1"], "lines": []}]},
        {"sandwichsum": [{"cell": "R0C1"}]},
        {"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": []}]},
        {"difference": [{"cells": PAIR, "value": "?"}]},
    ],
)
def test_a_blank_clue_is_only_a_drawing(keys):
    puzzle = read(document(**keys))
    assert puzzle.drawing
    assert not clues(puzzle)


def test_a_cage_with_a_label_that_is_no_number_is_a_drawing():
    puzzle = read(document(killercage=[{"cells": PAIR, "value": "3/4"}]))
    assert puzzle.drawing == (CageOutline(cells=PAIR, label="3/4"),)


@pytest.mark.parametrize(
    ("cosmetic", "drawn", "color"),
    [
        ({"outlineC": "#F067F0", "fromConstraint": "Renban"}, 0, "#f067f0"),
        ({"outlineC": "#C060C0", "isNewConstraint": True}, 0, "#f067f0"),
        ({"outlineC": "#FF0000", "fromConstraint": "Renban"}, 0, "#ff0000"),
        ({"outlineC": "#F067F0"}, 1, "#f067f0"),
        ({"outlineC": "#67F067", "fromConstraint": "Whispers"}, 1, "#f067f0"),
    ],
)
def test_only_the_cosmetic_of_a_present_constraint_leaves_the_drawing(cosmetic, drawn, color):
    puzzle = read(document(renban=[{"lines": [PATH]}], line=[{"lines": [PATH], **cosmetic}]))
    assert (len(puzzle.drawing), puzzle.rules[-1].shown_color()) == (drawn, color)


def test_values_that_are_not_given_never_become_givens():
    some = read(document(squares={"R1C1": {"value": 1, "given": True}, "R1C2": {"value": 2}}))
    assert (some.givens, some.pencil.digits, some.solution) == ({Cell(1, 1): 1}, {Cell(1, 2): 2}, None)
    full = read(document(squares={f"R{i // 4 + 1}C{i % 4 + 1}": {"value": d} for i, d in enumerate(ANSWER)}))
    assert (full.givens, full.pencil, full.solution.digits[1]) == ({}, None, (3, 4, 1, 2))


@pytest.mark.parametrize(
    "keys",
    [
        {"solution": ANSWER},
        {"solution": list(map(str, ANSWER))},
        {"solution": ",".join(map(str, ANSWER))},
        {"cage": [{"value": "solution: " + "".join(map(str, ANSWER)), **UNSEEN}]},
    ],
)
def test_every_place_of_the_solution(keys):
    puzzle = read(document(**keys))
    assert (puzzle.solution.digits[3], puzzle.drawing) == ((4, 3, 2, 1), ())


def test_a_solution_of_the_wrong_length_is_a_loss():
    puzzle = read(document(solution=ANSWER[1:]))
    assert puzzle.solution is None
    assert "15 entries for 16 cells" in puzzle.losses[0].message


@pytest.mark.parametrize(
    ("keys", "lit"),
    [
        ({"foglight": ["R2C2"]}, 1),
        ({"fogofwar": ["R1C1"]}, 4),
        ({"cage": [{"cells": ["R2C2"], "value": "FOW"}]}, 9),
        ({"cage": [{"value": "foglight: r1c1-r2c3", **UNSEEN}]}, 6),
        ({"negative": ["foglight"]}, 0),
    ],
)
def test_fog(keys, lit):
    puzzle = read(document(**keys))
    assert (len(puzzle.fog.lit), puzzle.drawing) == (lit, ())
    assert read(write(puzzle, WriteOptions()).text).fog == puzzle.fog


def test_regions():
    def boxes(source):
        return [rule.boxes for rule in read(source).rules if rule.kind == "boxes"]

    assert boxes(document(5)) == []
    assert boxes({"size": 4, "grid": [[{"region": None}] * 4] * 4}) == []
    swapped = document(squares={"R1C2": {"region": 1}, "R2C3": {"region": 0}}, disjointgroups=True)
    halves = {"size": 4, "grid": [[{"region": row // 2}] * 4 for row in range(4)]}
    assert list(map(len, boxes(halves)[0])) == [8, 8]
    assert Cell(2, 3) in boxes(swapped)[0][0]
    assert {"kind": "disjoint-groups", "by_region": False} in clues(read(swapped))


def test_shading_by_colour_and_by_old_index():
    puzzle = read(
        document(squares={"R1C1": {"c": 3}, "R1C2": {"cArray": ["#A8A8A8"]}, "R1C3": {"c": "#FFFFFF"}})
    )
    assert [(type(shape), shape.color) for shape in puzzle.drawing] == [
        (CellFill, "#ffa0a0"),
        (CellFill, "#a8a8a8"),
    ]


def test_an_unknown_key_is_reported_and_written_back():
    puzzle = read(document(prime=[{"cell": "R1C1"}], disabledlogic=["aic"], highlightConflicts=False))
    assert [item.text for item in puzzle.unexplained] == ['the key "prime"']
    written = json.loads(write(puzzle, WriteOptions(document=True)).text)
    assert written["prime"] == [{"cell": "R1C1"}]
    assert (written["disabledlogic"], written["highlightConflicts"]) == (["aic"], False)


def test_a_constraint_off_the_grid_is_a_doubt():
    puzzle = read(document(thermometer=[{"lines": [["R1C1", "R0C1"]]}]))
    assert (clues(puzzle), puzzle.unexplained[0].why) == ([], "R0C1 is not in the grid")


def test_links_and_json_give_one_puzzle():
    source = document(title="Café 😀", killercage=[{"cells": PAIR}])
    payload = encode(source).removeprefix(LINK_START)
    spellings = [payload, quote(quote(payload, safe="")), payload.replace("+", " ") + "&x=1"]
    assert all(read(LINK_START + spelled) == read(json.dumps(source)) for spelled in spellings)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"size": 9}, 'needs a "grid"'),
        (LINK_START, "no puzzle after"),
        (document(odd=[{"cell": "A1"}]), "odd.0.cell"),
        ({"grid": [[{}] * 101]}, "over the limit"),
    ],
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(GridglotError, match=message):
        read(source)


EVERYTHING = document(
    6,
    {
        "R1C1": {
            "value": 1,
            "given": True,
            "c": 2,
            "region": 1,
            "givenPencilMarks": [1],
            "cornerPencilMarks": [2],
        }
    },
    **{key: value for keys, _ in CONSTRAINTS for key, value in keys.items() if key != "squares"},
    line=[{"lines": [PATH], "outlineC": "#f00", "width": 0.3, "fromConstraint": "Whispers"}],
    rectangle=[{"cells": PAIR, "fontC": "#00000100", "width": 1, "height": 0.1, "angle": 9}],
    circle=[{"cells": PAIR, "value": "A", "width": 1}],
    text=[{"cells": PAIR, "value": "a", "size": 1}],
    cage=[{"cells": PAIR, "value": "rules: none"}],
    metadata={"solution": "1", "rules": ["a"]},
    triggereffect=[{"trigger": {"cell": "r1c1"}, "effect": {"cells": "r2c2"}}],
)
# Short rows, so that the damage falls mostly on the other keys.
EVERYTHING["grid"][1:] = [[None] for _ in range(5)]


@settings(max_examples=400)
@given(damaged(EVERYTHING))
def test_a_damaged_document_is_read_and_written_or_refused(source):
    try:
        puzzle = read(source)
        again = read(write(puzzle, WriteOptions()).text)
    except GridglotError as error:
        assert str(error)
    else:
        assert again.givens == puzzle.givens
