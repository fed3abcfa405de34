import re
from pathlib import Path
from typing import Annotated

from typer import Option

from gridglot.api.converting import convert
from gridglot.api.editing import edit
from gridglot.cli.arguments import Input, Json, Output, ReadOptions, source_of
from gridglot.cli.commands.converting import (
    TO,
    Document,
    Edit,
    NoSentences,
    Solve,
    Strict,
    losses_and_warnings,
)
from gridglot.cli.output import json_text, warn, write_document
from gridglot.formats.registry import target_named
from gridglot.formats.text_files import read_text
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt

_GIVEN = re.compile(r"\s*(\S{1,20}?)\s*=\s*(-?[0-9]{1,9})?\s*")


def edit_command(
    puzzle: Input,
    to: Annotated[str, TO],
    reading: ReadOptions,
    title: Annotated[str | None, Option(metavar="TEXT", help="The new title.")] = None,
    author: Annotated[str | None, Option(metavar="TEXT", help="The new author.")] = None,
    rules: Annotated[str | None, Option(metavar="TEXT", help="The new rules text.")] = None,
    rules_file: Annotated[Path | None, Option(metavar="FILE", help="The same, from a file.")] = None,
    given: Annotated[
        list[str] | None, Option(metavar="CELL=DIGIT", help="Set a given; with no digit, clear it.")
    ] = None,
    remove: Annotated[list[str] | None, Option(metavar="CLUE", help='Such as "thermo R1C1".')] = None,
    move: Annotated[list[str] | None, Option(metavar="CLUE", help='Such as "thermo R1C1 to R2C1".')] = None,
    add: Annotated[
        list[str] | None, Option(metavar="CLUE", help='Such as "killer R1C1 R1C2 total=10".')
    ] = None,
    output: Output = None,
    strict: Strict = False,
    solve: Solve = False,
    edit_link: Edit = False,
    document: Document = False,
    no_sentences: NoSentences = False,
    as_json: Json = False,
) -> int:
    """Change a puzzle's title, author, rules text, givens or clues.

    Options for givens and clues may be repeated. Each rule that the puzzle gains or loses is listed on standard
    error. If the answer changes too, --solve attaches the new one.

    \b
    Examples:
      gridglot edit link.txt --title "Second try" --given R1C1=5 --given R9C9= --to sudokupad
      gridglot edit link.txt --remove "cage R1C1" --add "thermo R1C1 R1C2 R1C3" --solve --to penpa
    """
    target = target_named(to).name
    if rules is not None and rules_file:
        raise GridglotError("give the rules text with --rules or with --rules-file, not both")
    edited = edit(
        source_of(puzzle),
        title=title,
        author=author,
        rules_text=read_text(rules_file).strip() if rules_file else rules,
        givens=dict(map(_given, given or ())),
        remove=remove or (),
        move=move or (),
        add=add or (),
        **reading.options(),
    )
    result = convert(
        edited.puzzle,
        target,
        strict=strict,
        solve=solve,
        penpa_mode="edit" if edit_link else "solve",
        document=document,
        add_sentences=not no_sentences,
    )
    write_document(json_text({**dict(result), "changes": edited.changes}) if as_json else result.text, output)
    if not as_json:
        for line in (*edited.changes, *losses_and_warnings(result)):
            warn(line)
    return 0


def _given(text: str) -> tuple[str, int | None]:
    found = _GIVEN.fullmatch(text)
    if not found:
        raise GridglotError(f"{excerpt(text)!r} is no given; write R1C1=5 to set one, or R1C1= to clear it")
    return found[1], int(found[2]) if found[2] else None
