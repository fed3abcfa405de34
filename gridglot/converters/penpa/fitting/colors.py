"""The nearest that Penpa+ has to a shape's fill and rim, and to a text's colour."""

from gridglot.converters.common.colors import SAME_COLOR, is_opaque, is_white
from gridglot.converters.penpa.fitting.canvas import Canvas, custom_color
from gridglot.converters.penpa.shapes.question import FILL_ONLY, RIM_ONLY
from gridglot.converters.penpa.styles import (
    AREA_STYLES,
    BLACK_TEXT,
    GREY_TEXT,
    LIGHT_GREY,
    MID_GREY,
    TEXT_COLORS,
    WHITE_TEXT,
    AreaStyle,
)
from gridglot.schema import Ellipse, Polygon, Rectangle, Shape
from gridglot.schema.colors import (
    BLACK,
    WHITE,
    color_distance,
    hue_and_lightness,
    hue_name,
)

AreaShape = Ellipse | Rectangle | Polygon
_TEXT_STYLES_BY_HUE = {"red": 10, "orange": 10, "pink": 10, "yellow": 2, "green": 2, "teal": 8, "purple": 9}
THICK, _VERY_THICK = 1.6, 2.2  # outlines, in pixels
_SIMILAR_COLOR = 70
_DARK_TEXT, _LIGHT_TEXT = 0.35, 0.93  # lightness


def area_style(shape: AreaShape, pixel: float) -> AreaStyle:
    """A rim that cannot be told from the fill is none."""
    rim = shape.stroke if shape.stroke_width else None
    if rim and shape.fill and color_distance(rim, shape.fill) < SAME_COLOR:
        rim = None
    return AreaStyle(shape.fill, rim, shape.stroke_width / pixel, dashed=bool(shape.dash))


def is_dark(color: str | None) -> bool:
    return color is not None and color_distance(color, BLACK) < _SIMILAR_COLOR


def text_style(canvas: Canvas, shape: Shape, color: str) -> int:
    """The style of text nearest to a colour."""
    name, (hue, lightness) = hue_name(color), hue_and_lightness(color)
    if hue is None:
        if lightness < _DARK_TEXT:
            return BLACK_TEXT
        return WHITE_TEXT if lightness > _LIGHT_TEXT else GREY_TEXT
    style = _TEXT_STYLES_BY_HUE.get(name) or min(
        (8, 9), key=lambda blue: color_distance(TEXT_COLORS[blue], color)
    )
    if hue_name(TEXT_COLORS[style]) != name:
        canvas.changed(
            shape, f"written in {hue_name(TEXT_COLORS[style])}, since Penpa+ has no {name} text", always=True
        )
    return style


# Variants of a symbol, as in AREA_STYLES.
_WHITE, _BLACK, _GREY_WITHOUT_RIM, _DASHED_RIM, _GREY, _GREY_RIM = 1, 2, 3, 4, 5, 6
_THICK_WHITE, _THICK_GREY, _COLORED_RIM = 8, 9, 10

_Symbol = tuple[int, str, str | None]  # variant, size and custom colour


def symbols_for(kind: str, size: str, look: AreaStyle, *, two: bool) -> list[_Symbol]:
    """One symbol, or two on one point where both the fill and the rim need a colour."""
    fill, rim, thick = look.fill, look.rim, look.pixels >= THICK
    if not rim:
        variant = {WHITE: FILL_ONLY, BLACK: _BLACK}.get(fill or "", _GREY_WITHOUT_RIM)
    elif not fill or (look.dashed and is_white(fill)):
        return [(_DASHED_RIM if look.dashed else RIM_ONLY, size, custom_color(rim, BLACK))]
    elif is_dark(rim):
        variant = _with_dark_rim(fill, thick=thick)
    else:
        paired = two and kind in ("circle", "square", "diamond")
        if paired and size == "SS" and hue_and_lightness(rim)[0] is not None:
            # On a dot, a rim of a pixel or two would not show its colour.
            return [(FILL_ONLY, "S", rim), (FILL_ONLY, "SS", custom_color(fill, WHITE))]
        if is_white(fill) or (fill.startswith(WHITE) and not two):
            return [(_GREY_RIM, size, None) if rim == MID_GREY else (_COLORED_RIM, size, rim)]
        if paired and size in ("L", "M") and look.pixels > _VERY_THICK and is_opaque(fill):
            return [(FILL_ONLY, "L", rim), (FILL_ONLY, "M", fill)]
        if two and rim != MID_GREY:
            return [(FILL_ONLY, size, fill), (RIM_ONLY, size, rim)]
        variant = _GREY_RIM if hue_and_lightness(rim)[0] is None else _WHITE
    return [(variant, size, custom_color(fill, AREA_STYLES[variant].fill))]


def _with_dark_rim(fill: str, *, thick: bool) -> int:
    if fill == BLACK:
        return _BLACK
    if fill == LIGHT_GREY:
        return _THICK_GREY if thick else _GREY
    return _THICK_WHITE if thick else _WHITE


def shows_rim(layer: _Symbol, rim: str) -> bool:
    shown = AREA_STYLES[layer[0]].tinted(layer[2]).rim
    return shown is not None and (
        color_distance(shown, rim) < _SIMILAR_COLOR or hue_and_lightness(rim)[0] is None
    )
