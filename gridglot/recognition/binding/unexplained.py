"""Descriptions of what no rule accounts for."""

from collections.abc import Iterable, Iterator, Sequence

from gridglot.recognition.claims import Sentence
from gridglot.schema import Mark, Path, Puzzle, Unexplained
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import WHITE, color_name
from gridglot.schema.errors import excerpt
from gridglot.schema.marks import MarkKind

_NOUNS: dict[MarkKind, str] = {
    "pointer": "arrow without a circle",
    "circle-line": "line between circles",
    "diamond-line": "line between diamonds",
    "shaded": "cell",
    "maximum": "cell with chevrons",
    "minimum": "cell with chevrons",
    "cell-arrow": "arrow in a cell",
    "cell-text": "text in a cell",
    "corner-text": "small text in a cell",
    "bar": "bar on an edge",
    "numbered-arrow": "arrow with a number",
    "letter": "text on an edge",
    "inequality": "inequality sign",
    "quadruple": "circle on a corner",
    "outside": "clue outside the grid",
    "outside-arrow": "diagonal clue outside the grid",
    "other": "shape",
}
_MOST_LABELS = 4
_LONGEST_LABEL = 16


def look_of(mark: Mark) -> tuple[MarkKind, str]:
    return mark.kind, color_name(mark.color) if mark.color else ""


def by_look(marks: Iterable[Mark]) -> dict[tuple[MarkKind, str], list[Mark]]:
    groups: dict[tuple[MarkKind, str], list[Mark]] = {}
    for mark in marks:
        groups.setdefault(look_of(mark), []).append(mark)
    return groups


def unexplained_marks(marks: Iterable[Mark]) -> Iterator[Unexplained]:
    for (kind, color), group in by_look(marks).items():
        labels = list(
            dict.fromkeys(f'"{excerpt(mark.label, _LONGEST_LABEL)}"' for mark in group if mark.label)
        )
        text = f"{color} {_NOUNS.get(kind, kind)}".strip() + (f" (x{len(group)})" if len(group) > 1 else "")
        if labels:
            text += f" showing {', '.join(labels[:_MOST_LABELS])}" + (
                ", …" if len(labels) > _MOST_LABELS else ""
            )
        cells = tuple(
            dict.fromkeys(cell for mark in group for cell in ((mark.place,) if mark.place else mark.cells))
        )
        yield Unexplained(
            kind="mark", text=text, why="no sentence that we understand says what it means", cells=cells
        )


def unknown_sentences(sentences: Sequence[Sentence], ruleset: str | None) -> Iterator[Unexplained]:
    """The first of them suggests the rule set, if there is one."""
    hint = f"; the text has the key words of a known puzzle, so try the rule set {ruleset}" if ruleset else ""
    for sentence in sentences:
        yield Unexplained(kind="sentence", text=sentence.text, why="it states no rule that we know" + hint)
        hint = ""


def unmatched_sentences(sentences: Sequence[Sentence]) -> Iterator[Unexplained]:
    for sentence in sentences:
        yield Unexplained(
            kind="sentence", text=sentence.text, why="we can't find what it describes on the board"
        )


def unexplained_traces(puzzle: Puzzle) -> Iterator[Unexplained]:
    """What makes no mark, and yet may be a clue."""
    strokes = (s for s in (puzzle.drawing if puzzle.fog else ()) if type(s) is Path and s.color == WHITE)
    # One that keeps to the grid's lines only rubs them out.
    on_fog = [
        s for s in strokes if s.level in ("grid", "overlay") and any(x % 1 and y % 1 for x, y in s.points)
    ]
    if on_fog:
        cells = sorted({cell_at(stroke.points[0]) for stroke in on_fog})
        yield Unexplained(kind="mark", text="white line", why="it shows against the fog", cells=tuple(cells))
    pencil = puzzle.pencil
    if cells := sorted({*pencil.center, *pencil.corner}.difference(puzzle.givens)) if pencil else []:
        why = "they may be a solver's notes or a setter's clues"
        yield Unexplained(kind="mark", text="pencil marks", why=why, cells=tuple(cells))
