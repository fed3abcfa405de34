"""The list of rules."""

from gridglot.plugins import load_installed_plugins
from gridglot.rules.catalogue import RuleInfo, registered_rules

__all__ = ["RuleInfo", "catalogue"]


def catalogue() -> list[RuleInfo]:
    """Every kind of rule, family by family, those of plugins included."""
    load_installed_plugins()
    return registered_rules()
