"""Shapes and prose to rules, for every format alike: marks, then their legend, then what is left."""

from pathlib import Path

from gridglot.recognition.binding.doubt import suspend_for_marks, suspend_for_prose, suspend_for_solution
from gridglot.recognition.binding.interpretation import Brief, brief_from_prose
from gridglot.recognition.binding.marked import read_marks
from gridglot.recognition.binding.unexplained import (
    claim_drawings,
    unexplained_marks,
    unexplained_sentences,
    unexplained_traces,
)
from gridglot.recognition.binding.unmarked import (
    HOUSE_KINDS,
    has_usual_boxes,
    house_rules,
    with_negatives,
    with_unmarked,
)
from gridglot.recognition.marks import find_marks
from gridglot.recognition.marks.borders import telling_borders
from gridglot.recognition.rulesets import RuleSet, find_ruleset
from gridglot.schema import GridglotError, Puzzle, Rule, Unexplained
from gridglot.schema.shapes import stacked


def recognise(
    puzzle: Puzzle, *, ruleset: str | Path | RuleSet | None = None, standard: bool = False
) -> Puzzle:
    """A rule set replaces the prose, and `standard` ignores it. Any earlier reading is undone first."""
    puzzle = _as_declared(puzzle)
    if ruleset is not None:
        brief = find_ruleset(ruleset).brief()
    else:
        brief = Brief() if standard else brief_from_prose(puzzle.rules_text, puzzle.grid)
    grid = puzzle.grid
    if brief.digits and brief.digits[0] != grid.digits:
        grid = grid.model_copy(update={"digits": brief.digits[0]})
    drawing = find_marks(puzzle.drawing, grid)
    declared = [rule for rule in puzzle.rules if rule.kind not in brief.without]

    houses, box_borders = house_rules(
        brief, [r for r in declared if r.kind in HOUSE_KINDS], drawing.borders, grid
    )
    boxes = tuple(box for rule in houses for box in rule.given_boxes())
    borders = telling_borders([border for border in drawing.borders if border not in box_borders], boxes)
    others = [rule for rule in declared if rule.kind not in HOUSE_KINDS]
    rules, refused = with_unmarked(brief, others, grid)
    if refused and ruleset is not None:
        raise GridglotError(
            f"an entry under the rule set's [[rules]] does not fit the {grid.rows} x {grid.cols} grid"
        )
    rules, claimed = claim_drawings(rules, drawing.marks, grid)
    marks = [mark for mark in drawing.marks if mark not in claimed] + borders
    marked = read_marks(brief.meanings, marks, rules, grid, sudoku=bool(houses))
    rules, undefined = with_negatives(brief, houses + marked.rules, grid)

    misread = dict.fromkeys([*refused, *undefined, *(meaning.evidence for meaning in marked.idle)])
    if brief.needs_boxes and not boxes and has_usual_boxes(grid):
        misread[brief.houses["boxes"]] = None
    unfit = [brief.sentences[evidence] for evidence in misread if evidence in brief.sentences]
    if brief.unknown or unfit:
        rules = suspend_for_prose(rules, [*brief.unknown, *unfit], marked.mark_of)
    if marked.unexplained:
        rules = suspend_for_marks(rules, marked.unexplained, marked.mark_of)
    unexplained = (
        *puzzle.unexplained,
        *unexplained_sentences(brief.unknown),
        *(
            Unexplained(kind="sentence", text=s.text, why="we don't find on the board what it speaks of")
            for s in unfit
        ),
        *unexplained_marks(marked.unexplained),
        *(() if standard or ruleset else unexplained_traces(puzzle)),
    )
    owned = {
        id(shape)
        for mark in (*claimed, *filter(marked.explained.get, marked.explained), *box_borders)
        for shape in mark.shapes
    }
    key = brief.shading_key or puzzle.shading_key
    update = {
        "grid": grid,
        "rules": tuple(rules),
        "drawing": tuple(shape for shape in puzzle.drawing if id(shape) not in owned),
        "unexplained": unexplained,
        "shading_key": key,
        "solution": puzzle.solution and puzzle.solution.keyed(key),
    }
    return suspend_for_solution(puzzle.model_copy(update=update))


def _as_declared(puzzle: Puzzle) -> Puzzle:
    """The puzzle as its reader gave it."""
    if not any(rule.evidence or rule.suspended or rule.basis != "declared" for rule in puzzle.rules) and all(
        item.kind == "data" for item in puzzle.unexplained
    ):
        return puzzle
    rules: list[Rule] = []
    shapes = list(puzzle.drawing)
    for rule in puzzle.rules:
        if rule.basis == "declared" or rule.kind == "boxes":
            fresh = {"basis": "declared", "stated": False, "evidence": "", "suspended": None}
            rules.append(rule.model_copy(update=fresh))
        else:
            shapes += rule.look(puzzle.grid)
    unseen = tuple(item for item in puzzle.unexplained if item.kind == "data")
    return puzzle.model_copy(
        update={"rules": tuple(rules), "drawing": tuple(stacked(shapes)), "unexplained": unseen}
    )
