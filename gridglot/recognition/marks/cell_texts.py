"""Texts that stand in a cell, away from its centre: cage labels, tapa clues and corner numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

from gridglot.recognition.marks.geometry import between
from gridglot.schema import Cell, Mark, Text
from gridglot.schema.cells import middle

# Distances, in cells.
_CAGE_LABEL_X = 0.04, 0.42  # from the top left corner of the cell
_CAGE_LABEL_Y = 0.04, 0.36
_LARGEST_CAGE_LABEL = 0.5
_LEAST_CLUE_SIZE = 0.38  # of the numbers that share the middle of a cell
_CLUE_SLACK = 0.1  # from the middle of those numbers to the centre
_CENTER_SLACK = 0.13
_LARGEST_CORNER_TEXT = 0.55


def is_placed_as_cage_label(text: Text) -> bool:
    x, y = text.center[0] % 1, text.center[1] % 1
    return between(x, _CAGE_LABEL_X) and between(y, _CAGE_LABEL_Y) and text.size < _LARGEST_CAGE_LABEL


def off_center_marks(cell: Cell, texts: Sequence[Text]) -> Iterator[Mark]:
    if _share_the_middle(cell, texts):
        label = " ".join(text.text.strip() for text in texts)
        yield Mark("cell-text", (cell,), tuple(texts), texts[0].color, label=label)
        return
    for text in texts:
        mark = Mark("other", (cell,), (text,), text.color, label=text.text.strip())
        if text.size < _LARGEST_CORNER_TEXT:
            across, down = (_side(at - center) for at, center in zip(text.center, cell.center, strict=True))
            mark.kind, mark.direction = "corner-text", (down, across)
        yield mark


def _side(offset: float) -> int:
    return (offset > _CENTER_SLACK) - (offset < -_CENTER_SLACK)


def _share_the_middle(cell: Cell, texts: Sequence[Text]) -> bool:
    xs, ys = zip(*(text.center for text in texts), strict=True)
    return (
        len(texts) > 1
        and all(text.size >= _LEAST_CLUE_SIZE and text.color == texts[0].color for text in texts)
        and dist((sum(xs) / len(xs), sum(ys) / len(ys)), middle([cell])) < _CLUE_SLACK
    )


def with_moved_labels(marks: list[Mark], declared: Sequence[Mark]) -> list[Mark]:
    """Where a cage's corner is crowded, setters put its label, or a copy of it, in another of its cells.

    A cage that the link declares is left as it is, and the label becomes a second cage on its cells.
    """
    labels = [mark for mark in marks if _is_loose_label(mark)]
    if not labels:
        return marks
    around: dict[Cell, list[Mark]] = {}
    for cage in (*marks, *declared):
        if cage.kind == "cage" and not _is_loose_label(cage):
            for cell in cage.cells:
                around.setdefault(cell, []).append(cage)
    within: dict[Mark, list[Mark]] = {}
    for label in labels:
        if len(cages := around.get(label.cells[0], [])) == 1 and cages[0].label in ("", label.label):
            within.setdefault(cages[0], []).append(label)
    pairs = {cage: found[0] for cage, found in within.items() if len(found) == 1}
    labelled = [
        replace(cage, label=label.label, shapes=cage.shapes + label.shapes) for cage, label in pairs.items()
    ]
    taken = {*pairs, *pairs.values()}
    return [mark for mark in marks if mark not in taken] + labelled


def _is_loose_label(mark: Mark) -> bool:
    if mark.kind == "cage":
        return mark.color is None and len(mark.cells) == 1
    return mark.kind == "corner-text" and mark.direction == (-1, -1)
