"""Large puzzles: growth below the limits, and the cost of a refusal past them."""

import base64
import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gridglot
from benchmarks.measuring import GRIDGLOT, MOST_GROWTH, TIMES, Case, Figure, Options, cost, run_process
from gridglot.formats.lz import compress
from gridglot.schema import Cell, Grid, Puzzle, Shape, Solution


def scaling(cases: list[Case], options: Options) -> Iterator[Figure]:
    """The puzzles with the most shapes and the longest rules text, as they are and ten times as large."""
    longest = sorted(cases, key=lambda case: len(case.link))[-200:]
    puzzles = list(filter(None, map(_loaded, longest)))
    drawn = max(
        (p for p in puzzles if p.grid.cols <= 20 and p.grid.rows <= 50), key=lambda p: len(p.all_shapes())
    )
    wordy = max(puzzles, key=lambda puzzle: len(puzzle.rules_text))
    subjects = {
        f"{len(drawn.all_shapes()):,} shapes": (_tiled(drawn, 1, 1), _tiled(drawn, 2, TIMES // 2)),
        f"{len(wordy.rules_text):,} characters of prose": (_retold(wordy, 1), _retold(wordy, TIMES)),
    }
    for subject, pair in subjects.items():
        small, large = (_jobs(puzzle) for puzzle in pair)
        for name in small:
            (time, memory, _), (more_time, more_memory, _) = cost(small[name]), cost(large[name])
            growth = more_time / time, more_memory / memory
            result = f"{time:.1f} to {more_time:.1f} ms (x{growth[0]:.1f}), "
            result += f"{memory:.2f} to {more_memory:.2f} MB (x{growth[1]:.1f})"
            yield Figure(f"{subject}, {name}", result, max(growth) <= MOST_GROWTH)


def _loaded(case: Case) -> Puzzle | None:
    try:
        return gridglot.load(case.link, offline=True)
    except gridglot.GridglotError:
        return None


def _tiled(puzzle: Puzzle, down: int, across: int) -> Puzzle:
    rows, cols = puzzle.grid.rows, puzzle.grid.cols
    corners = [(i * rows, j * cols) for i in range(down) for j in range(across)]
    return Puzzle(
        grid=Grid(rows=rows * down, cols=cols * across),
        rules_text=puzzle.rules_text,
        drawing=tuple(_moved(shape, *corner) for corner in corners for shape in puzzle.all_shapes()),
    )


def _moved(shape: Shape, down: int, right: int) -> Shape:
    moves: dict[str, Callable[[Any], object]] = {
        "center": lambda point: (point[0] + right, point[1] + down),
        "points": lambda points: tuple(map(moves["center"], points)),
        "cell": lambda cell: Cell.shifted(cell, (down, right)),
        "cells": lambda cells: tuple(map(moves["cell"], cells)),
    }
    moved = {name: moves[name](value) for name, value in shape if name in moves}
    return shape.model_copy(update=moved | {"extras": None})


def _retold(puzzle: Puzzle, times: int) -> Puzzle:
    # Each telling has a word of its own, so that no sentence can be taken for one already read.
    tellings = (puzzle.rules_text.replace(" the ", f" the {letter}th ") for letter in "abcdefghij"[:times])
    return Puzzle(grid=Grid(rows=9, cols=9), rules_text="\n".join(tellings))


def _jobs(puzzle: Puzzle) -> dict[str, Callable[[], object]]:
    jobs: dict[str, Callable[[], object]] = {}
    for format in ("sudokupad", "penpa"):
        link = gridglot.convert(puzzle, format).text
        loaded = gridglot.load(link)
        jobs[f"load {format}"] = partial(gridglot.load, link)
        jobs[f"write {format}"] = partial(gridglot.convert, loaded, format)
    ones = Solution(digits=((1,) * loaded.grid.cols,) * loaded.grid.rows)
    return jobs | {"verify": partial(gridglot.verify, loaded, ones)}


def costly_pictures(cases: list[Case], options: Options) -> Iterator[Figure]:
    """Small drawings that ask for much, at one and ten times their size. Each is a whole process."""

    def veil(size: int) -> dict[str, object]:
        side = 46 * size
        shape = {"kind": "rectangle", "center": (2, 2), "width": side, "height": side, "fill": "#ff000080"}
        return {"schema_version": 1, "grid": {"rows": 4, "cols": 4}, "drawing": [shape]}

    def long_colors(size: int) -> dict[str, object]:
        lines = [{"color": "x" * 50_000 + str(n), "wayPoints": [[1, 1], [2, 2]]} for n in range(3 * size)]
        return {"cells": [[{}] * 4] * 4, "lines": lines}

    with TemporaryDirectory() as folder:
        file, picture = Path(folder, "input.json"), Path(folder, "picture.png")
        run_process((*GRIDGLOT, "render", cases[0].link, "-o", picture, "--offline"))
        for name, make in (("a translucent 46 x 46 rectangle", veil), ("50 KB colours", long_colors)):
            for size in (1, TIMES):
                file.write_text(json.dumps(make(size)), "utf-8")
                usage = run_process((*GRIDGLOT, "render", file, "-o", picture, "--offline"))
                met = usage.exit_code == 0 and usage.cpu <= 2 and usage.megabytes <= 200
                yield Figure(f"PNG of {name}, x{size}", f"{usage.cpu:.2f} s, {usage.megabytes:.0f} MB", met)


def limits(cases: list[Case], options: Options) -> Iterator[Figure]:
    """Each is a whole process, start-up included."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "input.txt")
        run_process((*GRIDGLOT, "convert", cases[0].link, "--to", "json", "--offline"))
        for name, text in _past_the_limits():
            file.write_text(text, "utf-8")
            usage = run_process((*GRIDGLOT, "convert", file, "--to", "json", "--offline"))
            met = (
                usage.exit_code == 2
                and "limit" in usage.message
                and usage.cpu <= 1
                and usage.megabytes <= 400
            )
            yield Figure(name, f"{usage.cpu:.2f} s, {usage.megabytes:.0f} MB; {usage.message[:100]}", met)


def _past_the_limits() -> Iterator[tuple[str, str]]:
    def sudokupad(**document: object) -> str:
        return "https://sudokupad.app/scl" + compress(json.dumps({"cells": [[{}] * 9] * 9} | document))

    yield "50 MB of input", "x" * 50_000_000
    yield "an lz-string stream of 9 MB", sudokupad(id="x" * 9_000_000)
    deflated = base64.b64encode(zlib.compress(b"x" * 500_000_000, wbits=-15)).decode()
    yield "a deflate stream of 500 MB", f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={deflated}"
    yield "nesting 100,000 deep", '{"cells":' + "[" * 100_000 + "]" * 100_000 + "}"
    yield "zipped nesting 100,000 deep", "{ce:" + "[" * 100_000 + "]" * 100_000 + "}"
    yield "1,900,000 empty objects", sudokupad(lines=[{}] * 1_900_000)
    yield "900 x 900 cells", sudokupad(cells=[[{}] * 900] * 900)
    yield "120,000 shapes", sudokupad(overlays=[{"center": [1, 1], "text": "x"}] * 120_000)
    yield "500,000 line steps", sudokupad(lines=[{"color": "red", "wayPoints": [[1, 1], [2, 2]] * 250_000}])
