"""The pre-publication check, and everything that a setter posts."""

from pathlib import Path
from typing import Unpack

from pydantic import Field

from gridglot.api.converting import Conversion, Target, convert
from gridglot.api.loading import LoadOptions, load
from gridglot.api.rendering import render
from gridglot.api.solving import Checkup, OnProgress, check
from gridglot.api.verifying import solution_code
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.schema.base import Model

_APPS: tuple[Target, ...] = ("sudokupad", "fpuzzles", "penpa")


class Publication(Model):
    """Unless the checkup is `ready`, it holds nothing else."""

    checkup: Checkup
    links: dict[str, Conversion] = Field(default_factory=dict, description="By format, with answer checks.")
    left_out: dict[str, str] = Field(default_factory=dict, description="Why a format or the code is missing.")
    picture: str = Field(default="", description="SVG, with any fog in place.")
    solved_picture: str = ""
    recipe: str = ""
    code: str = ""


def publish(
    source: Puzzle | str | Path,
    *,
    recipe: str | None = None,
    strict: bool = False,
    add_sentences: bool = True,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Publication:
    """Check a puzzle and, if it is ready, make its three links, two pictures and its solution code.

    `recipe` says what the code is made of; left out, it is the row with the fewest givens. `strict` refuses
    a link that loses more than metadata. The other keywords are those of `check` and `convert`.
    """
    puzzle = load(source, **options)
    checkup = check(puzzle, timeout=timeout, on_progress=on_progress, workers=workers)
    if not checkup.ready:
        return Publication(checkup=checkup)
    answer = checkup.outcome.solutions[0]
    links: dict[str, Conversion] = {}
    left_out: dict[str, str] = {}
    for app in _APPS:
        try:
            links[app] = convert(puzzle, app, solution=answer, strict=strict, add_sentences=add_sentences)
        except GridglotError as error:
            if strict:
                raise GridglotError(f"no {app} link can be written: {error}") from None
            left_out[app] = str(error)
    recipe = recipe or _usual_recipe(puzzle, answer)
    if not recipe:
        left_out["code"] = "the answer has no digits; say what the code is made of"
    return Publication(
        checkup=checkup,
        links=links,
        left_out=left_out,
        picture=render(puzzle),
        solved_picture=render(puzzle, answer),
        recipe=recipe,
        code=solution_code(puzzle, answer, recipe) if recipe else "",
    )


def _usual_recipe(puzzle: Puzzle, answer: Solution) -> str:
    rows = [number for number, row in enumerate(answer.digits or (), 1) if None not in row]
    given_rows = [cell.row for cell in puzzle.givens]
    return f"Row {min(rows, key=given_rows.count)}" if rows else ""
