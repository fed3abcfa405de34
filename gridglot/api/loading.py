"""Any input to a Puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypedDict, get_args

from pydantic import ValidationError

from gridglot.api.plugins import load_installed_plugins
from gridglot.formats.detect import SHORT, Source, detect
from gridglot.formats.text_files import read_text
from gridglot.recognition import recognise
from gridglot.recognition.rulesets import RuleSet
from gridglot.schema import GridglotError, Puzzle, Shape
from gridglot.schema.errors import excerpt, first_fault

if TYPE_CHECKING:
    import httpx


class LoadOptions(TypedDict, total=False):
    """The keywords of `load`, for the functions that pass them on."""

    ruleset: str | Path | RuleSet | None
    standard: bool
    with_solution: bool
    offline: bool
    client: "httpx.Client | None"


def load(
    source: Puzzle | str | Path,
    *,
    ruleset: str | Path | RuleSet | None = None,
    standard: bool = False,
    with_solution: bool = True,
    offline: bool = False,
    client: "httpx.Client | None" = None,
) -> Puzzle:
    """The puzzle in a link, an id or a document, whose format is detected. Only a `Path` is read as a file.

    `ruleset` says what the marks mean: a shipped name, or the `Path` of a TOML file. `standard` trusts the
    declared and conventional meanings and ignores the prose. A short link is fetched, through `client` if
    one is given, unless `offline` is set. A `Puzzle`, or its JSON, is recognised anew only if `ruleset` or
    `standard` asks for it.
    """
    load_installed_plugins()
    _build_shapes()
    with refusing("the puzzle cannot be used"):
        if isinstance(source, Puzzle):
            puzzle, recognised = source, True
        else:
            found = _found(source, offline, client)
            puzzle, recognised = converter(found.format).read(found.content), found.format == "json"
        if not with_solution and puzzle.solution is not None:
            puzzle = puzzle.model_copy(update={"solution": None})
        if recognised and ruleset is None and not standard:
            return puzzle
        return recognise(puzzle, ruleset=ruleset, standard=standard)


def converter(format: str) -> ModuleType:
    """A format's reader and writer, imported on first use."""
    return import_module("gridglot.converters." + ("canonical" if format == "json" else format))


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Make a refusal of a value that the model does not take, wherever a converter met it."""
    try:
        yield
    except ValidationError as error:
        raise GridglotError(f"{what}: {excerpt(first_fault(error), 300)}") from None
    except OverflowError:
        raise GridglotError(f"{what}: a number in it is far too large") from None


@cache
def _build_shapes() -> None:
    """Until the shapes are built, each kind of rule builds them all again, which doubles the first load."""
    for shape in get_args(get_args(Shape)[0]):
        shape.model_rebuild()


def _found(source: str | Path, offline: bool, client: "httpx.Client | None") -> Source:
    if not isinstance(source, str | Path):
        raise GridglotError(f"a puzzle is given as a str, a Path or a Puzzle, not as {type(source).__name__}")
    found = detect(read_text(source) if isinstance(source, Path) else source)
    if found.format != SHORT:
        return found
    if offline:
        raise GridglotError(
            f"{excerpt(str(found.content))} is a short link, which needs the network, but gridglot is "
            "offline; give the long link, or allow fetching"
        )
    from gridglot.formats.short_links import resolve

    return resolve(str(found.content), client)
