"""The functions of the language. Importing this package registers them."""

from gridglot.formulas.functions import areas, cells, lists, logic, numbers, stretches  # noqa: F401
from gridglot.formulas.functions.registry import FUNCTIONS

__all__ = ["FUNCTIONS"]
