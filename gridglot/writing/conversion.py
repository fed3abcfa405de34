"""Writing a puzzle, and collecting the losses and warnings."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gridglot.converters.common.touching_lines import separated
from gridglot.converters.common.writing import WriteOptions, Writer
from gridglot.formats.registry import Format
from gridglot.reading.converters import converter, refusing
from gridglot.schema import GridglotError, Loss, Puzzle
from gridglot.schema.base import Model
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_INPUT
from gridglot.schema.loss import serious_first
from gridglot.writing.losses import stored_answer_fault, tool_only_losses
from gridglot.writing.read_back import may_be_misread, read_back_losses
from gridglot.writing.redrawing import redrawn, undrawable_losses

_CHAT_LIMIT = 2_000  # the length of a Discord message
_SERVER_LIMIT = 8_000  # where common web servers start to refuse a request line
_LOSSES_SHOWN = 3


class Conversion(Model):
    text: str = Field(description="The link, or the document.")
    losses: tuple[Loss, ...] = Field(
        default=(), description="What the text does not carry, the serious first."
    )
    warnings: tuple[str, ...] = Field(default=(), description="What may go wrong although nothing was lost.")

    def __str__(self) -> str:
        return self.text


def write_puzzle(
    puzzle: Puzzle,
    target: Format,
    options: WriteOptions,
    *,
    strict: bool,
    warnings: Sequence[str] = (),
    from_link: bool = False,
) -> Conversion:
    """`from_link` says that the puzzle is as it was read, so its rules and their drawings agree."""
    write: Writer = converter(target.writer)
    is_drawn = target.holds == "drawings"
    found = [*puzzle.losses, *tool_only_losses(puzzle, target)]
    with refusing(f"the puzzle cannot be written as {target.name}"):
        if is_drawn and not from_link:
            puzzle = redrawn(puzzle)
            found += undrawable_losses(puzzle)
        written = write(separated(puzzle) if is_drawn else puzzle, options)
    found += written.losses
    if is_drawn and target.reader and (strict or not from_link or written.is_rough or may_be_misread(puzzle)):
        found += read_back_losses(puzzle, written.text)
    warnings = [*warnings, *written.warnings, *_length_warnings(written.text)]
    if fault := stored_answer_fault(puzzle):
        if is_drawn:
            found.append(Loss(code="answer-check", message=fault))
        else:
            warnings.append(fault)
    losses = serious_first(found)
    if strict and (refused := [loss for loss in losses if loss.severity != "metadata"]):
        raise _strict_error(refused)
    return Conversion(text=written.text, losses=losses, warnings=tuple(warnings))


def _strict_error(losses: Sequence[Loss]) -> GridglotError:
    listed = "; ".join(excerpt(str(loss), 200).rstrip(".") for loss in losses[:_LOSSES_SHOWN])
    if len(losses) > _LOSSES_SHOWN:
        listed += f" (and {len(losses) - _LOSSES_SHOWN} more)"
    return GridglotError(f"the conversion is strict and has losses: {listed}; drop strict to accept them")


def _length_warnings(text: str) -> Iterator[str]:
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
