"""What a check found."""

from enum import StrEnum
from html import escape
from typing import Annotated, Self

from pydantic import Field, PrivateAttr

from gridglot.schema import Cells, Puzzle, Solution, Violation
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.display import listing, pictures


class Verdict(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    INCOMPLETE = "incomplete"
    UNPROVEN = "unproven"

    @property
    def exit_code(self) -> int:
        return _ABOUT[self][0]

    @property
    def meaning(self) -> str:
        return _ABOUT[self][1]

    def __repr__(self) -> str:
        return repr(self.value)


# Exit code 2 is for input that cannot be read.
_ABOUT = {
    Verdict.VALID: (0, "every rule was checked and holds"),
    Verdict.INVALID: (1, "a rule is broken"),
    Verdict.INCOMPLETE: (3, "nothing is broken yet, but the answer is not finished"),
    Verdict.UNPROVEN: (4, "nothing is broken, but not everything could be checked"),
}


class Unchecked(Model):
    """A rule, sentence or mark that the verdict does not cover."""

    what: str
    why: str
    cells: Annotated[Cells, OMIT_EMPTY] = ()
    standard: Annotated[tuple[Violation, ...] | None, OMIT_NONE] = Field(
        default=None, description="For suspended rules: what breaks their standard reading."
    )

    def __str__(self) -> str:
        line = f"{self.what}: {self.why}"
        if self.standard is None:
            return line
        if not self.standard:
            return f"{line} (the standard reading finds no fault)"
        more = f", and {len(self.standard) - 1} more" if len(self.standard) > 1 else ""
        return f'{line} (the standard reading would say "{self.standard[0].message}"{more})'


class Report(Model):
    """The verdict on one answer, with its reasons. Reports that say the same are equal."""

    verdict: Verdict
    violations: tuple[Violation, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    missing: tuple[str, ...] = Field(default=(), description="What the answer still lacks.")
    notes: tuple[str, ...] = ()
    matches_key: bool | None = Field(
        default=None,
        description="Whether it is the link's own answer, in full. Null if there is none, or it cannot be told.",
    )
    key_faults: Annotated[tuple[Violation, ...], OMIT_EMPTY] = Field(
        default=(), description="What the link's own answer breaks."
    )
    fogged: Annotated[Cells, OMIT_EMPTY] = Field(
        default=(), description="The cells whose clues it keeps quiet about, since fog still hides them."
    )

    _subject: tuple[Puzzle, Solution] | None = PrivateAttr(default=None)

    def about(self, puzzle: Puzzle, solution: Solution) -> Self:
        """Remember what was checked, for showing it. JSON leaves both out."""
        self._subject = puzzle, solution
        return self

    @property
    def puzzle(self) -> Puzzle | None:
        return self._subject[0] if self._subject else None

    @property
    def solution(self) -> Solution | None:
        """The answer as it was read."""
        return self._subject[1] if self._subject else None

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == other.__dict__ if isinstance(other, Report) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        found = {
            "Broken": [violation.message for violation in self.violations],
            "Missing": list(self.missing),
            "Not checked": list(map(str, self.unchecked)),
            "Notes": list(self.notes),
        }
        return {heading: lines for heading, lines in found.items() if lines}

    def __str__(self) -> str:
        return listing(f"{self.verdict}: {self.verdict.meaning}", self.sections())

    def _repr_svg_(self) -> str | None:
        if self._subject is None:
            return None
        fog = {"fog": True} if self.fogged else {}
        return str(pictures["svg"](*self._subject, violations=self.violations, **fog))

    def _repr_html_(self) -> str:
        parts = [f"<p><strong>{self.verdict}</strong>: {self.verdict.meaning}</p>", self._repr_svg_() or ""]
        for heading, findings in self.sections().items():
            items = "".join(f"<li>{escape(finding)}</li>" for finding in findings)
            parts.append(f"<p>{heading}:</p><ul>{items}</ul>")
        return f"<div>{''.join(parts)}</div>"
