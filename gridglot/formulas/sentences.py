"""The usual words for one part of a formula that fails."""

import ast
import re

from gridglot.formulas.choices import is_list
from gridglot.formulas.grounding import Grounder, Names
from gridglot.formulas.messages import bounds, chosen, figure, present, shown
from gridglot.formulas.syntax import Comprehension
from gridglot.formulas.terms.blame import repeats
from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import Node, Term, conjuncts, is_truth
from gridglot.formulas.values import NOTHING, Area, Layer, Value, is_number
from gridglot.schema.cells import Cell, Cells, some_names
from gridglot.schema.errors import excerpt

_LONGEST_QUOTE = 100
_SHORT_LIST = 3  # so few cells are listed, and not named as a row or by their ends
_MOST_CELLS_NAMED = 9
# Quoting one part of the tree takes about as long as this many steps of the budget.
_QUOTING_STEPS = 30
# Python writes a loop that is a function's only argument in two pairs of brackets.
_DOUBLED_BRACKETS = re.compile(r"^(\w+)\(\((.* for .*)\)\)$")
_DEMANDS: dict[type[ast.cmpop], str] = {
    ast.Eq: "be", ast.NotEq: "not be", ast.Is: "be", ast.IsNot: "not be",
    ast.Lt: "be less than", ast.LtE: "be at most", ast.Gt: "be more than", ast.GtE: "be at least",
    ast.In: "be one of", ast.NotIn: "not be one of",
}  # fmt: skip
_QUANTITIES = {
    "sum": "the sum of", "product": "the product of", "min": "the smallest of", "max": "the largest of",
    "mean": "the mean of", "number": "the number made by",
}  # fmt: skip
_NUMBER_TESTS = {"odd": "odd", "even": "even", "prime": "prime", "square": "a square"}
_LIST_TESTS = {
    "distinct": "must all differ",
    "same": "must all be equal",
    "consecutive": "must be consecutive, in any order, with no repeat",
    "increasing": "must increase",
}
_LINE_FAULTS = {
    "split": "the {0} is in several pieces; one of them is at {1}",
    "branch": "the {0} branches at {1}",
    "dead end": "the {0} has loose ends at {1}",
    "empty": "there is no {0}",
    "closed": "the {0} closes into a loop at {1}",
}


class FailureWording:
    """`local` has the names of the loops in the round that fails."""

    def __init__(self, grounder: Grounder, evaluator: Evaluator, local: Names) -> None:
        self._grounder = grounder
        self._scope = grounder.scope
        self._evaluator = evaluator
        self._local = local

    def _value(self, part: ast.expr) -> Value:
        return chosen(self._evaluator, self._grounder.value(part, self._local))

    def _shown(self, value: Value) -> str:
        return shown(self._scope, self._evaluator, value)

    def comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> str:
        """Such as "the sum of R1C1, R1C2 is 14, but must be 15"."""
        one, other = self._value(left), self._value(right)
        for side, value in ((left, one), (right, other)):
            if value is NOTHING or (is_number(value) and bounds(self._scope, self._evaluator, value) is None):
                return f"there is no {self._quoted(side)}"
        if isinstance(op, ast.Eq | ast.NotEq) and self._is_fixed(one) and not self._is_fixed(other):
            left, one, right, other = right, other, left, one
        is_among_cells = (
            isinstance(op, ast.In | ast.NotIn) and isinstance(one, Cell) and self._cells_of(other)
        )
        if isinstance(op, ast.Is | ast.IsNot) or is_among_cells:
            return f"{self._shown(one)} must {_DEMANDS[type(op)]} {self._shown(other)}"
        wanted = self._amount(other)
        if not (self._is_fixed(other) or isinstance(right, ast.List | ast.Tuple | ast.Set)):
            wanted = f"{self._name(right)}, which is {wanted}"
        if self._is_fixed(one) and isinstance(left, ast.Constant | ast.Name):
            return f"{self._amount(one)} must {_DEMANDS[type(op)]} {wanted}"
        return (
            f"{self._name(left)} is {self._amount(one, wanted=other)}, but must {_DEMANDS[type(op)]} {wanted}"
        )

    def statement(self, part: ast.expr, term: Term, cells: Cells) -> str:
        """For anything but a comparison."""
        name, args = self._call(part)
        faults = (p for p in conjuncts(term) if isinstance(p, Node) and self._evaluator.truth(p) is False)
        fault = next(faults, None)
        if fault and fault.op in ("connected", "loop", "path"):
            return self._graph_fault(fault, args, cells)
        if fault and fault.op == "distinct" and (equal := repeats(self._evaluator, fault)):
            if (items := self._items(args)) and all(isinstance(item, Cell) for item in items):
                return f"{self._amount(cells[0])} is repeated, at {some_names(cells)}"
            if name == "distinct" and all(type(item) in (int, Node) for item in items):
                return f"{self._shown(equal[0])} is repeated{f', at {some_names(cells)}' if cells else ''}"
        if flag := self._flag(part):
            return flag
        if name in _LIST_TESTS:
            return f"{self._amount(tuple(self._items(args)))} {_LIST_TESTS[name]}"
        if name in _NUMBER_TESTS:
            return f"{self._name(args[0])} is {self._amount(self._value(args[0]))}, but must be {_NUMBER_TESTS[name]}"
        if name == "no_2x2":
            return f"{f'the 2x2 block {some_names(cells)}' if cells else 'a 2x2 block'} is all {self._quoted(args[0])}"
        if name == "exactly":
            holding = self._amount(self._value(ast.copy_location(_count_of(args[1]), part)))
            return f"exactly {self._amount(self._value(args[0]))} of {self._quoted(args[1])} must hold, not {holding}"
        if isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.Not):
            return f"{self._quoted(part.operand)} must not hold{self._digits_at(cells)}"
        return f"{self._quoted(part)} does not hold{self._digits_at(cells)}"

    def _flag(self, part: ast.expr) -> str:
        """Such as "R1C1 must not be shaded", for the test of one flag or of being on a path."""
        verb = "must be"
        if isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.Not):
            part, verb = part.operand, "must not be"
        if not (isinstance(part, ast.Call) and isinstance(part.func, ast.Name) and len(part.args) == 1):
            return ""
        name, layer = part.func.id, self._scope.layer(part.func.id)
        if layer is None or layer.spec.type not in ("flag", "path"):
            return ""
        return f"{self._name(part.args[0])} {verb} {'on the ' if layer.spec.type == 'path' else ''}{name}"

    def cells_named(self, part: ast.expr) -> Cells:
        """The cells that the names in a part stand for."""
        names = {**self._grounder.names, **self._local}
        values = [names.get(inner.id) for inner in ast.walk(part) if isinstance(inner, ast.Name)]
        found = [cell for value in values for cell in self._cells_of(value)]
        return tuple(dict.fromkeys([cell for cell in found if cell in self._scope.inside]))

    def _is_fixed(self, value: Value) -> bool:
        """Whether it is the same in every answer."""
        self._scope.spend(1)
        return (
            all(map(self._is_fixed, value)) if type(value) is tuple else isinstance(value, int | str | None)
        )

    def _cells_of(self, value: Value) -> list[Cell]:
        items = present(self._scope, self._evaluator, value) if is_list(value) else [value]
        return items if all(isinstance(item, Cell) for item in items) else []

    def _call(self, part: ast.expr) -> tuple[str, list[ast.expr]]:
        """The built-in function that a part calls, if any, and its arguments."""
        if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
            is_built_in = self._grounder.is_function(part.func.id, self._local)
            return (part.func.id if is_built_in else ""), part.args
        return "", []

    def _items(self, args: list[ast.expr]) -> list[Value]:
        values = [self._value(arg) for arg in args]
        is_one_list = len(values) == 1 and is_list(values[0])
        return present(self._scope, self._evaluator, values[0]) if is_one_list else values

    def _name(self, part: ast.expr) -> str:
        name, args = self._call(part)
        if name in _QUANTITIES and (cells := self._cells_of(tuple(self._items(args)))):
            return f"{_QUANTITIES[name]} {self._group(cells)}"
        if name in ("len", "count") and (counted := self._counted(name, args)):
            return counted
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Mod):
            return f"the remainder of {self._name(part.left)} divided by {self._name(part.right)}"
        if name == "abs" and isinstance(gap := args[0], ast.BinOp) and isinstance(gap.op, ast.Sub):
            return f"the difference between {self._name(gap.left)} and {self._name(gap.right)}"
        if isinstance(cell := self._value(part), Cell):
            return str(cell)
        return self._quoted(part)

    def _counted(self, name: str, args: list[ast.expr]) -> str:
        """Such as "the number of shaded cells in row 2"; empty if there are no plain words for it."""
        listed, items = args[0], self._value(args[0])
        if len(args) == 2:
            cells = self._cells_of(items)
            return (
                f"the number of {self._amount(self._value(args[1]))}s in {self._group(cells)}"
                if cells
                else ""
            )
        if isinstance(items, Area) and not isinstance(listed, Comprehension | ast.BinOp):
            return f"the size of the area at {items.cell}"
        if self._call(listed)[0] == "seen":
            return f"the number of cells seen from {self._name(self._call(listed)[1][0])}"
        if isinstance(listed, ast.BinOp) and isinstance(listed.op, ast.BitAnd):
            flag, among = sorted(
                (listed.left, listed.right), key=lambda side: not isinstance(self._value(side), Layer)
            )
            word = flag.id if isinstance(flag, ast.Name) and isinstance(self._value(flag), Layer) else ""
        elif name == "count" and isinstance(listed, Comprehension) and (word := _tested_by(listed)):
            among = listed.generators[0].iter
        else:
            return ""
        cells = self._cells_of(self._value(among))
        return f"the number of {word} cells in {self._group(cells)}" if word and cells else ""

    def _group(self, cells: list[Cell]) -> str:
        """Such as "row 2", or "R1C1, R1C2"."""
        grid, group = self._scope.grid, tuple(cells)
        for kind, houses in (
            ("row", grid.all_rows),
            ("column", grid.all_columns),
            ("box", self._scope.board.boxes),
        ):
            if group in houses and len(group) > _SHORT_LIST:
                return f"{kind} {houses.index(group) + 1}"
        return "the grid" if group == grid.cells and len(group) > _SHORT_LIST else self._shown(group)

    def _amount(self, value: Value, wanted: Value = None) -> str:
        """A value with each cell as its number. Of a range, the end that is nearest to what is `wanted`."""
        scope, evaluator = self._scope, self._evaluator
        value = chosen(evaluator, value)
        if is_list(value):
            items = present(scope, evaluator, value)
            words = [
                f"[{self._amount(i)}]" if is_list(i) else self._amount(i)
                for i in items[: 2 * _MOST_CELLS_NAMED]
            ]
            return ", ".join(words) + ("…" if len(words) < len(items) else "") or "none"
        if is_truth(value) or not is_number(value) or not (found := bounds(scope, evaluator, value)):
            return self._shown(value)
        low, high = found
        if low == high:
            return figure(low)
        if is_number(wanted) and (target := bounds(scope, evaluator, wanted)):
            return f"at most {figure(high)}" if high <= target[0] else f"at least {figure(low)}"
        return "?" if isinstance(value, Cell) else f"{figure(low)} to {figure(high)}"

    def _quoted(self, part: ast.expr) -> str:
        """Its text, with what each loop name stands for written in."""
        self._scope.spend(_QUOTING_STEPS * len(list(ast.walk(part))))
        part = ast.parse(ast.unparse(part), mode="eval").body
        loops = [
            loop for inner in ast.walk(part) if isinstance(inner, Comprehension) for loop in inner.generators
        ]
        rebound = {name.id for loop in loops for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
        called = {id(inner.func) for inner in ast.walk(part) if isinstance(inner, ast.Call)}
        names = {**self._grounder.names, **self._local}
        for inner in ast.walk(part):
            if isinstance(inner, ast.Name) and inner.id in names.keys() - rebound and id(inner) not in called:
                inner.id = self._stand_in(inner.id, chosen(self._evaluator, names[inner.id]))
        return excerpt(_DOUBLED_BRACKETS.sub(r"\1(\2)", ast.unparse(part)), _LONGEST_QUOTE)

    def _stand_in(self, name: str, value: Value) -> str:
        if isinstance(value, Layer) or not (is_number(value) or is_list(value)):
            return name
        if not is_list(value):
            return self._shown(value)
        cells = self._cells_of(value)
        if len(cells) > _SHORT_LIST:
            return f"[{cells[0]} … {cells[-1]}]"
        return f"[{self._shown(value)}]" if cells or name in self._local else name

    def _digits_at(self, cells: Cells) -> str:
        digits = self._evaluator.board.digits
        named = [f"{cell} is {digits[cell]}" for cell in cells if cell in digits]
        return f" ({', '.join(named)})" if 0 < len(named) <= _MOST_CELLS_NAMED else ""

    def _graph_fault(self, node: Node, args: list[ast.expr], cells: Cells) -> str:
        fault = self._evaluator.state(node.data[0]).fault(node.op)
        assert fault
        if node.op != "connected":
            return _LINE_FAULTS[fault.kind].format(node.op, some_names(cells))
        what = f"{args[0].id} cells" if args and isinstance(args[0], ast.Name) else "cells"
        return f"the {what} must be connected, but those at {some_names(cells)} are cut off"


def _tested_by(loop: Comprehension) -> str:
    """The name f, for a loop that is just `f(c) for c in cells`."""
    test, (first, *others) = loop.elt, loop.generators
    if others or first.ifs or not (isinstance(test, ast.Call) and isinstance(test.func, ast.Name)):
        return ""
    return test.func.id if list(map(ast.unparse, test.args)) == [ast.unparse(first.target)] else ""


def _count_of(items: ast.expr) -> ast.Call:
    return ast.Call(ast.copy_location(ast.Name("count"), items), [items], [])
