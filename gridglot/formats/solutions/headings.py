"""The words by which a solution file names its layers."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gridglot.schema import LayerSpec
from gridglot.schema.layers import BUILT_IN, LOOKS

_BUILT_IN_WORDS = {
    **dict.fromkeys(("digit", "number", "value"), "digits"),
    **dict.fromkeys(("shading", "shaded", "shade", "alive", "live", "skyscraper"), "shading"),
    "region": "regions",
    **dict.fromkeys(("loop", "route", "path"), "loop"),
}


class Headings:
    """A layer is called by its name, or else by its look if no other layer has that look."""

    def __init__(self, specs: Mapping[str, LayerSpec]) -> None:
        named = {
            name: spec for name, spec in specs.items() if name not in BUILT_IN and spec.type != "unknown"
        }
        by_look: dict[str, list[str]] = {}
        for name, spec in named.items():
            if spec.look not in (None, "shading", "double"):
                by_look.setdefault(_word(LOOKS[spec.look].layer_name), []).append(name)
            elif spec.type == "edges" and spec.look is None:
                by_look.setdefault("edge", []).append(name)
        self._layers = _BUILT_IN_WORDS | {
            word: names[0] for word, names in by_look.items() if len(names) == 1
        }
        self._layers |= {_word(name): name for name in named}
        self._exact = {name.lower(): name for name in (*BUILT_IN, *named)}
        self._pattern = _pattern(tuple(self._layers))

    def layer_called(self, name: str) -> str | None:
        return self._exact.get(name.lower().replace(" ", "_")) or self._layers.get(_word(name))

    def read(self, line: str) -> tuple[str, str] | None:
        """The layer that a line is the heading of, and what follows on that line."""
        found = self._pattern.match(line)
        layer = self.layer_called(found[1]) if found else None
        return (layer, found[2] or "") if found and layer else None


def _word(name: str) -> str:
    """In the singular."""
    return name[0].lower() + name[1:].lower().replace("_", " ").removesuffix("s") if name else ""


@lru_cache(maxsize=16)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(word.replace(" ", "[ _]") for word in words)
    return re.compile(
        rf"[\W_]{{0,20}}(?:the |my )?((?:{choices})s?)(?: (?:cells|grid|layer|map))?(?: ?\([^()]*\))?"
        r"(?:[\W_]*$|[*_\"]* ?[:=][*_]*(.*))",
        re.I,
    )
