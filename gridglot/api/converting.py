"""A puzzle to any format."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gridglot.api.loading import load
from gridglot.converters.base import WriteOptions, Written
from gridglot.schema import Puzzle


def convert(source: Puzzle | str | Path, to: str, **options: Any) -> Written:
    puzzle = source if isinstance(source, Puzzle) else load(source, **options)
    module = import_module("gridglot.converters." + {"json": "canonical"}.get(to, to))
    written: Written = module.write(puzzle, WriteOptions())
    return written
