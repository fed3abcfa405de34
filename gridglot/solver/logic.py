"""Literals and clauses over one CP-SAT model, with no knowledge of puzzles."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from time import monotonic
from typing import Any, TypeAlias, TypeVar

from ortools.sat.python import cp_model

# A Boolean variable or its negation, ~variable. OR-Tools' own types for these change between releases.
Literal: TypeAlias = Any
# A variable, a sum of variables, or an int.
Expression: TypeAlias = Any

T = TypeVar("T")


class OutOfTime(Exception):
    """The deadline passed before the work was done."""


class Logic:
    def __init__(self, deadline: float) -> None:
        self.cp = cp_model.CpModel()
        self.true: Literal = self.cp.new_constant(1)
        self.false: Literal = ~self.true
        self._deadline = deadline
        self._made: dict[Hashable, Any] = {}

    def check_deadline(self) -> None:
        if monotonic() > self._deadline:
            raise OutOfTime

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made once for each key."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def flag(self) -> Literal:
        """A new literal that nothing binds yet."""
        return self.cp.new_bool_var("")

    def number(self, values: Iterable[int]) -> Expression:
        """A new variable that takes one of some values."""
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(list(values)), "")

    def add(self, comparison: Any, *, when: Iterable[Literal] = ()) -> None:
        """Demand a linear comparison, if all the literals of `when` hold."""
        self.cp.add(comparison).only_enforce_if(list(when))

    def require_any(self, literals: Iterable[Literal], *, when: Iterable[Literal] = ()) -> None:
        """Demand one of some literals, if all the literals of `when` hold."""
        self.cp.add_bool_or([*literals, *(~literal for literal in when)])

    def require(self, literal: Literal, *, when: Iterable[Literal] = ()) -> None:
        self.require_any([literal], when=when)

    def forbid(self, *literals: Literal) -> None:
        """These never all hold at once."""
        self.require_any((), when=literals)

    def imply(self, given: Literal, then: Literal) -> None:
        self.require(then, when=[given])

    def equate(self, first: Literal, second: Literal, *, when: Sequence[Literal] = ()) -> None:
        self.require(first, when=(second, *when))
        self.require(second, when=(first, *when))

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that holds exactly when one of these does."""
        options = [literal for literal in literals if literal is not self.false]
        if len(options) < 2:
            return options[0] if options else self.false
        some = self.flag()
        self.require_any(options, when=[some])
        self.cp.add_bool_and([~option for option in options]).only_enforce_if(~some)
        return some

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that holds exactly when all of these do."""
        return ~self.any_of(~literal for literal in literals)

    def one_of(self, choices: Iterable[T]) -> dict[T, Literal]:
        """A new literal for each choice. Exactly one of them holds."""
        flags = {choice: self.flag() for choice in choices}
        self.cp.add_exactly_one(flags.values())
        return flags

    def as_number(self, flags: dict[int, Literal]) -> Expression:
        """The variable whose value is the key of the one flag that holds."""
        if not flags:
            return 0
        number = self.number(flags)
        for value, flag in flags.items():
            self.add(number == value, when=[flag])
            self.add(number != value, when=[~flag])
        return number

    def truth(self, comparison: Any, opposite: Any) -> Literal:
        """A literal that says which of two opposite comparisons holds."""
        flag = self.flag()
        self.add(comparison, when=[flag])
        self.add(opposite, when=[~flag])
        return flag
