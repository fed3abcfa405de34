"""The symbols that are little pictures, most of them for one genre, as shapes."""

from collections.abc import Callable
from functools import partial

from gridglot.converters.penpa.pen import Pen, arc, polar, regular, turned
from gridglot.converters.penpa.styles import DARK_GREY, GREEN, LIGHT_GREY, MID_GREY, PAINTS, Paint
from gridglot.schema.colors import BLACK, WHITE

_X = (45, 135)
_HALF_DIAGONAL = 0.7071


def _ox(ink: str | None, pen: Pen, variant: int, color: str | None) -> None:
    ink = ink or color or BLACK
    outline = Paint(None, ink, 2)
    if variant in (1, 9):
        pen.circle(0.3, outline)
    elif variant == 2:
        pen.polygon(regular(3, 0.3, 270, (0, 0.05)), outline)
    elif variant == 3:
        pen.box(0.495, 0.495, outline)
    elif variant == 8:
        pen.circle(0.05, Paint(ink))
    strokes = {4: (0.3, _X), 5: (0.5, (45,)), 6: (0.5, (135,)), 7: (0.5, _X), 9: (0.45, _X)}
    pen.spokes(*strokes.get(variant, (0, ())), ink, 2)


def _half_cell(pen: Pen, variant: int, color: str | None) -> None:
    paint = Paint(color or BLACK if 1 <= variant <= 5 else MID_GREY)
    if variant in (0, 5):
        pen.box(1, 1, paint)
    elif 1 <= variant <= 9:
        pen.polygon(turned([(-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)], -90 * (variant - 1)), paint)


def _line(pen: Pen, variant: int, color: str | None) -> None:
    angles = {1: (0,), 2: (90,), 3: (45,), 4: (135,), 5: (0, 90), 6: _X}
    pen.spokes(0.32, angles.get(variant, ()), color or BLACK, 3)
    if variant in (7, 8):
        pen.text("=", 0.8, color or BLACK, angle=45 if variant == 8 else 315)


def _cage_link(pen: Pen, variant: int, color: str | None) -> None:
    if 0 <= variant <= 9:
        angle = 135 if variant in (1, 2, 3, 4, 9) else 45
        reach = 0.17 if variant in (0, 9) else 0.32
        ink = color or (DARK_GREY if variant in (1, 2, 5, 6) else BLACK)
        dash = () if variant in (0, 3, 7, 9) else (0.1, 0.1)
        pen.line([polar(-reach, angle), polar(reach, angle)], ink, 1, dash=dash)


def _pills(pen: Pen, variant: int, color: str | None) -> None:
    corners = [(-0.23, -0.23), (0.23, 0.23), (-0.23, 0.23), (0.23, -0.23)]
    triangle = [(0, -0.23), (0.23, 0.2), (-0.23, 0.2)]
    layouts = {1: [(0.0, 0.0)], 2: corners[:2], 3: triangle, 4: corners, 5: [(0, 0), *corners]}
    for center in layouts.get(variant, ()):
        pen.circle(0.15, Paint(color or MID_GREY), center)


def _kakuro(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 6:
        pen.box(1, 1, (Paint(color or BLACK), PAINTS[5], PAINTS[1])[(variant - 1) // 2])
        pen.spokes(_HALF_DIAGONAL, (45,) * (variant % 2), WHITE if variant == 1 else BLACK, 1)


def _compass(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 3:
        pen.spokes(
            0.467 if variant == 2 else _HALF_DIAGONAL, _X, WHITE if variant == 3 else color or BLACK, 1
        )


def _waves(pen: Pen, color: str) -> None:
    for y in (-0.2, 0, 0.2):
        pen.line([(-0.3, y + 0.04), (-0.15, y - 0.04), (0.15, y + 0.04), (0.3, y - 0.04)], color, 1.5)


def _tents(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 1:
        pen.box(0.2, 0.4, PAINTS[1], (0, 0.2))
        for y in (0, -0.2):
            pen.polygon([(0, y - 0.2), (0.346, y + 0.2), (-0.346, y + 0.2)], Paint(color or MID_GREY))
    elif variant == 2:
        pen.polygon([(0, -0.2), (0.346, 0.3), (-0.346, 0.3)], PAINTS[5].tinted(color))
    elif variant == 3:
        back = [(0.3, 0.2), (0.14, -0.03), (-0.01, -0.135), (-0.18, -0.125)]
        pen.line([*back, (-0.35, 0), *((x, -y) for x, y in reversed(back))], color or BLACK, 2)
    elif variant == 4:
        _waves(pen, color or BLACK)


def _star(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 0:
        pen.spokes(0.4, _X, color or BLACK, 1)
    elif 1 <= variant <= 9:
        form, ink = divmod(variant - 1, 3)
        tips, first, waist = ((5, 270, 0.145), (4, 270, 0.13), (4, 45, 0.13))[form]
        points = [polar(waist if n % 2 else 0.38, first + 180 * n / tips) for n in range(2 * tips)]
        pen.polygon(points, (PAINTS[1].tinted(color), Paint(color or BLACK), Paint(MID_GREY))[ink])


_HULLS = {"B": PAINTS[2], "G": Paint(MID_GREY, custom="nothing"), "W": Paint(None, BLACK, 2, "nothing")}


def _ship(hull: Paint, pen: Pen, variant: int, color: str | None) -> None:
    paint = hull.tinted(color)
    if variant == 1:
        pen.circle(0.4, paint)
    elif variant == 2:
        pen.box(0.72, 0.72, paint)
    elif 3 <= variant <= 6:
        pen.polygon(turned([*arc(0.36, 90, 270), (0.36, -0.36), (0.36, 0.36)], 90 * (variant - 3)), paint)
    elif variant == 7:
        _waves(pen, paint.fill or BLACK)
    elif variant == 8:
        pen.circle(0.05, Paint(paint.fill or BLACK))


def _ship_bend(hull: Paint, pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        outline = [*arc(0.36, 90, 180), (-0.36, -0.36), (0.36, -0.36), (0.36, 0.36)]
        pen.polygon(turned(outline, 90 * (variant - 1)), hull.tinted(color))


def _angle_loop(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 1:
        pen.polygon(regular(3, 0.24, 270), PAINTS[2].tinted(color))
    elif variant == 2:
        pen.box(0.34, 0.34, Paint(color or MID_GREY, BLACK))
    elif variant == 3:
        pen.polygon(regular(5, 0.215, 270), PAINTS[1].tinted(color))
    elif variant == 4:
        pen.spokes(0.25, _X, BLACK, 2)


def _firefly(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 5:
        pen.circle(0.36, PAINTS[1].tinted(color))
    if 1 <= variant <= 4:
        pen.circle(0.09, Paint(BLACK), polar(0.36, 90 * (variant - 1)))


def _sun_and_moon(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 1:
        pen.circle(0.36, PAINTS[1].tinted(color))
    elif variant == 2:
        pen.polygon([*arc(0.36, -61, 131), *arc(0.34, 121, -50, (-0.12, -0.08))], Paint(color or BLACK))
    else:
        pen.text({3: "💡", 4: "💣", 5: "💣💣"}.get(variant, ""), 0.35 if variant == 5 else 0.6)


def _pencil_tip(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        angle = 90 * (variant - 1)
        pen.line(turned([(0.5, 0.5), (0, 0), (0.5, -0.5)], angle), color or BLACK, 2)
        pen.polygon(turned([(0.25, 0.25), (0, 0), (0.25, -0.25)], angle), Paint(color or BLACK))


def _slovak(pen: Pen, variant: int, color: str | None) -> None:
    places = {1: (0,), 2: (-0.2, 0.2), 3: (-0.25, 0, 0.25), 4: (-0.36, -0.12, 0.12, 0.36)}
    for x in places.get(variant, ()):
        pen.circle(0.09, PAINTS[1].tinted(color), (x, 0.37))
    if variant == 5:
        pen.text("?", 0.35, color or BLACK, (0, 0.37))


def _arc(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        pen.line(turned(arc(1, 0, -90, (-0.5, 0.5)), 90 * (variant - 1)), color or BLACK, 3)
    pen.spokes(_HALF_DIAGONAL, {5: (45,), 6: (135,)}.get(variant, ()), color or BLACK, 3)


def _dartboard(pen: Pen, variant: int, color: str | None) -> None:
    if 1 <= variant <= 4:
        for ring in range(variant):
            pen.circle(_HALF_DIAGONAL * (2 * ring + 1), PAINTS[13].tinted(color))
        for angle in (0, 90, 180, 270) if variant > 1 else ():
            reach = _HALF_DIAGONAL * (2 * variant - 1)
            pen.line([polar(_HALF_DIAGONAL, angle), polar(reach, angle)], color or BLACK, 1)


def _span(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 1:
        sides = (turned([(0.5, -0.15), (0.5, 0.15)], angle) for angle in (0, 90, 180, 270))
        pen.polygon([point for side in sides for point in side], Paint(None, BLACK, 3))


def _neighbours(pen: Pen, variant: int, color: str | None) -> None:
    if variant == 1:
        pen.box(1, 1, Paint(MID_GREY, BLACK))
        pen.box(0.85, 0.85, PAINTS[5].tinted(color))


def _display_segment(ink: str | None, pen: Pen, flag: int, color: str | None) -> None:
    x, y = ((0, -2), (-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1), (0, 2))[flag]
    size = (0.09, 0.28) if x else (0.28, 0.09)
    pen.box(*size, Paint(ink or color or BLACK), (0.185 * x, 0.185 * y), radius=0.04)


def _pip(pen: Pen, flag: int, color: str | None) -> None:
    pen.circle(0.09, PAINTS[2].tinted(color), (0.25 * (flag % 3 - 1), 0.25 * (flag // 3 - 1)))


def _polyomino_cell(pen: Pen, flag: int, color: str | None) -> None:
    pen.box(0.25, 0.25, PAINTS[5].tinted(color), (0.25 * (flag % 3 - 1), 0.25 * (flag // 3 - 1)))


def _polyhex_cell(pen: Pen, flag: int, color: str | None) -> None:
    center = polar(0 if flag == 3 else 0.246, (240, 300, 180, 0, 0, 120, 60)[flag])
    pen.polygon(regular(6, 0.141, 30, center), PAINTS[5].tinted(color))


BY_VARIANT: dict[str, Callable[[Pen, int, str | None], None]] = {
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
_DISPLAY_INKS = {"": None, "_B": None, "_f": None, "_E": GREEN, "_G": LIGHT_GREY}
BY_FLAG: dict[str, tuple[int, Callable[[Pen, int, str | None], None]]] = {
    **{f"degital{name}": (7, partial(_display_segment, ink)) for name, ink in _DISPLAY_INKS.items()},
    "dice": (9, _pip),
    "polyomino": (9, _polyomino_cell),
    "polyhex": (7, _polyhex_cell),
}
