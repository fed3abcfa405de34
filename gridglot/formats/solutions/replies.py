"""The answer in a reply that also holds thoughts, drafts or scratch work, as a language model writes it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gridglot.formats.grids.lines import split_lines
from gridglot.formats.grids.runs import find_runs
from gridglot.formats.grids.tables import Misfit, Table, scan
from gridglot.formats.solutions.digits import is_blank, number_in
from gridglot.formats.solutions.from_text import parse_solution
from gridglot.formats.solutions.layers import Expected
from gridglot.formats.text_files import check_length
from gridglot.schema import GridglotError, Solution

_MOST_CUES = 5  # the text after each is scanned
_MOST_WORDS_AFTER_CUE = 8
_FEWEST_BOXED = 13  # digits
_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad|analysis)>", re.I)
_TAGGED = re.compile(r"<(answer|solution|final(?:[_ -]?answer)?)>((?:[^<]++|<(?!/?\1>))*+)(</\1>|\Z)", re.I)
_BOX_PART = re.compile(r"\\boxed\s*+\{|[{}]")
# The words, and the rest of their sentence, as in "**Final answer** (row by row):".
_FINAL = re.compile(
    r"(?<!not the )(?<!not my )(?<!not )(?<![\"\w])"
    r"final(?:(?: \w{1,12}){0,2} (?:answer|solution|grid|board|result|sudoku)\b"
    r"(?:[^\n.:0-9\[\\]{0,60}[:.])?|[*_]*+ ?:|[*_]*+$)",
    re.I | re.M,
)
_GIVING_UP = re.compile(
    r"(?i):[^.\d]{0,60}?\b(?:no (?:\w++ )?solution|cannot|can't|unable|impossible|unsolvable)"
)
_MOVE = re.compile(r"\br[0-9]{1,3} ?c[0-9]{1,3}\b", re.I)
_MOVES = re.compile(rf"{_MOVE.pattern}\"? ?(?:[:=]|->) ?\"?[0-9]|(?:{_MOVE.pattern}\W{{1,5}}){{3}}", re.I)
_NOT_CELLS = re.compile(r"\d{4}-\d\d-\d\d[T ]?[\d:.]*+|://\S++|\b\d{1,9}\.\d{1,17}\b(?!\.)")
_CELL_RUN = re.compile(
    r"(?:[0-9.#][-\s,;|&\"'\[\](){}+/\\_*]*+){12}|(?:^[A-Z#.]{4,}+\n){3}|\b(?=[A-Z]*+[0-9])[0-9A-Z]{64}", re.M
)


class Answer(NamedTuple):
    solution: Solution
    notes: tuple[str, ...] = ()  # which grid was taken, where there was a choice


def could_be_answer(text: str) -> bool:
    """Whether some text has cells, moves or answer tags in it, whatever the puzzle is."""
    return _has_cells(text) or any(re.search(r"\w{6}|[0-9#]", found[2]) for found in _TAGGED.finditer(text))


def _has_cells(text: str) -> bool:
    return bool(_CELL_RUN.search(_NOT_CELLS.sub("x", text)) or _MOVES.search(text))


def read_reply(text: str, expected: Expected, *, last_wins: bool = False) -> Answer:
    """Of several grids, the last tagged one or the one marked as final counts, or with `last_wins` the last."""
    check_length(text, "the solution")
    if text.isdigit():
        return Answer(parse_solution(text, expected))
    reply = _Reply(_without_thoughts(text), expected)
    if not reply.text.strip("\ufeff \t\r\n"):
        raise GridglotError("the solution is empty; write its rows, one a line", code="no-answer")
    if tagged := list(_tagged(reply.text)) or list(_boxed(reply.text)):
        start, end = tagged[-1]
        inner = _Reply(reply.part(start, end), expected).answer(last_wins)
        return Answer(inner.solution, inner.notes or reply.notes(reply.line_at(start), "the last tagged one"))
    return reply.answer(last_wins)


class _Reply:
    def __init__(self, text: str, expected: Expected) -> None:
        self.text, self.expected = text, expected
        self.has_one_layer = len(expected.layers) == 1
        self._scanned: list[Table | Misfit] | None = None

    def answer(self, last_wins: bool) -> Answer:
        cues = list(_FINAL.finditer(self.text))[-_MOST_CUES:]
        # With several layers, what stands above "final" may be another layer of the same answer.
        if self.has_one_layer and (marked := self._marked(cues, last_wins)):
            return marked
        try:
            return Answer(parse_solution(self.text, self.expected))
        except GridglotError:
            if found := self._marked(cues, last_wins) or self._unmarked(last_wins):
                return found
            if len(self._grids()) > 1 and self.has_one_layer:
                raise self._several() from None
            raise

    def part(self, start: int, end: int | None = None) -> str:
        """A part of the text, on the lines where it stands."""
        return "\n" * (self.line_at(start) - 1) + self.text[start:end]

    def line_at(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    def notes(self, line: int, which: str) -> tuple[str, ...]:
        count = len(self._grids())
        if count <= len(self.expected.layers):
            return ()
        return (f"The answer holds {count} different grids; {which}, at line {line}, was checked.",)

    def _marked(self, cues: list[re.Match[str]], last_wins: bool) -> Answer | None:
        """What follows the last "final answer" that has cells straight after it."""
        for cue in reversed(cues):
            rest = _Reply(self.part(cue.end()), self.expected)
            found = rest._found()
            if not found and _GIVING_UP.match(self.text, cue.end() - 1):
                raise GridglotError("the final answer says that no solution was found", code="no-answer")
            first = found[0].lines.start if found else 0
            between = "\n".join(rest.text.splitlines()[: first - 1])
            if not found or len(re.findall(r"(?<![\\{`])\b[^\W\d_]{3,}", between)) > _MOST_WORDS_AFTER_CUE:
                continue
            if last_wins and len(rest._grids()) > len(self.expected.layers):
                return None
            notes = self.notes(first, "the one marked as final")
            try:
                return Answer(parse_solution(rest.text, self.expected), notes)
            except GridglotError:
                if not self.has_one_layer:
                    raise
                return Answer(self._solution(found[0]), notes)
        return None

    def _unmarked(self, last_wins: bool) -> Answer | None:
        """The only grid among scratch work, or the last grid if that is asked for."""
        grid = self.expected.grid
        found = self._found()
        whole = [one for one in found if isinstance(one, Table) or 2 * one.size >= grid.rows * grid.cols]
        if not whole or not (last_wins or self.has_one_layer):
            return None
        if not self.has_one_layer:
            return self._last_layers(whole)
        line = whole[-1].lines.start
        if last_wins:
            return Answer(self._solution(whole[-1]), self.notes(line, "the last one"))
        below = "\n".join(self.text.splitlines()[whole[-1].lines.stop - 1 :])
        if (
            len(self._grids()) > 1
            or isinstance(whole[-1], Misfit)
            or re.search(rf"(?im)^\W*+{_MOVE.pattern}", below)
        ):
            return None
        if len(found) == 1 and not _MOVE.search(self.text):
            return None  # nothing is scratch work, so the fault is the answer's own
        note = f"The grid at line {line} was checked, and the working round it was passed over."
        return Answer(self._solution(whole[-1]), (note,))

    def _last_layers(self, found: list[Table | Misfit]) -> Answer | None:
        """The longest end of the text that has each layer once, from the line above one of its last grids."""
        lines = self.text.splitlines()
        for place in range(max(1, len(found) - len(self.expected.layers)), len(found)):
            start = found[place - 1].lines.stop - 1
            with suppress(GridglotError):
                solution = parse_solution("\n" * start + "\n".join(lines[start:]), self.expected)
                line = found[place].lines.start
                return Answer(
                    solution, (f"The answer has several versions; the last, from line {line}, was checked.",)
                )
        return None

    def _solution(self, found: Table | Misfit) -> Solution:
        if isinstance(found, Misfit):
            raise found.error
        rows = "\n".join(";".join(cell or "." for cell in row) for row in found.cells)
        return parse_solution("\n" * (found.lines.start - 1) + rows, self.expected)

    def _found(self) -> list[Table | Misfit]:
        """The grids and near grids, without any copy of the unsolved puzzle."""
        if self._scanned is None:
            grid = self.expected.grid
            found = scan(find_runs(split_lines(self.text)), grid.rows, grid.cols)
            self._scanned = [one for one in found if isinstance(one, Misfit) or not self._is_the_puzzle(one)]
        return self._scanned

    def _grids(self) -> list[Table | Misfit]:
        """The first of each different grid. A few stray cells are none."""
        count = self.expected.grid.rows * self.expected.grid.cols
        different: dict[str, Table | Misfit] = {}
        for one in self._found():
            if isinstance(one, Table) or 2 * one.size >= count:
                different.setdefault(str(one.cells if isinstance(one, Table) else one.lines), one)
        return list(different.values())

    def _is_the_puzzle(self, table: Table) -> bool:
        givens, blanks = self.expected.givens, {"0", *filter(is_blank, table.entries())}
        written = {
            (r, c): entry
            for r, row in enumerate(table.cells, 1)
            for c, entry in enumerate(row, 1)
            if entry not in blanks
        }
        return 0 < len(written) == len(givens) and all(
            number_in(written.get(cell, "")) == givens[cell] for cell in givens
        )

    def _several(self) -> GridglotError:
        grids = self._grids()
        if misfit := next((one for one in reversed(grids) if isinstance(one, Misfit)), None):
            return misfit.error
        return GridglotError(
            f"line {grids[-2].lines.start} and line {grids[-1].lines.start} each start a different answer; keep one,"
            ' write "Final answer:" above it, or ask for the last one',
            code="several-answers",
        )


def _without_thoughts(text: str) -> str:
    """Line numbers stay. The opening tag may be missing, as when it was part of the prompt."""
    kept, start, is_thought = [], 0, False
    for tag in _THOUGHT_TAG.finditer(text):
        part = text[start : tag.start()]
        is_thought = is_thought or (bool(tag[1]) and start == 0)
        kept.append("\n" * part.count("\n") if is_thought else part)
        start, is_thought = tag.end(), not tag[1]
    if is_thought and not _TAGGED.search(text, start):
        raise GridglotError(
            "the reply breaks off while it is still thinking, and has no answer", code="no-answer"
        )
    return "".join(kept) + text[start:]


def _tagged(text: str) -> Iterator[tuple[int, int]]:
    """Where the answers between tags stand. Tags that are only spoken of hold none."""
    blocks = [found for found in _TAGGED.finditer(text) if re.search(r"[0-9#]|\w{4}|\w\s\w", found[2])]
    # A block that is not closed counts if it has cells, since the reply may have been cut off there.
    kept = [found for found in blocks if found[3] or _has_cells(found[2])] or blocks
    return (found.span(2) for found in kept)


def _boxed(text: str) -> Iterator[tuple[int, int]]:
    """Where the answers in LaTeX's boxes stand. A box round one digit or one row is none."""
    start, depth = 0, 0
    for part in _BOX_PART.finditer(text) if "\\boxed" in text else ():
        if depth:
            depth += -1 if part[0] == "}" else 1
            if not depth and len(re.findall("[0-9#]", text[start : part.start()])) >= _FEWEST_BOXED:
                yield start, part.start()
        elif len(part[0]) > 1:
            start, depth = part.end(), 1
