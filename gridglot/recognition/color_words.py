"""What people may mean by a colour word."""

from functools import lru_cache

from gridglot.schema.colors import color_distance, color_name, hue_and_lightness

ANY_FILL = "colored"
# The hues that people may mean by a word, when nothing on the board has exactly that colour.
_LOOSE_HUES = {
    "red": (325, 385), "orange": (8, 52), "peach": (0, 50), "brown": (0, 55), "yellow": (33, 75),
    "green": (62, 185), "teal": (150, 205), "blue": (168, 268), "lavender": (215, 310), "purple": (240, 335),
    "pink": (280, 380),
}  # fmt: skip
_LOOSE_GREYS = {"black": (0, 0.45), "grey": (0, 0.98), "white": (0.85, 1)}
COLOR_WORDS = frozenset((*_LOOSE_HUES, *_LOOSE_GREYS, ANY_FILL))


@lru_cache(maxsize=2048)
def could_be_called(color: str | None, word: str) -> bool:
    if color is None or word.startswith("#"):
        return color is not None and color_distance(color, word) < 12
    hue, lightness = hue_and_lightness(color)
    if word == ANY_FILL:
        return color_name(color) != "white"
    if word in _LOOSE_GREYS:
        low, high = _LOOSE_GREYS[word]
        return hue is None and low <= lightness <= high
    low, high = _LOOSE_HUES[word]
    return hue is not None and (low <= hue <= high or hue + 360 <= high)
