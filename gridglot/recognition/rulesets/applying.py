"""A rule set's part in each stage of recognition. It is imported only when a rule set applies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.binding.instances import apply
from gridglot.recognition.binding.interpretation import Interpretation, interpret
from gridglot.recognition.binding.rules import FoundRules, bind_rules
from gridglot.recognition.claims import Sentence, kind_of
from gridglot.recognition.marks import Drawing
from gridglot.recognition.rulesets.combining import WHOLE, Combined
from gridglot.recognition.rulesets.explaining import explained_by
from gridglot.recognition.rulesets.formula_rules import formula_rules, with_readings
from gridglot.recognition.rulesets.marking import Marking, mark_up
from gridglot.recognition.rulesets.misfits import unfit_marks
from gridglot.recognition.rulesets.pointing import plain
from gridglot.recognition.rulesets.records import entry_records, looks_on
from gridglot.schema import Cell, Grid, LayerSpec, Mark, Puzzle, Unexplained
from gridglot.schema.applied import AppliedEntry


@dataclass(frozen=True, slots=True)
class Applied:
    found: FoundRules
    unfit: Mapping[Mark, str]
    unexplained: tuple[Unexplained, ...]  # sentences whose entries pick no mark
    marking: Marking


class Application:
    """One rule set, with those that it extends, on one puzzle."""

    def __init__(
        self, combined: Combined, sentences: Sequence[Sentence], extras: Sequence[Unexplained]
    ) -> None:
        """`extras` are the unexplained things that are neither sentences nor marks."""
        self.combined = combined
        texts = [sentence.text for sentence in sentences]
        self._explained = explained_by(combined, texts, [item.text for item in extras])
        self._settled = {plain(text) for found in self._explained.values() for text in found}
        # What the grammar read from an explained sentence gives way to the entry.
        rest = [replace(each, claims=()) if self.explains(each.text) else each for each in sentences]
        text = interpret(rest)
        self._said = text.houses.keys()
        self.interpretation = _joined(combined.interpretation(), text)

    def explains(self, text: str) -> bool:
        return plain(text) in self._settled

    def bind(self, puzzle: Puzzle, drawing: Drawing, grid: Grid) -> Applied:
        marking = mark_up(self.combined, self.interpretation, puzzle, drawing, grid)
        meanings = (*marking.meanings, *self.interpretation.meanings)
        interpretation = replace(self.interpretation, meanings=meanings)
        found = bind_rules(interpretation, marking.declared, marking.drawing, grid)
        rules = [*found.rules, *formula_rules(self.combined, marking.picks, self._explained)]
        used = [
            *found.used,
            *(mark for entry, marks in marking.picks.items() if entry.holds for mark in marks),
        ]
        unfit: list[Mark] = []
        for binding in marking.apart:
            for outcome in apply(binding, {}, grid):
                rules += [BoundRule(rule, outcome.marks[0]) for rule in outcome.rules]
                (used if outcome.fits else unfit).extend(outcome.marks)
        layout = puzzle.model_copy(
            update={"grid": grid, "layers": {**puzzle.layers, **self._layers(marking)}}
        )
        rules = list(with_readings(rules, marking.picks, layout))
        names = self.combined.all_names_used()
        named = {mark for entry, marks in marking.picks.items() if entry.name in names for mark in marks}
        left = [*unfit, *found.unexplained]
        found = found._replace(
            rules=self._with_stated(rules), used=list(dict.fromkeys(used)), unexplained=left
        )
        tried = (*meanings, *(binding.meaning for binding in marking.apart if binding.marks))
        reasons = unfit_marks(found, tried, grid)
        # A name accounts for a mark, but not for a rule that failed on it.
        found = found._replace(unexplained=[mark for mark in left if mark in reasons or mark not in named])
        return Applied(found, reasons, tuple(self._not_found(marking)), marking)

    def layers(self, applied: Applied) -> dict[str, LayerSpec]:
        return self._layers(applied.marking)

    def _layers(self, marking: Marking) -> dict[str, LayerSpec]:
        named: dict[str, list[Cell]] = {}
        for entry, marks in marking.picks.items():
            if entry.name:
                named.setdefault(entry.name, []).extend(cell for mark in marks for cell in mark.cells)
        return {
            name: layer.spec(tuple(named.get(layer.skips, ())))
            for name, layer in self.combined.layers.items()
        }

    def records(self, applied: Applied, puzzle: Puzzle) -> tuple[AppliedEntry, ...]:
        """Raises GridglotError for a formula that cannot be laid on the finished puzzle."""
        return tuple(entry_records(self.combined, self._explained, applied.marking, puzzle))

    def _with_stated(self, rules: Sequence[BoundRule]) -> list[BoundRule]:
        """A rule whose sentence is in the text needs no other when a link is written."""
        wholes = [entry for entry, texts in self._explained.items() if texts and entry.place == WHOLE]
        by_whole = any(entry.statement.explains for entry in wholes)
        genres = [entry.ruleset for entry in wholes if entry.ruleset.called]
        # A formula with no words of its own is stated by the sentences of the marks and layers that it uses.
        explained_names = {entry.name or entry.layer for entry, texts in self._explained.items() if texts}
        stated = {
            entry.source.evidence
            for entry in self.combined.entries
            if self._explained.get(entry)
            or entry.ruleset in genres
            or (by_whole and (entry.inherited or not entry.statement.says))
            or not (entry.statement.says or explained_names.isdisjoint(self.combined.names_used(entry)))
        }
        stated.update(
            source.evidence for kind, source in self.interpretation.houses.items() if kind in self._said
        )
        return [
            BoundRule(rule.model_copy(update={"stated": True}) if rule.evidence in stated else rule, mark)
            for rule, mark in rules
        ]

    def _not_found(self, marking: Marking) -> Iterator[Unexplained]:
        """A sentence about marks that we can't find may be about others that we misread."""
        found = {
            text for entry, marks in marking.picks.items() if marks for text in self._explained.get(entry, ())
        }
        for entry, marks in marking.picks.items():
            if not marks and entry.mark_keys and not entry.mark_keys.optional:
                why = f"the rule set's {entry.label} explains it, but picks no mark; {looks_on(marking.on_board)}"
                for text in self._explained.get(entry, ()):
                    if text not in found:
                        found.add(text)
                        yield Unexplained(kind="sentence", text=text, why=why)


def _joined(ours: Interpretation, text: Interpretation) -> Interpretation:
    """The text's claims come last, so that a rule which both state counts as stated."""
    gone = set(ours.without)
    return replace(
        text,
        meanings=(*ours.meanings, *(m for m in text.meanings if not (m.rule and kind_of(m.rule) in gone))),
        unmarked=(*ours.unmarked, *(claim for claim in text.unmarked if kind_of(claim.rule) not in gone)),
        houses={kind: source for kind, source in text.houses.items() if kind not in gone} | dict(ours.houses),
        needs_boxes=text.needs_boxes and "boxes" not in gone,
        digits=ours.digits or text.digits,
        shading_key=ours.shading_key or text.shading_key,
        without=ours.without,
    )
