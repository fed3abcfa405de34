"""What the rules text or a rule set says of a puzzle, gathered into one brief."""

from dataclasses import dataclass, field
from typing import Any

from gridglot.recognition.meanings import Meaning, Selector
from gridglot.recognition.prose.claims import CageFact, Continuation, Exhaustive, Houses, Unmarked
from gridglot.recognition.prose.reader import Sentence, read_prose
from gridglot.rules.cages import Killer, Product, Sum
from gridglot.rules.houses import Boxes, Columns, ExtraRegion, Rows
from gridglot.rules.pairs import XV, Difference, Ratio
from gridglot.schema import Grid, Rule, ShadingKey
from gridglot.schema.errors import excerpt
from gridglot.schema.rule import Basis

# Each is tried on every mark, so a bound keeps the time linear.
MOST_MEANINGS = 100
_HOUSES: dict[type[Rule], str] = {Rows: "rows", Columns: "columns", Boxes: "boxes"}


@dataclass
class Brief:
    """Each claim that has no mark is kept with its evidence."""

    basis: Basis = "prose"
    meanings: list[Meaning] = field(default_factory=list)
    unmarked: list[tuple[Unmarked, str]] = field(default_factory=list)
    houses: dict[str, str] = field(default_factory=dict)
    needs_boxes: bool = False
    exhaustive: list[tuple[Exhaustive, str]] = field(default_factory=list)
    digits: tuple[tuple[int, ...], str] | None = None
    shading_key: ShadingKey | None = None
    without: tuple[str, ...] = ()  # kinds of declared rule that don't hold
    sentences: dict[str, Sentence] = field(default_factory=dict)  # by their evidence
    unknown: list[Sentence] = field(default_factory=list)

    def told(self, evidence: str) -> dict[str, Any]:
        return {"basis": self.basis, "stated": self.basis == "prose", "evidence": evidence}


def brief_from_prose(text: str, grid: Grid) -> Brief:
    brief = Brief()
    cages: dict[Selector, dict[str, str]] = {}
    room = MOST_MEANINGS
    for sentence in read_prose(text, grid):
        by_look = sum(type(claim) is Meaning and not claim.selector.cells for claim in sentence.claims or ())
        room -= by_look
        if by_look and room < 0:
            sentence.claims = None
        if sentence.claims is None:
            brief.unknown.append(sentence)
        if not sentence.claims:
            continue
        evidence = f'the rules say "{excerpt(sentence.text, 160)}"'
        brief.sentences[evidence] = sentence
        # A name that heads a definition need not find marks of its own.
        heading = ":" in sentence.words or not sentence.text.endswith(".")
        for claim in sentence.claims:
            if type(claim) is Unmarked and claim.rule in _HOUSES:
                claim = Houses((_HOUSES[claim.rule],))
            if type(claim) is Meaning:
                claim.evidence = evidence
                claim.optional |= claim.weak and heading
                brief.meanings.append(claim)
            elif type(claim) is Houses:
                brief.houses = dict.fromkeys(claim.kinds, evidence) | brief.houses
                brief.needs_boxes |= "boxes" in claim.kinds and not claim.as_drawn
                brief.digits = (claim.digits, evidence) if claim.digits else brief.digits
            elif type(claim) is Unmarked:
                brief.unmarked.append((claim, evidence))
            elif type(claim) is Exhaustive:
                brief.exhaustive.append((claim, evidence))
            elif type(claim) is CageFact:
                cages.setdefault(claim.selector, {}).setdefault(claim.fact, evidence)
            elif type(claim) is ShadingKey:
                brief.shading_key = claim
    named = {meaning.rule for meaning in brief.meanings} | {claim.rule for claim, _ in brief.unmarked}
    for sentence in brief.sentences.values():
        if any(type(claim) is Continuation and claim.rule not in named for claim in sentence.claims or ()):
            brief.unknown.append(sentence)
    if any(statement.holds for statement, _ in brief.exhaustive):
        for meaning in brief.meanings:
            meaning.optional |= meaning.rule in (XV, Difference, Ratio)  # all of none may be given
    general = cages.get(Selector(("cage",)), {})
    for selector, facts in cages.items():
        if selector.colors or len(cages) == 1 or not {"sum", "product"}.isdisjoint(facts):
            brief.meanings += _cage_meanings(
                selector, general | facts if {"sum", "product"}.isdisjoint(general) else facts
            )
    return brief


def _cage_meanings(selector: Selector, facts: dict[str, str]) -> list[Meaning]:
    """Unless the text lets digits repeat, a cage that sums is a killer cage."""
    if "product" in facts:
        distinct = [Meaning(ExtraRegion, selector, evidence=facts["distinct"])] if "distinct" in facts else []
        return [Meaning(Product, selector, evidence=facts["product"]), *distinct]
    if "repeats" in facts and "distinct" not in facts:
        return [Meaning(Sum, selector, weak="sum" not in facts, evidence=facts.get("sum", facts["repeats"]))]
    return [
        Meaning(Killer, selector, weak="sum" not in facts, evidence=facts.get("sum") or facts["distinct"])
    ]
