"""Any input to a Solution."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from gridglot.formats.text_files import check_length, read_text
from gridglot.reading.converters import converter, refusing
from gridglot.reading.puzzles import LoadOptions, find_source, read_puzzle, read_source
from gridglot.rules.houses import DigitSet
from gridglot.schema import Cell, GridglotError, Puzzle, Solution
from gridglot.schema.errors import excerpt
from gridglot.verification import needed_layers
from gridglot.verification.answers import layers_of

if TYPE_CHECKING:
    import httpx

# An address, a link's payload, or the keys of a puzzle's own JSON.
_LINK = r"://|\w\.(?:app|com|io|ly)/|N4I[\w+/]{12}|\A\s*(?:scl|ctc|scf|fpuz)\S{12}"
_DOCUMENT = r'"(?:schema_version|formatVersion|cells|size)"\s*:|"grid"\s*:\s*\{'
_ROW = r"(?m)^(?=.*[0-9])[-0-9 \t|,;.#]{4,}+\r?$"


def puzzle_and_answer(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None,
    alphabet: str | None,
    options: LoadOptions,
) -> tuple[Puzzle, Solution]:
    puzzle = read_puzzle(source, **options)
    if solution is not None:
        offline, client = options.get("offline", False), options.get("client")
        return puzzle, read_solution(solution, puzzle, alphabet, offline=offline, client=client)
    if puzzle.solution is None and len(puzzle.givens) < len(puzzle.grid.cells):
        raise GridglotError("the puzzle carries no solution; give one as well")
    if puzzle.solution and puzzle.solution.extras and not layers_of(puzzle.solution):
        raise GridglotError(
            "the puzzle's own answer has no digits, shading, regions or loop, only marks that its app alone"
            " can check; check it there"
        )
    return puzzle, puzzle.solution or Solution()


def read_solution(
    source: Solution | str | Path,
    puzzle: Puzzle,
    alphabet: str | None = None,
    *,
    offline: bool = False,
    client: "httpx.Client | None" = None,
) -> Solution:
    """The answer in a solution file or a link. Only a `Path` is read as a file."""
    if isinstance(source, Solution):
        return source
    if not isinstance(source, str | Path):
        raise GridglotError(f"a solution is a str, a Path or a Solution, not {type(source).__name__}")
    text = read_text(source) if isinstance(source, Path) else source
    check_length(text, "the solution")
    with refusing("the solution cannot be used"):
        if not text.isdigit() and _is_a_puzzle(text):
            return _from_link(text, puzzle, offline, client)
        if re.fullmatch(r"[^\n]{1,200}[^\W\d]\w*\.(?:txt|json|csv|tsv|sdk|sdm|ss)", text[:300]):
            raise GridglotError(f"the solution {excerpt(text)!r} is a file's name; give its text, or a Path")
        return _from_text(text, puzzle, alphabet)


def _is_a_puzzle(text: str) -> bool:
    """A file that has rows of its own is not the link that it cites."""
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return bool(re.search(_DOCUMENT, text))
    uncommented = re.sub(r"(?m)^(?:#|// ).*", "", text)
    return bool(re.search(_LINK, uncommented)) and not re.search(_ROW, text)


def _from_text(text: str, puzzle: Puzzle, alphabet: str | None) -> Solution:
    from gridglot.formats.solutions.from_text import parse_solution
    from gridglot.formats.solutions.layers import Expected

    stored = puzzle.solution
    expected = Expected(
        puzzle.grid,
        needed_layers(puzzle) or ("digits",),
        puzzle.givens,
        alphabet,
        symbols=bool(stored and stored.symbols),
        zero=_uses_zero(puzzle),
    )
    return parse_solution(text, expected)


def _uses_zero(puzzle: Puzzle) -> bool | None:
    """None if the puzzle's digits are in doubt and nothing in it settles this."""
    stored = puzzle.solution.digits if puzzle.solution else None
    if 0 in puzzle.givens.values() or any(0 in row for row in stored or ()):
        return True
    in_doubt = not puzzle.rules or any(type(rule) is DigitSet and rule.suspended for rule in puzzle.rules)
    return None if in_doubt and not stored else False


def _from_link(text: str, puzzle: Puzzle, offline: bool, client: "httpx.Client | None") -> Solution:
    found = find_source(text, {"offline": offline, "client": client})
    if found.format == "penpa":
        work: Solution = converter("penpa:read_work")(found.content)
        return work.keyed(puzzle.shading_key)
    other = read_source(found, {})
    # A solver's digits come first: the stored answer would be right whatever they had entered.
    entered = other.pencil.digits if other.pencil else {}
    if other.solution and not entered:
        return other.solution.keyed(puzzle.shading_key)
    written = {**entered, **other.givens}
    if written == puzzle.givens and len(written) < len(puzzle.grid.cells):
        raise GridglotError(
            "the link given as the solution holds no answer and no entered digits; give a grid"
        )
    rows, cols = range(1, other.grid.rows + 1), range(1, other.grid.cols + 1)
    return Solution(digits=tuple(tuple(written.get(Cell(row, col)) for col in cols) for row in rows))
