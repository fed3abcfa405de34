"""Formulas as CP-SAT constraints."""

from gridglot.formulas import Claim
from gridglot.solver.lowering.truths import Lowering
from gridglot.solver.model import SolverModel

__all__ = ["lowering_of", "require_claim"]


def require_claim(model: SolverModel, claim: Claim) -> None:
    """The claim must be grounded on `model.board`. It waits for `finish`, as one claim can help to lower another."""
    lowering_of(model).demanded.append(claim.term)


def lowering_of(model: SolverModel) -> Lowering:
    return model.shared(Lowering, lambda: Lowering(model))
