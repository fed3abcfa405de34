"""A batch's results as lines of text, JSON Lines or a table."""

import csv
import re
from collections.abc import Callable, Container, Sequence
from typing import IO

from pydantic_core import to_json

from gridglot.api.describing import Description
from gridglot.batch.jobs import RowResult
from gridglot.cli.commands.converting import losses_and_warnings
from gridglot.cli.output import escape_controls, warn
from gridglot.schema import Violation

Writer = Callable[[RowResult], object]

CONVERSION_COLUMNS = ("line", "id", "text", "losses", "warnings", "error", "error_code")
DESCRIPTION_COLUMNS = ("line", "id", "text", "error", "error_code")
REPORT_COLUMNS = (
    "line",
    "id",
    "verdict",
    "violations",
    "missing",
    "unchecked",
    "notes",
    "error",
    "error_code",
    "matches_key",
    "broken",
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]++(?:\.[0-9]++)?")


def line_writer(output: IO[str], verifying: bool) -> Writer:
    """One line for each row: its link, or its verdict. A row that failed to convert leaves an empty line."""

    def write(result: RowResult) -> None:
        place = f"line {result.line}" + (f" ({_one_line(result.id)})" if result.id else "")
        if result.report:
            first = next((lines[0] for lines in result.report.sections().values()), "")
            line = "\t".join((place, result.report.verdict, _one_line(first))).rstrip()
        elif result.description:
            line = f"--- {place} ---\n{result.description}\n"
        elif result.conversion:
            line = result.conversion.text
        else:
            line = f"{place}\tfailed" if verifying else ""
        output.write(escape_controls(line) + "\n")
        if result.conversion:
            for remark in losses_and_warnings(result.conversion):
                warn(f"{place}: {remark}")
        elif result.error:
            warn(f"{place}: {result.error}")

    return write


def json_writer(output: IO[str], columns: Sequence[str]) -> Writer:
    own = {*columns, *(Description.model_fields if columns == DESCRIPTION_COLUMNS else ())}

    def write(result: RowResult) -> None:
        output.write(escape_controls(to_json(_record(result, own)).decode()) + "\n")

    return write


def table_writer(output: IO[str], separator: str, columns: Sequence[str], others: Sequence[str]) -> Writer:
    """`others` are the columns of the input that are passed through."""
    table = csv.writer(output, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    table.writerow([*columns, *(_cell(_passed_name(name, columns)) for name in others)])
    known = set(others)

    def write(result: RowResult) -> None:
        fields = dict(result) | dict(result.conversion or result.report or ()) | _added(result)
        cells = [*map(fields.get, columns[1:]), *map(result.others.get, others)]
        table.writerow([result.line, *map(_cell, cells)])
        for name in result.others.keys() - known:
            known.add(name)
            warn(
                f"line {result.line}: {name!r} is left out, since the first rows lack it; JSON Lines keeps it"
            )

    return write


def _record(result: RowResult, own: Container[str]) -> dict[str, object]:
    """Flat, so that a row has the fields that `convert`, `verify` or `describe` gives with `--json`."""
    record = result.model_dump(mode="json", exclude={"others"})
    found = record.pop("conversion", None) or record.pop("report", None) or record.pop("description", {})
    passed = {_passed_name(name, own): value for name, value in result.others.items()}
    return {**record, **passed, **found, **_added(result)}


def _passed_name(name: str, own: Container[str]) -> str:
    return f"input_{name}" if name.removeprefix("input_") in own else name


def _added(result: RowResult) -> dict[str, object]:
    """A description as text, or the kinds of rule that are broken, each once."""
    if result.description:
        return {"text": str(result.description)}
    if result.report is None:
        return {}
    return {"broken": tuple(dict.fromkeys(violation.rule for violation in result.report.violations))}


def _cell(value: object) -> str | float:
    """Text that no spreadsheet takes for a formula."""
    if isinstance(value, tuple):
        value = " | ".join(item.message if isinstance(item, Violation) else str(item) for item in value)
    if isinstance(value, bool | list | dict):
        value = to_json(value).decode()
    if isinstance(value, int | float):
        return value
    text = escape_controls("" if value is None else str(value))
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) and not _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula or text.startswith(("\t", "\n")) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())
