"""What an answer breaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gridglot.rules.meaning import claims_of, is_modified, violations
from gridglot.rules.values import Values
from gridglot.schema import Board, GridglotError, Rule, Violation
from gridglot.schema.errors import excerpt
from gridglot.verification.answers import Answer
from gridglot.verification.needs import Needs
from gridglot.verification.report import Unchecked


@dataclass
class Faults:
    by_rule: list[tuple[Rule, list[Violation]]] = field(default_factory=list)  # the rules that are broken
    others: list[Violation] = field(default_factory=list)  # faults of no one rule
    doubts: list[Unchecked] = field(default_factory=list)  # rules that are broken in only some readings
    is_open: bool = False  # whether it is not known if the hidden layers can be made to fit

    @classmethod
    def of(cls, rules: Sequence[Rule], answer: Answer, needs: Needs) -> "Faults":
        """Hidden layers only have to exist, so an answer is not blamed for its own choice of them."""
        faults = cls._on(rules, answer.board, needs)
        has_hidden = any(answer.board.entries(name) for name in needs.hidden)
        if has_hidden and (faults.all() or faults.is_open or any(answer.misfits(needs.hidden))):
            faults = cls._on(rules, answer.without(needs.hidden), needs)
        faults.others += answer.misfits(needs.layers.keys() & needs.read.keys())
        return faults

    @classmethod
    def _on(cls, rules: Sequence[Rule], board: Board, needs: Needs) -> "Faults":
        faults = cls()
        for rule in rules:
            found = _checked(rule, board)
            if rule.other_readings and (doubt := _doubt(rule, found, board)):
                faults.doubts.append(doubt)
            elif found:
                faults.by_rule.append((rule, found))
        if needs.hidden and not faults.by_rule:
            faults._fit_hidden(rules, board, set(needs.hidden))
        return faults

    def _fit_hidden(self, rules: Sequence[Rule], board: Board, hidden: set[str]) -> None:
        from gridglot.formulas import fit_hidden

        claims, has_them_all = [], True
        for rule in rules:
            read = hidden.intersection(type(rule).layers_read(rule, board))
            own = claims_of(rule, board) if read or is_modified(rule, board) else ()
            claims += [claim for claim in own if not hidden.isdisjoint(claim.layers)]
            # A check in Python cannot be searched. The values rule demands nothing by itself.
            if not own and not isinstance(rule, Values):
                has_them_all &= all(_is_filled(board, name) for name in read)
        fit = fit_hidden(claims, board)
        if fit.failure:
            self.others.append(
                Violation(rule="completion", cells=fit.failure.cells, message=fit.failure.text)
            )
        self.is_open = fit.fits is None or not has_them_all

    def all(self) -> list[Violation]:
        return list(dict.fromkeys([*(fault for _, found in self.by_rule for fault in found), *self.others]))


def _is_filled(board: Board, name: str) -> bool:
    spec = board.spec(name)
    return len(board.entries(name)) >= len(spec.pairs(board.grid) if spec.is_lines else board.grid.cells)


def _doubt(rule: Rule, found: list[Violation], board: Board) -> Unchecked | None:
    """None if the answer gets the same result however the rule's drawing is read."""
    for reading in rule.other_readings:
        others = faults_of(reading.rules, board)
        if found and not others:
            why = f'it can be read in two ways, and is broken ("{found[0].message}"), but not {reading.when}'
        elif others and not found:
            why = f'it can be read in two ways, and is broken {reading.when} ("{others[0].message}")'
        else:
            continue
        return Unchecked(what=f"{rule.title} rule", why=why, cells=tuple(dict.fromkeys(rule.named_cells())))
    return None


def faults_of(rules: Iterable[Rule], board: Board) -> list[Violation]:
    return list(dict.fromkeys(fault for rule in rules for fault in _checked(rule, board)))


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
