"""The setter's own list of constraints, for a puzzle that came from Sudoku Maker."""

from typing import Any

from gridglot.converters.common.touching_lines import separated
from gridglot.converters.sudokumaker.reading.puzzle import SOURCE, TOOL, read
from gridglot.converters.sudokumaker.writing.rules import MakerJson
from gridglot.formats.sudokumaker import VERSION, Type
from gridglot.recognition import recognise
from gridglot.schema import GridglotError, Puzzle

# These versions store blanks or fog in a way that later ones do not read.
_OUTDATED = ("1.0.0", "1.4.0")
_READ_TYPES = tuple(number for number in Type if number != Type.CUSTOM)


class MakerSource:
    def __init__(self, puzzle: Puzzle) -> None:
        found = (puzzle.extras or {}).get(TOOL, {}).get(SOURCE)
        source: dict[str, Any] = found if isinstance(found, dict) else {}
        listed, export = source.get("constraints"), source.get("export")
        self.version = str(source.get("version"))
        self.is_present = isinstance(listed, list)
        self.entries = (
            [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
        )
        self.export: MakerJson = export if isinstance(export, dict) else {}
        settings = self.export.get("sudokuPad")
        self.settings: MakerJson = settings if isinstance(settings, dict) else {}

    def written_version(self) -> str:
        """A later version may have constraints that ours does not."""
        return max(self.version, VERSION) if self.version.startswith("1.") else VERSION

    def unread_entries(self) -> list[MakerJson]:
        """What the puzzle's rules and drawing do not stand for: custom code, and constraints that are off."""
        return [
            entry for entry in self.entries if entry.get("disabled") or entry.get("type") not in _READ_TYPES
        ]

    def still_gives(self, puzzle: Puzzle, body: MakerJson) -> bool:
        """Whether the list, put in this document, reads as the puzzle. It does not once that has been edited."""
        if not self.is_present or self.version in _OUTDATED:
            return False
        try:
            declared = read({"formatVersion": self.version, "puzzle": body | {"constraints": self.entries}})
        except GridglotError:
            return False
        wanted = _content(puzzle)
        return any(
            _content(separated(recognise(declared, standard=standard))) == wanted
            for standard in (False, True)
        )


def _content(puzzle: Puzzle) -> object:
    return puzzle.grid, sorted(rule.identity() for rule in puzzle.rules), puzzle.all_shapes(), puzzle.fog
