"""Rule sets: short TOML files that say what each kind of mark means and which unmarked rules apply."""

from gridglot.recognition.rulesets.lookup import find_ruleset, shipped_names, suggested_by
from gridglot.recognition.rulesets.parsing import parse_ruleset
from gridglot.recognition.rulesets.ruleset import RuleSet

__all__ = ["RuleSet", "find_ruleset", "parse_ruleset", "shipped_names", "suggested_by"]
