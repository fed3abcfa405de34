"""A classic sudoku as text: one line, rows, a grid of candidates, or an .sdk, .ss, .sdm or .sdx file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from gridglot.formats.grids.lines import TextLine, split_lines, without_markup
from gridglot.formats.grids.runs import BLANKS, LETTERS
from gridglot.formats.grids.sizes import square_size
from gridglot.formats.grids.tables import Table, find_tables
from gridglot.formats.solutions.digits import read_digits
from gridglot.schema import Cell

# An .sdk header is # and one of these letters, with its text straight after.
HEADERS = {"A": "author", "D": "title", "C": "comment", "B": "date", "S": "source", "L": "level", "U": "url"}
_HEADER = re.compile(r"#(?!DIV/|N/A|[A-Z]++[!?](?:[,;\t]|$))([ADCBSLUNHT])(?![a-z]{2}\w*:)\s*(.*)")
_LABELLED = re.compile(
    r"[#/\s]*+(title|author|rules|comment|date|source|level|url|alphabet)\s*+[:=]\s*(.*)", re.IGNORECASE
)
_SECTION = re.compile(r"\[[A-Za-z]+\]|sep=.|`+\w*")
_CELLS = re.compile(r"(?:[-0-9.,;|_*+\"\[\]()\s]|null|None){8,}+|\b[Rr]ow ?[0-9]++|\bnull\b|\bNone\b")
_RULE_WORDS = re.compile(
    r"\b(?:must|cannot|not|no|repeat|differ|sums?|anti|knight|diagonal|adjacent|consecutive)", re.I
)


@dataclass(frozen=True)
class ClassicDocument:
    grids: list[Table]
    candidates: dict[Cell, tuple[str, ...]]  # of the cells that list several, which are empty in `grids`
    headers: dict[str, list[str]]  # by the names in HEADERS; other prose is under "prose"


def looks_like(text: str) -> bool:
    """Whether the text is meant as a grid. One with a wrong row is, so that reading it names the row."""
    if square_size(_parts(text)[1]) is None:
        return False
    # A short id or a file's path can be as long as a grid.
    is_id = re.fullmatch(r"[\w/-]{,80}", text.strip()) and re.search("[a-wyzA-WYZ]", text)
    is_path = re.fullmatch(r"[^\s<]++", text.strip()) and re.search(r"[/\\][a-wyzA-WYZ][a-wyz]{2}", text)
    return not (is_id or (is_path and not re.search(r"[0-9.]{16}", text)))


def decode(text: str) -> ClassicDocument:
    headers, lines = _parts(text)
    size = square_size(lines) or 9
    tables = find_tables(lines, size, size, required=True)
    prose = list(_prose(lines, tables))
    if prose and "title" not in headers:
        headers["title"] = ["" if _RULE_WORDS.search(prose[0]) else prose.pop(0)]
    alphabet = headers.pop("alphabet", [None])[0] or _alphabet(tables[0])
    candidates = {
        Cell(r, c): tuple(entry)
        for r, row in enumerate(tables[-1].cells, 1)
        for c, entry in enumerate(row, 1)
        if _lists_candidates(entry, size)
    }
    return ClassicDocument(
        [_plain(table, alphabet) for table in tables], candidates, headers | {"prose": prose}
    )


def _parts(text: str) -> tuple[dict[str, list[str]], list[TextLine]]:
    """The headers, and the other lines."""
    headers: dict[str, list[str]] = {}
    lines = []
    for line in split_lines(text):
        # The pencil marks that may end an .sdk file are the program's own notes.
        if line.text.strip().lower() == "[pencilmarks]":
            headers["pencil marks"] = ["yes"]
            break
        if found := _LABELLED.match(line.text):
            headers.setdefault(found[1].lower(), []).append(found[2].strip())
        elif found := _HEADER.match(line.text):
            headers.setdefault(HEADERS.get(found[1], found[1]), []).append(found[2].strip())
        elif not _SECTION.fullmatch(line.text.strip()):
            lines.append(line)
    return headers, lines


def _prose(lines: list[TextLine], tables: list[Table]) -> Iterator[str]:
    """The words round the grids, also on a grid's own lines, since they may state a rule."""
    taken = {number: table for table in tables for number in table.lines}
    lettered = any(entry.isalpha() and entry.lower() not in BLANKS for entry in tables[0].entries())
    for number, text in lines:
        if re.search(r"\\[a-z]|</", text):
            text = " ".join(line.text for line in without_markup([TextLine(number, text)]))
        if number in taken:
            text = _CELLS.sub(lambda cells: ". " if cells[0].startswith(". ") else " ", text)
        if LETTERS.search(text) and not (lettered and number in taken):
            yield " ".join(text.strip("#/% \t,;:=").split())


def _alphabet(table: Table) -> str | None:
    """0 is a digit and not an empty cell if it never repeats, and the highest digit is absent."""
    size, entries = len(table.cells), {entry.upper() for entry in table.entries()}
    signs = ("0123456789" + ascii_uppercase)[: size + 1]
    lines = (*table.cells, *zip(*table.cells, strict=True))
    if "0" not in entries or signs[-1] in entries:
        return None
    is_blank = any(line.count("0") > 1 for line in lines)
    if size > 9 and entries.intersection(signs[10:]):
        return signs[1:] if is_blank else signs[:-1]
    if size <= 9 and not is_blank and not entries.isdisjoint(BLANKS):
        raise table.fault(
            "0",
            f"which may be a digit or an empty cell; write the digits as 1 to {size}, and . for an empty cell",
        )
    return None


def _plain(table: Table, alphabet: str | None) -> Table:
    """Without candidates, and with numbers for an alphabet's signs."""
    size = len(table.cells)
    if alphabet:
        cells = [
            [str(digit or ".") for digit in row] for row in read_digits(table, range(1, size + 1), alphabet)
        ]
    else:
        cells = [["." if _lists_candidates(entry, size) else entry for entry in row] for row in table.cells]
    return table._replace(cells=cells)


def _lists_candidates(entry: str, size: int) -> bool:
    """Such as "238": digits of the grid, rising."""
    return size <= 9 and len(entry) > 1 and "".join(d for d in "123456789"[:size] if d in entry) == entry


def encode(rows: list[list[int | None]], headers: list[tuple[str, str]] | None = None) -> str:
    """One line, or with headers (even none) an .sdk file. Numbers above 9 need separators."""
    gap = "" if len(rows) <= 9 else " "
    lines = [gap.join("." if digit is None else str(digit) for digit in row) for row in rows]
    if headers is None:
        return gap.join(lines)
    letters = {name: letter for letter, name in HEADERS.items()}
    heads = [_header_line(letters[name], line) for name, text in headers for line in text.splitlines()]
    return "\n".join([*heads, *lines])


def _header_line(letter: str, text: str) -> str:
    """A space keeps a title such as "ate: 1" from reading as the label "Date:"."""
    line = f"#{letter}{text}"
    return line if _HEADER.match(line) else f"#{letter} {text}"
