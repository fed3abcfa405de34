"""A batch's results as lines of text, JSON Lines or a table."""

import csv
from collections.abc import Callable
from typing import IO

from pydantic_core import to_json

from gridglot.batch.running import RowResult
from gridglot.cli.commands.converting import losses_and_warnings
from gridglot.cli.output import escape_controls, warn
from gridglot.schema import Violation

Writer = Callable[[RowResult], object]

_CONVERSION_COLUMNS = ("line", "id", "text", "losses", "warnings", "error")
_REPORT_COLUMNS = ("line", "id", "verdict", "violations", "missing", "unchecked", "notes", "error")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def line_writer(output: IO[str], verifying: bool) -> Writer:
    """One line for each row: its link, or its verdict. A row that failed to convert leaves an empty line."""

    def write(result: RowResult) -> None:
        place = f"line {result.line}" + (f" ({_one_line(result.id)})" if result.id else "")
        if result.report:
            first = next((lines[0] for lines in result.report.sections().values()), "")
            line = "\t".join((place, result.report.verdict, _one_line(first))).rstrip()
        elif result.conversion:
            line = result.conversion.text
        else:
            line = f"{place}\tfailed" if verifying else ""
        output.write(escape_controls(line) + "\n")
        for remark in (
            losses_and_warnings(result.conversion) if result.conversion else filter(None, [result.error])
        ):
            warn(f"{place}: {remark}")

    return write


def json_writer(output: IO[str]) -> Writer:
    def write(result: RowResult) -> None:
        output.write(escape_controls(to_json(_record(result)).decode()) + "\n")

    return write


def table_writer(output: IO[str], separator: str, verifying: bool) -> Writer:
    columns = _REPORT_COLUMNS if verifying else _CONVERSION_COLUMNS
    table = csv.writer(output, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(columns)

    def write(result: RowResult) -> None:
        fields = dict(result) | dict(result.conversion or result.report or ())
        table.writerow([result.line, *(_cell(fields.get(name, "")) for name in columns[1:])])

    return write


def _record(result: RowResult) -> dict[str, object]:
    """Flat, so that a row has the fields that `convert --json` or `verify --json` gives."""
    record = result.model_dump(mode="json")
    found = record.pop("conversion", None) or record.pop("report", {})
    return {**record, **found}


def _cell(value: object) -> str:
    """Text that no spreadsheet takes for a formula."""
    if isinstance(value, tuple):
        value = " | ".join(item.message if isinstance(item, Violation) else str(item) for item in value)
    text = escape_controls(str(value))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\n")) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())
