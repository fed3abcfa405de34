"""The loop."""

from gridglot.rules import loops
from gridglot.schema.cells import KING
from gridglot.solver.constraints import relate
from gridglot.solver.encodings.pairs import free_of_kropki
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model


@encodes(loops.SingleLoop)
def single_loop(rule: loops.SingleLoop, model: Model) -> None:
    node = {cell: index for index, cell in enumerate(model.grid.cells)}
    arcs = [(index, index, ~model.on_loop(cell)) for cell, index in node.items()]
    for (one, other), step in model.steps.items():
        there, back = model.flag(), model.flag()
        model.cp.add_exactly_one([there, back, ~step])
        arcs += [(node[one], node[other], there), (node[other], node[one], back)]
    if arcs:
        model.cp.add_circuit(arcs)
    model.require_any(model.steps.values())


@encodes(loops.LoopAvoidsShading)
def loop_avoids_shading(rule: loops.LoopAvoidsShading, model: Model) -> None:
    for cell in model.grid.cells:
        model.forbid(model.shaded(cell), model.on_loop(cell))


@encodes(loops.LoopNeighbourCount)
def loop_neighbour_count(rule: loops.LoopNeighbourCount, model: Model) -> None:
    for cell in model.grid.cells:
        visited = sum(map(model.on_loop, model.grid.around(cell, KING)))
        model.add(model.digit(cell) == visited, when=[model.shaded(cell)])


@encodes(loops.LoopAntiKropki)
def loop_anti_kropki(rule: loops.LoopAntiKropki, model: Model) -> None:
    for pair, step in model.steps.items():
        relate(
            model,
            [pair],
            free_of_kropki,
            when=list(map(model.on_loop, pair)) if rule.side_by_side else [step],
        )
