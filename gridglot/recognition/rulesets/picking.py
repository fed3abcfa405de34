"""Which marks an entry of a rule set picks: all that fit each of its keys, whatever other entries pick."""

from collections.abc import Iterable, Mapping, Sequence

from gridglot.formulas import Claim, MarkFacts, ground, parse
from gridglot.recognition.color_words import ANY_FILL, could_be_called
from gridglot.recognition.rulesets.entries import MarkEntry, MarkStatement
from gridglot.recognition.selectors import Selector
from gridglot.schema import Board, Cell, Mark
from gridglot.schema.colors import color_name

_SIZE_SLACK = 0.011  # in cells; sizes are written with two decimals


def pick(
    entry: MarkEntry,
    keys: MarkStatement,
    marks: Sequence[Mark],
    others: Iterable[MarkEntry],
    board: Board,
    define: Mapping[str, str],
    named_so_far: Mapping[str, Sequence[MarkFacts]],
) -> list[Mark]:
    """`others` are all the entries. Raises GridglotError for a wrong `where`."""
    found = [mark for mark in marks if mark.kind in entry.kinds or "any" in entry.kinds]
    if entry.colors:
        named = {color for other in others if set(other.kinds) & set(entry.kinds) for color in other.colors}
        colors = {mark.color for mark in found if mark.color}
        meant = {color for word in entry.colors for color in _colors_meant(word, colors, named)}
        found = [mark for mark in found if mark.color in meant]
    selectors = [Selector((), outline=entry.outline, label=label, frame=keys.shape) for label in entry.labels]
    found = [mark for mark in found if any(selector.admits(mark) for selector in selectors)]
    if keys.size is not None:
        found = [mark for mark in found if abs(size_of(mark) - keys.size) < _SIZE_SLACK]
    if keys.at:
        found = [mark for mark in found if any(map(cells_under(mark).issuperset, keys.at))]
    if keys.where.strip():
        test = parse(keys.where, define)
        claims = (ground(test, board, {**MarkFacts.of(mark).names(), **named_so_far}) for mark in found)
        found = [mark for mark, claim in zip(found, claims, strict=True) if _passes(claim, board)]
    return sorted(found, key=lambda mark: (mark.place or min(mark.cells, default=Cell(0, 0)), mark.cells))


def _passes(claim: Claim, board: Board) -> bool:
    if claim.layers - {"givens"}:
        raise ValueError(
            "it chooses marks before there is an answer, so it cannot use one; put that in `holds`"
        )
    return bool(claim.truth(board))


def _colors_meant(word: str, present: set[str], named: set[str]) -> set[str]:
    """The colours of just this name. If there are none, those like it that no other entry names."""
    if word == ANY_FILL:
        return {color for color in present if could_be_called(color, word)}
    exact = {color for color in present if word in (color, color_name(color))}
    return exact or {
        color
        for color in present
        if could_be_called(color, word) and named.isdisjoint((color, color_name(color)))
    }


def cells_under(mark: Mark) -> set[Cell]:
    """The cells by which `at` finds a mark. An outside clue is found by its own place alone."""
    if mark.place:
        return {mark.place}
    return {*mark.cells, *mark.bulb, *(cell for path in mark.paths for cell in path)}


def size_of(mark: Mark) -> float:
    """A line's thickness, a shape's width or a text's height, in cells."""
    fields = mark.shapes[0].__dict__ if mark.shapes else {}
    return round(float(fields.get("width", fields.get("size", 0))), 2)
