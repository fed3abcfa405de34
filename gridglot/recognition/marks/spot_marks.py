"""The marks that the shapes and texts at one point make: in a cell, on an edge or on a corner."""

from dataclasses import dataclass, field

from gridglot.recognition.marks.geometry import is_blank, turned
from gridglot.rules.looks import is_diamond
from gridglot.schema import Cell, Ellipse, Mark, Rectangle, Shape, Text
from gridglot.schema.cells import Offset
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.marks import MarkKind
from gridglot.schema.shapes import is_round

_SIGNS: dict[str, Offset] = {
    **dict.fromkeys("<‹＜˂❮", (0, -1)),
    **dict.fromkeys(">›＞˃❯", (0, 1)),
    **dict.fromkeys("^∧⋀˄Λʌ︿", (-1, 0)),
    **dict.fromkeys("∨⋁˅﹀", (1, 0)),
}
_WIDEST_BAR = 0.6  # as a share of its length
Area = Ellipse | Rectangle


@dataclass(slots=True)
class Spot:
    """Everything that is drawn at one point."""

    areas: list[Area] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def label(self) -> str:
        if len(self.texts) < 2:
            return self.texts[0].text.strip() if self.texts else ""
        texts = sorted(self.texts, key=lambda text: (round(text.center[1], 1), text.center[0]))
        return " ".join(text.text.strip() for text in texts)


def form_of(area: Area) -> MarkKind:
    if is_round(area):
        return "circle"
    return "diamond" if is_diamond(area) else "square"


def inequality(cells: tuple[Cell, ...], way: Offset, shapes: tuple[Shape, ...]) -> Mark | None:
    if len(cells) != 2:
        return None
    larger_first = next((pair for pair in (cells, cells[::-1]) if pair[0].shifted(way) == pair[1]), None)
    return Mark("inequality", larger_first, shapes) if larger_first else None


def _in_cell(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    alike: dict[object, Mark] = {}
    for area in spot.areas:
        mark = Mark(form_of(area), cells, (), area.fill or WHITE, area.stroke)
        # Each line or arrow that meets a circle may draw it again.
        fill = None if is_blank(mark.color) else mark.color
        alike.setdefault((mark.kind, fill, mark.outline), mark).shapes += (area,)
    marks = list(alike.values())
    if spot.texts and marks:
        marks[-1].label, marks[-1].shapes = spot.label(), (*marks[-1].shapes, *spot.texts)
    elif spot.texts:
        marks.append(Mark("cell-text", cells, tuple(spot.texts), spot.texts[0].color, label=spot.label()))
    return marks


def _on_edge(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    shapes, label = (*spot.areas, *spot.texts), spot.label()
    angle = spot.texts[0].angle if spot.texts else 0
    way = _SIGNS.get(label) or ((1, 0) if label == "v" or (label == "V" and angle) else None)
    if way and (sign := inequality(cells, turned(way, angle), shapes)):
        return [sign]
    if not spot.areas or (label.isalpha() and all(is_blank(area.fill) for area in spot.areas)):
        return [Mark("letter", cells, shapes, spot.texts[0].color, label=label)]
    # Rings may lie over or under a dot. The smallest filled shape gives the fill, the largest the rim.
    areas = sorted(spot.areas, key=lambda area: (-area.width, area.order))
    fill = next((area.fill for area in reversed(areas) if area.fill), WHITE)
    rims = [rim for area in areas if (rim := area.stroke or area.fill) and rim != fill]
    rim = next((rim for rim in rims if rim != BLACK), rims[0] if rims else None)
    short, long = sorted((areas[0].width, areas[0].height))
    kind: MarkKind = "bar" if short < _WIDEST_BAR * long and not label else "dot"
    return [Mark(kind, cells, shapes, fill, rim, label, frame=form_of(areas[0]))]


def _on_corner(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    shapes = (*spot.areas, *spot.texts)
    round_only = all(form_of(area) == "circle" for area in spot.areas)
    fill, rim = (spot.areas[-1].fill, spot.areas[-1].stroke) if spot.areas else (None, None)
    return [Mark("quadruple" if round_only else "other", cells, shapes, fill or WHITE, rim, spot.label())]


_READERS = {1: _in_cell, 2: _on_edge, 4: _on_corner}


def marks_at(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    """`cells` are the one, two or four that touch the spot."""
    return _READERS[len(cells)](cells, spot)
