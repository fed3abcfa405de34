"""The variables of a puzzle's layers, which encodings put their constraints on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from gridglot.schema import Board, Cell, Grid, Pair, Puzzle, Rule, Solution
from gridglot.schema.cells import ORTHOGONAL
from gridglot.solver.layer_variables import LayerVariables
from gridglot.solver.logic import Expression, Literal, Logic


class SolverModel(Logic):
    """What a rule's `encode` is given. docs/solver.md lists the members that plugins may rely on.

    `board` has the puzzle's layout and no answer. `enforced` is the rules that will be encoded.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        enforced: Sequence[Rule],
        deadline: float,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(deadline, tick)
        self.puzzle = puzzle
        self.board = replace(Board.of(puzzle, Solution()), digits={})
        self.grid: Grid = puzzle.grid
        self.enforced = enforced
        self.layers = LayerVariables(self)
        keeps_givens = all(rule.suspended is None for rule in puzzle.rules if type(rule).keeps_givens)
        # The digits that every solution has.
        self.fixed: Mapping[Cell, int] = puzzle.givens if keeps_givens else {}
        self._choices: dict[Cell, dict[int, Literal]] = {}
        self._houses: set[frozenset[Cell]] = set()
        self._peers: dict[Cell, set[Cell]] = defaultdict(set)
        self._without_repeats: dict[Cell, list[frozenset[Cell]]] = defaultdict(list)
        for rule in enforced:
            for group in type(rule).distinct_groups(rule, self.board):
                self.note_house(group)

    def choices(self, cell: Cell) -> dict[int, Literal]:
        """Each digit, with the literal that says that the cell holds it."""
        if cell not in self._choices:
            fixed, digits = self.fixed, self.grid.digits
            taken = [fixed[peer] for peer in self._peers[cell].intersection(fixed) if peer != cell]
            possible = [d for d in digits if d not in taken and fixed.get(cell, d) == d]
            self._choices[cell] = dict.fromkeys(digits, self.false) | self.one_of(possible)
        return self._choices[cell]

    def holds(self, cell: Cell, digit: int) -> Literal:
        """Whether a cell holds a digit. False for a cell or a digit that the grid lacks."""
        return self.choices(cell).get(digit, self.false) if cell in self.grid else self.false

    def digit(self, cell: Cell) -> Expression:
        return self.shared(("digit", cell), lambda: self.as_number(self.choices(cell)))

    def digit_if(self, cell: Cell, condition: Literal) -> Expression:
        """A cell's digit if a literal holds, and otherwise 0."""
        return self.only_if(condition, self.digit(cell), self.grid.digits[0], self.grid.digits[-1])

    def among(self, cell: Cell, digits: Iterable[int]) -> Literal:
        """Whether a cell holds one of some digits."""
        return self.choice_among(cell, self.choices(cell), frozenset(digits))

    def contains(self, cells: Iterable[Cell], digit: int) -> Literal:
        """Whether any of some cells holds a digit."""
        group = tuple(sorted(set(cells)))
        return self.shared(
            ("contains", group, digit), lambda: self.any_of([self.holds(c, digit) for c in group])
        )

    def shaded(self, cell: Cell) -> Literal:
        return self.layers.literal("shading", cell) if cell in self.grid else self.false

    def step(self, first: Cell, second: Cell) -> Literal:
        """Whether the loop steps between two cells."""
        return self.steps.get((min(first, second), max(first, second)), self.false)

    @property
    def steps(self) -> dict[Pair, Literal]:
        return self.layers.lines("loop")

    def on_loop(self, cell: Cell) -> Literal:
        near = self.grid.around(cell, ORTHOGONAL)
        return self.shared(("on loop", cell), lambda: self.any_of(self.step(cell, other) for other in near))

    def together(self, first: Cell, second: Cell) -> Literal:
        """Whether two cells are in one region."""

        def make() -> Literal:
            joined = self.flag()
            for one, other in zip(self.regions[first], self.regions[second], strict=True):
                self.equate(one, other, when=[joined])
                self.require(joined, when=[one, other])
            return joined

        return self.true if first == second else self.shared(("together", frozenset((first, second))), make)

    @cached_property
    def regions_are_houses(self) -> bool:
        """Whether each region is known to hold each digit once."""
        return any(type(rule).makes_regions_houses for rule in self.enforced)

    @property
    def most_regions(self) -> int:
        cells = len(self.grid.cells)
        return max(1, cells // len(self.grid.digits) if self.regions_are_houses else cells)

    @cached_property
    def regions(self) -> dict[Cell, list[Literal]]:
        """Each cell's literal for each region. Regions are numbered as they first appear in reading order,
        so a division has one numbering.
        """
        count = self.most_regions
        regions, begun = {}, [self.false] * count
        for cell in self.grid.cells:
            self.check_deadline()
            regions[cell] = flags = list(self.one_of(range(count)).values())
            for flag, earlier in zip(flags[1:], begun, strict=False):
                self.require(earlier, when=[flag])
            begun = [self.any_of(pair) for pair in zip(begun, flags, strict=True)]
        return regions

    @cached_property
    def labels_regions(self) -> bool:
        """Whether a rule that is no formula reads the regions. They then need not be connected."""
        return any("regions" in rule.reads for rule in self.enforced)

    def note_house(self, cells: Iterable[Cell]) -> None:
        """Record a group that holds no digit twice in any solution. It is used only to prune."""
        if (house := frozenset(cells)) not in self._houses:
            self._houses.add(house)
            for cell in house:
                self._peers[cell] |= house

    def is_first_to_ban_repeats(self, cells: Sequence[Cell]) -> bool:
        """False if the model has these cells in one group without repeats already. Otherwise it is about to."""
        if len(cells) < 2 or any(group.issuperset(cells) for group in self._without_repeats[cells[0]]):
            return False
        group = frozenset(cells)
        for cell in group:
            self._without_repeats[cell].append(group)
        return True

    def is_full_house(self, cells: Sequence[Cell]) -> bool:
        """Whether some cells are known to hold each digit once."""
        return len(cells) == len(self.grid.digits) and frozenset(cells) in self._houses

    def differ(self, cells: Sequence[Cell]) -> bool:
        """Whether some cells are known to hold different digits."""
        group = set(cells)
        return len(cells) < 2 or (
            len(group) == len(cells) and all(group <= self._peers[cell] for cell in cells)
        )


# The name by which plugins that were written for release 0.1.0 import it.
Model = SolverModel
