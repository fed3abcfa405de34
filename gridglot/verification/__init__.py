"""A puzzle and an answer to a report."""

from gridglot.verification.checking import allowing_for_unfinished, check_solution
from gridglot.verification.fog import fogged_cells, under_fog
from gridglot.verification.lining_up import lined_up
from gridglot.verification.needs import layer_specs, needed_layers
from gridglot.verification.report import Report, Unchecked, Verdict

__all__ = [
    "Report",
    "Unchecked",
    "Verdict",
    "allowing_for_unfinished",
    "check_solution",
    "fogged_cells",
    "layer_specs",
    "lined_up",
    "needed_layers",
    "under_fog",
]
