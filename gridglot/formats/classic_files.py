"""Classic sudokus in other programs' files and addresses, rewritten as the text of an .sdk file."""

import html
import json
import re
from typing import Any

from gridglot.schema.errors import GridglotError, excerpt

_GRID_KEYS = ("puzzle", "board", "grid", "givens", "quiz", "question")
_LATER_GRID_KEYS = ("saved", "solution", "answer")
_HEADER_KEYS = {
    **dict.fromkeys(("title", "name"), "D"),
    **dict.fromkeys(("rules", "intro", "notes", "description", "comment", "variant"), "C"),
    **dict.fromkeys(("difficulty", "level"), "L"),
    "author": "A",
    "date": "B",
    "source": "S",
    "publisher": "S",
    "url": "U",
}
# These keys of ipuz hold a list or a switch, and add no rule.
_HARMLESS_KEYS = {"kind", "boxes", "dimensions", "displaycharset", "checksum", "volatile", "tags"}
_VARIANT = re.compile(
    r"killer|jigsaw|sudoku-?x|x-?sudoku|kenken|kendoku|str8ts|windoku|colou?r|diag|hyper|knight|king\b|chaos"
    r"|variant|shape=|jigmap|cage",
    re.I,
)


def from_json(data: dict[str, Any]) -> str | None:
    """An ipuz sudoku, or any object with a grid under a usual key. None if it has no such grid."""
    data = {key.lower(): value for key, value in data.items() if value not in (None, "", [], {})}
    name = next((key for key in _GRID_KEYS if key in data), None)
    is_ipuz = "ipuz.org" in str(data.get("version"))
    if is_ipuz and not re.search(r"ipuz\.org/sudoku(?:#|')", str(data.get("kind"))):
        raise GridglotError("this ipuz file is no plain sudoku, and gridglot reads no other kind of ipuz")
    if name is None or not (is_ipuz or _is_grid(data[name])):
        return None
    grids = [key for key in (name, *_LATER_GRID_KEYS) if key in data]
    for key, value in data.items():
        is_clue = isinstance(value, list | dict) or value is True
        if (is_clue and key not in {*grids, *_HARMLESS_KEYS}) or (key == "boxes" and value is not True):
            raise _variant(f"its {excerpt(key)!r}")
    lines = [
        f"#{letter} {line}"
        for key, letter in _HEADER_KEYS.items()
        for line in str(data.get(key, "")).splitlines()
    ]
    charset = str(data.get("charset", "")) if is_ipuz else ""
    if not "123456789".startswith(charset) and not charset.startswith("123456789"):
        lines.append(f"alphabet: {charset}")
    return "\n".join(lines + [_grid_text(data[key]) for key in grids])


def from_opensudoku(text: str) -> str:
    """Each game is one line, under the collection's name and author."""
    fields = re.findall(r"<(\w++)>([^<>]++)</", text)
    headers = [(_HEADER_KEYS.get(name), " ".join(html.unescape(value).split())) for name, value in fields]
    # A description tells of the collection. These files hold no variants.
    lines = [f"#{'N' if letter == 'C' else letter} {value}" for letter, value in headers if letter and value]
    games = re.findall(r"\sdata\s*+=\s*+[\"']([^\"'<>]*+)", text)
    if not games or not all(map(str.isdecimal, games)):
        raise GridglotError("this OpenSudoku file has no puzzles, or has saved games; export it as puzzles")
    return "\n".join(lines + games)


def from_address(address: str) -> str | None:
    """The grid that a solver's site takes in its address, unless the address also tells of a variant."""
    long = [part for part in re.split(r"[/?#&=]", address)[1:] if re.fullmatch(r"[\w.,*-]{16,}+", part)]
    grids = [part for part in long if re.fullmatch(r"[0-9._*-]++", part) and len(part) in (16, 36, 81, 729)]
    # Sixteen digits with no empty cell among them are more often the number of a page.
    if len(grids) != 1 or (len(grids[0]) < 81 and not set(grids[0]) <= set("0123456._*-")):
        return None
    if variant := _VARIANT.search(address):
        raise _variant(f"the {variant[0].rstrip('=')!r} in its address")
    if any(part not in grids and re.search("[0-9]", part) and len(part) >= len(grids[0]) for part in long):
        raise _variant("the rest of its address")
    return f"#U {address}\n{grids[0]}"


def _is_grid(value: Any) -> bool:
    if isinstance(value, str):
        return bool(re.fullmatch(r"[-0-9A-P._*\s,|+]{16,}+", value))
    rows = value if isinstance(value, list) else []
    cells = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
    return len(rows) > 3 and bool(cells) and not any(isinstance(cell, list | dict) for cell in cells)


def _grid_text(value: Any) -> str:
    if not _is_grid(value):
        raise _variant("the marks in its cells")
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _variant(sign: str) -> GridglotError:
    return GridglotError(
        f"going by {sign}, this is no classic sudoku, and gridglot reads only classics in this form;"
        " give it as an f-puzzles, SudokuPad or Penpa+ link"
    )
