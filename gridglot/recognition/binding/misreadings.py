"""Rules that are suspended because the drawing alone is too little to go on."""

from collections.abc import Sequence

from gridglot.recognition.binding.bound import BoundRule
from gridglot.rules.families import CageRule, OutsideRule
from gridglot.rules.values import ValueModifier
from gridglot.schema import Board, Grid

_IMPOSSIBLE = "no digits can satisfy its clue, so the clue is misread or mistyped"
_NO_TEXT = (
    "the link has no rules text, so its mark may mean something else; "
    "ask for the standard meanings if they apply"
)


def suspend_impossible(rules: Sequence[BoundRule], grid: Grid) -> Sequence[BoundRule]:
    """A number that we read off the drawing, and that is wrong even on an empty grid, says nothing of an answer."""
    kinds = {type(rule) for rule, _ in rules}
    numbered = {
        kind for kind in kinds if issubclass(kind, CageRule | OutsideRule) and kind.reads == ("digits",)
    }
    if not numbered or any(issubclass(kind, ValueModifier) for kind in kinds):
        return rules
    empty = Board(grid, [rule for rule, _ in rules])

    def is_impossible(bound: BoundRule) -> bool:
        rule = bound.rule
        inferred = type(rule) in numbered and rule.basis in ("prose", "convention") and not rule.suspended
        return inferred and any(rule.check(empty))

    return [bound.suspended(_IMPOSSIBLE) if is_impossible(bound) else bound for bound in rules]


def suspend_conventions(rules: Sequence[BoundRule]) -> Sequence[BoundRule]:
    """For a puzzle with no rules text: its rules were published beside the link, and may be any."""
    return [b.suspended(_NO_TEXT) if b.mark and b.rule.basis == "convention" else b for b in rules]
