"""How a declared rule keeps the setter's look, which the rules text may speak of."""

from collections.abc import Iterator, Sequence, Set

from gridglot.converters.common.colors import flattened
from gridglot.converters.fpuzzles import parts
from gridglot.converters.fpuzzles.tagged import DUTCH, FRAMES, TAGGED_STYLES, main_color
from gridglot.rules import looks
from gridglot.rules.cages import Killer
from gridglot.rules.cells import Indexer
from gridglot.rules.families import LineRule, OutsideRule
from gridglot.rules.lines import Whisper, german_gap
from gridglot.rules.tipped_lines import Arrow
from gridglot.schema import CageOutline, Cell, Ellipse, Grid, Rectangle, Rule, Shape, Text
from gridglot.schema.colors import WHITE, hue_and_lightness, hue_name

# The site draws these over every cosmetic, so nothing can change their look.
ON_TOP = frozenset({"difference", "ratio", "xv", "quadruple", "little-killer", "sandwich"})
# The kinds of shape that the site's own drawing can stand in for.
_MADE_OF = {
    "odd": {"circle"},
    "even": {"square"},
    "killer": {"cage", "path", "text"},
    "difference": {"circle", "text"},
    "ratio": {"circle", "text"},
}
# Lines just wide enough to cover the site's own.
_COVERING_WIDTHS = {"thermo": 0.31, "palindrome": 0.26, "between": 0.085, "arrow": 0.09}
_BORDER = 0.1  # a wider path is no outline
_DOT_COLORS = {"difference": "white", "ratio": "black"}
# The colours other than grey that the site's drawing does for.
_SITE_COLORS = {"diagonal": ("black", "blue")} | dict.fromkeys(
    ("killer", "arrow", "between", "minimum", "maximum"), ("black",)
)


def _form(shape: Shape) -> str:
    return looks.name_of(shape).split()[-1] if isinstance(shape, Ellipse | Rectangle) else shape.kind


def _is_plain(shape: Shape) -> bool:
    colors = (getattr(shape, field, None) for field in ("color", "fill", "stroke"))
    return all(hue_and_lightness(color)[0] is None for color in colors if color)


def can_show(rule: Rule) -> bool:
    """Whether the site's constraint, recoloured if need be, is the same mark as the setter's."""
    shapes = rule.shapes
    if not shapes:
        return True
    if rule.kind in _MADE_OF and not _MADE_OF[rule.kind].issuperset(map(_form, shapes)):
        return False
    if rule.kind == "extra-region" and any(
        shape.kind == "path" and shape.width > _BORDER for shape in shapes
    ):
        return False  # the site's grey cells would not show the way that the line takes
    if rule.kind not in ON_TOP:
        return True
    if rule.kind == "xv" and not any(
        isinstance(shape, Text) and shape.text.upper() in "XV-" for shape in shapes
    ):
        return False
    dots = (shape.fill or WHITE for shape in shapes if isinstance(shape, Ellipse | Rectangle))
    if rule.kind in _DOT_COLORS and any(hue_name(fill) != _DOT_COLORS[rule.kind] for fill in dots):
        return False
    return all(map(_is_plain, shapes))


def needs_userscript(rule: Rule) -> bool:
    """Whether only a userscript knows it, so that the plain site shows just its tagged cosmetics."""
    return rule.kind in TAGGED_STYLES and bool(TAGGED_STYLES[rule.kind].colors)


def tagged_shapes(rule: Rule, grid: Grid, darkened: Set[Cell]) -> tuple[str, Sequence[Shape]]:
    """The tag and the shapes that go with a declared rule."""
    look = TAGGED_STYLES.get(rule.kind)
    if look is None:
        return "", ()
    if not look.colors:
        recoloring = _recoloring(rule) if rule.shapes else ()
        if not recoloring and rule.kind == "killer" and not darkened.isdisjoint(rule.named_cells()):
            return look.tag, rule.draw(grid)
        return look.tag, recoloring
    if isinstance(rule, Whisper) and rule.gap != german_gap(grid):
        look = DUTCH
    if rule.shapes is not None:
        return look.tag, rule.shapes
    return look.tag, list(_userscript_look(rule, look.colors[0], look.width / 2))


def _userscript_look(rule: Rule, color: str, width: float) -> Iterator[Shape]:
    if isinstance(rule, Indexer):
        yield CageOutline(cells=(rule.cell,), color=color)
    elif isinstance(rule, OutsideRule):
        yield Text(center=rule.clue.center, text=FRAMES[rule.kind], size=1.2 * parts.FONT)
        yield Text(center=rule.clue.center, text=str(rule.value), size=0.7 * parts.FONT)
    elif isinstance(rule, LineRule):
        yield from looks.line(rule.cells, color, width)
        if rule.kind == "lockout":
            yield from looks.ends(rule.cells, "#0000ff", diamonds=True, fill="#e7e6ff")
        side = 0.8 if rule.kind == "slow-thermo" else 0.85
        for end in {"slow-thermo": (0,), "double-arrow": (0, -1)}.get(rule.kind, ()):
            yield Ellipse(center=rule.cells[end].center, width=side, height=side, fill=color, stroke=color)


def _recoloring(rule: Rule) -> Sequence[Shape]:
    """What covers the site's grey drawing of a rule with the setter's colour; nothing if that is grey too."""
    shapes = rule.shapes or ()
    colors = [color for shape in shapes if shape.kind != "text" and (color := main_color(shape))]
    if rule.kind in ("minimum", "maximum"):
        shapes = tuple(shape for shape in shapes if shape.kind != "path")
    if rule.kind == "boxes":
        return () if all(shape.kind == "path" and _is_plain(shape) for shape in shapes) else shapes
    names = set(map(hue_name, colors))
    site_colors = {"grey", "white", *_SITE_COLORS.get(rule.kind, ())}
    if "grey" in names:
        site_colors.add("black")  # beside grey, it is only an outline
    color = next((flattened(color) for color in colors if hue_name(color) not in site_colors), None)
    if color is None:
        return ()
    if isinstance(rule, Arrow):
        shaft = looks.shaft(rule.cells, color, start=0.4).model_copy(
            update={"width": _COVERING_WIDTHS[rule.kind], "head": 0.42}
        )
        return [shaft, *looks.bulb(rule.bulb, color)]
    if isinstance(rule, LineRule):
        return _line_recoloring(rule, color)
    if isinstance(rule, Killer):
        return [CageOutline(cells=tuple(sorted(rule.cells)), color=color, label=rule.label())]
    return shapes


def _line_recoloring(rule: LineRule, color: str) -> list[Shape]:
    if rule.kind == "thermo":
        return looks.thermometer(rule.cells, color, _COVERING_WIDTHS[rule.kind])
    if rule.kind == "palindrome":
        return looks.line(rule.cells, color, _COVERING_WIDTHS[rule.kind])
    ends = (rule.cells[0].center, rule.cells[-1].center)
    circles = (
        Ellipse(center=at, width=0.93, height=0.93, fill=WHITE, stroke=color, stroke_width=0.08)
        for at in ends
    )
    return [*looks.line(rule.cells, color, _COVERING_WIDTHS[rule.kind]), *circles]
