"""A puzzle and an answer to a report."""

from gridglot.verification.checking import check_solution, needed_layers
from gridglot.verification.report import Report, Unchecked, Verdict

__all__ = ["Report", "Unchecked", "Verdict", "check_solution", "needed_layers"]
