"""An SVG picture as a PNG. Its cost follows its pixels, and a few bytes of input can ask for very many."""

import os
import re
import subprocess
import sys
from math import sqrt

from gridglot.converters.common.bounds import bounds
from gridglot.converters.svg.elements import CELL
from gridglot.schema import GridglotError, Puzzle
from gridglot.schema.errors import excerpt

# In pixels.
_LONGEST_SIDE = 6_000
_LONGEST_SIDE_AT_SCALE_1 = 1_200  # 18 cells
_MOST_PAINTED = 200_000_000  # by all the shapes together
_PAINTER = """
import sys, resvg_py
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(svg_string=svg, width=int(sys.argv[1]))))
"""


def paint(svg: str, width: int) -> bytes:
    """In a process of its own: resvg holds the interpreter's lock, which would stall a server for seconds."""
    command = [sys.executable, "-P", "-c", _PAINTER, str(width)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    done = subprocess.run(command, input=svg.encode(), env=environment, capture_output=True, check=False)
    if done.returncode:
        cause = excerpt(done.stderr.decode(errors="replace").strip().rpartition("\n")[2], 100)
        raise GridglotError(f"the PNG could not be made ({cause or 'it was stopped'}); ask for SVG")
    return done.stdout


def png_width(puzzle: Puzzle, svg: str, scale: float) -> int:
    width, height = map(float, re.findall(r'(?:width|height)="([^"]+)"', svg.partition(">")[0]))
    longest = min(_LONGEST_SIDE, scale * _LONGEST_SIDE_AT_SCALE_1)
    boxes = map(bounds, puzzle.all_shapes())
    painted = CELL**2 * sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
    scale = min(scale, longest / max(width, height), sqrt(_MOST_PAINTED / max(painted, 1)))
    return max(1, round(width * scale))
