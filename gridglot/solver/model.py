"""The variables of a puzzle's four layers, which encodings put their constraints on."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

from gridglot.schema import Board, Cell, Grid, Pair, Rule
from gridglot.schema.cells import ORTHOGONAL
from gridglot.solver.logic import Expression, Literal, Logic


class SolverModel(Logic):
    """What a rule's `encode` is given. docs/solver.md lists the members that plugins may rely on.

    `board` has the puzzle's layout and no answer. `enforced` is the rules that will be encoded.
    """

    def __init__(self, board: Board, enforced: Sequence[Rule], deadline: float) -> None:
        super().__init__(deadline)
        self.board = board
        self.grid: Grid = board.grid
        self.enforced = enforced

    def choices(self, cell: Cell) -> dict[int, Literal]:
        """Each digit, with the literal that says that the cell holds it."""
        return self.shared(("choices", cell), lambda: self.one_of(self.grid.digits))

    def holds(self, cell: Cell, digit: int) -> Literal:
        """Whether a cell holds a digit. False for a cell or a digit that the grid lacks."""
        return self.choices(cell).get(digit, self.false) if cell in self.grid else self.false

    def digit(self, cell: Cell) -> Expression:
        return self.shared(("digit", cell), lambda: self.as_number(self.choices(cell)))

    def digit_if(self, cell: Cell, condition: Literal) -> Expression:
        """A cell's digit if a literal holds, and otherwise 0."""
        term = self.number({0, *self.grid.digits})
        self.add(term == self.digit(cell), when=[condition])
        self.add(term == 0, when=[~condition])
        return term

    def among(self, cell: Cell, digits: Iterable[int]) -> Literal:
        """Whether a cell holds one of some digits."""
        wanted = frozenset(digits)

        def make() -> Literal:
            inside = self.any_of(flag for digit, flag in self.choices(cell).items() if digit in wanted)
            others = [flag for digit, flag in self.choices(cell).items() if digit not in wanted]
            self.cp.add_exactly_one([inside, *others])
            return inside

        return self.shared(("among", cell, wanted), make)

    def contains(self, cells: Iterable[Cell], digit: int) -> Literal:
        """Whether any of some cells holds a digit."""
        group = tuple(sorted(set(cells)))
        return self.shared(
            ("contains", group, digit), lambda: self.any_of(self.holds(c, digit) for c in group)
        )

    def shaded(self, cell: Cell) -> Literal:
        return self.shared(("shaded", cell), self.flag) if cell in self.grid else self.false

    def step(self, first: Cell, second: Cell) -> Literal:
        """Whether the loop steps between two cells."""
        return self.steps.get((min(first, second), max(first, second)), self.false)

    @cached_property
    def steps(self) -> dict[Pair, Literal]:
        return {pair: self.flag() for pair in self.grid.pairs(ORTHOGONAL)}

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
    def houses(self) -> list[frozenset[Cell]]:
        """The groups that are known to hold no digit twice. Encodings use them only to prune."""
        return [
            frozenset(group)
            for rule in self.enforced
            for group in type(rule).distinct_groups(rule, self.board)
        ]

    def is_full_house(self, cells: Sequence[Cell]) -> bool:
        """Whether some cells are known to hold each digit once."""
        return len(cells) == len(self.grid.digits) and frozenset(cells) in self.houses

    def differ(self, cells: Sequence[Cell]) -> bool:
        """Whether some cells are known to hold different digits."""
        return all(
            one != other and any(one in house and other in house for house in self.houses)
            for one, other in combinations(cells, 2)
        )


# The name by which encodings, and plugins written for them, import it.
Model = SolverModel
