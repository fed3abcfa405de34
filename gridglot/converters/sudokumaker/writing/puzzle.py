"""A Puzzle to a Sudoku Maker link or document."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.writing import WriteOptions, Written, may_declare
from gridglot.converters.sudokumaker.writing.cells import DIGITS, CellTable, fog_entries
from gridglot.converters.sudokumaker.writing.cosmetics import Cosmetics
from gridglot.converters.sudokumaker.writing.rules import ConstraintList, MakerJson
from gridglot.converters.sudokumaker.writing.source import MakerSource
from gridglot.formats.sudokumaker import Type, encode
from gridglot.rules.houses import Boxes, Columns, DigitSet, Givens, Rows
from gridglot.rules.meaning import is_modified
from gridglot.rules.pairs import NegativeRule
from gridglot.schema import Board, CageOutline, CellFill, Grid, Loss, Puzzle, Rule, Shape
from gridglot.schema.cells import some_names
from gridglot.schema.colors import GREY
from gridglot.schema.shapes import stacked
from gridglot.schema.wording import spell

_NO_REGION = -1


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    source = MakerSource(puzzle)
    grid = _app_grid(puzzle.grid)
    table = CellTable(puzzle, grid, shows_colors=bool(source.settings.get("showColorMarks")))
    body = _body(puzzle, grid, table, source)
    losses = table.losses
    # A sudoku implies its rows and columns, but the setter may have listed them in a custom grid.
    if own := next(
        (b for b in (body | _sudoku(grid), body | _custom(grid)) if source.still_gives(puzzle, b)), None
    ):
        body = own | {"constraints": source.entries}
    else:
        writer = _RuleWriter(puzzle, grid, table.drawing)
        body |= _sudoku(grid) if writer.is_sudoku else _custom(grid)
        comment = writer.comment(options, keeps_data=source.is_present)
        body["comment"] = comment.text
        body["constraints"] = [*writer.entries, *fog_entries(puzzle.fog, grid), *source.unread_entries()]
        losses += [*comment.losses, *writer.losses(), *_grid_losses(puzzle.grid)]
    document = {"formatVersion": source.written_version(), "puzzle": body}
    return Written(encode(document, as_link=not options.document), tuple(losses))


def _app_grid(grid: Grid) -> Grid:
    """The app has no holes, and its digits are a run within 0 to 9."""
    low, high = (min(max(digit, DIGITS[0]), DIGITS[-1]) for digit in (grid.digits[0], grid.digits[-1]))
    return Grid(rows=grid.rows, cols=grid.cols, digits=tuple(range(low, high + 1)))


def _sudoku(grid: Grid) -> MakerJson:
    return {"type": "sudoku", "size": grid.rows}


def _custom(grid: Grid) -> MakerJson:
    digits = {"minDigit": grid.digits[0], "maxDigit": grid.digits[-1]}
    return {"type": "custom", "width": grid.cols, "height": grid.rows} | digits


def _body(puzzle: Puzzle, grid: Grid, table: CellTable, source: MakerSource) -> MakerJson:
    body: MakerJson = {"name": puzzle.title, "author": puzzle.author, "comment": puzzle.rules_text}
    body["cells"] = list(table.cells.values())
    if puzzle.success_message:
        body["messages"] = {"completion": puzzle.success_message}
    if table.solution_has_gaps or source.settings.get("useIncompleteGridAsSolution"):
        settings = source.settings | {"useIncompleteGridAsSolution": puzzle.solution is not None}
        body["export"] = source.export | {"sudokuPad": settings}
    elif source.export:
        body["export"] = source.export
    return body


class _RuleWriter:
    """Constraints for the rules that the app can enforce, and cosmetics for everything else."""

    def __init__(self, puzzle: Puzzle, grid: Grid, drawing: list[Shape]) -> None:
        self.puzzle, self.grid = puzzle, grid
        self.native: list[Rule] = [rule for rule in puzzle.rules if type(rule) in (Givens, DigitSet)]
        self.entries: list[MakerJson] = [{"type": int(Type.GIVENS)}]
        self.shapes = [*drawing, *(CellFill(cell=hole, color=GREY) for hole in puzzle.grid.holes)]
        self.is_sudoku = False
        self._rows_and_columns()
        self._boxes()
        self._clues()
        enforced = set(map(id, self.native))
        self.drawn = [rule for rule in puzzle.rules if id(rule) not in enforced]
        self.shapes += (shape for rule in self.drawn for shape in rule.look(puzzle.grid))
        self.cosmetics = Cosmetics(stacked(self.shapes), grid)
        self.entries += self.cosmetics.entries

    def _rows_and_columns(self) -> None:
        grid = self.grid
        rules = [rule for rule in self.puzzle.rules if type(rule) in (Rows, Columns)]
        if len(set(map(type, rules))) < 2 or max(grid.rows, grid.cols) > len(grid.digits):
            return
        self.native += rules
        self.is_sudoku = grid.rows == grid.cols and grid.digits == grid.usual_digits
        if not self.is_sudoku:
            self.entries.append({"type": int(Type.ROWS_AND_COLUMNS)})

    def _boxes(self) -> None:
        """The app has one set of regions, which do not overlap."""
        for index, rule in enumerate(rule for rule in self.puzzle.rules if isinstance(rule, Boxes)):
            box_of = {cell: number for number, box in enumerate(rule.boxes) for cell in box}
            if index == 0 and len(box_of) == len(rule.named_cells()):
                regions = [box_of.get(cell, _NO_REGION) for cell in self.grid.cells]
                self.entries.append({"type": int(Type.REGIONS), "regions": regions})
                self.native.append(rule)
            else:
                self.shapes += (CageOutline(cells=box, dashed=False) for box in rule.boxes)

    def _clues(self) -> None:
        """A rule that is in doubt is enforced only if the source enforced it too."""
        grid = self.puzzle.grid
        if grid.digits != self.grid.digits or grid.holes:  # the constraints would mean something else
            return
        board = Board(grid, self.puzzle.rules)
        constraints = ConstraintList(board)
        rules = [rule for rule in self.puzzle.rules if may_declare(rule) and not is_modified(rule, board)]
        rules.sort(key=lambda rule: isinstance(rule, NegativeRule))
        self.native += filter(constraints.add, rules)
        self.entries += constraints.entries
        self.shapes += constraints.shapes

    def comment(self, options: WriteOptions, *, keeps_data: bool) -> Written:
        puzzle = self.puzzle
        if keeps_data:  # custom code goes back into the document, so no sentence need stand for it
            unexplained = tuple(item for item in puzzle.unexplained if item.kind != "data")
            puzzle = puzzle.model_copy(update={"unexplained": unexplained})
        written = rules_text(puzzle, options, native=self.native)
        digits = puzzle.grid.digits
        if self._changes_digits() and digits == puzzle.grid.usual_digits and options.add_sentences:
            return replace(written, text=f"{written.text}\n\nUse only the digits {spell(digits)}.".lstrip())
        return written

    def _changes_digits(self) -> bool:
        uses_digits = any("digits" in rule.reads for rule in self.puzzle.rules)
        return uses_digits and self.puzzle.grid.digits != self.grid.digits

    def losses(self) -> Iterator[Loss]:
        if self._changes_digits():
            message = (
                f"Sudoku Maker takes the digits {self.grid.digits[0]} to {self.grid.digits[-1]} here, which are"
                " not the puzzle's own; the rules text must name those"
            )
            yield Loss(code="rule-changed", message=message)
        for (title, doubted), count in Counter((r.title, bool(r.suspended)) for r in self.drawn).items():
            why = (
                "the rules text may alter it"
                if doubted
                else "Sudoku Maker has no constraint with its meaning and look"
            )
            yield Loss(code="rule-as-text", message=f"{title} ({count}) is only drawn and described: {why}")
        yield from self.cosmetics.losses()


def _grid_losses(grid: Grid) -> Iterator[Loss]:
    if grid.holes:
        yield Loss(code="grid", place=some_names(grid.holes), message="holes in the grid become grey cells")
    if grid.lines != "solid" or not grid.frame or grid.dots:
        yield Loss(
            code="grid", message="Sudoku Maker always draws solid grid lines and a frame, and no corner dots"
        )
