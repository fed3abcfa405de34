"""The symbols that are little pictures, most of them for one genre, as shapes."""

from collections.abc import Callable
from functools import partial

from gridglot.converters.penpa.shapes.builder import ShapeBuilder, arc, polar, regular, turned
from gridglot.converters.penpa.styles import AREA_STYLES, DARK_GREY, GREEN, LIGHT_GREY, MID_GREY, AreaStyle
from gridglot.schema.colors import BLACK, WHITE

_X = (45, 135)
_HALF_DIAGONAL = 0.7071


def _ox(ink: str | None, out: ShapeBuilder, variant: int, color: str | None) -> None:
    ink = ink or color or BLACK
    outline = AreaStyle(None, ink, 2)
    if variant in (1, 9):
        out.circle(0.3, outline)
    elif variant == 2:
        out.polygon(regular(3, 0.3, 270, (0, 0.05)), outline)
    elif variant == 3:
        out.box(0.495, 0.495, outline)
    elif variant == 8:
        out.circle(0.05, AreaStyle(ink))
    strokes = {4: (0.3, _X), 5: (0.5, (45,)), 6: (0.5, (135,)), 7: (0.5, _X), 9: (0.45, _X)}
    out.spokes(*strokes.get(variant, (0, ())), ink, 2)


def _half_cell(out: ShapeBuilder, variant: int, color: str | None) -> None:
    look = AreaStyle(color or BLACK if 1 <= variant <= 5 else MID_GREY)
    if variant in (0, 5):
        out.box(1, 1, look)
    elif 1 <= variant <= 9:
        out.polygon(turned([(-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)], -90 * (variant - 1)), look)


def _line(out: ShapeBuilder, variant: int, color: str | None) -> None:
    angles = {1: (0,), 2: (90,), 3: (45,), 4: (135,), 5: (0, 90), 6: _X}
    out.spokes(0.32, angles.get(variant, ()), color or BLACK, 3)
    if variant in (7, 8):
        out.text("=", 0.8, color or BLACK, angle=45 if variant == 8 else 315)


def _cage_link(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 0 <= variant <= 9:
        angle = 135 if variant in (1, 2, 3, 4, 9) else 45
        reach = 0.17 if variant in (0, 9) else 0.32
        ink = color or (DARK_GREY if variant in (1, 2, 5, 6) else BLACK)
        dash = () if variant in (0, 3, 7, 9) else (0.1, 0.1)
        out.line([polar(-reach, angle), polar(reach, angle)], ink, 1, dash=dash)


def _pills(out: ShapeBuilder, variant: int, color: str | None) -> None:
    corners = [(-0.23, -0.23), (0.23, 0.23), (-0.23, 0.23), (0.23, -0.23)]
    triangle = [(0, -0.23), (0.23, 0.2), (-0.23, 0.2)]
    layouts = {1: [(0.0, 0.0)], 2: corners[:2], 3: triangle, 4: corners, 5: [(0, 0), *corners]}
    for center in layouts.get(variant, ()):
        out.circle(0.15, AreaStyle(color or MID_GREY), center)


def _kakuro(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 6:
        out.box(1, 1, (AreaStyle(color or BLACK), AREA_STYLES[5], AREA_STYLES[1])[(variant - 1) // 2])
        out.spokes(_HALF_DIAGONAL, (45,) if variant % 2 else (), WHITE if variant == 1 else BLACK, 1)


def _compass(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 3:
        out.spokes(
            0.467 if variant == 2 else _HALF_DIAGONAL, _X, WHITE if variant == 3 else color or BLACK, 1
        )


def _waves(out: ShapeBuilder, color: str) -> None:
    for y in (-0.2, 0, 0.2):
        out.line([(-0.3, y + 0.04), (-0.15, y - 0.04), (0.15, y + 0.04), (0.3, y - 0.04)], color, 1.5)


def _tents(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        out.box(0.2, 0.4, AREA_STYLES[1], (0, 0.2))
        for y in (0, -0.2):
            out.polygon([(0, y - 0.2), (0.346, y + 0.2), (-0.346, y + 0.2)], AreaStyle(color or MID_GREY))
    elif variant == 2:
        out.polygon([(0, -0.2), (0.346, 0.3), (-0.346, 0.3)], AREA_STYLES[5].tinted(color))
    elif variant == 3:
        back = [(0.3, 0.2), (0.14, -0.03), (-0.01, -0.135), (-0.18, -0.125)]
        out.line([*back, (-0.35, 0), *((x, -y) for x, y in reversed(back))], color or BLACK, 2)
    elif variant == 4:
        _waves(out, color or BLACK)


def _star(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 0:
        out.spokes(0.4, _X, color or BLACK, 1)
    elif 1 <= variant <= 9:
        form, ink = divmod(variant - 1, 3)
        tips, first, waist = ((5, 270, 0.145), (4, 270, 0.13), (4, 45, 0.13))[form]
        points = [polar(waist if n % 2 else 0.38, first + 180 * n / tips) for n in range(2 * tips)]
        out.polygon(
            points, (AREA_STYLES[1].tinted(color), AreaStyle(color or BLACK), AreaStyle(MID_GREY))[ink]
        )


_HULLS = {
    "B": AREA_STYLES[2],
    "G": AreaStyle(MID_GREY, custom="nothing"),
    "W": AreaStyle(None, BLACK, 2, "nothing"),
}


def _ship(hull: AreaStyle, out: ShapeBuilder, variant: int, color: str | None) -> None:
    look = hull.tinted(color)
    if variant == 1:
        out.circle(0.4, look)
    elif variant == 2:
        out.box(0.72, 0.72, look)
    elif 3 <= variant <= 6:
        out.polygon(turned([*arc(0.36, 90, 270), (0.36, -0.36), (0.36, 0.36)], 90 * (variant - 3)), look)
    elif variant == 7:
        _waves(out, look.fill or BLACK)
    elif variant == 8:
        out.circle(0.05, AreaStyle(look.fill or BLACK))


def _ship_bend(hull: AreaStyle, out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        outline = [*arc(0.36, 90, 180), (-0.36, -0.36), (0.36, -0.36), (0.36, 0.36)]
        out.polygon(turned(outline, 90 * (variant - 1)), hull.tinted(color))


def _angle_loop(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        out.polygon(regular(3, 0.24, 270), AREA_STYLES[2].tinted(color))
    elif variant == 2:
        out.box(0.34, 0.34, AreaStyle(color or MID_GREY, BLACK))
    elif variant == 3:
        out.polygon(regular(5, 0.215, 270), AREA_STYLES[1].tinted(color))
    elif variant == 4:
        out.spokes(0.25, _X, BLACK, 2)


def _firefly(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 5:
        out.circle(0.36, AREA_STYLES[1].tinted(color))
    if 1 <= variant <= 4:
        out.circle(0.09, AreaStyle(BLACK), polar(0.36, 90 * (variant - 1)))


def _sun_and_moon(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        out.circle(0.36, AREA_STYLES[1].tinted(color))
    elif variant == 2:
        out.polygon([*arc(0.36, -61, 131), *arc(0.34, 121, -50, (-0.12, -0.08))], AreaStyle(color or BLACK))
    else:
        out.text({3: "💡", 4: "💣", 5: "💣💣"}.get(variant, ""), 0.35 if variant == 5 else 0.6)


def _pencil_tip(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        angle = 90 * (variant - 1)
        out.line(turned([(0.5, 0.5), (0, 0), (0.5, -0.5)], angle), color or BLACK, 2)
        out.polygon(turned([(0.25, 0.25), (0, 0), (0.25, -0.25)], angle), AreaStyle(color or BLACK))


def _slovak(out: ShapeBuilder, variant: int, color: str | None) -> None:
    places = {1: (0,), 2: (-0.2, 0.2), 3: (-0.25, 0, 0.25), 4: (-0.36, -0.12, 0.12, 0.36)}
    for x in places.get(variant, ()):
        out.circle(0.09, AREA_STYLES[1].tinted(color), (x, 0.37))
    if variant == 5:
        out.text("?", 0.35, color or BLACK, (0, 0.37))


def _arc(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        out.line(turned(arc(1, 0, -90, (-0.5, 0.5)), 90 * (variant - 1)), color or BLACK, 3)
    out.spokes(_HALF_DIAGONAL, {5: (45,), 6: (135,)}.get(variant, ()), color or BLACK, 3)


def _dartboard(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        for ring in range(variant):
            out.circle(_HALF_DIAGONAL * (2 * ring + 1), AREA_STYLES[13].tinted(color))
        for angle in (0, 90, 180, 270) if variant > 1 else ():
            reach = _HALF_DIAGONAL * (2 * variant - 1)
            out.line([polar(_HALF_DIAGONAL, angle), polar(reach, angle)], color or BLACK, 1)


def _span(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        sides = (turned([(0.5, -0.15), (0.5, 0.15)], angle) for angle in (0, 90, 180, 270))
        out.polygon([point for side in sides for point in side], AreaStyle(None, BLACK, 3))


def _neighbours(out: ShapeBuilder, variant: int, color: str | None) -> None:
    if variant == 1:
        out.box(1, 1, AreaStyle(MID_GREY, BLACK))
        out.box(0.85, 0.85, AREA_STYLES[5].tinted(color))


def _display_segment(ink: str | None, out: ShapeBuilder, flag: int, color: str | None) -> None:
    x, y = ((0, -2), (-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1), (0, 2))[flag]
    size = (0.09, 0.28) if x else (0.28, 0.09)
    out.box(*size, AreaStyle(ink or color or BLACK), (0.185 * x, 0.185 * y), radius=0.04)


def _pip(out: ShapeBuilder, flag: int, color: str | None) -> None:
    out.circle(0.09, AREA_STYLES[2].tinted(color), (0.25 * (flag % 3 - 1), 0.25 * (flag // 3 - 1)))


def _polyomino_cell(out: ShapeBuilder, flag: int, color: str | None) -> None:
    out.box(0.25, 0.25, AREA_STYLES[5].tinted(color), (0.25 * (flag % 3 - 1), 0.25 * (flag // 3 - 1)))


def _polyhex_cell(out: ShapeBuilder, flag: int, color: str | None) -> None:
    center = polar(0 if flag == 3 else 0.246, (240, 300, 180, 0, 0, 120, 60)[flag])
    out.polygon(regular(6, 0.141, 30, center), AREA_STYLES[5].tinted(color))


BY_VARIANT: dict[str, Callable[[ShapeBuilder, int, str | None], None]] = {
    **{f"ox_{name}": partial(_ox, ink) for name, ink in (("B", None), ("E", GREEN), ("G", MID_GREY))},
    **{f"battleship_{name}": partial(_ship, hull) for name, hull in _HULLS.items()},
    **{f"battleship_{name}+": partial(_ship_bend, hull) for name, hull in _HULLS.items()},
    "tri": _half_cell,
    "line": _line,
    "frameline": _cage_link,
    "pills": _pills,
    "kakuro": _kakuro,
    "compass": _compass,
    "tents": _tents,
    "star": _star,
    "angleloop": _angle_loop,
    "firefly": _firefly,
    "sun_moon": _sun_and_moon,
    "pencils": _pencil_tip,
    "slovak": _slovak,
    "arc": _arc,
    "darts": _dartboard,
    "spans": _span,
    "neighbors": _neighbours,
}
_DISPLAY_COLORS = {"": None, "_B": None, "_f": None, "_E": GREEN, "_G": LIGHT_GREY}
BY_FLAG: dict[str, tuple[int, Callable[[ShapeBuilder, int, str | None], None]]] = {
    **{f"degital{name}": (7, partial(_display_segment, ink)) for name, ink in _DISPLAY_COLORS.items()},
    "dice": (9, _pip),
    "polyomino": (9, _polyomino_cell),
    "polyhex": (7, _polyhex_cell),
}
