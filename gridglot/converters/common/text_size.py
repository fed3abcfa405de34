"""Estimates of how wide a text is, since no font is at hand to measure it."""

from collections.abc import Callable
from unicodedata import category, east_asian_width

from gridglot.schema import Point, Text

# A font gives a character's width, in font sizes.
CharacterWidth = Callable[[str], float]

# How far the middle of a text lies to the right of its anchor, in text widths.
ALIGN_SHIFTS = {"left": 0.5, "center": 0, "right": -0.5}
_LARGEST_SIGN = 0.5
_FIRST_CJK = "\u2e80"
_NO_WIDTH = ("Cf", "Mn", "Me")  # Unicode's zero-width spaces, joiners and accents


def helvetica(character: str) -> float:
    if character in " .,:;!|'il[]/Ijft":
        return 0.28
    if character in "(){}-r":
        return 0.33
    return 1 if character >= _FIRST_CJK else 0.56


def widest_font(character: str) -> float:
    """Enough room for whichever sans-serif font the viewer has."""
    if east_asian_width(character) in "WF":
        return 1.2
    return 0.72 if character.isupper() else 0.57


def visible(text: str) -> str:
    """Without the characters that take no room."""
    return "".join(character for character in text if category(character) not in _NO_WIDTH)


def text_width(text: str, size: float, font: CharacterWidth = helvetica) -> float:
    """The width of its longest line, in cells."""
    return size * max(sum(map(font, line)) for line in visible(text).split("\n"))


def text_middle(text: Text) -> Point:
    """About where the middle of a text is, whatever its alignment."""
    if text.align == "center":
        return text.center
    width = text_width(text.text, text.size)
    return text.center[0] + ALIGN_SHIFTS[text.align] * width, text.center[1]


def is_sign_on_edge(text: Text) -> bool:
    """Whether it is a small text on the middle of a cell's edge, like the X or V between two cells."""
    x, y = text.center
    return text.size < _LARGEST_SIGN and x % 1 + y % 1 == 0.5
