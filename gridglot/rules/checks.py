"""Small tests that many rules share. Each blames only what no later entry can fix."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, pairwise

from gridglot.schema import Board, Cell, Cells, GridglotError, Rule, Violation
from gridglot.schema.cells import names, pieces


def repeats(board: Board, cells: Cells) -> list[tuple[int, list[Cell]]]:
    """Each digit that occurs more than once, with its cells."""
    values = board.values(cells)
    if len(set(values)) == len(values):
        return []
    places: dict[int, list[Cell]] = {}
    for cell, value in dict(zip(cells, values, strict=True)).items():
        if value is not None:
            places.setdefault(value, []).append(cell)
    return [(digit, found) for digit, found in places.items() if len(found) > 1]


def no_repeats(rule: Rule, board: Board, cells: Cells, name: str = "") -> Iterator[Violation]:
    """`name` stands in for the rule's title and place, as in "Row 3"."""
    for digit, found in repeats(board, cells):
        problem = f"{digit} repeats in {names(found)}"
        if name:
            yield Violation(rule=rule.kind, cells=tuple(found), message=f"{name}: {problem}")
        else:
            yield rule.broken(found, problem)


def sum_range(board: Board, cells: Iterable[Cell]) -> tuple[int, int]:
    """The least and the most that some cells can still sum to."""
    values = board.values(cells)
    known = [value for value in values if value is not None]
    total, empty = sum(known), len(values) - len(known)
    return total + empty * board.grid.digits[0], total + empty * board.grid.digits[-1]


def spread(low: int, high: int) -> str:
    return str(low) if low == high else f"between {low} and {high}"


def sums_to(rule: Rule, board: Board, cells: Cells, total: int, blamed: Cells = ()) -> Iterator[Violation]:
    """`blamed` is the cells to show, if they are more than those that are summed."""
    low, high = sum_range(board, cells)
    if not low <= total <= high:
        bound = f"at least {low}" if total < low else f"at most {high}"
        found = low if low == high else bound
        yield rule.broken(blamed or cells, f"digits sum to {found}, not {total}")


def equal_sums(rule: Rule, board: Board, groups: Sequence[Cells], what: str) -> Iterator[Violation]:
    ranges = [sum_range(board, group) for group in groups]
    if ranges and max(low for low, _ in ranges) > min(high for _, high in ranges):
        sums = ", ".join(spread(low, high) for low, high in ranges)
        yield rule.broken(
            (cell for group in groups for cell in group), f"{what} should have the same sum, but have {sums}"
        )


def counts(rule: Rule, board: Board, cell: Cell, low: int, high: int, what: str) -> Iterator[Violation]:
    """A cell's digit must lie in the range that its count can still take."""
    digit = board.digits.get(cell)
    if digit is not None and not low <= digit <= high:
        yield rule.broken([cell], f"the digit is {digit}, but {what} is {spread(low, high)}", at=cell)


def beyond_formula(what: str) -> GridglotError:
    """For the rare grid on which a rule's formula would not mean what its check does."""
    return GridglotError(f"{what} cannot follow a value modifier; leave its kind out of applies_to")


def main_houses(board: Board) -> dict[str, tuple[Cells, ...]]:
    return {"row": board.grid.all_rows, "column": board.grid.all_columns, "box": board.boxes}


def is_loop(cells: Cells) -> bool:
    return len(cells) > 2 and cells[0] == cells[-1]


def windows(cells: Cells, length: int) -> list[Cells]:
    """Each run of so many cells along a line, going round a loop. A shorter line is one run."""
    if is_loop(cells):
        ring = cells[:-1]
        return [(ring + ring)[i : i + length] for i in range(len(ring))] if len(ring) > length else [ring]
    return [cells[i : i + length] for i in range(max(1, len(cells) - length + 1))]


def box_pieces(board: Board, cells: Cells, *, pooled: bool = False) -> list[Cells]:
    """A line cut at box borders. Cells in no box are left out. Pooled, all of a box's cells are one piece.

    Runs that share a cell, as on a loop or a line that retraces its steps to fork, are one piece too.
    """
    box_of = board.box_of
    found: dict[int | None, list[dict[Cell, None]]] = {}
    for box, cells_in_box in groupby((cell for cell in cells if cell in box_of), box_of.get):
        run, joined = dict.fromkeys(cells_in_box), found.setdefault(box, [])
        for piece in [p for p in joined if pooled or not p.keys().isdisjoint(run)]:
            joined.remove(piece)
            run = piece | run
        joined.append(run)
    return [tuple(piece) for joined in found.values() for piece in joined]


def cut_off(members: Set[Cell], undecided: Set[Cell]) -> list[list[Cell]]:
    """The groups of members that can no longer join the largest group, even through undecided cells."""
    groups = ([cell for cell in piece if cell in members] for piece in pieces({*members, *undecided}))
    return sorted(filter(None, groups), key=len, reverse=True)[1:]


def visible(heights: Iterable[int]) -> int:
    """How many are taller than all before them. A 0 is no building."""
    tallest = seen = 0
    for height in heights:
        if height > tallest:
            tallest, seen = height, seen + 1
    return seen


def tour(paths: Sequence[Cells]) -> Cells:
    """One walk over every step of some paths that touch, going back where it must."""
    unwalked: dict[Cell, dict[Cell, None]] = {}
    for path in paths:
        for one, other in pairwise(path):
            unwalked.setdefault(one, {})[other] = unwalked.setdefault(other, {})[one] = None
    trail, walk, length = [paths[0][0]], [paths[0][0]], 1
    while trail:
        if onward := unwalked.get(trail[-1]):
            step = onward.popitem()[0]
            unwalked[step].pop(trail[-1], None)
            trail.append(step)
            length = len(walk) + 1
        else:
            trail.pop()
        walk += trail[-1:]
    return tuple(walk[:length])
