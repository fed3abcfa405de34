"""Any input to a Puzzle."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack, get_args

from gridglot.formats.detect import SHORT, Source, detect
from gridglot.formats.registry import FORMATS
from gridglot.formats.text_files import read_text
from gridglot.plugins import load_installed_plugins
from gridglot.reading.converters import converter, refusing
from gridglot.recognition import recognise
from gridglot.recognition.rulesets import RuleSet
from gridglot.recognition.rulesets.choosing import automatic_for
from gridglot.schema import GridglotError, Puzzle, Shape
from gridglot.schema.errors import excerpt

if TYPE_CHECKING:
    import httpx


class LoadOptions(TypedDict, total=False):
    """The keywords of `load`, for the functions that pass them on."""

    ruleset: str | Path | RuleSet | None
    rulesets: Path | None
    standard: bool
    with_solution: bool
    offline: bool
    client: "httpx.Client | None"


def read_puzzle(source: Puzzle | str | Path, **options: Unpack[LoadOptions]) -> Puzzle:
    """See `gridglot.load`."""
    if unknown := options.keys() - LoadOptions.__optional_keys__:
        raise TypeError(f"load() got an unexpected keyword argument {min(unknown)!r}")
    load_installed_plugins()
    _build_shapes()
    with refusing("the puzzle cannot be used"):
        if isinstance(source, Puzzle):
            return _with_options(source, options, is_recognised=True)
        return read_source(find_source(_text_of(source), options), options)


def find_source(text: str, options: LoadOptions) -> Source:
    """The format and the content of the puzzle in some text. A short link is fetched."""
    found = detect(text)
    if found.format != SHORT:
        return found
    if options.get("offline"):
        raise GridglotError(
            f"{excerpt(str(found.content))} is a short link, which needs the network, but gridglot is "
            "offline; give the long link, or allow fetching",
            code="short-link",
        )
    from gridglot.formats.short_links import resolve

    return resolve(str(found.content), options.get("client"))


def read_source(found: Source, options: LoadOptions) -> Puzzle:
    format = FORMATS[found.format]
    puzzle = converter(format.reader)(found.content)
    return _with_options(puzzle, options, is_recognised=format.holds == "everything")


def _with_options(puzzle: Puzzle, options: LoadOptions, *, is_recognised: bool) -> Puzzle:
    ruleset, standard = options.get("ruleset"), options.get("standard", False)
    folder = Path(given) if (given := options.get("rulesets")) else None
    if not options.get("with_solution", True) and puzzle.solution is not None:
        puzzle = puzzle.model_copy(update={"solution": None})
    if is_recognised and ruleset is None and not standard and not _has_a_use_for(folder, puzzle):
        return puzzle
    return recognise(puzzle, ruleset=ruleset, rulesets=folder, standard=standard)


def _has_a_use_for(folder: Path | None, puzzle: Puzzle) -> bool:
    return folder is not None and puzzle.ruleset is None and bool(automatic_for(puzzle, folder))


def _text_of(source: str | Path) -> str:
    if not isinstance(source, str | Path):
        raise GridglotError(f"a puzzle is given as a str, a Path or a Puzzle, not as {type(source).__name__}")
    return read_text(source) if isinstance(source, Path) else source


@cache
def _build_shapes() -> None:
    """Until the shapes are built, each kind of rule builds them all again, which doubles the first load."""
    for shape in get_args(get_args(Shape)[0]):
        shape.model_rebuild()
