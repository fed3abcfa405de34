"""Which rule sets apply to a puzzle, and the notes that say so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.rulesets.lookup import find_ruleset, written_for
from gridglot.recognition.rulesets.pointing import fingerprint
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import Puzzle
from gridglot.schema.errors import excerpt

if TYPE_CHECKING:
    from gridglot.recognition.rulesets.combining import Combined


@dataclass(frozen=True, slots=True)
class ChosenRuleSet:
    combined: "Combined | None"
    reads_text: bool
    automatic: Sequence[RuleSet] = ()

    @property
    def name(self) -> str:
        named = self.combined and self.combined.named
        return named.name if named else ", ".join(ruleset.name for ruleset in self.automatic)

    def notes(self, puzzle: Puzzle) -> Iterator[str]:
        for ruleset in self.automatic:
            yield f"The rule set {excerpt(ruleset.name)} was applied, since it was written for this rules text."
        if self.reads_text or not puzzle.rules_text:
            return
        if self.combined:
            name = f" {excerpt(self.name)}" if self.name else ""
            yield f"The rules text was not read: the rule set{name} stands in its place."
        else:
            yield "The rules text was not read: each mark was taken in its standard meaning."


def choose(
    puzzle: Puzzle, ruleset: str | Path | RuleSet | None, folder: Path | None, standard: bool
) -> ChosenRuleSet:
    """Those written for the text apply by themselves, unless the text is not read or the user's explains it."""
    if ruleset is None and (standard or not (written := automatic_for(puzzle, folder))):
        return ChosenRuleSet(None, reads_text=not standard)
    # It needs the formula language, which is slow to import.
    from gridglot.recognition.rulesets.combining import combine
    from gridglot.recognition.rulesets.explaining import explained_by

    if ruleset is None:
        return ChosenRuleSet(combine(None, written), reads_text=True, automatic=written)
    named = find_ruleset(ruleset)
    combined = combine(named)
    if standard or not combined.keeps_text:
        return ChosenRuleSet(combined.in_place_of_text(), reads_text=False)
    explained = explained_by(combined, list(split_sentences(puzzle.rules_text)), (), strict=False)
    taken = {fingerprint(text) for texts in explained.values() for text in texts}
    written = [other for other in automatic_for(puzzle, folder) if taken.isdisjoint(other.fingerprints)]
    return ChosenRuleSet(combine(named, written) if written else combined, reads_text=True, automatic=written)


def choose_genre(name: str) -> ChosenRuleSet:
    from gridglot.recognition.rulesets.combining import combine

    return ChosenRuleSet(replace(combine(find_ruleset(name)), keeps_text=True), reads_text=True)


def automatic_for(puzzle: Puzzle, folder: Path | None) -> list[RuleSet]:
    return written_for(set(map(fingerprint, split_sentences(puzzle.rules_text))), puzzle.grid, folder)
