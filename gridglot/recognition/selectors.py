"""How a sentence or a rule set points at marks: by their look, or by their cells."""

from dataclasses import dataclass

from gridglot.schema import Cell, Mark, Rule
from gridglot.schema.colors import color_name, hue_name
from gridglot.schema.marks import MarkKind

CELL_KINDS: tuple[MarkKind, ...] = ("circle", "square", "diamond", "shaded")
# The kinds of mark that can stand in for a rule's usual one.
_ALTERNATIVES: dict[MarkKind | None, tuple[MarkKind, ...]] = {
    **dict.fromkeys(CELL_KINDS, CELL_KINDS),
    "maximum": ("maximum", *CELL_KINDS),
    "minimum": ("minimum", *CELL_KINDS),
    "letter": ("letter", "dot"),
    "outside": ("outside", "outside-arrow"),
}


def kinds_for(rule: type[Rule]) -> tuple[MarkKind, ...]:
    """The kinds of mark that can carry a rule."""
    return _ALTERNATIVES.get(rule.mark, (rule.mark,) if rule.mark else ())


@dataclass(frozen=True, slots=True)
class Selector:
    """Some marks, by their look. An empty field asks nothing."""

    kinds: tuple[MarkKind, ...]  # the first of these that the board has
    colors: tuple[str, ...] = ()
    outline: str = ""
    label: str | None = None  # a text, or "#" for any number
    frame: str = ""
    cells: frozenset[Cell] = frozenset()
    ids: frozenset[int] | None = None  # of marks that a rule set has picked already

    def admits(self, mark: Mark) -> bool:
        """Whether a mark of the right kind and place fits in all but colour."""
        if self.ids is not None:
            return mark.id in self.ids
        if self.label not in (None, mark.label.upper()) and not (
            self.label == "#" and _is_number(mark.label)
        ):
            return False
        rim = mark.outline
        if self.outline and not (rim and self.outline in (rim, hue_name(rim), color_name(rim))):
            return False
        return self.frame in ("", mark.frame)


def _is_number(label: str) -> bool:
    return label.removeprefix("1:").removeprefix("-").isdigit()


def located_at(mark: Mark) -> tuple[Cell, ...]:
    """The cells by which a sentence can single a mark out."""
    return (mark.place, mark.cells[0]) if mark.place else mark.cells
