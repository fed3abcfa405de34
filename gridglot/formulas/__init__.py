"""Rules as formulas: parse one, ground it on a puzzle, and judge any answer by it."""

from importlib.resources import files

from gridglot.formulas.claims import Claim, ground
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.explaining import Failure
from gridglot.formulas.hidden import Fit, fit_hidden
from gridglot.formulas.syntax import Formula, parse
from gridglot.schema.mark_facts import MarkFacts

__all__ = [
    "Claim",
    "Failure",
    "Fit",
    "Formula",
    "FormulaError",
    "MarkFacts",
    "fit_hidden",
    "ground",
    "parse",
    "reference",
]


def reference() -> str:
    """The language on one page, in Markdown."""
    return files(__name__).joinpath("reference.md").read_text(encoding="utf-8")
