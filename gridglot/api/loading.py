"""Any input to a Puzzle."""

from pathlib import Path
from typing import TYPE_CHECKING

from gridglot.reading.puzzles import LoadOptions, read_puzzle
from gridglot.recognition.rulesets import RuleSet
from gridglot.schema import Puzzle

if TYPE_CHECKING:
    import httpx

__all__ = ["LoadOptions", "load"]


def load(
    source: Puzzle | str | Path,
    *,
    ruleset: str | Path | RuleSet | None = None,
    rulesets: Path | None = None,
    standard: bool = False,
    with_solution: bool = True,
    offline: bool = False,
    client: "httpx.Client | None" = None,
) -> Puzzle:
    """The puzzle in a link, an id or a document, whose format is detected. Only a `Path` is read as a file.

    `ruleset` states rules and what marks mean: a shipped name, or the `Path` of a TOML file. `rulesets` is a
    folder of such files, each of which applies by itself to the rules text that it was written for.
    `standard` trusts the declared and conventional meanings and ignores the prose. A short link is fetched,
    through `client` if one is given, unless `offline` is set. A `Puzzle`, or its JSON, is recognised anew
    only if a rule set or `standard` asks for it.
    """
    return read_puzzle(
        source,
        ruleset=ruleset,
        rulesets=rulesets,
        standard=standard,
        with_solution=with_solution,
        offline=offline,
        client=client,
    )
