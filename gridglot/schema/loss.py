"""What a conversion could not carry over."""

from typing import Literal

from pydantic import Field

from gridglot.schema.base import Model

LossCode = Literal[
    "rule-as-text",  # the target cannot enforce it; it is drawn and described
    "rule-changed",  # the target will read it otherwise
    "shape-dropped",
    "shape-approximated",
    "givens",
    "answer-check",
    "fog",
    "grid",
    "text",
    "pencil-marks",
    "extra",  # a setting or key of one tool alone
]


class Loss(Model):
    code: LossCode
    place: str = Field(default="", description="Cells or a key; empty for the puzzle as a whole.")
    message: str

    def __str__(self) -> str:
        return f"{self.message} ({self.place})" if self.place else self.message
