"""Groups of digits, such as "low (123), middle (456) and high (789)"."""

import re

from gridglot.recognition.prose.statements import Statement
from gridglot.rules import lines
from gridglot.schema import Grid

_LEVELS = ("low", "middle", "high")
_LARGEST_FIGURE = 9


def groups_named(statement: Statement, grid: Grid) -> tuple[tuple[int, ...], ...] | None:
    """The groups of digits that a statement lists, or calls low, middle and high."""
    texts = [str(group) for group in statement.said.all("group")]
    if not texts:
        named = sorted(statement.said.all("level")) == sorted(_LEVELS)
        return lines.entropic_groups(grid) if named else None
    if all(len(text) == 1 for text in texts) and len(texts) % len(_LEVELS) == 0:
        texts = ["".join(texts[at : at + len(_LEVELS)]) for at in range(0, len(texts), len(_LEVELS))]
    if len(texts) == 1 and texts[0].count(",") == len(_LEVELS) - 1:
        texts = texts[0].split(",")  # "(123, 456, 789)"
    groups = []
    for text in texts:
        if ends := re.fullmatch(r"([0-9]) ?- ?([0-9])", text):
            groups.append(tuple(range(int(ends[1]), int(ends[2]) + 1)))
        elif re.fullmatch(r"(?:[0-9, /]|or|and)+", text) and grid.digits[-1] <= _LARGEST_FIGURE:
            groups.append(tuple(sorted(map(int, re.findall("[0-9]", text)))))
        else:
            return None
    return tuple(sorted(groups)) if all(groups) and len(groups) >= len(statement.said.all("level")) else None


def residues(grid: Grid) -> tuple[tuple[int, ...], ...]:
    return tuple(grid.digits[start::3] for start in range(3))
