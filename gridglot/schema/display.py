"""How models show themselves in a terminal and a notebook."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gridglot.schema.cells import Cell
from gridglot.schema.grid import Grid

# The package's top level puts its picture maker here, since the model cannot import upward.
pictures: dict[str, Callable[..., Any]] = {}


def grid_text(grid: Grid, entries: Mapping[Cell, object]) -> str:
    width = max((len(str(entry)) for entry in entries.values()), default=1)
    rows = ([Cell(r, c) for c in range(1, grid.cols + 1)] for r in range(1, grid.rows + 1))
    return "\n".join(
        " ".join(str(entries.get(cell, "." if cell in grid else "")).rjust(width) for cell in row).rstrip()
        for row in rows
    )


def listing(heading: str, sections: Mapping[str, Sequence[str]]) -> str:
    lines = [heading]
    for name, findings in sections.items():
        lines += [f"{name}:", *(f"  - {finding}" for finding in findings)]
    return "\n".join(lines)
