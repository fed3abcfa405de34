"""Which rules are suspended, because something that we don't understand may alter them."""

from collections.abc import Sequence

from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.claims import HOUSE_KINDS, Houses, Sentence
from gridglot.recognition.color_words import could_be_called
from gridglot.rules.formula import FormulaRule
from gridglot.rules.houses import DigitSet, Givens
from gridglot.schema import Board, Mark, Puzzle, Rule
from gridglot.schema.errors import excerpt

_LONGEST_QUOTE = 100


def suspend_for_sentences(rules: Sequence[BoundRule], unknown: Sequence[Sentence]) -> Sequence[BoundRule]:
    """Among the sentences are those that we understand, but whose marks are not on the board."""
    if not unknown:
        return rules
    kinds = {rule.kind for rule, _ in rules}
    houses_stated = any(rule.kind == "rows" and rule.stated for rule, _ in rules)
    alters_digits = any(s.scope.digits or _alters_houses(s, houses_stated) for s in unknown)
    if "rows" in kinds and "digits" not in kinds and alters_digits:
        # The digit set is otherwise implied, and needs a rule of its own to be suspended.
        rules = [BoundRule(DigitSet(basis="convention")), *rules]
    if "givens" not in kinds and any(sentence.scope.givens for sentence in unknown):
        rules = [BoundRule(Givens(basis="convention")), *rules]

    def reason_for(rule: Rule, mark: Mark | None) -> str | None:
        for sentence in unknown:
            if _may_alter(sentence, rule, mark, houses_stated):
                return f'the rules also say "{excerpt(sentence.text, _LONGEST_QUOTE)}", which may alter it'
        return None

    reasons: dict[object, str | None] = {}  # rules that are alike share one, which keeps the time linear
    result = []
    for bound in rules:
        rule, mark = bound
        alike = rule.kind, rule.basis, rule.stated, mark and (mark.kind, mark.color)
        if alike not in reasons:
            reasons[alike] = reason_for(rule, mark)
        reason = reasons[alike]
        result.append(bound.suspended(reason) if reason and not rule.suspended else bound)
    return result


def _alters_houses(sentence: Sentence, houses_stated: bool) -> bool:
    if sentence.claims and not any(type(claim) is Houses for claim in sentence.claims):
        return False
    scope = sentence.scope
    return scope.houses or (scope.unstated_houses and not houses_stated)


def _may_alter(sentence: Sentence, rule: Rule, mark: Mark | None, houses_stated: bool) -> bool:
    scope = sentence.scope
    if type(rule).keeps_givens:
        return scope.givens
    if rule.kind in HOUSE_KINDS:
        names_boxes = rule.kind == "boxes" and not rule.stated and "box" in scope.topics
        names_digits = rule.kind == "digits" and scope.digits
        return names_boxes or names_digits or _alters_houses(sentence, houses_stated)
    if scope.values or rule.basis == "convention" or not rule.stated:
        return True
    if mark is None:
        # A formula has no key words, so any sentence with no mark of its own may speak of it.
        is_formula = isinstance(rule, FormulaRule)
        return (
            not (scope.marks or scope.colored_marks)
            if is_formula
            else not scope.topics.isdisjoint(type(rule).key_words)
        )
    names_color = any(could_be_called(mark.color, color) for color in scope.colors)
    if mark.kind in scope.marks:
        return True
    return names_color and (mark.kind in scope.colored_marks or not (scope.marks or scope.colored_marks))


def suspend_for_marks(rules: Sequence[BoundRule], unknown: Sequence[Mark]) -> Sequence[BoundRule]:
    """A stray stroke may be the missing part of a line, and a stray circle one more that counts."""
    if not unknown:
        return rules
    strokes = {mark.color for mark in unknown if mark.kind == "other" and mark.shapes[0].kind == "path"}
    kinds = {mark.kind for mark in unknown}

    def is_doubtful(rule: Rule, mark: Mark | None) -> bool:
        if mark is None or rule.basis == "declared" or rule.suspended:
            return False
        if mark.kind == "line":
            return mark.color in strokes
        return mark.kind in kinds if rule.basis == "convention" else rule.gathers and "other" in kinds

    reason = "a mark like its own is unexplained"
    return [bound.suspended(reason) if is_doubtful(*bound) else bound for bound in rules]


def suspend_for_solution(puzzle: Puzzle) -> Puzzle:
    """If the link's own solution breaks a rule that rests on convention alone, our reading is the suspect."""
    guessed = [rule for rule in puzzle.rules if rule.basis == "convention" and not rule.suspended]
    if not guessed or puzzle.solution is None:
        return puzzle
    board = Board.of(puzzle, puzzle.solution)
    broken = {rule.kind for rule in guessed if any(rule.check(board))}
    if not broken:
        return puzzle
    doubt = {"suspended": "it was read by convention alone, and the link's own solution breaks it"}
    rules = (
        r.model_copy(update=doubt) if r.kind in broken and r.basis == "convention" else r
        for r in puzzle.rules
    )
    return puzzle.model_copy(update={"rules": tuple(rules)})
