"""Cosmetics that show a constraint and are tagged with its name.

The plain site does not draw userscript constraints, so each needs tagged cosmetics. One of the site's own
constraints has them only to keep the setter's colour.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridglot.converters.common.lines import cells_on_line, is_line
from gridglot.rules.houses import Diagonal
from gridglot.schema import CageOutline, Cell, CellFill, Grid, Path, Polygon, Rule, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.limits import check_shape_count


class TaggedStyle(NamedTuple):
    tag: str
    # The usual colour first, then those of older scripts and of the constraint's other parts.
    colors: tuple[str, ...] = ()
    width: float = 0.15625


DUTCH = TaggedStyle("Dutch Whispers", ("#ff9a00",), 0.1875)
FRAMES = {"x-sum": "\u25ef", "skyscraper": "\u25af"}
# By the rule's kind.
TAGGED_STYLES = {
    "renban": TaggedStyle("Renban", ("#f067f0", "#c060c0"), 0.25),
    "whisper": TaggedStyle("German Whispers", ("#67f067", "#60c060", "#ff9a00"), 0.1875),
    "region-sum": TaggedStyle("Region Sum Line", ("#2ecbff",)),
    "entropic": TaggedStyle("Entropic Line", ("#ffccaa",)),
    "modular": TaggedStyle("Modular Line", ("#33bbbb",)),
    "zipper": TaggedStyle("Zipper Line", ("#cdb1ec",)),
    "nabner": TaggedStyle("Nabner", ("#c9c883",), 0.25),
    "double-arrow": TaggedStyle("Double Arrow", ("#c54b8b",), 0.15),
    "slow-thermo": TaggedStyle("Slow Thermometer", ("#6495ed",), 0.3),
    "lockout": TaggedStyle("Lockout", ("#aabeef", "#e7e6ff"), 0.2),
    "row-indexer": TaggedStyle("Row Indexer", ("#7cc77c",)),
    "column-indexer": TaggedStyle("Column Indexer", ("#c77c7c",)),
    "box-indexer": TaggedStyle("Box Indexer", ("#7c7cc7",)),
    "x-sum": TaggedStyle("X Sum", (BLACK,)),
    "skyscraper": TaggedStyle("Skyscraper", (BLACK,)),
    "thermo": TaggedStyle("Thermometer"),
    "palindrome": TaggedStyle("Palindrome"),
    "between": TaggedStyle("Between Line"),
    "arrow": TaggedStyle("Arrow"),
    "killer": TaggedStyle("Killer Cage"),
    "odd": TaggedStyle("Odd"),
    "even": TaggedStyle("Even"),
    "minimum": TaggedStyle("Minimum"),
    "maximum": TaggedStyle("Maximum"),
    "extra-region": TaggedStyle("Extra Region"),
    "clone": TaggedStyle("Clone"),
    "diagonal": TaggedStyle("Diagonal"),
    "boxes": TaggedStyle("Regions"),
}
_UNNAMED = "isNewConstraint"
_KINDS = {style.tag: (kind,) for kind, style in TAGGED_STYLES.items()} | {
    "Whispers": ("whisper",),
    DUTCH.tag: ("whisper",),
    _UNNAMED: tuple(kind for kind, style in TAGGED_STYLES.items() if style.colors),
}


def tag_of(entry: Mapping[str, Any]) -> str:
    """The name of the constraint that a cosmetic shows; empty if it is only a drawing."""
    if entry.get("isLLConstraint"):
        return "Lockout"
    return entry.get("fromConstraint") or (_UNNAMED if entry.get(_UNNAMED) else "")


def cells_under(shape: Shape) -> set[Cell]:
    if isinstance(shape, Path) and is_line(shape):
        return cells_on_line(shape.points)
    if isinstance(shape, Path | Polygon):
        return set(map(cell_at, shape.points))
    if isinstance(shape, CageOutline):
        return set(shape.cells)
    return {shape.cell if isinstance(shape, CellFill) else cell_at(shape.center)}


def main_color(shape: Shape) -> str | None:
    """The colour that a player would name: a white shape goes by its rim."""
    if isinstance(shape, Path | Text | CageOutline | CellFill):
        return shape.color
    return shape.fill if shape.fill not in (None, WHITE) else shape.stroke or shape.fill


def attach(rules: list[Rule], tagged: Mapping[str, list[Shape]], grid: Grid) -> list[Shape]:
    """Gives each rule its tagged shapes, unless they are the usual ones. Returns those of no rule."""
    looks: dict[int, list[Shape]] = defaultdict(list)
    unattached, looked_at = [], 0
    for tag, shapes in tagged.items():
        kinds = _KINDS.get(tag, ())
        rule_cells = {index: _cells_of(rule, grid) for index, rule in enumerate(rules) if rule.kind in kinds}
        through: dict[Cell, list[int]] = defaultdict(list)
        for index, cells in rule_cells.items():
            for cell in cells:
                through[cell].append(index)
        for shape in shapes:
            under = cells_under(shape)
            near = sorted(
                rule_cells if kinds == ("boxes",) else {i for cell in under for i in through.get(cell, ())}
            )
            check_shape_count(looked_at := looked_at + len(near))
            owners = near if len(under) == 1 or kinds == ("boxes",) else _owners(under, near, rule_cells)
            if not owners:
                unattached.append(shape)
            for index in owners:
                looks[index].append(shape)
    for index, shapes in looks.items():
        if not _is_usual(rules[index], shapes):
            shapes.sort(key=lambda shape: shape.kind != "path")
            rules[index] = rules[index].model_copy(update={"shapes": tuple(shapes)})
    return unattached


def _cells_of(rule: Rule, grid: Grid) -> set[Cell]:
    if type(rule) is not Diagonal:
        return set(rule.named_cells())
    # A line from corner to corner is known by where it starts or ends.
    return {cell_at(point) for shape in rule.draw(grid) if shape.kind == "path" for point in shape.points}


def _owners(under: set[Cell], near: list[int], rule_cells: Mapping[int, set[Cell]]) -> list[int]:
    exact = [index for index in near if rule_cells[index] == under]
    return exact or [index for index in near if under <= rule_cells[index] or rule_cells[index] <= under]


def _is_usual(rule: Rule, shapes: list[Shape]) -> bool:
    if rule.kind in FRAMES and FRAMES[rule.kind] not in [getattr(shape, "text", "") for shape in shapes]:
        return False
    return all(main_color(shape) in TAGGED_STYLES[rule.kind].colors for shape in shapes)
