"""A SudokuPad link or document as a puzzle."""

import re
from collections import Counter
from functools import lru_cache
from itertools import compress
from typing import Any

from pydantic import ValidationError

from gridglot.converters.sudokupad.answer import fitted, read_answer, zero_is_ten
from gridglot.converters.sudokupad.canvas import PLAY_AREA, CellBlock, playing_area, with_margin_lines
from gridglot.converters.sudokupad.fog import FOGGED_MARGIN, is_fog_effect, take_fog
from gridglot.converters.sudokupad.reading.rules import GLOBALS, Group, RuleReader
from gridglot.converters.sudokupad.reading.shapes import ShapeReader
from gridglot.converters.sudokupad.style import GIVEN_SIZE, GRID_SETTINGS, OUR_ID, TOOL
from gridglot.converters.sudokupad.values import UNREADABLE, cells_in, words
from gridglot.formats.sudokupad import Decoded, SudokuPadDocument, decode, metadata_of
from gridglot.formats.sudokupad.document import malformed, without_markup
from gridglot.schema import Cell, Grid, Loss, Pencil, Puzzle, Shape, Solution, Text, Unexplained
from gridglot.schema.cells import shared_cell
from gridglot.schema.errors import excerpt, first_fault
from gridglot.schema.grid import default_boxes

_KNOWN_KEYS = frozenset((*SudokuPadDocument.__annotations__, "cellSize"))
_HARMLESS_KEYS = frozenset(("videos", "duration"))
_READ_METADATA = frozenset(
    ("title", "author", "rules", "solution", "msgcorrect", "antiknight", "antiking", "norowcol", "source")
)
_MAY_HOLD_RULES = {"bgimage": "a background image", "grids": "rules for parts of the board"}
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,3}")
_PENCIL_SIZE = 0.28
_LARGEST_EXACT_FLOAT = 2**53
_ABOVE_ALL = 2_000_000


def read(content: str | dict[str, Any]) -> Puzzle:
    decoded = decode(content)
    lines = next((style for name, style in GRID_SETTINGS.items() if decoded.settings.get(name)), "solid")
    if decoded.document is None:
        from gridglot.converters import fpuzzles  # loaded only for the links that need it

        puzzle = fpuzzles.read("https://www.f-puzzles.com/?load=" + decoded.fpuzzles)
        if lines != "solid":
            puzzle = puzzle.model_copy(update={"grid": puzzle.grid.model_copy(update={"lines": lines})})
        return _with_link_data(puzzle, decoded)
    reading = _SudokuPadReader(decoded.document)
    try:
        return _with_link_data(reading.puzzle(lines), decoded)
    except ValidationError as error:
        raise malformed(first_fault(error)) from None
    except UNREADABLE:
        raise malformed(f"its {reading.stage} cannot be read") from None


def _with_link_data(puzzle: Puzzle, decoded: Decoded) -> Puzzle:
    changes: dict[str, Any] = {}
    if settings := {name: on for name, on in decoded.settings.items() if name not in GRID_SETTINGS}:
        extras = puzzle.extras or {}
        changes["extras"] = extras | {TOOL: extras.get(TOOL, {}) | {"settings": settings}}
    if decoded.left_out:
        listed = ", ".join(
            f"#puzzle{n} {excerpt(title, 30)}".strip() for n, title in decoded.left_out.items()
        )
        message = f"the link is a pack, and these puzzles are left out: {excerpt(listed, 400)}"
        changes["losses"] = (*puzzle.losses, Loss(code="extra", place="pack", message=message))
    return puzzle.model_copy(update=changes) if changes else puzzle


class _SudokuPadReader:
    """One document being read. `stage` names the part in hand, for the message if it is malformed."""

    def __init__(self, document: SudokuPadDocument) -> None:
        self.document = document
        self.metadata = metadata_of(document)
        self.stage = "metadata"
        self.losses: list[Loss] = []
        self.unexplained: list[Unexplained] = []

    def puzzle(self, lines: Any) -> Puzzle:
        document = self.document
        title, author, rules_text, message = map(self._text, ("title", "author", "rules", "msgcorrect"))
        whole = CellBlock(0, 0, len(document["cells"]), max(map(len, document["cells"])))
        answer = fitted(self._answer(), whole.rows * whole.cols)
        self.stage = "regions"
        regions = _regions(document.get("regions", []), whole)
        area, holes = self._marked_area(whole) or (playing_area(whole, regions, answer), [])
        if area.top or area.left:
            regions = [frozenset(c.shifted((-area.top, -area.left)) for c in region) for region in regions]
        # Our links draw the lines of a grid with holes, and the dots of any grid, themselves.
        drawn = {str(line["role"]): line for line in document.get("lines", ()) if "role" in line}
        if "gridlines" in drawn:
            lines = "dashed" if "stroke-dasharray" in drawn["gridlines"] else "solid"
        grid = Grid(rows=area.rows, cols=area.cols, holes=tuple(holes), lines=lines)
        canvas = CellBlock(-area.top, -area.left, whole.rows, whole.cols)
        self.stage = "fog"
        fog = take_fog(document, whole, area)
        found = self._rules_and_shapes(grid, area, regions)
        drawing = found.drawing
        if area != whole and "gridlines" not in drawn:
            drawing = with_margin_lines(drawing, canvas, grid)
        self.stage = "cells"
        tens = zero_is_ten(rules_text)
        givens, pencil = self._entries(grid, canvas, drawing, tens=tens)
        solution = self._solution(answer, canvas, grid, tens=tens)
        extras = self._extras(canvas if area != whole else None)
        if fog and (unlit := sorted(set(canvas.cells()).difference(grid.cells, grid.holes, fog.lit))):
            extras[FOGGED_MARGIN] = list(map(str, unlit))
        return Puzzle(
            title=title,
            author=author,
            rules_text=rules_text,
            success_message=without_markup(message),
            grid=grid.model_copy(update={"frame": found.framed, "dots": "griddots" in drawn}),
            givens=givens,
            rules=tuple(found.rules),
            drawing=tuple(drawing),
            solution=solution,
            fog=fog,
            pencil=pencil,
            unexplained=tuple(self.unexplained),
            losses=tuple(self.losses),
            extras={TOOL: extras} if extras else None,
        )

    def _text(self, name: str) -> str:
        value = self.metadata.get(name)
        text = "\n".join(map(words, value)) if isinstance(value, list) else words(value)
        # The app shows a typed-out \n as a line break, but not in the heading.
        return (text if name in ("title", "author") else text.replace("\\n", "\n")).strip()

    def _answer(self) -> str:
        answer = self.metadata.get("solution")
        if isinstance(answer, float) and answer > _LARGEST_EXACT_FLOAT:
            message = "the answer is left out: it was saved as a rounded number, and its last digits are gone"
            self.losses.append(Loss(code="answer-check", message=message))
            return ""
        return words(answer)

    def _marked_area(self, whole: CellBlock) -> tuple[CellBlock, list[Cell]] | None:
        """The playing grid and its holes, if the document marks them."""
        for cage in self.document.get("cages", ()):
            corners = cells_in(cage.get("cells")) if cage.get("type") == PLAY_AREA else []
            if corners and all(map(whole.holds, corners)):
                area = CellBlock.around(corners)
                return area, cells_in(cage.get("holes"), area.top, area.left)
        return None

    def _rules_and_shapes(self, grid: Grid, area: CellBlock, regions: list[Group]) -> RuleReader:
        document, metadata = self.document, self.metadata
        # Sudoku Maker's first links name no source, and the app fades even their see-through fills.
        early = str(document.get("id")).startswith("sxsm_") and "source" not in metadata
        shapes = ShapeReader(area.top, area.left, fades_all=early)
        shapes.read(document)
        found = RuleReader(grid, area, shapes.shapes, latin=metadata.get("norowcol") is not True)
        found.read_regions(regions)
        for cage in document.get("cages", ()):
            try:
                if cage.get("cells"):
                    found.read_cage(cage)
            except UNREADABLE:
                shapes.unreadable["cages"] += 1
        found.name_hidden_groups()
        self.stage = "global rules"
        flags = [
            name for name in ("antiknight", "antiking") if metadata.get(name) not in (None, "false", 0, "")
        ]
        for name in dict.fromkeys((*flags, *map(words, filter(None, document.get("global", ()))))):
            if name in GLOBALS:
                found.read_flag(name)
            else:
                self._add_unexplained(f"the global rule {excerpt(name)!r}", lost=True)
        if found.outside_groups:
            self._add_unexplained(
                f"{len(found.outside_groups)} hidden cages that reach outside the grid", lost=True
            )
        if not all(map(is_fog_effect, filter(None, document.get("triggereffect", ())))):
            self._add_unexplained("an effect other than lifting fog", lost=True)
        self._report_unreadable(shapes.unreadable)
        return found

    def _report_unreadable(self, counts: Counter[str]) -> None:
        for key, count in counts.items():
            what = f"{count} of the document's {key} could not be read"
            self.losses.append(Loss(code="shape-dropped", place=key, message=what))
            self.unexplained.append(Unexplained(kind="data", text=what, why="it may be a clue"))

    def _add_unexplained(self, what: str, *, lost: bool = False) -> None:
        self.unexplained.append(Unexplained(kind="data", text=what, why="it may be a rule"))
        if lost:
            self.losses.append(Loss(code="extra", message=f"gridglot cannot use {what}, which may be a rule"))

    def _entries(
        self, grid: Grid, canvas: CellBlock, drawing: list[Shape], *, tens: bool
    ) -> tuple[dict[Cell, int], Pencil | None]:
        """The givens and pencil marks. Letters, and whatever stands in the margin, join the drawing."""
        givens: dict[Cell, int] = {}
        marks: dict[str, dict[Cell, tuple[str, ...]]] = {"centremarks": {}, "pencilMarks": {}}
        for row, entries in enumerate(self.document["cells"], canvas.top + 1):
            for col, entry in compress(enumerate(entries, canvas.left + 1), entries):
                if not isinstance(entry, dict):
                    raise malformed('each entry of "cells" should be an object such as {"value": 5}')
                cell, value = shared_cell(row, col), ",".join(_signs(entry.get("value")))
                if cell in grid and _NUMBER.fullmatch(value):
                    givens[cell] = 10 if tens and value == "0" else int(value)
                elif value:
                    drawing.append(_cell_text(cell, value, given=cell in grid))
                for key, written in marks.items():
                    if key not in entry or not (signs := _signs(entry[key])):
                        continue
                    if cell in grid:
                        written[cell] = signs
                    elif not value:
                        at = cell.center if key == "centremarks" else (col - 0.75, row - 0.75)
                        drawing.append(
                            Text(center=at, text="".join(signs), size=_PENCIL_SIZE, order=_ABOVE_ALL)
                        )
        center, corner = marks.values()
        return givens, Pencil(center=center, corner=corner) if center or corner else None

    def _solution(self, answer: str, canvas: CellBlock, grid: Grid, *, tens: bool) -> Solution | None:
        if not answer.strip("?"):
            return None
        solution = read_answer(answer, canvas, grid, tens=tens)
        if solution is None:
            message = (
                f"the answer is left out: it has {len(answer)} entries for {canvas.rows * canvas.cols} cells"
            )
            self.losses.append(Loss(code="answer-check", message=message))
        return solution

    def _extras(self, canvas: CellBlock | None) -> dict[str, Any]:
        document, metadata = self.document, self.metadata
        extras: dict[str, Any] = {
            k: v for k, v in document.items() if k not in _KNOWN_KEYS and v not in ([], {})
        }
        for key in sorted(extras.keys() - _HARMLESS_KEYS):
            self._add_unexplained(f"the unknown key {excerpt(key)!r}")
        if rest := {name: value for name, value in metadata.items() if name not in _READ_METADATA}:
            extras["metadata"] = rest
        for name, what in _MAY_HOLD_RULES.items():
            if rest.get(name):
                self._add_unexplained(what)
        hints = {
            "_id": document.get("id"),
            "_source": metadata.get("source"),
            "_canvas": canvas and list(canvas),
        }
        if str(hints["_id"]).startswith(OUR_ID):
            del hints["_id"]
        if hints["_source"] == "gridglot":
            del hints["_source"]
        return extras | {name: hint for name, hint in hints.items() if hint}


def _regions(listed: list[Any], whole: CellBlock) -> list[Group]:
    """The usual boxes are told by one comparison, which is much quicker than reading their cells."""
    spellings, boxes = _spelled_boxes(whole.rows)
    found = (
        boxes[spellings.index(each)] if each in spellings else frozenset(cells_in(each)) for each in listed
    )
    return list(dict.fromkeys(filter(None, found)))


@lru_cache(maxsize=8)
def _spelled_boxes(side: int) -> tuple[list[list[list[int]]], list[Group]]:
    boxes = default_boxes(side)
    return list(map(CellBlock(0, 0, side, side).places, boxes)), list(map(frozenset, boxes))


def _signs(entry: Any) -> tuple[str, ...]:
    """What a cell's value or list of marks shows."""
    if entry is None:
        return ()
    if type(entry) is int:
        return (str(entry),)
    signs = (words(sign).strip() for sign in (entry if isinstance(entry, list) else [entry]) if sign != {})
    return tuple(filter(None, signs))


def _cell_text(cell: Cell, value: str, *, given: bool) -> Text:
    """The app shows a cell's letters as capitals."""
    extras: Any = None if given else {TOOL: {"cellValue": True}}
    return Text(
        center=cell.center, text=value.upper(), size=GIVEN_SIZE, given=given, order=_ABOVE_ALL, extras=extras
    )
