"""From a puzzle to its description."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from typing import Any

from gridglot.converters.sudokupad.fog import fogged_margin
from gridglot.describing.description import DescribedMark, DescribedRule, Description
from gridglot.recognition.binding.unexplained import unexplained_marks
from gridglot.recognition.mark_words import mark_words
from gridglot.recognition.marks import find_marks
from gridglot.recognition.marks.borders import meaningful_borders
from gridglot.schema import Board, Cell, Cells, Grid, Mark, Puzzle, Rule, Solution, UnknownRule
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, color_name
from gridglot.schema.rule import cell_depth
from gridglot.schema.shapes import stacked
from gridglot.verification.fog import fogged_cells
from gridglot.verification.needs import Needs


def describe_puzzle(puzzle: Puzzle, *, show_solution: bool = False, show_fogged: bool = False) -> Description:
    """A rule in doubt is not passed off as the setter's: like an unexplained mark, it is given by its look."""
    grid = puzzle.grid
    fogged = frozenset() if show_fogged else fogged_cells(puzzle, Solution())
    hidden = fogged if show_fogged else fogged.union(fogged_margin(puzzle))
    by_sentence: dict[str, list[Rule]] = {}
    by_look: list[Rule] = []
    for rule in puzzle.rules:
        if _is_certain(rule) and _is_in_view(rule, hidden, grid):
            by_sentence.setdefault(rule.describe(), []).append(rule)
        else:
            by_look.append(rule)
    layers = Needs.of(puzzle.model_copy(update={"solution": None})).layers
    return Description(
        title=puzzle.title,
        author=puzzle.author,
        grid=grid,
        rules_text=puzzle.rules_text,
        givens={cell: given for cell, given in sorted(puzzle.givens.items()) if cell not in fogged},
        layers=layers,
        rules=tuple(_stated(sentence, rules, grid) for sentence, rules in by_sentence.items()),
        marks=(*_other_marks(puzzle, by_look, hidden), *_pencil_marks(puzzle, hidden)),
        not_shown=tuple(dict.fromkeys(_not_shown(puzzle, by_look))),
        fogged=tuple(sorted(fogged)),
        solution=puzzle.solution if show_solution else None,
    )


def _is_certain(rule: Rule) -> bool:
    """A rule set's rule is the setter's own, even where its marks can be seen in two ways."""
    is_in_doubt = bool(rule.other_readings) and rule.basis != "ruleset"
    return rule.suspended is None and not is_in_doubt and type(rule) is not UnknownRule


def _is_in_view(rule: Rule, fogged: Set[Cell], grid: Grid) -> bool:
    """The borders of the grid show through fog. An outside clue is hidden only by fog on its own place."""
    if not fogged or type(rule).is_classic_rule:
        return True
    marks = type(rule).marks_on_board(rule, grid)
    cells = set().union(*map(_covered, marks)) if marks else rule.named_cells()
    return fogged.isdisjoint(cells)


def _cells_of(mark: Mark) -> Cells:
    return tuple(dict.fromkeys((*mark.bulb, *mark.cells, *(cell for path in mark.paths for cell in path))))


def _stated(sentence: str, rules: list[Rule], grid: Grid) -> DescribedRule:
    return DescribedRule(
        sentence=sentence,
        clues=tuple(dict.fromkeys(clue for rule in rules for clue in _clues(rule, sentence, grid))),
        rules=tuple(rule.model_dump(mode="json", include={"kind", *rule.parameters()}) for rule in rules),
    )


def _clues(rule: Rule, sentence: str, grid: Grid) -> Iterator[DescribedMark]:
    """Its marks, and any cells or groups of cells that neither they nor its sentence give."""
    if boxes := rule.given_boxes():
        yield from (_cells_called(f"box {number}", box) for number, box in enumerate(boxes, 1))
        return
    clues = [_described(mark, grid) for mark in type(rule).marks_on_board(rule, grid)]
    yield from clues
    shown = {cell for clue in clues for cell in clue.cells}
    for name, value in rule.parameters().items():
        depth = cell_depth(type(rule).model_fields[name].annotation)
        if depth is None or not value:
            continue
        groups = _as_groups(value, depth)
        has_more_cells = any(
            cell not in shown and str(cell) not in sentence for group in groups for cell in group
        )
        if has_more_cells or (len(groups) > 1 and not any(" and " in clue.text for clue in clues)):
            text = " and ".join(f"({' '.join(map(str, group))})" for group in groups)
            yield DescribedMark(look=name, cells=tuple(cell for group in groups for cell in group), text=text)


def _as_groups(value: Any, depth: int) -> Sequence[Sequence[Cell]]:
    """A field that holds a cell, cells or groups of cells, as groups."""
    if depth == 0:
        return [[value]]
    return [value] if depth == 1 else list(value)


def _cells_called(name: str, cells: Cells) -> DescribedMark:
    return DescribedMark(look=name, cells=cells, text=f"at {' '.join(map(str, cells))}")


def _look(mark: Mark) -> str:
    [item] = unexplained_marks([replace(mark, label="")])
    rim = color_name(mark.outline) if mark.outline and mark.outline not in (BLACK, mark.color) else ""
    frame = "" if mark.kind == "dot" and mark.frame == "circle" else mark.frame
    details = ", ".join(filter(None, (frame and f"a {frame}", rim and f"with a {rim} outline")))
    return f"{item.text} ({details})" if details else item.text


def _described(mark: Mark, grid: Grid) -> DescribedMark:
    return DescribedMark(
        look=_look(mark), label=mark.label, cells=_cells_of(mark), text=mark_words(mark, grid)
    )


def _other_marks(puzzle: Puzzle, rules: Iterable[Rule], fogged: Set[Cell]) -> Iterator[DescribedMark]:
    grid = puzzle.grid
    boxes = Board(grid, puzzle.rules).boxes
    shapes = [*puzzle.drawing]
    for rule in rules:
        shapes += rule.look(grid)
        yield from (_cells_called("outlined area", box) for box in rule.given_boxes())
    drawing = find_marks(stacked(shapes), grid)
    marks = [*drawing.marks, *meaningful_borders(drawing.borders, boxes)]
    for mark in sorted(marks, key=lambda mark: (mark.kind, mark.color or "", mark.cells)):
        if fogged.isdisjoint(_covered(mark)):
            yield _described(mark, grid)
        elif not mark.place and (seen := tuple(sorted(set(_cells_of(mark)) - fogged))):
            # Neither its label nor its ends may be in view.
            part = Mark("line" if mark.paths and mark.kind != "border" else mark.kind, seen, color=mark.color)
            yield _cells_called(f"part of a {_look(part)}", seen)


def _covered(mark: Mark) -> set[Cell]:
    """A shape that is no known mark may reach far beyond the cell that it is listed at."""
    if mark.place:
        return {mark.place}
    points = (
        point for shape in mark.shapes if mark.kind == "other" for point in getattr(shape, "points", ())
    )
    return {*_cells_of(mark), *map(cell_at, points)}


def _pencil_marks(puzzle: Puzzle, fogged: Set[Cell]) -> Iterator[DescribedMark]:
    """They may be a setter's clues. A solver's large digits are an answer, and are left out."""
    pencil = puzzle.pencil
    for place, written in (("centre", pencil.center), ("corner", pencil.corner)) if pencil else ():
        for cell in sorted(written.keys() - fogged):
            label = " ".join(written[cell])
            yield DescribedMark(
                look=f"{place} pencil marks", label=label, cells=(cell,), text=f'"{label}" at {cell}'
            )


def _not_shown(puzzle: Puzzle, rules: Iterable[Rule]) -> Iterator[str]:
    yield from (item.text for item in puzzle.unexplained if item.kind == "data")
    for rule in rules:
        if type(rule) is UnknownRule:
            yield rule.describe()
        elif rule.basis == "declared" and not (rule.stated or rule.named_cells()):
            yield f"It declares this, though the setter's rules may alter it: {rule.describe()}"
