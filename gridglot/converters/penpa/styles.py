"""What Penpa+'s style numbers look like."""

from typing import NamedTuple

from gridglot.schema.colors import BLACK, WHITE

LIGHT_GREY = "#cccccc"
ARROW_GREY = "#b3b3b3"
MID_GREY = "#999999"
DARK_GREY = "#777777"
GREEN = "#208020"
TEXT_GREEN = "#4c9900"
RED = "#ff0000"
SKY_BLUE = "#187bcd"

SURFACES = {
    1: "#444444", 2: "#b3ffb3", 3: LIGHT_GREY, 4: BLACK, 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3",
    8: MID_GREY, 9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1",
}  # fmt: skip


class LineStyle(NamedTuple):
    color: str
    pixels: float
    dash: tuple[float, ...] = ()


CAGE_DASH = (0.1, 0.1)
BORDER, DOUBLE, SHORT = 2, 30, 40
STROKES = {
    BORDER: LineStyle(BLACK, 3),
    3: LineStyle(GREEN, 3),
    5: LineStyle(MID_GREY, 3),
    8: LineStyle(RED, 3),
    9: LineStyle(SKY_BLUE, 3),
    4: LineStyle(BLACK, 2),
    21: LineStyle(BLACK, 5),
    80: LineStyle(BLACK, 1),
    12: LineStyle("#444444", 1, (0.06, 0.14)),
    14: LineStyle(DARK_GREY, 2, (0.11, 0.14)),
    17: LineStyle(BLACK, 3, (0.12, 0.13)),
    13: LineStyle(BLACK, 3, (0.04, 0.21)),
    1: LineStyle(BLACK, 0.8),
    6: LineStyle(MID_GREY, 12),
    7: LineStyle(DARK_GREY, 1),
    10: LineStyle(BLACK, 1, CAGE_DASH),
    11: LineStyle(BLACK, 1, (0.06, 0.14)),
    15: LineStyle(DARK_GREY, 1, CAGE_DASH),
    16: LineStyle(BLACK, 1),
    20: LineStyle(WHITE, 1),
    DOUBLE: LineStyle(GREEN, 3),
    SHORT: LineStyle(MID_GREY, 2),
    98: LineStyle(GREEN, 1),
}
UNKNOWN_STROKE = LineStyle(BLACK, 2)
# The widths, in cells, of the layers that keep whole paths.
WIDE_LINES = {"thermo": 0.4, "nobulbthermo": 0.4, "squareframe": 0.8}


class AreaStyle(NamedTuple):
    fill: str | None
    rim: str | None = None
    pixels: float = 1
    custom: str = "fill"  # what a custom colour replaces: fill, rim, both or nothing
    dashed: bool = False

    def tinted(self, color: str | None) -> "AreaStyle":
        if color is None or self.custom == "nothing":
            return self
        fill = self.fill if self.custom == "rim" else color
        return self._replace(fill=fill, rim=self.rim if self.custom == "fill" else color)


# The variants of circles, squares and the other outline shapes. The app's panel offers the first nine.
AREA_STYLES = {
    1: AreaStyle(WHITE, BLACK),
    2: AreaStyle(BLACK, BLACK, custom="both"),
    3: AreaStyle(LIGHT_GREY),
    4: AreaStyle(None, BLACK, custom="rim", dashed=True),
    5: AreaStyle(LIGHT_GREY, BLACK),
    6: AreaStyle(WHITE, MID_GREY, 2),
    7: AreaStyle(WHITE),
    8: AreaStyle(WHITE, BLACK, 2),
    9: AreaStyle(LIGHT_GREY, BLACK, 2),
    10: AreaStyle(WHITE, BLACK, 2, "rim"),
    11: AreaStyle(RED, RED, custom="nothing"),
    12: AreaStyle(GREEN, GREEN, custom="nothing"),
    13: AreaStyle(None, BLACK, custom="rim"),
}
# Radius, half a side, or centre to tip.
_TRIANGLES = {"L": 0.5, "M": 0.4, "S": 0.25, "SS": 0.16}
_HEXAGONS = {"LL": 0.48, "L": 0.4, "M": 0.3, "S": 0.2, "SS": 0.13}
SIZES = {
    "circle": {"L": 0.43, "M": 0.35, "S": 0.22, "SS": 0.13},
    "square": {"LL": 0.5, "L": 0.4, "M": 0.35, "S": 0.22, "SS": 0.13},
    "diamond": {"L": 0.43, "M": 0.35, "S": 0.22, "SS": 0.13},
    **dict.fromkeys(("triup", "tridown", "trileft", "triright"), _TRIANGLES),
    **dict.fromkeys(("hexpoint", "hexflat"), _HEXAGONS),
}

# Text has these colours and no others.
HOLLOW_TEXT, BLACK_TEXT, GREY_TEXT, WHITE_TEXT = 0, 1, 3, 4
TEXT_COLORS = {
    BLACK_TEXT: BLACK,
    2: TEXT_GREEN,
    GREY_TEXT: MID_GREY,
    WHITE_TEXT: WHITE,
    8: SKY_BLUE,
    9: "#0000ff",
    10: RED,
}
# The styles of text that stand on a disc: their colour, and the disc's look.
ON_WHITE, ON_CIRCLE, ON_BLACK = 5, 6, 7
DISCS = {
    ON_WHITE: (BLACK, AREA_STYLES[7]),
    ON_CIRCLE: (BLACK, AREA_STYLES[1]),
    ON_BLACK: (WHITE, AREA_STYLES[2]),
    11: (WHITE, AREA_STYLES[11]),
}


class Font(NamedTuple):
    size: float
    room: float  # wider text is squeezed to this
    disc: float


SMALL, LONG, ARROWED, TAPA, CANDIDATES = "", "8", "2", "4", "7"
FONTS = {
    "1": Font(0.7, 0.8, 0.42),
    "10": Font(0.6, 0.8, 0.36),
    "6": Font(0.4, 0.9, 0.25),
    "5": Font(0.25, 0.9, 0.17),
    SMALL: Font(0.32, 0.48, 0.18),
    ARROWED: Font(0.7, 0.8, 0.42),
    TAPA: Font(0.7, 0.8, 0.44),
    CANDIDATES: Font(0.3, 0.9, 0.42),
    LONG: Font(0.5, 1000, 0),
}
TEXT_ANGLES = {"": 0, "DR": 45, "D": 90, "DL": 135, "L": 180, "UL": 225, "U": 270, "UR": 315}
