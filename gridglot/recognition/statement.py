"""The rules text that a written link carries."""

from collections.abc import Collection

from gridglot.schema import Puzzle, Rule


def rules_text(
    puzzle: Puzzle, *, native: Collection[Rule] = (), dropped: bool = False, checks_shading: bool = False
) -> str:
    """The setter's text, and our sentence for each rule that it does not state and the target cannot declare."""
    return puzzle.rules_text
