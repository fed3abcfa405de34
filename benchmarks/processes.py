"""The command as a whole process."""

import json
import random
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import gridglot
from benchmarks.measuring import GRIDGLOT, Case, Figure, Options, run_process

_ONE_MODEL = (sys.executable, "-c", "import pydantic\nclass Model(pydantic.BaseModel): x: int")
_RUNS = 15
_GRADED_PUZZLES, _REPLIES_EACH = 100, 100


def startup(cases: list[Case], options: Options) -> Iterator[Figure]:
    for format, target in (("fpuzzles", "sudokupad"), ("sudokupad", "penpa"), ("penpa", "sudokupad")):
        links = [case.link for case in cases if case.format == format and case.link.startswith("http")]
        commands = [(*GRIDGLOT, "convert", link, "--to", target, "--offline") for link in links[:_RUNS]]
        # The two take turns, so that a change in the machine's load falls on both.
        pairs = [(run_process(command), run_process(_ONE_MODEL)) for command in commands[:1] + commands][1:]
        times = [(ours.cpu, floor.cpu) for ours, floor in pairs if ours.exit_code == 0]
        if times:
            ours, floor = (1000 * median(column) for column in zip(*times, strict=True))
            result = (
                f"{ours:.0f} ms; one pydantic model {floor:.0f} ms; ratio {ours / floor:.2f} (at most 2.5)"
            )
            yield Figure(f"{format} to {target}", result, ours <= 2.5 * floor)


def batch(cases: list[Case], options: Options) -> Iterator[Figure]:
    links = [case.link for case in cases if case.link.startswith("http")]
    with TemporaryDirectory() as folder:
        rows, results = Path(folder, "links.txt"), Path(folder, "results.jsonl")
        with rows.open("w", encoding="utf-8") as file:
            file.writelines(f"{link}\n" for link in islice(cycle(links), options.batch_rows))
        command = (*GRIDGLOT, "batch", rows, "--to", "sudokupad", "--offline", "-o", results, "--jobs")
        run_process((*GRIDGLOT, "convert", links[0], "--to", "sudokupad", "--offline"))
        one, two = (run_process((*command, jobs)) for jobs in "12")
    yield Figure("one process", f"{one.wall:.1f} s; {one.message}")
    speed_up = one.wall / two.wall
    yield Figure(
        "two workers", f"{two.wall:.1f} s, {speed_up:.2f} times as fast (at least 1.7)", speed_up >= 1.7
    )
    yield Figure("CPU time", f"{one.cpu:.1f} s in one process, {two.cpu:.1f} s with two workers")
    peak = max(one.megabytes, two.megabytes)
    yield Figure("largest process", f"{peak:.0f} MB (at most 150)", peak <= 150)


def grading(cases: list[Case], options: Options) -> Iterator[Figure]:
    """Replies with scratch work and a draft, half of them wrong, in an order that mixes the puzzles."""
    solved = (case for case in cases if len(case.solution) == 81 and case.solution.isdigit() and _loads(case))
    chosen, chance = list(islice(solved, _GRADED_PUZZLES)), random.Random(1)
    with TemporaryDirectory() as folder:
        rows, results = Path(folder, "replies.jsonl"), Path(folder, "grades.jsonl")
        with rows.open("w", encoding="utf-8") as file:
            for model in range(_REPLIES_EACH):
                for case in chosen:
                    reply = _reply(case.solution, model, chance)
                    file.write(json.dumps({"model": model, "link": case.link, "reply": reply}) + "\n")
        usage = run_process((*GRIDGLOT, "batch", rows, "--verify", "--offline", "-o", results, "--jobs", "1"))
    what = f"{_REPLIES_EACH} replies to each of {len(chosen)} puzzles"
    yield Figure(what, f"{usage.cpu:.1f} s of CPU (under 15); {usage.message}", usage.cpu < 15)


def _loads(case: Case) -> bool:
    try:
        return gridglot.load(case.link, offline=True).grid.rows == 9
    except gridglot.GridglotError:
        return False


def _reply(solution: str, model: int, chance: random.Random) -> str:
    place = chance.randrange(80)
    wrong = solution[:place] + solution[place + 1] + solution[place] + solution[place + 2 :]
    draft, final = (
        "\n".join(" ".join(digits[start : start + 9]) for start in range(0, 81, 9))
        for digits in (wrong, chance.choice((wrong, solution)))
    )
    return (
        f"<think>R1C1 = {solution[0]}, so try\n{draft}\n</think>\n<answer>\n{final}\n</answer>",
        f"First try:\n{draft}\nThat breaks a rule.\n\n**Final answer:**\n```\n{final}\n```",
        f"The answer is {''.join(final.split())}.",
        json.dumps({"reasoning": "By elimination.", "solution": final.splitlines()}),
    )[model % 4]
