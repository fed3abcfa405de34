"""What a search found. This module does not need OR-Tools."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from gridglot.schema import Cells, Solution
from gridglot.schema.base import Model
from gridglot.schema.cells import some_names
from gridglot.schema.display import listing
from gridglot.verification import Report, Unchecked

Stage = Literal["solving", "finding a clash"]


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    TIMEOUT = "timeout"

    def __repr__(self) -> str:
        return repr(self.value)


_MEANINGS = {
    Status.UNIQUE: "the puzzle has exactly one solution",
    Status.MULTIPLE: "the puzzle has more than one solution",
    Status.NONE: "the puzzle has no solution",
}
_PARTIAL_MEANINGS = {
    Status.UNIQUE: "the checked rules allow exactly one solution, which may break what was not checked",
    Status.MULTIPLE: "the checked rules allow more than one solution; what was not checked may leave fewer",
    Status.NONE: "the checked rules allow no solution; what was not checked may change their meaning",
}


class Progress(Model):
    """How far a search has come."""

    stage: Stage
    seconds: float
    solutions: int = Field(description="How many have been found.")

    def __str__(self) -> str:
        if self.stage != "solving":
            return "No solution; looking for clues that clash"
        return "Found a solution; looking for another" if self.solutions else "Looking for a solution"


class Outcome(Model):
    """The status speaks of the checked rules alone. `proven` says whether that is all of them."""

    status: Status
    solutions: tuple[Solution, ...] = Field(default=(), description="Up to two, each passed by the verifier.")
    differences: dict[str, Cells] = Field(default_factory=dict, description="Where two solutions differ.")
    unchecked: tuple[Unchecked, ...] = ()

    @property
    def proven(self) -> bool:
        """Whether the status is true of the whole puzzle."""
        return self.status != Status.TIMEOUT and not self.unchecked

    @property
    def meaning(self) -> str:
        if self.status != Status.TIMEOUT:
            return (_PARTIAL_MEANINGS if self.unchecked else _MEANINGS)[self.status]
        if self.solutions:
            return "one solution was found, but time ran out before a second was found or ruled out"
        return "time ran out before a solution was found"

    @property
    def exit_code(self) -> int:
        """As for verdicts: 0 is proven unique, 1 proven otherwise, 3 unfinished and 4 unproven."""
        if self.proven:
            return 0 if self.status == Status.UNIQUE else 1
        return 3 if self.status == Status.TIMEOUT else 4

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        found = {
            "Differences": [f"{layer} at {some_names(cells)}" for layer, cells in self.differences.items()],
            "Not checked": list(map(str, self.unchecked)),
        }
        return {heading: lines for heading, lines in found.items() if lines}

    def __str__(self) -> str:
        return listing(f"{self.status}: {self.meaning}", self.sections())


class Clue(Model):
    """A given or a rule, as one of a set that clash."""

    rule: str = Field(description="The rule's kind.")
    cells: Cells
    name: str


class Finding(Model):
    """One point of a checkup."""

    topic: Literal["answer", "uniqueness", "rules", "pencil"]
    passed: bool | None = Field(description="null if it could not be settled.")
    message: str
    cells: Cells = ()

    def __str__(self) -> str:
        return self.message


class Checkup(Model):
    """The result of the pre-publication check."""

    findings: tuple[Finding, ...]
    outcome: Outcome
    answer: Report | None = Field(
        default=None, description="The report on the stored answer, if there is one."
    )
    clash: tuple[Clue, ...] = Field(default=(), description="With no solution, clues that cannot all hold.")

    @property
    def ready(self) -> bool:
        return all(finding.passed for finding in self.findings)

    @property
    def meaning(self) -> str:
        return {0: "ready to publish", 1: "not ready to publish"}.get(self.exit_code, "not shown to be ready")

    @property
    def exit_code(self) -> int:
        """0 is ready, 1 has a fault, 3 ran out of time, and 4 has something unchecked."""
        if any(finding.passed is False for finding in self.findings):
            return 1
        return 0 if self.ready else self.outcome.exit_code or 4

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        by_result = {
            heading: [finding.message for finding in self.findings if finding.passed is passed]
            for heading, passed in (("Passed", True), ("Failed", False), ("Not settled", None))
        }
        found = by_result | {
            "Broken by the stored answer": [v.message for v in self.answer.violations] if self.answer else [],
            "Clues that clash": [clue.name for clue in self.clash],
        }
        return {heading: lines for heading, lines in (found | self.outcome.sections()).items() if lines}

    def __str__(self) -> str:
        return listing(self.meaning, self.sections())
