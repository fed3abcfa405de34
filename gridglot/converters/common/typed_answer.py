"""Answers for apps that check only what is typed into cells."""

from gridglot.schema import Board, GridglotError, Puzzle, Solution
from gridglot.schema.entries import as_rows, by_cell
from gridglot.schema.layers import BUILT_IN, LookName, layer_words

_MARKED_CELLS: dict[LookName | None, str] = {
    "shading": "shaded cell",
    "circle": "cell that gets a black circle",
    "star": "cell with a star",
    "bulb": "cell with a light bulb",
    "square": "cell with a square",
    "tent": "cell with a tent",
    "mine": "cell with a mine",
}


def unchecked_layers(puzzle: Puzzle) -> list[str]:
    """What the stored answer has beside its digits, in words."""
    if puzzle.solution is None:
        return []
    return [*map(layer_words, _other_layers(puzzle, puzzle.solution)), *puzzle.solution.uncompared]


def _other_layers(puzzle: Puzzle, solution: Solution) -> list[str]:
    if solution.has_digits_at_most:
        return []
    names = [name for name in solution.all_layers() if name != "digits"]
    board = Board.of(puzzle, solution) if solution.layers else None
    return [name for name in names if name in BUILT_IN or (board and not board.spec(name).is_hidden)]


def can_be_typed(puzzle: Puzzle) -> bool:
    solution = puzzle.solution or Solution()
    return not solution.digits and [layer.type for layer in solution.all_layers().values()].count("flag") == 1


def with_typed_answer(puzzle: Puzzle, digit: int) -> tuple[Puzzle, str]:
    """The puzzle with a digit for its answer in each marked cell, and the sentence that it gained."""
    solution, grid = puzzle.solution, puzzle.grid
    if type(digit) is not int or not 0 <= digit <= 9:
        raise GridglotError("the digit to type must be one from 0 to 9")
    if solution is None:
        raise GridglotError(
            "the puzzle has no answer to turn into digits; attach a solution, or solve for one"
        )
    layers = solution.all_layers()
    flags = [name for name in _other_layers(puzzle, solution) if layers[name].type == "flag"]
    if len(flags) != 1:
        has = " and ".join(map(layer_words, layers)) or "nothing that can be read"
        raise GridglotError(
            f"only one layer of stars, shading or the like can be typed as a digit, and the answer has {has};"
            " leave out the digit to type"
        )
    name, layer = flags[0], layers[flags[0]]
    entries = by_cell(grid, layer.rows)
    marked = [cell for cell, is_marked in entries.items() if is_marked]
    if layer.look != "circle" and len(entries) < len(grid.cells):
        raise GridglotError(f"some cells of the {layer_words(name)} are undecided; finish the answer first")
    written = puzzle.givens | by_cell(grid, solution.digits) | by_cell(grid, solution.symbols)
    if taken := [cell for cell in marked if cell in written]:
        raise GridglotError(
            f"the {layer_words(name)} cannot be typed as a digit, since {taken[0]} already holds"
            f" {written[taken[0]]}; leave out the digit to type"
        )
    digits = puzzle.givens | by_cell(grid, solution.digits) | dict.fromkeys(marked, digit)
    empty = [str(cell) for cell in grid.cells if cell not in written and cell not in digits]
    typed = solution.with_layers({name: None}).model_copy(
        update={
            "digits": as_rows(grid, digits),
            "extras": {"sudokupad": {"emptyCells": empty}} if empty else None,
        }
    )
    cells = _MARKED_CELLS.get(layer.look) or f"{name.replace('_', ' ')} cell"
    others = "" if solution.digits else ", and leave the other cells empty"
    sentence = f"For the answer check, type {digit} in each {cells}{others}."
    text = f"{puzzle.rules_text.rstrip()}\n\n{sentence}".lstrip()
    return puzzle.model_copy(update={"solution": typed, "rules_text": text}), sentence
