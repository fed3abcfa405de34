from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from gridglot.api.publishing import Publication, publish
from gridglot.api.rendering import render_png
from gridglot.cli.arguments import Input, Json, ReadOptions, Timeout
from gridglot.cli.commands.converting import NoSentences, Strict, losses_and_warnings
from gridglot.cli.commands.solving import Workers, show_checkup
from gridglot.cli.output import json_text, output_file, say, warn
from gridglot.cli.progress import progress
from gridglot.formats.text_files import file_name
from gridglot.schema import GridglotError, Puzzle


def publish_command(
    puzzle: Input,
    folder: Annotated[Path, Option("--output", "-o", metavar="FOLDER", help="Where the files go.")],
    reading: ReadOptions,
    code: Annotated[
        str | None,
        Option(metavar="RECIPE", help="What the solution code is made of. Left out, the emptiest row."),
    ] = None,
    png: Annotated[bool, Option("--png", help="Write the pictures as PNG and not as SVG.")] = False,
    strict: Strict = False,
    no_sentences: NoSentences = False,
    timeout: Timeout = 30,
    workers: Workers = None,
    as_json: Json = False,
) -> int:
    """Check a puzzle and, if it is ready, write all that you need to post it.

    That is a link with an answer check for each of the three apps, the picture, the solved picture and the
    solution code. If it is not ready, nothing is written, and the exit code is that of `check`.

    \b
    Example:
      gridglot publish link.txt -o post --code "Row 1 + Row 9"
    """
    loaded = reading.load(puzzle)
    with progress() as update:
        result = publish(
            loaded,
            recipe=code,
            strict=strict,
            add_sentences=not no_sentences,
            timeout=timeout,
            workers=workers,
            on_progress=lambda now: update(now, None),
        )
    files = {folder / name: data for name, data in _files(result, loaded, png)}
    _write_all(folder, files)
    if as_json:
        summary = result.model_dump(mode="json", exclude={"picture", "solved_picture"})
        say(json_text({"ready": result.checkup.ready, **summary, "files": list(files)}))
        return result.checkup.exit_code
    show_checkup(result.checkup, loaded)
    say("\n".join(["Written:", *(f"  {path}" for path in files)]) if files else "Nothing was written.")
    for app, link in result.links.items():
        for line in losses_and_warnings(link):
            warn(f"{app}: {line}")
    for name, why in result.left_out.items():
        warn(f"{name}: left out, since {why}")
    return result.checkup.exit_code


def _files(result: Publication, puzzle: Puzzle, png: bool) -> Iterator[tuple[str, bytes]]:
    if not result.checkup.ready:
        return
    for app, link in result.links.items():
        yield f"{app}.txt", f"{link.text}\n".encode()
    if png:
        yield "puzzle.png", render_png(puzzle)
        yield "solved.png", render_png(puzzle, result.checkup.outcome.solutions[0])
    else:
        yield "puzzle.svg", result.picture.encode()
        yield "solved.svg", result.solved_picture.encode()
    if result.code:
        yield "code.txt", f"{result.recipe}\n{result.code}\n".encode()


def _write_all(folder: Path, files: dict[Path, bytes]) -> None:
    """No file takes its name until all are written."""
    if not files:
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GridglotError(f"the folder {file_name(folder)} cannot be made: {error.strerror}") from None
    with ExitStack() as stack:
        for path, data in files.items():
            file = stack.enter_context(output_file(path, "wb"))
            file.write(data)
            file.flush()
