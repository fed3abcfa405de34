"""What programs and files may rely on in every later release. Add to these; never change or take away."""

import json
from importlib import import_module
from pathlib import Path

import pytest

import gridglot

PUBLIC = {
    "gridglot": """Checkup Conversion Difference GridglotError Inspection Loss Outcome Puzzle Report Rule Solution
        Unchecked Verdict Violation __version__ check complete convert diff inspect json_schema load load_plugin
        render render_png solution_code solve verify""",
    "gridglot.schema": """REGISTRY Board CageOutline Cell CellFill Cells Ellipse Fog FogTrigger Grid GridglotError
        Loss Mark Pair Path Pencil Point Polygon Puzzle Rectangle Rule ShadingKey Shape Solution Text Unexplained
        UnknownRule Violation Wording""",
    "gridglot.rules": "CageRule CellRule EdgeRule LineRule OutsideRule",
    "gridglot.server": "create_app serve",
}
WRITTEN = Path(__file__).with_name("version-1.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert all(hasattr(module, public) for public in module.__all__)


@pytest.mark.parametrize("text", WRITTEN, ids=lambda text: json.loads(text)["title"])
def test_version_1_json_opens_whole(text):
    puzzle = gridglot.load(text)
    assert not any(isinstance(rule, gridglot.schema.UnknownRule) for rule in puzzle.rules)
    assert puzzle.model_dump(mode="json") == json.loads(text)
