"""Lays a formula on a grid: walks its tree, unrolls its loops, and leaves terms over the cells' entries."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from gridglot.formulas import arithmetic, comparisons
from gridglot.formulas.choices import as_truth, choose, in_each_case, items_of, list_of, provided
from gridglot.formulas.errors import MAX_NUMBER, FormulaError, number_too_large, suggestion
from gridglot.formulas.functions import FUNCTIONS
from gridglot.formulas.functions.layers import read_layer
from gridglot.formulas.operators import attribute, operate, relation, subscript
from gridglot.formulas.scope import CONSTANTS, LAYERS, LAYOUT, Scope
from gridglot.formulas.syntax import Comprehension, Formula, ParsedText
from gridglot.formulas.terms.nodes import Term
from gridglot.formulas.values import Area, Areas, Case, Choice, Layer, Value, kind_of
from gridglot.schema.cells import Cell, parse_cell
from gridglot.schema.mark_facts import MARK_NAMES

Names = Mapping[str, Value]

_CELL_NAME = re.compile(r"[Rr][0-9]{1,3}[Cc][0-9]{1,3}")
# Reading one part of the tree takes about as long as this many steps of the budget.
_PART_STEPS = 2


class Grounder:
    """Reads one expression. `names` are the caller's; `local` ones come from loops and parameters."""

    def __init__(self, scope: Scope, formula: Formula, names: Names, *, is_built_in: bool = False) -> None:
        self.is_built_in = is_built_in
        self.scope = scope
        self.formula = formula
        self.names = names
        self.source = formula.source
        self._called: dict[tuple[Any, ...], tuple[Value, Sequence[Value]]] = {}

    def within(self, definition: ParsedText) -> "Grounder":
        inner = Grounder(self.scope, self.formula, self.names, is_built_in=self.is_built_in)
        inner.source, inner._called = definition, self._called
        return inner

    def check_names(self) -> None:
        """Refuse a misspelt name even where this grid never reaches it."""
        for source in (self.source, *self.formula.definitions.values(), *self.formula.gaps):
            for name, part in source.free.items():
                if name in self.formula.names and not (name in FUNCTIONS or name in self.names):
                    self.within(source).value(part, {})

    def value(self, part: ast.expr, local: Names) -> Value:
        try:
            self.scope.spend(_PART_STEPS)
            return _READERS[type(part)](self, part, local)
        except FormulaError as error:
            raise error if error.pointer else self.source.blame(error, part) from None

    def truth(self, part: ast.expr, local: Names) -> Term:
        found = self.value(part, local)
        try:
            return as_truth(self.scope, found)
        except FormulaError as error:
            raise self.source.blame(error, part) from None

    def _constant(self, part: ast.Constant, local: Names) -> Value:
        written = part.value
        if isinstance(written, int | float) and not abs(written) < MAX_NUMBER:
            raise number_too_large()
        if isinstance(written, float):
            return arithmetic.ratio(self.scope, *Fraction(repr(written)).as_integer_ratio())
        return written

    def _name(self, part: ast.Name, local: Names) -> Value:
        name = part.id
        if name in local:
            return local[name]
        if name in self.formula.definitions:
            return self._expand(name, ())
        if name in self.names:
            return self.names[name]
        if layer := self._layer(name):
            return layer
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in LAYOUT:
            if name == "boxes":
                self.scope.box_of()
            return self.scope.shared(name, lambda: LAYOUT[name](self.scope.board))
        if not _CELL_NAME.fullmatch(name):
            raise self._unknown(name, local)
        if (cell := parse_cell(name)) not in self.scope.inside:
            raise FormulaError(f"{cell} is not in the grid")
        return cell

    def _layer(self, name: str) -> Layer | None:
        """A puzzle's layer may take a name of the language, but not from the formula of a built-in rule."""
        if self.is_built_in and any(name in taken for taken in (LAYERS, FUNCTIONS, LAYOUT, CONSTANTS)):
            return LAYERS.get(name)
        return self.scope.layer(name)

    def _unknown(self, name: str, local: Names) -> FormulaError:
        if name in FUNCTIONS:
            return FormulaError(f"{name} is a function; write {FUNCTIONS[name].usage}")
        if name in (*MARK_NAMES, "mark", "marks"):
            return FormulaError(f"{name} belongs to a mark, and this formula has none; all cells are 'grid'")
        known = {*self.names, *self.formula.definitions, *self.scope.board.layer_specs, *FUNCTIONS}
        known.update(LAYERS, CONSTANTS, LAYOUT, self.source.bound)
        return FormulaError(f"nothing is called {name}{suggestion(name, known - {name})}")

    def _expand(self, name: str, args: Sequence[Value]) -> Value:
        definition = self.formula.definitions[name]
        if len(args) != len(definition.parameters):
            wanted = f"({', '.join(definition.parameters)})" if definition.parameters else ""
            raise FormulaError(f"this does not match its definition; write {name}{wanted}")
        key = name, *[(arg,) if type(arg) in (int, Cell) else id(arg) for arg in args]
        if key not in self._called:
            local = dict(zip(definition.parameters, args, strict=True))
            # The arguments are kept so that their ids stay their own.
            self._called[key] = self.within(definition).value(definition.tree, local), args
        return self._called[key][0]

    def _call(self, part: ast.Call, local: Names) -> Value:
        assert isinstance(part.func, ast.Name)
        name = part.func.id
        if name == "implies" and len(part.args) == 2 and self.is_function(name, local):
            given = self.truth(part.args[0], local)
            return given is False or self.scope.implies(given, self.truth(part.args[1], local))
        if (
            name == "all"
            and len(part.args) == 1
            and isinstance(part.args[0], ast.GeneratorExp | ast.ListComp)
        ):
            args = [self._comprehension(part.args[0], local, may_repeat=self.is_function(name, local))]
        else:
            args = [self.value(arg, local) for arg in part.args]
        if self.is_function(name, local):
            return FUNCTIONS[name].apply(self.scope, args)
        if isinstance(local.get(name), Layer):
            return read_layer(self.scope, name, local[name], args)
        if name in self.formula.definitions:
            return self._expand(name, args)
        called = self._layer(name) or self._name(part.func, local)
        if not isinstance(called, Layer):
            raise FormulaError(f"{name} is {kind_of(called)}, not a function; pick an item with {name}[0]")
        return read_layer(self.scope, name, called, args)

    def is_function(self, name: str, local: Names) -> bool:
        """A loop may call its variable `row` and still use row(c); a definition or a layer takes the name."""
        if name in self.formula.definitions or (name in self.scope.board.layer_specs and self._layer(name)):
            return False
        return name in FUNCTIONS and not isinstance(local.get(name), Layer)

    def _logic(self, part: ast.BoolOp, local: Names) -> Value:
        decisive, tests = isinstance(part.op, ast.Or), []
        for operand in part.values:
            tests.append(self.truth(operand, local))
            if tests[-1] is decisive:
                break
        return self.scope.any_of(tests) if decisive else self.scope.all_of(tests)

    def _unary(self, part: ast.UnaryOp, local: Names) -> Value:
        if isinstance(part.op, ast.Not):
            return self.scope.negation(self.truth(part.operand, local))
        operation = arithmetic.subtract if isinstance(part.op, ast.USub) else arithmetic.add
        return arithmetic.calculate(self.scope, operation, 0, self.value(part.operand, local))

    def _binary(self, part: ast.BinOp, local: Names) -> Value:
        return operate(self.scope, part.op, self.value(part.left, local), self.value(part.right, local))

    def _comparison(self, part: ast.Compare, local: Names) -> Value:
        one, tests = self.value(part.left, local), []
        for op, right in zip(part.ops, part.comparators, strict=True):
            other = self.value(right, local)
            tests.append(relation(self.scope, op, one, other))
            one = other
        return tests[0] if len(tests) == 1 else self.scope.all_of(tests)

    def _either(self, part: ast.IfExp, local: Names) -> Value:
        test = self.truth(part.test, local)
        if isinstance(test, int):
            return self.value(part.body if test else part.orelse, local)
        then, otherwise = self.value(part.body, local), self.value(part.orelse, local)
        return choose(self.scope, [(test, then), (self.scope.negation(test), otherwise)], True)

    def _listing(self, part: ast.List | ast.Tuple | ast.Set, local: Names) -> Value:
        items = tuple([self.value(item, local) for item in part.elts])
        if not isinstance(part, ast.Set):
            return items
        if any(isinstance(item, Cell) for item in items):
            raise FormulaError("write [...] for a list of cells, or set([...]) for their different values")
        return FUNCTIONS["set"].apply(self.scope, [items])

    def _attribute(self, part: ast.Attribute, local: Names) -> Value:
        return in_each_case(
            self.scope, self.value(part.value, local), partial(attribute, self.scope, part.attr)
        )

    def _subscript(self, part: ast.Subscript, local: Names) -> Value:
        return subscript(
            self.scope, self.value(part.value, local), part.slice, lambda end: self.value(end, local)
        )

    def _slice(self, part: ast.Slice, local: Names) -> Value:
        raise FormulaError("a slice stands alone in its brackets, as in cells[1:]")

    def _comprehension(self, part: Comprehension, local: Names, *, may_repeat: bool = False) -> Value:
        scope, first = self.scope, part.generators[0]
        source = self.value(first.iter, local)
        if may_repeat and isinstance(source, Areas):
            source = source.at_every_cell
        if isinstance(source, Area) and len(part.generators) == 1:
            inner, by_cell = dict(local), {}
            for cell, case in source.by_cell.items():
                if (test := self._admit(first, case, inner)) is not False:
                    by_cell[cell] = test, self.value(part.elt, inner)
            found = source.having(by_cell)
        else:
            exist: list[Term] = []
            rounds = self.rounds(part.generators, dict(local), exist, source)
            found = list_of([(test, self.value(part.elt, inner)) for test, inner in rounds])
            found = provided(scope, scope.all_of(exist), found)
        return FUNCTIONS["set"].apply(scope, [found]) if isinstance(part, ast.SetComp) else found

    def rounds(
        self,
        loops: Sequence[ast.comprehension],
        local: dict[str, Value],
        exist: list[Term],
        source: Value,
        reached: Term = True,
    ) -> Iterator[tuple[Term, Names]]:
        """Each round of some nested loops, the first over `source`: whether it counts, and its names.

        `exist` gathers the tests that each list looped over exists.
        """
        scope, loop, rest = self.scope, loops[0], loops[1:]
        if isinstance(source, Choice):
            exist.append(scope.implies(reached, source.exists))
        try:
            items = items_of(scope, source)
        except FormulaError as error:
            raise self.source.blame(error, loop.iter) from None
        for case in items:
            test = self._admit(loop, case, local)
            if reached is not True:
                test = scope.all_of([reached, test])
            if test is False:
                continue
            if rest:
                yield from self.rounds(rest, local, exist, self.value(rest[0].iter, local), test)
            else:
                yield test, local

    def _admit(self, loop: ast.comprehension, case: Case, local: dict[str, Value]) -> Term:
        test, item = case
        self._bind(loop.target, item, local)
        for condition in loop.ifs:
            if test is not False:
                test = self.scope.all_of([test, self.truth(condition, local)])
        return test

    def _bind(self, target: ast.expr, item: Value, local: dict[str, Value]) -> None:
        if isinstance(target, ast.Name):
            local[target.id] = item
            return
        assert isinstance(target, ast.Tuple | ast.List)
        self.scope.spend(_PART_STEPS * len(target.elts))
        if type(item) is tuple and len(item) == len(target.elts):
            for inner, part in zip(target.elts, item, strict=True):
                self._bind(inner, part, local)
            return
        if kind_of(item) not in ("a list", "a mark") or type(item) is tuple:
            found = f"a list of {len(item)}" if type(item) is tuple else kind_of(item)
            problem = f"these {len(target.elts)} names cannot be filled from {found}"
            raise self.source.blame(FormulaError(problem), target)
        for index, inner in enumerate(target.elts):
            self._bind(inner, comparisons.item_at(self.scope, item, index), local)


_READERS: dict[type[ast.expr], Callable[[Grounder, Any, Names], Value]] = {
    ast.Constant: Grounder._constant,
    ast.Name: Grounder._name,
    ast.Call: Grounder._call,
    ast.BoolOp: Grounder._logic,
    ast.UnaryOp: Grounder._unary,
    ast.BinOp: Grounder._binary,
    ast.Compare: Grounder._comparison,
    ast.IfExp: Grounder._either,
    ast.Attribute: Grounder._attribute,
    ast.Subscript: Grounder._subscript,
    ast.Slice: Grounder._slice,
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), Grounder._listing),
    **dict.fromkeys((ast.GeneratorExp, ast.ListComp, ast.SetComp), Grounder._comprehension),
}
