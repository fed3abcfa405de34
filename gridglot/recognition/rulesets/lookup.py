"""Finding a rule set: by its name, its path, or the key words of a rules text."""

from collections.abc import Set
from functools import cache
from pathlib import Path

from gridglot.formats.text_files import read_text
from gridglot.recognition.rulesets.parsing import parse_ruleset
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt

_SHIPPED = Path(__file__).parent / "shipped"


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _SHIPPED.glob("*.toml")))


@cache
def _shipped(name: str) -> RuleSet:
    return parse_ruleset((_SHIPPED / f"{name}.toml").read_text("utf-8"))


def find_ruleset(ruleset: str | Path | RuleSet) -> RuleSet:
    """A str is the name of a shipped rule set, never a path."""
    if isinstance(ruleset, RuleSet):
        return ruleset
    if isinstance(ruleset, Path):
        return parse_ruleset(read_text(ruleset))
    if ruleset not in shipped_names():
        names = ", ".join(shipped_names())
        raise GridglotError(
            f"no rule set is called {excerpt(ruleset)!r}; choose from {names}, or give a Path to a TOML file"
        )
    return _shipped(ruleset)


def suggested_by(words: Set[str]) -> str | None:
    """The shipped rule set whose key words a text has."""
    stems = {*words, *(word[:-1] for word in words if word[-1] == "s")}
    return next(
        (name for name in shipped_names() if any(map(stems.issuperset, _shipped(name).keywords))), None
    )
