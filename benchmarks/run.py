"""Time gridglot on files of links, beside its peers. docs/benchmarks.md has the method and the figures.

python -m benchmarks.run links.jsonl --peers /some/folder
"""

import argparse
import os
import platform
import random
import sys
from pathlib import Path

from benchmarks import growth, links, processes, server_health, sizes
from benchmarks.measuring import Case, Options
from gridglot.batch.rows import ColumnNames, read_rows
from gridglot.formats.detect import detect
from gridglot.formats.text_files import open_file, text_stream

SECTIONS = {
    "links": links.beside_peers,
    "startup": processes.startup,
    "batch": processes.batch,
    "grading": processes.grading,
    "pictures": sizes.costly_pictures,
    "scaling": sizes.scaling,
    "growth": growth.growth,
    "caches": growth.caches,
    "limits": sizes.limits,
    "health": server_health.health,
}


def read_cases(path: Path) -> list[Case]:
    with open_file(path) as file:
        rows = [
            row
            for row in read_rows(text_stream(file, str(path)), ColumnNames(reads_solutions=False))[1]
            if not row.error
        ]
    return [
        Case(detect(row.puzzle).format, row.puzzle.strip(), str(row.others.get("solution") or ""))
        for row in rows
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="lists of links, as `gridglot batch` reads them")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--peers", type=Path, help="a folder with venv/ (pencilmark) and node_modules/")
    parser.add_argument("--sample", type=int, default=300, help="links for each comparison")
    parser.add_argument("--batch-rows", type=int, default=50_000)
    arguments = parser.parse_args()
    cases = [case for path in arguments.files for case in read_cases(path) if case.format != "short"]
    random.Random(1).shuffle(cases)
    options = Options(arguments.peers, arguments.sample, arguments.batch_rows)
    print(
        f"{len(cases):,} links; Python {platform.python_version()}; {os.cpu_count()} cores; {platform.platform()}"
    )
    met = True
    for name in arguments.only:
        print(f"\n{name}")
        for figure in SECTIONS[name](cases, options):
            print(figure, flush=True)
            met &= figure.met is not False
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
