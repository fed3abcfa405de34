"""The stages of recognition, in order. Each takes values and returns its result."""

from collections.abc import Sequence
from pathlib import Path

from gridglot.recognition.binding.doubt import suspend_for_marks, suspend_for_sentences, suspend_for_solution
from gridglot.recognition.binding.drawings import remaining_shapes
from gridglot.recognition.binding.interpretation import Interpretation, interpret
from gridglot.recognition.binding.rules import bind_rules
from gridglot.recognition.binding.unexplained import (
    unexplained_marks,
    unexplained_traces,
    unknown_sentences,
    unmatched_sentences,
)
from gridglot.recognition.claims import Sentence
from gridglot.recognition.marks import find_marks
from gridglot.recognition.prose.reader import read_prose
from gridglot.recognition.rulesets import RuleSet, find_ruleset, suggested_by
from gridglot.schema import Grid, Puzzle, Rule
from gridglot.schema.shapes import stacked


def recognise(
    puzzle: Puzzle, *, ruleset: str | Path | RuleSet | None = None, standard: bool = False
) -> Puzzle:
    """A rule set replaces the prose, and `standard` ignores it. Any earlier recognition is undone first."""
    puzzle = _as_declared(puzzle)
    interpretation = _interpretation(puzzle, ruleset, standard)
    grid = _with_digits(puzzle.grid, interpretation)
    drawing = find_marks(puzzle.drawing, grid)
    found = bind_rules(interpretation, puzzle.rules, drawing, grid)
    rules = suspend_for_sentences(found.rules, (*interpretation.unknown, *found.unmatched))
    rules = suspend_for_marks(rules, found.unexplained)
    unexplained = (
        *puzzle.unexplained,
        *unknown_sentences(interpretation.unknown, _suggested_ruleset(interpretation.unknown)),
        *unmatched_sentences(found.unmatched),
        *unexplained_marks(found.unexplained),
        *(() if standard or ruleset else unexplained_traces(puzzle)),
    )
    key = interpretation.shading_key or puzzle.shading_key
    update = {
        "grid": grid,
        "rules": tuple(bound.rule for bound in rules),
        "drawing": remaining_shapes(puzzle.drawing, found.used),
        "unexplained": unexplained,
        "shading_key": key,
        "solution": puzzle.solution and puzzle.solution.keyed(key),
    }
    return suspend_for_solution(puzzle.model_copy(update=update))


def _interpretation(puzzle: Puzzle, ruleset: str | Path | RuleSet | None, standard: bool) -> Interpretation:
    if ruleset is not None:
        return find_ruleset(ruleset).interpretation()
    if standard or not puzzle.rules_text:
        return Interpretation()
    return interpret(read_prose(puzzle.rules_text, puzzle.grid))


def _with_digits(grid: Grid, interpretation: Interpretation) -> Grid:
    digits = interpretation.digits
    return (
        grid.model_copy(update={"digits": digits.values}) if digits and digits.values != grid.digits else grid
    )


def _suggested_ruleset(unknown: Sequence[Sentence]) -> str | None:
    return suggested_by({word for sentence in unknown for word in sentence.words}) if unknown else None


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
