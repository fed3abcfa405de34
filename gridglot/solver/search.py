"""The search for a puzzle's solutions. Each one that it returns has passed the verifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gridglot.rules.meaning import with_suspensions
from gridglot.schema import Board, GridglotError, Puzzle, Rule, Solution, UnknownRule
from gridglot.schema.errors import excerpt
from gridglot.schema.layers import BUILT_IN
from gridglot.schema.limits import over_limit
from gridglot.solver import engine
from gridglot.solver.encodings import encoding_of
from gridglot.solver.lazy_constraints import refutations
from gridglot.solver.logic import OutOfTime
from gridglot.solver.lowering import lowering_of
from gridglot.solver.model import SolverModel
from gridglot.solver.results import Stage
from gridglot.solver.solution_literals import SolutionLiterals
from gridglot.verification import Report, check_solution
from gridglot.verification.faults import faults_of

# Cells times the values that each may take. A 36 x 36 sudoku has 46,656.
MAX_CHOICES = 100_000


@dataclass(frozen=True)
class SearchBudget:
    """`deadline` is on the clock of time.monotonic. `tick` is told how many solutions are in hand."""

    deadline: float
    workers: int = 1
    tick: Callable[[Stage, int], None] = lambda stage, found: None
    stage: Stage = "solving"


def is_enforced(rule: Rule) -> bool:
    return rule.suspended is None and type(rule) is not UnknownRule


def enforced_rules(puzzle: Puzzle) -> list[Rule]:
    return list(filter(is_enforced, with_suspensions(puzzle.rules)))


def searched_layers(puzzle: Puzzle) -> tuple[str, ...]:
    """The layers that the enforced rules read, hidden ones included; the digits if they read none."""
    return _layers_read(enforced_rules(puzzle), Board.of(puzzle, Solution()))


def _layers_read(rules: Sequence[Rule], board: Board) -> tuple[str, ...]:
    rules = [rule for rule in rules if not type(rule).always_in_force]
    read = {layer for rule in rules for layer in type(rule).layers_read(rule, board)}
    return tuple(name for name in (*BUILT_IN, *board.layer_specs) if name in read) or ("digits",)


def encoded(
    puzzle: Puzzle, deadline: float, tick: Callable[[], None] = lambda: None
) -> tuple[SolverModel, SolutionLiterals]:
    """The model of the givens and of each enforced rule that has an encoding."""
    rules = enforced_rules(puzzle)
    if all(type(rule).always_in_force and not type(rule).fills_every_cell for rule in puzzle.rules):
        # With no rule, the grid's digits are a default that nobody chose, so they cannot clash with a given.
        digits = tuple(sorted({*puzzle.grid.digits, *puzzle.givens.values()}))
        puzzle = puzzle.model_copy(update={"grid": puzzle.grid.model_copy(update={"digits": digits})})
    model = SolverModel(puzzle, rules, deadline, tick)
    layers = _layers_read(rules, model.board)
    _refuse_if_huge(model, layers)
    lowering = lowering_of(model)
    for rule in rules:
        model.check_deadline()
        _encode(rule, model)
    lowering.finish(divided=list(filter(model.layers.is_linked, layers)))
    return model, SolutionLiterals(model, layers)


def _encode(rule: Rule, model: SolverModel) -> None:
    try:
        if encode := encoding_of(rule):
            encode(model)
    except Exception as error:  # a plugin's encoding is anybody's code
        if isinstance(error, OutOfTime | GridglotError) or error is model.interruption:
            raise
        raise GridglotError(
            f"the encoding of the rule {rule.kind!r} failed with {type(error).__name__}:"
            f" {excerpt(str(error), 200)}; fix {type(rule).__qualname__}.encode"
        ) from error


class Search:
    """One search. `start` is a partly filled answer that every solution must agree with."""

    def __init__(self, puzzle: Puzzle, budget: SearchBudget, start: Solution | None = None) -> None:
        self.solutions: list[Solution] = []
        self.reports: list[Report] = []  # one for each solution
        # The stored answer must not affect the verdict on a candidate.
        self._puzzle = puzzle.model_copy(update={"solution": None})
        self._budget = budget
        self._start = start
        self._strategies = list(engine.STRATEGIES)
        self._has_lazy_rules = not all(map(encoding_of, enforced_rules(puzzle)))

    def find(self, most: int) -> bool:
        """Gather up to so many solutions. Returns False if time ran out first."""
        try:
            model, variables = encoded(self._puzzle, self._budget.deadline, self._tick)
            for literal in variables.literals(self._start) if self._start else ():
                model.require(literal)
            while len(self.solutions) < most:
                candidates, exhausted = self._candidates(model, variables, most - len(self.solutions))
                for candidate in candidates:
                    self._accept_or_refute(candidate, model)
                if exhausted is None:
                    return False
                if exhausted:
                    break
                for candidate in candidates:
                    model.forbid(*variables.literals(candidate))
        except OutOfTime:
            return False
        return True

    def _tick(self, unverified: int = 0) -> None:
        self._budget.tick(self._budget.stage, len(self.solutions) + unverified)

    def _candidates(
        self, model: SolverModel, variables: SolutionLiterals, most: int
    ) -> tuple[list[Solution], bool | None]:
        """Some solutions of the model, and whether they are all that it has: None if time ran out."""
        found: list[Solution] = []

        def wants_more(value: engine.Valuation) -> bool:
            # A repeat differs in helper variables alone. There may be countless more, so start afresh.
            candidate = variables.read(value)
            if variables.visible_part(candidate) in map(variables.visible_part, found):
                return False
            found.append(candidate)
            return len(found) < most and not self._has_lazy_rules

        def tick() -> None:
            self._tick(0 if self._has_lazy_rules else len(found))

        budget = self._budget
        tick()
        try:
            return found, engine.run(
                model.cp,
                wants_more,
                deadline=budget.deadline,
                workers=budget.workers,
                tick=tick,
                strategy=self._strategies[0],
            )
        except engine.GaveUp:
            del self._strategies[0]
            return found, False
        except OutOfTime:
            return found, None

    def _accept_or_refute(self, candidate: Solution, model: SolverModel) -> None:
        report = check_solution(self._puzzle, candidate)
        broken = {violation.rule for violation in report.violations}
        board = Board.of(self._puzzle, candidate)
        # The verifier accepts a broken rule if another reading of it holds, but the search keeps to the likeliest.
        to_check = [
            (i, rule) for i, rule in enumerate(model.enforced) if rule.kind in broken or rule.other_readings
        ]
        at_fault = [index for index, rule in to_check if faults_of([rule], board)]
        if not (broken or at_fault):
            self.solutions.append(candidate)
            self.reports.append(report)
        for index in at_fault:
            for literals in refutations(index, board, model):
                model.forbid(*literals)


def _refuse_if_huge(model: SolverModel, layers: Sequence[str]) -> None:
    def values(name: str) -> int:
        if name == "regions" and model.labels_regions:
            return model.most_regions
        return len(model.grid.digits) if name == "digits" else 2

    if len(model.grid.cells) * sum(map(values, layers)) > MAX_CHOICES:
        raise over_limit("the search", MAX_CHOICES, "choices of a value for a cell")
