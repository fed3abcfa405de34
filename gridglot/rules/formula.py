"""A rule that is stated as a formula. The language is imported only when one is met, which keeps start-up short."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, model_validator

from gridglot.rules.formula_looks import usual_look
from gridglot.rules.meaning import modifier_for
from gridglot.schema import Board, Cell, Cells, Grid, Mark, Rule, Shape, Violation
from gridglot.schema.base import OMIT_EMPTY
from gridglot.schema.errors import excerpt
from gridglot.schema.mark_facts import MARK_NAMES, MarkFacts
from gridglot.schema.places import where

if TYPE_CHECKING:
    from gridglot.formulas import Claim, Formula

_LONGEST_TEXT = 4_000
_NOUNS = {
    "shaded": "cell", "cell-text": "clue", "outside": "clue", "outside-arrow": "clue", "cell-arrow": "arrow",
    "pointer": "arrow", "circle-line": "line", "diamond-line": "line", "other": "mark",
}  # fmt: skip

Text = Annotated[str, OMIT_EMPTY, Field(max_length=_LONGEST_TEXT)]


class FormulaRule(Rule):
    """Any rule, in the language of docs/formulas.md. It holds for each of `marks`, or once if there are none.

    `groups` names other marks that it speaks of. `name` and `message` are for its violations.
    """

    kind: str = "formula"
    holds: str
    says: Text = ""
    message: Text = ""
    name: Text = ""
    define: Annotated[dict[str, str], OMIT_EMPTY] = Field(default_factory=dict)
    marks: Annotated[tuple[MarkFacts, ...], OMIT_EMPTY] = ()
    groups: Annotated[dict[str, tuple[MarkFacts, ...]], OMIT_EMPTY] = Field(default_factory=dict)
    title = "Formula"

    @model_validator(mode="after")
    def _keep_what_it_uses(self) -> Self:
        from gridglot.formulas import FormulaError

        try:
            formula = self.parsed()
        except FormulaError as error:
            raise ValueError(str(error)) from None
        object.__setattr__(self, "define", dict(formula.define))
        object.__setattr__(
            self, "groups", {n: marks for n, marks in self.groups.items() if n in formula.names}
        )
        return self

    def __hash__(self) -> int:
        return hash((self.holds, self.marks))

    def parsed(self) -> "Formula":
        from gridglot.formulas import parse

        return parse(self.holds, self.define, self.message)

    def each_names(self) -> Iterable[dict[str, Any]]:
        """What the formula's names stand for, once for each time that it must hold."""
        shared: dict[str, Any] = {"marks": self.marks} if self.marks else {}
        shared |= self.groups
        # A formula that holds once gets a mark's names too, so that a misspelt one has a suggestion.
        marks = self.marks if self._is_about_each_mark() else self.marks[:1]
        return (mark.names() | shared for mark in marks) if marks else [shared]

    def _is_about_each_mark(self) -> bool:
        return bool(self.marks) and not self.parsed().names.difference(self.groups).isdisjoint(
            {"mark", *MARK_NAMES}
        )

    def claims(self, board: Board) -> Sequence["Claim"]:
        from gridglot.formulas.claims import ground, scope_of

        def make() -> tuple[list["Claim"], Rule]:
            formula, value = self.parsed(), modifier_for(self, board)
            # The rule is kept so that its id stays its own.
            return [ground(formula, board, names, value) for names in self.each_names()], self

        return scope_of(board).shared(("claims", id(self)), make)[0]

    def layers_read(self, board: Board) -> tuple[str, ...]:
        read = set(chain.from_iterable(claim.layers for claim in self.claims(board)))
        if not self.parsed().names.isdisjoint({"given", "givens"}):
            read.add("givens")
        return tuple(sorted(read))

    def check(self, board: Board) -> Iterator[Violation]:
        marks = self.marks if self._is_about_each_mark() else (None,)
        for mark, claim in zip(marks, self.claims(board), strict=True):
            for cells, text in claim.failures(board, self.message):
                cells = cells or (mark.cells if mark else ())
                place = (mark.place or next(iter(mark.cells), None)) if mark else next(iter(cells), None)
                title = self.name or (_mark_name(mark).capitalize() if mark else "Rule")
                if self.says and not self.message:
                    text = f'{text}; the rule is "{excerpt(self.says, 200)}"'
                heading = f"{title} {where(place, board.grid)}" if place else title
                yield Violation(rule=self.kind, cells=cells, message=f"{heading}: {text}")

    def describe(self, mark: str | None = None) -> str:
        if self.says:
            return self.says
        text = " ".join(self.holds.split())
        meanings = "".join(
            f", where {name} is {' '.join(body.split())}" for name, body in self.define.items()
        )
        if not self.marks:
            return f"This must be true: {text}{meanings}."
        return f"This must be true of each {mark or self.mark_name()}: {text}{meanings}."

    def mark_name(self) -> str:
        return _mark_name(self.marks[0]) if self.marks else ""

    def named_cells(self) -> Cells:
        marks = chain(self.marks, *self.groups.values())
        return tuple(dict.fromkeys(cell for mark in marks for cell in (*mark.bulb, *mark.cells)))

    def place(self) -> Cell | None:
        return (self.marks[0].place or next(iter(self.marks[0].cells), None)) if self.marks else None

    def misfit(self, grid: Grid) -> str | None:
        """A mark on the rim may also name cells beyond it, and one of no known kind may lie wholly outside."""
        for mark in chain(self.marks, *self.groups.values()):
            if mark.kind != "other" and mark.cells and grid.cell_set.isdisjoint(mark.cells):
                return f"{mark.cells[0]} is not in the grid"
        return None

    def draw(self, grid: Grid) -> list[Shape]:

        return [
            shape for mark in chain(self.marks, *self.groups.values()) for shape in usual_look(mark, grid)
        ]

    def to_mark(self, grid: Grid) -> Mark | None:
        return self.marks[0].as_mark() if len(self.marks) == 1 else None

    def marks_on_board(self, grid: Grid) -> list[Mark]:
        named = (mark for group in self.groups.values() for mark in group)
        return [facts.as_mark() for facts in dict.fromkeys((*self.marks, *named))]

    def parameter_words(self) -> list[str]:
        return [excerpt(self.holds, 120)]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        """Spacing, wording and the order of the marks make no difference."""
        formula = self.parsed()
        groups = frozenset((name, frozenset(marks)) for name, marks in self.groups.items())
        together = frozenset(self.marks if "marks" in formula.names else ())
        used = [name for name in MARK_NAMES if not formula.names.isdisjoint({name, "mark"})]
        each = [tuple(map(mark.fact, used)) for mark in self.marks] if self._is_about_each_mark() else [()]
        return [(self.kind, formula.canonical_text, facts, together, groups) for facts in each]


def _mark_name(mark: MarkFacts) -> str:
    noun = _NOUNS.get(mark.kind, mark.kind)
    is_plain = mark.color is None or (mark.color == "black" and mark.kind != "dot")
    return noun if is_plain else f"{mark.color} {noun}"
