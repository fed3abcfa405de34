"""Penpa+'s numbers, which are all its texts, as shapes."""

from gridglot.converters.common.text_size import text_width
from gridglot.converters.penpa.shapes.builder import ShapeBuilder, polar
from gridglot.converters.penpa.styles import (
    ARROWED,
    CANDIDATES,
    DISCS,
    FONTS,
    HOLLOW_TEXT,
    LONG,
    ON_WHITE,
    SMALL,
    TAPA,
    TEXT_ANGLES,
    TEXT_COLORS,
)
from gridglot.formats.penpa.points import is_center, is_edge, is_vertex
from gridglot.schema.colors import BLACK, WHITE

QUADRUPLE_RADIUS = 0.31
LONG_INDENT = 0.2
# The ending of a number with an arrow -> where the arrow points.
ARROW_ENDINGS = {"_0": 270, "_1": 180, "_2": 0, "_3": 90, "_4": 225, "_5": 315, "_6": 135, "_7": 45}
# By the arrow's slope: the middle of the arrow, and of the number beside it.
_ARROW_LAYOUTS = {
    0: ((0, -0.3), (0, 0.1)),
    45: ((0.2, -0.2), (-0.05, 0.1)),
    90: ((0.3, 0), (-0.1, 0)),
    135: ((-0.2, -0.2), (0.05, 0.1)),
}
# By how many characters there are: their size, and their places.
_TAPA_LAYOUTS: dict[int, tuple[float, tuple[tuple[float, float], ...]]] = {
    1: (0.7, ((0, 0),)),
    2: (0.48, ((-0.16, -0.18), (0.18, 0.16))),
    3: (0.45, ((-0.22, -0.17), (0.24, -0.08), (0, 0.27))),
    4: (0.4, ((0, -0.25), (-0.26, 0), (0.26, 0), (0, 0.27))),
}


def draw_disc(out: ShapeBuilder, style: int, kind: str) -> None:
    """What lies behind a number. The app draws it beneath the symbols, and the number above them."""
    if style not in DISCS or kind not in FONTS or kind == LONG or _is_haloed(out, style):
        return
    look = DISCS[style][1]
    if kind == SMALL and style == ON_WHITE:
        out.box(0.38, 0.38, look)
    else:
        out.circle(QUADRUPLE_RADIUS if _is_quadruple(out, style, kind) else FONTS[kind].disc, look)


def _is_haloed(out: ShapeBuilder, style: int) -> bool:
    """On an edge, a rimless white disc only keeps the grid line off the text."""
    return style == ON_WHITE and is_edge(out.at)


def _is_quadruple(out: ShapeBuilder, style: int, kind: str) -> bool:
    return kind == TAPA and style in DISCS and is_vertex(out.at)


def draw_number(out: ShapeBuilder, value: tuple[str, int, str, str], *, given: bool = False) -> None:
    text, style, kind, direction = value
    ink = DISCS[style][0] if style in DISCS else TEXT_COLORS.get(style, BLACK)
    angle = TEXT_ANGLES.get(direction, 0)
    if kind not in FONTS or not text.strip():
        return
    hollow = style == HOLLOW_TEXT
    ink, halo = (WHITE, BLACK) if hollow else (ink, None)
    if _is_quadruple(out, style, kind):
        out.text("\n".join(" ".join(row) for row in (text[:2], text[2:4]) if row), 0.26, ink)
    elif kind == TAPA:
        size, places = _TAPA_LAYOUTS.get(len(text), (0, ()))
        for character, place in zip(text, places, strict=False):
            out.text(character.strip(), size, ink, place, halo=halo)
    elif kind == CANDIDATES and len(text) > 1:
        for index in (n for n in range(9) if str(n + 1) in text):
            out.text(str(index + 1), 0.3, ink, (0.28 * (index % 3 - 1), 0.28 * (index // 3 - 1)), halo=halo)
    elif kind == ARROWED and text[-2:] in ARROW_ENDINGS:
        heading = ARROW_ENDINGS[text[-2:]]
        middle, place = _ARROW_LAYOUTS[heading % 180]
        out.arrow(polar(-0.35, heading, middle), polar(0.35, heading, middle), halo or ink, 0.05, 0.2)
        out.text(text[:-2].strip(), _fitted(text[:-2], 0.6, 0.7), ink, place, halo=halo)
    elif kind == LONG:
        x, y = polar(-LONG_INDENT, angle)
        start = polar(0.25 * min(text.count("\n"), 1000), angle + 90, (x, y))
        out.text(text, 0.5, ink, start, "left", angle=angle, halo=WHITE if style == ON_WHITE else halo)
    else:
        font = FONTS["1" if kind == CANDIDATES else kind]
        size = _fitted(text, font.size, font.room)
        # Setters move a text sideways by padding it with spaces.
        padding = len(text.rstrip()) - len(text.lstrip())
        shift = polar(text_width(" ", size) * padding / 2, angle)
        halo = WHITE if not hollow and _is_haloed(out, style) else halo
        given = given and is_center(out.at)
        out.text(text.strip(), size, ink, shift, angle=angle, halo=halo, given=given)


def _fitted(text: str, size: float, room: float) -> float:
    """The app squeezes a wide text; the nearest that a shape can do is a smaller font."""
    return min(size, room / (text_width(text, 1) or 1))
