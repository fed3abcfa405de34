"""The rules that have no mark: houses, global rules and negative constraints."""

from pydantic import ValidationError

from gridglot.recognition.binding.interpretation import Brief
from gridglot.recognition.marks.borders import drawn_boxes
from gridglot.recognition.prose.claims import Unmarked
from gridglot.rules.houses import Boxes, Columns, DigitSet, Rows
from gridglot.rules.pairs import ROMAN, XV, Difference, NegativeRatio, NegativeXV, Nonconsecutive, Ratio
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.grid import default_boxes

HOUSE_KINDS = ("digits", "rows", "columns", "boxes")
_NEGATIVES = {"white": "nonconsecutive", "black": "negative-ratio", "X": "negative-xv", "V": "negative-xv"}
_BY_BORDERS = "by convention, thick borders that make the usual boxes mean sudoku"


def has_usual_boxes(grid: Grid) -> bool:
    return grid.rows == grid.cols and not grid.holes and default_boxes(grid.rows)[0][-1].row > 1


def house_rules(
    brief: Brief, declared: list[Rule], borders: list[Mark], grid: Grid
) -> tuple[list[Rule], list[Mark]]:
    """Rows, columns, boxes and the digit set, and the borders that turned out to be the boxes'."""
    rules = {rule.kind: rule for rule in declared}
    drawn = None if "boxes" in rules or "boxes" in brief.without else drawn_boxes(borders, grid)
    usual = bool(drawn and has_usual_boxes(grid) and drawn[0].boxes == default_boxes(grid.rows))
    used: list[Mark] = []
    for kind, rule_type in (("rows", Rows), ("columns", Columns), ("boxes", Boxes)):
        evidence = brief.houses.get(kind)
        if kind in rules:
            if evidence:
                rules[kind] = rules[kind].model_copy(
                    update={"stated": brief.basis == "prose", "evidence": evidence}
                )
            continue
        told = brief.told(evidence) if evidence else {"basis": "convention", "evidence": _BY_BORDERS}
        if rule_type is not Boxes:
            if evidence or (usual and not brief.houses):
                rules[kind] = rule_type(**told)
        elif drawn and (evidence or "rows" in rules):
            rules[kind], used = drawn[0].model_copy(update=told), drawn[1]
        elif evidence and brief.basis == "ruleset" and has_usual_boxes(grid):
            rules[kind] = Boxes(boxes=default_boxes(grid.rows), **told)
    if brief.digits and grid.digits != grid.usual_digits:
        rules["digits"] = DigitSet(**brief.told(brief.digits[1]))
    return [rules[kind] for kind in HOUSE_KINDS if kind in rules], used


def with_unmarked(brief: Brief, rules: list[Rule], grid: Grid) -> tuple[list[Rule], list[str]]:
    """All the rules, and the evidence of each claim that makes no sense for this puzzle."""
    return _with_claims(brief, brief.unmarked, rules, grid)


def with_negatives(brief: Brief, rules: list[Rule], grid: Grid) -> tuple[list[Rule], list[str]]:
    """The same for negative constraints and their denials, which depend on the marks that were found."""
    refused = []
    claims: list[tuple[Unmarked, str]] = []
    for statement, evidence in brief.exhaustive:
        sorts = _sorts(statement.sorts, {*map(type, rules), *(meaning.rule for meaning in brief.meanings)})
        if statement.holds:
            claims += [(claim, evidence) for claim in _negatives(sorts)]
            refused += [] if sorts else [evidence]
            continue
        denied = {_NEGATIVES[sort] for sort in sorts}
        doubt = {"suspended": f"the link declares it, but {evidence}"}
        rules = [
            rule.model_copy(update=doubt) if rule.kind in denied and not rule.stated else rule
            for rule in rules
        ]
    rules, unfit = _with_claims(brief, claims, rules, grid)
    return rules, refused + unfit


def _with_claims(
    brief: Brief, claims: list[tuple[Unmarked, str]], rules: list[Rule], grid: Grid
) -> tuple[list[Rule], list[str]]:
    rules = list(rules)
    refused: list[str] = []
    if not claims:
        return rules, refused
    declared = {type(rule): index for index, rule in enumerate(rules) if rule.basis == "declared"}
    known = {rule.identity(): index for index, rule in enumerate(rules)}
    for claim, evidence in claims:
        try:
            rule = claim.rule(**claim.fields, **brief.told(evidence))
        except ValidationError:
            refused.append(evidence)
            continue
        index = known.get(rule.identity(), declared.get(claim.rule) if claim.loose else None)
        if index is not None:
            update = {"stated": brief.basis == "prose", "evidence": evidence, "suspended": None}
            rules[index] = rules[index].model_copy(update=update)
        elif rule.misfit(grid):
            refused.append(evidence)
        else:
            known[rule.identity()] = len(rules)
            rules.append(rule)
    return rules, refused


def _sorts(named: tuple[str, ...], kinds: set[type[Rule] | None]) -> set[str]:
    """Which sorts of dot and letter a statement covers. "All dots" are those that the puzzle has or defines."""
    dots = {sort for sort, kind in (("white", Difference), ("black", Ratio)) if kind in kinds}
    if not named:
        return dots | ({"X", "V"} if XV in kinds else set())
    return set(named) - {"dot"} | (dots if "dot" in named else set())


def _negatives(sorts: set[str]) -> list[Unmarked]:
    claims = [
        Unmarked(rule)
        for sort, rule in (("white", Nonconsecutive), ("black", NegativeRatio))
        if sort in sorts
    ]
    totals = tuple(sorted(ROMAN[sort] for sort in sorts if sort in ROMAN))
    return [*claims, Unmarked(NegativeXV, {"totals": totals}, loose=False)] if totals else claims
