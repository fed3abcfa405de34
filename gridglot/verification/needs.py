"""Which layers a puzzle's answer consists of."""

from typing import NamedTuple

from gridglot.schema import Board, LayerSpec, Puzzle, Solution
from gridglot.schema.layers import BUILT_IN, LOOKS

# What a rule reads, beside its layers, if it takes the printed numbers as clues.
_GIVENS = "givens"


class Needs(NamedTuple):
    read: dict[str, LayerSpec]  # the layers that the rules read, hidden ones included
    layers: dict[str, LayerSpec]  # what an answer must give: those, or else the layers of the stored answer
    reads_givens: bool
    hidden: list[str]  # those that are read, and that an answer need not give
    layout: Board  # the empty board

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Needs":
        layout = Board.empty(puzzle)
        names: set[str] = set()
        for rule in puzzle.rules:
            kind = type(rule)
            if not kind.always_in_force:
                names.update(kind.layers_read(rule, layout))
        if "digits" in names and _has_no_digits(puzzle, layout):
            names.remove("digits")
        read = {name: spec for name, spec in {**BUILT_IN, **layout.layer_specs}.items() if name in names}
        layers = {name: spec for name, spec in read.items() if not spec.is_hidden}
        hidden = [name for name in read if name not in layers]
        if not read and puzzle.solution:
            layers = {name: spec for name, spec in layers_of(puzzle.solution).items() if not spec.is_hidden}
        return cls(read, layers, "digits" in names or _GIVENS in names, hidden, layout)


def _has_no_digits(puzzle: Puzzle, layout: Board) -> bool:
    """Whether the stored answer is of another kind, and only rules that are in doubt speak of digits."""
    stored = puzzle.solution
    if stored is None or stored.digits or stored.symbols or not (stored.all_layers() or stored.uncompared):
        return False
    enforced = (rule for rule in puzzle.rules if rule.suspended is None and not type(rule).always_in_force)
    return not any("digits" in type(rule).layers_read(rule, layout) for rule in enforced)


def needed_layers(puzzle: Puzzle) -> tuple[str, ...]:
    """What an answer consists of: the layers that the rules read, or else those of the stored answer."""
    return tuple(Needs.of(puzzle).layers)


def layer_specs(puzzle: Puzzle, needs: Needs) -> dict[str, LayerSpec]:
    """Every layer that an answer may name: the puzzle's own, and those of its stored answer.

    With neither rules nor a stored answer to go by, it may name any that Penpa+ checks.
    """
    if not puzzle.rules and not puzzle.layers and puzzle.solution is None:
        usual = {look.layer_name: LayerSpec(type=look.types[0], look=name) for name, look in LOOKS.items()}
        return {**usual, "edges": LayerSpec(type="edges"), **BUILT_IN}
    stored = layers_of(puzzle.solution) if puzzle.solution else {}
    return {**BUILT_IN, **stored, **needs.layout.layer_specs}


def layers_of(solution: Solution) -> dict[str, LayerSpec]:
    """The layers that a solution has. Symbols stand among the digits."""
    if solution.has_digits_at_most:
        return {"digits": BUILT_IN["digits"]} if solution.digits or solution.symbols is not None else {}
    has = {**solution.__dict__, "digits": solution.digits or solution.symbols}
    built_in = {name: spec for name, spec in BUILT_IN.items() if has[name] is not None}
    return built_in | {name: layer.spec for name, layer in solution.layers.items()}
