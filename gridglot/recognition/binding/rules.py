"""All the rules of a puzzle, from what is said, what is declared and what is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from gridglot.recognition.binding.bound import BoundRule
from gridglot.recognition.binding.drawings import match_drawings
from gridglot.recognition.binding.houses import beside_regions_to_find, read_houses
from gridglot.recognition.binding.interpretation import Interpretation
from gridglot.recognition.binding.marked import read_marks
from gridglot.recognition.binding.unmarked import with_negatives, with_unmarked
from gridglot.recognition.claims import HOUSE_KINDS, Sentence
from gridglot.recognition.marks import Drawing
from gridglot.recognition.marks.composed import COMPOSED, with_composed
from gridglot.schema import Grid, GridglotError, Mark, Rule


class FoundRules(NamedTuple):
    rules: Sequence[BoundRule]
    used: Sequence[Mark]  # their shapes now belong to rules
    unexplained: Sequence[Mark]
    unmatched: Sequence[Sentence]  # understood, but they don't fit the board


def bind_rules(
    interpretation: Interpretation, declared: Sequence[Rule], drawing: Drawing, grid: Grid
) -> FoundRules:
    """Changes none of its arguments, so it can be run on each way to read a drawing."""
    declared = [
        rule.model_copy(update={"other_readings": ()}) if rule.other_readings else rule
        for rule in declared
        if rule.kind not in interpretation.without
    ]
    houses = read_houses(interpretation, declared, drawing.borders, grid)
    others = [BoundRule(rule) for rule in declared if rule.kind not in HOUSE_KINDS]
    unmarked = with_unmarked(interpretation.unmarked, others, grid)
    if any(source.basis == "ruleset" for source in unmarked.unmatched):
        raise GridglotError(
            f"an entry under the rule set's [[rules]] does not fit the {grid.rows} x {grid.cols} grid; "
            "check the cells and digits that it names"
        )
    houses = beside_regions_to_find(houses, interpretation.unmarked)
    drawn = match_drawings([bound.rule for bound in unmarked.rules], drawing.marks, grid)
    marks = [*drawn.other_marks, *houses.other_borders]
    wanted = {kind for meaning in interpretation.meanings for kind in meaning.selector.kinds}
    if not wanted.isdisjoint(COMPOSED):
        marks = with_composed(marks, wanted, drawing, grid)
    marked = read_marks(interpretation.meanings, marks, drawn.rules, houses.rules, grid)
    complete = with_negatives(interpretation, [*map(BoundRule, houses.rules), *marked.rules], grid)
    unmatched = (*unmarked.unmatched, *complete.unmatched, *marked.unmatched, *houses.unmatched)
    return FoundRules(
        complete.rules,
        used=(*drawn.used, *marked.used, *houses.used),
        unexplained=marked.unexplained,
        unmatched=interpretation.sentences_of(unmatched),
    )
