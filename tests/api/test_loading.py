import json

import pytest

import gridglot
from gridglot import GridglotError
from gridglot.schema import Grid

SMALL = json.dumps(
    {
        "size": 4,
        "title": "Zoë",
        "ruleset": "Goblins double every digit.",
        "grid": [[{}] * 4] * 4,
        "solution": [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1],
    },
    ensure_ascii=False,
)


def test_only_a_path_is_a_file(tmp_path):
    (file := tmp_path / "small.json").write_text(SMALL, "utf-16")
    assert gridglot.load(file) == gridglot.load(SMALL)
    with pytest.raises(GridglotError, match="no puzzle"):
        gridglot.load(str(file), offline=True)


@pytest.mark.parametrize("letters", [16, 36, 64, 81, 144])
def test_a_path_as_long_as_a_grid_is_no_grid(letters):
    with pytest.raises(GridglotError, match="no puzzle"):
        gridglot.load(f"/home/{'week-10_' * 20}"[: letters - 3] + ".json", offline=True)


@pytest.mark.parametrize("source", [None, b"{}", 5])
def test_other_types_are_refused(source):
    with pytest.raises(GridglotError, match="as a str, a Path or a Puzzle"):
        gridglot.load(source)


@pytest.mark.parametrize("form", [lambda puzzle: puzzle, lambda puzzle: puzzle.model_dump_json()])
def test_a_puzzle_is_recognised_anew_only_on_request(form):
    puzzle = gridglot.load(SMALL).model_copy(update={"rules_text": ""})
    assert puzzle.unexplained
    assert gridglot.load(form(puzzle)) == puzzle
    assert not gridglot.load(form(puzzle), standard=True).unexplained
    assert gridglot.load(form(puzzle), with_solution=False) == puzzle.model_copy(update={"solution": None})


def test_a_value_that_the_model_refuses_is_a_refusal(monkeypatch):
    monkeypatch.setattr("gridglot.converters.fpuzzles.read", lambda content: Grid(rows=0, cols=1))
    with pytest.raises(GridglotError, match="cannot be used: rows: "):
        gridglot.load(SMALL)


def test_every_public_name_exists():
    assert all(getattr(gridglot, name) for name in dir(gridglot))
    assert not hasattr(gridglot, "nothing")
    assert gridglot.load(SMALL)._repr_svg_().startswith("<svg")
