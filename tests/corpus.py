"""The public puzzles beside the checkout, for tests that skip when they are absent."""

import json
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared puzzles are absent")


@cache
def shared_rows(name):
    """The rows of a file such as "corpus/penpa" or "cases/edges"; none if it is absent."""
    path = SHARED / f"{name}.jsonl"
    return (
        [json.loads(line) for line in path.read_text("utf-8").split("\n") if line] if path.is_file() else []
    )
