"""Tests of a colour that several writers make."""

from gridglot.schema import Shape, Text
from gridglot.schema.colors import WHITE, color_distance, on_white

# Colours this close cannot be told apart.
SAME_COLOR = 8


def flattened(color: str) -> str:
    """The solid colour that it makes on a white page."""
    return "#{:02x}{:02x}{:02x}".format(*on_white(color))


def is_opaque(color: str) -> bool:
    """The model spells a colour's alpha only if it is see-through."""
    return len(color) == len(WHITE)


def is_blank_color(color: str) -> bool:
    return color_distance(color, WHITE) < SAME_COLOR


def is_blank(shape: Shape) -> bool:
    """Whether it shows nothing on a white page, and at most hides something else."""
    if isinstance(shape, Text) and not shape.text.strip():
        return True
    colors = (shape.__dict__.get(name) for name in ("color", "fill", "stroke", "halo"))
    is_labelled = bool(shape.__dict__.get("label"))
    return not is_labelled and all(map(is_blank_color, filter(None, colors)))


def is_white(color: str | None) -> bool:
    return color is not None and is_opaque(color) and is_blank_color(color)
