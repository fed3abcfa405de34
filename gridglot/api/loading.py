"""Any input to a Puzzle."""

from importlib import import_module
from pathlib import Path

from gridglot.formats.detect import detect
from gridglot.recognition import recognise
from gridglot.schema import Puzzle


def load(
    source: str | Path,
    *,
    ruleset: str | Path | None = None,
    standard: bool = False,
    with_solution: bool = True,
    offline: bool = False,
) -> Puzzle:
    found = detect(source.read_text() if isinstance(source, Path) else source)
    module = import_module("gridglot.converters." + {"json": "canonical"}.get(found.format, found.format))
    puzzle: Puzzle = module.read(found.content)
    if not with_solution:
        puzzle = puzzle.model_copy(update={"solution": None})
    if found.format == "json" and not (ruleset or standard):
        return puzzle
    return recognise(puzzle, ruleset=ruleset, standard=standard)
