"""A puzzle as a SudokuPad link or document."""

import html
import re
from hashlib import blake2b
from typing import Any, cast

from gridglot.converters.common.outlines import Corner, edges_of, straight_runs
from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.shape_losses import ShapeLosses
from gridglot.converters.common.writing import WriteOptions, Written
from gridglot.converters.sudokupad.answer import write_answer, zero_is_ten
from gridglot.converters.sudokupad.canvas import MARGIN_LINE, PLAY_AREA, CellBlock, edges_under, margin_edges
from gridglot.converters.sudokupad.fog import FOGGED_MARGIN, put_fog
from gridglot.converters.sudokupad.stacking import with_targets
from gridglot.converters.sudokupad.style import GRID_SETTINGS, OUR_ID, PIXELS, TOOL, own_extras
from gridglot.converters.sudokupad.writing.rules import RuleWriter
from gridglot.converters.sudokupad.writing.shapes import ShapeWriter
from gridglot.formats.safe_json import compact_json
from gridglot.formats.sudokupad import Part, SudokuPadDocument, encode
from gridglot.schema import CageOutline, Cell, Grid, Loss, Path, Puzzle, Shape, Text
from gridglot.schema.cells import cell_at, some_names
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_SIDE
from gridglot.schema.shapes import stacked

# The app makes links of these addresses, and does not escape a quotation mark in them.
_LINKED_ADDRESS = re.compile(r"\]\(https?://[^)\n]*|https://sudokucon\.com/[^\] ]*")
_MASK_WIDTH = 0.05
_DOT_PIXELS = 7
_GRID_PART = {"color": BLACK, "target": "cell-grids"}
_OUR_KEYS = frozenset((*SudokuPadDocument.__annotations__, FOGGED_MARGIN))
_OUR_METADATA = ("title", "author", "rules", "solution", "msgcorrect", "norowcol", "antiknight", "antiking")


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    writing = _SudokuPadWriter(puzzle, options)
    document, settings = writing.document(), writing.settings()
    if not options.document:
        return Written(encode(document, settings), tuple(writing.losses))
    if settings:
        document["settings"] = settings
        message = "SudokuPad takes settings, such as the letter tool or dashed grid lines, only from a link"
        writing.losses.append(
            Loss(code="grid", place=excerpt(", ".join(settings)), message=message, severity="cosmetic")
        )
    return Written(compact_json(document), tuple(writing.losses))


class _SudokuPadWriter:
    def __init__(self, puzzle: Puzzle, options: WriteOptions) -> None:
        self.puzzle, self.grid, self.options = puzzle, puzzle.grid, options
        self.extras: dict[str, Any] = (puzzle.extras or {}).get(TOOL, {})
        self.canvas = _canvas(self.extras.get("_canvas"), self.grid)
        self.cells: list[list[Part]] = [
            [{} for _ in range(self.canvas.cols)] for _ in range(self.canvas.rows)
        ]
        self.rules = RuleWriter(puzzle, self.canvas)
        self.shapes = ShapeWriter(self.canvas)
        # The app would rule the holes too, so its lines are switched off and drawn anew.
        self.draws_grid_lines = bool(self.grid.holes) and self.grid.lines != "none"
        self.answer = write_answer(puzzle, self.canvas)
        self.losses = list(self.answer.losses)

    def settings(self) -> dict[str, bool]:
        settings = {name: bool(on) for name, on in self._kept("settings").items()}
        if self.answer.needs_letters:
            settings["toolletter"] = True
        shown = "none" if self.draws_grid_lines else self.grid.lines
        return settings | {name: True for name, lines in GRID_SETTINGS.items() if lines == shown}

    def _kept(self, name: str) -> dict[str, Any]:
        return kept if isinstance(kept := self.extras.get(name), dict) else {}

    def document(self) -> SudokuPadDocument:
        self._fill_cells()
        self._draw()
        parts = self.shapes.parts
        parts["cages"] += [*self.rules.cages, *self._grid_cages()]
        regions = list(map(self.canvas.places, self.rules.boxes))
        listed = {"regions": regions, **parts, "global": list(dict.fromkeys(self.rules.flags))}
        data: dict[str, Any] = {"id": "", "metadata": self._metadata(), "cells": self.cells}
        data |= {key: entries for key, entries in listed.items() if entries}
        data |= {key: kept for key, kept in self.extras.items() if key not in _OUR_KEYS and key[:1] != "_"}
        document = cast(SudokuPadDocument, data)
        if self.puzzle.fog:
            put_fog(document, self.puzzle.fog, self.canvas)
        # The app saves a player's progress under the id, so two puzzles must not share one.
        own_id = (
            self.extras.get("_id") or OUR_ID + blake2b(compact_json(data).encode(), digest_size=8).hexdigest()
        )
        document["id"] = str(own_id)
        return document

    def _entry(self, cell: Cell) -> Part:
        row, col = self.canvas.place(cell)
        return self.cells[row][col]

    def _fill_cells(self) -> None:
        tens = zero_is_ten(self.puzzle.rules_text)
        for cell, digit in self.puzzle.givens.items():
            self._entry(cell)["value"] = 0 if tens and digit == 10 else digit
        if (pencil := self.puzzle.pencil) is None:
            return
        for key, marks in (("centremarks", pencil.center), ("pencilMarks", pencil.corner)):
            for cell, signs in marks.items():
                # The app shows centre marks as HTML.
                self._entry(cell)[key] = [sign for sign in signs if not re.search(r"[<>&\",\n]", sign)]
                if len(self._entry(cell)[key]) < len(signs):
                    message = 'a pencil mark that holds a comma or one of < > & " is missing'
                    self.losses.append(Loss(code="pencil-marks", place=str(cell), message=message))
        if pencil.digits:
            message = "the digits that a solver entered are missing: a SudokuPad link holds only givens"
            self.losses.append(
                Loss(
                    code="pencil-marks", place=some_names(pencil.digits), message=message, severity="cosmetic"
                )
            )

    def _draw(self) -> None:
        shapes = [shape for shape in stacked(self.rules.shapes) if not self._put_in_cell(shape)]
        if self.draws_grid_lines:
            self.shapes.parts["lines"].append(self._grid_lines())
        else:
            shapes = self._mask_margin(shapes)
        placed, misplaced = with_targets(shapes, fog=self.puzzle.fog is not None)
        changes = ShapeLosses(self.grid)
        for shape in misplaced:
            changes.change(shape, "drawn beneath an overlapping shape instead of on top of it")
        self.losses += changes
        for shape, target in placed:
            if isinstance(shape, CageOutline):
                self.shapes.cage(shape, self.rules.cage_meanings.get((shape.cells, shape.label), {}))
            else:
                self.shapes.write(shape, target)
        if self.grid.dots:
            self.shapes.parts["lines"].append(self._dots())
        if refused := self.shapes.refused_keys:
            message = "attributes of shapes that could run a script or break the page are left out"
            self.losses.append(
                Loss(
                    code="extra",
                    place=excerpt(", ".join(sorted(refused))),
                    message=message,
                    severity="cosmetic",
                )
            )

    def _put_in_cell(self, shape: Shape) -> bool:
        """Makes a given of a letter, or of a value in the margin, if it can be one."""
        if not (isinstance(shape, Text) and (shape.given or own_extras(shape).get("cellValue"))):
            return False
        cell = cell_at(shape.center)
        fits = self.canvas.holds(cell) and (cell in self.grid) == shape.given and shape.text.isprintable()
        fits = fits and shape.text == shape.text.upper()  # the app would show capitals
        if not fits or "value" in self._entry(cell) or (shape.given and shape.text.lstrip("-").isdigit()):
            return False
        self._entry(cell)["value"] = shape.text
        return True

    def _mask_margin(self, shapes: list[Shape]) -> list[Shape]:
        """The app rules the whole canvas: white lines hide its lines in the margin."""
        canvas, grid = self.canvas, self.grid
        if grid.lines == "none" or canvas.rows * canvas.cols == len(grid.cells):
            return shapes
        hidden, others = margin_edges(canvas, grid), []
        for shape in shapes:
            if isinstance(shape, Path) and own_extras(shape).get(MARGIN_LINE):
                hidden -= edges_under(shape)
            else:
                others.append(shape)
        for run in straight_runs(hidden):
            self.shapes.write(Path(points=run, color=WHITE, width=_MASK_WIDTH, cap="butt"), "cell-grids")
        return others

    def _grid_lines(self) -> Part:
        runs = straight_runs(edges_of(self.grid.cells))
        data = "".join(f"M{self._pixels(start)}L{self._pixels(end)}" for start, end in runs)
        dashes = {"stroke-dasharray": "3 10"} if self.grid.lines == "dashed" else {}
        return {**_GRID_PART, "d": data, "vector-effect": "non-scaling-stroke", "role": "gridlines", **dashes}

    def _dots(self) -> Part:
        corners = sorted({corner for edge in edges_of(self.grid.cells) for corner in edge})
        data = "".join(f"M{self._pixels(corner)}h0" for corner in corners)
        return {**_GRID_PART, "d": data, "thickness": _DOT_PIXELS, "role": "griddots"}

    def _pixels(self, corner: Corner) -> str:
        return f"{(corner[0] - self.canvas.left) * PIXELS} {(corner[1] - self.canvas.top) * PIXELS}"

    def _grid_cages(self) -> list[Part]:
        """The frame, and the mark of the playing grid, unless the boxes show both."""
        grid, canvas = self.grid, self.canvas
        boxed = set[Cell]().union(*self.rules.boxes)
        cages = (
            [self.rules.cage(grid.cells, style="box", unique=False)]
            if grid.frame and boxed != grid.cell_set
            else []
        )
        plain = all(len(box) <= max(grid.rows, grid.cols) for box in self.rules.boxes)
        if not plain or len(boxed) < canvas.rows * canvas.cols:
            # The app checks rows and columns only as far as the cages reach.
            corners = [Cell(1, 1), Cell(grid.rows, grid.cols)]
            holes = {"holes": list(map(canvas.place, grid.holes))} if grid.holes else {}
            cages.append(self.rules.cage(corners, type=PLAY_AREA, hidden=True, unique=False, **holes))
        return cages

    def _metadata(self) -> dict[str, Any]:
        puzzle = self.puzzle
        rules = rules_text(puzzle, self.options, native=self.rules.native)
        self.losses += rules.losses
        metadata = {
            "source": self.extras.get("_source") or "gridglot",
            "title": puzzle.title,
            "author": puzzle.author,
            "rules": _without_attributes(rules.text),
            "solution": self.answer.signs,
            # The app strips tags from this one, and decodes its entities.
            "msgcorrect": html.escape(_without_attributes(puzzle.success_message), quote=False),
            "norowcol": not self.rules.latin,
            **{name: name in self.rules.flags for name in ("antiknight", "antiking")},
        }
        kept = {name: value for name, value in self._kept("metadata").items() if name not in _OUR_METADATA}
        return kept | {name: value for name, value in metadata.items() if value}


def _canvas(hint: Any, grid: Grid) -> CellBlock:
    """The canvas that the puzzle was read from, if it still fits; or else just the grid."""
    if isinstance(hint, list) and len(hint) == 4 and all(type(number) is int for number in hint):
        canvas = CellBlock(*hint)
        corners = (Cell(1, 1), Cell(grid.rows, grid.cols))
        if all(map(canvas.holds, corners)) and max(canvas.rows, canvas.cols) <= MAX_SIDE:
            return canvas
    return CellBlock(0, 0, grid.rows, grid.cols)


def _without_attributes(text: str) -> str:
    return _LINKED_ADDRESS.sub(lambda found: found[0].replace('"', "%22"), text)
