"""The rules that have no mark: global rules and negative constraints."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.binding.conventions import RULE_OF_SORT, negative_claims
from gridglot.recognition.binding.interpretation import Interpretation
from gridglot.recognition.claims import ClaimSource, Unmarked, kind_of
from gridglot.schema import Grid, Rule


class ExtendedRules(NamedTuple):
    rules: Sequence[BoundRule]
    unmatched: Sequence[ClaimSource]  # of the claims that make no sense for this puzzle


def with_unmarked(claims: Sequence[Unmarked], given: Sequence[BoundRule], grid: Grid) -> ExtendedRules:
    """Each claim confirms a rule that is there already, or else adds one."""
    if not claims:
        return ExtendedRules(given, ())
    rules, unmatched = list(given), []
    declared = {type(rule): index for index, (rule, _) in enumerate(rules) if rule.basis == "declared"}
    kinds = {claim.fields.get("kind", kind_of(claim.rule)) for claim in claims}
    known = {rule.identity(): index for index, (rule, _) in enumerate(rules) if rule.kind in kinds}
    for claim in claims:
        try:
            rule = claim.rule(**claim.fields, **claim.source.rule_fields())
        except ValidationError:
            unmatched.append(claim.source)
            continue
        index = known.get(rule.identity(), declared.get(claim.rule) if claim.loose else None)
        if index is not None:
            confirmed = claim.source.confirm(rules[index].rule).model_copy(update={"suspended": None})
            rules[index] = BoundRule(confirmed, rules[index].mark)
        elif rule.misfit(grid):
            unmatched.append(claim.source)
        else:
            known[rule.identity()] = len(rules)
            rules.append(BoundRule(rule))
    return ExtendedRules(rules, unmatched)


def with_negatives(interpretation: Interpretation, rules: Sequence[BoundRule], grid: Grid) -> ExtendedRules:
    """Applies "all dots are given" and its denial, which depend on the marks that were found."""
    unmatched: list[ClaimSource] = []
    claims: list[Unmarked] = []
    for claim in interpretation.exhaustive:
        present = {*(type(rule) for rule, _ in rules), *(meaning.rule for meaning in interpretation.meanings)}
        sorts = _sorts(claim.sorts, present)
        if not claim.holds:
            denied = {RULE_OF_SORT[sort].negative_kind for sort in sorts}
            reason = f"the link declares it, but {claim.source.evidence}"
            rules = [b.suspended(reason) if b.rule.kind in denied and not b.rule.stated else b for b in rules]
        elif sorts:
            claims += negative_claims(sorts, claim.source)
        else:
            unmatched.append(claim.source)
    extended = with_unmarked(claims, rules, grid)
    return ExtendedRules(extended.rules, (*unmatched, *extended.unmatched))


def _sorts(named: tuple[str, ...], present: set[type[Rule] | None]) -> set[str]:
    """Which sorts of dot and letter a claim covers. "All dots" are those that the puzzle has or defines."""
    found = {sort for sort, rule in RULE_OF_SORT.items() if rule in present}
    if not named:
        return found
    dots = {sort for sort in found if "dot" in named and RULE_OF_SORT[sort].mark == "dot"}
    return set(named) - {"dot"} | dots
