"""The code that a recipe reads off an answer."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from gridglot.schema import Cell, Cells, GridglotError, Puzzle, Solution
from gridglot.schema.layers import layer_words
from gridglot.verification.answers import Answer
from gridglot.verification.codes.kinds import entry
from gridglot.verification.codes.meaning import recipe_from
from gridglot.verification.codes.reading import refusal, unclear
from gridglot.verification.codes.recipe import Measure, Part, Recipe
from gridglot.verification.needs import needed_layers


def code_of(puzzle: Puzzle, solution: Solution, text: str) -> str:
    """It reads the answer as it is, right or wrong."""
    answer = Answer.of(puzzle, solution)
    recipe = recipe_from(text, answer.board)
    reader = _Reader(recipe, answer, needed_layers(puzzle))
    lines = (reader.spelled(part, line) for part in recipe.parts for line in part.lines)
    return recipe.between_lines.join(lines)


class _Reader:
    def __init__(self, recipe: Recipe, answer: Answer, needed: tuple[str, ...]) -> None:
        self.recipe, self.board, self.needed = recipe, answer.board, needed
        self.digits: Mapping[Cell, object] = {**answer.board.digits, **answer.symbols}

    def spelled(self, part: Part, line: Cells) -> str:
        line = line[slice(*part.kept)]
        if part.only:
            line = tuple(cell for cell in line if part.only.includes(cell, self.board))
        if part.measure:
            numbers = self.measured(part.measure, part, line)
            return self.recipe.between_entries.join(map(self.written, numbers))
        code = [self.sign(part, cell) for cell in line[:1]]
        for before, cell in pairwise(line):
            is_border = self.recipe.border_mark and self.is_border(before, cell)
            code += (
                self.recipe.border_mark if is_border else self.recipe.between_entries,
                self.sign(part, cell),
            )
        return "".join(code)

    def written(self, value: object) -> str:
        return str(value)[-1] if self.recipe.units_only else str(value)

    def sign(self, part: Part, cell: Cell) -> str:
        legend = self.recipe.legend
        signs = {sign for kind, sign in legend.items() if kind and kind.includes(cell, self.board)}
        if len(signs) > 1:
            raise unclear(f"both {min(signs)!r} and {max(signs)!r} fit {cell}; give each cell one sign")
        if signs or None in legend:
            return signs.pop() if signs else legend[None]
        if part.layer != "digits":
            return self.written(entry(self.board.entries(part.layer), cell, layer_words(part.layer)))
        if cell not in self.digits and self.needed and "digits" not in self.needed:
            raise refusal(
                f"the answer has no digit for {cell}; say what to write, as in"
                ' "the number of stars in each row" or "row 1, S for shaded, U otherwise"'
            )
        return self.written(entry(self.digits, cell, "digit"))

    def is_border(self, one: Cell, other: Cell) -> bool:
        layer = self.border_layer()
        if layer and self.board.spec(layer).type == "edges":
            edge = min(one, other), max(one, other)
            if edge not in self.board.entries(layer):
                raise GridglotError(
                    f"the code needs to know whether an edge parts {one} from {other}; add that"
                )
            return bool(self.board.entries(layer)[edge])
        regions = self.board.entries(layer) if layer else self.board.box_of
        return bool(entry(regions, one, "region") != entry(regions, other, "region"))

    def border_layer(self) -> str:
        """The layer in which the solver draws borders. With none, they are those of the boxes."""
        if self.recipe.borders_of_boxes and self.board.boxes:
            return ""
        if self.board.regions or "regions" in self.needed:
            return "regions"
        specs = self.board.layer_specs
        drawn = [
            name for name, spec in specs.items() if spec.type in ("regions", "edges") and not spec.is_hidden
        ]
        if len(drawn) > 1:
            raise unclear(f"the borders may be those of the layer {drawn[0]} or {drawn[1]}")
        return drawn[0] if drawn else ""

    def measured(self, measure: Measure, part: Part, line: Cells) -> Iterator[int]:
        if measure.kind is None:
            yield sum(entry(self.board.entries(part.layer), cell, "number") for cell in line)
            return
        flags = [measure.kind.includes(cell, self.board) for cell in line]
        places = [place for place, flag in enumerate(flags, 1) if flag]
        runs = [len(list(run)) for flag, run in groupby(flags) if flag]
        if measure.name == "count":
            yield len(places)
        elif measure.name == "longest":
            yield max(runs, default=0)
        elif measure.name == "lengths":
            yield from runs
        elif measure.name == "gap":
            if len(places) != 2:
                raise refusal(f"it counts between two cells, but the line from {line[0]} has {len(places)}")
            yield places[1] - places[0] - 1
        else:
            yield from _positions(measure, line, places)


def _positions(measure: Measure, line: Cells, places: list[int]) -> Iterator[int]:
    if not places:
        raise refusal(f"it asks where a cell is, but the line from {line[0]} has none of that kind")
    for place in {"first": places[:1], "last": places[-1:]}.get(measure.end, places):
        cell = line[place - 1]
        yield {"row": cell.row, "column": cell.col}.get(measure.axis, place)
