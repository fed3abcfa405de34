"""A rule set file to fill in, for the marks of a puzzle that nothing explains."""

import json
from typing import Any

from gridglot.recognition.binding.unexplained import by_look, look_of
from gridglot.recognition.marks import find_marks
from gridglot.recognition.rulesets.entries import DECORATION
from gridglot.recognition.selectors import kinds_for
from gridglot.schema import REGISTRY, Mark, Puzzle, Rule
from gridglot.schema.cells import names
from gridglot.schema.errors import excerpt

_MOST_PLACES = 6
_LONGEST_QUOTE = 300
_PLACE_FIELDS = ("cell", "cells", "clue", "bulb", "direction", "boxes")


def template_for(puzzle: Puzzle) -> str:
    """A rule set replaces the prose, so it also lists what was understood."""
    entries: dict[str, None] = {}
    for rule in puzzle.rules:
        mark = rule.to_mark(puzzle.grid)
        if rule.shapes and (drawn := find_marks(rule.shapes, puzzle.grid).marks):
            mark = drawn[0]
        if rule.kind not in ("digits", "givens") and (
            rule.basis != "declared" or mark or rule.kind in ("rows", "columns", "boxes")
        ):
            doubt = "# In doubt: check it against the rules text.\n" if rule.suspended else ""
            entries[doubt + _entry(rule, mark)] = None
    for (kind, _), marks in by_look(find_marks(puzzle.drawing, puzzle.grid).marks).items():
        choices = [name for name, rule in REGISTRY.items() if kind in kinds_for(rule)]
        where = names(mark.place or mark.cells[0] for mark in marks[:_MOST_PLACES]) + (
            ", …" if len(marks) > _MOST_PLACES else ""
        )
        hint = f"# At {where}. Fill in one of: {', '.join([*choices, DECORATION])}\n"
        entries[f'{hint}{_selector(marks[0])}rule = ""\n'] = None
    head = ["# Use this file with --ruleset. `gridglot rules` lists the rules and their parameters.\n"]
    head += [
        f"# Not understood: {excerpt(item.text, _LONGEST_QUOTE)}\n"
        for item in puzzle.unexplained
        if item.kind == "sentence"
    ]
    if puzzle.grid.digits != puzzle.grid.usual_digits:
        head.append(f"digits = {list(puzzle.grid.digits)}\n")
    return "\n".join(["".join(head), *entries])


def _selector(mark: Mark) -> str:
    kind, color = look_of(mark)
    return f'[[marks]]\nmark = "{kind}"\n' + (f'color = "{color}"\n' if color and kind != "letter" else "")


def _entry(rule: Rule, mark: Mark | None) -> str:
    fields: dict[str, Any] = rule.model_dump(mode="json", include=set(rule.parameters()))
    shown: tuple[str, ...]
    if mark is None or mark.kind not in kinds_for(type(rule)):
        start, shown = "[[rules]]\n", ("boxes",)
    else:
        on_label = (
            ("value", "total", "totals", "counts", "digits") if mark.label or mark.kind == "cage" else ()
        )
        start, shown = _selector(mark), (*_PLACE_FIELDS, *on_label)
    kept = {name: value for name, value in fields.items() if name not in shown and value is not None}
    return start + "".join(
        f"{name} = {json.dumps(value)}\n" for name, value in ({"rule": rule.kind} | kept).items()
    )
