"""How several cosmetics stand for one shape. The writer and the reader both follow this.

The site has no arrowheads, polygons or thick rims, and its lines keep to cell centres. So such shapes are
built of rectangles and circles. A part has no text, which leaves its font colour free to say what it is
part of; unlike a key of our own, that survives editing on the site.
"""

from gridglot.formats.fpuzzles import GRID_PIXELS
from gridglot.schema.colors import see_through

INVISIBLE = "#00000000"

FIRST_BAR = "#00000100"  # a path's first segment
NEXT_BAR = "#00000200"
NEXT_DASH = "#00000300"  # goes on with the segment before it, after a gap
BARB = "#00000400"  # of the last path's arrowhead
JOINT = "#00000500"  # rounds a corner of a thick path
STRIP = "#00000600"  # fills the closed path that follows
RIM = "#00000700"  # the inner edge of the last shape's thick outline
HALO = "#00000800"  # clears the grid lines behind a text
PILL = "#00000900"  # an unseen rectangle with the size of the pill whose outline follows
PILL_BAR = "#00001000"
ROLES = frozenset({FIRST_BAR, NEXT_BAR, NEXT_DASH, BARB, JOINT, STRIP, RIM, HALO, PILL, PILL_BAR})
# Not a part: a whole shape that belongs beneath the lines that cross it.
UNDER_LINES = "#00001100"

# Bars up to this width run on by half of it at each end, which closes their corners without joints.
THIN = 0.1
# Ends each line of a text but the last.
MORE_LINES = "\u200b"
LINE_HEIGHT = 1.1
# The font size of a text whose `size` is 1.
FONT = 0.8
MAX_OPACITY = 0.6
_OUTLINE_PIXELS = 1.5
_LABEL_PIXELS = 40


def hairline(size: int) -> float:
    """The width of every outline, in cells."""
    return round(_OUTLINE_PIXELS * size / GRID_PIXELS, 4)


def label_size(size: int, width: float, label: str) -> float:
    """The font size of the text in a circle or rectangle."""
    return round(min(_LABEL_PIXELS * size / GRID_PIXELS, width / len(label)), 4)


def translucent(color: str) -> str | None:
    """A see-through colour that looks as near as it can to this one on a white page.

    Cosmetics lie over the grid and its constraints, so a shape that belongs beneath them gets one. Its
    font colour keeps the true colour.
    """
    return see_through(color, MAX_OPACITY)
