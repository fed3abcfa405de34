import io
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing, nullcontext
from enum import StrEnum
from functools import partial
from pathlib import Path
from time import monotonic
from typing import IO, Annotated, cast

from typer import Argument, Option

from gridglot.batch.jobs import Loader, RowResult, convert_row, describe_row, verify_row
from gridglot.batch.rows import ColumnNames, read_rows
from gridglot.batch.running import run_batch
from gridglot.cli.arguments import Alphabet, LastWins, Output, ReadOptions
from gridglot.cli.batch_output import (
    CONVERSION_COLUMNS,
    DESCRIPTION_COLUMNS,
    REPORT_COLUMNS,
    Writer,
    json_writer,
    line_writer,
    table_writer,
)
from gridglot.cli.commands.converting import TO, Document, Edit, Solve, Strict
from gridglot.cli.output import REFUSED, text_output, warn
from gridglot.cli.progress import progress
from gridglot.formats.registry import target_named
from gridglot.formats.text_files import file_name, open_file, text_stream
from gridglot.schema import GridglotError
from gridglot.verification import Verdict

_FAILED = "failed"
# Worst first: the batch exits with the code of its worst row.
_EXIT_CODES = {_FAILED: REFUSED} | {
    verdict.value: verdict.exit_code for verdict in (Verdict.INVALID, Verdict.INCOMPLETE, Verdict.UNPROVEN)
}


class OutputFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"


_SUFFIXES = {f".{output_format}": output_format for output_format in OutputFormat} | {
    ".json": OutputFormat.JSONL,
    ".ndjson": OutputFormat.JSONL,
}


def batch_command(
    file: Annotated[Path, Argument(metavar="FILE", help="A list of links or grids, JSON or CSV; or -.")],
    reading: ReadOptions,
    to: Annotated[str | None, TO] = None,
    verify: Annotated[bool, Option("--verify", help="Check each row's solution.")] = False,
    describe: Annotated[bool, Option("--describe", help="Put each puzzle into words.")] = False,
    output: Output = None,
    output_format: Annotated[
        OutputFormat | None,
        Option("--format", help="How results are written. It follows the output's suffix."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Write JSON Lines.")] = False,
    puzzle_column: Annotated[str | None, Option(metavar="NAME", help="Where the puzzles are.")] = None,
    solution_column: Annotated[str | None, Option(metavar="NAME", help="Where the solutions are.")] = None,
    id_column: Annotated[str | None, Option(metavar="NAME", help="What to call each row by.")] = None,
    ruleset_column: Annotated[
        str | None, Option(metavar="NAME", help="Where each row's rule set is.")
    ] = None,
    own_solutions: Annotated[
        bool, Option("--own-solutions", help="Check each link's own solution, whatever else a row holds.")
    ] = False,
    last_wins: LastWins = False,
    workers: Annotated[
        int | None,
        Option("--jobs", "-j", metavar="N", min=1, max=256, help="Processes; one a core if left out."),
    ] = None,
    strict: Strict = False,
    solve: Solve = False,
    edit: Edit = False,
    document: Document = False,
    alphabet: Alphabet = None,
    show_solution: Annotated[
        bool, Option("--show-solution", help="Describe the link's own answer too.")
    ] = False,
    show_fogged: Annotated[
        bool, Option("--show-fogged", help="Describe the clues that fog hides too.")
    ] = False,
) -> int:
    """Convert, verify or describe many puzzles.

    Results keep the order of the rows, and a bad row stops nothing. The exit code is 2 if a row failed, and
    otherwise that of the worst verdict.

    \b
    Examples:
      gridglot batch links.txt --to penpa -o penpa.txt
      gridglot batch answers.csv --verify --solution-column reply -o verdicts.csv
    """
    if [to is not None, verify, describe].count(True) != 1:
        raise GridglotError("say what to do with the rows: one of --to FORMAT, --verify and --describe")
    if solution_column and not verify:
        raise GridglotError("--solution-column is read only by --verify; leave it out")
    if output and output.exists() and file.exists() and output.is_file() and output.samefile(file):
        raise GridglotError(f"the results would replace {file_name(file)}; name another output")
    if solution_column and own_solutions:
        raise GridglotError("--own-solutions checks no column; leave it out, or --solution-column")
    loader = Loader(reading.options(), file.parent)
    if as_json:
        output_format = OutputFormat.JSONL
    elif output and not output_format:
        output_format = _SUFFIXES.get(output.suffix.lower())
    fields: tuple[str, ...] = CONVERSION_COLUMNS
    if describe:
        fields = DESCRIPTION_COLUMNS
        job = partial(describe_row, loader=loader, show_solution=show_solution, show_fogged=show_fogged)
        output_format = output_format or OutputFormat.JSONL
    elif to is None:
        fields = REPORT_COLUMNS
        job = partial(verify_row, loader=loader, alphabet=alphabet, last_wins=last_wins)
    else:
        target, mode = target_named(to), "edit" if edit else "solve"
        job = partial(
            convert_row,
            to=target.name,
            strict=strict,
            solve=solve,
            penpa_mode=mode,
            document=document,
            loader=loader,
        )
        if (document or not target.is_one_line) and output_format in (None, OutputFormat.TEXT):
            output_format = OutputFormat.JSONL  # these results do not fit on a line each
    asked = ColumnNames(
        puzzle_column, solution_column, id_column, verify and not own_solutions, ruleset_column
    )
    start, piped = monotonic(), str(file) == "-"
    with nullcontext(cast(io.BufferedReader, sys.stdin.buffer)) if piped else open_file(file) as data:
        text = text_stream(data, "the standard input" if piped else file_name(file))
        columns, rows = read_rows(text, asked)
        _report_columns(columns)
        with text_output(output) as out, closing(run_batch(rows, job, workers)) as results:
            counts = _write_all(
                results,
                _writer(out, output_format, fields, columns),
                _fraction_read(file, data),
                not out.isatty(),
            )
    warn(f"{_summary(counts)} in {monotonic() - start:.1f} s")
    return next((code for outcome, code in _EXIT_CODES.items() if counts[outcome]), 0)


def _report_columns(columns: ColumnNames) -> None:
    if columns.puzzle:
        solutions = f", and solutions from {columns.solution!r}" if columns.solution else ""
        rulesets = f", and rule sets from {columns.ruleset!r}" if columns.ruleset else ""
        warn(f"reading puzzles from {columns.puzzle!r}{solutions}{rulesets}")


def _writer(
    output: IO[str], output_format: OutputFormat | None, fields: tuple[str, ...], columns: ColumnNames
) -> Writer:
    if output_format in (OutputFormat.CSV, OutputFormat.TSV):
        separator = "," if output_format is OutputFormat.CSV else "\t"
        return table_writer(output, separator, fields, columns.others)
    if output_format is OutputFormat.JSONL:
        return json_writer(output, fields)
    return line_writer(output, verifying=fields == REPORT_COLUMNS)


def _fraction_read(file: Path, data: io.BufferedReader) -> Callable[[], float | None]:
    size = file.stat().st_size if file.is_file() and data.seekable() else 0
    return lambda: data.tell() / size if size else None


def _write_all(
    results: Iterable[RowResult], write: Writer, fraction: Callable[[], float | None], show_progress: bool
) -> Counter[str]:
    counts: Counter[str] = Counter()
    with progress(show_progress) as update:
        for result in results:
            write(result)
            counts[_outcome(result)] += 1
            update(_summary(counts), fraction())
    if not counts:
        raise GridglotError("the batch has no rows; check the file")
    return counts


def _outcome(result: RowResult) -> str:
    if result.description:
        return "described"
    if result.conversion:
        return "converted with losses" if result.conversion.losses else "converted"
    return result.report.verdict.value if result.report else _FAILED


def _summary(counts: Counter[str]) -> str:
    total = counts.total()
    parts = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.most_common())
    return f"{total:,} {'row' if total == 1 else 'rows'}" + (f": {parts}" if parts else "")
