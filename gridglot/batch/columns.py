"""Which column of a batch holds what. Where that is not clear, the user is asked."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridglot.formats.safe_json import compact_json
from gridglot.formats.solutions.replies import could_be_answer
from gridglot.schema.errors import GridglotError, excerpt

# The names that are looked for, best first: a table's "puzzle" may be a title when it also has a "link".
PUZZLE_COLUMNS = (
    *("input", "link", "url", "puzzle link", "puzzle url", "encoded puzzle", "sudokupad url"),
    *("links", "puzzle", "puzzles", "quizzes", "question", "quiz", "problem"),
)
ID_COLUMNS = ("id", "puzzle id", "name", "title")
RULESET_COLUMNS = ("ruleset", "rule set")
# The last word of a column of answers, as in "my answer" or "model_output".
_ANSWER_NAME = re.compile(
    r"(?:.* )?(?:solutions?|answers?|responses?|reply|replies|output|completion|prediction)"
)
# These show the puzzle again, so a grid in them is no answer.
_ABOUT_THE_PUZZLE = {
    *PUZZLE_COLUMNS,
    *ID_COLUMNS,
    *RULESET_COLUMNS,
    "givens",
    "initial board",
    "prompt",
    "rules",
}
_LOOKED_AT = 2000  # characters of a cell, to tell whether it holds a puzzle
_LINK = r"://|\w\.(?:app|com|io|ly)/|^(?:scl|ctc|scf|fpuz|N4I)\S{12}"
_PUZZLE = re.compile(rf"{_LINK}|^(?=.*[0-9.])[-0-9A-P._*]{{16,}}+$")

Record = Mapping[str, Any]


@dataclass(frozen=True)
class ColumnNames:
    """The names of the columns or keys to read. One that is left out is looked for."""

    puzzle: str | None = None
    solution: str | None = None
    id: str | None = None
    reads_solutions: bool = True
    ruleset: str | None = None
    others: tuple[str, ...] = ()  # passed through to the results

    def puzzle_among(self, names: Iterable[str]) -> str | None:
        return _named(names, self.puzzle, PUZZLE_COLUMNS)

    def among(
        self, names: Sequence[str], sample: Sequence[Record], *, has_header: bool = True
    ) -> "ColumnNames":
        """As a file with these columns and these first rows spells them."""
        listed = excerpt(", ".join(names), 200)
        for wanted in (self.puzzle, self.solution, self.id, self.ruleset):
            if wanted and not _named(names, wanted):
                raise GridglotError(f"there is no column {excerpt(wanted)!r}; choose from {listed}")
        puzzle = self.puzzle_among(names) or _puzzle_by_content(names, sample, has_header)
        if puzzle is None:
            raise GridglotError(
                f"no column is known to hold the puzzles; name one of {listed} with --puzzle-column"
            )
        row_id, ruleset = _named(names, self.id, ID_COLUMNS), _named(names, self.ruleset, RULESET_COLUMNS)
        rest = [name for name in names if name not in (puzzle, row_id, ruleset)]
        solution = _named(names, self.solution) or (
            _solutions(rest, sample) if self.reads_solutions else None
        )
        if twice := next((name for name in (puzzle, solution) if names.count(name) > 1), None):
            raise GridglotError(f"two columns are called {excerpt(twice)!r}; rename one of them")
        others = tuple(name for name in rest if name != solution)
        return ColumnNames(puzzle, solution, row_id, self.reads_solutions, ruleset, others)


def text_in(record: Record, name: str | None) -> str:
    value = record.get(name) if name else None
    if value is None:
        return ""
    return value if isinstance(value, str) else compact_json(value)


def looks_like_puzzle(text: str) -> bool:
    return bool(_PUZZLE.search(text.strip()[:_LOOKED_AT]))


def answer_columns(names: Iterable[str], sample: Sequence[Record]) -> list[str]:
    """Those that are named as answers are, or that hold something like one."""
    return [
        name
        for name in names
        if _ANSWER_NAME.fullmatch(plain := _plain_name(name))
        or (plain not in _ABOUT_THE_PUZZLE and any(could_be_answer(text_in(row, name)) for row in sample))
    ]


def _solutions(names: Sequence[str], sample: Sequence[Record]) -> str | None:
    found = answer_columns(names, sample)
    if len(found) > 1:
        raise GridglotError(
            f"both {excerpt(found[0])!r} and {excerpt(found[1])!r} may hold the solutions; "
            "name one with --solution-column"
        )
    return found[0] if found else None


def _puzzle_by_content(names: Sequence[str], sample: Sequence[Record], has_header: bool) -> str | None:
    """The column of links, or else of grids. With no header, an answer follows its puzzle."""
    for pattern in (_LINK, _PUZZLE.pattern):
        found = [
            name
            for name in names
            if not _ANSWER_NAME.fullmatch(_plain_name(name)) and _matches_most_rows(pattern, name, sample)
        ]
        if found:
            return found[0] if len(found) == 1 or not has_header else None
    return None


def _matches_most_rows(pattern: str, name: str, sample: Sequence[Record]) -> bool:
    matching = [row for row in sample if re.search(pattern, text_in(row, name).strip()[:_LOOKED_AT])]
    return 2 * len(matching) > len(sample)


def _named(names: Iterable[str], wanted: str | None, usual: tuple[str, ...] = ()) -> str | None:
    by_plain_name = {_plain_name(name): name for name in reversed(list(names))}
    keys = [_plain_name(wanted)] if wanted else usual
    return next((by_plain_name[key] for key in keys if key in by_plain_name), None)


def _plain_name(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name[:100].strip("# \ufeff").casefold()))
