"""What a rule means among the others of its puzzle: under a value modifier, its formula is what is checked.

The language is imported only when it is needed, which keeps start-up short.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gridglot.rules.values import Multiplier, ValueModifier, Values
from gridglot.schema import Board, Rule, Violation

if TYPE_CHECKING:
    from gridglot.formulas import Claim, Formula

_CANNOT_FOLLOW = (
    "it cannot be checked on the values of the {kind} rule; if it is about digits alone, list the kinds"
    " that do use values in that rule's applies_to"
)
_MODIFIER_IN_DOUBT = "it uses the values of the {kind} rule, which is not enforced"
_TWO_FORMULAS = "two values rules say what its cells count as; join them, or part them with applies_to"


def violations(rule: Rule, board: Board) -> Iterator[Violation]:
    """Everything that is already broken. Use it in place of `rule.check`, which knows only digits."""
    # Nearly every puzzle is known at once to have no modifier.
    if board.shared.get(ValueModifier) == [] or not (claim := claim_on_values(rule, board)):
        return rule.check(board)
    from gridglot.rules.value_messages import worded

    return worded(rule, board, modifier_for(rule, board), claim.failures(board))


def claim_on_values(rule: Rule, board: Board) -> "Claim | None":
    """A built-in rule's formula on this grid, if a modifier makes that the way to check it."""
    return claims_of(rule, board)[0] if is_modified(rule, board) and type(rule).formula_text(rule) else None


def has_formula(rule: Rule) -> bool:
    kind = type(rule)
    return bool(kind.formula_text(rule)) or kind.claims is not Rule.claims


def claims_of(rule: Rule, board: Board) -> Sequence["Claim"]:
    """A rule's formula, laid on this grid with the values that it uses; none if it has no formula."""
    if not (text := type(rule).formula_text(rule)):
        return type(rule).claims(rule, board)
    from gridglot.formulas import ground, parse

    names, value = rule.formula_names(board), modifier_for(rule, board)
    # Under a modifier every check grounds it, so a rule on very many cells must meet the limit on steps.
    return [ground(parse(text), board, names, value, limited=value is not None, built_in=True)]


def is_modified(rule: Rule, board: Board) -> bool:
    """Whether a cell may count as something other than its digit for a rule."""
    return bool(_modifiers_of(rule, board))


def modifier_for(rule: Rule, board: Board) -> "Formula | None":
    """What `cell` counts as for a rule; None if that is its digit."""
    if not (modifiers := _modifiers_of(rule, board)):
        return None
    # Rules with the same modifiers get one formula, and so share its terms.
    if (key := ("value", *map(id, modifiers))) not in board.shared:
        board.shared[key] = _value_formula(modifiers)
    value: Formula = board.shared[key]
    return value


def _value_formula(modifiers: Sequence[ValueModifier]) -> "Formula":
    from gridglot.formulas import parse

    own = next((modifier for modifier in modifiers if isinstance(modifier, Values)), None)
    text, define = (own.formula, dict(own.define)) if own else ("digit(cell)", {})
    # A multiplier that is listed twice, as by the text and by a rule set, still acts once.
    for multiplier in {(m.kind, m.layer): m for m in modifiers if isinstance(m, Multiplier)}.values():
        before = f"before_{multiplier.kind}_{len(define)}(cell)"
        define[before] = text
        text = f"{multiplier.effect.format(before)} if {multiplier.layer}(cell) else {before}"
    return parse(text, define).given(own.groups if own else {})


def _modifiers_of(rule: Rule, board: Board) -> list[ValueModifier]:
    if ValueModifier not in board.shared:
        board.shared[ValueModifier] = [m for m in board.rules_of(ValueModifier) if m.suspended is None]
    return [modifier for modifier in board.shared[ValueModifier] if modifier.reaches(rule)]


def with_suspensions(rules: Sequence[Rule]) -> Sequence[Rule]:
    """The same rules, with each one suspended that a value modifier keeps from being checked."""
    modifiers = [rule for rule in rules if ValueModifier in type(rule).__mro__]
    if not modifiers:
        return rules
    reasons = (rule.suspended is None and _why_unchecked(rule, modifiers) for rule in rules)
    return [
        rule.model_copy(update={"suspended": reason}) if reason else rule
        for rule, reason in zip(rules, reasons, strict=True)
    ]


def _why_unchecked(rule: Rule, rules: Sequence[Rule]) -> str | None:
    modifiers = [other for other in rules if isinstance(other, ValueModifier) and other.reaches(rule)]
    for modifier in modifiers:
        if modifier.suspended is not None:
            return _MODIFIER_IN_DOUBT.format(kind=modifier.kind)
        if not type(rule).follows_values(rule, may_be_negative=not modifier.keeps_sign):
            return _CANNOT_FOLLOW.format(kind=modifier.kind)
    return _TWO_FORMULAS if sum(isinstance(modifier, Values) for modifier in modifiers) > 1 else None
