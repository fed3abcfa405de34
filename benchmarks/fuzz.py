"""Fuzz one codec or parser with atheris, which is installed apart. No target touches the network.

    python -m benchmarks.fuzz sudokupad --seconds 600 --work /some/folder --links links.jsonl

The run goes on past a finding. The first input for each failing line is kept in the work folder, and
`--replay` runs one again with its traceback. The exit code is 1 if there was a finding.
"""

import argparse
import json
import os
import pkgutil
import random
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

_LONGEST_INPUT = 20_000
_REAL_LINKS = 400
_ODD_VALUES: list[object] = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 17, 101, 1e308, -1e308, 1e-320, 10**30, 10**400),
    *("", " ", "0", "x", "²", "R0C0", "R1C1", "R99C99", "#fff", "\ud800", "\0", "<b>", "NaN", "9" * 5000),
    *([], [[]], [None], [0, 0], [[0, 0]], ["R1C1"], [{}], {}, {"": None}),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", help="left out, all of them in turn")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--work", type=Path, required=True, help="where inputs, logs and findings go")
    parser.add_argument("--links", type=Path, nargs="*", default=[], help="files of real links to start from")
    parser.add_argument("--replay", type=Path, help="run the first target on this file")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        _fuzz(arguments.targets[0], arguments.work, arguments.seconds)
        return 0
    from benchmarks.fuzz_targets import TARGETS_BY_NAME

    if unknown := set(arguments.targets) - set(TARGETS_BY_NAME):
        parser.error(f"no target {min(unknown)}; choose from {', '.join(TARGETS_BY_NAME)}")
    if arguments.replay:
        TARGETS_BY_NAME[arguments.targets[0]].run(arguments.replay.read_bytes())
        return 0
    real = _real_links(arguments.links)
    clean = True
    for name in arguments.targets or TARGETS_BY_NAME:
        folder = arguments.work / name
        (folder / "inputs").mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(TARGETS_BY_NAME[name].seeds(real)):
            if len(seed) < _LONGEST_INPUT:
                (folder / "inputs" / f"seed-{number}").write_text(seed, "utf-8")
        clean &= _run_child(name, folder, arguments.seconds)
    return 0 if clean else 1


def _real_links(files: list[Path]) -> list[str]:
    from benchmarks.run import read_cases

    links = [case.link for path in files for case in read_cases(path)]
    return random.Random(1).sample(links, min(len(links), _REAL_LINKS))


def _run_child(name: str, folder: Path, seconds: int) -> bool:
    """libFuzzer ends the process that it runs in, and keeps any slow or memory-hungry input itself."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.fuzz",
        name,
        "--child",
        f"--work={folder}",
        f"--seconds={seconds}",
    ]
    with (folder / "log").open("w") as log:
        status = subprocess.run(command, stderr=log, check=False).returncode
    findings = sorted(path for path in folder.glob("finding-*"))
    last = (folder / "log").read_text(errors="replace").strip().rpartition("\n")[2]
    print(f"{name}: {last}; {len(findings)} findings", *findings, sep="\n  ", flush=True)
    return status == 0 and not findings


def _fuzz(name: str, folder: Path, seconds: int) -> None:
    atheris = import_module("atheris")
    with atheris.instrument_imports(include=["gridglot"]):
        gridglot = import_module("gridglot")
        for module in pkgutil.walk_packages(gridglot.__path__, "gridglot."):
            if not module.name.startswith(
                ("gridglot.cli", "gridglot.server", "gridglot.solver", "gridglot.__")
            ):
                import_module(module.name)
    target: Callable[[bytes], object] = import_module("benchmarks.fuzz_targets").TARGETS_BY_NAME[name].run

    def run(data: bytes) -> None:
        try:
            target(data)
        except gridglot.GridglotError:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            file = folder / f"finding-{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            if not file.exists():
                file.write_bytes(data)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        chance = random.Random(seed)
        changed = with_odd_value(data, chance) if chance.random() < 0.7 else None
        return bytes((changed or atheris.Mutate(data, most))[:most])

    flags = [f"-max_total_time={seconds}", f"-max_len={_LONGEST_INPUT}", "-timeout=60", "-rss_limit_mb=1500"]
    flags += [f"-artifact_prefix={folder}{os.sep}finding-", str(folder / "inputs")]
    atheris.Setup([sys.argv[0], *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def with_odd_value(data: bytes, chance: random.Random) -> bytes | None:
    """JSON, or one line of it, with one value changed. Changing bytes seldom gets past the parser."""
    lines = [data] if data.startswith(b"{") else data.split(b"\n")
    index = chance.randrange(len(lines))
    with suppress(ValueError, RecursionError):
        root = [json.loads(lines[index])]
        places: list[tuple[Any, Any]] = [(root, 0)]
        for parent, key in places:
            if isinstance(value := parent[key], dict | list):
                places += [
                    (value, inner) for inner in (value if isinstance(value, dict) else range(len(value)))
                ]
        # Squaring favours the shallow places, which are few and matter most.
        parent, key = places[int(chance.random() ** 2 * len(places))]
        other_parent, other_key = chance.choice(places)
        borrowed = json.loads(json.dumps(other_parent[other_key]))
        parent[key] = chance.choice(_ODD_VALUES) if chance.random() < 0.7 else borrowed
        if parent is not root and chance.random() < 0.15:
            del parent[key]
        lines[index] = json.dumps(root[0], separators=(",", ":")).encode()
        return b"\n".join(lines)
    return None


if __name__ == "__main__":
    sys.exit(main())
