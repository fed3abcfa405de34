"""How large a PNG is made. Its cost follows its pixels, and a few bytes of input can ask for very many."""

import re
from math import sqrt

from gridglot.converters.common.bounds import bounds
from gridglot.converters.svg.elements import CELL
from gridglot.schema import Puzzle

# In pixels.
_LONGEST_SIDE = 6_000
_LONGEST_SIDE_AT_SCALE_1 = 1_200  # 18 cells
_MOST_PAINTED = 200_000_000  # by all the shapes together


def png_width(puzzle: Puzzle, svg: str, scale: float) -> int:
    width, height = map(float, re.findall(r'(?:width|height)="([^"]+)"', svg.partition(">")[0]))
    longest = min(_LONGEST_SIDE, scale * _LONGEST_SIDE_AT_SCALE_1)
    boxes = map(bounds, puzzle.all_shapes())
    painted = CELL**2 * sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
    scale = min(scale, longest / max(width, height), sqrt(_MOST_PAINTED / max(painted, 1)))
    return max(1, round(width * scale))
