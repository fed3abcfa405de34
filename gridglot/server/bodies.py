"""What requests carry."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from gridglot.api.loading import LoadOptions
from gridglot.converters.common.writing import PenpaMode
from gridglot.formats.registry import Target
from gridglot.recognition.rulesets import parse_ruleset, shipped_names
from gridglot.schema import GridglotError, Violation
from gridglot.schema.errors import excerpt

_PUZZLE: dict[str, Any] = {
    "title": "Small",
    "grid": {"rows": 4, "cols": 4},
    "givens": {"R1C1": 1},
    "rules": [{"kind": "rows"}, {"kind": "columns"}, {"kind": "thermo", "cells": ["R1C1", "R1C2", "R2C2"]}],
}
_ANSWER = "1234\n3412\n2143\n4321"

AnswerField = Annotated[
    str | dict[str, Any] | list[Any] | None,
    Field(description="The text of a solution file, its JSON, or a link that holds one."),
]
Alphabet = Annotated[str | None, Field(description="A symbol for each digit, such as 1-9A-G.")]


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [{"input": _PUZZLE, **fields}]})


def as_text(value: str | dict[str, Any] | list[Any]) -> str:
    """The library takes a str as content, never as a file's name."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class PuzzleRequest(BaseModel):
    model_config = _example()

    input: str | dict[str, Any] = Field(description="A link, or a puzzle's JSON in any format.")
    ruleset: str | None = Field(
        default=None, description="A shipped rule set's name, or a rule set's TOML text."
    )
    standard: StrictBool = Field(
        default=False, description="Trust the usual meanings and ignore the rules text."
    )
    with_solution: StrictBool = Field(
        default=True, description="False reads it as if it carried no solution."
    )
    offline: StrictBool = Field(default=False, description="Fetch no short link, even if the server may.")

    def options(self, short_links: bool) -> LoadOptions:
        options = LoadOptions(
            standard=self.standard, with_solution=self.with_solution, offline=self.offline or not short_links
        )
        if self.ruleset is None:
            return options
        if self.ruleset in shipped_names():
            return options | {"ruleset": self.ruleset}
        if "=" in self.ruleset:
            return options | {"ruleset": parse_ruleset(self.ruleset)}
        raise GridglotError(
            f"there is no rule set {excerpt(self.ruleset)!r}; give a rule set's TOML text, or one of"
            f" {', '.join(shipped_names())}"
        )


class DescribeRequest(PuzzleRequest):
    show_solution: StrictBool = Field(default=False, description="Add the puzzle's own answer.")
    show_fogged: StrictBool = Field(default=False, description="Add the clues that fog hides.")


class AnswerRequest(PuzzleRequest):
    solution: AnswerField = None
    alphabet: Alphabet = None


class SearchRequest(PuzzleRequest):
    timeout: float | None = Field(
        default=None,
        gt=0,
        strict=True,
        description="Seconds for the search. The server's limit is the default.",
    )

    @property
    def searches(self) -> bool:
        """Whether it needs the solver."""
        return True


class ConvertRequest(SearchRequest, AnswerRequest):
    model_config = _example(to="sudokupad")

    to: Target
    strict: StrictBool = Field(default=False, description="Refuse to lose more than metadata.")
    penpa_mode: PenpaMode = "solve"
    document: StrictBool = Field(default=False, description="The tool's own JSON or text instead of a link.")
    solve: StrictBool = Field(default=False, description="Attach the only solution.")
    add_sentences: StrictBool = Field(default=True, description="False adds nothing to the rules text.")
    type_as: StrictInt | None = Field(default=None, description="The digit to type for a star or shading.")

    @property
    def searches(self) -> bool:
        return self.solve


class EditRequest(ConvertRequest):
    model_config = _example(to="sudokupad", title="Smaller", move=["thermo R1C1 to R2C1"])

    title: str | None = None
    author: str | None = None
    rules_text: str | None = None
    givens: dict[str, StrictInt | None] = Field(default={}, description="By cell; null clears one.")
    remove: list[str] = Field(default=[], description='Such as "thermo R1C1".')
    move: list[str] = Field(default=[], description='Such as "thermo R1C1 to R2C1".')
    add: list[str] = Field(default=[], description='Such as "killer R1C1 R1C2 total=10".')


class DiffRequest(PuzzleRequest):
    model_config = _example(other=_PUZZLE | {"givens": {}})

    other: str | dict[str, Any] = Field(description="The second puzzle, in any form that `input` takes.")


class VerifyRequest(SearchRequest, AnswerRequest):
    model_config = _example(solution=_ANSWER)

    complete: StrictBool = Field(default=False, description="Search for the layers that the answer lacks.")
    last_wins: StrictBool = Field(default=False, description="Of several grids with no cue, take the last.")
    fog: StrictBool = Field(default=False, description="Say nothing of the clues that fog still hides.")

    @property
    def searches(self) -> bool:
        return self.complete


class CodeRequest(AnswerRequest):
    model_config = _example(solution=_ANSWER, recipe="Row 2 + Row 4")

    recipe: str


class RenderRequest(AnswerRequest):
    model_config = _example(solution=_ANSWER)

    stored_solution: StrictBool = Field(
        default=False, description="With no solution given, draw the puzzle's own."
    )
    violations: list[Violation] = Field(default=[], description="To highlight, as a report lists them.")
    fog: StrictBool | None = Field(
        default=None, description="Left out, fog stays unless a solution is shown."
    )
    format: Literal["svg", "png"] = "svg"
    scale: float = Field(default=2, ge=0.1, le=20, strict=True, description="For PNG; 1 is 64 pixels a cell.")


class BoardRequest(AnswerRequest):
    model_config = _example(solution=_ANSWER)

    stored_solution: StrictBool = Field(
        default=False, description="With no solution given, take the puzzle's own."
    )
    fog: StrictBool = Field(default=True, description="Keep the fog that the answer has not lifted.")


class SolveRequest(SearchRequest):
    model_config = _example(timeout=10)
