"""Penpa+'s symbols as shapes: the outline shapes, arrows and signs. The pictures are in `pictograms`."""

from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Any

from gridglot.converters.penpa.shapes import pictograms
from gridglot.converters.penpa.shapes.builder import ShapeBuilder, polar, regular, turned
from gridglot.converters.penpa.styles import (
    AREA_STYLES,
    ARROW_GREY,
    LIGHT_GREY,
    MID_GREY,
    SIZES,
    TEXT_GREEN,
    AreaStyle,
)
from gridglot.formats.penpa.points import is_edge
from gridglot.schema.colors import BLACK, WHITE

# Draws a variant, in a custom colour if there is one.
Drawer = Callable[[ShapeBuilder, Any, str | None], None]

# The angle of a regular polygon's first corner, and how many it has.
POLYGONS = {
    "triup": (270, 3), "tridown": (90, 3), "trileft": (180, 3), "triright": (0, 3),
    "hexpoint": (30, 6), "hexflat": (0, 6),
}  # fmt: skip
_INNER_RINGS = {"L": 0.32, "M": 0.25, "S": 0.14, "SS": 0.07}
INEQUALITIES = "<∧>∨"
# The size in cells of each pill and rounded outline, by family and variant.
PILLS = {"sudokumore": {1: (2, 1), 2: (1, 2), 3: (3, 1), 4: (1, 3)}}
PILLS["sudokuetc"] = {variant + 3: size for variant, size in PILLS["sudokumore"].items()}
# How far the tail and the tip are along the arrow from its point; its width; the length of its head.
ARROWS = {
    "arrow_B": (-0.38, 0.4, 0.22, 0.4),
    "arrow_N": (-0.38, 0.4, 0.06, 0.25),
    "arrow_S": (-0.3, 0.32, 0.04, 0.2),
    "arrow_Short": (-0.3, 0.3, 0.18, 0.33),
    "arrow_GP": (-0.35, 0.35, 0.18, 0.35),
}
# Half the outline, from the tail to the tip, of the arrows that a line with a head cannot stand for.
_ARROW_OUTLINES = {
    "arrow_B": ((-0.38, 0.2), (0, 0.2), (0, 0.4)),
    "arrow_N": ((-0.38, 0.03), (0.15, 0.03), (0.15, 0.13)),
    "arrow_tri": ((-0.25, 0.35),),
}
# The flags of a family of several arrows: the direction of each, and its tail and tip if straight or slanted.
FLAG_ARROWS = {
    "arrow_eight": ((180, 225, 270, 315, 0, 45, 90, 135), ((0.2, 0.45), (0.26, 0.54))),
    "arrow_cross": ((180, 270, 0, 90, 225, 315, 45, 135), ((0, 0.45), (0, 0.55))),
}


def _outline(kind: str, size: str, out: ShapeBuilder, variant: int, color: str | None) -> None:
    radius = SIZES[kind][size]
    if kind == "circle" and variant == 0:
        out.circle(radius, AREA_STYLES[1])
        out.circle(_INNER_RINGS[size], AREA_STYLES[1])
    if variant in AREA_STYLES:
        draw_outline_shape(out, kind, radius, AREA_STYLES[variant].tinted(color))


def draw_outline_shape(out: ShapeBuilder, kind: str, radius: float, look: AreaStyle) -> None:
    if kind == "circle":
        out.circle(radius, look)
    elif kind == "square":
        out.box(2 * radius, 2 * radius, look)
    elif kind == "diamond":
        out.box(radius * sqrt(2), radius * sqrt(2), look, angle=45)
    else:
        first, corners = POLYGONS[kind]
        out.polygon(regular(corners, radius, first, polar(-radius / 4 if corners == 3 else 0, first)), look)


def _arrow(kind: str, ink: str, out: ShapeBuilder, variant: int, color: str | None) -> None:
    if not 1 <= variant <= 8:
        return
    angle = 135 + 45 * variant
    look = {"B": AREA_STYLES[2].tinted(color), "G": AREA_STYLES[3], "W": AREA_STYLES[1]}[ink]
    if ink == "W" or kind not in ARROWS:
        half = _ARROW_OUTLINES[kind]
        out.polygon(turned([*half, (0.4, 0), *((x, -y) for x, y in reversed(half))], angle), look)
    else:
        tail, tip, width, head = ARROWS[kind]
        out.arrow(polar(tail, angle), polar(tip, angle), look.fill or BLACK, width, head)


def _arrow_from_circle(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 8:
        out.circle(0.4, AREA_STYLES[2].tinted(color))
        out.arrow(
            polar(0.25, 135 + 45 * variant), polar(0.95, 135 + 45 * variant), color or BLACK, 0.18, 0.35
        )


def _flag_arrow(family: str, out: ShapeBuilder, flag: int, color: str | None) -> None:
    angles, (straight, slanted) = FLAG_ARROWS[family]
    tail, tip = slanted if angles[flag] % 90 else straight
    out.arrow(polar(tail, angles[flag]), polar(tip, angles[flag]), color or BLACK, 0.05, 0.16)


def _inward_tip(out: ShapeBuilder, flag: int, color: str | None) -> None:
    out.polygon(turned([(-0.5, -0.2), (-0.25, 0), (-0.5, 0.2)], 90 * flag), AREA_STYLES[2].tinted(color))


def _edge_arrow(ink: str | None, out: ShapeBuilder, flag: int, color: str | None) -> None:
    way = 1 if flag < 4 else -1
    tail, tip = turned([(-0.25 * way, -0.35), (0.3 * way, -0.35)], 90 * flag)
    out.arrow(tail, tip, ink or color or BLACK, 0.04, 0.14)


def _arm(out: ShapeBuilder, flag: int, color: str | None) -> None:
    out.line([(0, 0), polar(0.5, 90 * flag)], color or BLACK, 3, cap="butt")


def _inequality(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if not 1 <= variant <= 8:
        return
    if is_edge(out.at):
        out.text(INEQUALITIES[(variant - 1) % 4], 0.5, color or BLACK, halo=WHITE if variant < 5 else None)
        return
    tip, back, spread = (0.14, 0.14, 0.14) if variant < 5 else (0.12, 0.03, 0.167)
    out.line(turned([(back, -spread), (-tip, 0), (back, spread)], 90 * (variant - 1)), color or BLACK, 2)


def _math(ink: str | None, out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 0 <= variant <= 9:
        out.text("≧∞+−×∗÷=≠≦"[variant], 0.75, ink or color or BLACK)


BARS = {1: (0.14, 0.71), 2: (0.71, 0.14), 3: (0.28, 0.71), 4: (0.71, 0.28)}


def _bar(look: AreaStyle, out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant in BARS:
        out.box(*BARS[variant], look.tinted(color))


def _pill(out: ShapeBuilder, size: tuple[int, int], look: AreaStyle, radius: float) -> None:
    across, down = size
    out.box(across - 0.2, down - 0.2, look, ((across - 1) / 2, (down - 1) / 2), radius=radius)


def _arrow_bulb(out: ShapeBuilder, variant: int, color: str | None) -> None:
    look = AreaStyle(WHITE, color or ARROW_GREY, 3)
    if variant in PILLS["sudokumore"]:
        _pill(out, PILLS["sudokumore"][variant], look, 0.4)
    elif variant == 5:
        out.circle(0.4, look)


def _sudoku_mark(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        for x, y in ((-0.14, 0.14), (0.14, -0.14), (-0.14, -0.14), (0.14, 0.14)):
            out.box(0.28, 0.28, AreaStyle("#777777" if x == y else color or LIGHT_GREY), (x, y))
    elif variant == 2:
        out.circle(0.71, AreaStyle(None, color or LIGHT_GREY, 4))
    elif variant == 3:
        out.box(1.4, 1.4, AreaStyle(color or LIGHT_GREY), angle=45)
    elif variant in PILLS["sudokuetc"]:
        _pill(out, PILLS["sudokuetc"][variant], AreaStyle(None, color or BLACK, 2), 0.2)


_BY_VARIANT: dict[str, Drawer] = {
    **{f"{kind}_{size}": partial(_outline, kind, size) for kind, sizes in SIZES.items() for size in sizes},
    **{f"{kind}_{ink}": partial(_arrow, kind, ink) for kind in _ARROW_OUTLINES for ink in "BGW"},
    **{kind: partial(_arrow, kind, "B") for kind in ("arrow_S", "arrow_Short", "arrow_GP")},
    "arrow_GP_C": _arrow_from_circle,
    "inequality": _inequality,
    "math": partial(_math, None),
    "math_G": partial(_math, TEXT_GREEN),
    "bars_B": partial(_bar, AREA_STYLES[2]),
    "bars_G": partial(_bar, AREA_STYLES[5]),
    "bars_W": partial(_bar, AreaStyle(WHITE, BLACK, custom="nothing")),
    "sudokumore": _arrow_bulb,
    "sudokuetc": _sudoku_mark,
    **pictograms.BY_VARIANT,
}
# Families whose variant is a list of flags: how many there are, and what draws one of them.
_BY_FLAG: dict[str, tuple[int, Drawer]] = {
    **{family: (8, partial(_flag_arrow, family)) for family in FLAG_ARROWS},
    "arrow_fourtip": (4, _inward_tip),
    "arrow_fouredge_B": (8, partial(_edge_arrow, None)),
    "arrow_fouredge_G": (8, partial(_edge_arrow, MID_GREY)),
    "arrow_fouredge_E": (8, partial(_edge_arrow, TEXT_GREEN)),
    "cross": (4, _arm),
    **pictograms.BY_FLAG,
}
FAMILIES = frozenset({*_BY_VARIANT, *_BY_FLAG})


def draw_symbol(out: ShapeBuilder, variant: int | tuple[int, ...], family: str, color: str | None) -> None:
    """Like the app, it draws nothing for a family or variant that does not exist."""
    if isinstance(variant, int):
        if family in _BY_VARIANT:
            _BY_VARIANT[family](out, variant, color)
    elif family in _BY_FLAG:
        count, draw = _BY_FLAG[family]
        if family == "degital_f":
            draw_symbol(out, (1,) * count, "degital_G", None)
        for flag, on in enumerate(variant[:count]):
            if on:
                draw(out, flag, color)
