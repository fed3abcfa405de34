"""The public names that are newer than release 0.1.0. Each is a promise, so none is added by accident."""

from importlib import import_module

import pytest

from gridglot.schema import REGISTRY
from tests.test_compatibility import NAMES

ADDED = {
    "gridglot": "Description Edited Publication describe edit publish sudoku",
    "gridglot.schema": "LayerEntries LayerSpec",
    "gridglot.rules": "",
    "gridglot.server": "",
}


@pytest.mark.parametrize("name", ADDED)
def test_a_module_exports_only_what_is_listed(name):
    module = import_module(name)
    exported = {public: getattr(module, public) for public in module.__all__}
    rule_classes = {public for public, value in exported.items() if value in REGISTRY.values()}
    assert set(exported) - rule_classes - set(NAMES["exports"][name]) == set(ADDED[name].split())
