"""Tests that load plugins must not leave their rules behind for the others."""

import pytest

from gridglot.schema import rule


@pytest.fixture
def own_registry():
    before = dict(rule._registry)
    yield
    rule._registry.clear()
    rule._registry.update(before)
