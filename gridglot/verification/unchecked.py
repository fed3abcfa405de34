"""What a verdict does not cover."""

from collections.abc import Iterator, Sequence
from itertools import chain

from gridglot.rules.formula_givens import givens_in_no_mark
from gridglot.schema import REGISTRY, Board, Puzzle, Rule, UnknownRule
from gridglot.schema.errors import excerpt
from gridglot.verification.answers import Answer
from gridglot.verification.faults import faults_of
from gridglot.verification.needs import Needs
from gridglot.verification.report import Unchecked

UNKNOWN_KIND = "gridglot does not know this kind of rule"
_UNEXPLAINED = {
    "sentence": "this sentence was not understood",
    "mark": "no rule accounts for this mark",
    "data": "it may be a rule, and was not understood",
}


def unchecked_rules(rules: Sequence[Rule], board: Board) -> Iterator[Unchecked]:
    """Those that are suspended or unknown. Like ones make one entry."""
    alike: dict[tuple[str, str | None], list[Rule]] = {}
    for rule in rules:
        if rule.suspended is not None or type(rule) is UnknownRule:
            alike.setdefault((rule.kind, rule.suspended), []).append(rule)
    for group in alike.values():
        yield _unchecked_group(group, board)


def _unchecked_group(group: Sequence[Rule], board: Board) -> Unchecked:
    first = group[0]
    times = f" ({len(group)} of them)" if len(group) > 1 else ""
    if type(first) is UnknownRule:
        why = f"{UNKNOWN_KIND}; load the plugin that defines it"
        if first.kind in REGISTRY:
            why = (
                "its fields are not those of the built-in rule of that name; see"
                " the list of rules, or load the plugin that defines it"
            )
        return Unchecked(what=f"The rule {excerpt(first.kind)!r}{times}", why=why)
    places = dict.fromkeys(chain.from_iterable(rule.named_cells() for rule in group))
    return Unchecked(
        what=f"{first.title} rule{times}",
        why=first.suspended or "it is suspended",
        cells=() if places.keys() >= board.grid.cell_set else tuple(places),
        standard=tuple(faults_of(group, board)),
    )


def left_over(puzzle: Puzzle, answer: Answer, needs: Needs) -> Iterator[Unchecked]:
    """What no rule accounts for, in the puzzle and in the answer."""
    for item in puzzle.unexplained:
        what = f'"{item.text}"' if item.kind == "sentence" else item.text
        yield Unchecked(what=what, why=item.why or _UNEXPLAINED[item.kind], cells=item.cells)
    if all(type(rule).always_in_force for rule in puzzle.rules):
        why = "none was found in the puzzle; a rule set can say what they are"
        yield Unchecked(what="The rules", why=why)
    elif needs.read and not needs.reads_givens and (unread := givens_in_no_mark(puzzle)):
        why = "no rule reads them; a rule set can say what they mean"
        yield Unchecked(what="The numbers in the grid", why=why, cells=unread)
    if answer.symbols:
        why = "rules are checked on numbers alone"
        yield Unchecked(what="Entries that are not numbers", why=why, cells=tuple(answer.symbols))
