"""Rules to constraints: each rule that f-puzzles or its userscripts can state exactly."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, pairwise
from typing import Any

from gridglot.converters.common.writing import may_declare
from gridglot.converters.fpuzzles.margins import ANY_SIZE_KEYS
from gridglot.converters.fpuzzles.reading import constraints
from gridglot.converters.fpuzzles.writing.native_style import can_show
from gridglot.converters.fpuzzles.writing.site_grid import SiteGrid
from gridglot.formats.fpuzzles import DIRECTIONS
from gridglot.rules import cages, cells, houses, lines, outside, pairs, sets, tipped_lines
from gridglot.rules.families import LineRule, OutsideRule
from gridglot.rules.meaning import is_modified
from gridglot.schema import REGISTRY, Board, Cell, Cells, Puzzle, Rule
from gridglot.schema.cells import ORTHOGONAL
from gridglot.schema.grid import default_boxes

_KEYS: dict[type[Rule], str] = {
    kind: key
    for table in (
        constraints.LINES,
        constraints.ONE_CELL,
        constraints.EXTREMES,
        constraints.DOTS,
        constraints.OUTSIDE,
    )
    for key, kind in table.items()
}
_DIAGONALS = {offset: name for name, offset in DIRECTIONS.items()}
_LETTERS = {total: letter for letter, total in constraints.XV_TOTALS.items()}


def _touch(first: Cell, second: Cell) -> bool:
    return max(abs(first.row - second.row), abs(first.col - second.col)) == 1


def _share_an_edge(first: Cell, second: Cell) -> bool:
    return abs(first.row - second.row) + abs(first.col - second.col) == 1


class ConstraintWriter:
    """The constraints of one document. `rules` lists the rules that they state, and `undeclared` the others."""

    def __init__(self, puzzle: Puzzle, site: SiteGrid) -> None:
        self.puzzle, self.grid, self.site = puzzle, puzzle.grid, site
        self.side = puzzle.grid.rows
        board = Board(puzzle.grid, puzzle.rules)
        self.boxes = board.boxes
        self.keys: dict[str, Any] = {}
        self.candidates: dict[Cell, list[int]] = {}
        self.rules: list[Rule] = []
        self.undeclared: list[Rule] = []
        self._arrows: dict[Cells, dict[str, Any]] = {}
        self._extremes: dict[str, set[Cell]] = defaultdict(set)
        # A negative rule depends on which marks were declared before it.
        for rule in sorted(puzzle.rules, key=lambda rule: rule.kind in _NEGATIVES):
            declare = _WRITERS.get(rule.kind) if type(rule) is REGISTRY.get(rule.kind) else None
            if declare and is_modified(rule, board):
                declare = None  # the site would check digits where doublers or the like change their value
            if declare and may_declare(rule) and can_show(rule) and declare(self, rule):
                self.rules.append(rule)
            else:
                self.undeclared.append(rule)

    def _allows(self, key: str) -> bool:
        return self.site.size == self.side or key in ANY_SIZE_KEYS

    def _add(self, key: str, *entries: dict[str, Any]) -> bool:
        if self._allows(key):
            self.keys.setdefault(key, []).extend(entries)
        return self._allows(key)

    def _switch(self, key: str) -> bool:
        if self._allows(key):
            self.keys[key] = True
        return self._allows(key)

    def line(self, rule: LineRule) -> bool:
        key, fields = _KEYS[type(rule)], rule.parameters()
        path, entry = fields.pop("cells"), {}
        if isinstance(rule, lines.Whisper):
            # The userscript drops a line with any other gap.
            german = lines.german_gap(self.grid)
            exact = self.grid.digits == self.grid.usual_digits and rule.gap in (german, german - 1)
            entry = {"value": str(rule.gap)}
        else:
            usual = self.grid.model_copy(update={"digits": self.grid.usual_digits}) if fields else self.grid
            implied = {"pooled": False, "modulus": 3} | constraints.line_parameters(key, usual)
            exact = fields.items() <= implied.items()
        # The cells of a forked renban or nabner line are in no order that could be drawn.
        walkable = (
            rule.shapes is None or rule.forks != "union" or all(_touch(*step) for step in pairwise(path))
        )
        # The userscript would count twice the cells that a forked region sum line retraces.
        once_round = path[1:] if path[0] == path[-1] else path
        if isinstance(rule, lines.RegionSum) and len(set(once_round)) < len(once_round):
            return False
        return exact and walkable and self._add(key, {"lines": [self.site.names(path)], **entry})

    def arrow(self, rule: tipped_lines.Arrow) -> bool:
        if rule.bulb not in self._arrows:
            self._arrows[rule.bulb] = {"lines": [], "cells": self.site.names(rule.bulb)}
            self._add("arrow", self._arrows[rule.bulb])
        self._arrows[rule.bulb]["lines"].append(self.site.names(rule.cells))
        return True

    def killer(self, rule: cages.Killer) -> bool:
        label = {} if rule.total is None else {"value": str(rule.total)}
        # The site fails to open a link with a cage that its table of sums does not have.
        size = self.site.size
        listed = rule.total is None or (0 < rule.total <= size * (size + 1) // 2 and len(rule.cells) <= size)
        accepted = listed and len(set(rule.cells)) == len(rule.cells)
        return accepted and self._add("killercage", {"cells": self.site.names(sorted(rule.cells)), **label})

    def extra_region(self, rule: houses.ExtraRegion | houses.Windoku) -> bool:
        regions = rule.houses(Board(self.grid))
        return self._add("extraregion", *({"cells": self.site.names(sorted(region))} for region in regions))

    def parity(self, rule: cells.Parity) -> bool:
        return self._add(_KEYS[type(rule)], {"cell": self.site.name(rule.cell)})

    def indexer(self, rule: cells.Indexer) -> bool:
        return self._add(_KEYS[type(rule)], {"cells": [self.site.name(rule.cell)]})

    def extreme(self, rule: cells.Extreme) -> bool:
        """The site has one group of each kind, so two groups that touch would stop being compared."""
        key, group = _KEYS[type(rule)], self._extremes[rule.kind]
        if any(
            near in group for cell in rule.cells for near in self.grid.around(cell, ((0, 0), *ORTHOGONAL))
        ):
            return False
        group.update(rule.cells)
        return self._add(key, *({"cell": self.site.name(cell)} for cell in rule.cells))

    def given_marks(self, rule: cells.Candidates) -> bool:
        possible = rule.cell not in self.candidates and all(1 <= digit <= self.side for digit in rule.digits)
        if possible:
            self.candidates[rule.cell] = sorted(rule.digits)
        return possible

    def dot(self, rule: pairs.NumberedDot) -> bool:
        entry = {"cells": self.site.names(rule.cells)} | ({"value": rule.label()} if rule.label() else {})
        return rule.value > 0 and _share_an_edge(*rule.cells) and self._add(_KEYS[type(rule)], entry)

    def xv(self, rule: pairs.XV) -> bool:
        entry: dict[str, Any] = {"cells": self.site.names(rule.cells)}
        if rule.total in _LETTERS:
            entry["value"] = _LETTERS[rule.total]
        elif rule.total is not None or not any(other.kind == "negative-xv" for other in self.puzzle.rules):
            return False
        return _share_an_edge(*rule.cells) and self._add("xv", entry)

    def quadruple(self, rule: sets.Quadruple) -> bool:
        square = self.grid.around(min(rule.cells), ((0, 0), (0, 1), (1, 0), (1, 1)))
        fits = len(square) == 4 and tuple(sorted(rule.cells)) == square and 1 <= len(rule.digits) <= 4
        return fits and self._add(
            "quadruple", {"cells": self.site.names(square), "values": list(rule.digits)}
        )

    def clone(self, rule: sets.Clone) -> bool:
        copies = [(group[0], copy) for group in rule.groups for copy in group[1:]]
        if not copies:
            return False
        originals, clones = map(self.site.names, zip(*copies, strict=True))
        return self._add("clone", {"cells": originals, "cloneCells": clones})

    def outside_clue(self, rule: OutsideRule) -> bool:
        heading, entry = (
            rule.heading(self.grid),
            {"cell": self.site.name(rule.clue), "value": str(rule.value)},
        )
        if not self.site.holds(rule.clue, ring=1) or self.grid.holes:
            return False
        if isinstance(rule, outside.LittleKiller):
            along = {"direction": _DIAGONALS.get(heading), "cells": self.site.names(rule.sight(self.grid))}
            return all(heading) and self._add("littlekillersum", entry | along)
        if isinstance(rule, outside.Sandwich):
            crusts = rule.crusts or (self.grid.digits[0], self.grid.digits[-1])
            if sorted(crusts) != [1, self.side]:
                return False
        return not all(heading) and self._add(_KEYS[type(rule)], entry)

    def diagonal(self, rule: houses.Diagonal) -> bool:
        return self._switch("diagonal+" if rule.direction == "positive" else "diagonal-")

    def chess(self, rule: Rule) -> bool:
        return self._switch(rule.kind.replace("-", ""))

    def disjoint(self, rule: houses.DisjointGroups) -> bool:
        return (not rule.by_region or self.boxes in ((), default_boxes(self.side))) and self._switch(
            "disjointgroups"
        )

    def negative(self, rule: pairs.NegativeRule) -> bool:
        fields, ratios = rule.parameters(), set(constraints.banned_ratios(self.rules))
        banned = set(fields.get("values") or fields.get("totals") or ())
        is_xv = isinstance(rule, pairs.NegativeXV)
        expected = {"negative-difference": {1}, "negative-ratio": ratios, "negative-xv": {5, 10}}
        if banned != expected.get(rule.kind, set()) or (rule.kind == "all-kropki" and ratios != {2}):
            return False
        lifted = _edges(self.puzzle.rules, rule.lifted_by) | set(map(frozenset, rule.exempt))
        if lifted != _edges(self.rules, ("xv",) if is_xv else ("difference", "ratio")) or not self._allows(
            "negative"
        ):
            return False
        if rule.kind not in ("negative-ratio", "negative-xv"):
            self._switch("nonconsecutive")
        name = "xv" if is_xv else "ratio"
        if rule.kind not in ("nonconsecutive", "negative-difference") and name not in self.keys.get(
            "negative", ()
        ):
            self.keys.setdefault("negative", []).append(name)
        return True


def _edges(rules: Iterable[Rule], kinds: tuple[str, ...]) -> set[frozenset[Cell]]:
    return {frozenset(rule.named_cells()) for rule in rules if rule.kind in kinds}


def _kinds(*tables: Iterable[type[Rule]]) -> list[str]:
    return [kind.__pydantic_fields__["kind"].default for kind in chain(*tables)]


_NEGATIVES = ("nonconsecutive", "negative-difference", "negative-ratio", "all-kropki", "negative-xv")
_WRITERS: dict[str, Callable[[ConstraintWriter, Any], bool]] = {
    **dict.fromkeys(_kinds(constraints.LINES.values()), ConstraintWriter.line),
    **dict.fromkeys(_kinds(constraints.OUTSIDE.values()), ConstraintWriter.outside_clue),
    **dict.fromkeys(("row-indexer", "column-indexer", "box-indexer"), ConstraintWriter.indexer),
    **dict.fromkeys(("odd", "even"), ConstraintWriter.parity),
    **dict.fromkeys(("minimum", "maximum"), ConstraintWriter.extreme),
    **dict.fromkeys(("difference", "ratio"), ConstraintWriter.dot),
    **dict.fromkeys(("anti-knight", "anti-king"), ConstraintWriter.chess),
    **dict.fromkeys(("extra-region", "windoku"), ConstraintWriter.extra_region),
    **dict.fromkeys(_NEGATIVES, ConstraintWriter.negative),
    "arrow": ConstraintWriter.arrow,
    "killer": ConstraintWriter.killer,
    "candidates": ConstraintWriter.given_marks,
    "xv": ConstraintWriter.xv,
    "quadruple": ConstraintWriter.quadruple,
    "clone": ConstraintWriter.clone,
    "diagonal": ConstraintWriter.diagonal,
    "disjoint-groups": ConstraintWriter.disjoint,
}
