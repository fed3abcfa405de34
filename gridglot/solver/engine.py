"""Runs CP-SAT beside the calling thread, which stays free to report progress and to catch Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from time import monotonic
from typing import NamedTuple

from ortools.sat.python import cp_model

from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt
from gridglot.solver.logic import TICK_SECONDS, Expression, OutOfTime

# The value of a literal or a variable in a solution.
Valuation = Callable[[Expression], int]


class Strategy(NamedTuple):
    """`work` is in CP-SAT's own measure, which is the same on every machine. One unit takes a second or two."""

    work: float
    presolves: bool = True
    uses_linear_programs: bool = False


# Each is tried when the one before it has given up.
STRATEGIES = (
    # Most puzzles are solved in less time than it takes to simplify their model.
    Strategy(2.5, presolves=False),
    # Slow, but it can count how many cells a dense area has room for.
    Strategy(1.5, uses_linear_programs=True),
    Strategy(inf),
)


class GaveUp(Exception):
    """A strategy has used up its work."""


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, wants_more: Callable[[Valuation], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more
        self.stopped = False

    def on_solution_callback(self) -> None:
        if not self.stopped and not self._wants_more(self.value):
            self.stopped = True
            self.stop_search()


def run(
    cp: cp_model.CpModel,
    wants_more: Callable[[Valuation], bool],
    *,
    deadline: float,
    workers: int,
    tick: Callable[[], None],
    strategy: Strategy = STRATEGIES[-1],
) -> bool:
    """Show `wants_more` the model's solutions until it says no. Returns whether none is left unseen.

    Several workers stop at the first solution. A strategy with limited work has just one, and may raise GaveUp.
    """
    is_limited = strategy.work < inf
    workers = 1 if is_limited else workers
    solver, listener = cp_model.CpSolver(), _Listener(wants_more)
    _tune(solver, workers, strategy)
    solver.parameters.max_time_in_seconds = max(0.0, deadline - monotonic())
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.solve, cp, listener)
        try:
            while not wait([search], TICK_SECONDS).done:
                tick()
        finally:
            # A stop that comes before the search has begun has no effect, so it is repeated.
            while not search.done():
                solver.stop_search()
                wait([search], TICK_SECONDS)
    status = search.result()
    if status == cp_model.MODEL_INVALID:
        raise GridglotError(f"the solver cannot hold this puzzle's numbers: {excerpt(cp.validate(), 120)}")
    if listener.stopped or (status == cp_model.OPTIMAL and workers > 1):
        return False
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise GaveUp if is_limited and monotonic() < deadline else OutOfTime
    return True


def _tune(solver: cp_model.CpSolver, workers: int, strategy: Strategy) -> None:
    parameters = solver.parameters
    parameters.catch_sigint_signal = False
    parameters.num_workers = workers
    parameters.enumerate_all_solutions = workers == 1
    parameters.linearization_level = 2 if strategy.uses_linear_programs else 0
    parameters.symmetry_level = 0
    parameters.max_deterministic_time = strategy.work
    if not strategy.presolves:
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.use_sat_inprocessing = False
        parameters.use_phase_saving = False
