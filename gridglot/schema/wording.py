"""A rule's sentence, with gaps for its fields."""

from string import Formatter
from typing import Any

from gridglot.schema.cells import Cell


class Wording:
    """`Wording("Digits on a {mark} differ by at least {gap}.")`

    `{mark}` is how the clue looks, and any other gap is a field. Keyword arguments name the field values
    for which this wording is the right one. The rule is also recognised by it, word for word.
    """

    def __init__(self, template: str, **fixed: Any) -> None:
        self.template = template
        self.fixed = fixed
        self.gaps = tuple(name for _, name, _, _ in Formatter().parse(template) if name)

    def suits(self, fields: dict[str, Any]) -> bool:
        return all(fields[name] == value for name, value in self.fixed.items())

    def fill(self, fields: dict[str, Any], mark: str) -> str:
        text = self.template.format_map(
            {gap: mark if gap == "mark" else spell(fields[gap]) for gap in self.gaps}
        )
        if mark and mark[0] in "aeiou":
            text = text.replace(f" a {mark}", f" an {mark}")
            text = "An" + text[1:] if text.startswith(f"A {mark}") else text
        return text


def spell(value: Any) -> str:
    """5, R1C1, {1, 2, 3}, (R1C1, R1C2), or several such groups."""
    if isinstance(value, Cell) or not isinstance(value, tuple):
        return str(value)
    items = ", ".join(map(spell, value))
    if value and isinstance(value[0], Cell):
        return f"({items})"
    return items if value and isinstance(value[0], tuple) else f"{{{items}}}"
