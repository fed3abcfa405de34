"""Kinds of cell that a recipe speaks of, such as shaded cells or doublers, and the layer that tells them."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from gridglot.schema import Board, Cell, GridglotError
from gridglot.schema.layers import LOOKS, layer_words
from gridglot.verification.codes.reading import ADVICE, Phrase, refusal, unclear, unknown_word

T = TypeVar("T")

_ODD = "odd digits"  # stands where a layer's name would
# The layer that a word means, and whether its cells are the marked ones.
_BUILT_IN = {
    "shaded": ("shading", True),
    "black": ("shading", True),
    "unshaded": ("shading", False),
    "white": ("shading", False),
    "loop": ("loop", True),
    "odd": (_ODD, True),
    "even": (_ODD, False),
}
_ENDINGS = ("", "s", "es", "d", "ed")


class Kind(NamedTuple):
    layer: str
    marked: bool = True

    def holds_numbers(self, board: Board) -> bool:
        """Whether its layer has a number in each cell, which is then read in place of the digit."""
        spec = board.layer_specs.get(self.layer)
        return spec is not None and spec.type == "number" and spec.look is None

    def includes(self, cell: Cell, board: Board) -> bool:
        if self.layer == _ODD:
            return entry(board.digits, cell, "digit") % 2 == self.marked
        if board.spec(self.layer).type != "path":
            return bool(entry(board.entries(self.layer), cell, layer_words(self.layer))) == self.marked
        return _is_visited(cell, self.layer, board) == self.marked


def _is_visited(cell: Cell, layer: str, board: Board) -> bool:
    if layer == "loop" and board.loop is not None:
        return cell in board.loop_cells
    steps = board.layers.get(layer)
    if not steps:
        raise GridglotError(f"the code needs the {layer_words(layer)}, which the solution lacks; add it")
    around = (cell.shifted(offset) for offset in board.spec(layer).offsets)
    return any(steps.get((min(cell, other), max(cell, other))) for other in around)


def entry(layer: Mapping[Cell, T], cell: Cell, what: str) -> T:
    if cell not in layer:
        raise GridglotError(f"the code needs the {what} of {cell}, which the solution lacks; fill it in")
    return layer[cell]


def kind_in(phrase: Phrase, board: Board) -> Kind:
    word = " ".join(phrase.all("kind"))
    layer, marked = _BUILT_IN.get(word, ("", True))
    if layer == "shading" and not board.shading:
        looks = ("shading", "circle", "square") if word in ("black", "white") else ("shading",)
        layer = _only([name for name, spec in board.layer_specs.items() if spec.look in looks], word) or layer
    elif layer == "loop" and board.loop is None:
        layer = (
            _only([name for name, spec in board.layer_specs.items() if spec.type == "path"], word) or layer
        )
    elif not layer:
        layer = _named(word, board)
    return Kind(layer, marked == (len(phrase.all("not")) % 2 == 0))


def _only(layers: list[str], word: str) -> str:
    if len(layers) > 1:
        raise unclear(f"{word!r} may mean the layer {layers[0]} or {layers[1]}; use its name")
    return layers[0] if layers else ""


def _named(word: str, board: Board) -> str:
    """A layer goes by its name or else by its look, in the singular or the plural."""
    specs = {name: spec for name, spec in board.layer_specs.items() if not spec.is_hidden}
    by_name = [name for name in specs if _is_form_of(word, name)]
    by_look = [
        name
        for name, spec in specs.items()
        if spec.look and _is_form_of(word.removeprefix("light "), LOOKS[spec.look].layer_name)
    ]
    layer = _only(by_name or by_look, word)
    if not layer:
        raise unknown_word(word, f"the puzzle's layers are {', '.join(specs)}" if specs else ADVICE)
    if specs[layer].type in ("regions", "edges"):
        raise refusal(f'the {layer_words(layer)} picks out no cells; to show it, add: with "-" at borders')
    return layer


def _is_form_of(word: str, name: str) -> bool:
    stem = name.lower().replace("_", " ")
    stems = {stem, stem.removesuffix("s"), stem.removesuffix("r")}
    return any(word == stem + ending for stem in stems for ending in _ENDINGS)
