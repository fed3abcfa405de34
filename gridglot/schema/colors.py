"""Colours: one spelling for the model, and the names that people give them."""

import colorsys
import re
from functools import lru_cache
from typing import Annotated

from pydantic import StringConstraints

# Lower case, with alpha only when see-through. It is the colour as shown, after any fading by the app.
Color = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}([0-9a-f]{2})?$")]

BLACK = "#000000"
WHITE = "#ffffff"
GREY = "#cfcfcf"
SEE_THROUGH_GREY = "#00000030"  # the same grey on white, but it lets a cell's colour show through

_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_LONGEST_COLOR = 64
# The hue in degrees at which each name ends.
_HUES = (
    (14, "red"),
    (43, "orange"),
    (68, "yellow"),
    (160, "green"),
    (187, "teal"),
    (252, "blue"),
    (305, "purple"),
    (343, "pink"),
    (361, "red"),
)
# Lightness, from 0 to 1.
_BLACK_BELOW = 0.2
_BROWN_BELOW = 0.4
_PALE_ABOVE = 0.78
_NEARLY_WHITE_ABOVE = 0.88
_WHITE_ABOVE = 0.97
# By how much the channels of a grey may differ. A tint shows sooner in a colour that is nearly white.
_GREY_SPREAD = 22
_NEARLY_WHITE_GREY_SPREAD = 10
_PALE_NAMES = {"orange": "peach", "purple": "lavender"}


def parse_color(css: str) -> str | None:
    """Any CSS colour in the model's spelling; None if it is invisible or is no colour."""
    # The cache must not keep a text of any length.
    text = css if len(css) <= _LONGEST_COLOR else css.strip()
    return _parse_short_color(text) if len(text) <= _LONGEST_COLOR else None


@lru_cache(maxsize=1024)
def _parse_short_color(css: str) -> str | None:
    text = css.strip().lower()
    # tinycss2 is slow to import, so the spellings that nearly every link uses are read here.
    if _HEX.fullmatch(text):
        text = text if len(text) > 5 else "#" + "".join(2 * digit for digit in text[1:])
        return {"": text, "ff": text[:7], "00": None}.get(text[7:], text)
    if found := re.fullmatch(r"rgba?\((\d{1,3}), ?(\d{1,3}), ?(\d{1,3})(?:, ?(\d?\.?\d+))?\)", text):
        return from_rgba(int(found[1]), int(found[2]), int(found[3]), float(found[4] or 1))
    from tinycss2.color3 import parse_color as parse_css

    try:
        color = parse_css(text)
    except (ValueError, OverflowError):
        return None
    if not isinstance(color, tuple):
        return None
    return from_rgba(255 * color[0], 255 * color[1], 255 * color[2], color[3])


@lru_cache(maxsize=1024)
def from_rgba(red: float, green: float, blue: float, alpha: float = 1) -> str | None:
    """Channels from 0 to 255 and alpha from 0 to 1; None if invisible."""
    return parse_color(
        "#" + "".join(f"{round(min(255, max(0, v))):02x}" for v in (red, green, blue, 255 * alpha))
    )


@lru_cache(maxsize=1024)
def to_rgba(color: str) -> tuple[int, int, int, float]:
    red, green, blue, *alpha = bytes.fromhex(color[1:])
    return red, green, blue, alpha[0] / 255 if alpha else 1.0


@lru_cache(maxsize=1024)
def on_white(color: str) -> tuple[int, int, int]:
    """How a see-through colour looks on the page."""
    *channels, alpha = to_rgba(color)
    red, green, blue = (round(255 + (value - 255) * alpha) for value in channels)
    return red, green, blue


def see_through(color: str, most_opaque: float = 1) -> str | None:
    """The clearest colour that looks the same on the page, or as near as `most_opaque` allows."""
    shown = on_white(color)
    alpha = 1 - min(shown) / 255
    if not alpha or to_rgba(color)[3] <= min(alpha, most_opaque):
        return color if alpha else None
    red, green, blue = ((value - min(shown)) / alpha for value in shown)
    return from_rgba(red, green, blue, min(alpha, most_opaque))


@lru_cache(maxsize=1024)
def color_distance(first: str, second: str) -> int:
    """The largest difference in one channel, on the page: 0 to 255."""
    return max(abs(a - b) for a, b in zip(on_white(first), on_white(second), strict=True))


@lru_cache(maxsize=1024)
def hue_and_lightness(color: str) -> tuple[float | None, float]:
    """Hue in degrees (None for black, white and greys) and lightness from 0 to 1, on the page."""
    shown = on_white(color)
    hue, lightness, _ = colorsys.rgb_to_hls(*(value / 255 for value in shown))
    grey_spread = _NEARLY_WHITE_GREY_SPREAD if lightness > _NEARLY_WHITE_ABOVE else _GREY_SPREAD
    tinted = max(shown) - min(shown) > grey_spread
    return hue * 360 if tinted else None, lightness


@lru_cache(maxsize=1024)
def hue_name(color: str) -> str:
    """The basic word for a colour, however pale or dark it is."""
    hue, lightness = hue_and_lightness(color)
    if hue is not None:
        return next(name for end, name in _HUES if hue < end)
    if lightness < _BLACK_BELOW:
        return "black"
    return "white" if lightness > _WHITE_ABOVE else "grey"


@lru_cache(maxsize=1024)
def color_name(color: str) -> str:
    """The everyday word for a colour."""
    name, lightness = hue_name(color), hue_and_lightness(color)[1]
    if name == "orange" and lightness < _BROWN_BELOW:
        return "brown"
    # A faded fill keeps the name of its full colour.
    return _PALE_NAMES.get(name, name) if lightness > _PALE_ABOVE and len(color) == len("#rrggbb") else name
