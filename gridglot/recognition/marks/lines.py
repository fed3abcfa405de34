"""Pieces of line put together into whole lines, which may fork or loop."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import TypeVar

from gridglot.recognition.marks.contacts import Stop, find_gaps, stops_of
from gridglot.recognition.marks.geometry import goes_straight
from gridglot.recognition.marks.strokes import Piece
from gridglot.recognition.paths import steps_of
from gridglot.schema import Cell, Cells, Mark, Shape
from gridglot.schema.marks import View

T = TypeVar("T")
Place = TypeVar("Place", bound=Hashable)

# Past this, a fork's ways are not spelled out tip to tip.
_MOST_TIPS = 12
_MOST_ENDS = 8  # that can meet in a cell and go straight on
# Distances, in cells.
_UNSEEN_GAP = 0.02  # between the ink of two pieces
_SURE_CONTACT = 0.05  # between their middles


@dataclass(slots=True, eq=False)
class _Run:
    stops: tuple[Stop, ...]
    shapes: tuple[Shape, ...]


def line_marks(pieces: list[Piece], covered: Container[Cell]) -> list[Mark]:
    """Pieces of one style are one line where an end of one touches another. Lines that cross stay apart.

    Where a player could see it otherwise, the marks carry that view too.
    """
    marks = []
    for group in _sharing_cells(pieces):
        if len(group) == 1:
            [piece] = group
            marks.append(Mark("line", _once(piece.cells), piece.shapes, piece.color, paths=(piece.cells,)))
        else:
            marks += _marks_of_group(group, covered)
    return marks


def _sharing_cells(pieces: list[Piece]) -> Iterable[list[Piece]]:
    visits = [cell for piece in pieces for cell in piece.cells]
    if len(set(visits)) == len(visits):
        return [[piece] for piece in pieces]
    return _connected(pieces, lambda piece: piece.cells)


def _marks_of_group(pieces: list[Piece], covered: Container[Cell]) -> list[Mark]:
    color, gaps = pieces[0].color, find_gaps(pieces, covered)

    def runs_within(reach: float) -> list[_Run]:
        return [_Run(stops, piece.shapes) for piece, stops in stops_of(pieces, gaps, reach).items()]

    def marks_of(groups: Iterable[list[_Run]]) -> list[Mark]:
        return [_mark(group, color) for group in groups]

    reach = max(pieces[0].width + _UNSEEN_GAP, _SURE_CONTACT)
    runs = runs_within(reach)
    crossings = _crossings(runs)
    lines = _lines(_cut_at(runs, crossings))
    marks = marks_of(lines)

    def add_view(when: str, others: list[Mark]) -> None:
        own, seen = set(map(_course, marks)), set(map(_course, others))
        view = View(when, tuple(mark for mark in others if _course(mark) not in own))
        for mark in marks:
            if _course(mark) not in seen:
                mark.views += (view,)

    if barely_touching := [
        cell for cell, gap in gaps.items() if any(_SURE_CONTACT < d <= reach for d in gap.values())
    ]:
        apart = runs_within(_SURE_CONTACT)
        when = f"if the lines that barely touch at {min(barely_touching)} are separate"
        add_view(when, marks_of(_lines(_cut_at(apart, _crossings(apart)))))
    if turns := _turns(runs, crossings):
        add_view(f"if the lines turn where they meet at {min(turns).cell}", marks_of(_lines(runs)))
    if shared := _shared_stops(lines):
        joined = _connected([run for line in lines for run in line], lambda run: run.stops)
        add_view(f"if the lines that meet at {min(shared).cell} are one line", marks_of(joined))
    return marks


def _once(cells: Iterable[Cell]) -> Cells:
    return tuple(dict.fromkeys(cells))


def _course(mark: Mark) -> frozenset[Cells]:
    return frozenset(step for path in mark.paths for step in steps_of(path))


def _connected(items: Sequence[T], places: Callable[[T], Iterable[Place]]) -> Iterator[list[T]]:
    """The groups of items that are linked by places in common."""
    at: dict[Place, list[T]] = {}
    for item in items:
        for place in places(item):
            at.setdefault(place, []).append(item)
    seen = set()
    for first in items:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for item in group:
            for place in places(item):
                for other in at.pop(place, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        yield group


def _lines(runs: list[_Run]) -> list[list[_Run]]:
    chains = _chained(runs)
    ends = {run.stops[end] for run in chains for end in (0, -1)}
    return list(_connected(chains, lambda run: filter(ends.__contains__, run.stops)))


def _shared_stops(lines: list[list[_Run]]) -> list[Stop]:
    first_on: dict[Stop, int] = {}
    stops = ((stop, index) for index, line in enumerate(lines) for run in line for stop in run.stops)
    return [stop for stop, index in stops if first_on.setdefault(stop, index) != index]


def _crossings(runs: list[_Run]) -> set[Stop]:
    """Where a player sees lines go straight on."""
    links: dict[Stop, set[Stop]] = {}
    for run in runs:
        for one, other in pairwise(run.stops):
            links.setdefault(one, set()).add(other)
            links.setdefault(other, set()).add(one)
    return {
        stop
        for stop, near in links.items()
        if len(near) >= 4
        and 2 * sum(goes_straight(a, stop, b) for a, b in combinations(near, 2)) == len(near)
    }


def _turns(runs: list[_Run], crossings: set[Stop]) -> list[Stop]:
    """The crossings at which both pieces turn. Some tools draw straight lines so, but a setter may mean it."""
    turning = [
        stop
        for run in runs
        for before, stop, after in zip(run.stops, run.stops[1:], run.stops[2:], strict=False)
        if stop in crossings and not goes_straight(before, stop, after)
    ]
    return [stop for stop, following in pairwise(sorted(turning)) if stop == following]


def _cut_at(runs: list[_Run], cuts: set[Stop]) -> list[_Run]:
    parts = []
    for run in runs:
        at = [i for i, stop in enumerate(run.stops) if stop in cuts or i in (0, len(run.stops) - 1)]
        parts += [_Run(run.stops[i : j + 1], run.shapes) for i, j in pairwise(at)]
    return parts


def _chained(runs: list[_Run]) -> list[_Run]:
    """Joins runs end to end where just two ends meet, or where more meet and go straight on."""
    unique: dict[tuple[Stop, ...], _Run] = {}
    for run in runs:
        unique.setdefault(min(run.stops, run.stops[::-1]), _Run(run.stops, ())).shapes += run.shapes
    links = _end_links(unique.values())
    chains, used = [], set()
    for run in unique.values():
        if run in used:
            continue
        used.add(run)
        path, shapes = list(run.stops), list(run.shapes)
        for _ in range(2):
            last = run
            while (following := links.get((last, path[-1]))) and following not in used:
                used.add(following)
                path += following.stops[1:] if following.stops[0] == path[-1] else following.stops[-2::-1]
                shapes += following.shapes
                last = following
            path.reverse()
        chains.append(_Run(tuple(path), tuple(shapes)))
    return chains


def _end_links(runs: Iterable[_Run]) -> dict[tuple[_Run, Stop], _Run]:
    """The run that goes on from each end of a run."""
    ends: dict[Stop, list[tuple[_Run, Stop]]] = {}
    for run in runs:
        if (stops := run.stops)[0] != stops[-1]:
            ends.setdefault(stops[0], []).append((run, stops[1]))
            ends.setdefault(stops[-1], []).append((run, stops[-2]))
    links = {}
    for stop, meeting in ends.items():
        pairs = [(a, b) for a, b in combinations(meeting[:_MOST_ENDS], 2) if a[1] != b[1]]
        if len(meeting) >= 4:
            pairs = [(a, b) for a, b in pairs if goes_straight(a[1], stop, b[1])]
        if 2 * len(pairs) == len(meeting):
            for (one, _), (other, _) in pairs:
                links[one, stop], links[other, stop] = other, one
    return links


def _mark(group: list[_Run], color: str) -> Mark:
    drawn = tuple(tuple([stop.cell for stop in run.stops]) for run in group)
    shapes = tuple(shape for run in group for shape in run.shapes)
    cells = _once(cell for path in drawn for cell in path)
    return Mark("line", cells, shapes, color, paths=drawn if len(drawn) == 1 else _ways(drawn))


def _ways(drawn: tuple[Cells, ...]) -> tuple[Cells, ...]:
    """Each way from tip to tip, if the paths form a tree; else the paths themselves."""
    steps = set().union(*map(steps_of, drawn))
    links: dict[Cell, list[Cell]] = {}
    for one, other in sorted(steps):
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    tips = [cell for cell, near in links.items() if len(near) == 1]
    if len(steps) >= len(links) or len(tips) > _MOST_TIPS:
        return drawn
    ways = []
    for index, tip in enumerate(tips):
        before, reached = {tip: tip}, [tip]
        for cell in reached:
            fresh = [near for near in links[cell] if near not in before]
            before.update(dict.fromkeys(fresh, cell))
            reached += fresh
        for other in tips[index + 1 :]:
            way = [other]
            while way[-1] != tip:
                way.append(before[way[-1]])
            ways.append(tuple(way))
    return tuple(ways)
