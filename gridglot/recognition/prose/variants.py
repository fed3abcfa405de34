"""The variants that take several clauses to define: yin-yang, chaos construction, doublers, halvers and negators."""

from collections.abc import Sequence
from dataclasses import replace

from gridglot.parsing import Roles
from gridglot.recognition.claims import HOUSES, Houses, Meaning, Unmarked, kind_of
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.houses import digits_named, sizes_fit
from gridglot.recognition.prose.names import claims_of_names, phrase_named
from gridglot.recognition.prose.notes import Finding, Part
from gridglot.rules.regions import ChaosConstruction
from gridglot.rules.shading import YinYang
from gridglot.rules.values import Doublers, Halvers, Negators
from gridglot.schema import Grid

MULTIPLIERS = {"doubler": Doublers, "halver": Halvers, "negator": Negators}
_ON_CAGES = ("killer", "multi-sum", "product", "sum")
_CHAOS = frozenset(("connected", "found", "size"))
_YIN_YANG = frozenset(("shaded", "unshaded", "blocks"))


def parts_of(said: Said, grid: Grid) -> Sequence[Finding] | None:
    variants = {*said.all("variant"), *said.all("effect")}
    if len(variants) != 1:
        return None
    variant, parts = variants.pop(), said.all("part") or ["mention"]
    if variant == "yin-yang":
        return [Part(variant, part) for part in parts] if said.last("size", (2, 2)) == (2, 2) else None
    if variant == "chaos":
        fits = {grid.rows, grid.cols, *said.all("amount"), *said.all("cells")} == {len(grid.digits)}
        return [Part(variant, part) for part in parts] if fits else None
    if digits_named(said, grid) not in ((), grid.digits) or not sizes_fit(said, grid) or "mark" in said:
        return None
    if "placed" in parts and (
        set(said.all("house")) != set(HOUSES) or said.last("amount", grid.rows) != grid.rows
    ):
        return None
    kinds = [_kinds_named(roles, grid) for roles in said.all("named")]
    return [Part(variant, part, tuple(sorted(set().union(*kinds)))) for part in parts] if all(kinds) else None


def _kinds_named(roles: Roles, grid: Grid) -> set[str]:
    """The kinds of rule that one item of "for arrows and cages" stands for; none if that is unclear."""
    phrase = phrase_named(roles)
    if phrase.colors:
        return set()
    if phrase.noun == "cage":
        return set(_ON_CAGES)
    claims = claims_of_names([roles], grid) or ()
    return {kind_of(claim.rule) for claim in claims if type(claim) is Meaning and claim.rule}


def with_regions_to_find(
    found: Sequence[Sequence[Finding] | None], symbols: Sequence[list[str]]
) -> Sequence[Sequence[Finding] | None]:
    """Where the solver finds the regions, the "region" of "each row, column and region" is no drawn box."""
    if not any(type(part) is Part and part.variant == "chaos" for own in found for part in own or ()):
        return found

    def amended(finding: Finding, words: list[str]) -> list[Finding]:
        if type(finding) is not Houses or "boxes" not in finding.kinds:
            return [finding]
        if "region" not in words or "SIZE" in words:
            return [finding, Part("chaos", "boxes")]
        lines = replace(finding, kinds=tuple(kind for kind in finding.kinds if kind != "boxes"))
        is_full = bool(finding.digits) and not {"once", "has"}.isdisjoint(words)
        return [lines, Part("chaos", "houses"), *([Part("chaos", "size")] if is_full else [])]

    return [
        own and [part for finding in own for part in amended(finding, words)]
        for own, words in zip(found, symbols, strict=True)
    ]


def variant_claim(variant: str, parts: Sequence[Part]) -> Unmarked | None:
    """The rule, if the text names it and says nothing more, or defines it in full."""
    said = {part.part for part in parts}
    if variant == "yin-yang":
        return Unmarked(YinYang) if "name" in said or said >= _YIN_YANG else None
    if variant == "chaos":
        is_defined = "name" in said or said >= _CHAOS
        return (
            Unmarked(ChaosConstruction) if is_defined and "houses" in said and "boxes" not in said else None
        )
    rule = MULTIPLIERS[variant]
    if said == {"name"}:
        return Unmarked(rule)
    scopes = {part.applies_to for part in parts if part.part in ("worth", "value")}
    if "placed" not in said or len(scopes) != 1:
        return None
    return Unmarked(rule, {"each_digit": "each-digit" in said, "applies_to": scopes.pop()}, loose=False)
