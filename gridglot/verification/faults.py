"""What an answer breaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gridglot.rules.meaning import violations
from gridglot.schema import Board, GridglotError, Rule, Violation
from gridglot.schema.errors import excerpt
from gridglot.verification.answers import Answer
from gridglot.verification.needs import Needs


@dataclass
class Faults:
    by_rule: list[tuple[Rule, list[Violation]]]  # the rules that are broken
    others: list[Violation] = field(default_factory=list)  # faults of no one rule
    is_open: bool = False  # whether it is not known if the hidden layers can be made to fit

    @classmethod
    def of(cls, rules: Sequence[Rule], answer: Answer, needs: Needs) -> "Faults":
        """Hidden layers only have to exist, so an answer is not blamed for its own choice of them."""
        faults = cls(_broken_rules(rules, answer.board), list(answer.misfits(needs)))
        if not needs.hidden or (not faults.by_rule and _all_hold(rules, answer.board)):
            return faults
        board = answer.without(needs.hidden)
        faults.by_rule = _broken_rules(rules, board)
        faults.is_open = True
        return faults

    def all(self) -> list[Violation]:
        return list(dict.fromkeys([*(fault for _, found in self.by_rule for fault in found), *self.others]))


def _all_hold(rules: Sequence[Rule], board: Board) -> bool:
    return False


def _broken_rules(rules: Iterable[Rule], board: Board) -> list[tuple[Rule, list[Violation]]]:
    return [(rule, found) for rule in rules if (found := _checked(rule, board))]


def faults_of(rules: Iterable[Rule], board: Board) -> list[Violation]:
    return Faults(_broken_rules(rules, board)).all()


def _checked(rule: Rule, board: Board) -> list[Violation]:
    try:
        found = list(violations(rule, board))
        for violation in found:
            if type(violation) is not Violation and not isinstance(violation, Violation):
                raise TypeError(f"it yielded {type(violation).__name__}, not a Violation")
    except GridglotError:
        raise
    except Exception as error:  # a plugin's check is anybody's code
        raise GridglotError(
            f"the check of the rule {rule.kind!r} failed with {type(error).__name__}:"
            f" {excerpt(str(error), 200)}; fix {type(rule).__module__}.{type(rule).__qualname__}.check"
        ) from error
    return found
