"""A puzzle's rules as Sudoku Maker's list of constraints."""

from typing import Any

from gridglot.converters.sudokumaker.writing import styles
from gridglot.converters.sudokumaker.writing.constraints import NativeClue, native_clues
from gridglot.formats.sudokumaker import Type
from gridglot.rules import pairs
from gridglot.schema import Board, Pair, Rule, Shape
from gridglot.schema.cells import ORTHOGONAL

MakerJson = dict[str, Any]

# The app joins the paths of one such constraint where they touch.
_JOINING = (Type.RENBAN, Type.REGION_SUM)
# Each sort of dot, the other sort, and the other's switch for lifting this sort's negative rule.
_DOTS = {
    Type.DIFFERENCE: (Type.RATIO, "overrideNegativeDifferences"),
    Type.RATIO: (Type.DIFFERENCE, "overrideNegativeRatios"),
}


class ConstraintList:
    """Takes rules one by one. A negative rule must come after the dots and letters that lift it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.entries: list[MakerJson] = []
        self.shapes: list[Shape] = []  # the setter's own drawings of constraints that are made invisible
        self._open: dict[str, list[MakerJson]] = {}
        self._marked: dict[Type, set[Pair]] = {Type.DIFFERENCE: set(), Type.RATIO: set(), Type.XV: set()}
        self._switches: dict[str, bool] = {}

    def add(self, rule: Rule) -> bool:
        """Whether the app can enforce it."""
        if isinstance(rule, pairs.NegativeRule):
            return self._add_negative(rule)
        if not (clues := native_clues(rule, self.board)):
            return False
        number = clues[0].type
        if styles.has_native_look(rule, self.board.grid):
            style = styles.style_of(number, rule)
        elif number in styles.ALWAYS_SHOWN:
            return False
        else:
            style = styles.invisible_style(number)
            self.shapes += rule.look(self.board.grid)
        for clue in clues:
            self._add_clue(clue, style)
        if number in self._marked:
            cells = rule.named_cells()
            self._marked[number].add((min(cells), max(cells)))
        return True

    def _add_clue(self, clue: NativeClue, style: dict[str, Any]) -> None:
        entry = self._entry_for(clue, style)
        for item in clue.items:
            listed = entry[clue.key]
            if clue.type == Type.ARROWS and listed and listed[-1]["bulbCells"] == item["bulbCells"]:
                listed[-1]["arrows"] += item["arrows"]
            else:
                listed.append(item)

    def _entry_for(self, clue: NativeClue, style: dict[str, Any]) -> MakerJson:
        alike = self._open.setdefault(repr((clue.type, clue.settings, style)), [])
        for entry in () if clue.alone else alike:
            if clue.type not in _JOINING or all(map(set(clue.items[0]).isdisjoint, entry["lines"])):
                return entry
        entry = {"type": int(clue.type), **clue.settings}
        if clue.key:
            entry[clue.key] = []
        if style:
            entry["style"] = style
        if clue.type in self._marked:
            entry["negative"] = []
        if clue.type in _DOTS:
            entry[_DOTS[_DOTS[clue.type][0]][1]] = True
        alike.append(entry)
        self.entries.append(entry)
        return entry

    def _add_negative(self, rule: pairs.NegativeRule) -> bool:
        """The app spares just the marked edges, so the rule must spare just those too."""
        banned = _banned(rule)
        spared = set(self.board.grid.pairs(ORTHOGONAL)).difference(rule.pairs(self.board))
        switches = dict(self._switches)
        for number in banned:
            lifted = self._marked[number]
            if number in _DOTS and (others := self._marked[_DOTS[number][0]]):
                is_on = switches.setdefault(_DOTS[number][1], spared != lifted)
                lifted = lifted | others if is_on else lifted
            if spared != lifted:
                return False
        self._switches = switches
        for entry in self.entries:
            entry.update({name: is_on for name, is_on in switches.items() if name in entry})
        for number, values in banned.items():
            if type(rule) is pairs.Nonconsecutive and not spared:
                self._entry_for(NativeClue(Type.NONCONSECUTIVE), {})
            else:
                entry = self._entry_for(NativeClue(number, "clues"), {})
                entry["negative"] = sorted({*entry["negative"], *values})
        return bool(banned)


def _banned(rule: pairs.NegativeRule) -> dict[Type, tuple[int, ...]]:
    if type(rule) is pairs.Nonconsecutive:
        return {Type.DIFFERENCE: (1,)}
    if type(rule) is pairs.AllKropki:
        return {Type.DIFFERENCE: (1,), Type.RATIO: (2,)}
    if type(rule) is pairs.NegativeDifference:
        return {Type.DIFFERENCE: rule.values}
    if type(rule) is pairs.NegativeRatio:
        return {Type.RATIO: rule.values}
    if type(rule) is pairs.NegativeXV and set(rule.totals) <= {5, 10}:
        return {Type.XV: rule.totals}
    return {}
