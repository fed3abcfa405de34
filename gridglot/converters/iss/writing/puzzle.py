"""A Puzzle to an Interactive Sudoku Solver link or text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from string import ascii_uppercase

from gridglot.converters.common.shape_losses import counted, described
from gridglot.converters.common.writing import WriteOptions, Written, may_declare
from gridglot.converters.iss import places
from gridglot.converters.iss.reading.puzzle import SOURCE, TOOL, read
from gridglot.converters.iss.writing.constraints import Constraints, has_own_boxes, native_constraints
from gridglot.converters.iss.writing.general import GeneralWriter, UnwrittenError
from gridglot.formats.iss import text
from gridglot.formats.iss.text import MAX_SIZE, TITLE, IssConstraint, candidates, cell_name
from gridglot.rules import pairs
from gridglot.rules.formula import FormulaRule
from gridglot.rules.houses import Boxes, Columns, DigitSet, Givens, Rows
from gridglot.rules.meaning import claims_of, has_formula, is_modified, with_suspensions
from gridglot.rules.values import ValueModifier, Values
from gridglot.schema import Board, Grid, GridglotError, Loss, Puzzle, Rule, Solution
from gridglot.schema.cells import ORTHOGONAL, some_names
from gridglot.schema.errors import excerpt

# The app's negative constraints, each with the constraints that lift it.
_NEGATIVES = (
    (pairs.Nonconsecutive(), "AntiConsecutive", ()),
    (pairs.AllKropki(), "StrictKropki", ("WhiteDot", "BlackDot")),
    (pairs.NegativeXV(), "StrictXV", ("X", "V")),
)


def write(puzzle: Puzzle, options: WriteOptions) -> Written:
    losses = list(_unheld_losses(puzzle))
    if not (constraints := _unedited_source(puzzle)):
        writer = _IssWriter(puzzle)
        constraints = writer.constraints()
        losses += writer.losses()
        if writer.general.has_machines and not (writer.left_out or writer.doubted or puzzle.unexplained):
            losses += _read_back_losses(text.encode(constraints, as_link=False))
    return Written(text.encode(constraints, as_link=not options.document), tuple(losses))


def _read_back_losses(written: str) -> Iterator[Loss]:
    """The app takes larger state machines than gridglot can read."""
    try:
        doubts = [item.text for item in read(written).unexplained]
    except GridglotError:
        doubts = ["so large a puzzle"]
    if doubts:
        message = (
            f"the app has every rule, but gridglot cannot read back {excerpt(doubts[0], 100)}; "
            "keep the original, which is needed to check the puzzle again"
        )
        yield Loss(code="rule-as-text", message=message)


def _unedited_source(puzzle: Puzzle) -> Iterable[IssConstraint]:
    """The constraints that the puzzle was read from, if they still say what it says."""
    source = (puzzle.extras or {}).get(TOOL, {}).get(SOURCE)
    with suppress(GridglotError, ValueError):
        original = read(source) if isinstance(source, str) else None
        if original and original.rules_text == puzzle.rules_text and _content(original) == _content(puzzle):
            return text.decode(str(source)).constraints
    return ()


def _content(puzzle: Puzzle) -> object:
    unread = [item for item in puzzle.unexplained if item.kind == "data"]
    return puzzle.grid, puzzle.givens, sorted(rule.identity() for rule in puzzle.rules), unread


def _app_digits(grid: Grid) -> tuple[int, ...]:
    """The app's digits are a run from 0 or 1."""
    digits = tuple(range(min(grid.digits[0], 1), grid.digits[-1] + 1))
    if max(grid.rows, grid.cols, len(digits)) > MAX_SIZE or grid.digits[0] < 0:
        raise GridglotError(
            f"{TITLE} takes at most {MAX_SIZE} rows, columns and digits, counted from 0 or 1, and this grid is"
            f" {grid.rows} x {grid.cols} with the digits {grid.digits[0]} to {grid.digits[-1]};"
            " convert it to sudokupad or penpa instead"
        )
    return digits


class _IssWriter:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid = puzzle, puzzle.grid
        self.digits = _app_digits(self.grid)
        rules = with_suspensions(puzzle.rules)
        self.board = Board.of(puzzle.model_copy(update={"rules": tuple(rules)}), Solution())
        self.board.digits = {}
        self.general = GeneralWriter(self.board, self.digits)
        self.left_out: Counter[tuple[str, str]] = Counter()  # by name and reason
        self.doubted: Counter[str] = Counter()
        self.written: Constraints = []
        self._modifiers = [rule for rule in rules if isinstance(rule, ValueModifier)]
        self._clue_places: dict[tuple[str, ...], IssConstraint] = {}
        rules = [rule for rule in rules if type(rule) not in (Givens, DigitSet) and self._is_trusted(rule)]
        has_houses = {Rows, Columns} <= set(map(type, rules)) and not self.grid.holes
        self.has_houses = has_houses and len(self.digits) >= max(self.grid.rows, self.grid.cols)
        self.is_sudoku = self.has_houses and self.digits == self.grid.digits
        self.has_boxes = self.has_houses and Boxes in map(type, rules) and has_own_boxes(self.board)
        # A negative rule comes after the dots and letters that lift it.
        for rule in sorted(rules, key=lambda rule: isinstance(rule, pairs.NegativeRule)):
            try:
                self.written += self._constraints_of(rule)
            except UnwrittenError as error:
                self.left_out[_name_of(rule), str(error)] += 1

    def _is_trusted(self, rule: Rule) -> bool:
        has_unsure_values = any(m.suspended and m.reaches(rule) for m in self._modifiers)
        if rule.suspended and (has_unsure_values or not may_declare(rule)):
            self.left_out[_name_of(rule), "gridglot is unsure of it"] += 1
            return False
        if rule.suspended or rule.other_readings:
            self.doubted[_name_of(rule)] += 1
        return True

    def _constraints_of(self, rule: Rule) -> Constraints:
        is_implied = (type(rule) in (Rows, Columns) and self.has_houses) or (
            type(rule) is Boxes and self.has_boxes
        )
        if is_implied or isinstance(rule, Values):
            return []
        if not is_modified(rule, self.board) and (native := self._native(rule)):
            return native
        if not has_formula(rule):
            raise UnwrittenError("it has no formula")
        try:
            terms = [claim.term for claim in claims_of(rule, self.board)]
        except GridglotError:
            raise UnwrittenError("its formula does not fit this grid") from None
        return self.general.constraints(terms, _name_of(rule))

    def _native(self, rule: Rule) -> Constraints:
        if isinstance(rule, pairs.NegativeRule):
            return self._negative(rule) if self.is_sudoku else []
        # The app takes its regions for the puzzle's boxes, so it must have been given them.
        is_sudoku = self.is_sudoku and (self.has_boxes or not has_own_boxes(self.board))
        found = native_constraints(rule, self.board, is_sudoku=is_sudoku)
        # Of two clues in one place the app would keep only the later.
        is_free = all(self._clue_places.setdefault(at, c) == c for c in found for at in text.clue_places(c))
        return found if is_free else []

    def _negative(self, rule: pairs.NegativeRule) -> Constraints:
        edges = self.grid.pairs(ORTHOGONAL)
        spared = {frozenset(map(cell_name, pair)) for pair in set(edges).difference(rule.pairs(self.board))}
        for like, name, lifters in _NEGATIVES:
            marked = {frozenset(c.arguments) for c in self.written if c.name in lifters}
            bans_alike = all(rule.bans(a, b) == like.bans(a, b) for a in self.digits for b in self.digits)
            if bans_alike and spared == marked:
                return [IssConstraint(name)]
        return []

    def constraints(self) -> Constraints:
        found = [self._shape(), *self._regions(), *self._cells(), *self.written]
        missing = [*(name for name, _ in self.left_out), *(f"a doubt about {name}" for name in self.doubted)]
        if self.puzzle.unexplained:
            missing.append("rules or marks that were not understood")
        if missing:
            found.append(text.note(text.NOT_WRITTEN + excerpt("; ".join(dict.fromkeys(missing)), 200)))
        sentences = (item.text for item in self.puzzle.unexplained if item.kind == "sentence")
        found += (text.note(text.NOT_UNDERSTOOD + sentence) for sentence in sentences)
        return text.merged(found)

    def _shape(self) -> IssConstraint:
        arguments = [f"{self.grid.rows}x{self.grid.cols}"]
        if self.digits != self.grid.usual_digits or not self.has_houses:
            arguments.append(f"{self.digits[0]}-{self.digits[-1]}")
        if not self.has_houses:
            arguments.append("Raw")
        return IssConstraint("Shape", tuple(arguments))

    def _regions(self) -> Iterator[IssConstraint]:
        boxes = self.board.boxes if self.has_boxes else ()
        if not self.has_houses or set(map(frozenset, boxes)) == set(map(frozenset, places.boxes(self.grid))):
            return
        yield IssConstraint("NoBoxes")
        if boxes:
            letters = {
                cell: letter for letter, box in zip(ascii_uppercase, boxes, strict=False) for cell in box
            }
            yield IssConstraint("Jigsaw", ("".join(letters[cell] for cell in self.grid.cells),))

    def _cells(self) -> Iterator[IssConstraint]:
        """A hole is given a digit, so that it adds no solutions."""
        yield from (candidates(hole, self.digits[:1]) for hole in self.grid.holes)
        for cell in self.grid.cells:
            if (digit := self.puzzle.givens.get(cell)) in self.digits:
                yield candidates(cell, [digit])
            elif self.digits != self.grid.digits:
                yield candidates(cell, self.grid.digits)

    def losses(self) -> Iterator[Loss]:
        for (name, why), count in self.left_out.items():
            yield Loss(
                code="rule-changed", message=f"the rule {name} is left out ({counted(count, 'clue')}): {why}"
            )
        for name, count in self.doubted.items():
            message = (
                f"the rule {name} has its likeliest meaning ({counted(count, 'clue')}), which is in doubt"
            )
            yield Loss(code="rule-changed", message=message)
        for item in self.puzzle.unexplained:
            if item.kind != "data" or TOOL in (self.puzzle.extras or {}):  # other data has its loss already
                message = f'this was not understood, and is left out: "{excerpt(item.text, 200)}"'
                yield Loss(code="rule-changed", place=some_names(item.cells), message=message)
        if others := [cell for cell, digit in self.puzzle.givens.items() if digit not in self.digits]:
            message = "givens that are not among the grid's digits are left out"
            yield Loss(code="givens", place=some_names(others), message=message)
        if self.grid.holes:
            message = f"holes in the grid become cells with a given {self.digits[0]} that no rule looks at"
            yield Loss(code="grid", place=some_names(self.grid.holes), message=message)


def _name_of(rule: Rule) -> str:
    if isinstance(rule, FormulaRule):
        return excerpt(rule.name or rule.says or rule.mark_name() or rule.title)
    return excerpt(rule.kind if rule.title == Rule.title else rule.title)


def _unheld_losses(puzzle: Puzzle) -> Iterator[Loss]:
    """The app is a solver: it has no place for these, and needs none of them to find the solutions."""
    if puzzle.drawing or any(rule.shapes for rule in puzzle.rules):
        message = "clues take the app's own look"
        if puzzle.drawing:
            message += f", and other drawings are left out: {described(puzzle.drawing)}"
        yield Loss(code="shape-dropped", message=message, severity="cosmetic")
    if puzzle.fog:
        yield Loss(code="fog", message="the fog is left out, so every clue shows at once")
    if puzzle.pencil:
        yield Loss(code="pencil-marks", message="pencil marks and digits that are not givens are left out")
    parts = {
        "title": puzzle.title,
        "author": puzzle.author,
        "rules text": puzzle.rules_text,
        "success message": puzzle.success_message,
        "stored solution": puzzle.solution,
    }
    if names := [name for name, part in parts.items() if part]:
        yield Loss(
            code="text", message=f"{TITLE} has no place for the {', '.join(names)}", severity="metadata"
        )
