"""What each entry came to on a puzzle: its sentences, its rules, and whether it is idle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gridglot.formulas import ground, parse
from gridglot.recognition.binding.unexplained import look_of
from gridglot.recognition.rulesets.combining import WHOLE, Combined, Entry
from gridglot.recognition.rulesets.entries import DECORATION
from gridglot.recognition.rulesets.marking import Marking
from gridglot.rules.formula import FormulaRule
from gridglot.rules.values import Values
from gridglot.schema import Board, Mark, Puzzle, Rule, Solution
from gridglot.schema.applied import AppliedEntry

_MOST_LOOKS = 8


def looks_on(marks: Sequence[Mark]) -> str:
    """Such as "the board has: blue line (3), cage (2)", in the words by which an entry picks them."""
    looks = Counter(" ".join(look_of(mark)[::-1]).strip() for mark in marks)
    listed = ", ".join(f"{look} ({count})" for look, count in looks.most_common(_MOST_LOOKS))
    more = ", …" if len(looks) > _MOST_LOOKS else ""
    return f"the board has: {listed}{more}" if looks else "the board has none"


def entry_records(
    combined: Combined, explained: Mapping[Entry, tuple[str, ...]], marking: Marking, puzzle: Puzzle
) -> Iterator[AppliedEntry]:
    """Each formula is laid on the grid here, so that a mistake in it names its entry."""
    made: dict[str, list[Rule]] = {}
    for rule in puzzle.rules:
        made.setdefault(rule.evidence, []).append(rule)
    board = Board.of(puzzle, Solution())
    can_fail = {
        entry: _can_fail(entry, made.get(entry.source.evidence, []), board)
        # Other formulas use the values, so a mistake in those must be met first.
        for entry in sorted(combined.entries, key=lambda entry: bool(entry.holds))
    }
    used = combined.all_names_used().union(*(type(rule).own_layers(rule) for rule in puzzle.rules))
    for entry in combined.entries:
        if entry.place == WHOLE and not (entry.statement.explains or explained.get(entry)):
            continue  # a genre's names, which this text does not use
        evidence = entry.source.evidence if entry.source.evidence in made else ""
        if entry.inherited or (entry.mark_keys and entry.mark_keys.optional):
            idle = ""
        elif entry in marking.picks and not marking.picks[entry]:
            idle = f"it picks no mark; {looks_on(marking.on_board)}"
        elif combined.is_plain(entry) and entry.rule != DECORATION and not evidence:
            idle = f"it fits no mark; {looks_on(marking.on_board)}"
        elif (name := entry.name or entry.layer) and name not in used and not (entry.rule or entry.holds):
            idle = f"no formula uses the name {name}"
        elif can_fail[entry] or entry.ruleset.called:  # a genre's rule may say nothing about one puzzle
            idle = ""
        else:
            idle = "its formula is true whatever the answer is"
        sentences = explained.get(entry, ())
        yield AppliedEntry(
            place=entry.label, states=entry.states, sentences=sentences, evidence=evidence, idle=idle
        )
    yield from _unused_definitions(combined, used)


def _can_fail(entry: Entry, rules: Sequence[Rule], board: Board) -> bool:
    formulas = [rule for rule in rules if isinstance(rule, FormulaRule)]
    for values in (rule for rule in rules if isinstance(rule, Values)):
        with entry.blamed("formula"):
            value = parse(values.formula, values.define).given(getattr(values, "groups", {}))
            ground(parse("sum(grid) == 0"), board, value=value)
    with entry.blamed("holds"):
        claims = [claim for rule in formulas for claim in rule.claims(board)]
    # On a board with no givens, so that a rule which they happen to satisfy is not called idle.
    blank = Board(board.grid, board.rules, layer_specs=board.layer_specs)
    return not claims or not all(claim.truth(blank) for claim in claims)


def _unused_definitions(combined: Combined, used: set[str]) -> Iterator[AppliedEntry]:
    if combined.named is None:
        return
    tests = (entry.mark_keys.where for entry in combined.entries if entry.mark_keys)
    used = used.union(*(parse(test, combined.define).definitions for test in tests if test.strip()))
    for heading, text in combined.named.define.items():
        if heading.partition("(")[0].strip() not in used:
            yield AppliedEntry(place=f"[define] {heading}", states=text, idle="no formula uses it")
