"""The table of functions. The names of a function's parameters say what each argument must be."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from gridglot.formulas.arithmetic import fixed_whole
from gridglot.formulas.choices import as_list, in_each_case, is_list
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.scope import Scope
from gridglot.formulas.values import Choice, Value, kind_of, wrong_kind
from gridglot.schema.cells import Cell, Offset
from gridglot.schema.mark_facts import MarkFacts

Run = TypeVar("Run", bound=Callable[..., Value])

# Calling a function takes about as long as this many steps of the budget.
CALL_STEPS = 3


def as_cell(scope: Scope, value: Value) -> Cell:
    """A mark on one cell stands for that cell."""
    if isinstance(value, MarkFacts) and len(value.cells) == 1:
        return value.cells[0]
    if not isinstance(value, Cell):
        raise wrong_kind(value, "a cell")
    return value


def _direction(scope: Scope, value: Value) -> Offset:
    if not (type(value) is tuple and len(value) == 2 and all(type(part) is int for part in value)):
        raise FormulaError(f"a direction such as up or (1, 2) is needed here, but this is {kind_of(value)}")
    return value


def _moves(scope: Scope, value: Value) -> tuple[Offset, ...]:
    if type(value) is not tuple:
        raise FormulaError(
            f"directions such as king or [up, down] are needed here, but this is {kind_of(value)}"
        )
    scope.spend(len(value))
    if value and type(value[0]) is int:
        return (_direction(scope, value),)
    return tuple([_direction(scope, move) for move in value])


def _unchanged(scope: Scope, value: Value) -> Value:
    return value


# These take a value that depends on the answer as it is. For the others, the function runs once for each case.
_AS_THEY_ARE = frozenset({"x", "y", "item", "stops"})
_WHOLE_NUMBERS = frozenset({"n", "from", "to", "step", "row", "col", "height", "width"})
_READERS: dict[str, Callable[[Scope, Value], Value]] = {
    **dict.fromkeys(("c", "a", "b", "start", "end"), as_cell),
    **dict.fromkeys(("list", "items", "cells", "pairs", "lists"), as_list),
    "direction": _direction,
    "moves": _moves,
}


class Function:
    """In `usage`, optional parameters follow a "[". `items` may be one list, or several values."""

    def __init__(self, usage: str, run: Callable[..., Value]) -> None:
        self.usage = usage
        self._run = run
        self.name, *self._parameters = re.findall(r"\w+", usage)
        self._needed = len(re.findall(r"\w+", usage.partition("[")[0])) - 1

    def apply(self, scope: Scope, args: Sequence[Value]) -> Value:
        scope.spend(CALL_STEPS)
        if self._parameters == ["items"] and len(args) > 1:
            args = [tuple(args)]
        if not self._needed <= len(args) <= len(self._parameters):
            wrong = "few" if len(args) < self._needed else "many"
            raise FormulaError(f"this has too {wrong} parts; write {self.usage}")
        return self._run_after(scope, args, ())

    def _run_after(self, scope: Scope, args: Sequence[Value], read: tuple[Value, ...]) -> Value:
        for name, arg in zip(self._parameters[len(read) :], args[len(read) :], strict=False):
            if name in _WHOLE_NUMBERS:
                arg = fixed_whole(scope, arg)
            elif name == "direction":
                arg = _fixed_direction(scope, arg)
            if type(arg) is Choice and name not in _AS_THEY_ARE:
                return in_each_case(scope, arg, partial(self._run_with, scope, args, read))
            read += (_READERS.get(name, _unchanged)(scope, arg),)
        return self._run(scope, *read)

    def _run_with(self, scope: Scope, args: Sequence[Value], read: tuple[Value, ...], case: Value) -> Value:
        scope.spend(CALL_STEPS)
        return self._run_after(scope, [*args[: len(read)], case, *args[len(read) + 1 :]], read)


def _fixed_direction(scope: Scope, value: Value) -> Value:
    """A choice of plain directions for one such as (0, R1C1)."""
    if type(value) is not tuple or len(value) != 2 or any(map(is_list, value)):
        return value
    down, right = (fixed_whole(scope, part) for part in value)
    return in_each_case(scope, down, lambda r: in_each_case(scope, right, lambda c: (r, c)))


FUNCTIONS: dict[str, Function] = {}


def function(usage: str) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        made = Function(usage, run)
        FUNCTIONS[made.name] = made
        return run

    return register
