"""A puzzle to any format, with a list of what was lost."""

from pathlib import Path
from typing import Unpack, get_args

from gridglot.api.loading import LoadOptions, load
from gridglot.converters.common.writing import PenpaMode, WriteOptions
from gridglot.formats.registry import Target, target_named
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.schema.errors import excerpt
from gridglot.writing.conversion import Conversion, write_puzzle

__all__ = ["Conversion", "Target", "convert"]


def convert(
    source: Puzzle | str | Path,
    to: Target | str,
    *,
    strict: bool = False,
    solution: Solution | str | Path | None = None,
    solve: bool = False,
    penpa_mode: PenpaMode = "solve",
    document: bool = False,
    add_sentences: bool = True,
    type_as: int | None = None,
    **options: Unpack[LoadOptions],
) -> Conversion:
    """A puzzle, or whatever `load` takes, in another format, such as fpuzzles, sudokupad, penpa or json.

    `strict` refuses to lose more than metadata, and always reads the link back to compare its rules.
    `solution` attaches an answer, `solve` finds and attaches the only one, and
    `with_solution=False` strips it. `document` gives the tool's own text instead of a link.
    `add_sentences=False` leaves the rules text as it is, and a rule that it does not state is a loss.
    `type_as` makes an answer in stars or shading a digit to type, which SudokuPad can check.
    """
    target = target_named(to)
    if penpa_mode not in get_args(PenpaMode):
        raise GridglotError(f"{excerpt(str(penpa_mode))!r} is no Penpa+ mode; choose solve or edit")
    if solve and solution is not None:
        raise GridglotError("a solution can be attached or solved for, but not both; choose one")
    if type_as is not None and (target.name != "sudokupad" or not add_sentences):
        raise GridglotError(
            "a digit to type is only for SudokuPad, and needs the sentence that explains it; leave it out"
        )
    warnings: list[str] = []
    if solve or solution is not None:
        from gridglot.api import solving
        from gridglot.writing.answers import only_solution, with_answer

        bare = load(source, **(options | {"with_solution": False}))
        answer = only_solution(solving.solve(bare)) if solution is None else solution
        puzzle, warnings = with_answer(bare, answer, options)
    else:
        puzzle = load(source, **options)
    if type_as is not None:
        from gridglot.converters.common.typed_answer import with_typed_answer

        puzzle, sentence = with_typed_answer(puzzle, type_as)
        warnings.append(f'the rules text has gained the sentence "{sentence}"')
    settings = WriteOptions(document=document, penpa_mode=penpa_mode, add_sentences=add_sentences)
    from_link = isinstance(source, str) and source.startswith("https://")
    return write_puzzle(puzzle, target, settings, strict=strict, warnings=warnings, from_link=from_link)
