from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridglot.api.rendering import render, render_png
from gridglot.cli.arguments import Alphabet, Input, Json, ReadOptions, check_one_standard_input
from gridglot.cli.output import json_text, output_file, show, write_document
from gridglot.formats.text_files import file_name
from gridglot.schema import GridglotError, Puzzle, Solution, Violation


def render_command(
    puzzle: Input,
    reading: ReadOptions,
    solution: Annotated[
        str | None, Argument(metavar="SOLUTION", help="A solution to draw on the board.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to a .svg or .png file.")
    ] = None,
    solved: Annotated[bool, Option("--solved", help="Draw the link's own solution.")] = False,
    fog: Annotated[
        bool | None, Option("--fog/--no-fog", help="Left out, fog stays unless a solution is drawn.")
    ] = None,
    alphabet: Alphabet = None,
    as_json: Json = False,
) -> int:
    """Draw a puzzle as SVG or PNG.

    \b
    Examples:
      gridglot render link.txt -o board.svg
      gridglot render link.txt answer.txt -o solved.png
    """
    check_one_standard_input(puzzle, solution)
    loaded = reading.load(puzzle)
    if solved and (solution is not None or loaded.solution is None):
        problem = "a solution was given too" if solution else "this link carries none"
        raise GridglotError(f"--solved draws the link's own solution, but {problem}; leave it out")
    answer = loaded.solution if solved else reading.solution(solution, loaded, alphabet)
    if output is None or str(output) == "-":
        svg = render(loaded, answer, fog=fog)
        write_document(json_text({"svg": svg}) if as_json else svg, None)
        return 0
    save_picture(output, loaded, answer, fog=fog)
    if as_json:
        show({"file": str(output)}, as_json)
    return 0


def save_picture(
    path: Path,
    puzzle: Puzzle,
    solution: Solution | None,
    violations: Iterable[Violation] = (),
    fog: bool | None = None,
) -> None:
    suffix = path.suffix.lower()
    if suffix == ".png":
        picture = render_png(puzzle, solution, violations=violations, fog=fog)
    elif suffix in (".svg", ""):
        picture = render(puzzle, solution, violations=violations, fog=fog).encode()
    else:
        raise GridglotError(f"{file_name(path)} is named as neither .svg nor .png; choose one of those")
    with output_file(path, "wb") as file:
        file.write(picture)
