"""What a batch does with one row."""

from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from gridglot.api.converting import Conversion, convert
from gridglot.api.describing import Description, describe
from gridglot.api.loading import LoadOptions, load
from gridglot.api.verifying import verify
from gridglot.batch.rows import Row
from gridglot.reading.converters import refusing
from gridglot.reading.solutions import answer_beside_link
from gridglot.recognition.rulesets import RuleSet, find_ruleset, parse_ruleset
from gridglot.schema import Puzzle
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.errors import GridglotError
from gridglot.verification import Report

_KEPT_PUZZLES = 256
_KEPT_CHARACTERS = 4_000_000  # of their texts, which bounds the memory that they take


class RowResult(Model):
    """What became of one row. It has one of `conversion`, `report`, `description` and `error`."""

    line: int
    id: Annotated[str, OMIT_EMPTY] = ""
    conversion: Annotated[Conversion | None, OMIT_NONE] = None
    report: Annotated[Report | None, OMIT_NONE] = None
    description: Annotated[Description | None, OMIT_NONE] = None
    error: Annotated[str, OMIT_EMPTY] = ""
    error_code: Annotated[str, OMIT_EMPTY] = ""
    others: Annotated[dict[str, Any], OMIT_EMPTY] = Field(default_factory=dict)


def row_result(row: Row, **found: Any) -> RowResult:
    return RowResult(line=row.line, id=row.id, others=dict(row.others), **found)


@dataclass
class Loader:
    """Loads each row's puzzle under its rule set, and keeps the latest for the rows that share them."""

    options: LoadOptions = field(default_factory=LoadOptions)
    folder: Path = Path()  # where the rule set files that rows name are looked for
    _kept: OrderedDict[tuple[str, str], Puzzle | GridglotError] = field(default_factory=OrderedDict)
    _characters: int = 0

    def puzzle(self, row: Row) -> Puzzle:
        key = (row.puzzle, row.ruleset)
        if key not in self._kept:
            self._keep(key, row)
        self._kept.move_to_end(key)
        if isinstance(found := self._kept[key], GridglotError):
            raise found.with_traceback(None)
        return found

    def options_for(self, row: Row) -> LoadOptions:
        if not row.ruleset:
            return self.options
        with refusing("the rule set cannot be used", "bad-ruleset"):
            return self.options | {"ruleset": self._ruleset(row.ruleset)}

    def _keep(self, key: tuple[str, str], row: Row) -> None:
        while len(self._kept) >= _KEPT_PUZZLES or self._characters > _KEPT_CHARACTERS:
            self._characters -= sum(map(len, self._kept.popitem(last=False)[0]))
        try:
            self._kept[key] = load(row.puzzle, **self.options_for(row))
        except GridglotError as error:  # kept too, so that a dead short link is asked for once
            self._kept[key] = error
        self._characters += sum(map(len, key))

    def _ruleset(self, text: str) -> RuleSet:
        """A shipped name, a TOML file's name, or the rule set itself."""
        if text.startswith("{"):
            return RuleSet.model_validate_json(text)
        if "=" in text:
            return parse_ruleset(text)
        return find_ruleset(self.folder / text if text.lower().endswith(".toml") else text)


def convert_row(row: Row, loader: Loader, to: str, **options: Any) -> RowResult:
    return row_result(row, conversion=convert(row.puzzle, to, **options, **loader.options_for(row)))


def describe_row(row: Row, loader: Loader, **options: Any) -> RowResult:
    return row_result(row, description=describe(loader.puzzle(row), **options))


def verify_row(row: Row, loader: Loader, **options: Any) -> RowResult:
    puzzle = loader.puzzle(row)
    solution = answer_beside_link(row.puzzle) if row.solution is None else row.solution
    if solution is not None and not solution.strip():  # the link's own must not pass for the row's
        raise GridglotError("the row has no solution", code="no-answer")
    report = verify(puzzle, solution, offline=loader.options.get("offline", False), **options)
    notes = (*report.notes, "The link's own solution was checked.") if solution is None else report.notes
    # A report remembers its puzzle, which is too heavy to send back from a worker.
    return row_result(row, report=Report(**dict(report) | {"notes": notes}))
