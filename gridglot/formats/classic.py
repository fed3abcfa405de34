"""A classic sudoku as text: one line, rows, or an .sdk, .ss or .sdm file."""

import re
from dataclasses import dataclass

from gridglot.formats.grids.tables import Table, read_tables, split_lines
from gridglot.schema.errors import GridglotError

# An .sdk header is # and one of these letters, with its text straight after.
HEADERS = {"A": "author", "D": "title", "C": "comment", "B": "date", "S": "source", "L": "level", "U": "url"}
_HEADER = re.compile(r"#([ADCBSLUNHT])(?![a-z]{2}\w*:)\s*(.*)")
_LABELLED = re.compile(
    r"[#/\s]*(title|author|rules|comment|date|source|level|url)\s*[:=]\s*(.*)", re.IGNORECASE
)
_ROW = re.compile(r"[-\d.xX*_?·|!+,;\s\u2500-\u257f]*")
_PROSE = re.compile(r"[^\W\d_]{3}")
_SECTION = re.compile(r"\[\w+\]|sep=.|`+\w*")


@dataclass(frozen=True)
class ClassicDocument:
    grids: list[Table]
    headers: dict[str, list[str]]  # by the names in HEADERS; other prose is under "prose"


def looks_like(text: str) -> bool:
    """Whether the text is meant as a grid. One with a wrong row is, so that reading it names the row."""
    rows = [
        line
        for line in text.splitlines()[:500]
        if _ROW.fullmatch(line) and re.search(r"[\d.].*[\d.]", line[:500])
    ]
    if len(rows) >= 4:
        return True
    try:
        grid = decode(text).grids[0]
    except GridglotError:
        return False
    # A short id of letters and digits can be as long as a small grid.
    letters = any(entry.isalpha() and entry not in ("x", "X") for entry in grid.entries())
    return len(grid.cells) > 9 or not letters


def decode(text: str) -> ClassicDocument:
    headers: dict[str, list[str]] = {}
    numbered = {}
    for number, line in split_lines(text):
        # The pencil marks that may end an .sdk file are the program's own notes.
        if line.strip().lower() == "[pencilmarks]":
            headers["pencil marks"] = ["yes"]
            break
        if found := _LABELLED.match(line):
            headers.setdefault(found[1].lower(), []).append(found[2].strip())
        elif found := _HEADER.match(line):
            headers.setdefault(HEADERS.get(found[1], found[1]), []).append(found[2].strip())
        elif not _SECTION.fullmatch(line.strip()):
            numbered[number] = line
    # Headers become empty lines, so that messages give the right line numbers.
    body = "\n".join(numbered.get(n, "") for n in range(1, max(numbered, default=0) + 1))
    grids = read_tables(body)
    if len(grids[0].cells) == 3:  # no sudoku is so small: these are the rows of a faulty 9 x 9 grid
        grids = read_tables(body, 9)
    places = {place for grid in grids for place in grid.places}
    prose = [
        line.strip("#/% \t,;")
        for n, line in numbered.items()
        if f"line {n}" not in places and _is_prose(line)
    ]
    return ClassicDocument(grids, headers | ({"prose": prose} if prose else {}))


def _is_prose(line: str) -> bool:
    return bool(_PROSE.search(line)) and not re.search(r"[\w.]{81}", line)


def encode(rows: list[list[int | None]], headers: list[tuple[str, str]] | None = None) -> str:
    """One line, or with headers (even none) an .sdk file. Numbers above 9 need separators."""
    gap = "" if len(rows) <= 9 else " "
    lines = [gap.join("." if digit is None else str(digit) for digit in row) for row in rows]
    if headers is None:
        return gap.join(lines)
    letters = {name: letter for letter, name in HEADERS.items()}
    return "\n".join(
        [*(f"#{letters[name]}{line}" for name, text in headers for line in text.splitlines()), *lines]
    )
