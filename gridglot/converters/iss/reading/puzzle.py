"""An Interactive Sudoku Solver link or text to a Puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridglot.converters.iss.reading import chaos, constraints, formulas
from gridglot.converters.iss.reading.arguments import Arguments
from gridglot.converters.iss.reading.formulas import Condition, FormulaWriter, LineCondition, joined
from gridglot.converters.iss.reading.layout import EXTRA, NAMES, Layout, UnreadError
from gridglot.formats.iss.packing import unpack_set
from gridglot.formats.iss.text import (
    MAX_CONSTRAINTS,
    NOT_UNDERSTOOD,
    NOT_WRITTEN,
    TITLE,
    IssConstraint,
    clue_places,
    decode,
    explained,
    note_in,
)
from gridglot.rules.cells import Candidates
from gridglot.rules.formula import FormulaRule
from gridglot.rules.houses import Boxes, Columns, ExtraRegion, Rows
from gridglot.schema import Board, Cell, GridglotError, Loss, Puzzle, Rule, Unexplained
from gridglot.schema.errors import excerpt
from gridglot.schema.layers import LayerSpec
from gridglot.schema.limits import check_formula_text, over_limit

TOOL = "iss"
# The extra that keeps the text as it was read, with its groups, labels and extra cells.
SOURCE = "_source"
MAX_ARGUMENTS = 200_000  # once every .Replicate is written out
_READERS = constraints.READERS | chaos.READERS

_Part = Rule | LineCondition | Condition


def read(content: str) -> Puzzle:
    document = decode(content)
    reader = _IssReader(Layout(document.constraints))
    for constraint in document.constraints:
        reader.add(constraint)
    losses = list(_repeated_clues(document.constraints))
    if document.has_comments:
        losses.append(Loss(code="text", message="the comment lines are left out", severity="metadata"))
    rules = reader.all_rules()
    # Such a sentence puts the same rules in doubt as it did in the original.
    sentences = (note_in(constraint, NOT_UNDERSTOOD) for constraint in document.constraints)
    return Puzzle(
        rules_text="\n".join(filter(None, sentences)),
        grid=reader.layout.grid,
        givens=reader.givens,
        rules=rules,
        layers=reader.layers,
        unexplained=tuple(dict.fromkeys(reader.unexplained)),
        losses=tuple(losses),
        extras={TOOL: {SOURCE: "".join(map(str, document.constraints))}},
    )


def _repeated_clues(listed: Sequence[IssConstraint]) -> Iterator[Loss]:
    first: dict[tuple[str, ...], IssConstraint] = {}
    for constraint in listed:
        if any(first.setdefault(place, constraint) != constraint for place in clue_places(constraint)):
            message = f"two clues stand in one place; both are kept, though {TITLE} keeps only the later"
            yield Loss(code="rule-changed", place=excerpt(str(constraint)), message=message)


class _IssReader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        grid = layout.grid
        self.givens: dict[Cell, int] = {}
        self.unexplained: list[Unexplained] = []
        self.layers = {}
        if "Var" in layout.names:
            self.layers[EXTRA] = LayerSpec(type="unknown", min=grid.digits[0], max=grid.digits[-1])
        self._rules: list[Rule] = [Rows(), Columns()] if layout.is_sudoku else []
        if layout.boxes:
            self._rules.append(Boxes(boxes=layout.boxes))
        if layout.plain_boxes:
            self._rules += (ExtraRegion(cells=region) for region in layout.jigsaw)
        self._lines: dict[tuple[str, str], list[LineCondition]] = {}
        self._conditions: dict[str, list[Condition]] = {}  # by the constraint that says them
        self._formulas = FormulaWriter(layout)
        self._formula_texts: set[str] = set()
        self._board = Board(grid, layer_specs=self.layers)
        self._argument_count = self._constraint_count = 0

    def add(self, constraint: IssConstraint) -> None:
        if note := note_in(constraint, NOT_WRITTEN):
            self._leave(excerpt(note, 200), "the link only names it")
        elif constraint.name not in NAMES:
            try:
                for part in list(self._parts(constraint, Arguments((), self.layout))):
                    self._take(part, constraint)
            except UnreadError as error:
                self._leave(_name_of(constraint), str(error))

    def _leave(self, text: str, why: str) -> None:
        self.unexplained.append(Unexplained(kind="data", text=text, why=why))

    def _parts(self, constraint: IssConstraint, outer: Arguments) -> Iterator[_Part]:
        """What must all hold for it to hold."""
        name, given = constraint.name, replace(outer, texts=constraint.arguments)
        self._count(constraint)
        with explained(constraint):
            if name in chaos.ON_LABELS and given.text(len(given.texts) - 1).startswith("CC"):
                yield chaos.on_labels(name, given)
            elif name in _READERS:
                yield from _READERS[name](given)
            elif name in formulas.PAIRS:
                yield from self._formulas.pairs(name, given)
            elif name in formulas.MACHINES:
                yield from self._formulas.machines(name, given)
            elif name == "Or":
                choices = (self._parts(member, given) for member in constraint.members)
                yield joined("any", [joined("all", list(map(self._formulas.condition, c))) for c in choices])
            elif name in ("And", "Replicate"):
                for copy in _copies(given) if name == "Replicate" and constraint.members else [given]:
                    for member in constraint.members:
                        yield from self._parts(member, copy)
            else:
                raise UnreadError("its meaning is not known")

    def _count(self, constraint: IssConstraint) -> None:
        self._constraint_count += 1
        self._argument_count += len(constraint.arguments)
        if self._constraint_count > MAX_CONSTRAINTS:
            raise over_limit(f"the {TITLE} text, with its copies,", MAX_CONSTRAINTS, "constraints")
        if self._argument_count > MAX_ARGUMENTS:
            raise over_limit(f"the {TITLE} text, with its copies,", MAX_ARGUMENTS, "cells and numbers")

    def _take(self, part: _Part, constraint: IssConstraint) -> None:
        inside = self.layout.grid.cell_set
        if isinstance(part, LineCondition) and inside.issuperset(part.cells):
            self._lines.setdefault((part.function, part.label), []).append(part)
        elif not isinstance(part, Rule) or not self.layout.extra_formulas.keys().isdisjoint(
            part.named_cells()
        ):
            self._conditions.setdefault(_name_of(constraint), []).append(self._formulas.condition(part))
        elif isinstance(part, Candidates) and len(part.digits) == 1 and part.cell not in self.givens:
            self.givens[part.cell] = part.digits[0]
        else:
            self._rules.append(part)

    def all_rules(self) -> tuple[Rule, ...]:
        for lines in self._lines.values():
            self._add_formula(
                f"the table or state machine {excerpt(lines[0].label)}".rstrip() + f" at {lines[0].cells[0]}",
                lines,
            )
        for name, conditions in self._conditions.items():
            for condition in conditions:
                self._add_formula(name, condition)
        return tuple(self._rules)

    def _add_formula(self, name: str, source: Condition | list[LineCondition]) -> None:
        """It is laid on the grid at once, so that one past a limit is a doubt now and no error later."""
        first = source if isinstance(source, Condition) else source[0]
        texts = {first.holds if isinstance(first, Condition) else first.function, *first.define.values()}
        try:
            check_formula_text(self._formula_texts | texts)
            if isinstance(source, Condition):
                rule = FormulaRule(holds=source.holds, define=source.define, name=name)
            else:
                rule = formulas.line_rule(source)
            rule.claims(self._board)
        except (GridglotError, ValueError):
            self._leave(name, "it cannot be said within the limits of formulas")
        else:
            self._formula_texts |= texts
            self._rules.append(rule)


def _name_of(constraint: IssConstraint) -> str:
    return f"the constraint {excerpt(str(constraint), 40)}"


def _copies(given: Arguments) -> Iterable[Arguments]:
    """A .Replicate moves its members so that its origin lies on each cell of a set."""
    origin = given.layout.cell(given.text(1) or "R1C1")
    group = given.layout.group_of(origin)
    later = group[group.index(origin) :]
    for index in sorted(unpack_set(given.text(0))):
        if index >= len(later):
            raise ValueError("a copy of it lies outside the grid")
        row, col = later[index].shifted(given.shift)
        yield replace(given, shift=(row - origin.row, col - origin.col))
