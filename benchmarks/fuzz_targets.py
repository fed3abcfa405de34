"""What the fuzzer runs. A target may raise GridglotError; any other exception is a finding."""

import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import NamedTuple

import gridglot
from benchmarks.fuzz_formulas import formula_seeds, try_formula
from benchmarks.fuzz_iss import iss_seeds
from gridglot import GridglotError, Puzzle, Solution
from gridglot.batch.rows import ColumnNames, read_rows
from gridglot.formats import lz
from gridglot.formats.detect import detect
from gridglot.formats.grids.lines import split_lines
from gridglot.formats.grids.runs import find_runs
from gridglot.formats.grids.sizes import square_size
from gridglot.formats.grids.tables import Misfit, scan
from gridglot.formats.penpa.packing import pack, unpack
from gridglot.formats.registry import TARGETS
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.sudokupad.zipped import unzip
from gridglot.formats.text_files import decode_text, text_stream
from gridglot.recognition.rulesets import parse_ruleset

_ROOT = Path(__file__).parent.parent
_LINK_FORMATS = ("fpuzzles", "sudokupad", "penpa")
_ZIPPED = (
    "{id:'x',ce:[[{v:1},],[,]],ca:[{ce:[[0,0],[0,1]],v:3}],l:[{c:CFCFCF,th:9,wp:[[0.5,0.5],[1.5,1.5]]}]}"
)
_SUDOKU_MAKER = {
    "formatVersion": "1.5.0",
    "puzzle": {
        "size": 4,
        "cells": [{"value": 1, "given": True}],
        "constraints": [{"type": 0}, {"type": 300, "thermometers": [[0, 1, 5]], "style": {"color": "#ccc"}}],
    },
}
_GRIDS = (
    "Title\n  A B C D\n1 1 . | . 4\n2 . . | 1 .\n---+---\n3 . 1 | . .\n4 4 . | . 1",
    "<think>r1c2 = 3</think>[[1, null, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]"
    " Final answer: **1234341221434321**.",
    r"<answer>\boxed{\begin{array}{cccc}1&2&3&4\\3&4&1&2\\\hline 2&1&4&3\\4&3&2&1\end{array}}</answer>",
    "1 23 23 u4\n23 234 1 23\n23 1 234 23\n4 23 23 1\n\n,1,,\n,,,\n2,,,\n,,,3",
)
_RECIPES = (
    "Row 3 + Row 1",
    "top row, then column 2 from bottom to top (8 digits)",
    "shaded cells of the diagonal",
)


class Target(NamedTuple):
    run: Callable[[bytes], object]
    seeds: Callable[[list[str]], Iterator[str]]  # from some real links, of which there may be none


@cache
def _fixtures() -> list[tuple[Puzzle, Solution]]:
    """Each of the project's puzzles, with its right answer."""
    found = []
    for answer in sorted(_ROOT.glob("fixtures/**/right.txt")):
        ruleset = answer.parent.name if answer.parent.parent.name == "featured" else None
        puzzle = gridglot.load(next(answer.parent.glob("puzzle.*")), ruleset=ruleset)
        found.append((puzzle, gridglot.verify(puzzle, answer).solution or Solution()))
    return found


def _fixture_for(data: bytes) -> tuple[Puzzle, Solution]:
    return _fixtures()[len(data) % len(_fixtures())]


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _files(pattern: str) -> Iterator[str]:
    return (path.read_text("utf-8") for path in sorted(_ROOT.glob(pattern)))


def _own(format: str, document: bool = False) -> Iterator[str]:
    for puzzle, answer in _fixtures():
        yield gridglot.convert(puzzle, format, solution=answer, document=document).text


def _links(real: list[str]) -> Iterator[str]:
    yield from real
    for format in _LINK_FORMATS:
        yield from _own(format)


def _documents(format: str) -> Callable[[list[str]], Iterator[str]]:
    def seeds(real: list[str]) -> Iterator[str]:
        yield from [json.dumps(_SUDOKU_MAKER)] if format == "sudokumaker" else _own(format, document=True)
        for link in real:
            with suppress(GridglotError):
                if format == "json":
                    yield gridglot.convert(link, format, offline=True).text
                elif (found := detect(link)).format == format:
                    yield _opened(format, link if isinstance(found.content, dict) else found.content)

    return seeds


def _opened(format: str, link: str) -> str:
    if format == "penpa":
        return unpack(link.partition("p=")[2].partition("&")[0], "puzzle")
    return lz.decompress(link[link.find("N4") :].replace("-", "/")) if link.startswith("http") else link


def _lz(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    assert lz.decompress(lz.compress(text)) == text
    lz.decompress(text).encode()


def _json(data: bytes) -> None:
    value = parse_json(decode_text(data))
    json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    assert parse_json(compact_json(value)) == value


def _puzzlink_seeds(real: list[str]) -> Iterator[str]:
    boards = tomllib.loads((_ROOT / "tests/recognition/rulesets/genre_boards.toml").read_text("utf-8"))
    addresses = [board["address"] for board in boards.values() if "address" in board]
    return (f"https://puzz.link/p?{address}" for address in ["sudoku/4/4/1h4h1h1h4h1", *addresses])


def _puzzle(data: bytes) -> None:
    """Through every writer. What gridglot writes, it must read."""
    puzzle = gridglot.load(_text(data), offline=True)
    for target in TARGETS:
        try:
            text = gridglot.convert(puzzle, target).text
        except GridglotError:
            continue
        try:
            again = gridglot.load(text, offline=True)
        except GridglotError as error:
            assert "limit" in str(error), f"our own {target} is refused: {error}"
        else:
            assert target != "json" or again == puzzle, "JSON does not come back the same"
    gridglot.inspect(puzzle).model_dump_json()
    gridglot.render(puzzle).encode()
    gridglot.verify(puzzle, Solution(digits=((1,) * puzzle.grid.cols,) * puzzle.grid.rows))
    if puzzle.solution:
        gridglot.verify(puzzle)


def _pasted(data: bytes) -> None:
    gridglot.load(_text(data), offline=True)


def _pasted_seeds(real: list[str]) -> Iterator[str]:
    yield from ("tinyurl.com/abc", "https://sudokupad.app/scfpAq*xtHi", "https://puzz.link/p?x", "me/title")
    for link in _links(real):
        yield from (link, f"> Try [it]({link[:76]}\n> {link[76:]}&amp;utm_source=x).", link.replace("+", " "))


def _solution(data: bytes) -> None:
    gridglot.verify(_fixture_for(data)[0], decode_text(data), offline=True).model_dump_json()


def _solution_seeds(real: list[str]) -> Iterator[str]:
    yield from _files("fixtures/**/right.txt")
    yield from (answer.model_dump_json() for _, answer in _fixtures())
    yield from ("r3c4: 2\nr1c1=1", "<ANSWER>\n1,2,3,4\n</ANSWER>", "+--+--+\n|12|34|\n+--+--+")


def _grids(data: bytes) -> None:
    lines = split_lines(_text(data))
    for size in (square_size(lines) or 9, len(data) % 5 + 1):
        for found in scan(find_runs(lines), size, size):
            assert isinstance(found, Misfit) or {len(found.cells), *map(len, found.cells)} == {size}


def _reply(data: bytes) -> None:
    gridglot.verify("1..4..1..1..4..1", _text(data), last_wins=len(data) % 2 == 1, offline=True)


def _recipe(data: bytes) -> None:
    gridglot.solution_code(*_fixture_for(data), _text(data))


def _ruleset(data: bytes) -> None:
    ruleset = parse_ruleset(decode_text(data))
    puzzle, answer = _fixture_for(data)
    gridglot.verify(puzzle, answer, ruleset=ruleset)
    gridglot.convert(puzzle, "sudokupad", ruleset=ruleset)


@cache
def _drawn(puzzle_number: int) -> dict[str, object]:
    document: dict[str, object] = json.loads(list(_own("sudokupad", document=True))[puzzle_number])
    return document


def _prose(data: bytes) -> None:
    document = _drawn(len(data) % len(_fixtures())) | {"metadata": {"rules": data.decode("utf-8", "replace")}}
    puzzle = gridglot.load(json.dumps(document))
    gridglot.verify(puzzle, _fixture_for(data)[1])
    gridglot.convert(puzzle, "sudokupad")


def _prose_seeds(real: list[str]) -> Iterator[str]:
    for link in _links(real):
        with suppress(GridglotError):
            yield gridglot.load(link, offline=True).rules_text


def _batch(data: bytes) -> None:
    list(read_rows(text_stream(BufferedReader(BytesIO(data)), "the batch"), ColumnNames())[1])


def _fixed(*seeds: str) -> Callable[[list[str]], Iterator[str]]:
    return lambda real: iter(seeds)


TARGETS_BY_NAME = {
    "lz": Target(_lz, lambda real: map(lz.compress, _files("fixtures/**/right.txt"))),
    "safe-json": Target(_json, _fixed('{"a": [1, 2.5e3, "\\ud83d\\u003a",], /* b */ "c": {"d": null}}')),
    "zipped": Target(
        lambda data: unzip(_text(data)), lambda real: iter([_ZIPPED, *(r for r in real if r[0] == "{")])
    ),
    **{format: Target(_puzzle, _documents(format)) for format in (*_LINK_FORMATS, "sudokumaker", "json")},
    "classic": Target(
        _puzzle,
        _fixed(
            "12.." + "." * 12,
            "#AMe\n#DMine\n" + "1........\n" + ".........\n" * 8,
            *_GRIDS,
            '<opensudoku><name>A</name><game data="1004001001004001"/>',
            '{"version": "ipuz.org", "kind": ["ipuz.org/sudoku#1"], "charset": "1234", "puzzle": "1004001001004001"}',
        ),
    ),
    "iss": Target(_puzzle, iss_seeds),
    "deflate": Target(_puzzle, _fixed("https://sudokumaker.app/?puzzle=D" + pack(json.dumps(_SUDOKU_MAKER)))),
    "puzzlink": Target(_puzzle, _puzzlink_seeds),
    "pasted": Target(_pasted, _pasted_seeds),
    "solution": Target(_solution, _solution_seeds),
    "grids": Target(_grids, _fixed(*_GRIDS)),
    "reply": Target(_reply, _fixed(*_GRIDS)),
    "recipe": Target(_recipe, _fixed(*_RECIPES)),
    "ruleset": Target(_ruleset, lambda real: _files("gridglot/recognition/rulesets/shipped/**/*.toml")),
    "formula": Target(try_formula, formula_seeds),
    "prose": Target(_prose, _prose_seeds),
    "batch": Target(
        _batch,
        _fixed(
            'id;link;answer\n1;"a;b";1234\n',
            '{"input": "a", "solution": [1]}\n',
            "a\nb\n",
            '[{"puzzle": "1..4..1..1..4..1"}]',
            *_GRIDS,
        ),
    ),
}
