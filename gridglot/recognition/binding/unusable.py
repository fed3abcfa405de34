"""Sentences whose formula cannot be laid on this puzzle, such as one on boxes in a grid that has none."""

from collections.abc import Sequence
from dataclasses import replace

from gridglot.recognition.claims import Meaning, Sentence, Unmarked
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Board, GridglotError, Puzzle


def without_unusable(sentences: Sequence[Sentence], puzzle: Puzzle) -> list[Sentence] | None:
    """The sentences, with those no longer understood; None if there is no such sentence."""
    rules = [rule for rule in puzzle.rules if type(rule) is FormulaRule and rule.basis == "prose"]
    if not rules:
        return None
    board = Board.empty(puzzle)
    unusable = {rule.holds for rule in rules if not _is_usable(rule, board)}

    def is_affected(sentence: Sentence) -> bool:
        claims = (claim for claim in sentence.claims or () if isinstance(claim, Meaning | Unmarked))
        return any(claim.fields.get("holds") in unusable for claim in claims)

    return [replace(s, claims=None) if is_affected(s) else s for s in sentences] if unusable else None


def _is_usable(rule: FormulaRule, board: Board) -> bool:
    try:
        rule.claims(board)
    except GridglotError:
        return False
    return True
