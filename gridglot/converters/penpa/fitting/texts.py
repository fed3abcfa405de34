"""Texts as Penpa+'s numbers."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist, log

from gridglot.converters.common.colors import is_white
from gridglot.converters.common.text_size import ALIGN_SHIFTS, text_width, visible
from gridglot.converters.penpa.fitting.canvas import TOO_FAR, Canvas, custom_color, nearest_points, snap
from gridglot.converters.penpa.fitting.colors import area_style, is_dark, text_style
from gridglot.converters.penpa.fitting.signs import RESIZED
from gridglot.converters.penpa.geometry import angle_between
from gridglot.converters.penpa.shapes.builder import polar
from gridglot.converters.penpa.shapes.numbers import LONG_INDENT
from gridglot.converters.penpa.shapes.symbols import INEQUALITIES
from gridglot.converters.penpa.styles import (
    BLACK_TEXT,
    FONTS,
    HOLLOW_TEXT,
    LONG,
    ON_BLACK,
    ON_CIRCLE,
    ON_WHITE,
    SMALL,
    TAPA,
    TEXT_ANGLES,
    WHITE_TEXT,
)
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import is_center, is_edge, is_vertex
from gridglot.schema import Ellipse, Point, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE

_SIGNS = {sign: index for index, sign in enumerate(INEQUALITIES)} | {"^": 1, "˄": 1, "˅": 3, "⋀": 1, "⋁": 3}
_LINE_HEIGHT = 1.15
_LEAST_LINE_SPACING = 0.3  # any closer, and two lines would take one point
_SAME_ANGLE = 10

# Texts on a circle.
_MOST_ON_DISC = 9
_NEAR_CORNER = 0.33
_OFF_CENTER = 0.1
_SAME_RADIUS = 0.07
_ROW_HEIGHT = 0.125
_MOST_QUADRUPLE_DIGITS = 4
_QUADRUPLE_FONT = 0.45
_SMALLEST_QUADRUPLE, _LARGEST_QUADRUPLE = 0.22, 0.42  # radii

# Font sizes are compared by the logarithm of their ratio.
_SIMILAR_FONT, _SIMILAR_DISC_FONT = 0.45, 0.4
_SQUEEZE_COST, _LONG_TEXT_COST = 1.5, 0.5
_CAPTION_COST, _LONGEST_CLUE = 0.1, 4
_MOST_SQUEEZE = 1.5
_OVERGROWN = 1.8


class TextFitter:
    """Fits a drawing's texts. The circles that became their discs, and those texts, are in `merged`."""

    def __init__(self, canvas: Canvas, shapes: Sequence[Shape]) -> None:
        self.canvas = canvas
        self.merged: set[Shape] = set()
        near: dict[Point, list[Text]] = defaultdict(list)
        for shape in shapes:
            if isinstance(shape, Text) and shape.text.strip():
                near[snap(shape.center)].append(shape)
                x, y = shape.center
                if not is_vertex(snap(shape.center)) and dist((x, y), (round(x), round(y))) < _NEAR_CORNER:
                    near[round(x), round(y)].append(shape)
        for shape in shapes if near else ():
            if isinstance(shape, Ellipse) and shape.level == "overlay" and snap(shape.center) in near:
                texts = [text for text in near[snap(shape.center)][:_MOST_ON_DISC] if text not in self.merged]
                if texts and self._fit_on_disc(shape, texts):
                    self.merged.update((shape, *texts))

    def _fit_on_disc(self, disc: Ellipse, texts: list[Text]) -> bool:
        look, at, radius = area_style(disc, self.canvas.pixel), snap(disc.center), disc.width / 2
        ink = texts[0].color
        if is_white(look.fill) and is_dark(ink) and (not look.rim or is_dark(look.rim)):
            style = ON_CIRCLE if look.rim else ON_WHITE
        elif is_dark(look.fill) and is_white(ink) and (not look.rim or is_dark(look.rim)):
            style = ON_BLACK
        else:
            return False
        if (
            dist(at, disc.center) > _OFF_CENTER
            or abs(disc.width - disc.height) > _OFF_CENTER
            or any(t.angle for t in texts)
        ):
            return False
        in_order = sorted(texts, key=lambda text: (round(text.center[1] / _ROW_HEIGHT), text.center[0]))
        words = [word for text in in_order for word in text.text.split()]
        is_list = (
            len(words) <= _MOST_QUADRUPLE_DIGITS
            and all(len(word) == 1 for word in words)
            and texts[0].size < _QUADRUPLE_FONT
        )
        if (
            is_list
            and is_vertex(at)
            and _SMALLEST_QUADRUPLE <= radius <= _LARGEST_QUADRUPLE
            and not self.canvas.at("number", at)
        ):
            return self.canvas.add(Element("number", (at,), ("".join(words), style, TAPA, "")))
        kind = min(("1", "10", "6", "5"), key=lambda kind: abs(FONTS[kind].disc - radius))
        font = FONTS[kind]
        fits = (
            abs(font.disc - radius) <= _SAME_RADIUS
            and abs(log(font.size / (texts[0].size or 1))) < _SIMILAR_DISC_FONT
        )
        if len(texts) > 1 or len(words) > 1 or not fits or text_width(words[0], font.size) > 2 * font.disc:
            return False
        return self.canvas.add(
            Element("number", (at,), (words[0], style, kind, ""), spare=self._blocks(at, kind))
        )

    def _blocks(self, at: Point, kind: str) -> bool:
        """Whether a number in the first slot would stand in the way of the solver's digit."""
        return kind in ("1", "10") and is_center(at) and cell_at(at) in self.canvas.grid

    def fit(self, text: Text) -> None:
        canvas, words = self.canvas, text.text.strip()
        if not words or not text.size:
            return
        at = snap(text.center)
        if text.given and is_center(at) and not canvas.at("number", at):
            canvas.add(Element("number", (at,), (" ".join(words.split()), BLACK_TEXT, "1", "")))
        elif words in _SIGNS and is_edge(at) and text.angle % 90 == 0:
            variant = (_SIGNS[words] + int(text.angle // 90)) % 4 + 1
            canvas.place(
                text,
                Element(
                    "symbol", (text.center,), (variant, "inequality", 2), custom_color(text.color, BLACK)
                ),
            )
        else:
            lines = text.text.split("\n")
            for number, line in enumerate(lines):
                drop = (number - (len(lines) - 1) / 2) * max(text.size * _LINE_HEIGHT, _LEAST_LINE_SPACING)
                if line.strip():
                    self._fit_line(text, line, polar(drop, text.angle + 90, text.center))

    def _fit_line(self, text: Text, line: str, origin: Point) -> None:
        canvas, words = self.canvas, line.strip()
        width = text_width(words, text.size)
        shift = ALIGN_SHIFTS[text.align] * width
        center = polar(shift, text.angle, origin) if shift else origin
        direction = (
            min(TEXT_ANGLES, key=lambda name: angle_between(TEXT_ANGLES[name], text.angle))
            if text.angle
            else ""
        )
        if angle_between(TEXT_ANGLES[direction], text.angle) > _SAME_ANGLE:
            canvas.changed(text, "turned to the nearest angle that Penpa+ has")
        kind = self._font(words, text.size, snap(center))
        if kind == LONG:
            length = text_width(words, FONTS[LONG].size)
            start = polar(-(width if text.align == "left" else length) / 2, text.angle, center)
            canvas.extent += [start, polar(length, text.angle, start)]
            center = polar(LONG_INDENT, text.angle, start)
        if not all(map(canvas.reaches, nearest_points(center))):
            canvas.drop(text, TOO_FAR)
            return
        if kind == LONG and FONTS[kind].size > _OVERGROWN * text.size:
            canvas.spoiled(text, "much larger and may cover clues, since Penpa+ has one size for long text")
        elif (
            abs(log(FONTS[kind].size / text.size)) > _SIMILAR_FONT
            or text_width(words, FONTS[kind].size) > _MOST_SQUEEZE * FONTS[kind].room
        ):
            canvas.changed(text, RESIZED)
        style = text_style(canvas, text, text.color)
        if style == WHITE_TEXT and is_dark(text.halo):
            style = HOLLOW_TEXT
        elif style == BLACK_TEXT and text.halo == WHITE and is_edge(snap(center)) and kind in ("5", "6"):
            style = ON_WHITE
        layer = "numberS" if kind == SMALL else "number"
        value = (words, style, kind, direction)
        canvas.place(text, Element(layer, (center,), value, spare=self._blocks(snap(center), kind)))

    def _font(self, words: str, size: float, at: Point) -> str:
        # Outside the grid, a text that runs on covers nothing.
        is_caption = len(visible(words)) > _LONGEST_CLUE and cell_at(at) not in self.canvas.grid
        long_cost = _CAPTION_COST if is_caption else _LONG_TEXT_COST

        def misfit(kind: str) -> float:
            font = FONTS[kind]
            squeeze = max(1, text_width(words, font.size) / font.room)
            cost = abs(log(font.size / size)) + _SQUEEZE_COST * log(squeeze)
            return cost + long_cost if kind == LONG else cost

        kinds = ["6", "5", LONG]
        beside = self.canvas.at("symbol", at)
        if not (beside and beside.value[1] == "arrow_eight" and len(words) > 1):
            kinds += ["1", "10"]  # large digits would touch the arrow
        if (at[0] % 0.5 or at[1] % 0.5) and not self.canvas.at("numberS", at):
            kinds.append(SMALL)
        return min(kinds, key=misfit)
