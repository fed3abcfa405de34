"""A Sudoku Maker document to a Puzzle."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from gridglot.converters.sudokumaker import places
from gridglot.converters.sudokumaker.reading import fog
from gridglot.converters.sudokumaker.reading.constraints import READERS, ConstraintInput, boxes_in
from gridglot.converters.sudokumaker.styles import MARK_COLORS
from gridglot.formats.sudokumaker import MakerCell, MakerConstraint, MakerDocument, Type, bits, decode
from gridglot.rules import pairs
from gridglot.rules.houses import Columns, Rows
from gridglot.schema import (
    Cell,
    CellFill,
    Grid,
    GridglotError,
    Pair,
    Pencil,
    Puzzle,
    Rule,
    Shape,
    Solution,
    Unexplained,
)
from gridglot.schema.errors import excerpt, invalid_document
from gridglot.schema.limits import check_shape_count

TOOL = "sudokumaker"
# The extra that keeps the setter's own list of constraints, with its names, order and custom code.
SOURCE = "_source"
_READ_ELSEWHERE = (
    Type.GIVENS,
    Type.ROWS_AND_COLUMNS,
    Type.NONCONSECUTIVE,
    Type.FOG_LIGHTS,
    Type.FOG_CLEARING,
)
# The rules that look as they usually do when the app's style is its default one.
_USUAL_LOOK = frozenset(
    {"diagonal", "odd", "even", "maximum", "minimum", "thermo", "killer", "clone", "extra-region", "renban"}
    | {"counting-circles", "palindrome", "between", "region-sum", "entropic", "lockout", "arrow"}
    | {"little-killer", "sandwich"}
)


def read(content: str | dict[str, Any]) -> Puzzle:
    try:
        return _MakerReader(decode(content)).puzzle()
    except ValidationError as error:
        raise invalid_document("the Sudoku Maker document", error, "save it again from the app") from None


class _MakerReader:
    def __init__(self, document: MakerDocument) -> None:
        self.document = document
        digits = tuple(range(document.minDigit, document.maxDigit + 1))
        self.grid = grid = Grid(rows=document.height, cols=document.width, digits=digits)
        if any(document.cells[len(grid.cells) :]):
            raise GridglotError(
                f"the Sudoku Maker document has {len(document.cells)} cells for a grid of {grid.rows} x {grid.cols};"
                " save it again from the app"
            )
        listed = zip(grid.cells, document.cells, strict=False)
        self.cell_data: dict[Cell, MakerCell] = {cell: data for cell, data in listed if data}
        self.zero_is_blank = document.version == "1.0.0"
        self.settings = document.export.get("sudokuPad") or {}
        self.enforced = [entry for entry in document.constraints if not entry.solverIgnored]
        latin = document.type == "sudoku" or any(
            entry.type == Type.ROWS_AND_COLUMNS for entry in self.enforced
        )
        self.rules: list[Rule] = [Rows(), Columns()] if latin else []
        self.drawing: list[Shape] = []
        self.unexplained: list[Unexplained] = []
        self.shape_count = 0

    def puzzle(self) -> Puzzle:
        document, grid = self.document, self.grid
        regions = next((entry.regions for entry in document.constraints if entry.type == Type.REGIONS), [])
        box_of = {cell: number for number, box in enumerate(boxes_in(regions, grid)) for cell in box}
        for constraint in document.constraints:
            self._constraint(ConstraintInput(constraint, grid, box_of, self.zero_is_blank))
        self.rules += self._negatives()
        blank = (None, 0) if self.zero_is_blank else (None,)
        values = {
            cell: s.value
            for cell, s in self.cell_data.items()
            if s.value is not None and s.value not in blank
        }
        givens = {cell: value for cell, value in values.items() if self.cell_data[cell].given}
        solved = len(values) == len(grid.cells) or (
            values and self.settings.get("useIncompleteGridAsSolution")
        )
        extras: dict[str, Any] = {SOURCE: document.source}
        if unshown := self._color_marks():
            extras["colors"] = unshown
        return Puzzle(
            title=document.name,
            author=document.author,
            rules_text=document.comment,
            success_message=document.messages.get("completion") or "",
            grid=grid,
            givens=givens,
            rules=tuple(self.rules),
            drawing=tuple(self.drawing),
            solution=Solution(digits=tuple(tuple(map(values.get, row)) for row in grid.all_rows))
            if solved
            else None,
            fog=fog.read_fog(document.constraints, grid),
            pencil=self._pencil(
                values, {} if solved else {c: v for c, v in values.items() if c not in givens}
            ),
            unexplained=tuple(dict.fromkeys(self.unexplained)),
            extras={TOOL: extras},
        )

    def _add_unexplained(self, text: str, why: str) -> None:
        self.unexplained.append(Unexplained(kind="data", text=text, why=why))

    def _constraint(self, entry: ConstraintInput) -> None:
        data = entry.data
        if data.type == Type.CUSTOM:
            name = excerpt(data.name or str(data.definition.get("name") or "with no name"))
            self._add_unexplained(f'the custom constraint "{name}"', "its code is never run")
        elif data.type in READERS:
            for rule, shapes in READERS[data.type](entry):
                self._add(entry, rule, shapes)
        elif data.type not in _READ_ELSEWHERE:
            self._add_unexplained(
                f"a constraint of type {data.type} {excerpt(data.name)}".strip(), "its meaning is not known"
            )

    def _add(self, entry: ConstraintInput, rule: Rule | None, shapes: list[Shape] | None) -> None:
        self.shape_count += 1 + len(shapes or ())
        check_shape_count(self.shape_count)
        if rule is None and shapes is None:
            self._add_unexplained("a symbol of an unknown kind", "it cannot be drawn")
        elif rule is None or entry.data.solverIgnored:
            drawn = rule.look(self.grid) if rule and shapes is None else shapes or ()
            self.drawing += (
                shape.model_copy(update={"order": order})
                for order, shape in enumerate(drawn, len(self.drawing) + 1)
            )
        elif shapes is not None and not (entry.style.is_default and rule.kind in _USUAL_LOOK):
            self.rules.append(rule.model_copy(update={"shapes": tuple(shapes)}))
        else:
            self.rules.append(rule)

    def _negatives(self) -> Iterator[Rule]:
        """A dot of the other colour lifts a negative rule only if its own entry says so."""
        white = _exemptions(
            "ratio", self._edges(Type.DIFFERENCE), self._edges(Type.DIFFERENCE, "overrideNegativeRatios")
        )
        black = _exemptions(
            "difference", self._edges(Type.RATIO), self._edges(Type.RATIO, "overrideNegativeDifferences")
        )
        banned: dict[int, set[int]] = defaultdict(set)
        for entry in self.enforced:
            if entry.type == Type.NONCONSECUTIVE:
                banned[Type.DIFFERENCE].add(1)
            banned[entry.type].update(entry.negative)
        if 1 in banned[Type.DIFFERENCE]:
            yield pairs.Nonconsecutive(**black)
        if differences := sorted(banned[Type.DIFFERENCE] - {1}):
            yield pairs.NegativeDifference(values=tuple(differences), **black)
        if ratios := sorted(banned[Type.RATIO]):
            yield pairs.NegativeRatio(values=tuple(ratios), **white)
        if totals := sorted(banned[Type.XV]):
            yield pairs.NegativeXV(totals=tuple(totals))

    def _edges(self, kind: int, switch: str = "") -> set[Pair]:
        entries: list[MakerConstraint] = [
            e for e in self.enforced if e.type == kind and getattr(e, switch, True)
        ]
        return {places.edge(clue.edge, self.grid) for entry in entries for clue in entry.clues}

    def _color_marks(self) -> dict[str, Any]:
        """Draws the colour marks that players are shown. Returns the others, which are the setter's notes."""
        unshown: dict[str, Any] = {}
        for cell, data in self.cell_data.items():
            marks = bits(data.colors)
            if self.settings.get("showColorMarks") and len(marks) == 1 and 1 <= marks[0] <= len(MARK_COLORS):
                self.drawing.append(CellFill(cell=cell, color=MARK_COLORS[marks[0] - 1], level="background"))
            elif marks:
                unshown[str(cell)] = list(marks)
        if unshown and self.settings.get("showColorMarks"):
            self._add_unexplained("colour marks that cannot be drawn", "players are shown them")
        return unshown

    def _pencil(self, values: dict[Cell, int], digits: dict[Cell, int]) -> Pencil | None:
        """A cell's value hides its marks."""
        center, corner = (
            {
                cell: tuple(map(str, bits(mask)))
                for cell, data in self.cell_data.items()
                if (mask := getattr(data, field)) and cell not in values
            }
            for field in ("candidates", "cornerPencilMarks")
        )
        return Pencil(digits=digits, center=center, corner=corner) if digits or center or corner else None


def _exemptions(own: str, others: set[Pair], lifting: set[Pair]) -> dict[str, Any]:
    """The fields of a negative rule that its own dots lift, and `lifting` among the other dots."""
    return {} if lifting == others else {"lifted_by": (own,), "exempt": tuple(sorted(lifting))}
