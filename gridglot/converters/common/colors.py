"""Tests of a colour that several writers make."""

from gridglot.schema.colors import WHITE, color_distance

# Colours this close cannot be told apart.
SAME_COLOR = 8


def is_opaque(color: str) -> bool:
    """The model spells a colour's alpha only if it is see-through."""
    return len(color) == len(WHITE)


def is_white(color: str | None) -> bool:
    return color is not None and is_opaque(color) and color_distance(color, WHITE) < SAME_COLOR
