"""A solution as a text file that reads back the same."""

from collections.abc import Callable, Sequence
from typing import Any

from gridglot.formats.solutions.drawings import drawing_text
from gridglot.schema import Grid, LayerEntries, Pair, Solution
from gridglot.schema.layers import LOOKS

_STEPS_A_LINE = 8


def solution_text(grid: Grid, solution: Solution) -> str:
    """Each layer under its name. Unknowns are no part of the board, and are left out."""
    parts = []
    for name, layer in solution.all_layers().items():
        if layer.type != "unknown":
            heading = name[0].upper() + name[1:].replace("_", " ")
            parts.append(f"{heading}:\n{_layer_text(grid, name, layer)}")
    return "\n\n".join(parts)


def _layer_text(grid: Grid, name: str, layer: LayerEntries) -> str:
    if layer.rows:
        sign = _sign_for(layer)
        rows = [[sign(entry) for entry in row] for row in layer.rows]
        width = max(len(entry) for row in rows for entry in row)
        return "\n".join(" ".join(entry.rjust(width) for entry in row) for row in rows)
    # The loop is listed by its steps, since a drawing cannot show a step that is taken twice.
    drawing = drawing_text(grid, layer) if name != "loop" else None
    return drawing or _steps_text(layer.lines)


def _sign_for(layer: LayerEntries) -> Callable[[Any], str]:
    if layer.type != "flag" and layer.look is None:
        return lambda entry: "." if entry is None else str(entry)
    signs = LOOKS[layer.look or "shading"].signs

    def sign(entry: int | None) -> str:
        if entry is None:
            return "?"
        return signs[entry] if 0 <= entry < len(signs) else str(entry)

    return sign


def _steps_text(pairs: Sequence[Pair]) -> str:
    steps = [f"{start}-{end}" for start, end in pairs]
    lines = (" ".join(steps[first : first + _STEPS_A_LINE]) for first in range(0, len(steps), _STEPS_A_LINE))
    return "\n".join(lines) or "none"
