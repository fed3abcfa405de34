"""Rows, columns, boxes and the digit set."""

from collections.abc import Sequence
from typing import NamedTuple

from gridglot.recognition.binding.interpretation import Interpretation
from gridglot.recognition.claims import HOUSE_KINDS, ClaimSource, Unmarked
from gridglot.recognition.marks.borders import drawn_boxes, meaningful_borders
from gridglot.rules.houses import Boxes, Columns, DigitSet, Rows
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.grid import default_boxes

_BY_BORDERS = ClaimSource("convention", "by convention, thick borders that make the usual boxes mean sudoku")


class HouseRules(NamedTuple):
    rules: Sequence[Rule]
    used: Sequence[Mark]  # the borders that turned out to be those of the boxes
    other_borders: Sequence[Mark]  # those that may be clues
    unmatched: Sequence[ClaimSource]  # of a claim of boxes, when the board has none


def read_houses(
    interpretation: Interpretation, declared: Sequence[Rule], borders: list[Mark], grid: Grid
) -> HouseRules:
    stated = interpretation.houses
    rules = {rule.kind: rule for rule in declared if rule.kind in HOUSE_KINDS}
    drawn = None if "boxes" in rules or "boxes" in interpretation.without else drawn_boxes(borders, grid)
    usual = bool(drawn and _has_usual_boxes(grid) and drawn[0].boxes == default_boxes(grid.rows))
    used: list[Mark] = []
    for kind, rule_type in (("rows", Rows), ("columns", Columns), ("boxes", Boxes)):
        source = stated.get(kind)
        fields = (source or _BY_BORDERS).rule_fields()
        if kind in rules:
            if source:
                rules[kind] = source.confirm(rules[kind])
        elif rule_type is not Boxes:
            if source or (usual and not stated):
                rules[kind] = rule_type(**fields)
        elif drawn and (source or "rows" in rules):
            rules[kind], used = drawn[0].model_copy(update=fields), drawn[1]
        elif source and source.basis == "ruleset" and _has_usual_boxes(grid):
            rules[kind] = Boxes(boxes=default_boxes(grid.rows), **fields)
    if interpretation.digits and grid.digits != grid.usual_digits:
        rules["digits"] = DigitSet(**interpretation.digits.source.rule_fields())

    boxes = tuple(box for rule in rules.values() for box in rule.given_boxes())
    used_ids = {border.id for border in used}
    missing = interpretation.needs_boxes and not boxes and _has_usual_boxes(grid)
    return HouseRules(
        [rules[kind] for kind in HOUSE_KINDS if kind in rules],
        used,
        meaningful_borders([border for border in borders if border.id not in used_ids], boxes),
        [stated["boxes"]] if missing else [],
    )


def beside_regions_to_find(houses: HouseRules, claims: Sequence[Unmarked]) -> HouseRules:
    """Where the solver must find the regions, boxes that the text never names may be an editor's default."""
    sources = [c.source for c in claims if c.rule.makes_regions_houses and c.source.basis == "prose"]
    doubted = [rule for rule in houses.rules if rule.given_boxes() and not rule.stated] if sources else []
    if not doubted:
        return houses
    reason = {"suspended": "the rules text has the solver find the regions"}
    rules = [rule.model_copy(update=reason) if rule in doubted else rule for rule in houses.rules]
    return houses._replace(rules=rules, unmatched=[*houses.unmatched, *sources])


def _has_usual_boxes(grid: Grid) -> bool:
    return grid.rows == grid.cols and not grid.holes and default_boxes(grid.rows)[0][-1].row > 1
