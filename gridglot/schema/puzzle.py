"""The canonical puzzle."""

from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SerializeAsAny, field_validator, model_validator

from gridglot.schema.applied import AppliedRuleSet
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Extras, Model
from gridglot.schema.cells import Cell, Cells
from gridglot.schema.display import grid_text, pictures
from gridglot.schema.errors import GridglotError
from gridglot.schema.grid import Digit, Grid
from gridglot.schema.layers import NamedLayers
from gridglot.schema.limits import MAX_RULE_WORK, check_formula_text
from gridglot.schema.loss import Loss
from gridglot.schema.rule import Rule, rule_from_data
from gridglot.schema.shapes import Shape, stacked
from gridglot.schema.solution import ShadingKey, Solution

AnyRule = Annotated[SerializeAsAny[Rule], BeforeValidator(rule_from_data)]


class Unexplained(Model):
    """Something that may be a rule, and that no rule accounts for."""

    kind: Literal["sentence", "mark", "data"] = Field(description="Data is unseen, such as an unknown key.")
    text: str = Field(description="The sentence itself, or what the thing is.")
    why: str = ""
    cells: Annotated[Cells, OMIT_EMPTY] = ()


class FogTrigger(Model):
    """Once all of `cells` are right, the fog lifts from `clears`."""

    cells: Cells
    clears: Cells


class Fog(Model):
    lit: Cells = Field(default=(), description="The cells that are clear at the start.")
    triggers: Annotated[tuple[FogTrigger, ...] | None, OMIT_NONE] = Field(
        default=None, description="Left out, each right digit clears the 3x3 round it."
    )


class Pencil(Model):
    """What was written into cells and is neither a given nor a rule."""

    digits: dict[Cell, Digit] = Field(default_factory=dict)
    center: dict[Cell, tuple[str, ...]] = Field(default_factory=dict)
    corner: dict[Cell, tuple[str, ...]] = Field(default_factory=dict)


class Puzzle(Model):
    """A puzzle's rules, and the shapes that no rule accounts for."""

    schema_version: Literal[1] = 1
    title: str = ""
    author: str = ""
    rules_text: str = ""
    success_message: Annotated[str, OMIT_EMPTY] = ""
    grid: Grid
    givens: dict[Cell, Digit] = Field(default_factory=dict)
    rules: tuple[AnyRule, ...] = ()
    layers: Annotated[NamedLayers, OMIT_EMPTY] = Field(
        default_factory=dict, description="What else a solver must find, by name."
    )
    drawing: tuple[Shape, ...] = ()
    solution: Solution | None = None
    shading_key: Annotated[ShadingKey | None, OMIT_NONE] = None
    fog: Annotated[Fog | None, OMIT_NONE] = None
    pencil: Annotated[Pencil | None, OMIT_NONE] = None
    unexplained: tuple[Unexplained, ...] = ()
    ruleset: Annotated[AppliedRuleSet | None, OMIT_NONE] = None
    notes: Annotated[tuple[str, ...], OMIT_EMPTY] = Field(
        default=(), description="How the puzzle was read. Every report repeats these."
    )
    losses: Annotated[tuple[Loss, ...], OMIT_EMPTY] = Field(
        default=(), description="What the source held and this model does not."
    )
    extras: Extras = None

    @field_validator("rules", mode="before")
    @classmethod
    def _formulas_are_few_enough_to_parse(cls, rules: Any) -> Any:
        try:
            check_formula_text(_formula_texts(rules))
        except GridglotError as error:
            raise ValueError(str(error)) from None
        return rules

    @model_validator(mode="after")
    def _fits_the_grid(self) -> "Puzzle":
        grid = self.grid
        size = f"{grid.rows} x {grid.cols}"
        pencil = self.pencil
        written = chain(self.givens, *((pencil.digits, pencil.center, pencil.corner) if pencil else ()))
        if outside := set(written) - grid.cell_set:
            raise ValueError(f"{min(outside)} has a given or pencil mark, but is not in the {size} grid")
        self._fill_in_rules()
        if sum([type(rule).unlisted_work(rule, grid) for rule in self.rules]) > MAX_RULE_WORK:
            raise ValueError(
                f"the rules look at more than the limit of {MAX_RULE_WORK:,} cells and pairs of cells;"
                " use fewer rules about the whole grid, or a smaller grid"
            )
        for rule in self.rules:
            if problem := rule.misfit(grid):
                raise ValueError(f"the {rule.kind} rule does not fit the {size} grid: {problem}")
        for name, rows in (self.solution.tables() if self.solution else {}).items():
            if len(rows) != grid.rows or len(rows[0]) != grid.cols:
                raise ValueError(f"the solution's {name} do not have the grid's size, {size}")
        return self

    def _fill_in_rules(self) -> None:
        grid = self.grid
        rules = tuple([type(rule).with_defaults(rule, grid) for rule in self.rules])
        object.__setattr__(self, "rules", rules)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked as a new puzzle is. Raises ValueError."""
        return self.model_validate({**dict(self), **changes})

    def with_rules(self, *rules: Rule) -> Self:
        """A copy with more rules. Raises ValueError if one does not fit."""
        return self.replace(rules=(*self.rules, *rules))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Givens and rules are read as the constructor reads them. Only `replace` checks that they fit."""
        if not update or "rules" not in update:
            return super().model_copy(update=self._typed_update(update, ("givens",)), deep=deep)
        rules = update["rules"]
        are_rules = type(rules) is tuple and all(map(isinstance, rules, repeat(Rule)))
        untyped = ("givens",) if are_rules else ("givens", "rules")
        copy = super().model_copy(update=self._typed_update(update, untyped), deep=deep)
        copy._fill_in_rules()
        return copy

    def all_shapes(self) -> list[Shape]:
        """Everything on the board but grid lines, box borders and digits, bottom first."""
        return stacked(chain(self.drawing, *(rule.look(self.grid) for rule in self.rules)))

    def __str__(self) -> str:
        heading = " by ".join(part for part in (self.title, self.author) if part)
        return "\n".join(part for part in (heading, grid_text(self.grid, self.givens)) if part)

    def _repr_svg_(self) -> str:
        return str(pictures["svg"](self))


def _formula_texts(rules: Any) -> Iterator[str]:
    """The formulas in some rules that are still JSON, and may have any shape."""
    for rule in _objects(rules):
        if rule.get("kind") in ("formula", "values"):
            define = rule.get("define")
            texts = [*map(rule.get, ("holds", "formula", "message"))]
            texts += define.values() if isinstance(define, dict) else ()
            yield from (text for text in texts if isinstance(text, str))
        for reading in _objects(rule.get("other_readings")):
            yield from _formula_texts(reading.get("rules"))


def _objects(items: Any) -> list[dict[str, Any]]:
    return [item for item in items if type(item) is dict] if isinstance(items, list | tuple) else []
