"""A Puzzle to an f-puzzles document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.shape_losses import ShapeLosses, counted
from gridglot.converters.common.typed_answer import unchecked_layers
from gridglot.converters.common.writing import WriteOptions, Written
from gridglot.converters.fpuzzles import margins, metadata
from gridglot.converters.fpuzzles.reading.puzzle import SITE_STACKING, TOOL
from gridglot.converters.fpuzzles.writing import native_style
from gridglot.converters.fpuzzles.writing.constraints import ConstraintWriter
from gridglot.converters.fpuzzles.writing.cosmetics import CosmeticsWriter, darkened_cells
from gridglot.converters.fpuzzles.writing.site_grid import SiteGrid
from gridglot.converters.fpuzzles.writing.stacking import Stack
from gridglot.converters.sudokupad.answer import EMPTY, UNCHECKED, empty_cells
from gridglot.formats.fpuzzles import SIZES, encode
from gridglot.formats.safe_json import compact_json
from gridglot.recognition.binding.unexplained import unexplained_traces
from gridglot.schema import Board, Cell, Cells, Grid, GridglotError, Loss, Puzzle, Rule, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.grid import default_boxes
from gridglot.schema.loss import LossCode, Severity
from gridglot.schema.places import place_names
from gridglot.schema.shapes import stacked

_ALWAYS_CHECKED = ("rows", "columns", "boxes", "digits")
_TRANSPARENT = "#ffffff00"
_HOLE = "#A8A8A8"
_NATIVE_CHECK = (
    "f-puzzles itself checks only its native constraints, and ignores the stored answer and all other rules; "
    "for a full answer check, open the link in SudokuPad"
)


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    grid = puzzle.grid
    if grid.rows != grid.cols or grid.rows not in SIZES:
        raise GridglotError(
            f"f-puzzles takes only square grids of {SIZES[0]} to {SIZES[-1]} cells a side, and this one is "
            f"{grid.rows} x {grid.cols}; convert it to sudokupad or penpa instead"
        )
    writer = _FPuzzlesWriter(puzzle, options)
    document = writer.document()
    text = compact_json(document) if options.document else encode(document)
    warnings = (_NATIVE_CHECK,) if puzzle.solution or not writer.site_checks_all() else ()
    return Written(text, tuple(writer.losses), warnings)


def _as_dict(value: object) -> dict[str, Any]:
    """An extra that should be an object. Puzzle JSON may hold anything there."""
    return value if isinstance(value, dict) else {}


class _FPuzzlesWriter:
    def __init__(self, puzzle: Puzzle, options: WriteOptions) -> None:
        self.puzzle, self.side, self.options = puzzle, puzzle.grid.rows, options
        self.extras: dict[str, Any] = (puzzle.extras or {}).get(TOOL, {})
        self.losses: list[Loss] = []
        self.metadata = dict(_as_dict(self.extras.get("metadata")))
        self.houses = [rule for rule in puzzle.rules if rule.kind in ("rows", "columns")]
        self.regions = self._regions()
        self.site = self._site_grid()
        self.declared = ConstraintWriter(puzzle, self.site)

    def _add_loss(
        self, code: LossCode, message: str, cells: Sequence[Cell] = (), severity: Severity = "serious"
    ) -> None:
        place = place_names(cells, self.puzzle.grid)
        self.losses.append(Loss(code=code, place=place, message=message, severity=severity))

    def _regions(self) -> list[Cells]:
        """A cell has one region, so a rule whose boxes overlap earlier ones is only described."""
        regions: list[Cells] = []
        for rule in self.puzzle.rules:
            if rule.kind == "boxes":
                cells = [cell for box in (*regions, *rule.given_boxes()) for cell in box]
                if len(set(cells)) == len(cells):
                    regions += rule.given_boxes()
                    self.houses.append(rule)
                else:
                    self._add_loss(
                        "rule-changed", "boxes that overlap other boxes are not outlined or enforced"
                    )
        return regions

    def _site_grid(self) -> SiteGrid:
        """A margin is added only where the regions tell a reader which cells are the playing grid."""
        puzzle, side = self.puzzle, self.side
        boxed = margins.are_boxes(self.regions, side) and len(self.houses) > 2
        if (self.regions and not boxed) or puzzle.fog or self.metadata:
            return SiteGrid(side)
        shapes = [*puzzle.drawing, *(shape for rule in puzzle.rules for shape in rule.shapes or ())]
        site = SiteGrid.with_room_for(shapes, side, is_checked=bool(self.houses))
        if site.size > side:
            self.regions = self.regions or [Grid(rows=side, cols=side).cells]
            self._add_loss(
                "grid",
                f"the grid is widened to {site.size} x {site.size} to show what lies outside it, "
                "so the checking of f-puzzles does not apply",
            )
        return site

    def document(self) -> dict[str, Any]:
        puzzle = self.puzzle
        cosmetics = self._cosmetics()
        self._grid_losses()
        unseen = bool(cosmetics.losses.dropped or (puzzle.fog and any(unexplained_traces(puzzle))))
        rules = rules_text(puzzle, self.options, native=[*self.houses, *self.declared.rules], dropped=unseen)
        self.losses += rules.losses
        document: dict[str, Any] = {"size": self.site.size}
        texts = {"title": puzzle.title, "author": puzzle.author, "ruleset": rules.text}
        document |= {key: value for key, value in texts.items() if value}
        document["grid"] = self._squares(cosmetics.shading)
        document |= self.declared.keys | cosmetics.out.lists
        if puzzle.success_message:
            document["successMessage"] = puzzle.success_message
            self._add_metadata_cage(document, f"msgcorrect: {puzzle.success_message}")
        self._fog(document)
        self._solution(document)
        self._restore_extras(document)
        return document

    def site_checks_all(self) -> bool:
        undeclared = (rule for rule in self.declared.undeclared if not type(rule).is_classic_rule)
        scripted = map(native_style.needs_userscript, self.declared.rules)
        return not (self.puzzle.unexplained or any(undeclared) or any(scripted))

    def _add_metadata_cage(self, document: dict[str, Any], value: str) -> None:
        """A cage that the site does not show, and that SudokuPad takes as metadata."""
        cage = {
            "cells": [self.site.name(Cell(1, 1))],
            "value": value,
            "outlineC": _TRANSPARENT,
            "fontC": _TRANSPARENT,
        }
        document.setdefault("cage", []).append(cage)

    def _cosmetics(self) -> CosmeticsWriter:
        puzzle, grid = self.puzzle, self.puzzle.grid
        stated: list[Rule] = [*self.houses, *self.declared.rules]
        undeclared = [rule for rule in self.declared.undeclared if rule not in self.houses]
        self._report_undeclared(undeclared)
        self._report_uncovered()
        shapes = [*puzzle.drawing, *(shape for rule in undeclared for shape in rule.look(grid))]
        tags: dict[Shape, str] = {}
        constraint_cells: set[Cell] = set()
        # A shape that also stands for an undeclared rule, or for none, stays untagged.
        untagged = set(shapes)
        darkened = darkened_cells(shapes)
        for rule in stated:
            tag, tagged = native_style.tagged_shapes(rule, grid, darkened)
            shapes += tagged
            tags |= {shape: tag for shape in tagged if shape not in untagged}
            if rule.mark and rule.kind not in native_style.ON_TOP and not native_style.needs_userscript(rule):
                constraint_cells.update(rule.named_cells())
        shapes = stacked(shapes)
        cosmetics = CosmeticsWriter(
            self.site,
            Stack(shapes, constraint_cells),
            ShapeLosses(grid),
            site_stacking=bool(self.extras.get(SITE_STACKING)),
        )
        cosmetics.write(shapes, tags)
        self.losses += cosmetics.losses
        if symbols := list(_symbol_givens(shapes)):
            self._add_loss("givens", "givens that are not numbers become plain text", symbols, "cosmetic")
        return cosmetics

    def _report_undeclared(self, rules: Iterable[Rule]) -> None:
        """A suspended rule gets no sentence, so nothing is left of the source's declaration but its look."""
        doubted = (rule.title for rule in rules if rule.suspended and rule.basis == "declared" and rule.mark)
        for title, count in Counter(doubted).items():
            self._add_loss(
                "rule-as-text",
                f"f-puzzles has no constraint for {title}, so it is only drawn ({counted(count, 'clue')})",
                severity="cosmetic",
            )

    def _report_uncovered(self) -> None:
        hidden = (rule.title for rule in self.declared.rules if rule.shapes == () and rule.mark)
        for title, count in Counter(hidden).items():
            message = f"f-puzzles shows the rule {title}, which the original hides ({counted(count, 'clue')})"
            self._add_loss("shape-approximated", message, severity="cosmetic")

    def _grid_losses(self) -> None:
        grid = self.puzzle.grid
        if missing := sorted({"rows", "columns"} - {rule.kind for rule in self.houses}, reverse=True):
            self.metadata["norowcol"] = True
            self.houses = [rule for rule in self.houses if rule.kind == "boxes"]
            self._add_loss(
                "rule-changed", f"f-puzzles bans repeats in {' and '.join(missing)}; this puzzle does not"
            )
        elif self._solution_is_unusual():
            self._add_loss(
                "rule-changed", "f-puzzles checks normal sudoku rules, which this puzzle's solution breaks"
            )
        if grid.digits != grid.usual_digits:
            digits = ", ".join(map(str, grid.digits))
            self._add_loss(
                "rule-changed", f"f-puzzles takes the digits 1 to {self.side}; this puzzle uses {digits}"
            )
        if grid.holes:
            self._add_loss("grid", "holes in the grid become grey cells", grid.holes, "cosmetic")
        if grid.lines != "solid" or not grid.frame or grid.dots:
            self._add_loss(
                "grid",
                "f-puzzles always draws solid grid lines and a thick frame, and no corner dots",
                severity="cosmetic",
            )

    def _solution_is_unusual(self) -> bool:
        doubted = [rule for rule in self.puzzle.rules if rule.suspended and rule.kind in _ALWAYS_CHECKED]
        solution = self.puzzle.solution
        if not (doubted and solution):
            return False
        board = Board.of(self.puzzle, solution)
        return any(next(rule.check(board), None) for rule in doubted)

    def _squares(self, shading: dict[Cell, str]) -> list[list[dict[str, Any]]]:
        puzzle, site = self.puzzle, self.site
        rows: list[list[dict[str, Any]]] = [[{} for _ in range(site.size)] for _ in range(site.size)]

        def at(cell: Cell) -> dict[str, Any]:
            return rows[cell.row - 1 + site.top][cell.col - 1 + site.left]

        if tuple(self.regions) != default_boxes(site.size):
            numbers = {site.name(cell): number for number, box in enumerate(self.regions) for cell in box}
            for usual, box in enumerate(default_boxes(site.size)):
                for cell in box:
                    if (number := numbers.get(str(cell))) != usual:
                        rows[cell.row - 1][cell.col - 1]["region"] = number
        for cell, color in (dict.fromkeys(puzzle.grid.holes, _HOLE) | shading).items():
            at(cell)["c"] = color
        for cell, digits in self.declared.candidates.items():
            at(cell).update(givenPencilMarks=digits, centerPencilMarks=digits)
        if pencil := puzzle.pencil:
            for key, marks in (("centerPencilMarks", pencil.center), ("cornerPencilMarks", pencil.corner)):
                for cell, texts in marks.items():
                    at(cell)[key] = [metadata.digit_in(text) or text for text in texts]
            for cell, digit in pencil.digits.items():
                at(cell)["value"] = digit or "0"
        for cell, digit in puzzle.givens.items():
            # The number 0 would mean an empty cell.
            at(cell).update(value=digit or "0", given=True)
        kept = _as_dict(self.extras.get("cells"))
        for cell in puzzle.grid.cells if kept else ():
            at(cell).update(_as_dict(kept.get(str(cell))) | at(cell))
        return rows

    def _fog(self, document: dict[str, Any]) -> None:
        fog = self.puzzle.fog
        if fog is None:
            return
        if fog.lit:
            document["foglight"] = self.site.names(fog.lit)
        else:
            self._add_metadata_cage(document, "foglight: r0c0")
        if fog.triggers is not None:
            document["triggereffect"] = [
                {
                    "trigger": {"type": "cellvalue", "cell": metadata.references(trigger.cells)},
                    "effect": {"type": "foglight", "cells": metadata.references(trigger.clears)},
                }
                for trigger in fog.triggers
            ]
        self._add_loss(
            "fog", "f-puzzles has no fog and shows every clue at once; the fog is kept for SudokuPad"
        )

    def _solution(self, document: dict[str, Any]) -> None:
        solution, site = self.puzzle.solution, self.site
        if solution is None:
            return
        cells, empty = self.puzzle.grid.cells, empty_cells(solution)
        items: list[int | str] = [UNCHECKED] * site.size**2
        if empty or len(cells) != len(items):
            items = [EMPTY] * len(items)
            for cell in cells:
                if str(cell) not in empty:
                    items[(cell.row - 1 + site.top) * site.size + cell.col - 1 + site.left] = UNCHECKED
        for table in (solution.symbols, solution.digits):
            for r, row in enumerate(table or (), site.top):
                for index, entry in enumerate(row, r * site.size + site.left):
                    if entry is not None:
                        items[index] = entry
        if solution.digits or solution.symbols:
            document["solution"] = items
        if layers := unchecked_layers(self.puzzle):
            self._add_loss(
                "answer-check", f"f-puzzles stores only digits, not the answer's {' or '.join(layers)}"
            )

    def _restore_extras(self, document: dict[str, Any]) -> None:
        extras = self.extras
        if self.metadata:
            document["metadata"] = self.metadata
        if isinstance(negative := extras.get("negative"), list):
            document["negative"] = document.get("negative", []) + negative
        settings = ("highlightConflicts", "_disabledlogic", "_truecandidatesoptions")
        kept = {key.lstrip("_"): extras[key] for key in settings if key in extras} | _as_dict(
            extras.get("keys")
        )
        document |= {key: value for key, value in kept.items() if key not in document}


def _symbol_givens(shapes: list[Shape]) -> Iterator[Cell]:
    return (cell_at(shape.center) for shape in shapes if isinstance(shape, Text) and shape.given)
