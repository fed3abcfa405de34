"""Interactive Sudoku Solver, which stores constraints and nothing else."""

from gridglot.converters.iss.reading.puzzle import read
from gridglot.converters.iss.writing.puzzle import write

__all__ = ["read", "write"]
