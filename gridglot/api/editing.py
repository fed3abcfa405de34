"""Changing a puzzle."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.editing.edits import Edited, Edits, apply_edits
from gridglot.schema import Cell, Puzzle, Rule

__all__ = ["Edited", "edit"]


def edit(
    source: Puzzle | str | Path,
    *,
    title: str | None = None,
    author: str | None = None,
    rules_text: str | None = None,
    givens: Mapping[str, int | None] | Mapping[Cell, int | None] | None = None,
    remove: Sequence[str] = (),
    move: Sequence[str] = (),
    add: Sequence[Rule | str] = (),
    **options: Unpack[LoadOptions],
) -> Edited:
    """A puzzle with other texts, givens or clues, and what that did to its rules.

    A given of None is cleared. Clues are removed ("thermo R1C1"), then moved ("thermo R1C1 to R2C1"), then
    added (a rule, or "killer R1C1 R1C2 total=10"). The text and the drawing are then read again.
    """
    texts = {"title": title, "author": author, "rules_text": rules_text}
    edits = Edits(
        texts={name: text for name, text in texts.items() if text is not None},
        givens=givens or {},
        remove=[remove] if isinstance(remove, str) else remove,
        move=[move] if isinstance(move, str) else move,
        add=[add] if isinstance(add, str | Rule) else add,
    )
    return apply_edits(load(source, **options), edits, options)
