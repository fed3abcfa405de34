"""What a search found. This module does not need OR-Tools."""

from enum import StrEnum
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import Field, computed_field, model_validator

from gridglot.schema import Cells, Solution
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.cells import some_names
from gridglot.schema.display import listing
from gridglot.verification import Report, Unchecked

_PASSED, _FAILED, _UNFINISHED, _UNPROVEN = 0, 1, 3, 4  # exit codes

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
_COLOURS_SWAPPED = (
    "the two solutions found differ only in which colour is called shaded; to count them as one,"
    ' fix one cell in a rule set that has keeps_text = true, as in holds = "shaded(R1C1)"'
)
_MISREAD = (
    "the link's own answer breaks a rule as gridglot read it, so either that reading or the answer is wrong"
)


class Progress(Model):
    """How far a search has come."""

    stage: Stage
    seconds: float
    solutions: int = Field(description="How many have been found.")

    def __str__(self) -> str:
        if self.stage != "solving":
            return "No solution; looking for clues that clash"
        return "Found a solution; looking for another" if self.solutions else "Looking for a solution"


class _WithSummary(Model):
    """Its JSON has fields that follow from the others, and that are ignored when it is read back."""

    @model_validator(mode="before")
    @classmethod
    def _without_computed(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if key not in cls.model_computed_fields}


class Outcome(_WithSummary):
    """The status speaks of the checked rules alone. `proven` says whether that is all of them."""

    status: Status
    solutions: tuple[Solution, ...] = Field(default=(), description="Up to two, each passed by the verifier.")
    differences: dict[str, Cells] = Field(default_factory=dict, description="Where two solutions differ.")
    unchecked: tuple[Unchecked, ...] = ()
    misread: Annotated[bool, OMIT_EMPTY] = Field(
        default=False, description="Whether the link's own answer breaks a rule that gridglot inferred."
    )
    notes: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(default=(), description="How the puzzle was read.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def proven(self) -> bool:
        """Whether the status is true of the whole puzzle."""
        return self.status != Status.TIMEOUT and not self.unchecked

    @property
    def meaning(self) -> str:
        if self.misread and self.status == Status.NONE:
            return _MISREAD
        if self._has_colours_swapped():
            return _COLOURS_SWAPPED
        if self.status != Status.TIMEOUT:
            return (_PARTIAL_MEANINGS if self.unchecked else _MEANINGS)[self.status]
        if self.solutions:
            return "one solution was found, but time ran out before a second was found or ruled out"
        return "time ran out before a solution was found"

    def _has_colours_swapped(self) -> bool:
        if set(self.differences) != {"shading"} or len(self.solutions) != 2:
            return False
        one, other = (chain.from_iterable(solution.shading or ()) for solution in self.solutions)
        return all(a is None or a != b for a, b in zip(one, other, strict=False))

    @property
    def exit_code(self) -> int:
        """As for verdicts: 0 is proven unique, 1 proven otherwise, 3 unfinished and 4 unproven."""
        if self.proven:
            return _PASSED if self.status == Status.UNIQUE else _FAILED
        return _UNFINISHED if self.status == Status.TIMEOUT else _UNPROVEN

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        found = {
            "Differences": [f"{layer} at {some_names(cells)}" for layer, cells in self.differences.items()],
            "Not checked": list(map(str, self.unchecked)),
            "Notes": list(self.notes),
        }
        return {heading: lines for heading, lines in found.items() if lines}

    def __str__(self) -> str:
        heading = "unproven" if self.meaning == _MISREAD else self.status
        return listing(f"{heading}: {self.meaning}", self.sections())


class Clue(Model):
    """A given or a rule, as one of a set that clash."""

    rule: str = Field(description="The rule's kind.")
    cells: Cells
    name: str


class Finding(Model):
    """One point of a checkup."""

    topic: Literal["answer", "uniqueness", "rules", "entries", "pencil"]
    passed: bool | None = Field(description="null if it could not be settled.")
    message: str
    cells: Cells = ()

    def __str__(self) -> str:
        return self.message


class Checkup(_WithSummary):
    """The result of the pre-publication check."""

    findings: tuple[Finding, ...]
    outcome: Outcome
    answer: Report | None = Field(
        default=None, description="The report on the stored answer, if there is one."
    )
    clash: tuple[Clue, ...] = Field(default=(), description="With no solution, clues that cannot all hold.")
    other_solution: Annotated[Solution | None, OMIT_NONE] = Field(
        default=None,
        description="One that obeys the rules and is not the stored answer: a hint at what is missing.",
    )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ready(self) -> bool:
        return all(finding.passed for finding in self.findings)

    @property
    def meaning(self) -> str:
        if self.exit_code == _FAILED:
            return "not ready to publish"
        return "ready to publish" if self.ready else "not shown to be ready"

    @property
    def exit_code(self) -> int:
        """0 is ready, 1 has a fault, 3 ran out of time, and 4 has something unchecked."""
        if any(finding.passed is False for finding in self.findings):
            return _FAILED
        if self.ready:
            return _PASSED
        return _UNPROVEN if self.outcome.exit_code == _PASSED else self.outcome.exit_code

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        by_result = {
            heading: [finding.message for finding in self.findings if finding.passed is passed]
            for heading, passed in (("Passed", True), ("Failed", False), ("Not settled", None))
        }
        faults = (self.answer.violations or self.answer.key_faults) if self.answer else ()
        found = by_result | {
            "Broken by the stored answer": [fault.message for fault in faults],
            "Clues that clash": [clue.name for clue in self.clash],
        }
        return {heading: lines for heading, lines in (found | self.outcome.sections()).items() if lines}

    def __str__(self) -> str:
        return listing(self.meaning, self.sections())
