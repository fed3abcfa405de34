"""Small inputs that could cost much, at one and ten times their size. Each must grow linearly or be refused."""

import gc
import io
import json
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

import gridglot
from benchmarks.measuring import MOST_GROWTH, TIMES, Case, Figure, Options, cost
from gridglot.batch.rows import ColumnNames, read_rows
from gridglot.recognition.rulesets import parse_ruleset

_ANSWER = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"
_PUZZLE = "1..4..1..1..4..1"
_NOISE_MS, _NOISE_MB = 20, 1  # a smaller cost says nothing of growth
_AT_ONCE_MS = 1_000
_MOST_KEPT_MB = 1
_fresh = count()  # a new word for each run, so that no cache answers for it


class Subject(NamedTuple):
    what: str  # with {} for the size
    size: int
    job: Callable[[int], object]


def _load(size: int = 9, **fields: object) -> gridglot.Puzzle:
    return gridglot.load(json.dumps({"grid": {"rows": size, "cols": size}} | fields))


def _prose(text: str) -> object:
    grid = [[{}] * 9] * 9
    return gridglot.load(json.dumps({"size": 9, "grid": grid, "ruleset": f"{text} {next(_fresh)}"}))


def _anti_king(size: int, rules: int) -> object:
    answer = [[(2 * row + col) % size + 1 for col in range(size)] for row in range(size)]
    return gridglot.verify(_load(size, rules=[{"kind": "anti-king"}] * rules), answer)


def _formula(holds: str, times: int = 1) -> object:
    entries = "".join(f'[[rules]]\nholds = "{holds} + {next(_fresh)} > 0"\n' for _ in range(times))
    return gridglot.verify(_PUZZLE, _ANSWER, ruleset=parse_ruleset(entries))


def _reply(text: str) -> object:
    return gridglot.verify(_PUZZLE, text, offline=True)


def _grid(text: str) -> object:
    return gridglot.load(text, offline=True)


def _long_line(sign: str, times: int) -> object:
    return _reply(f"1{sign * times}x")


def _batch(text: str) -> object:
    return list(read_rows(io.StringIO(text), ColumnNames())[1])


SUBJECTS = (
    Subject("rules text: {} full stops", 20_000, lambda n: _prose("." * n)),
    Subject("rules text: {} brackets", 20_000, lambda n: _prose("(" * n)),
    Subject("rules text: {} spaces", 20_000, lambda n: _prose("Digits" + " " * n + "differ")),
    Subject("rules text: a word of {} letters", 20_000, lambda n: _prose("a" * n)),
    Subject("rules text: a sentence of {} words", 4_000, lambda n: _prose("digits and " * (n // 2))),
    Subject(
        "rules text: {} sentences",
        100,
        lambda n: _prose(" ".join(f"Digits in a cage sum to {next(_fresh)}." for _ in range(n))),
    ),
    Subject("rule set: a key of {} dotted parts", 15_000, lambda n: parse_ruleset("a." * n + "a = 1")),
    Subject(
        "rule set: {} keys of 100 dotted parts",
        90,
        lambda n: parse_ruleset("".join(f"k{key}{'.a' * 99} = 1\n" for key in range(n))),
    ),
    Subject("rule set: {} open brackets", 15_000, lambda n: parse_ruleset("a = " + "[" * n)),
    Subject("{} anti-king rules on 100 x 100", 2, lambda n: _anti_king(100, n)),
    Subject("{} anti-king rules on 30 x 30", 5, lambda n: _anti_king(30, n)),
    Subject("formula: a list of {} cells", 60, lambda n: _formula(f"sum([{'R1C1, ' * n}])")),
    Subject("formula: {} rules", 50, lambda n: _formula("R1C1", n)),
    Subject("formula: {} nested brackets", 20, lambda n: _formula("(" * n + "R1C1" + ")" * n)),
    Subject("formula: {} nested loops", 2, lambda n: _formula(f"sum(c {'for c in grid ' * n})")),
    Subject("reply: {} drafts", 200, lambda n: _reply(f"Try:\n{_ANSWER}" * n + f"Final answer:\n{_ANSWER}")),
    Subject("reply: {} sentences", 500, lambda n: _reply("So row 2 is 3, 4 and 1. " * n + f"\n{_ANSWER}")),
    Subject("reply: {} cues", 2_000, lambda n: _reply("Final answer: " * n + _ANSWER)),
    Subject("reply: {} open tags", 2_000, lambda n: _reply("<answer><solution>" * (n // 2) + _ANSWER)),
    Subject("reply: {} open boxes", 2_000, lambda n: _reply("\\boxed{" * n + _ANSWER)),
    Subject("reply: {} moves", 1_000, lambda n: _reply("r1c2 = 2\n" * n)),
    Subject("scanner: {} rows", 2_000, lambda n: _reply(_ANSWER * (n // 4))),
    Subject("scanner: {} paragraphs", 1_000, lambda n: _reply("1 2 3 4\n\n" * n + "1 2 3")),
    Subject("scanner: {} rulers", 2_000, lambda n: _reply(_ANSWER + ",,,\n" * n + _ANSWER)),
    *(
        Subject(f"scanner: a line of {{}} times {sign!r}", 10_000, partial(_long_line, sign))
        for sign in (".", " ", ",", "[", "**", "1 ")
    ),
    Subject("puzzle: {} rows", 400, lambda n: _grid(_ANSWER * (n // 4))),
    Subject("batch: {} grids in rows", 200, lambda n: _batch(f"Grid\n{_ANSWER}" * n)),
)


def growth(cases: list[Case], options: Options) -> Iterator[Figure]:
    for what, size, job in SUBJECTS:
        with suppress(gridglot.GridglotError):
            job(1)  # loads the modules
        small, large = cost(partial(job, size)), cost(partial(job, TIMES * size))
        is_linear = large.milliseconds <= MOST_GROWTH * max(small.milliseconds, _NOISE_MS)
        is_linear &= large.megabytes <= MOST_GROWTH * max(small.megabytes, _NOISE_MB)
        is_refused = large.is_over_a_limit and large.milliseconds <= _AT_ONCE_MS
        yield Figure(what.format(f"{size:,}"), f"{small}; x{TIMES}: {large}", is_linear or is_refused)


def caches(cases: list[Case], options: Options) -> Iterator[Figure]:
    """What stays in memory after ten loads, each with another very long word."""
    jobs: dict[str, Callable[[str], object]] = {
        "word in the rules text": _prose,
        "colour": lambda word: _grid(
            json.dumps({"cells": [[{}] * 4] * 4, "lines": [{"color": word, "wayPoints": [[1, 1], [2, 2]]}]})
        ),
        "cell name": lambda word: _load(givens={"R1C1" + " " * len(word): 1}),
        "formula": _formula,
    }
    for name, job in jobs.items():
        kept = [_kept_megabytes(job, length) for length in (10, 100_000, TIMES * 100_000)][1:]
        result = f"{kept[0]:.2f} MB kept; x{TIMES}: {kept[1]:.2f} MB kept"
        yield Figure(f"a {name} of 100,000 characters", result, max(kept) <= _MOST_KEPT_MB)


def _kept_megabytes(job: Callable[[str], object], length: int) -> float:
    tracemalloc.start()
    for more in range(10):
        with suppress(gridglot.GridglotError):
            job("x" * (length + more))
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / 1e6
