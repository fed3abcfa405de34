"""Why a formula is false: goes down its text to the smallest parts that fail, and words each."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gridglot.formulas.errors import FormulaError
from gridglot.formulas.grounding import Grounder, Names
from gridglot.formulas.messages import filled_in
from gridglot.formulas.operators import relation
from gridglot.formulas.sentences import FailureWording
from gridglot.formulas.syntax import Comprehension
from gridglot.formulas.terms.blame import blamed_cells
from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import Term
from gridglot.schema.cells import Cell, Cells

# A formula about the whole grid may fail in very many places.
MOST_FAILURES = 12


class Failure(NamedTuple):
    cells: Cells
    text: str


def failures(grounder: Grounder, evaluator: Evaluator, term: Term, message: str) -> list[Failure]:
    """`term` is the whole formula, and is false."""
    found: dict[str, Cells] = {}
    try:
        descent = _Descent(grounder, evaluator, message).failures(grounder.source.tree, {})
        for cells, text in islice(descent, MOST_FAILURES):
            # The setter's words may be the same for several parts.
            found[text] = tuple(dict.fromkeys([*found.get(text, ()), *cells]))
    except (FormulaError, RecursionError):
        pass  # the budget for messages is spent, which leaves the verdict as it is
    return [Failure(cells, text) for text, cells in found.items()] or [
        Failure(blamed_cells(evaluator, term), "the rule does not hold")
    ]


class _Descent:
    def __init__(
        self, grounder: Grounder, evaluator: Evaluator, message: str, outer: Names | None = None
    ) -> None:
        self._grounder = grounder
        self._scope = grounder.scope
        self._evaluator = evaluator
        self._message = message
        # The names of the loops round a definition's use, which a message may still speak of.
        self._outer = outer or {}

    def failures(self, part: ast.expr, local: Names) -> Iterator[Failure]:
        """None if the part is not false."""
        term = self._grounder.truth(part, local)
        if self._evaluator.truth(term) is not False:
            return
        has_inner = False
        for failure in self._within(part, local):
            has_inner = True
            yield failure
        if not has_inner:
            yield self._failure(part, local, term)

    def _within(self, part: ast.expr, local: Names) -> Iterator[Failure]:
        grounder = self._grounder
        if isinstance(part, ast.BoolOp) and isinstance(part.op, ast.And):
            for operand in part.values:
                yield from self.failures(operand, local)
                if grounder.truth(operand, local) is False:
                    return  # what follows was never meant for this case
        elif isinstance(part, ast.BoolOp):
            left = [operand for operand in part.values if grounder.truth(operand, local) is not False]
            if len(left) == 1:
                yield from self.failures(left[0], local)
        elif isinstance(part, ast.IfExp):
            if (test := self._evaluator.truth(grounder.truth(part.test, local))) is not None:
                yield from self.failures(part.body if test else part.orelse, local)
        elif isinstance(part, ast.Name):
            yield from self._in_definition(part.id, [], local)
        elif isinstance(part, ast.Call):
            yield from self._in_call(part, local)

    def _in_call(self, part: ast.Call, local: Names) -> Iterator[Failure]:
        assert isinstance(part.func, ast.Name)
        grounder, name, args = self._grounder, part.func.id, part.args
        if not grounder.is_function(name, local):
            yield from self._in_definition(name, args, local)
        elif name == "implies":
            yield from self.failures(args[1], local)
        elif name == "all" and isinstance(loop := args[0], Comprehension):
            source = grounder.value(loop.generators[0].iter, local)
            for test, inner in grounder.rounds(loop.generators, dict(local), [], source):
                if self._evaluator.truth(test):
                    yield from self.failures(loop.elt, inner)

    def _in_definition(self, name: str, args: list[ast.expr], local: Names) -> Iterator[Failure]:
        grounder = self._grounder
        if name not in local and (definition := grounder.formula.definitions.get(name)):
            given = zip(definition.parameters, [grounder.value(arg, local) for arg in args], strict=True)
            inner = _Descent(
                grounder.within(definition), self._evaluator, self._message, {**self._outer, **local}
            )
            yield from inner.failures(definition.tree, dict(given))

    def _failure(self, part: ast.expr, local: Names, term: Term) -> Failure:
        sentences = FailureWording(self._grounder, self._evaluator, local)
        text = ""
        if isinstance(part, ast.Compare):
            sides = [part.left, *part.comparators]
            for op, left, right in zip(part.ops, sides, sides[1:], strict=False):
                values = [self._grounder.value(side, local) for side in (left, right)]
                if self._evaluator.truth(link := relation(self._scope, op, *values)) is False:
                    term, text = link, sentences.comparison(left, op, right)
                    break
        cells = blamed_cells(self._evaluator, term) or sentences.cells_named(part)
        used = [local.get(name.id) for name in ast.walk(part) if isinstance(name, ast.Name)]
        own = {cell for cell in used if isinstance(cell, Cell)}
        if len(own) == 1:  # a loop's one cell is the place to look
            cells = tuple(dict.fromkeys([*own.intersection(self._scope.inside), *cells]))
        if self._message:
            return Failure(
                cells, filled_in(self._message, self._grounder, self._evaluator, {**self._outer, **local})
            )
        return Failure(cells, text or sentences.statement(part, term, cells))
