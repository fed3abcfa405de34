"""How an answer stands to the one that its link stores."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from gridglot.schema import Cell, Rule, Violation
from gridglot.schema.cells import some_names
from gridglot.schema.layers import layer_words
from gridglot.verification.answers import Answer
from gridglot.verification.faults import Faults

_INFERRED = ("prose", "convention")


@dataclass
class KeyComparison:
    answer: Answer
    key: Answer
    needed: Collection[str]

    @cached_property
    def differences(self) -> dict[str, list[Cell]]:
        return {} if self.answer.solution is self.key.solution else self.answer.differences(self.key)

    def violations(self) -> Iterator[Violation]:
        for layer, cells in self.differences.items():
            words = layer_words(layer)
            verb = "differ" if words.endswith("s") else "differs"
            message = f"Answer key: the {words} {verb} from the link's own answer at {some_names(cells)}"
            yield Violation(rule="answer-key", cells=tuple(cells), message=message)

    def matches(self, unfinished: Collection[str]) -> bool | None:
        """None if nothing differs, but the link's check also looks at what cannot be compared."""
        judged = [name for name in self.key.layers if name in self.needed]
        if self.differences or any(name in unfinished for name in judged):
            return False
        stored = self.key.solution
        return True if judged and (stored.one_is_enough or not stored.uncompared) else None

    def notes(self, *, finished: bool, proven: bool) -> Iterator[str]:
        """For an answer that breaks nothing."""
        if cells := sorted({cell for layer in self.needed for cell in self.differences.get(layer, ())}):
            where = f"differs from the link's own at {some_names(cells)}"
            yield (
                f"The puzzle has a second solution: this one {where}."
                if finished
                else f"This answer {where}."
            )
        if proven or not finished or self.differences:
            return
        if compared := self.answer.shared_layers(self.key):
            is_whole = len(compared) == len(self.key.layers) and not self.key.solution.uncompared
            part = "" if is_whole else f" in its {' and '.join(map(layer_words, compared))}"
            yield f"It agrees with the link's own answer{part}."
        for layer in compared:
            if cells := self._only_in_the_answer(layer):
                yield (
                    f"The link's own answer has nothing at {some_names(cells)}, so the {layer_words(layer)}"
                    " there could not be compared."
                )

    def _only_in_the_answer(self, layer: str) -> list[Cell]:
        if self.key.layers[layer].is_lines:
            return []
        return sorted(self.answer.entries(layer).keys() - self.key.entries(layer).keys())


def misread_rules(key_faults: Faults) -> list[Rule]:
    """The rules that the key breaks, if we inferred them all. Any other fault shows that the key is wrong."""
    rules = [rule for rule, _ in key_faults.by_rule]
    inferred = all(rule.basis in _INFERRED and not type(rule).is_classic_rule for rule in rules)
    return rules if inferred and not key_faults.others else []


def broken_key_note(fault: Violation, *, may_be_misread: bool) -> str:
    if may_be_misread:
        return (
            f"The link's own answer breaks a rule as gridglot read it ({fault.message}), so either that"
            " reading or the link's answer is wrong. Neither is used to judge this answer."
        )
    return f"The link's own answer breaks a rule ({fault.message}), so it is not used as an answer key."
