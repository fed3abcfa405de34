"""Any puzzle as a picture."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.converters.svg import draw
from gridglot.converters.svg.png import paint, png_width
from gridglot.reading.converters import refusing
from gridglot.schema import GridglotError, Puzzle, Solution, Violation
from gridglot.writing.redrawing import redrawn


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
    return _drawn(source, solution, violations, fog, options)[1]


def _drawn(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None,
    violations: Iterable[Violation],
    fog: bool | None,
    options: LoadOptions,
) -> tuple[Puzzle, str]:
    if solution is None:
        puzzle, answer = load(source, **options), None
    else:
        from gridglot.reading.solutions import puzzle_and_answer
        from gridglot.verification.answers import Answer

        puzzle, answer = puzzle_and_answer(source, solution, None, options)
        Answer.of(puzzle, answer)  # refuses a solution of another size
    with refusing("the puzzle cannot be drawn"):
        return puzzle, draw(
            redrawn(puzzle), answer, list(violations), fog=answer is None if fog is None else fog
        )


def render_png(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    violations: Iterable[Violation] = (),
    fog: bool | None = None,
    scale: float = 2,
    **options: Unpack[LoadOptions],
) -> bytes:
    """The picture of `render` as a PNG, with 64 pixels to a cell at a `scale` of 1. It needs the png extra.

    A very large drawing is scaled down.
    """
    if find_spec("resvg_py") is None:
        raise GridglotError("PNG pictures need the png extra; run pip install resvg-py, or ask for SVG")
    if not 0.1 <= scale <= 20:
        raise GridglotError(f"a scale of {scale} cannot be used; choose one from 0.1 to 20")
    puzzle, svg = _drawn(source, solution, violations, fog, options)
    return paint(svg, png_width(puzzle, svg, scale))
