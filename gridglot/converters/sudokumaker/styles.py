"""The default style of each of Sudoku Maker's constraint types."""

from typing import Any

from gridglot.formats.sudokumaker import Type
from gridglot.schema.colors import BLACK, WHITE

_SHADE = {"color": "#00000033"}
_INK = {"color": BLACK}
_CAGE = {"cage.color": BLACK, "text.color": BLACK}


def _line(color: str, thickness: float = 0.15) -> dict[str, Any]:
    return {"color": color, "thickness": thickness}


def _line_with_ends(color: str, thickness: float, fill: str, rim: str, rim_width: float) -> dict[str, Any]:
    ends = {"size": 0.8, "fill": fill, "stroke.color": rim, "stroke.thickness": rim_width}
    return {"lines.color": color, "lines.thickness": thickness} | {
        f"endPoints.{k}": v for k, v in ends.items()
    }


# Each type's default style, with the keys of nested objects joined by dots.
DEFAULT_STYLES: dict[int, dict[str, Any]] = {
    **dict.fromkeys((Type.FALLING_DIAGONAL, Type.RISING_DIAGONAL), _line("#34bbe6", 0.02)),
    **dict.fromkeys((Type.EVEN, Type.ODD), _SHADE | {"size": 0.8}),
    **dict.fromkeys((Type.MAXIMUM, Type.MINIMUM, Type.CLONES, Type.EXTRA_REGION), _SHADE),
    **dict.fromkeys((Type.KILLER_CAGES, Type.LOOK_AND_SAY, Type.COSMETIC_CAGES), _CAGE),
    **dict.fromkeys((Type.SANDWICH, Type.X_SUM, Type.SKYSCRAPER, Type.NUMBERED_ROOM), _INK),
    Type.THERMOMETERS: _line("#cccccc", 0.3) | {"bulbRadius": 0.4},
    Type.COUNTING_CIRCLES: {"size": 0.75, "fill": WHITE, "stroke.color": BLACK, "stroke.thickness": 0.02},
    Type.RENBAN: _line("#f067f0"),
    Type.WHISPER: _line("#67f067"),
    Type.PALINDROME: _line("#bbbbbb"),
    Type.BETWEEN: _line_with_ends("#aaaaaa", 0.1, "#ffffff80", "#aaaaaa", 0.02),
    Type.REGION_SUM: _line("#2ecbff"),
    Type.SEQUENCE: _line("#cccccc"),
    Type.GROUP_LINES: _line("#ffccaa"),
    Type.LOCKOUT: _line_with_ends("#aabeef", 0.1, "#e7e6ff80", "#0000ff80", 0.05),
    Type.ARROWS: {
        "bulb.size": 0.8,
        "bulb.fill": WHITE,
        "bulb.stroke.color": "#aaaaaa",
        "bulb.stroke.thickness": 0.02,
    }
    | {"arrow.color": "#aaaaaa", "arrow.thickness": 0.05, "arrow.headSize": 0.35},
    Type.DOUBLE_ARROW: _line_with_ends("#aaaaaa", 0.05, WHITE, "#aaaaaa", 0.02),
    Type.LITTLE_KILLERS: {"text.color": BLACK, "arrow.color": BLACK},
    Type.ROW_INDEXER: {"color": "#0080f955"},
    Type.COLUMN_INDEXER: {"color": "#f9000055"},
    Type.COSMETIC_LINES: _line("#ff6666"),
}
# The palette of colour marks, which counts from 1.
MARK_COLORS = (
    "#ec6688", "#f6ab76", "#fde967", "#d3f284", "#7dcb88", "#81e1f7",
    "#8197e4", "#b569cc", "#f376ed", "#d1d1d1", "#a0a0a0", "#606060",
)  # fmt: skip
