"""Formulas for what no built-in rule says: tables of pairs, state machines, choices, and rules on extra cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

from gridglot.converters.iss.machines import DEAD, Steps, TooLargeError, unrolled
from gridglot.converters.iss.reading.arguments import Arguments
from gridglot.converters.iss.reading.layout import Layout, UnreadError
from gridglot.formats.iss.packing import Nfa, unpack_machine, unpack_set
from gridglot.formats.iss.patterns import pattern_machine
from gridglot.formats.iss.text import labelled_groups, segments
from gridglot.rules.formula import FormulaRule
from gridglot.schema import Board, Cell, Cells, Rule
from gridglot.schema.mark_facts import MarkFacts

PAIRS = ("Pair", "PairX", "Binary", "BinaryX")
MACHINES = ("NFA", "Regex")
MAX_MACHINE_CELLS = 100
MAX_MACHINE_WORK = 2_000_000  # steps, for all the machines of a puzzle
_OLD_ALPHABET = str.maketrans("-_", "_-")
_LONGEST_LABEL = 200
_STEPS_A_FORMULA = 20  # within the limit on brackets


@dataclass(frozen=True)
class Condition:
    """A formula, with the named formulas that it uses."""

    holds: str
    define: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LineCondition:
    """A named formula that holds for some cells."""

    function: str
    define: dict[str, str]
    cells: Cells
    label: str


def joined(function: str, parts: Sequence[Condition]) -> Condition:
    """`function` is "all" or "any"."""
    if len(parts) == 1:
        return parts[0]
    define = {name: body for part in parts for name, body in part.define.items()}
    return Condition(f"{function}([{', '.join(part.holds for part in parts)}])", define)


def line_rule(lines: Sequence[LineCondition]) -> FormulaRule:
    """One rule for lines that have the same formula and label."""
    first = lines[0]
    marks = tuple(
        MarkFacts(kind="line" if _is_drawable(line.cells) else "other", cells=line.cells) for line in lines
    )
    name = first.label[:_LONGEST_LABEL]
    return FormulaRule(holds=f"{first.function}(cells)", define=first.define, marks=marks, name=name)


def _is_drawable(cells: Cells) -> bool:
    steps = (max(abs(one.row - other.row), abs(one.col - other.col)) for one, other in pairwise(cells))
    return set(steps) == {1}


class FormulaWriter:
    """Names each table and machine of a puzzle once."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.digits = layout.grid.digits
        self.board = Board(layout.grid)
        self._functions: dict[object, tuple[str, dict[str, str]]] = {}
        self._machines: dict[tuple[str, str], Nfa] = {}
        self._work = 0

    def condition(self, part: Rule | LineCondition | Condition) -> Condition:
        """A built-in rule becomes a call of its own formula."""
        if isinstance(part, Condition):
            return part
        if isinstance(part, LineCondition):
            return Condition(f"{part.function}({self._literal(part.cells)})", part.define)
        if isinstance(part, FormulaRule):
            return Condition(part.holds, part.define)
        # An extra cell is only a number, and here any cell stands for its digit.
        body = re.sub(r"\bdigit\(", "(", " ".join(part.formula_text().split()))
        words = set(re.findall(r"\w++", body))
        names = {name: value for name, value in part.formula_names(self.board).items() if name in words}
        if not names:
            return Condition(f"({body})")
        function = "keeps_" + part.kind.replace("-", "_")
        holds = f"{function}({', '.join(map(self._literal, names.values()))})"
        return Condition(holds, {f"{function}({', '.join(names)})": body})

    def _literal(self, value: Any) -> str:
        if isinstance(value, Cell):
            return self.layout.extra_formulas.get(value) or str(value)
        if isinstance(value, tuple | list):
            return f"[{', '.join(map(self._literal, value))}]"
        return repr(value)

    def pairs(self, name: str, given: Arguments) -> Iterator[LineCondition]:
        key = given.text(0).translate(_OLD_ALPHABET) if name.startswith("Binary") else given.text(0)
        chosen = "combinations(line, 2)" if name.endswith("X") else "pairs(line)"
        if (key, chosen) not in self._functions:
            function = f"pairs_{len(self._functions) + 1}"
            body = f"all({self._pair_test(key)} for a, b in {chosen})"
            self._functions[key, chosen] = function, {f"{function}(line)": body}
        for label, names in labelled_groups(given.texts[1:]):
            if len(cells := given.named(names)) > 1:
                yield LineCondition(*self._functions[key, chosen], cells, label)

    def _pair_test(self, key: str) -> str:
        allowed, count = unpack_set(key), len(self.digits)
        firsts: dict[tuple[int, ...], list[int]] = {}
        for row, first in enumerate(self.digits):
            if seconds := tuple(d for col, d in enumerate(self.digits) if row * count + col in allowed):
                firsts.setdefault(seconds, []).append(first)
        tests = (f"(a in {listed} and b in {list(seconds)})" for seconds, listed in firsts.items())
        return " or ".join(tests) or "a != a"

    def machines(self, name: str, given: Arguments) -> Iterator[LineCondition]:
        key = name, given.text(0)
        if key not in self._machines:
            self._machines[key] = (
                pattern_machine(key[1], self.digits) if name == "Regex" else unpack_machine(key[1])
            )
        for label, names in labelled_groups(given.texts[1:]):
            parts = [given.named(part) if part else () for part in segments(names)]
            if not any(parts):
                raise ValueError("it names no cell")
            ends = tuple(accumulate(map(len, parts)))
            if (key, ends) not in self._functions:
                function = f"accepts_{len(self._functions) + 1}"
                tables = self._tables(self._machines[key], ends)
                self._functions[key, ends] = function, self._machine_formulas(function, tables)
            yield LineCondition(*self._functions[key, ends], sum(parts, ()), label)

    def _tables(self, machine: Nfa, ends: Sequence[int]) -> list[Steps]:
        """Between two segments, the machine reads one symbol more than the digits have."""
        count, breaks = len(self.digits), Counter(ends[:-1])

        def after_breaks(position: int, states: frozenset[int]) -> frozenset[int]:
            for _ in range(breaks[position]):
                self._work += 1 + len(states)
                states = machine.after(states, count)
            return states

        def step(position: int, states: frozenset[int], symbol: int) -> frozenset[int] | None:
            self._work += sum(1 + len(machine.steps.get((state, symbol), ())) for state in states)
            if self._work > MAX_MACHINE_WORK:
                raise TooLargeError
            return after_breaks(position + 1, machine.after(states, symbol)) or None

        try:
            if ends[-1] > MAX_MACHINE_CELLS:
                raise TooLargeError
            return unrolled(
                after_breaks(0, frozenset(machine.starts)),
                step,
                lambda s: bool(s & machine.accepting),
                ends[-1],
                count,
            )
        except TooLargeError:
            raise UnreadError("its state machine is too large") from None

    def _machine_formulas(self, function: str, tables: Sequence[Steps]) -> dict[str, str]:
        """Each step takes a list that says which state the machine is in, and gives the next such list."""
        if not tables:
            return {f"{function}(line)": "line[0] != line[0]"}
        steps: dict[str, str] = {}
        define, whole = {}, "[1]"
        for start in range(0, len(tables), _STEPS_A_FORMULA):
            stretch = "s"
            for index, table in enumerate(tables[start : start + _STEPS_A_FORMULA], start):
                step = steps.setdefault(self._step_formula(table), f"{function}_step_{len(steps)}")
                stretch = f"{step}({stretch}, line[{index}])"
            define[f"{function}_from_{start}(s, line)"] = stretch
            whole = f"{function}_from_{start}({whole}, line)"
        define |= {f"{step}(s, d)": body for body, step in steps.items()}
        return define | {f"{function}(line)": f"{whole}[0]"}

    def _step_formula(self, table: Steps) -> str:
        ways: dict[int, list[str]] = {}
        for state, row in enumerate(table):
            for target in set(row) - {DEAD}:
                digits = ",".join(str(d) for d, to in zip(self.digits, row, strict=True) if to == target)
                ways.setdefault(target, []).append(f"s[{state}] and d in [{digits}]")
        return f"[{', '.join(' or '.join(ways[target]) for target in sorted(ways))}]"
