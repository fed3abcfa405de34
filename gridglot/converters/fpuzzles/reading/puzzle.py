"""An f-puzzles document to a Puzzle."""

from collections import defaultdict
from typing import Any

from pydantic import ValidationError

from gridglot.converters.fpuzzles import margins, metadata, tagged
from gridglot.converters.fpuzzles.reading import constraints
from gridglot.converters.fpuzzles.reading.cosmetics import CosmeticsReader
from gridglot.formats.fpuzzles import (
    CONSTRAINTS,
    COSMETICS,
    OLD_PALETTE,
    FPuzzlesCell,
    FPuzzlesDocument,
    FPuzzlesItem,
    decode,
)
from gridglot.rules.cells import Candidates
from gridglot.rules.houses import Boxes, Columns, DisjointGroups, Rows
from gridglot.rules.pairs import NegativeRatio, NegativeXV
from gridglot.schema import (
    Cell,
    CellFill,
    Grid,
    Loss,
    Path,
    Pencil,
    Puzzle,
    Rule,
    Shape,
    Solution,
    Text,
    Unexplained,
)
from gridglot.schema.cells import ORTHOGONAL, Cells
from gridglot.schema.colors import WHITE, parse_color
from gridglot.schema.errors import excerpt, invalid_document
from gridglot.schema.grid import default_boxes

TOOL = "fpuzzles"
# Says that the shapes were laid out for the site's way of stacking them, so a writer need not rearrange them.
SITE_STACKING = "_site_stacking"
_READ_KEYS = frozenset(
    {"size", "title", "author", "ruleset", "successMessage", "negative", "solution", "metadata"}
    | {"foglight", "fogofwar", "triggereffect", "disjointgroups", *constraints.SWITCHES}
)
_SOLVER_SWITCHES = ("disabledlogic", "truecandidatesoptions")
_READ_FIELDS = frozenset(FPuzzlesCell.__annotations__)
_SOLVER_FIELDS = frozenset({"highlight", "highlightArray", "candidates", "cArray"})


def read(content: str | dict[str, Any]) -> Puzzle:
    try:
        return _FPuzzlesReader(decode(content)).puzzle()
    except ValidationError as error:
        raise invalid_document("the f-puzzles document", error) from None


class _FPuzzlesReader:
    def __init__(self, document: FPuzzlesDocument) -> None:
        self.document = document
        self.metadata = metadata.take_metadata(document)
        self.canvas_size = len(document.grid)
        margin = margins.crop(document)
        self.grid = Grid(rows=len(document.grid), cols=len(document.grid[0]))
        self.rules: list[Rule] = []
        self.drawing: list[Shape] = []
        self.unexplained: list[Unexplained] = []
        self.losses: list[Loss] = []
        self.extras: dict[str, Any] = {}
        self.givens: dict[Cell, int] = {}
        self.values: dict[Cell, int] = {}
        self.center: dict[Cell, tuple[str, ...]] = {}
        self.corner: dict[Cell, tuple[str, ...]] = {}
        for cell, square in margin:
            self._shading(cell, square)

    def puzzle(self) -> Puzzle:
        heading, grid = self.document.heading, self.grid
        fog = metadata.take_fog(self.document, self.metadata, grid)
        self._houses()
        squares = (square for row in self.document.grid for square in row)
        for cell, square in zip(grid.cells, squares, strict=True):
            if square:
                self._square(cell, square)
        self._constraints()
        self._cosmetics()
        solution = self._solution()
        title, author = self._text("title", heading.get("title")), self._text("author", heading.get("author"))
        rules_text = self._text("rules", heading.get("ruleset"))
        success_message = self._text("msgcorrect", heading.get("successMessage"))
        self._other_keys()
        written = self.values or self.center or self.corner
        return Puzzle(
            title=title,
            author=author,
            rules_text=rules_text,
            success_message=success_message,
            grid=grid,
            givens=self.givens,
            rules=tuple(self.rules),
            drawing=tuple(self.drawing),
            solution=solution,
            fog=fog,
            pencil=Pencil(digits=self.values, center=self.center, corner=self.corner) if written else None,
            unexplained=tuple(dict.fromkeys(self.unexplained)),
            losses=tuple(self.losses),
            extras={TOOL: self.extras} if self.extras else None,
        )

    def _add_unexplained(self, text: str, why: str) -> None:
        self.unexplained.append(Unexplained(kind="data", text=text, why=why))

    def _text(self, name: str, shown: str | None) -> str:
        """A text of the site's. The metadata stands in for a missing one, and is kept if it says otherwise."""
        hidden = self.metadata.get(name)
        hidden = "\n".join(map(str, hidden)) if isinstance(hidden, list) else str(hidden or "")
        if name == "rules" and shown and hidden not in shown:
            shown = f"{shown}\n{hidden}"
        if not shown or hidden in shown:
            self.metadata.pop(name, None)
        return shown or hidden

    def _houses(self) -> None:
        grid, size = self.grid, len(self.grid.digits)
        if self.metadata.pop("norowcol", None) is not True:
            self.rules += Rows(), Columns()
        regions = margins.regions(self.document.grid)
        # Larger regions are boxes only if all are alike, as in puzzles with more digits than a row has cells.
        alike = len(regions) > 1 and len(set(map(len, regions))) == 1
        boxes = tuple(sorted(box for box in regions if alike or len(box) <= size))
        if boxes and boxes != grid.all_rows:
            self.rules.append(Boxes(boxes=boxes))
        if len(boxes) < len(regions) > 1:
            self.drawing += _borders(regions, grid)
        if self.document.heading.get("disjointgroups"):
            self.rules.append(DisjointGroups(by_region=boxes == default_boxes(size) != grid.all_rows))

    def _square(self, cell: Cell, square: FPuzzlesCell) -> None:
        if value := square.get("value"):
            digit = value if isinstance(value, int) else metadata.digit_in(value.strip())
            if digit is not None:
                (self.givens if square.get("given") else self.values)[cell] = digit
            elif square.get("given"):
                self.drawing.append(Text(center=cell.center, text=str(value), size=0.8, given=True))
            else:
                self.center[cell] = (str(value),)
        allowed = square.get("givenPencilMarks") or []
        if allowed:
            hidden = () if cell in self.givens else None
            self.rules.append(Candidates(cell=cell, digits=tuple(sorted(set(allowed))), shapes=hidden))
        if (marks := square.get("centerPencilMarks")) and set(marks) != set(map(str, allowed)):
            self.center[cell] = tuple(marks)
        if marks := square.get("cornerPencilMarks"):
            self.corner[cell] = tuple(marks)
        if "c" in square or "cArray" in square:
            self._shading(cell, square)
        for name in filter(None, (square.get("parity"), square.get("extreme"))):
            if name.lower() in ("odd", "even", *constraints.EXTREMES):
                self.document.lists.setdefault(name.lower(), []).append({"cell": cell})
            else:
                self._add_unexplained(f'the cell constraint "{excerpt(name)}"', "its meaning is not known")
        if not _READ_FIELDS.issuperset(square):
            for key, kept in square.items():
                if kept and key not in _READ_FIELDS:
                    self._keep_field(cell, key, kept)

    def _keep_field(self, cell: Cell, key: str, value: object) -> None:
        self.extras.setdefault("cells", {}).setdefault(str(cell), {})[key] = value
        if key not in _SOLVER_FIELDS:
            self._add_unexplained(f'the cell field "{excerpt(key)}"', "it may be a rule of a userscript")

    def _shading(self, cell: Cell, square: FPuzzlesCell) -> None:
        several = square.get("cArray") or [None]
        stored = square.get("c") or several[0]
        if isinstance(stored, int):
            stored = OLD_PALETTE[stored] if 0 <= stored < len(OLD_PALETTE) else None
        if stored and (color := parse_color(stored)) not in (None, WHITE):
            self.drawing.append(CellFill(cell=cell, color=color, level="background"))
        if len(several) > 1 and cell in self.grid:
            self._keep_field(cell, "cArray", several)

    def _constraints(self) -> None:
        heading, grid = self.document.heading, self.grid
        for key, (kind, fields) in constraints.SWITCHES.items():
            if self.metadata.pop(key, None) or heading.get(key):
                self.rules.append(kind(**fields))
        for key in CONSTRAINTS:
            entries = self.document.lists.get(key)
            for found in constraints.read_entries(key, entries, grid, self.document) if entries else ():
                if found is None:
                    self._add_unexplained(f'a "{key}" entry', "some of its fields are missing or wrong")
                elif not isinstance(found, Rule):
                    self.drawing.append(found)
                elif misfit := found.misfit(grid):
                    self._add_unexplained(f'a "{key}" entry', misfit)
                    self.drawing += found.draw(grid)
                else:
                    self.rules.append(found)
        for name in dict.fromkeys(heading.get("negative") or ()):
            if name == "ratio":
                self.rules.append(NegativeRatio(values=constraints.banned_ratios(self.rules)))
            elif name == "xv":
                self.rules.append(NegativeXV())
            elif name != "foglight":
                self.extras.setdefault("negative", []).append(name)
                self._add_unexplained(
                    f'the negative constraint "{excerpt(name)}"', "its meaning is not known"
                )

    def _cosmetics(self) -> None:
        lists = self.document.lists
        by_tag: dict[str, dict[str, list[FPuzzlesItem]]] = defaultdict(lambda: defaultdict(list))
        for key in COSMETICS:
            for entry in lists.get(key, ()):
                by_tag[tagged.tag_of(entry)][key].append(entry)
        reader = CosmeticsReader(self.canvas_size, lists)
        shapes = {tag: reader.shapes(entries) for tag, entries in by_tag.items()}
        self.drawing += shapes.pop("", [])
        self.drawing += tagged.attach(self.rules, shapes, self.grid)
        if lists.get("circle") or lists.get("rectangle"):
            self.extras[SITE_STACKING] = True

    def _solution(self) -> Solution | None:
        """As SudokuPad chooses it: from the metadata, else from a full grid, else from its own key."""
        grid = self.grid
        entered = self.givens | self.values
        full = [entered[cell] for cell in grid.cells] if len(entered) == len(grid.cells) else None
        if full:
            self.values = {}
        found: list[Solution] = []
        for stored in (self.metadata.pop("solution", None), full, self.document.heading.get("solution")):
            items = metadata.solution_items(stored)
            if len(items) == len(grid.cells):
                found += filter(None, [metadata.read_solution(items, grid)])
            elif items:
                problem = f"the stored solution has {len(items)} entries for {len(grid.cells)} cells"
                self.losses.append(Loss(code="answer-check", message=f"{problem}, and is left out"))
        if any(other != found[0] for other in found[1:]):
            message = "the link holds two different solutions; the one that SudokuPad checks is kept"
            self.losses.append(Loss(code="answer-check", message=message))
        return found[0] if found else None

    def _other_keys(self) -> None:
        for key, value in self.document.heading.items():
            if key == "highlightConflicts":
                self.extras[key] = False
            elif key in _READ_KEYS or not value:
                continue
            elif key in _SOLVER_SWITCHES:
                self.extras[f"_{key}"] = value
            else:
                self.extras.setdefault("keys", {})[key] = value
                self._add_unexplained(f'the key "{excerpt(key)}"', "it may be a rule of a userscript")
        if self.metadata:
            self.extras["metadata"] = self.metadata
        if self.metadata.get("bgimage"):
            self._add_unexplained("a background image", "it may show clues")


def _borders(regions: list[Cells], grid: Grid) -> list[Shape]:
    """The borders of the regions that are too large to be boxes, and so are only a drawing."""
    large = {
        cell: index
        for index, region in enumerate(regions)
        if len(region) > len(grid.digits)
        for cell in region
    }
    edges = [
        (second.col - 1, second.row - 1, second.col - first.col, second.row - first.row)
        for first, second in grid.pairs(ORTHOGONAL)
        if large.get(first) != large.get(second)
    ]
    return [
        Path(points=((x, y), (x + down, y + right)), width=0.06, level="grid") for x, y, right, down in edges
    ]
