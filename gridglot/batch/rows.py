"""The rows of a batch: a list, JSON Lines or a table, which are streamed, or a JSON array or grids in rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from gridglot.batch.collections import is_in_rows, split_collection
from gridglot.batch.columns import ColumnNames, Record, answer_columns, looks_like_puzzle, text_in
from gridglot.formats.grids.lines import TextLine
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.solutions.replies import could_be_answer
from gridglot.formats.text_files import check_length
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_DECODED, MAX_INPUT, over_limit

__all__ = ["ColumnNames", "Row", "read_rows"]

_HEAD_LINES = 20  # the form of the file and its columns are told from so many
_NOT_ROWS = ("#", "// ", "```", "sep=")
_SEPARATORS = ",;\t|"
_FIRST_WORD = re.compile(r"\s*+([^\s,;|{\[]{6,}+)[\s,;|]++(.*)", re.DOTALL)
# Before a grid with empty cells, such a word is the grid's name and no SudokuPad id.
_ID_AND_ANSWER = r"(?s)\s*+(?=\S*[a-wyz])(?=\S*[0-9/])[\w/-]++(?![\s,;|]++(?=[0-9.]{16})[1-9]*+[0.]).*"


class Row(NamedTuple):
    line: int  # in a JSON array, the number of the item
    puzzle: str = ""
    solution: str | None = None  # None where the file has no solutions; empty where only this row has none
    id: str = ""
    error: str = ""
    ruleset: str = ""
    others: Mapping[str, Any] = {}


# A row's number, and its cells by name or else what is wrong with it.
_Entry = tuple[int, Record | str]


def read_rows(stream: TextIO, columns: ColumnNames) -> tuple[ColumnNames, Iterator[Row]]:
    """The columns that were found, and the rows. A row that cannot be read comes with its `error`."""
    rest = _lines(stream)
    head = list(islice((line for line in rest if line.text.strip()), 1))
    head += islice(rest, _HEAD_LINES)
    if not head:
        raise GridglotError("the batch is empty; give a file with a link on each line, JSON Lines or CSV")
    lines, written = chain(head, rest), list(_written(head))
    if written and _is_one_document(written):
        return _from_document(parse_json(_whole(lines), "the batch"), columns)
    if any(_is_record(_parsed(line.text), columns) for line in written):
        return _from_records(map(_json_entry, _written(lines)), columns)
    if header := _header(head, columns):
        index, separator, names = header
        body = chain(head[index:], rest)
        if len(names) > 1:
            return _from_records(_table(body, separator, names), columns, names)
        return ColumnNames(names[0]), (_listed(line, columns) for line in _written(body))
    if named := columns.puzzle or columns.solution or columns.id or columns.ruleset:
        raise GridglotError(
            f"no header has a column {excerpt(named)!r}; add a header, or leave the option out"
        )
    if is_in_rows("".join(line.text for line in head)):
        parts = split_collection(_whole(lines), pairs=columns.reads_solutions)
        return ColumnNames(), (Row(part.line, part.puzzle, part.solution, part.title) for part in parts)
    return ColumnNames(), (_listed(line, columns) for line in _written(lines))


def _lines(stream: TextIO) -> Iterator[TextLine]:
    """Of a line that is over the limit, only enough is kept to show that it is."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_DECODED + 2), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_INPUT)
        yield TextLine(number, line.lstrip("\ufeff").rstrip("\x1a"))


def _written(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    return (line for line in lines if line.text.strip() and not line.text.startswith(_NOT_ROWS))


def _whole(lines: Iterable[TextLine]) -> str:
    parts, size, last = [], 0, 0
    for number, text in lines:
        parts.append("\n" * (number - last - 1) + ("\n" if text.startswith("```") else text))
        size, last = size + len(text), number
        if size > MAX_DECODED:
            raise over_limit("a batch that has no row on each line", MAX_DECODED, "characters")
    return "".join(parts)


def _listed(line: TextLine, columns: ColumnNames) -> Row:
    """A puzzle, and perhaps its answer."""
    try:
        check_length(line.text.rstrip("\n"), "the line")
    except GridglotError as error:
        return Row(line.number, error=str(error))
    pair = _FIRST_WORD.fullmatch(line.text)
    is_puzzle = pair and (looks_like_puzzle(pair[1]) or re.fullmatch(_ID_AND_ANSWER, line.text))
    if pair and is_puzzle and could_be_answer(pair[2]) and not _is_one_grid(line.text):
        return Row(line.number, pair[1], pair[2].strip() if columns.reads_solutions else None)
    return Row(line.number, line.text)


def _is_one_grid(text: str) -> bool:
    """Such as sixteen rows of sixteen, side by side."""
    words = text.split()
    return len(words) == len(words[0]) and len(set(map(len, words))) == 1


def _parsed(text: str) -> Any:
    with suppress(GridglotError):
        return parse_json(text) if text.lstrip().startswith(("{", "[")) else None
    return None


def _is_one_document(head: list[TextLine]) -> bool:
    """A JSON array of rows, or an object round one, rather than a document on each line."""
    first = head[0].text.strip()
    if len(head) > 1:
        starts = re.fullmatch(r'\[(?:\s*+[{"].*+)?|\{(?:\s*+"[^"]*+"\s*+:\s*+\[\s*+\{?)?', first)
        return bool(starts) and _parsed(first) is None
    return bool(re.match(r'\[\s*+[{"\[\]]', first)) or _listed_rows(_parsed(first)) is not None


def _listed_rows(data: Any) -> list[Any] | None:
    if isinstance(data, dict):
        keys = ("rows", "data", "puzzles", "items", "examples", "results", "records")
        return next((data[key] for key in keys if isinstance(data.get(key), list)), None)
    is_grid = isinstance(data, list) and any(isinstance(row, list) and int in map(type, row) for row in data)
    return data if isinstance(data, list) and not is_grid else None


def _from_document(data: Any, columns: ColumnNames) -> tuple[ColumnNames, Iterator[Row]]:
    listed = _listed_rows(data)
    items = [data] if listed is None else listed
    if any(_is_record(item, columns) for item in items[:_HEAD_LINES]):
        entries = (item if isinstance(item, dict) else "the item is not a JSON object" for item in items)
        return _from_records(enumerate(entries, 1), columns)
    if items and all(isinstance(item, list) and item and looks_like_puzzle(str(item[0])) for item in items):
        names = _numbered(max(map(len, items)))
        return _from_records(
            enumerate((dict(zip(names, item, strict=False)) for item in items), 1), columns, names
        )
    texts = (item if isinstance(item, str) else compact_json(item) for item in items)
    return ColumnNames(), (_listed(TextLine(number, text), columns) for number, text in enumerate(texts, 1))


def _is_record(data: Any, columns: ColumnNames) -> bool:
    """Whether it is an object that holds a puzzle, and is not a puzzle itself."""
    if not isinstance(data, dict):
        return False
    shapes = (("grid", list | dict), ("cells", list), ("formatVersion", str), ("kind", list))
    return bool(columns.puzzle) or not any(isinstance(data.get(key), shape) for key, shape in shapes)


def _json_entry(line: TextLine) -> _Entry:
    try:
        check_length(line.text.rstrip("\n"), "the line")
        record = parse_json(line.text, "the line")
    except GridglotError as error:
        return line.number, str(error)
    return line.number, record if isinstance(record, dict) else "the line is not a JSON object"


def _from_records(
    entries: Iterator[_Entry], asked: ColumnNames, names: list[str] | None = None
) -> tuple[ColumnNames, Iterator[Row]]:
    head = list(islice(entries, _HEAD_LINES))
    sample = [record for _, record in head if not isinstance(record, str)]
    names = names or list(dict.fromkeys(key for record in sample for key in record))
    found = asked.among(names, sample, has_header=names != _numbered(len(names)))
    return found, (_row(number, record, found) for number, record in chain(head, entries))


def _row(number: int, record: Record | str, columns: ColumnNames) -> Row:
    if isinstance(record, str):
        return Row(number, error=record)
    taken = (columns.puzzle, columns.solution, columns.id, columns.ruleset)
    others = {name: value for name, value in record.items() if name not in taken}
    puzzle = text_in(record, columns.puzzle)
    error = "" if puzzle.strip() else f"the row has nothing under {columns.puzzle!r}"
    solution = text_in(record, columns.solution) if columns.solution else None
    # The first rows had no answers, but this one may.
    if solution is None and columns.reads_solutions and (late := answer_columns(others, [record])):
        solution = text_in(record, late[0])
        if len(late) > 1:
            error = f"both {late[0]!r} and {late[1]!r} may hold the solution; name one with --solution-column"
    row_id, ruleset = text_in(record, columns.id).strip(), text_in(record, columns.ruleset).strip()
    return Row(number, puzzle, solution, row_id, error, ruleset, others)


def _header(head: list[TextLine], columns: ColumnNames) -> tuple[int, str, list[str]] | None:
    """Where a table's rows start, its separator, and the names of its columns, which may be only numbers."""
    for index, (_, text) in enumerate(head):
        for separator in _SEPARATORS:
            names = _fields(text, separator)
            is_header = columns.puzzle_among(names) and not any(map(looks_like_puzzle, names))
            if is_header and (len(names) > 1 or separator == _SEPARATORS[-1]):
                return index + 1, separator, _distinct(names)
    for separator in _SEPARATORS:
        table = [
            _fields(text, separator) if not text.startswith((*_NOT_ROWS, "{")) else [] for _, text in head
        ]
        filled = [index for index, fields in enumerate(table) if any(map(looks_like_puzzle, fields))]
        widths = {len(table[index]) for index in filled}
        if not filled or min(widths) < 2:
            continue
        above = next((fields for fields in reversed(table[: filled[0]]) if "".join(fields).strip("-:")), [])
        if len(above) in widths and sum(map(bool, above)) > 1:
            return filled[0], separator, _distinct(above)
        first = next(index for index, fields in enumerate(table) if len(fields) >= min(widths))
        return first, separator, _numbered(max(widths))
    return None


def _numbered(count: int) -> list[str]:
    return [f"column {number}" for number in range(1, count + 1)]


def _distinct(names: list[str]) -> list[str]:
    return [name or number for name, number in zip(names, _numbered(len(names)), strict=True)]


def _fields(line: str, separator: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_INPUT))
    with suppress(csv.Error):
        return [
            field.strip() for field in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        ]
    return []


def _table(lines: Iterator[TextLine], separator: str, names: list[str]) -> Iterator[_Entry]:
    first = next(lines, None)
    if first is None:
        return
    texts = (line.text for line in chain([first], lines))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    unnamed = set(_numbered(len(names)))
    while True:
        number = first.number + reader.line_num
        try:
            fields = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = first.number + reader.line_num - 1
            yield number, f"the row, which runs to line {last}, has a stray quote or is too long ({error})"
            continue
        is_comment = len(fields) == 1 and fields[0].startswith(_NOT_ROWS)
        if (
            is_comment
            or not "".join(fields).strip(" -:`")
            or _distinct([f.strip() for f in fields[: len(names)]]) == names
        ):
            continue
        if any(field.strip() for field in fields[len(names) :]):
            yield number, f"the row has more cells than the header; quote a cell that holds {separator!r}"
        else:
            cells = zip(names, fields, strict=False)
            yield number, {name: field for name, field in cells if field.strip() or name not in unnamed}
