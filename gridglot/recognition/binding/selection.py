"""Which marks each meaning speaks of."""

from collections.abc import Iterable, Mapping, Sequence

from gridglot.recognition.binding.bound import Binding
from gridglot.recognition.claims import Meaning
from gridglot.recognition.color_words import ANY_FILL, could_be_called
from gridglot.recognition.selectors import CELL_KINDS, located_at
from gridglot.schema import Cell, Mark
from gridglot.schema.colors import BLACK, WHITE, color_distance, color_name, hue_name, parse_color
from gridglot.schema.marks import MarkKind

# Marks for some of the meanings, by each meaning's position.
_Selected = dict[int, list[Mark]]
# The meanings that have taken a mark, by the mark's id.
_Owners = Mapping[int, Sequence[Meaning]]
# A rule set that names the wider kind also means the narrower, unless it names that too.
_NARROWER: dict[MarkKind, MarkKind] = {"dot": "bar", "other": "corner-text"}
_FAR = 256  # more than any distance between colours
_NAMED_BY_RIM = (*CELL_KINDS, "quadruple")


def bind(meanings: Sequence[Meaning], marks: list[Mark]) -> tuple[list[Binding], list[Mark]]:
    """A binding for each meaning, and all the marks.

    A joined mark that no meaning speaks of is split into its parts if meanings speak of all of those.
    """
    if not meanings:
        return [], marks
    bindings = select(meanings, marks)
    bound = _ids(bindings)
    unbound = [mark for mark in marks if mark.parts and mark.id not in bound]
    if not unbound or not (to_split := _explained_by_parts(unbound, meanings, marks)):
        return bindings, marks
    still_joined = {part.id for mark in marks if mark.id not in to_split for part in mark.parts}
    marks = [mark for mark in _split(marks, to_split) if mark.id not in still_joined]
    return select(meanings, marks), marks


def _ids(bindings: list[Binding]) -> set[int]:
    return {mark.id for binding in bindings for mark in binding.marks}


def _explained_by_parts(joined: list[Mark], meanings: Sequence[Meaning], marks: list[Mark]) -> set[int]:
    """The ids of those joined marks of which every part would have a meaning."""
    ids = {mark.id for mark in joined}
    explained = _ids(select(meanings, _split(marks, ids)))
    # A circle that belongs to another joined mark needs no meaning of its own.
    explained |= {part.id for mark in marks if mark.id not in ids for part in mark.parts}
    explained |= {mark.parts[1].id for mark in joined if mark.bulb and mark.parts[0].id not in explained}
    return {mark.id for mark in joined if all(part.id in explained for part in mark.parts)}


def _split(marks: list[Mark], ids: set[int]) -> list[Mark]:
    parts = (part for mark in marks for part in (mark.parts if mark.id in ids else (mark,)))
    return list({part.id: part for part in parts}.values())


def select(meanings: Sequence[Meaning], marks: list[Mark]) -> list[Binding]:
    """Applies the most specific selectors first: cells, exact colour, near colour, outline or frame, kind.

    Meanings of one step choose together, so several may take one mark.
    """
    candidates = _candidates(meanings, marks)
    selected: list[list[Mark]] = [[] for _ in meanings]
    owners: dict[int, list[Meaning]] = {}

    def take(step: _Selected) -> None:
        for index, found in step.items():
            selected[index] += found
            for mark in found:
                owners.setdefault(mark.id, []).append(meanings[index])

    def free(index: int) -> list[Mark]:
        return _available(meanings[index], candidates[index], owners)

    by_cells, by_color, by_outline, by_kind = _by_specificity(meanings)
    if by_cells:
        take({i: candidates[i] for i in by_cells})
    if by_color:
        exact = {i: _of_exact_color(meanings[i], candidates[i], owners) for i in by_color}
        wanting = [meanings[i] for i in by_color if not exact[i] and candidates[i]]
        take({i: _without_nearer(meanings[i], found, wanting) for i, found in exact.items()})
        # A meaning that has taken all its candidates has no near ones.
        unfinished = [i for i in by_color if len(exact[i]) < len(candidates[i])]
        near = {i: _unnamed(meanings[i], free(i), exact[i], owners) for i in unfinished}
        take({i: _of_near_color(meanings[i], near[i], selected[i]) for i in unfinished if near[i]})
    if by_outline:
        take({i: candidates[i] for i in by_outline})
    if by_kind:
        left = {i: free(i) for i in by_kind}
        take({i: _of_usual_look(i, meanings, left) for i in by_kind if left[i]})
    return [Binding(meaning, tuple(found)) for meaning, found in zip(meanings, selected, strict=True)]


def _by_specificity(meanings: Sequence[Meaning]) -> tuple[list[int], list[int], list[int], list[int]]:
    by_cells, by_color, by_outline, by_kind = [], [], [], []
    for index, meaning in enumerate(meanings):
        selector = meaning.selector
        if selector.cells:
            by_cells.append(index)
        elif selector.colors:
            by_color.append(index)
        elif selector.outline or selector.frame:
            by_outline.append(index)
        else:
            by_kind.append(index)
    return by_cells, by_color, by_outline, by_kind


def _candidates(meanings: Sequence[Meaning], marks: list[Mark]) -> list[list[Mark]]:
    """For each meaning, the marks that fit it in all but colour."""
    by_kind: dict[MarkKind, list[Mark]] = {}
    by_place: dict[tuple[MarkKind, frozenset[Cell]], list[Mark]] = {}
    needs_places = any(meaning.selector.cells for meaning in meanings)
    for mark in marks:
        by_kind.setdefault(mark.kind, []).append(mark)
        if needs_places:
            by_place.setdefault((mark.kind, frozenset(located_at(mark))), []).append(mark)
    unnamed = by_kind.keys() - {kind for meaning in meanings for kind in meaning.selector.kinds}

    def fitting(meaning: Meaning) -> list[Mark]:
        selector = meaning.selector
        kinds = [kind for kind in selector.kinds if kind in by_kind][:1]
        if meaning.source.basis == "ruleset":
            kinds += [_NARROWER[kind] for kind in selector.kinds if _NARROWER.get(kind) in unnamed]
        groups = (
            by_place.get((kind, selector.cells), []) if selector.cells else by_kind[kind] for kind in kinds
        )
        return [mark for group in groups for mark in group if selector.admits(mark)]

    return [fitting(meaning) for meaning in meanings]


def _available(meaning: Meaning, marks: list[Mark], owners: _Owners) -> list[Mark]:
    """A taken mark is still available if its owner names only its outline, or says the same, or little."""

    def shares(other: Meaning) -> bool:
        return other.same_rule_as(meaning) or bool(other.selector.outline) or other.weak or other.everywhere

    if meaning.everywhere or not owners:
        return marks
    return [mark for mark in marks if mark.id not in owners or all(map(shares, owners[mark.id]))]


def _of_exact_color(meaning: Meaning, marks: list[Mark], owners: _Owners) -> list[Mark]:
    colors = meaning.selector.colors
    found = [m for m in marks if m.color and color_name(m.color) in colors and m.id not in owners]
    return _round_ones(meaning, found)


def _without_nearer(meaning: Meaning, marks: list[Mark], wanting: Sequence[Meaning]) -> list[Mark]:
    """Of a red and a pale red line, the pale one is left for a sentence on pink lines that finds no other."""
    if not wanting or len({mark.color for mark in marks}) < 2:
        return marks

    def distance(mark: Mark, words: Iterable[str]) -> int:
        named = (parse_color(word) for word in words if could_be_called(mark.color, word))
        return min((color_distance(mark.color or WHITE, color) for color in named if color), default=_FAR)

    def is_own(mark: Mark) -> bool:
        others = (
            word for other in wanting if mark.kind in other.selector.kinds for word in other.selector.colors
        )
        return distance(mark, meaning.selector.colors) <= distance(mark, others)

    return list(filter(is_own, marks)) or marks


def _unnamed(meaning: Meaning, marks: list[Mark], exact: list[Mark], owners: _Owners) -> list[Mark]:
    """Without the marks that it has seen, or that the same rule takes with other parameters by their own colour."""

    def is_rival(other: Meaning) -> bool:
        return bool(other.selector.colors and other.fields and meaning.fields) and (
            other.same_rule_as(meaning) and other.fields != meaning.fields
        )

    seen = set(exact)
    return [mark for mark in marks if mark not in seen and not any(map(is_rival, owners.get(mark.id, ())))]


def _round_ones(meaning: Meaning, marks: list[Mark]) -> list[Mark]:
    """Beside round dots, a square or diamond on an edge is not what a sentence calls a dot."""
    if meaning.selector.frame or meaning.source.basis != "prose":
        return marks
    if not any(mark.kind == "dot" and mark.frame in ("circle", "") for mark in marks):
        return marks
    return [mark for mark in marks if mark.frame in ("circle", "")]


def _of_near_color(meaning: Meaning, marks: list[Mark], exact: list[Mark]) -> list[Mark]:
    """A word that names some marks exactly takes no others but their lighter and darker shades."""
    words, taken = meaning.selector.colors, {mark.id for mark in exact}
    matched = {color_name(mark.color) for mark in exact if mark.color}
    frames = {mark.frame for mark in exact}

    def is_near(mark: Mark) -> bool:
        color = mark.color
        if mark.kind in _NAMED_BY_RIM and not taken and color_name(color or WHITE) == "white":
            return any(word != ANY_FILL and could_be_called(mark.outline, word) for word in words)
        if mark.kind == "arrow" and not taken and _has_rim(mark, words):
            return True
        if words == (ANY_FILL,) and color == BLACK and mark.kind not in CELL_KINDS:
            return False
        if mark.kind == "dot" and taken and mark.frame not in frames:
            return False
        return color is not None and any(
            hue_name(color) == word if word in matched else could_be_called(color, word) for word in words
        )

    return [mark for mark in marks if mark.id not in taken and is_near(mark)]


def _has_rim(arrow: Mark, words: Sequence[str]) -> bool:
    """An arrow may be named by the colour of its circle."""
    return any(bulb.outline and color_name(bulb.outline) in words for bulb in arrow.parts[1:])


def _of_usual_look(index: int, meanings: Sequence[Meaning], left: _Selected) -> list[Mark]:
    """Where rules that name no colour compete for marks of several looks, each takes those like its own."""
    meaning, marks = meanings[index], left[index]
    rivals = {
        i: other
        for i in left
        if not (other := meanings[i]).same_rule_as(meaning)
        and not other.everywhere
        and other.selector.kinds[0] == meaning.selector.kinds[0]
    }
    if meaning.rule is None or meaning.everywhere or not rivals:
        return marks
    contested = {mark.id for i in rivals for mark in left[i]}
    if len({(m.frame, m.color and hue_name(m.color)) for m in marks if m.id in contested}) < 2:
        return marks

    def is_likeliest(mark: Mark) -> bool:
        own = _distance_from_usual(meaning, mark)
        others = (_distance_from_usual(other, mark) for other in rivals.values() if not other.weak)
        return own is not None and all(not distance or own <= distance for distance in others)

    return [mark for mark in marks if mark.id not in contested or is_likeliest(mark)]


def _distance_from_usual(meaning: Meaning, mark: Mark) -> int | None:
    """How far a mark is from the rule's usual look: 0 if it has no usual colour, and None if too far."""
    usual = meaning.rule.usual_color(meaning.fields) if meaning.rule else None
    if mark.frame != getattr(meaning.rule, "frame", mark.frame):
        return None
    if usual is None:
        return 0
    if not could_be_called(mark.color, hue_name(usual)):
        return None
    return 1 + color_distance(mark.color or WHITE, usual)
