from typing import Annotated

from typer import Option

from gridglot.api.converting import Conversion, convert
from gridglot.cli.arguments import Input, Json, Output, ReadOptions, check_one_standard_input, source_of
from gridglot.cli.output import json_text, warn, write_document
from gridglot.formats.registry import TARGETS, target_named

TO = Option(
    "--to", "-t", metavar="FORMAT", help=f"One of {', '.join(TARGETS)}.", autocompletion=lambda: list(TARGETS)
)
Strict = Annotated[bool, Option("--strict", help="Refuse to convert if more than metadata would be lost.")]
Edit = Annotated[bool, Option("--edit", help="For Penpa+, write an edit link and not a solve link.")]
Document = Annotated[bool, Option("--document", help="Write the tool's own JSON or text and not a link.")]
NoSentences = Annotated[
    bool, Option("--no-sentences", help="Add nothing to the rules text; a rule left unsaid is then a loss.")
]
TypeAs = Annotated[
    int | None,
    Option(
        metavar="DIGIT", help="For SudokuPad's answer check, have solvers type this for a star or shading."
    ),
]
Solve = Annotated[bool, Option("--solve", help="Find the only solution, and attach it.")]


def convert_command(
    puzzle: Input,
    to: Annotated[str, TO],
    reading: ReadOptions,
    output: Output = None,
    strict: Strict = False,
    solution: Annotated[str | None, Option(metavar="FILE", help="Attach this solution.")] = None,
    solve: Solve = False,
    edit: Edit = False,
    document: Document = False,
    no_sentences: NoSentences = False,
    type_as: TypeAs = None,
    as_json: Json = False,
) -> int:
    """Write a puzzle for another tool.

    What the other tool cannot hold is listed on standard error, the serious losses first.

    \b
    Examples:
      gridglot convert 'https://www.f-puzzles.com/?load=...' --to sudokupad
      gridglot convert puzzle.json --to penpa --solution answer.txt --strict
      gridglot convert link.txt --to json -o puzzle.json
    """
    target = target_named(to).name
    check_one_standard_input(puzzle, solution)
    result = convert(
        source_of(puzzle),
        target,
        strict=strict,
        solution=None if solution is None else source_of(solution),
        solve=solve,
        penpa_mode="edit" if edit else "solve",
        document=document,
        add_sentences=not no_sentences,
        type_as=type_as,
        **reading.options(),
    )
    write_document(json_text(result) if as_json else result.text, output)
    if not as_json:
        for line in losses_and_warnings(result):
            warn(line)
    return 0


def losses_and_warnings(result: Conversion) -> list[str]:
    losses = [f"{loss.severity} loss: {loss}" for loss in result.losses]
    return [*losses, *(f"warning: {line}" for line in result.warnings)]
