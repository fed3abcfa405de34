"""Terms that depend on up to three small quantities, as tables of their results."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import product
from math import prod

from gridglot.formulas.terms.intervals import MEANINGS
from gridglot.formulas.terms.nodes import Node, Term

# A quantity with more values than this gets no literal for each.
MOST_VALUES = 128
MOST_ROWS = 1_300
MOST_ATOMS = 3

Table = dict[tuple[int, ...], int]
# An operation, its data and its parts. A part is a number, or (n,) for the nth of the atoms and earlier results.
Step = tuple[str, Hashable, tuple[int | tuple[int], ...]]


class Tables:
    """An atom is an entry, or a cell's modified value. Terms of one shape share one table."""

    def __init__(self) -> None:
        self._atoms: dict[Node, tuple[Node, ...] | None] = {}
        self._values: dict[Node, Sequence[int]] = {}
        self._tables: dict[Node, Table] = {}

    def atoms(self, node: Node) -> tuple[Node, ...] | None:
        """None if they are too many for a table."""
        if node not in self._atoms:
            self._atoms[node] = self._find_atoms(node)
        return self._atoms[node]

    def _find_atoms(self, node: Node) -> tuple[Node, ...] | None:
        if node.op in ("entry", "value"):
            return (node,) if len(self.values(node)) <= MOST_VALUES else None
        found: dict[Node, None] = {}
        for arg in node.args:
            if isinstance(arg, Node):
                atoms = self.atoms(arg)
                if atoms is None:
                    return None
                for atom in atoms:
                    found[atom] = None
                if len(found) > MOST_ATOMS:
                    return None
        # One atom alone has fewer values than a table has rows.
        fits = len(found) == 1 or prod([len(self.values(atom)) for atom in found]) <= MOST_ROWS
        return tuple(found) if found and fits else None

    def values(self, term: Term) -> Sequence[int]:
        """In rising order, every number that a term can be, and perhaps more."""
        if not isinstance(term, Node):
            return (int(term),)
        if term not in self._values:
            self._values[term] = self._find_values(term)
        return self._values[term]

    def _find_values(self, node: Node) -> Sequence[int]:
        if node.op == "entry":
            numbers: Sequence[int] = node.data.numbers
            return numbers
        if node.op == "value":
            return self.values(node.args[0])
        if not node.is_truth and 0 < len(self.atoms(node) or ()) < MOST_ATOMS:
            return tuple(sorted(set(self.table(node).values())))
        if node.op == "select":
            results = [self.values(result) for result in node.args[len(node.args) // 2 :]]
            if all(len(values) <= MOST_VALUES for values in results):
                return tuple(sorted(set().union(*results)))
        return range(node.low, node.high + 1)

    def table(self, node: Node) -> Table:
        """Its result for each way to fill its atoms. The same object for terms of the same shape."""
        if node not in self._tables:
            atoms, steps = self.atoms(node) or (), list[Step]()
            _list_steps(node, {atom: place for place, atom in enumerate(atoms)}, steps)
            self._tables[node] = _work_out(tuple([self.values(atom) for atom in atoms]), tuple(steps))
        return self._tables[node]


def _list_steps(node: Node, places: dict[Node, int], steps: list[Step]) -> int:
    if node not in places:
        args = [(_list_steps(arg, places, steps),) if isinstance(arg, Node) else arg for arg in node.args]
        steps.append((node.op, node.data, tuple(args)))
        places[node] = len(places)
    return places[node]


@lru_cache(maxsize=256)
def _work_out(domains: tuple[Sequence[int], ...], steps: tuple[Step, ...]) -> Table:
    rows = list(product(*domains))
    columns = [[(row[place], row[place]) for row in rows] for place in range(len(domains))]
    for op, data, args in steps:
        meaning = MEANINGS[op]
        inputs = [columns[arg[0]] if isinstance(arg, tuple) else [(arg, arg)] * len(rows) for arg in args]
        columns.append([meaning(parts, data) for parts in zip(*inputs, strict=True)])
    return {row: int(result) for row, (result, _) in zip(rows, columns[-1], strict=True)}
