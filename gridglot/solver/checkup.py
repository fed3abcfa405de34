"""The findings of the pre-publication check."""

from collections.abc import Iterator

from gridglot.schema import Puzzle
from gridglot.schema.applied import AppliedRuleSet
from gridglot.schema.cells import some_names
from gridglot.solver.results import Finding, Outcome, Status
from gridglot.verification import Report, Verdict


def findings(puzzle: Puzzle, outcome: Outcome, answer: Report | None) -> Iterator[Finding]:
    """`answer` is the report on the stored answer. A puzzle need not have one."""
    if answer:
        yield _answer(answer)
    yield Finding(
        topic="uniqueness",
        passed=outcome.status == Status.UNIQUE if outcome.proven else None,
        message=f"{outcome.meaning[0].upper()}{outcome.meaning[1:]}.",
        cells=tuple(sorted({cell for cells in outcome.differences.values() for cell in cells})),
    )
    yield _rules(puzzle, outcome)
    if puzzle.ruleset and not puzzle.ruleset.automatic:
        yield from _entries(puzzle.ruleset)
    yield _pencil(puzzle)


def _answer(report: Report) -> Finding:
    if report.verdict == Verdict.INVALID:
        cells = tuple(sorted({cell for violation in report.violations for cell in violation.cells}))
        return Finding(topic="answer", passed=False, message="The stored answer breaks a rule.", cells=cells)
    if report.key_faults:
        cells = tuple(sorted({cell for fault in report.key_faults for cell in fault.cells}))
        message = "The stored answer breaks a rule as gridglot read it; a rule set can correct the reading."
        return Finding(topic="answer", passed=None, message=message, cells=cells)
    if report.verdict == Verdict.INCOMPLETE:
        message = f"The stored answer is not finished. {' '.join(report.missing)}"
        return Finding(topic="answer", passed=None if report.unchecked else False, message=message)
    which = "the rules that were checked" if report.unchecked else "every rule"
    return Finding(topic="answer", passed=True, message=f"The stored answer obeys {which}.")


def _rules(puzzle: Puzzle, outcome: Outcome) -> Finding:
    if not outcome.unchecked:
        return Finding(topic="rules", passed=True, message="Every mark and sentence has a rule.")
    marks = [item for item in puzzle.unexplained if item.kind == "mark"]
    message = "Not every rule could be checked."
    if marks:
        message = f"No rule was found for: {'; '.join(dict.fromkeys(mark.text for mark in marks))}."
    cells = tuple(sorted({cell for mark in marks for cell in mark.cells}))
    # A sentence that was not understood may be what explains the marks.
    sure = marks and len(marks) == len(outcome.unchecked)
    return Finding(topic="rules", passed=False if sure else None, message=message, cells=cells)


def _entries(ruleset: AppliedRuleSet) -> Iterator[Finding]:
    idle = [entry for entry in ruleset.entries if entry.idle]
    for entry in idle:
        yield Finding(
            topic="entries", passed=False, message=f"The rule set's {entry.place} is idle: {entry.idle}."
        )
    if not idle:
        yield Finding(topic="entries", passed=True, message="No entry of the rule set is idle.")


def _pencil(puzzle: Puzzle) -> Finding:
    pencil = puzzle.pencil
    cells = sorted({*pencil.digits, *pencil.center, *pencil.corner}) if pencil else []
    if not cells:
        return Finding(topic="pencil", passed=True, message="No solver's digits were left in.")
    message = f"A solver's digits or pencil marks were left in at {some_names(cells)}."
    return Finding(topic="pencil", passed=False, message=message, cells=tuple(cells))
