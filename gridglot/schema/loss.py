"""What a conversion could not carry over."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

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


Severity = Literal["serious", "cosmetic", "metadata"]
_RANKS = {severity: rank for rank, severity in enumerate(get_args(Severity))}
_USUALLY_COSMETIC = ("rule-as-text", "shape-approximated")


def _usual_severity(fields: dict[str, Any]) -> Severity:
    return "cosmetic" if fields.get("code") in _USUALLY_COSMETIC else "serious"


class Loss(Model):
    code: LossCode
    place: str = Field(default="", description="Cells or a key; empty for the puzzle as a whole.")
    message: str
    severity: Severity = Field(
        default_factory=_usual_severity,
        description="Serious: the puzzle may be unplayable, or its answer check may fail. "
        "Cosmetic: it plays the same. Metadata: no part of the puzzle itself, such as a link to a video.",
    )

    def __str__(self) -> str:
        return f"{self.message} ({self.place})" if self.place else self.message


def serious_first(losses: Iterable[Loss]) -> tuple[Loss, ...]:
    """Each loss once. Those of one severity keep their order."""
    return tuple(sorted(dict.fromkeys(losses), key=lambda loss: _RANKS[loss.severity]))
