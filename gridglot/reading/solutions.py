"""Any input to a Solution. A link's own answer never stands in for one that the user gave."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridglot.formats.detect import Source, detect
from gridglot.formats.solutions.digits import parse_alphabet
from gridglot.formats.solutions.layers import Expected
from gridglot.formats.solutions.replies import Answer, could_be_answer, read_reply
from gridglot.formats.text_files import check_length, read_text
from gridglot.reading.converters import converter, refusing
from gridglot.reading.puzzles import LoadOptions, find_source, read_puzzle, read_source
from gridglot.rules.houses import DigitSet
from gridglot.schema import Cell, GridglotError, Puzzle, Solution
from gridglot.schema.errors import excerpt
from gridglot.verification import Report, allowing_for_unfinished, layer_specs, needed_layers
from gridglot.verification.needs import Needs, layers_of

if TYPE_CHECKING:
    import httpx

SolutionSource = Solution | str | Path | Sequence[Any] | Mapping[str, Any]

# An address, or a link's payload, to the end of its word.
_LINK = r"(?:://|\w\.(?:app|com|io|ly)/|N4I[\w+/]{12}|\A\s*+(?:scl|ctc|scf|fpuz)\S{12})[^\s<>,;|\"]*+"
_DOCUMENT = r'"(?:schema_version|formatVersion)"\s*+:|"(?:grid|cells)"\s*+:[\s\[]*+\{(?!\s*+"[rR]\d)'


class _PenpaWork(Answer):
    """An answer in which an unmarked place may mean "no" or "not yet"."""


def graded(
    source: Puzzle | str | Path,
    solution: SolutionSource | None,
    check: Callable[[Puzzle, Solution, Needs], Report],
    options: LoadOptions,
    *,
    alphabet: str | None = None,
    last_wins: bool = False,
) -> Report:
    """The report on the answer that was given, with a note on which grid was taken."""
    if isinstance(source, Path):
        with refusing("the puzzle cannot be used"):
            source = read_text(source)
    puzzle = read_puzzle(source, **options)
    if solution is None and isinstance(source, str):
        solution = answer_beside_link(source)
    needs = Needs.of(puzzle)
    if solution is None:
        return check(puzzle, _own_solution(puzzle), needs)
    answer = _read_answer(solution, puzzle, alphabet, options, needs, last_wins=last_wins, key_allowed=False)
    report = check(_with_key_in_digits(puzzle, alphabet), answer.solution, needs)
    if isinstance(answer, _PenpaWork):
        report = allowing_for_unfinished(report)
    return report.model_copy(update={"notes": (*answer.notes, *report.notes)}) if answer.notes else report


def puzzle_and_answer(
    source: Puzzle | str | Path,
    solution: SolutionSource | None,
    alphabet: str | None,
    options: LoadOptions,
) -> tuple[Puzzle, Solution]:
    """For drawing an answer or reading a code off it."""
    puzzle = read_puzzle(source, **options)
    if solution is None:
        return puzzle, _own_solution(puzzle)
    return puzzle, _read_answer(solution, puzzle, alphabet, options, key_allowed=True).solution


def read_solution(
    source: SolutionSource,
    puzzle: Puzzle,
    alphabet: str | None = None,
    *,
    offline: bool = False,
    client: "httpx.Client | None" = None,
) -> Solution:
    """The answer in a solution file, or entered or stored in a link. Only a `Path` is read as a file."""
    options: LoadOptions = {"offline": offline, "client": client}
    return _read_answer(source, puzzle, alphabet, options, key_allowed=True).solution


def answer_beside_link(text: str) -> str | None:
    """The rest of a text that holds a puzzle's link, if that could be an answer."""
    rest, links = re.subn(_LINK, "", text)
    if not links or not could_be_answer(rest):
        return None
    content = detect(text).content
    return rest if isinstance(content, str) and content.startswith("https://") else None


def _own_solution(puzzle: Puzzle) -> Solution:
    if puzzle.solution is None and len(puzzle.givens) < len(puzzle.grid.cells):
        raise GridglotError("the puzzle carries no solution; give one as well", code="no-answer")
    if (
        puzzle.solution
        and puzzle.solution.extras
        and needed_layers(puzzle)
        and not layers_of(puzzle.solution)
    ):
        raise GridglotError(
            "the puzzle's own answer has only marks that its app alone can check; check it there, or give one",
            code="no-answer",
        )
    return puzzle.solution or Solution()


def _with_key_in_digits(puzzle: Puzzle, alphabet: str | None) -> Puzzle:
    """A key in letters is read by the answer's alphabet, so that the two can be compared."""
    key = puzzle.solution
    if alphabet is None or key is None or key.symbols is None:
        return puzzle
    signs = parse_alphabet(alphabet, puzzle.grid.digits)
    entries = [
        [
            (symbol or ("" if digit is None else str(digit))).upper()
            for symbol, digit in zip(*pair, strict=True)
        ]
        for pair in zip(key.symbols, key.digits or key.symbols, strict=True)
    ]
    if not all(entry in signs or not entry for row in entries for entry in row):
        return puzzle
    digits = tuple(tuple(map(signs.get, row)) for row in entries)
    return puzzle.model_copy(update={"solution": key.model_copy(update={"digits": digits, "symbols": None})})


def _read_answer(
    source: SolutionSource,
    puzzle: Puzzle,
    alphabet: str | None,
    options: LoadOptions,
    needs: Needs | None = None,
    *,
    key_allowed: bool,
    last_wins: bool = False,
) -> Answer:
    if isinstance(source, Solution):
        return Answer(source)
    with refusing("the solution cannot be used", "bad-answer"):
        text = _text_of(source)
        check_length(text, "the solution")
        if not text.isdigit() and _is_a_puzzle(text):
            found = find_source(text, options)
            kind = _PenpaWork if found.format == "penpa" else Answer
            return kind(_from_link(found, puzzle, key_allowed=key_allowed))
        if "." in text and re.fullmatch(
            r"[^\n]{1,200}[^\W\d]\w*\.(?:txt|json|csv|tsv|sdk|sdm|sdx|ss)", text[:300]
        ):
            raise GridglotError(f"the solution {excerpt(text)!r} is a file's name; give its text, or a Path")
        return read_reply(text, _expected(puzzle, needs or Needs.of(puzzle), alphabet), last_wins=last_wins)


def _text_of(source: object) -> str:
    if isinstance(source, str | Path):
        return read_text(source) if isinstance(source, Path) else source
    if not isinstance(source, list | tuple | Mapping):
        raise GridglotError(
            f"a solution is a str, a Path, a list of rows or a Solution, not {type(source).__name__}"
        )
    try:
        keyed = {str(key): value for key, value in source.items()} if isinstance(source, Mapping) else source
        return json.dumps(keyed, default=str)
    except (ValueError, TypeError, RecursionError):
        raise GridglotError("the solution is no list of rows; give one list or text for each row") from None


def _is_a_puzzle(text: str) -> bool:
    """A text that has an answer of its own is not the link that it cites."""
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return bool(re.search(_DOCUMENT, text))
    rest, links = re.subn(_LINK, "", re.sub(r"(?m)^(?:#|// ).*://.*", "", text))
    return bool(links) and not could_be_answer(rest)


def _expected(puzzle: Puzzle, needs: Needs, alphabet: str | None) -> Expected:
    stored = puzzle.solution
    return Expected(
        puzzle.grid,
        tuple(needs.layers) or ("digits",),
        puzzle.givens,
        alphabet,
        symbols=bool(stored and stored.symbols),
        zero=_uses_zero(puzzle),
        specs=layer_specs(puzzle, needs),
    )


def _uses_zero(puzzle: Puzzle) -> bool | None:
    """None if the puzzle's digits are in doubt and nothing in it settles this."""
    stored = puzzle.solution.digits if puzzle.solution else None
    if 0 in puzzle.givens.values() or any(0 in row for row in stored or ()):
        return True
    in_doubt = not puzzle.rules or any(type(rule) is DigitSet and rule.suspended for rule in puzzle.rules)
    return None if in_doubt and not stored else False


def _from_link(found: Source, puzzle: Puzzle, *, key_allowed: bool) -> Solution:
    if found.format == "penpa":
        work: Solution = converter("penpa:read_work")(found.content, key_allowed=key_allowed)
        return work.keyed(puzzle.shading_key)
    other = read_source(found, {})
    # A solver's digits come first: the stored answer would be right whatever they had entered.
    entered = other.pencil.digits if other.pencil else {}
    is_another_file = found.format == "json" and other.solution != puzzle.solution
    if other.solution and not entered and (key_allowed or is_another_file):
        return other.solution.keyed(puzzle.shading_key)
    written = {**entered, **other.givens}
    if written == puzzle.givens and len(written) < len(puzzle.grid.cells):
        raise GridglotError(
            "the link given as the solution holds no entered digits; give a grid, "
            "or no solution to check the link's own",
            code="no-answer",
        )
    rows, cols = range(1, other.grid.rows + 1), range(1, other.grid.cols + 1)
    return Solution(digits=tuple(tuple(written.get(Cell(row, col)) for col in cols) for row in rows))
