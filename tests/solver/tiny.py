"""Seeded puzzles of one rule, so small that every way to fill them can be listed."""

from itertools import combinations, product

from gridglot.rules.families import OFFSETS
from gridglot.schema import Cell, Grid, Puzzle, Solution
from gridglot.schema.cells import ORTHOGONAL
from gridglot.solver.search import searched_layers
from tests.rules.examples import EXAMPLES

MOST_BOARDS = 300
SIZES = [(2, 2), (2, 3), (3, 2), (1, 4), (1, 5), (3, 3)]
DIGITS = [
    (1, 2, 3),
    (1, 2, 3),
    (1, 2, 3, 4),
    (1, 2, 3, 4),
    (0, 1, 2),
    (1, 2),
    (1, 5, 9),
    (-1, 1, 2),
    (1, 2, 10),
]


def _field_makers(grid, random):
    def cells(least=1):
        some = random.sample(grid.cells, random.randint(least, min(5, len(grid.cells))))
        return some + some[:1] if len(some) > 2 and random.random() < 0.2 else some

    def digits():
        return random.choices(grid.digits, k=random.randint(1, 3))

    def number():
        return abs(sum(digits()[random.randrange(2) :]))

    rim = [Cell(row, col) for row in range(grid.rows + 2) for col in range(grid.cols + 2)]
    return {
        "cell": lambda: random.choice(grid.cells),
        "cells": cells,
        "bulb": lambda: random.sample(grid.cells, random.randint(1, 2)),
        "clue": lambda: random.choice([cell for cell in rim if cell not in grid]),
        "exempt": lambda: [random.choice(grid.pairs(ORTHOGONAL))],
        "cell groups": lambda: [cells()[:2], cells()[:2]],
        "digit groups": lambda: [digits() for _ in range(random.randint(1, 3))],
        "digits": digits,
        "crusts": lambda: random.choices(grid.digits, k=2),
        "weights": lambda: random.choices(range(-2, 4), k=3),
        "counts": lambda: f"{random.randrange(3)}{random.randrange(3)}",
        "moves": lambda: [(random.randrange(2), random.randrange(3))],
        "arms": lambda: random.sample(sorted(OFFSETS), 2),
        **dict.fromkeys(("total", "value", "size"), number),
        **dict.fromkeys(("totals", "values"), lambda: [number(), number()]),
        **dict.fromkeys(("gap", "distance", "offset"), lambda: random.randrange(4)),
    }


def _refitted(rule, grid, random):
    """An example's rule, with new cells and numbers."""
    makers, fields = _field_makers(grid, random), rule.parameters()
    for name, value in fields.items():
        if name == "groups":
            fields[name] = makers["cell groups" if isinstance(value[0][0], Cell) else "digit groups"]()
        elif name in makers and value not in (None, ()):
            fields[name] = makers[name]()
    if "boxes" in fields:
        order, cut = random.sample(grid.cells, len(grid.cells)), len(grid.cells) // 2
        fields["boxes"] = [order[:cut], order[cut : len(order) - random.randrange(2)]]
    if fields.get("direction") in OFFSETS:
        fields["direction"] = random.choice(sorted(OFFSETS))
    return {"kind": rule.kind, **fields}


def tiny_puzzle(kind, random):
    """The rule with some of its example's companions, and givens enough to keep the boards few."""
    example = random.choice(EXAMPLES[kind])
    companions = [rule for rule in example.companions if random.random() < 0.5]
    reads = {layer for rule in (example.rule, *companions) for layer in rule.reads}
    for _ in range(1000):
        rows, cols = random.choice(SIZES if reads == {"digits"} else SIZES[:-1])
        holes = [Cell(1, 2)] if rows * cols > 4 and random.random() < 0.15 else []
        digits = random.choice([*DIGITS, (), (), (), *[range(cols + 1)] * 3 * (0 in example.grid.digits)])
        grid = Grid(rows=rows, cols=cols, digits=digits, holes=holes)
        try:
            puzzle = Puzzle(
                grid=grid, rules=[_refitted(rule, grid, random) for rule in (*companions, example.rule)]
            )
        except ValueError:
            continue
        if (others := len(_other_layers(puzzle))) <= MOST_BOARDS:
            break
    free = len(grid.cells)
    while "digits" in reads and others * len(grid.digits) ** free > MOST_BOARDS:
        free -= 1
    # Givens from a Latin square leave room for solutions when rows and columns are in force.
    order = random.sample(grid.digits, len(grid.digits))
    given = random.sample(grid.cells, len(grid.cells) - free)
    return puzzle.model_copy(update={"givens": {cell: order[sum(cell) % len(order)] for cell in given}})


def _divisions(count):
    found = [""]
    for _ in range(count):
        found = [start + chr(ord("A") + next_) for start in found for next_ in range(len(set(start)) + 1)]
    return found


def _table(grid, entries):
    at = dict(zip(grid.cells, entries, strict=True))
    return [[at.get((row, col)) for col in range(1, grid.cols + 1)] for row in range(1, grid.rows + 1)]


def _other_layers(puzzle):
    grid, steps = puzzle.grid, puzzle.grid.pairs(ORTHOGONAL)
    ways = {
        "shading": lambda: [
            _table(grid, states) for states in product((False, True), repeat=len(grid.cells))
        ],
        "regions": lambda: [_table(grid, names) for names in _divisions(len(grid.cells))],
        "loop": lambda: [some for size in range(len(steps) + 1) for some in combinations(steps, size)],
    }
    layers = [layer for layer in searched_layers(puzzle) if layer in ways]
    return [
        dict(zip(layers, choice, strict=True)) for choice in product(*(ways[layer]() for layer in layers))
    ]


def every_board(puzzle):
    grid, fillings = puzzle.grid, [None]
    if "digits" in searched_layers(puzzle):
        options = [(puzzle.givens[cell],) if cell in puzzle.givens else grid.digits for cell in grid.cells]
        fillings = [_table(grid, digits) for digits in product(*options)]
    return [Solution(digits=digits, **others) for others in _other_layers(puzzle) for digits in fillings]
