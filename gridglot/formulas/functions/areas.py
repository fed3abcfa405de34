"""Functions about cells that are joined: into areas, and into lines."""

from gridglot.formulas.choices import list_of, provided
from gridglot.formulas.comparisons import area_items, contains, joined
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.functions.joining import joining
from gridglot.formulas.functions.registry import function
from gridglot.formulas.scope import REGIONS, Scope
from gridglot.formulas.terms.nodes import BEYOND, Graph, Op, Term
from gridglot.formulas.values import Area, Areas, Case, Value
from gridglot.schema.cells import KING, ORTHOGONAL, Cell, Offset


def _forms(scope: Scope, shape: Op, within: Value) -> Term:
    return scope.node(shape, (), (joining(scope, within).lines,), truth=True)


@function("connected(within[, cells])")
def connected(scope: Scope, within: Value, anchors: Value = None) -> Term:
    if anchors is None:
        return _forms(scope, "connected", within)
    graph = joining(scope, within).lines
    scope.spend(len(graph.members) + len(graph.links))
    ties = {
        (BEYOND, c): scope.all_of([member, contains(scope, c, anchors)])
        for c, member in graph.members.items()
    }
    links = {pair: link for pair, link in ties.items() if link is not False} | graph.links
    anchored = Graph({BEYOND: True} | graph.members, links, graph.corners, without_beyond=graph)
    return scope.node("connected", (), (anchored,), truth=True)


@function("one_loop(within)")
def one_loop(scope: Scope, within: Value) -> Term:
    return _forms(scope, "loop", within)


@function("one_path(within[, start, end])")
def one_path(scope: Scope, within: Value, *ends: Cell) -> Term:
    tips = [scope.equal(degree(scope, end, within), 1) for end in ends]
    return scope.all_of([_forms(scope, "path", within), *tips])


def _area_of(scope: Scope, graph: Graph, cell: Cell) -> Area:
    def list_items(area: Area) -> list[Case]:
        cases = [
            (scope.all_of([joined(scope, graph, cell, other), test]), item)
            for other, (test, item) in area.by_cell.items()
        ]
        return [case for case in cases if case[0] is not False]

    return Area(graph, cell, area_items(scope, graph), list_items)


@function("area(c, within)")
def area(scope: Scope, cell: Cell, within: Value) -> Value:
    graph = joining(scope, within).areas
    return _area_of(scope, graph, cell) if cell in graph.members else ()


@function("region(c)")
def region(scope: Scope, cell: Cell) -> Value:
    return area(scope, cell, REGIONS)


@function("areas(within)")
def areas(scope: Scope, within: Value) -> Value:
    graph = joining(scope, within).areas
    each = {cell: _area_of(scope, graph, cell) for cell in graph.members}
    firsts = [(scope.node("first", (), (graph, cell), truth=True), area) for cell, area in each.items()]
    return Areas(
        [case for case in firsts if case[0] is not False], [(graph.members[c], each[c]) for c in each]
    )


@function("seen(c, within[, moves])")
def seen(scope: Scope, cell: Cell, within: Value, moves: tuple[Offset, ...] = ORTHOGONAL) -> Value:
    joins = joining(scope, within)
    found = [(joins.member(cell), cell)]
    for way in filter(any, moves):
        in_sight: Term = True
        near = cell
        while (in_sight := scope.all_of([in_sight, joins.link(near, near.shifted(way))])) is not False:
            near = near.shifted(way)
            found.append((in_sight, near))
    return list_of(found)


@function("distance(a, b[, within])")
def distance(scope: Scope, one: Cell, other: Cell, *within: Value) -> Value:
    if not within:
        return abs(one.row - other.row) + abs(one.col - other.col)
    graph = joining(scope, *within).areas
    reaches = joined(scope, graph, one, other)
    return provided(
        scope, reaches, 0 if reaches is False else scope.node("distance", (), (graph, one, other))
    )


@function("no_2x2(cells)")
def no_2x2(scope: Scope, cells: Value) -> Term:
    scope.spend(4 * len(scope.inside))
    full = (scope.all_of([contains(scope, cell, cells) for cell in block]) for block in scope.grid.squares())
    return scope.all_of([scope.negation(block) for block in full])


@function("no_touching(within)")
def no_touching(scope: Scope, within: Value) -> Term:
    """Two of its cells that touch are joined: directly, or at a corner through one cell beside both."""
    graph, tests = joining(scope, within).lines, []
    for one, other in scope.grid.pairs(KING):
        scope.spend(4)
        ways = [graph.link(one, other)]
        if one.row != other.row and one.col != other.col:
            for middle in (Cell(one.row, other.col), Cell(other.row, one.col)):
                through = [graph.link(one, middle), graph.link(middle, other)]
                ways.append(graph.members.get(middle, False) if graph.of_cells else scope.all_of(through))
        elif graph.of_cells:
            continue
        both = scope.all_of([graph.members.get(one, False), graph.members.get(other, False)])
        tests.append(scope.implies(both, scope.any_of(ways)))
    return scope.all_of(tests)


@function("steps(within)")
def steps(scope: Scope, within: Value) -> Value:
    links = joining(scope, within).lines.links
    scope.spend(len(links))
    return list_of([(link, pair) for pair, link in links.items()])


def _links_at(scope: Scope, cell: Cell, within: Value) -> dict[Cell, Term]:
    links = joining(scope, within).lines.near.get(cell, {})
    scope.spend(len(links))
    return links


@function("linked(c, within)")
def linked(scope: Scope, cell: Cell, within: Value) -> Value:
    return list_of([(link, near) for near, link in _links_at(scope, cell, within).items()])


@function("degree(c, within)")
def degree(scope: Scope, cell: Cell, within: Value) -> Term:
    return scope.total(_links_at(scope, cell, within).values())


@function("straight(c, within)")
def straight(scope: Scope, cell: Cell, within: Value) -> Term:
    links = _links_at(scope, cell, within)
    opposite = {near: Cell(2 * cell.row - near.row, 2 * cell.col - near.col) for near in links if near < cell}
    return scope.any_of(
        [scope.all_of([links[one], links.get(other, False)]) for one, other in opposite.items()]
    )


@function("turns(c, within)")
def turns(scope: Scope, cell: Cell, within: Value) -> Term:
    passes = scope.equal(degree(scope, cell, within), 2)
    return scope.all_of([passes, scope.negation(straight(scope, cell, within))])


@function("inside(c, within)")
def inside(scope: Scope, cell: Cell, within: Value) -> Term:
    """Whether the line is crossed an odd number of times on the way in from the left. A cell on it is not inside."""
    graph = joining(scope, within).lines
    if cell not in scope.inside:
        return False
    is_inside: Term = False
    # The way in runs just below the row's cell centres, or below the corners along its top.
    for col in range(1, cell.col + graph.corners):
        for near, link in _links_at(scope, Cell(cell.row, col), within).items():
            if abs(near.row - cell.row) > 1:
                raise FormulaError("inside needs a line that steps only to cells that touch")
            if near.row > cell.row:
                is_inside = scope.select([(link, scope.negation(is_inside))], is_inside)
    is_on_it = False if graph.corners else graph.members.get(cell, False)
    return scope.all_of([is_inside, scope.negation(is_on_it)])
