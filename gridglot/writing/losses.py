"""The losses that no single writer reports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from gridglot.formats.registry import FORMATS, Format
from gridglot.schema import Loss, Puzzle, UnknownRule
from gridglot.schema.errors import excerpt
from gridglot.schema.loss import Severity
from gridglot.verification.checking import broken_by

_PLAIN_NAMES = {
    "emptyCells": "cells that must stay empty",
    "marginAnswers": "answers outside the grid",
    "foggedMargin": "fog outside the grid",
    "highlightConflicts": "conflict highlighting",
    "cells": "further colours and marks in cells",
}
# Any other setting is metadata. One that may be a rule is also unexplained data, which has its own loss.
_SEVERITIES: dict[str, Severity] = {"foggedMargin": "serious", "cells": "cosmetic"}
# The keys that other tools than their own can hold.
_ALSO_HELD_BY = {"emptyCells": ("fpuzzles", "penpa")}


def tool_only_losses(puzzle: Puzzle, target: Format) -> Iterator[Loss]:
    """Settings, data and rules that only the puzzle's own tool or plugin could hold."""
    if target.holds == "everything":
        return
    extras = puzzle.extras or {}
    yield from _extra_losses("settings", extras, target, "metadata")
    if puzzle.solution and puzzle.solution.extras:
        yield from _extra_losses("answer data", puzzle.solution.extras, target, "serious")
    for kind, count in Counter(rule.kind for rule in puzzle.rules if isinstance(rule, UnknownRule)).items():
        message = f"{count} of an unknown kind of rule cannot be written out; load the plugin that defines it"
        yield Loss(code="rule-changed", place=excerpt(kind), message=message)
    if target.name not in extras:  # its own tool gets such data back from the extras
        for item in puzzle.unexplained:
            if item.kind == "data":
                yield Loss(code="extra", message=f"data that may be a rule is left out: {item.text}")


def _extra_losses(
    what: str, extras: Mapping[str, Iterable[str]], target: Format, usual: Severity
) -> Iterator[Loss]:
    names: dict[tuple[str, Severity], list[str]] = defaultdict(list)
    for tool, keys in extras.items():
        for key in keys:
            if target.name not in (tool, *_ALSO_HELD_BY.get(key, ())) and not key.startswith("_"):
                names[tool, _SEVERITIES.get(key, usual)].append(_PLAIN_NAMES.get(key, key))
    for (tool, severity), listed in names.items():
        title = FORMATS[tool].title if tool in FORMATS else excerpt(tool)
        message = f"{what} that only {title} has cannot be carried over"
        yield Loss(code="extra", place=excerpt(", ".join(listed), 200), message=message, severity=severity)


def stored_answer_fault(puzzle: Puzzle) -> str | None:
    """How the stored answer contradicts the puzzle, if it does. No player could then pass the answer check."""
    if puzzle.solution is None:
        return None
    # Checking the suspended rules would only cost time. Those that go without saying must stay suspended.
    rules = tuple(rule for rule in puzzle.rules if not rule.suspended or type(rule).always_in_force)
    bare = puzzle.model_copy(update={"solution": None, "rules": rules})
    faults = broken_by(bare, puzzle.solution)
    if not faults:
        return None
    return (
        f"the stored answer contradicts the puzzle as gridglot reads it ({faults[0].message}), so the answer "
        "check may reject a right solution; attach the right answer, or leave the answer out"
    )
