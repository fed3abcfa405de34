"""The stages of recognition, in order. Each takes values and returns its result."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from gridglot.recognition.binding.doubt import suspend_for_marks, suspend_for_sentences, suspend_for_solution
from gridglot.recognition.binding.drawings import remaining_shapes
from gridglot.recognition.binding.interpretation import Interpretation, interpret
from gridglot.recognition.binding.misreadings import suspend_conventions, suspend_impossible
from gridglot.recognition.binding.rules import FoundRules, bind_rules
from gridglot.recognition.binding.unexplained import (
    unexplained_traces,
    unknown_sentences,
    unmatched_sentences,
)
from gridglot.recognition.binding.unusable import without_unusable
from gridglot.recognition.claims import Sentence
from gridglot.recognition.marks import find_marks
from gridglot.recognition.prose.puzzle_title import title_doubts
from gridglot.recognition.prose.reader import read_prose
from gridglot.recognition.rulesets import RuleSet, suggested_by
from gridglot.recognition.rulesets.choosing import ChosenRuleSet, choose, choose_genre
from gridglot.recognition.rulesets.genres import claimed_genre, with_suggestion
from gridglot.recognition.rulesets.misfits import left_marks, unfit_marks
from gridglot.schema import Grid, GridglotError, Mark, Puzzle, Rule, Unexplained
from gridglot.schema.applied import AppliedRuleSet
from gridglot.schema.shapes import stacked


def recognise(
    puzzle: Puzzle,
    *,
    ruleset: str | Path | RuleSet | None = None,
    rulesets: Path | None = None,
    standard: bool = False,
) -> Puzzle:
    """A rule set adds to the prose or replaces it, and `standard` ignores it.

    `rulesets` is a folder of those that apply by themselves. Any earlier recognition is undone first.
    """
    puzzle = as_declared(puzzle)
    choice = choose(puzzle, ruleset, rulesets, standard)
    sentences = read_prose(puzzle.rules_text, puzzle.grid) if choice.reads_text and puzzle.rules_text else []
    extras = (*puzzle.unexplained, *(unexplained_traces(puzzle) if choice.reads_text else ()))
    notes = tuple(choice.notes(puzzle))
    if (extras, notes) != (puzzle.unexplained, puzzle.notes):
        puzzle = puzzle.model_copy(update={"unexplained": extras, "notes": notes})
    recognised = _recognised(puzzle, sentences, choice)
    if usable := without_unusable(sentences, recognised):
        return _recognised(puzzle, usable, choice)
    return recognised


def _recognised(puzzle: Puzzle, sentences: Sequence[Sentence], choice: ChosenRuleSet) -> Puzzle:
    if choice.combined:
        return _with_ruleset(puzzle, sentences, choice)
    if choice.reads_text and (as_genre := _with_genre(puzzle, sentences)):
        return as_genre
    interpretation = interpret(sentences)
    grid = _with_digits(puzzle.grid, interpretation)
    found = bind_rules(interpretation, puzzle.rules, find_marks(puzzle.drawing, grid, puzzle.givens), grid)
    unfit = unfit_marks(found, interpretation.meanings, grid)
    puzzle = _with_rules(puzzle, interpretation, found, unfit, needs_text=choice.reads_text)
    if choice.reads_text:
        puzzle = _with_title_doubts(puzzle, sentences)
    return suspend_for_solution(with_suggestion(puzzle))


def _with_title_doubts(puzzle: Puzzle, sentences: Sequence[Sentence]) -> Puzzle:
    doubts = tuple(title_doubts(puzzle.title, sentences, puzzle.rules))
    return puzzle.model_copy(update={"unexplained": (*puzzle.unexplained, *doubts)}) if doubts else puzzle


def _with_genre(puzzle: Puzzle, sentences: Sequence[Sentence]) -> Puzzle | None:
    """A genre that the link says is standard, if it accounts for all that is there."""
    if not (claim := claimed_genre(puzzle, sentences)):
        return None
    choice = choose_genre(claim.name)
    try:
        tried = _with_ruleset(puzzle, sentences, choice)
    except GridglotError:
        return None  # too large for formulas; it can still be converted
    return claim.applied_to(tried)


def _with_ruleset(puzzle: Puzzle, sentences: Sequence[Sentence], choice: ChosenRuleSet) -> Puzzle:
    # It needs the formula language, which is slow to import.
    from gridglot.recognition.rulesets.applying import Application

    assert choice.combined
    extras = _with_title_doubts(puzzle, sentences).unexplained if choice.reads_text else puzzle.unexplained
    application = Application(choice.combined, sentences, extras)
    grid = _with_digits(puzzle.grid, application.interpretation)
    applied = application.bind(puzzle, find_marks(puzzle.drawing, grid, puzzle.givens), grid)
    explained = [item for item in puzzle.unexplained if application.explains(item.text)]
    update = {
        "drawing": (*puzzle.drawing, *applied.marking.freed),
        "layers": {**puzzle.layers, **application.layers(applied)},
        "unexplained": (
            *(item for item in puzzle.unexplained if item not in explained),
            *applied.unexplained,
        ),
    }
    needs_text = choice.reads_text and not any(application.explains(sentence.text) for sentence in sentences)
    puzzle = puzzle.model_copy(update=update)
    puzzle = _with_rules(
        puzzle, application.interpretation, applied.found, applied.unfit, needs_text=needs_text
    )
    if choice.reads_text and not application.explains(puzzle.title):
        puzzle = _with_title_doubts(puzzle, sentences)
    record = AppliedRuleSet(
        name=choice.name,
        automatic=choice.combined.named is None,
        keeps_text=choice.reads_text,
        entries=application.records(applied, puzzle),
        explained_data=tuple(item.text for item in explained if item.kind == "data"),
    )
    return suspend_for_solution(puzzle.replace(ruleset=record))


def _with_rules(
    puzzle: Puzzle,
    interpretation: Interpretation,
    found: FoundRules,
    unfit: Mapping[Mark, str],
    *,
    needs_text: bool,
) -> Puzzle:
    """With `needs_text`, conventions are trusted only if some sentence was understood."""
    grid = _with_digits(puzzle.grid, interpretation)
    rules = suspend_impossible(found.rules, grid)
    rules = suspend_for_sentences(rules, (*interpretation.unknown, *found.unmatched))
    rules = suspend_for_marks(rules, found.unexplained)
    if needs_text and not interpretation.sentences:
        rules = suspend_conventions(rules)
    unexplained = (
        *(item for item in puzzle.unexplained if item.kind == "data"),
        *unknown_sentences(interpretation.unknown, _suggested_ruleset(interpretation.unknown)),
        *unmatched_sentences(found.unmatched),
        *left_marks(found.unexplained, unfit),
        *(item for item in puzzle.unexplained if item.kind != "data"),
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
    return puzzle.model_copy(update=update)


def _with_digits(grid: Grid, interpretation: Interpretation) -> Grid:
    digits = interpretation.digits
    return (
        grid.model_copy(update={"digits": digits.values}) if digits and digits.values != grid.digits else grid
    )


def _suggested_ruleset(unknown: Sequence[Sentence]) -> str | None:
    return suggested_by({word for sentence in unknown for word in sentence.words}) if unknown else None


def as_declared(puzzle: Puzzle) -> Puzzle:
    """The puzzle as its reader gave it."""
    if record := puzzle.ruleset:
        data = (Unexplained(kind="data", text=text) for text in record.explained_data)
        restored = (*puzzle.unexplained, *data)
        puzzle = puzzle.model_copy(update={"ruleset": None, "layers": {}, "unexplained": restored})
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
