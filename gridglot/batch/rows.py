"""The rows of a batch: a list of links, JSON Lines, or a table with a header. One row is in memory at a time."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.text_files import check_length
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_INPUT

# The names that are looked for, best first: a table's "puzzle" may be a title when it also has a "link".
PUZZLE_COLUMNS = (
    *("input", "link", "url", "puzzle link", "puzzle url", "encoded puzzle", "sudokupad url"),
    *("links", "puzzle", "puzzles", "quizzes", "question"),
)
SOLUTION_COLUMNS = ("solution", "solutions", "answer", "answers", "response")
ID_COLUMNS = ("id", "puzzle id", "name", "title")

_HEAD_LINES = 20  # how far down the header may be
_NOT_ROWS = ("#", "// ", "```")
_SEPARATORS = ",;\t|"
_WITH_ANSWER = re.compile(r"([^\s,;|]{16,}+)[\s,;|]++([0-9.]{16,}+)\s*+")
_TABLE_ROW = re.compile(
    r"(?:^|[,;\t])\"?(?:https?://[^\s,;]++|[0-9.]{16,}+)\"?[,;\t]++[^\s,;]|[,;]\"?https?://"
)


class Row(NamedTuple):
    line: int
    puzzle: str = ""
    solution: str | None = (
        None  # None where the file has no solutions, and empty where only this row has none
    )
    id: str = ""
    error: str = ""


@dataclass(frozen=True)
class Columns:
    """The names of the columns or keys to read. One that is left out is looked for under its usual names."""

    puzzle: str | None = None
    solution: str | None = None
    id: str | None = None
    reads_solutions: bool = True

    def puzzle_among(self, names: Iterable[str]) -> str | None:
        return next(iter(_matching(names, self.puzzle, PUZZLE_COLUMNS)), None)

    def among(self, names: list[str]) -> "Columns":
        """As a file with these columns spells them."""
        listed = excerpt(", ".join(names), 200)
        for wanted in (self.puzzle, self.solution, self.id):
            if wanted and not _matching(names, wanted, ()):
                raise GridglotError(f"there is no column {excerpt(wanted)!r}; choose from {listed}")
        puzzle = self.puzzle_among(names)
        if puzzle is None:
            raise GridglotError(
                f"no column is known to hold the puzzles; name one of {listed} with --puzzle-column"
            )
        solutions = _matching(names, self.solution, SOLUTION_COLUMNS) if self.reads_solutions else []
        if len(solutions) > 1:
            raise GridglotError(
                f"both {solutions[0]!r} and {solutions[1]!r} may hold the solutions; name one with --solution-column"
            )
        if names.count(puzzle) > 1:
            raise GridglotError(f"two columns are called {excerpt(puzzle)!r}; rename one of them")
        ids = _matching(names, self.id, ID_COLUMNS)
        return Columns(puzzle, next(iter(solutions), None), next(iter(ids), None))


def read_rows(stream: TextIO, columns: Columns) -> tuple[Columns, Iterator[Row]]:
    """The columns that were found, and the rows. A row that cannot be read comes with its `error`."""
    lines = _lines(stream)
    head = list(islice((line for line in lines if line[1].strip()), 1))
    head += islice(lines, _HEAD_LINES)
    if not head:
        raise GridglotError("the batch is empty; give a file with a link on each line, JSON Lines or CSV")
    if head[0][1].strip() in ("[", "{") or re.match(r"\s*\[\s*[{\"]", head[0][1]):
        raise GridglotError("the batch is one JSON document; give JSON Lines, with one object on each line")
    if keys := _record_keys(head, columns):
        found = columns.among(keys)
        return found, _each(chain(head, lines), lambda number, text: _record(number, text, columns, found))
    for index, (_, text) in enumerate(head):
        for separator in _SEPARATORS:
            names = [name.strip() for name in _fields(text, separator)]
            if columns.puzzle_among(names) and (len(names) > 1 or separator == _SEPARATORS[-1]):
                found, rest = columns.among(names), chain(head[index + 1 :], lines)
                return found, _table(rest, separator, names, found) if names[1:] else _each(rest, _listed)
    _refuse_table(head, columns)
    return Columns(), _each(chain(head, lines), _listed)


def _matching(names: Iterable[str], wanted: str | None, usual: tuple[str, ...]) -> list[str]:
    plain = [(_plain_name(name), name) for name in names]
    return [
        name for key in ([_plain_name(wanted)] if wanted else usual) for known, name in plain if known == key
    ]


def _plain_name(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name[:100].strip("# \ufeff").casefold()))


def _lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines. Of one that is over the limit, only enough is kept to show that it is."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_INPUT + 2), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_INPUT)
        yield number, line.lstrip("\ufeff").rstrip("\x1a")


def _each(lines: Iterable[tuple[int, str]], read: Callable[[int, str], Row]) -> Iterator[Row]:
    for number, text in lines:
        if not text.strip() or text.startswith(_NOT_ROWS):
            continue
        try:
            check_length(text.rstrip("\n"), "the line")
            yield read(number, text)
        except GridglotError as error:
            yield Row(number, error=str(error))


def _listed(number: int, text: str) -> Row:
    pair = _WITH_ANSWER.fullmatch(text)
    return Row(number, pair[1], pair[2]) if pair else Row(number, text)


def _record_keys(head: list[tuple[int, str]], columns: Columns) -> list[str]:
    """The keys of the first lines, if those are JSON objects that hold puzzles and are not puzzles themselves."""
    keys: dict[str, Any] = {}
    for _, text in head:
        with suppress(GridglotError):
            if text.lstrip().startswith("{"):
                keys |= parse_json(text)
    shapes = (("grid", list | dict), ("cells", list), ("formatVersion", str))
    documents = any(isinstance(keys.get(key), shape) for key, shape in shapes)
    return [] if documents and not columns.puzzle else list(keys)


def _record(number: int, text: str, asked: Columns, found: Columns) -> Row:
    record = parse_json(text, "the line")
    if not isinstance(record, dict):
        raise GridglotError("the line is not a JSON object")
    if found.solution is None and asked.reads_solutions and _matching(record, None, SOLUTION_COLUMNS):
        found = asked.among(list(record))  # the first lines had no solutions, but this one has
    return _row(number, record, found)


def _row(number: int, record: dict[str, Any], columns: Columns) -> Row:
    def entry(name: str | None) -> str:
        value = record.get(name) if name else None
        return value if isinstance(value, str) else "" if value is None else compact_json(value)

    puzzle = entry(columns.puzzle)
    error = "" if puzzle.strip() else f"the row has nothing under {columns.puzzle!r}"
    return Row(
        number,
        puzzle,
        entry(columns.solution) if columns.solution else None,
        entry(columns.id).strip(),
        error,
    )


def _fields(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _table(
    lines: Iterator[tuple[int, str]], separator: str, names: list[str], columns: Columns
) -> Iterator[Row]:
    first = next(lines, None)
    if first is None:
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_INPUT))
    texts = (text for _, text in chain([first], lines))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = first[0] + reader.line_num
        try:
            fields = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = first[0] + reader.line_num - 1
            yield Row(
                number,
                error=f"the row, which runs to line {last}, has a stray quote or is too long ({error})",
            )
            continue
        if any(field.strip() for field in fields[len(names) :]):
            yield Row(
                number, error=f"the row has more cells than the header; quote a cell that holds {separator!r}"
            )
        elif any(field.strip(" -:`") for field in fields) and [field.strip() for field in fields] != names:
            yield _row(number, dict(zip(names, fields, strict=False)), columns)


def _refuse_table(head: list[tuple[int, str]], columns: Columns) -> None:
    """Read as a list, a table would have its other columns ignored without a word."""
    named = columns.puzzle or columns.solution or columns.id
    tabular = (
        text
        for _, text in head
        if not text.startswith(("{", *_NOT_ROWS)) and not _WITH_ANSWER.fullmatch(text)
    )
    if named or any(map(_TABLE_ROW.search, tabular)):
        wanted = repr(excerpt(columns.puzzle)) if columns.puzzle else '"link" or "puzzle"'
        raise GridglotError(
            f"no header has a column {wanted} (line {head[0][0]} is {excerpt(head[0][1])!r}); "
            "add a header, or name the column with --puzzle-column"
        )
