"""What was understood of a puzzle, and why."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from pydantic import Field

from gridglot.schema import Cells, Grid, Loss, Puzzle, Rule, Solution, Unexplained, UnknownRule
from gridglot.schema.applied import AppliedEntry, AppliedRuleSet
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.display import listing
from gridglot.schema.rule import Basis
from gridglot.verification.checking import check_solution
from gridglot.verification.needs import needed_layers
from gridglot.verification.unchecked import UNKNOWN_KIND

_BASES: dict[Basis, str] = {
    "declared": "declared in the link",
    "ruleset": "set by the rule set",
    "prose": "stated in the rules text",
    "convention": "read by convention",
}


class RuleGroup(Model):
    """The rules of one kind that say the same and were read for the same reason."""

    kind: str
    title: str
    count: int
    sentence: str
    cells: tuple[Cells, ...] = Field(description="The cells of each rule that names any.")
    basis: Basis
    evidence: str = Field(description="Why it was read so: the sentence or the convention.")
    suspended: Annotated[str | None, OMIT_NONE] = Field(default=None, description="Why it is not enforced.")

    def __str__(self) -> str:
        times = f" x{self.count}" if self.count > 1 else ""
        doubt = "" if self.suspended is None else f" Not enforced: {self.suspended}"
        return f"{self.kind}{times}: {self.sentence} [{self.evidence}]{doubt}"


class Inspection(Model):
    title: str
    author: str
    rules_text: str
    grid: Grid
    givens: int = Field(description="How many digits are given.")
    layers: tuple[str, ...] = Field(description="What an answer consists of.")
    rules: tuple[RuleGroup, ...]
    unexplained: tuple[Unexplained, ...]
    losses: tuple[Loss, ...] = Field(description="What the source held and could not be read.")
    has_solution: bool
    has_fog: bool
    understood: bool = Field(description="Whether everything can be checked, so that an answer can be valid.")
    ruleset: Annotated[AppliedRuleSet | None, OMIT_NONE] = None
    notes: Annotated[tuple[str, ...], OMIT_EMPTY] = ()

    def sections(self) -> dict[str, list[str]]:
        """Its findings as sentences, under the headings that have any."""
        entries = self.ruleset.entries if self.ruleset else ()
        found = {
            "Rules": list(map(str, self.rules)),
            "Explained by the rule set": _explanations(entries),
            "Idle entries": [f"{entry.place}: {entry.idle}" for entry in entries if entry.idle],
            "Unexplained": list(map(_quoted, self.unexplained)),
            "Not read": list(map(str, self.losses)),
            "Notes": list(self.notes),
        }
        return {heading: lines for heading, lines in found.items() if lines}

    def __str__(self) -> str:
        facts = [
            f"{self.grid.rows} x {self.grid.cols}",
            "1 given" if self.givens == 1 else f"{self.givens} givens",
            "a stored solution" if self.has_solution else "no stored solution",
            "fully understood" if self.understood else "not fully understood",
        ]
        name = " by ".join(filter(None, (self.title or "Untitled", self.author)))
        return listing(f"{name}\n{', '.join(facts)}", self.sections())


def inspect_puzzle(puzzle: Puzzle) -> Inspection:
    alike: dict[tuple[object, ...], list[Rule]] = {}
    for rule in puzzle.rules:
        key = rule.kind, rule.describe(), rule.basis, rule.evidence, rule.suspended
        alike.setdefault(key, []).append(rule)
    return Inspection(
        title=puzzle.title,
        author=puzzle.author,
        rules_text=puzzle.rules_text,
        grid=puzzle.grid,
        givens=len(puzzle.givens),
        layers=needed_layers(puzzle),
        rules=tuple(map(_group, alike.values())),
        unexplained=puzzle.unexplained,
        losses=puzzle.losses,
        has_solution=puzzle.solution is not None,
        has_fog=puzzle.fog is not None,
        understood=not check_solution(puzzle, Solution()).unchecked,
        ruleset=puzzle.ruleset,
        notes=puzzle.notes,
    )


def _explanations(entries: Iterable[AppliedEntry]) -> list[str]:
    """Each whole sentence, and under it what every entry that explains it states."""
    lines: dict[str, list[str]] = {}
    for entry in entries:
        for sentence in entry.sentences:
            lines.setdefault(sentence, [f'"{sentence}"']).append(
                f"{entry.place}: {' '.join(entry.states.split())}"
            )
    return ["\n      ".join(parts) for parts in lines.values()]


def _group(rules: list[Rule]) -> RuleGroup:
    first = rules[0]
    places = chain.from_iterable(rule.given_boxes() or [rule.named_cells()] for rule in rules)
    return RuleGroup(
        kind=first.kind,
        title=first.title,
        count=len(rules),
        sentence=first.describe(),
        cells=tuple(filter(None, places)),
        basis=first.basis,
        evidence=first.evidence or _BASES[first.basis],
        suspended=UNKNOWN_KIND if isinstance(first, UnknownRule) else first.suspended,
    )


def _quoted(item: Unexplained) -> str:
    what = f'"{item.text}"' if item.kind == "sentence" else item.text
    return f"{what}: {item.why}" if item.why else what
