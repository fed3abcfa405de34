"""The marks that a rule set's entries pick, and what is then left for the text and the conventions to read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gridglot.recognition.binding.bound import Binding
from gridglot.recognition.binding.houses import read_houses
from gridglot.recognition.binding.interpretation import Interpretation
from gridglot.recognition.binding.selection import bind
from gridglot.recognition.claims import HOUSE_KINDS, Meaning
from gridglot.recognition.marks import Drawing
from gridglot.recognition.marks.composed import COMPOSED, with_composed
from gridglot.recognition.rulesets.combining import Combined, Entry
from gridglot.recognition.rulesets.entries import MarkEntry, MarkStatement
from gridglot.recognition.rulesets.picking import pick
from gridglot.recognition.selectors import Selector
from gridglot.schema import Board, Grid, Mark, Puzzle, Rule, Shape
from gridglot.schema.limits import check_shape_count
from gridglot.schema.mark_facts import MarkFacts

Picks = Mapping[Entry, Sequence[Mark]]


@dataclass(frozen=True, slots=True)
class Marking:
    picks: Picks
    on_board: Sequence[Mark]  # all that could be picked
    # The rest is what binding starts from.
    meanings: tuple[Meaning, ...]
    declared: Sequence[Rule]
    drawing: Drawing
    apart: Sequence[Binding] = ()  # built-in rules on marks that the text is not to see
    freed: tuple[Shape, ...] = ()  # the drawing of declared rules that no longer hold


def mark_up(
    combined: Combined, interpretation: Interpretation, puzzle: Puzzle, drawing: Drawing, grid: Grid
) -> Marking:
    """A mark that an entry gives a meaning loses its declared or usual one, and keeps what sentences say."""
    entries = [
        (entry, entry.written, entry.statement)
        for entry in combined.entries
        if isinstance(entry.written, MarkEntry)
        and isinstance(entry.statement, MarkStatement)
        and not combined.is_plain(entry)
    ]
    if not entries:
        return Marking({}, drawing.marks, (), puzzle.rules, drawing)
    kept = [rule for rule in puzzle.rules if rule.kind not in interpretation.without]
    houses = read_houses(interpretation, kept, drawing.borders, grid)
    board = Board(grid, houses.rules, puzzle.givens)
    own = dict(_declared_marks(puzzle.rules, grid))

    def picks_among(marks: Sequence[Mark]) -> Picks:
        picks, everyone = {}, [written for _, written, _ in entries]
        named: dict[str, tuple[MarkFacts, ...]] = {}
        for entry, written, keys in entries:
            with entry.blamed("where"):
                among = _with_parts(marks) if keys.parts else marks
                picks[entry] = pick(written, keys, among, everyone, board, combined.define, named)
            if keys.name:
                named[keys.name] = (*named.get(keys.name, ()), *map(MarkFacts.of, picks[entry]))
        check_shape_count(sum(map(len, picks.values())))
        return picks

    marks = [*own, *drawing.marks]
    if any(mark.parts for mark in marks):
        # A joined mark falls apart if nothing speaks of the whole, and something of each part.
        wanted = (mark for found in picks_among(_with_parts(marks)).values() for mark in found)
        marks = bind([*interpretation.meanings, *_accounted_for(wanted)], marks)[1]
    on_board = [*marks, *houses.other_borders]
    kinds = {kind for _, written, _ in entries for kind in written.kinds if kind != "any"}
    if not kinds.isdisjoint(COMPOSED):
        on_board = with_composed(on_board, kinds, drawing, grid)
    picks = picks_among(on_board)

    redefined = {mark for entry, _, keys in entries if _redefines(entry, keys) for mark in picks[entry]}
    replaced = {mark for entry, _, keys in entries if keys.replaces for mark in picks[entry]}
    replaced.update(mark for mark in redefined if mark.kind in COMPOSED)  # binding would compose them again
    meanings = list(_accounted_for(redefined - replaced))
    shared, apart = set(on_board) - replaced, []
    for entry, written, _ in entries:
        if written.rule and (meaning := written.meaning(entry.source)).rule:
            meanings += _accounted_for(shared.intersection(picks[entry]), meaning)
            apart.append(Binding(meaning, tuple(mark for mark in picks[entry] if mark not in shared)))
    undone = {own[mark] for mark in redefined if mark in own}
    # A declared rule that still holds brings its own mark, and a given is no mark unless it is picked.
    unseen = {mark for mark in on_board if mark.kind in COMPOSED and not mark.shapes} | (
        own.keys() - redefined
    )
    drawn = [mark for mark in on_board if mark in shared and mark not in unseen]
    gone = set(houses.other_borders).difference(drawn)
    return Marking(
        picks,
        on_board,
        tuple(meanings) or (_NOTHING,),
        [rule for index, rule in enumerate(puzzle.rules) if index not in undone],
        replace(
            drawing,
            marks=[mark for mark in drawn if mark.kind != "border"],
            borders=[border for border in drawing.borders if border not in gone],
        ),
        apart,
        tuple(shape for mark in own if mark in redefined for shape in mark.shapes),
    )


# Once any mark has a meaning, the weakest conventions no longer apply. An entry that only names marks counts.
_NOTHING = Meaning(None, Selector(("other",), ids=frozenset()), optional=True, everywhere=True)


def _redefines(entry: Entry, keys: MarkStatement) -> bool:
    return bool(entry.rule or entry.holds) if keys.replaces is None else keys.replaces


def _declared_marks(rules: Iterable[Rule], grid: Grid) -> Iterator[tuple[Mark, int]]:
    """Each with its rule's position."""
    for index, rule in enumerate(rules):
        if rule.kind not in HOUSE_KINDS and (mark := rule.to_mark(grid)):
            yield replace(mark, shapes=rule.look(grid)), index


def _with_parts(marks: Sequence[Mark]) -> list[Mark]:
    return list(dict.fromkeys([*marks, *(part for mark in marks for part in mark.parts)]))


def _accounted_for(marks: Iterable[Mark], meaning: Meaning = _NOTHING) -> Iterator[Meaning]:
    """A meaning on just these marks, on top of whatever sentences say of them."""
    chosen = set(marks)
    for kind in sorted({mark.kind for mark in chosen}):
        ids = frozenset(mark.id for mark in chosen if mark.kind == kind)
        yield replace(meaning, selector=Selector((kind,), ids=ids), optional=True, everywhere=True)
