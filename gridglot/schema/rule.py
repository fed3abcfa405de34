"""The rule base class and the registry of kinds."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, SerializeAsAny, ValidationError

from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.board import Board
from gridglot.schema.built_in import NOT_INHERITED, RELEASED_KINDS, is_built_in
from gridglot.schema.cells import Cell, Cells
from gridglot.schema.colors import color_name
from gridglot.schema.errors import GridglotError, first_fault
from gridglot.schema.grid import Grid
from gridglot.schema.layers import LayerSpec
from gridglot.schema.limits import whole_grid_work
from gridglot.schema.marks import Mark, MarkKind
from gridglot.schema.shapes import Shape
from gridglot.schema.solution import Layer
from gridglot.schema.wording import Wording

Basis = Literal["declared", "ruleset", "prose", "convention"]


_registry: dict[str, type["Rule"]] = {}
REGISTRY: Mapping[str, type["Rule"]] = MappingProxyType(_registry)


class Violation(Model):
    rule: str = Field(description="The kind of the rule that is broken.")
    cells: Cells
    message: str


class Reading(Model):
    """Another way to read a drawing or a sentence."""

    when: str = Field(description='Such as "if the lines that meet at R5C5 are one line".')
    rules: tuple[
        Annotated[SerializeAsAny["Rule"], BeforeValidator(lambda data: rule_from_data(data))], ...
    ] = Field(default=(), description="What holds then; none if it then demands nothing.")


class Rule(Model):
    """One rule. A subclass that gives `kind` a default is registered under that name."""

    kind: str
    shapes: Annotated[tuple[Shape, ...] | None, OMIT_NONE] = Field(
        default=None, description="The setter's own drawing of it; left out, it has its usual look."
    )
    suspended: Annotated[str | None, OMIT_NONE] = Field(default=None, description="Why it is not enforced.")
    basis: Annotated[Basis, Field(exclude_if="declared".__eq__)] = "declared"
    stated: Annotated[bool, OMIT_EMPTY] = Field(default=False, description="Whether the rules text says it.")
    evidence: Annotated[str, OMIT_EMPTY] = Field(default="", description="Why it was read so.")
    other_readings: Annotated[tuple[Reading, ...], OMIT_EMPTY] = Field(
        default=(), description="What may hold in its place. A verdict needs all readings to agree."
    )

    # What messages and lists call it.
    title: ClassVar[str] = "Rule"
    reads: ClassVar[tuple[Layer, ...]] = ("digits",)
    wordings: ClassVar[tuple[Wording, ...]] = ()
    # The mark that carries it, what a sentence calls that mark, and its usual colour.
    mark: ClassVar[MarkKind | None] = None
    noun: ClassVar[str] = ""
    color: ClassVar[str | None] = None
    # Whether all the marks of one look make a single rule together.
    gathers: ClassVar[bool] = False

    # A plugin's field may have the name of any member in NOT_INHERITED, so read those from `type(rule)`.
    # What a built-in rule means, in the language of docs/formulas.md, with the names of `formula_names`.
    # It has no default here, so that a plugin's field of this name shadows nothing.
    formula: ClassVar[str]
    # Whether a cell in its formula stands for the cell's value, or for its digit even under a value modifier.
    uses_values: ClassVar[bool] = True
    # Whether it holds even in a puzzle that does not list it.
    always_in_force: ClassVar[bool] = False
    # Whether it is a rule of classic sudoku, and so no clue that a setter could take away.
    is_classic_rule: ClassVar[bool] = False
    # Whether it is the rule that the givens stay, that every cell has a digit, or that each region has each digit.
    keeps_givens: ClassVar[bool] = False
    fills_every_cell: ClassVar[bool] = False
    makes_regions_houses: ClassVar[bool] = False
    # Whether it bans repeats on its mark, and whether that is all that it does.
    bans_repeats: ClassVar[bool] = False
    only_bans_repeats: ClassVar[bool] = False
    # Whether one more mark of its sort would change it.
    counts_marks: ClassVar[bool] = False
    # The kinds that it replaces when both are said of one mark.
    refines_kinds: ClassVar[tuple[str, ...]] = ()
    # The kinds that a text often defines with it, though the grid has only one of them.
    defined_with: ClassVar[tuple[str, ...]] = ()
    # The kind that holds when all its marks are given.
    negative_kind: ClassVar[str] = ""
    # Words by which a sentence may speak of a rule that has no mark.
    key_words: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if not is_built_in(cls):
            for name in NOT_INHERITED.difference(vars(cls)):
                setattr(cls, name, vars(Rule)[name])
        kind = cls.__pydantic_fields__["kind"].default
        if not isinstance(kind, str):
            return
        known = _registry.get(kind, cls)
        if issubclass(cls, known) and cls is not known:
            return  # it inherits the kind
        is_renewed = (known.__module__, known.__qualname__) == (cls.__module__, cls.__qualname__)
        if not is_renewed and (is_built_in(cls) or not _may_be_replaced(known)):
            raise GridglotError(f"the rule kind {kind!r} is taken by {known.__name__}; choose another kind")
        _registry[kind] = cls

    def check(self, board: Board) -> Iterator[Violation]:
        """Everything that is already broken. Cells still empty are never a fault."""
        raise NotImplementedError

    def formula_text(self) -> str:
        """Its formula; empty if it has none. A plugin never has one, whatever its attributes are called."""
        return getattr(type(self), "formula", "") if is_built_in(type(self)) else ""

    def formula_names(self, board: Board) -> dict[str, Any]:
        return self.parameters()

    def follows_values(self, *, may_be_negative: bool) -> bool:
        """Whether it can be checked under a value modifier."""
        return bool(type(self).formula_text(self) or type(self).claims is not Rule.claims)

    def claims(self, board: Board) -> Sequence[Any]:
        """The grounded formulas by which it is checked; none if its `check` is written in Python."""
        return ()

    def layers_read(self, board: Board) -> tuple[str, ...]:
        """The layers that this one rule needs, named ones included."""
        return self.reads

    def own_layers(self) -> dict[str, LayerSpec]:
        """The named layers that it adds to its puzzle."""
        return {}

    def describe(self, mark: str | None = None) -> str:
        """One sentence for the rules text. `mark` replaces the usual words for how the clue looks."""
        fields = self.__dict__
        for wording in self.wordings:
            if wording.suits(fields):
                return wording.fill(fields, self.mark_name() if mark is None else mark)
        return missing_sentence(type(self))

    def draw(self, grid: Grid) -> list[Shape]:
        """Its usual look."""
        return []

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        """The rules that a mark stands for if it means this kind; none if it cannot."""
        return [cls.model_validate({"cells": mark.cells, **fields})]

    def to_mark(self, grid: Grid) -> Mark | None:
        """The mark that a player sees for it."""
        return None

    def marks_on_board(self, grid: Grid) -> list[Mark]:
        """Every mark that it speaks of."""
        mark = self.to_mark(grid)
        return [mark] if mark else []

    def look(self, grid: Grid) -> tuple[Shape, ...]:
        """The setter's shapes, or else the usual ones."""
        return tuple(self.draw(grid)) if self.shapes is None else self.shapes

    @classmethod
    def usual_color(cls, fields: Mapping[str, Any]) -> str | None:
        return cls.color

    def shown_color(self) -> str | None:
        """The colour of its first shape."""
        if not self.shapes:
            return self.usual_color(self.__dict__)
        fields = self.shapes[0].__dict__
        return fields.get("color") or fields.get("fill")

    def mark_name(self) -> str:
        """Such as "green line"."""
        color = self.shown_color()
        return f"{color_name(color)} {self.noun}" if color else self.noun

    def broken(self, cells: Iterable[Cell], problem: str, at: Cell | None = None) -> Violation:
        """A violation such as "Cage at R1C1: digits sum to 14, not 15"."""
        cells = tuple(dict.fromkeys(cells))
        name = f"{self.title} at {at}" if at else self._name_by(cells)
        return Violation(rule=self.kind, cells=cells, message=f"{name}: {problem}")

    def _name_by(self, blamed: Cells) -> str:
        """Its title and place. A rule of the whole grid is placed by the cells that break it."""
        place = self.place() or (blamed[0] if blamed else None)
        return f"{self.title} at {place}" if place else self.title

    def place(self) -> Cell | None:
        """The cell by which people find it."""
        return next(iter(self.named_cells()), None)

    def named_cells(self) -> Cells:
        """Every cell that its fields name."""
        found: Cells = ()
        for name, depth in _cell_fields(type(self)).items():
            if (cells := self.__dict__[name]) is not None:
                for _ in range(1, depth):
                    cells = chain.from_iterable(cells)
                found += tuple(cells) if depth else (cells,)
        return found

    def misfit(self, grid: Grid) -> str | None:
        """Why it cannot stand on this grid, if it cannot."""
        cells = self.named_cells()
        if grid.cell_set.issuperset(cells):
            return None
        return f"{next(cell for cell in cells if cell not in grid)} is not in the grid"

    def with_defaults(self, grid: Grid) -> "Rule":
        """With the fields filled in whose defaults depend on the grid."""
        return self

    def unlisted_work(self, grid: Grid) -> int:
        """About how many cells and pairs of cells it looks at, where that is far more than its fields list."""
        kind = type(self)
        is_whole_grid = not _cell_fields(kind) and bool(kind.formula_text(self))
        return whole_grid_work(len(grid.cells)) if is_whole_grid else 0

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Cells in the update are read as the constructor reads them."""
        if update and not _SHARED_FIELDS.issuperset(update):
            update = self._typed_update(update, _cell_fields(type(self)))
        return super().model_copy(update=update, deep=deep)

    def given_boxes(self) -> tuple[Cells, ...]:
        """The boxes that it outlines, for the rules that speak of boxes."""
        return ()

    def distinct_groups(self, board: Board) -> tuple[Cells, ...]:
        """Groups of cells in which it lets no digit repeat. The solver uses them to prune."""
        return ()

    def decorated_cells(self) -> Cells:
        """The cells where a plain circle is only part of its drawing."""
        return ()

    def fitted_to_grid(self, grid: Grid) -> "Rule":
        """The rule as it must be meant on this grid."""
        return self

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        """The smallest statements that together say what it says, equal whenever the meaning is."""
        return [(self.kind, json.dumps(self.parameters(), sort_keys=True, default=str))]

    def parameters(self) -> dict[str, Any]:
        """Its own fields: what it means, without its look or how it was read."""
        return {name: value for name, value in self.__dict__.items() if name not in _SHARED_FIELDS}

    def parameter_words(self) -> list[str]:
        """What tells it from others of its kind, beside its cells, such as "total 10"."""
        return [f"{key} {value}" for key, value in self.parameters().items() if type(value) in (int, str)]

    def identity(self) -> tuple[str, str]:
        """Equal for rules that have the same kind and parameters."""
        return self.kind, repr(self.parameters())


_SHARED_FIELDS = frozenset(Rule.__pydantic_fields__)


class UnknownRule(Rule):
    """A rule whose kind is not registered. It is kept whole, and reported as unchecked."""

    model_config = ConfigDict(extra="allow")
    reads: ClassVar[tuple[Layer, ...]] = ()

    def check(self, board: Board) -> Iterator[Violation]:
        return iter(())

    def describe(self, mark: str | None = None) -> str:
        return f"A further rule applies, called {self.kind}."

    def parameters(self) -> dict[str, Any]:
        return dict(self.__pydantic_extra__ or {})


def missing_sentence(kind: type[Rule]) -> str:
    """What stands in for the sentence of a plugin that has none, so that a player knows to ask for it."""
    name = kind.__pydantic_fields__["kind"].default if kind.title == Rule.title else kind.title
    return f'The setter has a rule of their own, "{name}", whose wording is missing here.'


def _may_be_replaced(kind: type[Rule]) -> bool:
    """Whether it is built in under a name that somebody's plugin or stored puzzle may have used first."""
    return is_built_in(kind) and kind.__pydantic_fields__["kind"].default not in RELEASED_KINDS


def rule_from_data(data: Any) -> Rule:
    """A rule from its JSON form, through the registry. Raises ValueError."""
    if not isinstance(data, dict):
        if isinstance(data, Rule):
            return data
        raise ValueError('a rule should be an object such as {"kind": "thermo", "cells": [...]}')
    kind = data.get("kind")
    known = _registry.get(kind, UnknownRule) if isinstance(kind, str) else UnknownRule
    try:
        return known.model_validate(data)
    except ValidationError as error:
        # A value error comes from the class's own validators, so the fields are the class's own.
        has_other_fields = any(fault["type"] != "value_error" for fault in error.errors())
        if has_other_fields and _may_be_replaced(known):
            return UnknownRule.model_validate(data)
        raise ValueError(first_fault(error)) from None


def cell_depth(annotation: Any) -> int | None:
    """0 for a cell, 1 for cells, 2 for groups of cells; None for a type that holds no cells."""
    if annotation is Cell:
        return 0
    for inner in get_args(annotation):
        if (depth := cell_depth(inner)) is not None:
            return depth + (get_origin(annotation) in (tuple, list))
    return None


@cache
def _cell_fields(cls: type[Rule]) -> Mapping[str, int]:
    """The depth of each field that holds cells."""
    fields = {name: info for name, info in cls.__pydantic_fields__.items() if name not in _SHARED_FIELDS}
    depths = ((name, cell_depth(info.annotation)) for name, info in fields.items())
    return {name: depth for name, depth in depths if depth is not None}
