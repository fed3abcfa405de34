"""A puzzle to any format, with an account of what did not cross over."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Unpack, get_args

from pydantic import Field

from gridglot.api.loading import LoadOptions, converter, load, refusing
from gridglot.converters.common.touching_lines import separated
from gridglot.converters.common.writing import PenpaMode, WriteOptions, Writer, Written
from gridglot.schema import GridglotError, Loss, Puzzle, Solution, UnknownRule
from gridglot.schema.base import Model
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_INPUT

Target = Literal["fpuzzles", "sudokupad", "penpa", "json", "classic", "sdk"]
TARGETS: tuple[Target, ...] = get_args(Target)

_APPS = {"fpuzzles": "f-puzzles", "sudokupad": "SudokuPad", "penpa": "Penpa+"}
_TOOLS = _APPS | {"sudokumaker": "Sudoku Maker", "sdk": "an .sdk file"}
_CHAT_LIMIT = 2_000  # the length of a Discord message
_SERVER_LIMIT = 8_000  # where common web servers start to refuse a request line


class Conversion(Model):
    text: str = Field(description="The link, or the document.")
    losses: tuple[Loss, ...] = Field(default=(), description="What the text does not carry.")
    warnings: tuple[str, ...] = Field(default=(), description="What may go wrong although nothing was lost.")

    def __str__(self) -> str:
        return self.text


def convert(
    source: Puzzle | str | Path,
    to: str,
    *,
    strict: bool = False,
    solution: Solution | str | Path | None = None,
    solve: bool = False,
    penpa_mode: PenpaMode = "solve",
    document: bool = False,
    **options: Unpack[LoadOptions],
) -> Conversion:
    """A puzzle, or whatever `load` takes, as one of fpuzzles, sudokupad, penpa, json, classic and sdk.

    `strict` refuses to lose anything, and reads the link back to see that it has the same rules.
    `solution` attaches an answer, `solve` finds and attaches the only one, and
    `with_solution=False` strips it. `document` gives the tool's own text instead of a link.
    """
    target = target_named(to)
    if penpa_mode not in get_args(PenpaMode):
        raise GridglotError(f"{excerpt(str(penpa_mode))!r} is no Penpa+ mode; choose solve or edit")
    if solve and solution is not None:
        raise GridglotError("a solution can be attached or solved for, but not both; choose one")
    warnings: list[str] = []
    if solve or solution is not None:
        from gridglot.api.converting_answers import with_answer

        puzzle, warnings = with_answer(source, solution, options)
    else:
        puzzle = load(source, **options)
    with refusing(f"the puzzle cannot be written as {target}"):
        written = _write(puzzle, target, WriteOptions(document=document, penpa_mode=penpa_mode))
    losses = tuple(dict.fromkeys((*puzzle.losses, *_left_behind(puzzle, target), *written.losses)))
    if strict and not losses and target in _APPS:
        losses = _misread(puzzle, written.text)
    if strict and losses:
        more = f" (and {len(losses) - 3} more)" if len(losses) > 3 else ""
        listed = "; ".join(excerpt(str(loss), 200).rstrip(".") for loss in losses[:3])
        raise GridglotError(
            f"the conversion is strict and has losses: {listed}{more}; drop strict to accept them"
        )
    return Conversion(text=written.text, losses=losses, warnings=(*warnings, *_too_long(written.text)))


def target_named(name: str) -> Target:
    """The target for a name, which may be spelled as the tool spells it."""
    plain = str(name).lower().strip(".+").replace("-", "")
    for target in TARGETS:
        if plain == target:
            return target
    raise GridglotError(f"gridglot does not write {excerpt(str(name))!r}; choose one of {', '.join(TARGETS)}")


def _write(puzzle: Puzzle, target: Target, options: WriteOptions) -> Written:
    if target in _APPS:
        puzzle = separated(puzzle)
    write: Writer = converter("classic").write_sdk if target == "sdk" else converter(target).write
    return write(puzzle, options)


def _left_behind(puzzle: Puzzle, target: Target) -> Iterator[Loss]:
    """What no writer is asked to report, since only the source's own tool could hold it."""
    if target == "json":
        return
    extras = puzzle.extras or {}
    for what, tools in (("settings", extras), ("answer data", puzzle.solution and puzzle.solution.extras)):
        for tool, values in (tools or {}).items():
            if tool != target and (keys := [key for key in values if not key.startswith("_")]):
                message = f"{what} that only {_TOOLS.get(tool, excerpt(tool))} has cannot be carried over"
                yield Loss(code="extra", place=excerpt(", ".join(keys), 200), message=message)
    for kind, count in Counter(rule.kind for rule in puzzle.rules if isinstance(rule, UnknownRule)).items():
        message = f"{count} of an unknown kind of rule cannot be written out; load the plugin that defines it"
        yield Loss(code="rule-changed", place=excerpt(kind), message=message)
    if target not in extras:  # its own tool gets such data back from the extras
        for item in puzzle.unexplained:
            if item.kind == "data":
                yield Loss(code="extra", message=f"data that may be a rule is left out: {item.text}")


def _misread(puzzle: Puzzle, text: str) -> tuple[Loss, ...]:
    """Clues that crowd each other can be drawn in full and yet be understood otherwise."""
    from gridglot.diff.puzzles import rule_differences

    changes = rule_differences(puzzle, load(text, offline=True), sides=("original", "result"))
    return tuple(Loss(code="rule-changed", message=f"read back, {change}") for change in changes)


def _too_long(text: str) -> Iterator[str]:
    size = f"{len(text):,} characters"
    if len(text) > MAX_INPUT:
        yield f"the result has {size}, which is more than gridglot itself reads"
    if not text.startswith("https://"):
        return
    # Browsers do not send what follows a #.
    if len(text.partition("#")[0]) > _SERVER_LIMIT:
        yield f"the link has {size}: servers may refuse it and chat programs cut it; try it before you share it"
    elif len(text) > _CHAT_LIMIT:
        yield f"the link has {size}, and chat programs may cut one over {_CHAT_LIMIT:,}; shorten it to share it"
