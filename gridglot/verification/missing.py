"""What an answer still lacks."""

from collections.abc import Iterable, Mapping

from gridglot.schema import Cell, LayerSpec, Puzzle
from gridglot.schema.cells import some_names
from gridglot.schema.layers import layer_words
from gridglot.verification.answers import Answer
from gridglot.verification.needs import Needs

_UNDECIDED = {"digits": "no digit", "shading": "undecided shading", "regions": "no region"}


def missing_by_layer(
    puzzle: Puzzle, answer: Answer, needs: Needs, needed: Mapping[str, LayerSpec], key: Answer | None
) -> dict[str, str]:
    """A sentence for each layer that is absent or unfinished."""
    found = {}
    for name, spec in needed.items():
        like = key if key and name in key.layers and _may_leave_gaps(puzzle, needs, name) else None
        if spec.is_lines:
            sentence = _missing_lines(answer, name, like)
        else:
            sentence = _missing_cells(answer, name, like.entries(name) if like else spec.cells(puzzle.grid))
        if sentence:
            found[name] = sentence
    return found


def _may_leave_gaps(puzzle: Puzzle, needs: Needs, layer: str) -> bool:
    """Whether no rule in force says that every cell is filled, so the stored answer shows which are."""
    doubted = any(type(rule).fills_every_cell and rule.suspended is not None for rule in puzzle.rules)
    return layer not in needs.read or (layer == "digits" and doubted)


def _missing_cells(answer: Answer, name: str, wanted: Iterable[Cell]) -> str:
    entries = answer.entries(name)
    if len(entries) == len(answer.board.grid.cells):
        return ""
    if not (empty := sorted(cell for cell in wanted if cell not in entries)):
        return ""
    if name not in answer.layers:
        return _absent(name)
    count = "1 cell has" if len(empty) == 1 else f"{len(empty)} cells have"
    lack = _UNDECIDED.get(name, f"nothing decided in the {layer_words(name)}")
    return f"{count} {lack}: {some_names(empty)}."


def _missing_lines(answer: Answer, name: str, like: Answer | None) -> str:
    if name not in answer.layers:
        return _absent(name)
    held, stored = (each and each.solution.layers.get(name) for each in (answer, like))
    undecided = set(held.undecided if held else ()).difference(stored.undecided if stored else ())
    if cells := {cell for pair in undecided for cell in pair if cell in answer.board.grid}:
        return f"Some lines of the {layer_words(name)} are undecided, at {some_names(cells)}."
    if like and not answer.board.lines_are_final:
        drawn = answer.entries(name)
        if any(wanted and not drawn.get(pair) for pair, wanted in like.entries(name).items()):
            return f"Some lines of the {layer_words(name)} are not drawn yet."
    return ""


def _absent(name: str) -> str:
    return f"The answer has no {layer_words(name)}."


def unsettled(hidden: Iterable[str]) -> str:
    layers = " and the ".join(map(layer_words, hidden))
    return f"Only a search can tell if the {layers} can be made to fit this answer; ask to complete it."
