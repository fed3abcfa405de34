"""What can be settled only when all the sentences have been read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridglot.recognition import adapters
from gridglot.recognition.claims import (
    CageFact,
    Claim,
    Continuation,
    Exhaustive,
    Houses,
    Meaning,
    Unmarked,
    kind_of,
)
from gridglot.recognition.prose.dependencies import Dependencies
from gridglot.recognition.prose.formulas.claims import OfLength, with_any_label, with_clue, without_clue
from gridglot.recognition.prose.notes import AllMarked, Finding, MayRepeat, Name, Needs, Part, Supplies
from gridglot.recognition.prose.parses import ParsedSentence
from gridglot.recognition.prose.scope import NOUNS
from gridglot.recognition.prose.variants import MULTIPLIERS, variant_claim, with_regions_to_find
from gridglot.rules.cages import Killer, MultiSum, Sum
from gridglot.rules.formula import FormulaRule
from gridglot.rules.houses import Diagonal, ExtraRegion
from gridglot.rules.tipped_lines import Thermo

_SUBJECTS = ("digit", "value")


def settled(
    found: Sequence[Sequence[Finding] | None], parsed: Sequence[ParsedSentence]
) -> list[tuple[Claim, ...] | None]:
    """The claims of each sentence; None for one that is not understood, or does not fit the others."""
    found = with_regions_to_find(found, [sentence.tokens.symbols for sentence in parsed])
    text = _Text([finding for findings in found for finding in findings or ()])
    return [
        None if findings is None else text.claims(findings, sentence.tokens.symbols)
        for findings, sentence in zip(found, parsed, strict=True)
    ]


class _Text:
    def __init__(self, findings: Sequence[Finding]) -> None:
        self._meanings = [finding for finding in findings if type(finding) is Meaning]
        self._meanings += [f.claim for f in findings if type(f) is Name and type(f.claim) is Meaning]
        self._defined = {finding.rule for finding in findings if type(finding) is Unmarked}
        self._defined |= {meaning.rule for meaning in self._meanings if meaning.rule and not meaning.weak}
        self._colored = {(m.rule, m.selector.kinds) for m in self._meanings if m.selector.colors}
        self._refined = {kind for rule in self._defined for kind in rule.refines_kinds}
        self._parts = {finding for finding in findings if type(finding) is Part}
        self._variants = {
            variant: variant_claim(variant, [part for part in self._parts if part.variant == variant])
            for variant in {part.variant for part in self._parts}
        }
        self._dependencies = Dependencies(findings, {name for name, claim in self._variants.items() if claim})
        self._repeats = {
            note: self._may_repeat(note) for note in {f for f in findings if type(f) is MayRepeat}
        }
        self._exhaustive = {finding for finding in findings if type(finding) is Exhaustive}
        self._cage_facts = {finding.fact for finding in findings if type(finding) is CageFact}
        self._repeating_cages = {
            f.selector.colors for f in findings if type(f) is CageFact and f.fact == "repeats"
        }
        has_formula = any(_is_on_cages(meaning) and meaning.formula for meaning in self._meanings)
        self._only_formulas_on_cages = has_formula and self._cage_facts == {"repeats"}
        self._redefines_cages = any(map(_reads_cage_clue, self._meanings))

    def claims(self, findings: Sequence[Finding], symbols: list[str]) -> tuple[Claim, ...] | None:
        if self._variants and not self._suits_multipliers(findings, symbols):
            return None
        if (independent := self._dependencies.settled(findings)) is None:
            return None
        claims: list[Claim] = []
        for finding in independent:
            assert not isinstance(finding, Needs | Supplies | AllMarked)
            if isinstance(finding, MayRepeat):
                if not self._repeats[finding]:
                    return None
            elif (
                isinstance(finding, Exhaustive)
                and replace(finding, holds=not finding.holds) in self._exhaustive
            ):
                return None
            elif isinstance(finding, Name):
                claims.append(self._named(finding.claim))
            elif isinstance(finding, Part):
                if (claim := self._variants[finding.variant]) is None:
                    return None
                claims += [] if claim in claims else [claim]
            elif isinstance(finding, Meaning) and finding.formula and _is_on_cages(finding):
                if (formula := self._cage_formula(finding)) is None:
                    return None
                claims.append(formula)
            elif isinstance(finding, Meaning) and self._repeats_in_killer(finding):
                if finding.rule is not Killer:
                    return None
                claims.append(replace(finding, rule=Sum))
            elif isinstance(finding, Meaning) and self._is_only_a_heading(finding):
                claims += [Continuation(finding.rule)] if finding.rule else []
            elif isinstance(finding, CageFact) and self._only_formulas_on_cages:
                claims += [Continuation(FormulaRule)]
            elif isinstance(finding, CageFact) and self._redefines_cages:
                claims += self._beside_formula(finding)
            else:
                claims.append(finding)
        return tuple(claims)

    def _repeats_in_killer(self, meaning: Meaning) -> bool:
        """For "Digits in a cage may repeat, and sum to 5"."""
        may_repeat = not self._repeating_cages.isdisjoint(((), meaning.selector.colors))
        return may_repeat and meaning.rule in (Killer, MultiSum)

    def _is_only_a_heading(self, meaning: Meaning) -> bool:
        """Once "pink lines" are renbans, a bare "Renban" takes no other lines."""
        is_bare = meaning.weak and not meaning.selector.colors and not meaning.everywhere
        return is_bare and (meaning.rule, meaning.selector.kinds) in self._colored

    def _named(self, claim: Unmarked | Meaning) -> Claim:
        if isinstance(claim, Unmarked):
            return Continuation(claim.rule) if claim.rule in self._defined else claim
        is_refined = claim.rule is not None and kind_of(claim.rule) in self._refined
        return replace(claim, weak=claim.rule in self._defined or is_refined)

    def _may_repeat(self, note: MayRepeat) -> bool:
        mark = note.mark
        rules = [
            meaning.rule
            for meaning in self._meanings
            if meaning.rule
            and meaning.selector.kinds[0] in NOUNS.get(mark.noun, ())
            and (not mark.colors or meaning.selector.colors in ((), mark.colors))
        ]
        if not rules:
            return mark.noun == "arrow"
        free = [not (rule.bans_repeats or rule in (Thermo, Diagonal)) for rule in rules]
        return all(free)

    def _cage_formula(self, meaning: Meaning) -> Meaning | None:
        """A formula that ignores a cage's clue needs another sentence to say what the clue is."""
        if self._redefines_cages or not self._cage_facts.isdisjoint(("sum", "product", "killer")):
            return replace(meaning, adapter=with_any_label) if meaning.adapter is without_clue else meaning
        if meaning.adapter is adapters.all_marks:
            return replace(meaning, selector=replace(meaning.selector, label=""))
        return meaning

    def _beside_formula(self, fact: CageFact) -> Iterator[Claim]:
        """Where a formula says what a cage's clue is, a ban on repeats is a rule of its own."""
        if fact.fact == "distinct" or (fact.fact == "killer" and "repeats" not in self._cage_facts):
            yield Meaning(ExtraRegion, fact.selector, everywhere=True)
        if fact.fact in ("sum", "product") or not self._cage_facts.isdisjoint(("sum", "product")):
            yield fact

    def _suits_multipliers(self, findings: Sequence[Finding], symbols: list[str]) -> bool:
        """Beside doublers, a rule must be clear on whether it is of digits or of values."""
        parts = {part.part for part in self._parts if part.variant in MULTIPLIERS}
        rules = [
            finding
            for finding in findings
            if not isinstance(finding, Part | Houses | MayRepeat | Name | Needs | Supplies)
        ]
        definite = [rule for rule in rules if not getattr(rule, "weak", False)]
        if not parts or not definite:
            return True
        of_values = next((symbol for symbol in symbols if symbol in _SUBJECTS), "") == "value"
        if any(map(_uses_values, definite)):
            return of_values or "value" not in parts or "worth" in parts or "digit" not in symbols
        return not of_values


def _is_on_cages(meaning: Meaning) -> bool:
    return meaning.selector.kinds == ("cage",)


def _reads_cage_clue(meaning: Meaning) -> bool:
    adapter = meaning.adapter.adapter if type(meaning.adapter) is OfLength else meaning.adapter
    return _is_on_cages(meaning) and adapter is with_clue


def _uses_values(finding: Finding) -> bool:
    if isinstance(finding, CageFact):
        return finding.fact in ("sum", "product")
    rule = getattr(finding, "rule", None)
    return rule is None or rule.uses_values
