"""The rules that a rule set's formulas make."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridglot.formulas import MarkFacts, parse
from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.rulesets.combining import Combined, Entry
from gridglot.recognition.rulesets.entries import ValuesEntry
from gridglot.recognition.rulesets.marking import Picks
from gridglot.rules.formula import FormulaRule
from gridglot.rules.values import Values
from gridglot.schema import Mark
from gridglot.schema.errors import excerpt

_LONGEST_SAYING = 2_000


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
        quoted = excerpt(" ".join(explained.get(entry, ())), _LONGEST_SAYING)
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
