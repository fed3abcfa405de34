"""What Penpa+'s style numbers look like."""

from typing import NamedTuple

from gridglot.schema.colors import BLACK, WHITE

LIGHT_GREY = "#cccccc"
ARROW_GREY = "#b3b3b3"
MID_GREY = "#999999"
DARK_GREY = "#777777"
GREEN = "#208020"
LEAF = "#4c9900"
RED = "#ff0000"
SKY = "#187bcd"

SURFACES = {
    1: "#444444", 2: "#b3ffb3", 3: LIGHT_GREY, 4: BLACK, 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3",
    8: MID_GREY, 9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1",
}  # fmt: skip


class Stroke(NamedTuple):
    color: str
    pixels: float
    dash: tuple[float, ...] = ()


CAGE_DASH = (0.1, 0.1)
BORDER, DOUBLE, SHORT = 2, 30, 40
STROKES = {
    BORDER: Stroke(BLACK, 3),
    3: Stroke(GREEN, 3),
    5: Stroke(MID_GREY, 3),
    8: Stroke(RED, 3),
    9: Stroke(SKY, 3),
    4: Stroke(BLACK, 2),
    21: Stroke(BLACK, 5),
    80: Stroke(BLACK, 1),
    12: Stroke("#444444", 1, (0.06, 0.14)),
    14: Stroke(DARK_GREY, 2, (0.11, 0.14)),
    17: Stroke(BLACK, 3, (0.12, 0.13)),
    13: Stroke(BLACK, 3, (0.04, 0.21)),
    1: Stroke(BLACK, 0.8),
    6: Stroke(MID_GREY, 12),
    7: Stroke(DARK_GREY, 1),
    10: Stroke(BLACK, 1, CAGE_DASH),
    11: Stroke(BLACK, 1, (0.06, 0.14)),
    15: Stroke(DARK_GREY, 1, CAGE_DASH),
    16: Stroke(BLACK, 1),
    20: Stroke(WHITE, 1),
    DOUBLE: Stroke(GREEN, 3),
    SHORT: Stroke(MID_GREY, 2),
    98: Stroke(GREEN, 1),
}
UNKNOWN_STROKE = Stroke(BLACK, 2)
# The widths, in cells, of the layers that keep whole paths.
BANDS = {"thermo": 0.4, "nobulbthermo": 0.4, "squareframe": 0.8}


class Paint(NamedTuple):
    fill: str | None
    rim: str | None = None
    pixels: float = 1
    custom: str = "fill"  # what a custom colour replaces: fill, rim, both or nothing
    dashed: bool = False

    def tinted(self, color: str | None) -> "Paint":
        if color is None or self.custom == "nothing":
            return self
        fill = self.fill if self.custom == "rim" else color
        return self._replace(fill=fill, rim=self.rim if self.custom == "fill" else color)


# The variants of circles, squares and the other outline shapes. The app's panel offers the first nine.
PAINTS = {
    1: Paint(WHITE, BLACK),
    2: Paint(BLACK, BLACK, custom="both"),
    3: Paint(LIGHT_GREY),
    4: Paint(None, BLACK, custom="rim", dashed=True),
    5: Paint(LIGHT_GREY, BLACK),
    6: Paint(WHITE, MID_GREY, 2),
    7: Paint(WHITE),
    8: Paint(WHITE, BLACK, 2),
    9: Paint(LIGHT_GREY, BLACK, 2),
    10: Paint(WHITE, BLACK, 2, "rim"),
    11: Paint(RED, RED, custom="nothing"),
    12: Paint(GREEN, GREEN, custom="nothing"),
    13: Paint(None, BLACK, custom="rim"),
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
INKS = {1: BLACK, 2: LEAF, 3: MID_GREY, 4: WHITE, 8: SKY, 9: "#0000ff", 10: RED}
# The styles of text that stand on a disc: the ink, and the disc's paint.
DISCS = {5: (BLACK, PAINTS[7]), 6: (BLACK, PAINTS[1]), 7: (WHITE, PAINTS[2]), 11: (WHITE, PAINTS[11])}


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


def text_width(text: str, size: float) -> float:
    """Roughly, in Helvetica."""
    return size * sum(0.28 if c in " .,:;!|'il()" else 1 if c >= "\u2e80" else 0.56 for c in text)
