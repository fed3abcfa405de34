"""The grammar of rules texts, loaded from `english/` when it is first needed."""

from functools import cache
from pathlib import Path
from typing import Any

from gridglot.parsing import Grammar, Lexicon, Roles

_FOLDER = Path(__file__).parent / "english"
_PARTS = """marks statements subjects predicates amounts lines clues grid outlines relations quantities variants
remarks""".split()


@cache
def english() -> Grammar:
    lexicon = Lexicon((_FOLDER / "words.txt").read_text("utf-8"))
    return Grammar("\n".join((_FOLDER / f"{part}.txt").read_text("utf-8") for part in _PARTS), lexicon)


class Said:
    """The roles of a phrase, by name."""

    __slots__ = ("_values", "roles")

    def __init__(self, roles: Roles) -> None:
        self.roles = roles
        self._values: dict[str, list[Any]] = {}
        for name, value in roles:
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, name: str) -> list[Any]:
        return self._values.get(name, [])

    def last(self, name: str, default: Any = "") -> Any:
        return self._values[name][-1] if name in self._values else default
