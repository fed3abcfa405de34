"""What a `within` argument says: which cells belong, and which of them are joined."""

from collections.abc import Callable, Iterable
from functools import cached_property

from gridglot.formulas.choices import is_list, items_of
from gridglot.formulas.comparisons import contains, equal
from gridglot.formulas.functions.registry import as_cell, function
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Graph, Term
from gridglot.formulas.values import Layer, Value, wrong_kind
from gridglot.schema.cells import ORTHOGONAL, Cell, Pair


class Joining:
    """`joins` may be asked of any two cells. `pairs` are those by which an area spreads."""

    def __init__(
        self,
        scope: Scope,
        belongs: Callable[[Cell], Term] = lambda cell: True,
        joins: Callable[[Cell, Cell], Term] | None = None,
        pairs: Iterable[Pair] | None = None,
    ) -> None:
        self._scope = scope
        self._belongs = belongs
        self._joins = joins
        self._pairs = scope.grid.pairs(ORTHOGONAL) if pairs is None else pairs
        # The layer whose regions the areas are.
        self.regions: str | None = None
        self.edges: Layer | None = None
        # Whether, as a line, it has just the cells that are joined to another.
        self.is_drawn = False
        # Whether two cells that are joined are sure to belong.
        self.joins_suffice = False

    def member(self, cell: Cell) -> Term:
        return cell in self._scope.inside and self._belongs(cell)

    def link(self, one: Cell, other: Cell) -> Term:
        scope = self._scope
        scope.spend(3)
        if one not in scope.inside or other not in scope.inside:
            return False
        joins = self._joins(one, other) if self._joins else True
        return (
            joins if self.joins_suffice else scope.all_of([self._belongs(one), self._belongs(other), joins])
        )

    @cached_property
    def areas(self) -> Graph:
        members = {cell: self.member(cell) for cell in self._scope.grid.cells}
        return self._graph(members, {pair: self.link(*pair) for pair in self._pairs})

    @cached_property
    def lines(self) -> Graph:
        """Lines along edges join corners, where other lines join cells."""
        scope, links = self._scope, {}
        if self.edges:
            for one, other in self.edges.spec.pairs(scope.grid):
                end = other.shifted((1, 0) if one.row == other.row else (0, 1))
                links[other, end] = scope.pair_at(self.edges, one, other)
        elif self.is_drawn:
            links = self.areas.links
        else:
            return self.areas
        touching: dict[Cell, list[Term]] = {}
        for pair, link in links.items():
            for cell in pair:
                touching.setdefault(cell, []).append(link)
        members = {cell: scope.any_of(touching[cell]) for cell in sorted(touching)}
        return self._graph(members, links, corners=self.edges is not None)

    def _graph(self, members: dict[Cell, Term], links: dict[Pair, Term], *, corners: bool = False) -> Graph:
        self._scope.spend(len(members) + len(links))
        members = {cell: term for cell, term in members.items() if term is not False}
        links = {pair: t for pair, t in links.items() if t is not False and members.keys() >= set(pair)}
        graph = Graph(members, links, corners, self._joins is None, self.regions)
        return self._scope.shared(("graph", corners, *members.items(), *links.items()), lambda: graph)


def joining(scope: Scope, within: Value) -> Joining:
    if isinstance(within, Joining):
        return within
    if isinstance(within, Layer):
        return scope.shared(("joining", within, scope.modifier), lambda: _of_layer(scope, within))
    if not is_list(within):
        raise wrong_kind(within, "a layer, or a list of cells or of pairs,")
    # The list is kept so that its id stays its own.
    return scope.shared(("joining", id(within)), lambda: (_of_list(scope, within), within))[0]


def _of_layer(scope: Scope, layer: Layer) -> Joining:
    def at(one: Cell, other: Cell) -> Term:
        return scope.pair_at(layer, one, other)

    def belongs(cell: Cell) -> Term:
        return contains(scope, cell, layer)

    kind = layer.spec.type
    if kind == "flag":
        return Joining(scope, belongs)
    if kind == "number":
        return Joining(
            scope, joins=lambda a, b: equal(scope, scope.number_at(layer, a), scope.number_at(layer, b))
        )
    if kind == "path":
        made = Joining(scope, belongs, at, layer.spec.pairs(scope.grid))
        made.joins_suffice = True
    elif kind == "edges":
        made = Joining(scope, joins=lambda a, b: scope.negation(at(a, b)))
        made.edges = layer
    elif kind == "regions":
        made = Joining(scope, joins=at)
        made.regions = layer.name
    else:
        raise wrong_kind(layer, "a layer that lies on the grid")
    return made


def _of_list(scope: Scope, items: Value) -> Joining:
    if not any(is_list(item) for _, item in items_of(scope, items)):
        for _, item in items_of(scope, items):
            as_cell(scope, item)
        return Joining(scope, lambda cell: contains(scope, cell, items))
    made = network(scope, scope.grid.cells, items)
    made.is_drawn = True
    return made


@function("network(cells, pairs)")
def network(scope: Scope, cells: Value, pairs: Value) -> Joining:
    tests: dict[Pair, Term] = {}
    for test, pair in items_of(scope, pairs):
        if not (is_list(pair) and isinstance(pair, tuple) and len(pair) == 2):
            raise wrong_kind(pair, "a pair of cells")
        one, other = sorted([as_cell(scope, cell) for cell in pair])
        if one != other:
            tests[one, other] = scope.any_of([tests.get((one, other), False), test])
    return Joining(
        scope,
        lambda cell: contains(scope, cell, cells),
        lambda a, b: tests.get((min(a, b), max(a, b)), False),
        tests,
    )
