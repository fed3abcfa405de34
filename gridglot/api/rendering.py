"""Any puzzle as a picture."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.converters.svg import draw
from gridglot.reading.converters import refusing
from gridglot.schema import GridglotError, Puzzle, Solution, Violation
from gridglot.writing.redrawing import redrawn

_LONGEST_SIDE = 6_000  # pixels; a larger picture would need hundreds of megabytes


def render(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    violations: Iterable[Violation] = (),
    fog: bool | None = None,
    **options: Unpack[LoadOptions],
) -> str:
    """A puzzle, or whatever `load` takes, as a self-contained SVG document.

    `solution` is drawn on the board; the puzzle's own is shown only if it is passed. The cells of
    `violations` are highlighted. Fog stays in place unless a solution is shown, or as `fog` says.
    """
    if solution is None:
        puzzle, answer = load(source, **options), None
    else:
        from gridglot.reading.solutions import puzzle_and_answer
        from gridglot.verification.answers import Answer

        puzzle, answer = puzzle_and_answer(source, solution, None, options)
        Answer.of(puzzle, answer)  # refuses a solution of another size
    with refusing("the puzzle cannot be drawn"):
        return draw(redrawn(puzzle), answer, list(violations), fog=answer is None if fog is None else fog)


def render_png(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    violations: Iterable[Violation] = (),
    fog: bool | None = None,
    scale: float = 2,
    **options: Unpack[LoadOptions],
) -> bytes:
    """The picture of `render` as a PNG, with 64 pixels to a cell at a `scale` of 1. It needs the png extra."""
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise GridglotError(
            "PNG pictures need the png extra; run pip install resvg-py, or ask for SVG"
        ) from None
    if not 0.1 <= scale <= 20:
        raise GridglotError(f"a scale of {scale} cannot be used; choose one from 0.1 to 20")
    svg = render(source, solution, violations=violations, fog=fog, **options)
    width, height = map(float, re.findall(r'(?:width|height)="([^"]+)"', svg.partition(">")[0]))
    scale = min(scale, _LONGEST_SIDE / max(width, height))
    return bytes(svg_to_bytes(svg_string=svg, width=max(1, round(width * scale))))
