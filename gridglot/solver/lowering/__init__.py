"""Formulas as CP-SAT constraints."""

from collections.abc import Mapping
from typing import Any

from gridglot.formulas import Claim, Formula, ground
from gridglot.solver.lowering.truths import Lowering
from gridglot.solver.model import SolverModel

__all__ = ["lowering_of", "require", "require_claim"]


def require(
    model: SolverModel,
    formula: Formula,
    names: Mapping[str, Any] | None = None,
    value: Formula | None = None,
    *,
    limited: bool = True,
) -> None:
    """Demand that a formula holds. The arguments are those of `ground`."""
    require_claim(model, ground(formula, model.board, names, value, limited=limited))


def require_claim(model: SolverModel, claim: Claim) -> None:
    """The claim must be grounded on `model.board`. It waits for `finish`, as one claim can help to lower another."""
    lowering_of(model).demanded.append(claim.term)


def lowering_of(model: SolverModel) -> Lowering:
    return model.shared(Lowering, lambda: Lowering(model))
