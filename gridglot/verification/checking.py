"""From a puzzle's rules and its stored answer to a verdict."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from gridglot.rules.houses import ALWAYS_IN_FORCE
from gridglot.rules.meaning import with_suspensions
from gridglot.schema import GridglotError, LayerSpec, Puzzle, Rule, Solution, Violation
from gridglot.schema.layers import BUILT_IN, layer_words
from gridglot.verification.answers import Answer
from gridglot.verification.faults import Faults
from gridglot.verification.key import KeyComparison, broken_key_note, misread_rules
from gridglot.verification.missing import missing_by_layer, unsettled
from gridglot.verification.needs import Needs
from gridglot.verification.report import Report, Verdict
from gridglot.verification.unchecked import left_over, unchecked_rules

_MAY_BE_MISREAD = "the link's own answer breaks it, so either gridglot's reading or that answer is wrong"


def check_solution(puzzle: Puzzle, solution: Solution, needs: Needs | None = None) -> Report:
    """The verdict on an answer, which may be partly filled."""
    needs = needs or Needs.of(puzzle)
    return _report(puzzle, Answer.of(puzzle, solution, needs), needs)


def broken_by(puzzle: Puzzle, solution: Solution) -> list[Violation]:
    """Just the violations, for a puzzle with no stored answer. It costs less than a report."""
    needs = Needs.of(puzzle)
    answer = Answer.of(puzzle, solution, needs)
    rules = _rules_in_force(puzzle, needs, _needed(needs, answer, None))
    return Faults.of(_enforced(rules), answer, needs).all()


def allowing_for_unfinished(report: Report) -> Report:
    """For a solver's work in an app, where an unmarked place may mean "no" or "not yet"."""
    puzzle, solution = report.puzzle, report.solution
    if report.verdict != Verdict.INVALID or puzzle is None or solution is None:
        return report
    needs = Needs.of(puzzle)
    answer = Answer.of(puzzle, solution, needs)
    unfinished = answer.as_unfinished()
    if all(unfinished.entries(name) == answer.entries(name) for name in answer.layers):
        return report
    so_far = _report(puzzle, unfinished, needs).violations
    if so_far:
        return report.model_copy(update={"violations": so_far})
    lack = f"No mark is seen to be wrong, but more are needed. As it stands: {report.violations[0].message}."
    update = {"verdict": Verdict.INCOMPLETE, "violations": (), "missing": (*report.missing, lack)}
    return report.model_copy(update=update)


def _report(puzzle: Puzzle, answer: Answer, needs: Needs) -> Report:
    key = _key(puzzle, answer, needs)
    needed = _needed(needs, answer, key)
    rules = _rules_in_force(puzzle, needs, needed)
    faults = Faults.of(_enforced(rules), answer, needs)
    notes = [*puzzle.notes, *answer.notes]

    key_faults = Faults()
    if key:
        key_faults = (
            faults if answer is key or answer.same_as(key) else Faults.of(_enforced(rules), key, needs)
        )
    if broken := key_faults.all():
        misread = misread_rules(key_faults)
        notes.append(broken_key_note(broken[0], may_be_misread=bool(misread)))
        if misread:
            rules = _suspending(rules, misread)
            faults = Faults.of(_enforced(rules), answer, needs)
    trusted_key = None if broken else key

    missing = missing_by_layer(puzzle, answer, needs, needed, trusted_key)
    violations = faults.all()
    unchecked = [
        *unchecked_rules(rules, answer.board),
        *dict.fromkeys(faults.doubts),
        *left_over(puzzle, answer, needs),
    ]
    notes += _unread(answer, needs, needed, trusted_key if unchecked else None)

    comparison = KeyComparison(answer, key, needed) if key else None
    if comparison and trusted_key:
        if unchecked:
            violations += comparison.violations()
        if not violations:
            notes += comparison.notes(finished=not missing, proven=not unchecked)
    if faults.is_open and not (missing or violations):
        missing[needs.hidden[0]] = unsettled(needs.hidden)

    findings = ((violations, Verdict.INVALID), (missing, Verdict.INCOMPLETE), (unchecked, Verdict.UNPROVEN))
    return Report(
        verdict=next((verdict for found, verdict in findings if found), Verdict.VALID),
        violations=tuple(violations),
        unchecked=tuple(unchecked),
        missing=tuple(missing.values()),
        notes=tuple(notes),
        matches_key=comparison.matches(missing) if comparison else None,
        key_faults=tuple(broken),
    ).about(puzzle, answer.solution)


def _key(puzzle: Puzzle, answer: Answer, needs: Needs) -> Answer | None:
    """The stored answer on the board. A right answer is often just the same, and is then laid out once."""
    if puzzle.solution is None:
        return None
    return answer if puzzle.solution == answer.solution else Answer.of(puzzle, puzzle.solution, needs)


def _needed(needs: Needs, answer: Answer, key: Answer | None) -> dict[str, LayerSpec]:
    """The layers that this answer must finish."""
    if needs.read:
        return needs.layers
    if key is None or not (key.layers or key.solution.uncompared):
        return answer.layers or {"digits": BUILT_IN["digits"]}
    shared = {name: spec for name, spec in needs.layers.items() if name in answer.layers}
    if answer.layers and not (shared or ("edges" in answer.layers and "regions" in key.layers)):
        theirs = [*map(layer_words, key.layers), *key.solution.uncompared]
        raise GridglotError(
            f"the solution cannot be checked: no rule is known, and the link's own answer is its"
            f" {' and '.join(theirs)}, while this one has only {' and '.join(map(layer_words, answer.layers))};"
            " give the same kind of answer, or a rule set",
            code="other-layers",
        )
    return shared if shared and key.solution.one_is_enough else needs.layers


def _rules_in_force(puzzle: Puzzle, needs: Needs, needed: Collection[str]) -> list[Rule]:
    listed = set(map(type, puzzle.rules))
    # Where no rule speaks of digits, the grid's digits are a default that nobody chose.
    unlisted = [kind for kind in ALWAYS_IN_FORCE if "digits" in needs.read or not kind.fills_every_cell]
    rules = [
        *(_default_rule(kind) for kind in unlisted if kind not in listed),
        *with_suspensions(puzzle.rules),
    ]
    return rules if "digits" in needed else [rule for rule in rules if not type(rule).fills_every_cell]


@cache
def _default_rule(kind: type[Rule]) -> Rule:
    return kind.model_validate({})


def _enforced(rules: Sequence[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.suspended is None]


def _suspending(rules: Sequence[Rule], misread: Sequence[Rule]) -> list[Rule]:
    """If one sentence was misread, so was every rule that it gave."""
    sources = {(rule.kind, rule.basis, rule.evidence, None) for rule in misread}
    return [
        rule.model_copy(update={"suspended": _MAY_BE_MISREAD})
        if (rule.kind, rule.basis, rule.evidence, rule.suspended) in sources
        else rule
        for rule in rules
    ]


def _unread(answer: Answer, needs: Needs, needed: Collection[str], key: Answer | None) -> Iterator[str]:
    """What was neither checked by a rule nor compared with the key."""
    compared = answer.shared_layers(key) if key else []
    for layer in answer.layers:
        if layer not in (*needed, *needs.read, *compared):
            yield f"No rule is about the {layer_words(layer)}, so that part of the answer was not checked."
    if key and (others := key.solution.uncompared):
        yield f"The link's own answer also has {' and '.join(others)}, which only its app can compare."
