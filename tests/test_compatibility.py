"""What was written for release 0.1.0, or stored by it, keeps working.

The files in released/ come from that release and never change. Newer names are in test_public_names.py.
"""

import inspect
import json
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import gridglot
from gridglot.cli import main
from gridglot.server import create_app

RELEASED = Path(__file__).with_name("released")
NAMES = {
    section: {key: words.split() for key, words in table.items()}
    for section, table in tomllib.loads((RELEASED / "names.toml").read_text("utf-8")).items()
}


def stored(name):
    return [json.loads(line) for line in (RELEASED / name).read_text("utf-8").splitlines()]


def imported(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def missing(section, present):
    """The released names of a section that `present(key)` no longer lists."""
    gone = {key: set(names) - set(present(key)) for key, names in NAMES[section].items()}
    return {key: names for key, names in gone.items() if names}


def test_exported_names():
    assert missing("exports", lambda module: import_module(module).__all__) == {}


def test_rule_classes_stay_in_their_modules():
    assert missing("rule_modules", lambda module: vars(import_module(module))) == {}


@pytest.mark.parametrize("path", NAMES["parameters"])
def test_parameters_keep_their_names_and_order(path):
    released = NAMES["parameters"][path]  # a star marks a keyword
    parameters = inspect.signature(imported(path)).parameters
    positional = [name for name in released if not name.startswith("*")]
    assert list(parameters)[: len(positional)] == positional
    assert {name.lstrip("*") for name in released} <= set(parameters)


def test_fields():
    assert missing("fields", lambda path: imported(path).model_fields) == {}
    assert missing("rule_fields", lambda kind: gridglot.schema.REGISTRY[kind].model_fields) == {}


def test_flags(capsys):
    def flags(command):
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])
        return re.findall(r"-[a-z-]+", capsys.readouterr().out.partition("Options:")[2])

    assert missing("flags", flags) == {}


def test_routes():
    document = create_app().openapi()

    def fields(body):
        reference = body["content"].get("application/json", {}).get("schema", {}).get("$ref", "")
        return document["components"]["schemas"].get(reference.rpartition("/")[2], {}).get("properties", ())

    def reply(route):
        verb, path = route.split()
        return fields(document["paths"][path][verb]["responses"]["200"])

    assert missing("requests", lambda path: fields(document["paths"][path]["post"]["requestBody"])) == {}
    assert missing("replies", reply) == {}


@pytest.mark.parametrize("data", stored("puzzles.jsonl"), ids=lambda data: data["title"])
def test_stored_puzzles_open_whole(data):
    puzzle = gridglot.load(json.dumps(data))
    assert not any(isinstance(rule, gridglot.schema.UnknownRule) for rule in puzzle.rules)
    added_since = {"losses": {"__all__": {"severity"}}}
    assert puzzle.model_dump(mode="json", exclude=added_since) == data


@pytest.mark.parametrize("case", stored("answers.jsonl"), ids=lambda case: case["name"])
def test_stored_solutions_and_rule_sets_keep_their_verdicts(case, tmp_path):
    (ruleset := tmp_path / "stored.toml").write_text(case["ruleset"], "utf-8")
    puzzle = gridglot.load(case["link"], ruleset=ruleset, with_solution=False)
    for answer, verdict in (("right", "valid"), ("wrong", "invalid")):
        assert gridglot.Solution.model_validate(case[answer]).model_dump(mode="json") == case[answer]
        assert gridglot.verify(puzzle, json.dumps(case[answer])).verdict == verdict


def test_a_program_with_its_own_rules():
    done = subprocess.run([sys.executable, RELEASED / "program.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
