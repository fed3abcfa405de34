"""Finding a rule set: by its name, its path, or the fingerprints or key words of a rules text."""

import re
from collections.abc import Iterator, Set
from functools import cache, lru_cache
from pathlib import Path

from gridglot.formats.text_files import read_text
from gridglot.recognition.rulesets.entries import did_you_mean
from gridglot.recognition.rulesets.parsing import parse_ruleset
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import Grid, GridglotError
from gridglot.schema.errors import excerpt

MOST_EXTENDED = 16
_SHIPPED = Path(__file__).parent / "shipped"
_GENRES = _SHIPPED / "genres"
_FINGERPRINT = re.compile(r"\b[0-9a-f]{12}\b")


@cache
def _names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in folder.glob("*.toml")))


def genre_names() -> tuple[str, ...]:
    return _names_in(_GENRES)


def shipped_names() -> tuple[str, ...]:
    return tuple(sorted((*_names_in(_SHIPPED), *genre_names())))


@cache
def shipped_text(name: str) -> str:
    folder = _GENRES if name in genre_names() else _SHIPPED
    return (folder / f"{name}.toml").read_text("utf-8")


@cache
def _shipped(name: str) -> RuleSet:
    return parse_ruleset(shipped_text(name))


def find_ruleset(ruleset: str | Path | RuleSet) -> RuleSet:
    """A str is the name of a shipped rule set, never a path."""
    if isinstance(ruleset, RuleSet):
        return ruleset
    if isinstance(ruleset, Path):
        return _from_file(ruleset, [])
    if ruleset not in shipped_names():
        raise GridglotError(
            f"no rule set is called {excerpt(str(ruleset))!r}{did_you_mean(str(ruleset), shipped_names())}; "
            f"choose from {', '.join(shipped_names())}, or give a Path to a TOML file"
        )
    return _shipped(ruleset)


def _from_file(path: Path, opened: list[Path]) -> RuleSet:
    """The files that it extends are read too, so that the result needs no folder."""
    opened.append(path)
    if len(opened) > MOST_EXTENDED:
        raise too_many_extended()
    ruleset = parse_ruleset(read_text(path))
    bases = (_beside(path, base, opened) if is_file_name(base) else base for base in ruleset.extends)
    return ruleset.model_copy(update={"extends": tuple(bases)})


def is_file_name(base: str | RuleSet) -> bool:
    return isinstance(base, str) and base.endswith(".toml")


def _beside(path: Path, base: str | RuleSet, opened: list[Path]) -> RuleSet:
    """A rule set may come from a stranger, so it reaches no file outside its own folder."""
    file = Path(str(base))
    if file.anchor or ".." in file.parts:
        raise GridglotError(
            f"the rule set extends {excerpt(str(base))}, which is outside its folder; put the two files together"
        )
    ruleset = _in_file(path.parent / file, opened)
    return ruleset.model_copy(update={"name": ruleset.name or file.name})


def _in_file(path: Path, opened: list[Path]) -> RuleSet:
    """For a file that the user did not name, and that a message must."""
    try:
        return _from_file(path, opened)
    except GridglotError as error:
        if len(opened) > MOST_EXTENDED:
            raise
        raise GridglotError(f"in {excerpt(path.name)}, {error}") from None


def too_many_extended() -> GridglotError:
    return GridglotError(
        f"the rule set extends itself, or more than {MOST_EXTENDED} others; check each `extends`"
    )


def written_for(fingerprints: Set[str], grid: Grid, folder: Path | None) -> list[RuleSet]:
    """The rule sets that apply by themselves to a text with these sentences.

    Of those that share a sentence, one from the folder comes before a shipped one, and then the fullest.
    """
    own = _that_fit(list(_in_folder(folder, fingerprints)) if folder else [], fingerprints, grid)
    shipped = [_shipped(name) for name, wanted in _shipped_fingerprints().items() if wanted <= fingerprints]
    chosen: list[RuleSet] = []
    for ruleset in own:
        twin = next((other for other in chosen if set(other.fingerprints) == set(ruleset.fingerprints)), None)
        if twin:
            raise GridglotError(
                f"the rule sets {twin.name} and {ruleset.name} were written for the same sentences; "
                "take one out of the folder"
            )
        chosen += _unless_covered(ruleset, chosen)
    for ruleset in _that_fit(shipped, fingerprints, grid):
        chosen += _unless_covered(ruleset, chosen)
    return chosen


def _unless_covered(ruleset: RuleSet, chosen: list[RuleSet]) -> list[RuleSet]:
    taken = {fingerprint for other in chosen for fingerprint in other.fingerprints}
    return [ruleset] if taken.isdisjoint(ruleset.fingerprints) else []


def _that_fit(rulesets: list[RuleSet], fingerprints: Set[str], grid: Grid) -> list[RuleSet]:
    fitting = [
        ruleset
        for ruleset in rulesets
        if ruleset.fingerprints
        and fingerprints >= set(ruleset.fingerprints)
        and ruleset.size in (None, (grid.rows, grid.cols))
    ]
    return sorted(fitting, key=lambda ruleset: -len(ruleset.fingerprints))


def _in_folder(folder: Path, fingerprints: Set[str]) -> Iterator[RuleSet]:
    """Only a file that has one of the fingerprints is parsed."""
    if not folder.is_dir():
        raise GridglotError(f"{excerpt(str(folder))} is not a folder of rule sets; check its name")
    for path in sorted(filter(Path.is_file, folder.glob("*.toml"))):
        if not fingerprints.isdisjoint(_file_fingerprints(path, path.stat().st_mtime_ns)):
            ruleset = _in_file(path, [])
            yield ruleset.model_copy(update={"name": ruleset.name or path.name})


@cache
def _shipped_fingerprints() -> dict[str, frozenset[str]]:
    """By the name of each rule set that has any. They are found without parsing it."""
    found = {name: frozenset(_FINGERPRINT.findall(shipped_text(name))) for name in _names_in(_SHIPPED)}
    return {name: fingerprints for name, fingerprints in found.items() if fingerprints}


@lru_cache(maxsize=4096)
def _file_fingerprints(path: Path, changed: int) -> frozenset[str]:
    return frozenset(_FINGERPRINT.findall(read_text(path)))


def suggested_by(words: Set[str]) -> str | None:
    """The shipped rule set whose key words a text has."""
    stems = {*words, *(word[:-1] for word in words if word[-1] == "s")}
    return next((name for name, keywords in _shipped_keywords() if keywords <= stems), None)


@cache
def _shipped_keywords() -> list[tuple[str, frozenset[str]]]:
    return [(name, frozenset(words)) for name in _names_in(_SHIPPED) for words in _shipped(name).keywords]
