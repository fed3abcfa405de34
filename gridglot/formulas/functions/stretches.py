"""Functions that cut a line of cells into stretches."""

from itertools import groupby, pairwise

from gridglot.formulas.choices import is_list, items_of, list_of, provided
from gridglot.formulas.comparisons import compare, contains, in_order, matches
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.functions.joining import joining
from gridglot.formulas.functions.registry import as_cell, function
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Term
from gridglot.formulas.values import Case, Layer, Value
from gridglot.schema.cells import Cell
from gridglot.schema.mark_facts import Line, is_closed


def _fixed_cells(scope: Scope, cells: Value) -> list[Cell]:
    listed = in_order(scope, cells)
    if not all(test is True for test, _ in listed):
        raise FormulaError("these cells must not depend on the answer; write runs(cells, chosen cells)")
    return [as_cell(scope, cell) for _, cell in listed]


def _wraps(cells: Value) -> bool:
    return isinstance(cells, Line) and is_closed(cells.paths[0])


@function("pieces(cells[, groups])")
def pieces(scope: Scope, cells: Value, groups: Value = None) -> Value:
    if isinstance(groups, Layer):
        return runs(scope, cells, groups)
    if groups is None:
        group_of = scope.box_of()
    else:
        listed = enumerate(items_of(scope, groups))
        group_of = {
            as_cell(scope, c): index for index, (_, group) in listed for _, c in items_of(scope, group)
        }
    if isinstance(cells, Line) and len(cells.paths) > 1:
        return _connected_parts(scope, cells, group_of)
    found = [tuple(piece) for _, piece in groupby(_fixed_cells(scope, cells), group_of.get)]
    if _wraps(cells) and len(found) > 1 and group_of.get(found[0][0]) == group_of.get(found[-1][0]):
        found = [found[-1] + found[0], *found[1:-1]]
    return tuple(found)


def _connected_parts(scope: Scope, line: Line, group_of: dict[Cell, int]) -> Value:
    """What is left of a forked line when each step from one group to another is cut."""
    part_of = {cell: [cell] for cell in line}
    for path in line.paths:
        for one, other in pairwise(path):
            first, second = part_of.get(one, []), part_of.get(other, [])
            scope.spend(2 + len(second))
            if first is not second and group_of.get(one) == group_of.get(other):
                first += second
                part_of |= dict.fromkeys(second, first)
    return tuple([tuple(part) for cell, part in part_of.items() if part[0] == cell])


@function("runs(cells, within)")
def runs(scope: Scope, cells: Value, within: Value) -> Value:
    line, joins = _fixed_cells(scope, cells), joining(scope, within)
    # Whether each cell is joined to the one before it.
    follows = [joins.link(line[place - 1], cell) for place, cell in enumerate(line)]
    if line and not _wraps(cells):
        follows[0] = False
    found = []
    for start, cell in enumerate(line):
        begins = scope.all_of([joins.member(cell), scope.negation(follows[start])])
        if start == 0:  # a run that goes all the way round begins here
            begins = scope.any_of([begins, scope.all_of(follows)])
        run: list[Case] = [(True, cell)]
        for place in (step % len(line) for step in range(start + 1, start + len(line))):
            scope.spend(2)
            if begins is False or (reaches := scope.all_of([run[-1][0], follows[place]])) is False:
                break
            run.append((reaches, line[place]))
        found.append((begins, list_of(run)))
    return list_of(found)


def _met(scope: Scope, items: Value, stops: Value) -> list[Term]:
    """Whether a stop has been met: before the first item, and then at each."""
    met: list[Term] = [False]
    for test, item in in_order(scope, items):
        is_stop = contains(scope, item, stops) if is_list(stops) else matches(scope, item, stops)
        met.append(scope.any_of([met[-1], scope.all_of([test, is_stop])]))
    return met


def _kept(scope: Scope, items: Value, keeps: list[Term]) -> Value:
    listed = zip(in_order(scope, items), keeps, strict=False)
    return list_of([(scope.all_of([test, keep]), item) for (test, item), keep in listed])


@function("before(list, stops)")
def before(scope: Scope, items: Value, stops: Value) -> Value:
    return _kept(scope, items, [scope.negation(met) for met in _met(scope, items, stops)[1:]])


@function("after(list, stops)")
def after(scope: Scope, items: Value, stops: Value) -> Value:
    return _kept(scope, items, _met(scope, items, stops))


@function("between(list, x, y)")
def between(scope: Scope, items: Value, one: Value, other: Value) -> Value:
    met = list(zip(_met(scope, items, one), _met(scope, items, other), strict=True))
    inside = [
        scope.all_of([scope.any_of(earlier), scope.negation(scope.all_of(here))])
        for earlier, here in pairwise(met)
    ]
    return provided(scope, scope.all_of(met[-1]), _kept(scope, items, inside))


@function("visible(list)")
def visible(scope: Scope, items: Value) -> Value:
    listed = in_order(scope, items)
    tallest = [
        scope.all_of(
            [scope.implies(test, compare(scope, "<", other, item)) for test, other in listed[:place]]
        )
        for place, (_, item) in enumerate(listed)
    ]
    return _kept(scope, items, tallest)
