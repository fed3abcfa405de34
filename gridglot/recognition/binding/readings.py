"""The other readings of a rule, where its mark can be seen in two ways or its sentence leaves something open."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, islice

from gridglot.recognition.binding.bound import Binding, OpenMeaning
from gridglot.recognition.binding.instances import MarkOutcome, apply
from gridglot.recognition.claims import Meaning
from gridglot.schema import Board, Cell, Grid, Mark, Rule
from gridglot.schema.marks import View
from gridglot.schema.rule import Reading

# Each rule lists all that may replace it, so a bound keeps the size linear.
MOST_RULES = 24
TANGLED = "its line meets so many others that we can't tell which of them belong together"
NO_SOURCE = {"shapes": None, "basis": "declared", "stated": False, "evidence": ""}


class RuleMaker:
    """Makes the rules of one puzzle, each with its other readings."""

    def __init__(self, grid: Grid, houses: Sequence[Rule], declared: Mapping[int, Rule]) -> None:
        self._grid = grid
        self._houses = houses
        self._declared = declared
        self._board = Board(grid, houses)

    def outcomes(self, binding: Binding) -> Iterator[MarkOutcome]:
        seen_as = self._rules_by_view(binding)
        outcomes = apply(binding, self._declared, self._grid)
        if not (seen_as or isinstance(binding.meaning, OpenMeaning)):
            yield from outcomes
            return
        for outcome in outcomes:
            if outcome.rules and (update := self._doubts(outcome, binding.meaning, seen_as)):
                yield outcome._replace(rules=[rule.model_copy(update=update) for rule in outcome.rules])
            else:
                yield outcome

    def _doubts(
        self, outcome: MarkOutcome, meaning: Meaning, seen_as: Mapping[View, list[Rule]]
    ) -> dict[str, object]:
        readings = self._of_views(outcome, meaning, seen_as) + self._of_sentence(outcome, meaning)
        if not readings:
            return {}
        if max(len(outcome.rules), sum(len(rules) for _, rules in readings)) > MOST_RULES:
            return {"suspended": TANGLED}
        return {
            "other_readings": tuple(
                Reading(when=when, rules=tuple(rule.model_copy(update=NO_SOURCE) for rule in rules))
                for when, rules in readings
            )
        }

    def _rules(self, meaning: Meaning, marks: Sequence[Mark]) -> list[Rule] | None:
        """None if the meaning does not fit one of the marks."""
        outcomes = list(apply(Binding(meaning, tuple(marks)), {}, self._grid))
        fits = all(outcome.fits for outcome in outcomes)
        return [rule for outcome in outcomes for rule in outcome.rules] if fits else None

    def _rules_by_view(self, binding: Binding) -> dict[View, list[Rule]]:
        """A view counts if the rule makes sense of it, and then says something else."""
        carrying: dict[View, list[Mark]] = {}
        for mark in binding.marks:
            for view in mark.views:
                carrying.setdefault(view, []).append(mark)
        seen_as = {}
        for view, marks in carrying.items():
            rules = self._rules(binding.meaning, view.marks)
            # A rule that follows its line step by step goes straight over a crossing.
            if not rules or len(view.marks) < min(len(marks), len(rules)):
                continue
            if self._statements(rules) != self._statements(self._rules(binding.meaning, marks) or []):
                seen_as[view] = rules
        return seen_as

    def _of_views(
        self, outcome: MarkOutcome, meaning: Meaning, seen_as: Mapping[View, list[Rule]]
    ) -> list[tuple[str, list[Rule]]]:
        views = dict.fromkeys(view for mark in outcome.marks for view in mark.views if view in seen_as)
        if len(outcome.marks) == 1:
            return [(view.when, seen_as[view]) for view in views]
        # One rule speaks of all these marks, so it is made again from all that are then seen.
        readings = []
        for view in islice(views, MOST_RULES + 1):
            kept = [mark for mark in outcome.marks if view not in mark.views]
            if rules := self._rules(meaning, [*kept, *view.marks]):
                readings.append((view.when, rules))
        return readings

    def _statements(self, rules: Sequence[Rule]) -> set[object]:
        return {s for rule in rules for s in type(rule).canonical_statements(rule, self._board)}

    def _of_sentence(self, outcome: MarkOutcome, meaning: Meaning) -> list[tuple[str, list[Rule]]]:
        readings = []
        for when, other in meaning.otherwise if isinstance(meaning, OpenMeaning) else ():
            if not self._changes_nothing(outcome, meaning, other):
                readings.append((when, self._rules(other, outcome.marks) or []))
        return readings

    def _changes_nothing(self, outcome: MarkOutcome, meaning: Meaning, other: Meaning) -> bool:
        """Whether the other meaning only allows repeats, which these cells cannot have anyway."""
        if all(type(rule) is other.rule for rule in outcome.rules):
            return meaning.rule is not other.rule
        if not (meaning.rule and other.rule and meaning.rule.bans_repeats and not other.rule.bans_repeats):
            return False
        pairs = (pair for mark in outcome.marks for pair in combinations(mark.cells, 2))
        return all(self._houses_of.get(one, set()) & self._houses_of.get(two, set()) for one, two in pairs)

    @cached_property
    def _houses_of(self) -> dict[Cell, set[int]]:
        groups = (group for rule in self._houses for group in type(rule).distinct_groups(rule, self._board))
        houses: dict[Cell, set[int]] = {}
        for index, group in enumerate(groups):
            for cell in group:
                houses.setdefault(cell, set()).add(index)
        return houses
