"""Applying a setter's changes, and saying what they did to the puzzle's meaning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import Field, ValidationError

from gridglot.diff.puzzles import name_of, statements_of
from gridglot.editing.clue_words import clue_move, clue_name, new_rule
from gridglot.editing.clues import find_clue, in_usual_color, with_moved, without
from gridglot.reading.puzzles import LoadOptions
from gridglot.recognition.pipeline import as_declared, recognise
from gridglot.schema import Cell, GridglotError, Puzzle, Rule
from gridglot.schema.base import Model
from gridglot.schema.cells import parse_cell
from gridglot.schema.errors import excerpt, first_fault
from gridglot.writing.redrawing import redrawn

MAX_CLUE_EDITS = 200  # each looks through the whole drawing


class Edited(Model):
    """A changed puzzle."""

    puzzle: Puzzle
    changes: tuple[str, ...] = Field(default=(), description="Each rule or doubt that it gained or lost.")


@dataclass(frozen=True)
class Edits:
    texts: Mapping[str, str] = field(default_factory=dict)  # by the puzzle's field
    givens: Mapping[str, int | None] | Mapping[Cell, int | None] = field(default_factory=dict)
    remove: Sequence[str] = ()
    move: Sequence[str] = ()
    add: Sequence[Rule | str] = ()

    @property
    def clue_count(self) -> int:
        return len(self.remove) + len(self.move) + len(self.add)


def apply_edits(puzzle: Puzzle, edits: Edits, options: LoadOptions) -> Edited:
    if edits.clue_count > MAX_CLUE_EDITS:
        raise GridglotError(f"one edit changes at most {MAX_CLUE_EDITS} clues; make several")
    try:
        changed = puzzle.replace(**edits.texts, givens=_givens(puzzle, edits))
        if edits.clue_count or "rules_text" in edits.texts:
            changed = _read_again(_with_clues(redrawn(changed), edits), puzzle, options)
    except ValidationError as error:
        raise GridglotError(f"the change cannot be made: {first_fault(error)}") from None
    return Edited(puzzle=changed, changes=tuple(dict.fromkeys(_changes(puzzle, changed))))


def _givens(puzzle: Puzzle, edits: Edits) -> dict[Cell, int]:
    givens, digits = dict(puzzle.givens), puzzle.grid.digits
    for name, digit in edits.givens.items():
        try:
            cell = parse_cell(str(name))
        except ValueError as error:
            raise GridglotError(str(error)) from None
        if digit is None:
            if givens.pop(cell, None) is None:
                raise GridglotError(f"{cell} has no given to clear")
        elif digit in digits or not any("digits" in rule.reads for rule in puzzle.rules):
            givens[cell] = digit
        else:
            raise GridglotError(f"{cell} cannot be {digit!r}: the digits are {digits[0]} to {digits[-1]}")
    return givens


def _with_clues(understood: Puzzle, edits: Edits) -> Puzzle:
    """Clues are changed in what the link holds, so that a mark with no known rule can be changed too."""
    puzzle = as_declared(understood)
    for text in edits.remove:
        puzzle = without(puzzle, find_clue(clue_name(text), puzzle, understood))
    # Each is found before any moves, so that two clues can change places.
    moves = [
        (find_clue(name, puzzle, understood), name.cells[0], end) for name, end in map(clue_move, edits.move)
    ]
    if len({str(clue) for clue, _, _ in moves}) < len(moves):
        raise GridglotError("one clue is moved twice; move it once, to its last place")
    for clue, start, end in moves:
        puzzle = with_moved(puzzle, clue, start, end)
    added = [new_rule(rule) if isinstance(rule, str) else rule for rule in edits.add]
    puzzle.with_rules(*added)  # refuses a rule that does not fit, before it is drawn
    return puzzle.with_rules(*(in_usual_color(rule, understood.rules, puzzle.grid) for rule in added))


def _read_again(declared: Puzzle, before: Puzzle, options: LoadOptions) -> Puzzle:
    ruleset, rulesets = options.get("ruleset"), options.get("rulesets")
    if before.ruleset and not before.ruleset.automatic and ruleset is None:
        which = f"the rule set {before.ruleset.name}" if before.ruleset.name else "a rule set"
        raise GridglotError(
            f"the puzzle was read with {which}; give that again, so that it applies to the changed puzzle"
        )
    return recognise(declared, ruleset=ruleset, rulesets=rulesets, standard=options.get("standard", False))


def _changes(before: Puzzle, after: Puzzle) -> Iterator[str]:
    old, new = statements_of(before), statements_of(after)
    for statement, rule in old.items():
        if statement not in new:
            yield f"no longer holds: {name_of(rule, before.grid)}"
    for statement, rule in new.items():
        if statement not in old:
            yield f"now holds: {name_of(rule, after.grid)}"
        elif rule.suspended and not old[statement].suspended:
            yield f"no longer checked: {name_of(rule, after.grid)}"
    for item in after.unexplained:
        if item not in before.unexplained:
            yield f'not understood: "{excerpt(item.text, 120)}" ({item.why})'
