"""Convert puzzle links between f-puzzles, SudokuPad and Penpa+, and check solutions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import gridglot.rules  # noqa: F401  (registers the built-in rules)
from gridglot.schema import GridglotError, Loss, Puzzle, Rule, Solution, Violation
from gridglot.schema.display import pictures

__all__ = [
    "Checkup",
    "Conversion",
    "Description",
    "Difference",
    "Edited",
    "GridglotError",
    "Inspection",
    "Loss",
    "Outcome",
    "Publication",
    "Puzzle",
    "Report",
    "Rule",
    "Solution",
    "Unchecked",
    "Verdict",
    "Violation",
    "__version__",
    "check",
    "complete",
    "convert",
    "describe",
    "diff",
    "edit",
    "inspect",
    "json_schema",
    "load",
    "load_plugin",
    "publish",
    "render",
    "render_png",
    "solution_code",
    "solve",
    "sudoku",
    "verify",
]

# Each function is imported on first use, which keeps start-up short.
_LATER = {
    "api.building": ("sudoku",),
    "api.comparing": ("diff",),
    "api.converting": ("Conversion", "convert"),
    "api.describing": ("Description", "describe"),
    "api.editing": ("Edited", "edit"),
    "api.inspecting": ("Inspection", "inspect"),
    "api.loading": ("load",),
    "api.plugins": ("load_plugin",),
    "api.publishing": ("Publication", "publish"),
    "api.rendering": ("render", "render_png"),
    "api.schemas": ("json_schema",),
    "api.solving": ("Checkup", "Outcome", "check", "complete", "solve"),
    "api.verifying": ("solution_code", "verify"),
    "diff.puzzles": ("Difference",),
    "verification": ("Report", "Unchecked", "Verdict"),
}

if TYPE_CHECKING:
    from gridglot.api.building import sudoku
    from gridglot.api.comparing import diff
    from gridglot.api.converting import Conversion, convert
    from gridglot.api.describing import Description, describe
    from gridglot.api.editing import Edited, edit
    from gridglot.api.inspecting import Inspection, inspect
    from gridglot.api.loading import load
    from gridglot.api.plugins import load_plugin
    from gridglot.api.publishing import Publication, publish
    from gridglot.api.rendering import render, render_png
    from gridglot.api.schemas import json_schema
    from gridglot.api.solving import Checkup, Outcome, check, complete, solve
    from gridglot.api.verifying import solution_code, verify
    from gridglot.diff.puzzles import Difference
    from gridglot.verification import Report, Unchecked, Verdict

    __version__: str
else:
    # The package diff/ shares its name with the function. Imported now, it cannot take the name later.
    import_module("gridglot.diff")
    del diff

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        for module, names in _LATER.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"gridglot.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _picture(*args: Any, **options: Any) -> Any:
    return import_module("gridglot.api.rendering").render(*args, **options)


pictures["svg"] = _picture
