import pickle
import shutil

import pytest

import gridglot
from gridglot import GridglotError
from gridglot.plugins import load_installed_plugins
from tests.corpus import ROOT
from tests.registry import own_registry  # noqa: F401

pytestmark = pytest.mark.usefixtures("own_registry")
PLUGIN = ROOT / "tests/cli/files/corner_sum.py"
PUZZLE = ROOT / "tests/cli/files/corners.json"


def test_a_file_adds_its_kinds_and_may_be_loaded_again():
    assert gridglot.verify(PUZZLE, "1" * 16).verdict == "unproven"
    assert gridglot.load_plugin(PLUGIN) == gridglot.load_plugin(str(PLUGIN)) == ("corner-sum",)
    puzzle = pickle.loads(pickle.dumps(gridglot.load(PUZZLE)))
    assert gridglot.verify(puzzle, "1" * 16).verdict == "invalid"
    assert "CornerSum" in gridglot.json_schema()["$defs"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\n1 / 0", "failed at line 2: ZeroDivisionError"),
        ("def (", "SyntaxError.*line 1"),
        ("x = 1", "defines no rule"),
        (
            "from gridglot import Rule\nclass Mine(Rule):\n    kind: str = 'thermo'",
            "line 2.*'thermo' is taken",
        ),
    ],
)
def test_a_faulty_file_is_named_with_its_line(code, message, tmp_path):
    (file := tmp_path / "mine.py").write_text(code)
    with pytest.raises(GridglotError, match=rf"mine\.py .*{message}"):
        gridglot.load_plugin(file)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install_package(module):
        (about := tmp_path / "corners-1.dist-info").mkdir()
        (about / "METADATA").write_text("Name: corners\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[gridglot.rules]\ncorners = {module}\n")
        shutil.copy(PLUGIN, tmp_path / "installed_corner_sum.py")
        monkeypatch.syspath_prepend(tmp_path)
        load_installed_plugins.cache_clear()

    yield install_package
    load_installed_plugins.cache_clear()


def test_an_installed_package_adds_its_kinds(install):
    install("installed_corner_sum")
    assert gridglot.verify(PUZZLE, "1" * 16).verdict == "invalid"


def test_a_broken_package_is_named(install):
    install("no_such_module")
    with pytest.raises(GridglotError, match="installed plugin 'corners' failed: ModuleNotFoundError"):
        gridglot.load(PUZZLE)
