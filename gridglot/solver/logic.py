"""Literals and clauses over one CP-SAT model, with no knowledge of puzzles."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from time import monotonic
from typing import Any, TypeAlias, TypeVar

from ortools.sat.python import cp_model

# A Boolean variable or its negation, ~variable. OR-Tools' own types for these change between releases.
Literal: TypeAlias = Any
# A variable, a sum of variables, or an int.
Expression: TypeAlias = Any

TICK_SECONDS = 0.1
# Made once: `new_bool_var` spends a quarter of its time on making this.
_TRUTHS = cp_model.Domain(0, 1)

T = TypeVar("T")


class OutOfTime(Exception):
    """The deadline passed before the work was done."""


class Logic:
    """`true` and `false` are folded away. `tick` is called about ten times a second while the model is built."""

    def __init__(self, deadline: float, tick: Callable[[], None] = lambda: None) -> None:
        self.cp = cp_model.CpModel()
        self.true: Literal = self.cp.new_constant(1)
        self.false: Literal = ~self.true
        self._deadline = deadline
        self._tick = tick
        # What `tick` raised, which is no fault of the encoding that was running.
        self.interruption: Exception | None = None
        self._next_check = min(deadline, monotonic() + TICK_SECONDS)
        self._bans: dict[int, tuple[Literal, list[Literal]]] = {}
        self._made: dict[Hashable, Any] = {}

    def check_deadline(self) -> None:
        if (now := monotonic()) > self._next_check:
            if now > self._deadline:
                raise OutOfTime
            self._next_check = min(self._deadline, now + TICK_SECONDS)
            try:
                self._tick()
            except Exception as error:
                self.interruption = error
                raise

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made once for each key."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def flag(self) -> Literal:
        """A new literal that nothing binds yet."""
        return self.cp.new_int_var_from_domain(_TRUTHS, "")

    def flags(self, count: int) -> list[Literal]:
        new = self.cp.new_int_var_from_domain
        return [new(_TRUTHS, "") for _ in range(count)]

    def number(self, values: Iterable[int]) -> Expression:
        """A new variable that takes one of some values."""
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(list(values)), "")

    def add(self, comparison: Any, *, when: Iterable[Literal] = ()) -> None:
        """Demand a linear comparison, if all the literals of `when` hold."""
        conditions = self._unsettled(when, self.true)
        if conditions is not None:
            self.cp.add(comparison).only_enforce_if(*conditions)

    def _unsettled(self, literals: Iterable[Literal], idle: Literal) -> list[Literal] | None:
        """The literals but for `idle`, which is true or false. None if its opposite is among them."""
        decisive, kept = self.false if idle is self.true else self.true, []
        for literal in literals:
            if literal is decisive:
                return None
            if literal is not idle:
                kept.append(literal)
        return kept

    def require_any(self, literals: Iterable[Literal], *, when: Iterable[Literal] = ()) -> None:
        """Demand one of some literals, if all the literals of `when` hold."""
        # Most of a model is built here, so it makes no further calls.
        true, false, options = self.true, self.false, []
        for literal in when:
            if literal is false:
                return
            if literal is not true:
                options.append(~literal)
        for literal in literals:
            if literal is true:
                return
            if literal is not false:
                options.append(literal)
        self.cp.add_bool_or(options)

    def require_all(self, literals: Iterable[Literal], *, when: Iterable[Literal] = ()) -> None:
        demanded = [literal for literal in literals if literal is not self.true]
        if demanded and (conditions := self._unsettled(when, self.true)) is not None:
            self.cp.add_bool_and(demanded).only_enforce_if(*conditions)

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        false = self.false
        possible = [literal for literal in literals if literal is not false]
        if len(possible) != 1 or possible[0] is not self.true:
            self.cp.add_exactly_one(possible)

    def at_most_one(self, literals: Iterable[Literal]) -> None:
        if len(possible := [literal for literal in literals if literal is not self.false]) > 1:
            self.cp.add_at_most_one(possible)

    def require(self, literal: Literal, *, when: Iterable[Literal] = ()) -> None:
        self.require_any([literal], when=when)

    def forbid(self, *literals: Literal) -> None:
        """These never all hold at once."""
        self.require_any((), when=literals)

    def forbid_pairs(self, pairs: Iterable[tuple[Literal, Literal]]) -> None:
        """Neither holds with the other. Such bans are very many, so they wait for `add_bans`, which groups them."""
        false, bans = self.false, self._bans
        for one, other in pairs:
            if one is not false and other is not false:
                bans.setdefault(id(one), (one, []))[1].append(~other)

    def add_bans(self) -> None:
        for literal, consequences in self._bans.values():
            self.cp.add_bool_and(consequences).only_enforce_if(literal)
        self._bans.clear()

    def equate(self, first: Literal, second: Literal, *, when: Sequence[Literal] = ()) -> None:
        self.require(first, when=(second, *when))
        self.require(second, when=(first, *when))

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that holds exactly when one of these does."""
        options = self._unsettled(literals, self.false)
        if options is None:
            return self.true
        if len(options) < 2:
            return options[0] if options else self.false
        some = self.flag()
        self.cp.add_bool_or(options).only_enforce_if(some)
        self.cp.add_bool_and([~option for option in options]).only_enforce_if(~some)
        return some

    def any_of_exclusive(self, literals: Sequence[Literal]) -> Literal:
        """Like `any_of`, and it demands that no two of them hold. None of them may be `false`."""
        if len(literals) < 2:
            return literals[0] if literals else self.false
        some = self.flag()
        self.cp.add_exactly_one(~some, *literals)
        return some

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that holds exactly when all of these do."""
        return ~self.any_of(~literal for literal in literals)

    def one_of(self, choices: Iterable[T]) -> dict[T, Literal]:
        """A new literal for each choice. Exactly one of them holds."""
        listed = list(choices)
        if len(listed) == 1:
            return {listed[0]: self.true}
        flags = self.flags(len(listed))
        self.cp.add_exactly_one(flags)
        return dict(zip(listed, flags, strict=True))

    def choice_among(self, key: Hashable, flags: Mapping[int, Literal], wanted: Collection[int]) -> Literal:
        """Whether the one flag that holds is that of a wanted value. `key` stands for the flags."""

        def make() -> Literal:
            inside = [flag for value, flag in flags.items() if value in wanted and flag is not self.false]
            outside = [
                flag for value, flag in flags.items() if value not in wanted and flag is not self.false
            ]
            if len(outside) < 2 or len(inside) < 2:
                return self.any_of(inside) if len(inside) < 2 and outside else ~self.any_of(outside)
            is_inside = self.flag()
            self.cp.add_exactly_one(is_inside, *outside)
            self.cp.add_exactly_one(~is_inside, *inside)
            return is_inside

        return self.shared(("among", key, frozenset(wanted)), make)

    def as_number(self, flags: Mapping[int, Literal]) -> Expression:
        """The variable whose value is the key of the one flag that holds."""
        possible = {value: flag for value, flag in flags.items() if flag is not self.false}
        number = self.number(possible or [0])
        self.tie(number, possible)
        return number

    def tie(self, number: Expression, flags: Mapping[int, Literal]) -> None:
        """Each flag holds just when a variable has its value."""
        within = self.cp.add_linear_expression_in_domain
        for value, flag in flags.items():
            just_it, all_others = _split_at(value)
            within(number, just_it).only_enforce_if(flag)
            within(number, all_others).only_enforce_if(~flag)

    def only_if(self, condition: Literal, number: Expression, low: int, high: int) -> Expression:
        """A number from `low` to `high` if a literal holds, and otherwise 0."""
        result = self.cp.new_int_var(min(low, 0), max(high, 0), "")
        self.add(result == number, when=[condition])
        self.add(result == 0, when=[~condition])
        return result

    def truth(self, comparison: Any, opposite: Any) -> Literal:
        """A literal that says which of two opposite comparisons holds."""
        flag = self.flag()
        self.add(comparison, when=[flag])
        self.add(opposite, when=[~flag])
        return flag


@lru_cache(maxsize=1024)
def _split_at(value: int) -> tuple[cp_model.Domain, cp_model.Domain]:
    just_it = cp_model.Domain(value, value)
    return just_it, just_it.complement()
