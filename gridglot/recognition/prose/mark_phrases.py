"""What a phrase such as "each thin green line" says of the marks that it points at."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gridglot.parsing import Roles
from gridglot.recognition.color_words import ANY_FILL
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.selectors import Selector
from gridglot.schema.marks import MarkKind

# The kinds of mark that a noun stands for: the first of them that the board has.
KINDS: dict[str, tuple[MarkKind, ...]] = {
    "line": ("line",),
    "thermo": ("thermometer",),
    "arrow": ("arrow",),
    "cage": ("cage",),
    "dot": ("dot",),
    "letter": ("letter",),
    "circle": ("circle",),
    "square": ("square", "shaded"),
    "diamond": ("diamond",),
    "pill": ("pill",),
    "cell": ("shaded", "square", "circle"),
    "area": ("shaded",),
    "diagonal": ("diagonal",),
    "outside": ("outside",),
    "chevrons": ("maximum",),
}
_ALSO_LINES = frozenset(("line", "thermo", "arrow", "diagonal"))


class MarkPhrase(NamedTuple):
    noun: str = ""
    colors: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of rules, as in "renban line"
    label: str | None = None
    style: str = ""  # such as "thin"
    ends: str = ""  # "circle", for a line between circles
    parts: str = ""  # "boxes" or "free", once a clause has divided the line into segments
    everywhere: bool = False  # "of any colour"
    referring: bool = False  # "such a line"

    @staticmethod
    @lru_cache(maxsize=512)
    def of(roles: Roles) -> "MarkPhrase":
        said = Said(roles)
        colors = tuple(dict.fromkeys(said.all("color")))
        is_any_line = (
            said.last("noun") == "line" and not colors and "name" not in said and "style" not in said
        )
        return MarkPhrase(
            said.last("noun"),
            tuple(color for color in colors if color != ANY_FILL) or colors,
            tuple(said.all("name")),
            said.last("label").upper() or None,
            said.last("style"),
            said.last("ends"),
            everywhere="everywhere" in said or ("every" in said and is_any_line),
            referring="referring" in said,
        )

    def selector(self, *kinds: MarkKind) -> Selector:
        return Selector(kinds or KINDS[self.noun], self.colors, label=self.label)

    def joined(self, other: "MarkPhrase") -> "MarkPhrase | None":
        """Both as one phrase; None if they point at different marks."""
        nouns = {self.noun, other.noun} - {""}
        if len(nouns) > 1:
            if "line" not in nouns or not nouns <= _ALSO_LINES:
                return None
            nouns.remove("line")
        if (self.colors and other.colors and self.colors != other.colors) or self.label != other.label:
            return None
        return self._replace(
            noun=nouns.pop() if nouns else "",
            colors=self.colors or other.colors,
            names=tuple(dict.fromkeys(self.names + other.names)),
            ends=self.ends or other.ends,
            everywhere=self.everywhere or (other.everywhere and not self.colors),
            parts=self.parts or other.parts,
        )


def one_phrase(phrases: Iterable[MarkPhrase]) -> MarkPhrase | None:
    """The marks that all the phrases point at; None if they differ."""
    found: MarkPhrase | None = None
    for phrase in phrases:
        if (found := found.joined(phrase) if found else phrase) is None:
            return None
    return found or MarkPhrase()
