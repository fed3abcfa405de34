"""The cells to point at when a term is false."""

from collections import Counter
from collections.abc import Sequence

from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import Graph, Node, Term, cells_in
from gridglot.schema.cells import Cell, Cells

_CELLS_AT_A_CORNER = ((-1, -1), (-1, 0), (0, -1), (0, 0))


def blamed_cells(evaluator: Evaluator, term: Term) -> Cells:
    """Leaves out what played no part, such as the case that was not chosen."""
    found: list[Cell] = []
    seen: set[Term] = set()
    left = [term]
    while left:
        part = left.pop()
        if isinstance(part, Node) and part not in seen:
            seen.add(part)
            if part.args:
                left += _deciding_parts(evaluator, part)[::-1]
            else:
                found += cells_in([part]) if part.op == "entry" else _cells_of_graph(evaluator, part)
    return tuple(dict.fromkeys([cell for cell in found if cell in evaluator.board.grid]))


def _deciding_parts(evaluator: Evaluator, node: Node) -> Sequence[Term]:
    half = len(node.args) // 2
    if node.op in ("and", "or"):
        return [arg for arg in node.args if evaluator.truth(arg) is (node.op == "or")][:1] or node.args
    if node.op == "select":
        cases = zip(node.args[:half], node.args[half:], strict=False)
        return next((case for case in cases if evaluator.truth(case[0])), (*node.args[:half], node.args[-1]))
    if node.op == "distinct":
        return repeats(evaluator, node) or node.args
    return node.args


def counted(evaluator: Evaluator, node: Node) -> list[Term]:
    """The numbers of a "distinct" or "same" that are sure to count."""
    half = len(node.args) // 2
    return [
        term for term, test in zip(node.args[:half], node.args[half:], strict=True) if evaluator.truth(test)
    ]


def repeats(evaluator: Evaluator, node: Node) -> list[Term]:
    """The numbers of a "distinct" that are equal to the first one that repeats."""
    terms = counted(evaluator, node)
    times = Counter(map(evaluator.number, terms))
    repeated = next((number for number, count in times.items() if count > 1 and number is not None), None)
    return [] if repeated is None else [term for term in terms if evaluator.number(term) == repeated]


def _cells_of_graph(evaluator: Evaluator, node: Node) -> list[Cell]:
    graph: Graph = node.data[0]
    state = evaluator.state(graph)
    if node.op in ("connected", "loop", "path"):
        fault = state.fault(node.op)
        cells = fault.cells if fault else list(state.sure.near)
    else:
        cells = [node.data[1], *state.sure.area(node.data[1])]
    return [corner.shifted(way) for corner in cells for way in _CELLS_AT_A_CORNER] if graph.corners else cells
