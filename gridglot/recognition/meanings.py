"""Meanings: what a sentence, a rule set or a convention says of the marks that have some look."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from gridglot.recognition.binding.adapters import Adapter
from gridglot.schema import Cell, Grid, Mark, Rule
from gridglot.schema.colors import color_name, hue_name
from gridglot.schema.marks import MarkKind
from gridglot.schema.rule import Basis

# The kinds of mark that can stand in for one another under a rule.
CELL_KINDS: tuple[MarkKind, ...] = ("circle", "square", "diamond", "shaded")
_KIN: dict[MarkKind | None, tuple[MarkKind, ...]] = {
    **dict.fromkeys(CELL_KINDS, CELL_KINDS),
    "maximum": ("maximum", *CELL_KINDS),
    "minimum": ("minimum", *CELL_KINDS),
    "letter": ("letter", "dot"),
    "outside": ("outside", "outside-arrow"),
}


def kinds_for(rule: type[Rule]) -> tuple[MarkKind, ...]:
    return _KIN.get(rule.mark, (rule.mark,) if rule.mark else ())


@dataclass(frozen=True, slots=True)
class Selector:
    """Some marks, by their look. An empty field asks nothing."""

    kinds: tuple[MarkKind, ...]  # the first of these that the board has
    colors: tuple[str, ...] = ()
    outline: str = ""
    label: str | None = None  # a text, or "#" for any number
    frame: str = ""
    cells: frozenset[Cell] = frozenset()

    def admits(self, mark: Mark) -> bool:
        """Whether a mark of the right kind and place fits in all but colour."""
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


@dataclass(slots=True, eq=False)
class Meaning:
    """What some marks mean. With no rule they are decoration."""

    rule: type[Rule] | None
    selector: Selector
    fields: dict[str, Any] = field(default_factory=dict)
    adapter: Adapter | None = None
    weak: bool = False  # only a name, which a definition outranks
    optional: bool = False  # it is no fault if the board has no such mark
    everywhere: bool = False  # it holds on top of whatever else the marks mean
    basis: Basis = "prose"
    evidence: str = ""
    marks: list[Mark] = field(default_factory=list)

    def rules_for(self, mark: Mark, grid: Grid) -> list[Rule]:
        assert self.rule is not None
        told = {"basis": self.basis, "stated": self.basis == "prose", "evidence": self.evidence}
        try:
            if self.adapter:
                found = self.adapter(mark, grid)
                return [self.rule(shapes=mark.shapes, **told, **fields, **self.fields) for fields in found]
            return list(self.rule.from_mark(mark, grid, shapes=mark.shapes, **told, **self.fields))
        except ValidationError:
            return []
