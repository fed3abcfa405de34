"""Value modifiers: rules that make a cell count as something other than its digit."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from gridglot.rules.checks import main_houses
from gridglot.rules.formula_looks import usual_look
from gridglot.schema import REGISTRY, Board, Cell, Cells, Grid, Rule, Shape, Violation
from gridglot.schema.base import OMIT_EMPTY
from gridglot.schema.cells import names
from gridglot.schema.errors import excerpt
from gridglot.schema.layers import LayerSpec
from gridglot.schema.limits import MAX_SIDE, whole_grid_work
from gridglot.schema.mark_facts import MarkFacts

SHADED = "shaded"
LayerName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,29}$")]


class ValueModifier(Rule):
    """`applies_to` lists the kinds of rule that use values. Left empty, it is all that do arithmetic."""

    applies_to: tuple[str, ...] = ()
    uses_values = False
    # Whether no value can be below 0 unless its digit is.
    keeps_sign: ClassVar[bool] = False

    @field_validator("applies_to")
    @classmethod
    def _known_kinds(cls, kinds: tuple[str, ...]) -> tuple[str, ...]:
        for kind in kinds:
            if kind not in REGISTRY:
                near = get_close_matches(kind[:100].lower(), REGISTRY, 1)
                hint = f"did you mean {near[0]}?" if near else "see the list of rules"
                raise ValueError(f"there is no kind of rule called {excerpt(kind)!r}; {hint}")
            if REGISTRY[kind].is_classic_rule or REGISTRY[kind].makes_regions_houses:
                raise ValueError(f"{kind} is always about digits; write a formula to say the same of values")
        return tuple(sorted(set(kinds)))

    def reaches(self, rule: Rule) -> bool:
        """Whether a rule must use the values that this one gives."""
        if "digits" not in rule.reads or isinstance(rule, ValueModifier):
            return False
        return rule.kind in self.applies_to if self.applies_to else type(rule).uses_values

    def unlisted_work(self, grid: Grid) -> int:
        return whole_grid_work(len(grid.cells))

    def parameter_words(self) -> list[str]:
        words = super().parameter_words()
        return [*words, f"only for {' and '.join(self.applies_to)}"] if self.applies_to else words

    def _scope_words(self) -> str:
        titles = dict.fromkeys(REGISTRY[kind].title.lower() for kind in self.applies_to)
        return f", but only in these kinds of clue ({', '.join(titles)})" if titles else ""


class Multiplier(ValueModifier):
    """Some cells, which the solver finds, count as a multiple of their digit."""

    per_house: Annotated[int, Field(ge=1, le=MAX_SIDE)] | None = 1
    each_digit: bool = True
    layer: LayerName
    formula = """
        (per_house is None or all(count(flagged(c) for c in house) == per_house for house in rows + columns + boxes))
        and (not each_digit or all(count(flagged(c) and c == d for c in grid) <= most for d in digits))
    """
    # A formula for the value of such a cell, in which {} is the value that it would have had; and in words.
    effect: ClassVar[str]
    effect_words: ClassVar[str]

    @field_validator("per_house", mode="before")
    @classmethod
    def _any_number(cls, count: object) -> object:
        """A rule set is TOML, which has no null."""
        return None if count == "any" else count

    @property
    def most_of_a_digit(self) -> int:
        return self.per_house or 1

    def formula_text(self) -> str:
        return super().formula_text().replace("flagged(", f"{self.layer}(")

    def formula_names(self, board: Board) -> dict[str, object]:
        """`flagged` is its `layer`, and `most` is `per_house` or else 1."""
        return {"per_house": self.per_house, "each_digit": self.each_digit, "most": self.most_of_a_digit}

    def layers_read(self, board: Board) -> tuple[str, ...]:
        return "digits", "shading" if self.layer == SHADED else self.layer

    def own_layers(self) -> dict[str, LayerSpec]:
        return {} if self.layer == SHADED else {self.layer: LayerSpec(type="flag")}

    def flags(self, board: Board) -> Mapping[Cell, bool]:
        return board.shading if self.layer == SHADED else board.layers.get(self.layer, {})

    def _name_by(self, blamed: Cells) -> str:
        return f"{self.title}s"

    def check(self, board: Board) -> Iterator[Violation]:
        if self.per_house is not None:
            yield from self._miscounted_houses(board, self.per_house)
        if self.each_digit:
            yield from self._repeated_digits(board)

    def _miscounted_houses(self, board: Board, wanted: int) -> Iterator[Violation]:
        flags = self.flags(board)
        for name, houses in main_houses(board).items():
            for number, house in enumerate(houses, 1):
                found = [cell for cell in house if flags.get(cell)]
                undecided = sum(cell not in flags for cell in house)
                if not len(found) <= wanted <= len(found) + undecided:
                    problem = f"{name} {number} has {len(found)} of them, not {wanted}"
                    yield self.broken(found if len(found) > wanted else house, problem)

    def _repeated_digits(self, board: Board) -> Iterator[Violation]:
        places: dict[int, list[Cell]] = {}
        for cell, is_flagged in self.flags(board).items():
            if is_flagged and cell in board.digits:
                places.setdefault(board.digits[cell], []).append(cell)
        for digit, cells in places.items():
            if len(cells) > self.most_of_a_digit:
                problem = f"{digit} is in {len(cells)} of them, not {self.most_of_a_digit}: {names(cells)}"
                yield self.broken(cells, problem)

    def describe(self, mark: str | None = None) -> str:
        noun, count = self.title.lower(), self.per_house
        if self.layer == SHADED:
            noun = "shaded cell"
        sentences = []
        if count is not None:
            amount = f"one {noun}" if count == 1 else f"{count} {noun}s"
            sentences.append(f"Each row, column and box has exactly {amount}.")
        if self.each_digit:
            times = "one " + noun if self.most_of_a_digit == 1 else f"{count} {noun}s"
            sentences.append(f"No digit is in more than {times}.")
        sentences.append(f"A {noun} counts as {self.effect_words}{self._scope_words()}.")
        return " ".join(sentences)


class Doublers(Multiplier):
    """The flag layer `layer` says which cells they are; "shaded" takes the shading. `per_house` is how many each
    row, column and box has, or null for any number. With `each_digit`, no digit is in more of them than that.
    """

    kind: str = "doublers"
    layer: LayerName = "doubler"
    title = "Doubler"
    effect = "2 * {}"
    effect_words = "twice its digit"
    keeps_sign = True


class Halvers(Multiplier):
    """As for `doublers`. Half of an odd digit is not rounded."""

    kind: str = "halvers"
    layer: LayerName = "halver"
    title = "Halver"
    effect = "{} / 2"
    effect_words = "half its digit"
    keeps_sign = True


class Negators(Multiplier):
    """As for `doublers`."""

    kind: str = "negators"
    layer: LayerName = "negator"
    title = "Negator"
    effect = "-{}"
    effect_words = "the negative of its digit"


class Values(ValueModifier):
    """A rule set's `[values]`. Doublers, halvers and negators multiply what its `formula` gives for `cell`.

    `groups` names the marks that the formula speaks of.
    """

    kind: str = "values"
    formula: str  # type: ignore[misc]
    define: Annotated[dict[str, str], OMIT_EMPTY] = Field(default_factory=dict)
    groups: Annotated[dict[str, tuple[MarkFacts, ...]], OMIT_EMPTY] = Field(default_factory=dict)
    says: Annotated[str, OMIT_EMPTY] = ""
    title = "Value"

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        from gridglot.formulas import FormulaError, parse

        try:
            parse(self.formula, self.define)
        except FormulaError as error:
            raise ValueError(str(error)) from None
        return self

    def __hash__(self) -> int:
        return hash((self.kind, self.formula))

    def check(self, board: Board) -> Iterator[Violation]:
        return iter(())

    def layers_read(self, board: Board) -> tuple[str, ...]:
        from gridglot.formulas import ground, parse

        value = parse(self.formula, self.define).given(self.groups)
        return tuple(sorted(ground(parse("distinct(grid)"), board, value=value).layers))

    def _marks(self) -> list[MarkFacts]:
        return [mark for marks in self.groups.values() for mark in marks]

    def named_cells(self) -> Cells:
        return tuple(dict.fromkeys(cell for mark in self._marks() for cell in mark.cells))

    def misfit(self, grid: Grid) -> str | None:
        outside = (
            mark.cells[0] for mark in self._marks() if mark.cells and grid.cell_set.isdisjoint(mark.cells)
        )
        return next((f"{cell} is not in the grid" for cell in outside), None)

    def draw(self, grid: Grid) -> list[Shape]:
        return [shape for mark in self._marks() for shape in usual_look(mark, grid)]

    def describe(self, mark: str | None = None) -> str:
        meanings = "".join(f", where {name} is {body}" for name, body in self.define.items())
        return self.says or " ".join(
            f"A cell counts as {self.formula}{self._scope_words()}{meanings}.".split()
        )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        from gridglot.formulas import parse

        groups = frozenset((name, frozenset(marks)) for name, marks in self.groups.items())
        return [(self.kind, parse(self.formula, self.define).canonical_text, groups, self.applies_to)]
