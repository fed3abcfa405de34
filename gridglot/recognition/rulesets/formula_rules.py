"""The rules that a rule set's formulas make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain
from typing import Any

from gridglot.formulas import MarkFacts, parse
from gridglot.formulas.terms.nodes import Node, Term
from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.binding.readings import MOST_RULES, NO_SOURCE, TANGLED
from gridglot.recognition.rulesets.combining import Combined, Entry
from gridglot.recognition.rulesets.entries import ValuesEntry
from gridglot.recognition.rulesets.marking import Picks
from gridglot.rules.formula import FormulaRule
from gridglot.rules.values import Values
from gridglot.schema import Board, GridglotError, Mark, Puzzle, Solution
from gridglot.schema.errors import excerpt
from gridglot.schema.marks import View
from gridglot.schema.rule import Reading

_LONGEST_QUOTE = 2_000
# A formula that follows its line step by step goes straight over a crossing.
_STEPWISE = frozenset({"pairs", "windows", "paths"})


def formula_rules(
    combined: Combined, picks: Picks, explained: Mapping[Entry, Sequence[str]]
) -> Iterator[BoundRule]:
    """One for each mark, or one for the entry if its formula looks at several marks at once."""
    named: dict[str, dict[Mark, None]] = {}
    for entry, marks in picks.items():
        if entry.name:
            named.setdefault(entry.name, {}).update(dict.fromkeys(marks))
    facts = {name: tuple(map(MarkFacts.of, marks)) for name, marks in named.items()}
    for entry in combined.entries:
        written, keys = entry.written, entry.statement
        used = combined.names_used(entry)
        groups = {name: marks for name, marks in facts.items() if name in used}
        quoted = excerpt(" ".join(explained.get(entry, ())), _LONGEST_QUOTE)
        fields: dict[str, Any] = entry.source.rule_fields() | ({"groups": groups} if groups else {})
        if isinstance(written, ValuesEntry):
            define = parse(written.formula, combined.define).define
            fields |= {"applies_to": written.applies_to, "says": written.says or quoted}
            with entry.blamed():
                values = Values(formula=written.formula, define=define, **fields)
            yield BoundRule(values)
        elif entry.holds:
            fields |= {"holds": entry.holds, "says": keys.says or quoted, "define": combined.define}
            fields |= {"message": keys.message, "name": keys.title}
            others = [mark for name in groups for mark in named[name]]
            for marks in _batches(picks.get(entry), together=bool(groups) or "marks" in used):
                shapes = tuple(dict.fromkeys(shape for mark in marks for shape in mark.shapes))
                with entry.blamed():
                    rule = FormulaRule(marks=tuple(map(MarkFacts.of, marks)), shapes=shapes, **fields)
                yield BoundRule(rule, next(iter((*marks, *others)), None))


def _batches(marks: Sequence[Mark] | None, *, together: bool) -> list[Sequence[Mark]]:
    if marks is None:
        return [()]
    return [marks] if marks and together else [[mark] for mark in marks]


def with_readings(rules: Sequence[BoundRule], picks: Picks, layout: Puzzle) -> Iterator[BoundRule]:
    """A formula gets a reading for each other way to see its marks, unless an entry takes them as listed."""
    listed = [entry for entry in picks if entry.mark_keys and entry.mark_keys.as_listed]
    settled = {mark for entry in listed for mark in picks[entry]}
    carriers: dict[View, dict[Mark, None]] = {}
    for mark in chain.from_iterable(picks.values()):
        if mark in settled:
            continue
        for view in mark.views:
            carriers.setdefault(view, {})[mark] = None
    # An entry that picks only some of the lines of a view has told them apart.
    views = {
        view: set(map(MarkFacts.of, marks))
        for view, marks in carriers.items()
        if {cell for seen in view.marks for cell in seen.cells} <= {c for mark in marks for c in mark.cells}
    }
    formulas = [
        rule for rule, _ in rules if views and isinstance(rule, FormulaRule) and rule.basis == "ruleset"
    ]
    readings: dict[int, list[Reading]] = {}
    if formulas:
        board = Board.of(layout.model_copy(update={"rules": tuple(rule for rule, _ in rules)}), Solution())
        for view, replaced in views.items():
            for alike in _by_entry(formulas, replaced):
                others = _seen_as(alike[0], view, replaced)
                goes_straight = len(view.marks) < len(replaced) and _STEPWISE & alike[0].parsed().names
                if not goes_straight and _says_otherwise(alike, others, board):
                    for rule in alike:
                        readings.setdefault(id(rule), []).append(Reading(when=view.when, rules=others))
    for bound in rules:
        found = tuple(readings.get(id(bound.rule), ()))
        if len(found) > MOST_RULES:
            yield bound.suspended(f"{TANGLED}; if they are as `inspect` lists them, write as_listed = true")
        elif found or (bound.mark in settled and bound.rule.other_readings):
            yield BoundRule(bound.rule.model_copy(update={"other_readings": found}), bound.mark)
        else:
            yield bound


def _by_entry(rules: Sequence[FormulaRule], marks: Set[MarkFacts]) -> Iterable[list[FormulaRule]]:
    """Each entry's rules on these marks, if it speaks of them all."""
    alike: dict[str, list[FormulaRule]] = {}
    for rule in rules:
        if not marks.isdisjoint(_all_marks(rule)):
            alike.setdefault(rule.evidence, []).append(rule)
    return [own for own in alike.values() if marks <= {mark for rule in own for mark in _all_marks(rule)}]


def _all_marks(rule: FormulaRule) -> Iterable[MarkFacts]:
    return chain(rule.marks, *rule.groups.values())


def _seen_as(rule: FormulaRule, view: View, replaced: Set[MarkFacts]) -> tuple[FormulaRule, ...]:
    def swapped(marks: tuple[MarkFacts, ...]) -> tuple[MarkFacts, ...]:
        if replaced.isdisjoint(marks):
            return marks
        return (*(mark for mark in marks if mark not in replaced), *map(MarkFacts.of, view.marks))

    groups = {name: swapped(marks) for name, marks in rule.groups.items()}
    return (rule.model_copy(update={"marks": swapped(rule.marks), "groups": groups, **NO_SOURCE}),)


def _says_otherwise(rules: Sequence[FormulaRule], others: Sequence[FormulaRule], board: Board) -> bool:
    """Not if the formula makes no sense of the other marks, as when it needs the order of a line that then forks."""
    try:
        return _demands(rules, board) != _demands(others, board)
    except GridglotError:
        return False


def _demands(rules: Sequence[FormulaRule], board: Board) -> set[Term]:
    """The parts that must all be true. Equal terms of one board are one object."""
    waiting = [claim.term for rule in rules for claim in rule.claims(board)]
    parts = set()
    while waiting:
        term = waiting.pop()
        if isinstance(term, Node) and term.op == "and":
            waiting += term.args
        else:
            parts.add(term)
    return parts - {True}
