"""Links, puzzle ids and their prefixes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from gridglot.formats.lz import DamagedStreamError, compress, decompress
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.sudokupad.compact import from_classic, from_scf
from gridglot.formats.sudokupad.document import SudokuPadDocument, checked, malformed
from gridglot.formats.sudokupad.zipped import unzip
from gridglot.schema.errors import GridglotError, excerpt

_SITE = re.compile(
    r"sudokupad://puzzle/|(?:https?://)?(?:[\w-]+\.)*(?:sudokupad\.app|crackingthecryptic\.com|svencodes\.com)"
    r"(?::\d+)?(?:/+|(?=[?#])|$)(?:(?:sudoku|webapp)/)?",
    re.IGNORECASE,
)
_PREFIX = re.compile(r"fpuzzles|fpuz|scl|ctc|scf|pack|classic|")
# Names such as "packing-day" start like a prefix; no compressed puzzle is this short, or holds a hyphen.
_NAME = re.compile(r".{0,20}|[\w/]{0,20}[-_][\w/-]{0,80}")
_JSON_START = re.compile(r'\s*\{\s*["}]')
_SINGLE_SLASH = re.compile(r"(?<!/)/(?!/)")
_REPAIR_EFFORT = 400_000  # characters decoded, over all attempts


@dataclass(frozen=True)
class Decoded:
    """What a link holds: a document, or else an f-puzzles payload."""

    document: SudokuPadDocument | None = None
    fpuzzles: str = ""
    settings: dict[str, bool] = field(default_factory=dict)
    # The other puzzles of a pack, by their number and title.
    left_out: dict[int, str] = field(default_factory=dict)


def decode(content: str | dict[str, Any]) -> Decoded:
    """The puzzle in a link, a prefixed id, document text or parsed JSON."""
    if isinstance(content, str) and not content.lstrip().startswith("{"):
        puzzle_id, query, fragment = _split(content.strip())
        decoded = _pack(puzzle_id[4:], fragment) if _kind(puzzle_id) == "pack" else _puzzle(puzzle_id)
        return replace(decoded, settings=decoded.settings | _settings(query)) if query else decoded
    document = checked(_parse(content) if isinstance(content, str) else content)
    # A bare document has no address to carry its settings.
    return Decoded(document, settings={name: bool(on) for name, on in document.get("settings", {}).items()})


def encode(document: SudokuPadDocument, settings: dict[str, bool]) -> str:
    query = urlencode({f"setting-{name}": int(on) for name, on in settings.items()})
    return f"https://sudokupad.app/scl{compress(compact_json(document))}{'?' if query else ''}{query}"


def short_id(link: str) -> str | None:
    """The id to ask the server for; None if the link holds its puzzle itself, or names none."""
    puzzle_id = _split(link.strip())[0]
    return None if _kind(puzzle_id) else puzzle_id.rstrip("/") or None


def _split(link: str) -> tuple[str, str, str]:
    """The puzzle id, the query and the fragment."""
    site = _SITE.match(link)
    rest = link[site.end() :] if site else link
    if rest.startswith("{", _prefix_end(rest)) and rest.endswith("}"):
        return rest, "", ""  # uncompressed text, in which ? and # are the puzzle's own
    rest, _, fragment = rest.partition("#")
    puzzle_id, _, query = rest.partition("?")
    if named := re.search(r"(?:^|&)puzzleid=([^&]*)", query):
        puzzle_id = named[1]
    puzzle_id = unquote(puzzle_id)
    is_text = puzzle_id.startswith("{", _prefix_end(puzzle_id))
    return puzzle_id if is_text else unquote(puzzle_id), query, fragment


def _prefix_end(puzzle_id: str) -> int:
    found = _PREFIX.match(puzzle_id)
    return found.end() if found else 0


def _kind(puzzle_id: str) -> str:
    """The prefix of an id that holds a puzzle; empty for a short id."""
    prefix = puzzle_id[: _prefix_end(puzzle_id)]
    rest = puzzle_id[len(prefix) :]
    if prefix == "classic":
        return prefix if from_classic(rest) else ""
    if rest.startswith("{"):
        return prefix or "scl"
    if prefix == "scf":
        return prefix if re.match(r"[0-9A-Za-x]*\*|[0-9A-Za-x]+$", rest) or len(rest) > 20 else ""
    return "" if _NAME.fullmatch(puzzle_id) and not rest.startswith("N4Ig") else prefix


def _settings(query: str) -> dict[str, bool]:
    return {
        name.removeprefix("setting-"): value.lower() in ("", "1", "t", "true")
        for name, value in parse_qsl(query, keep_blank_values=True)
        if name.startswith("setting-")
    }


def _puzzle(puzzle_id: str) -> Decoded:
    kind, payload = _kind(puzzle_id), puzzle_id[_prefix_end(puzzle_id) :]
    if kind in ("scl", "ctc"):
        return Decoded(checked(_inflate(payload)))
    if kind in ("fpuz", "fpuzzles"):
        return Decoded(fpuzzles=payload)
    if kind in ("scf", "classic"):
        return Decoded(from_scf(payload) if kind == "scf" else from_classic(payload))
    if not puzzle_id:
        raise GridglotError("the SudokuPad link names no puzzle; copy the whole link again")
    raise GridglotError(
        f"{excerpt(puzzle_id)!r} is a short id, whose puzzle is on SudokuPad's server; "
        f"load https://sudokupad.app/{excerpt(puzzle_id)} by itself"
    )


def _pack(payload: str, fragment: str) -> Decoded:
    pack = _inflate(payload)
    entries = pack.get("puzzles") if isinstance(pack, dict) else None
    if not (isinstance(entries, list) and entries):
        raise malformed('a pack needs a list of "puzzles"')
    if not all(isinstance(entry, dict) and isinstance(entry.get("puzzle"), str) for entry in entries):
        raise malformed('each entry of a pack needs a "puzzle" id')
    picked = re.fullmatch(r"puzzle([0-9]{1,6})", fragment)
    number = int(picked[1]) if picked else 0
    if number >= len(entries):
        raise GridglotError(
            f"the pack has no puzzle {number}; end the link with one of #puzzle0 to #puzzle{len(entries) - 1}"
        )
    puzzle_id, query, _ = _split(entries[number]["puzzle"])
    others = {i: str(entry.get("title") or "") for i, entry in enumerate(entries) if i != number}
    return replace(_puzzle(puzzle_id), settings=_settings(query), left_out=others)


def _inflate(payload: str) -> Any:
    if payload.startswith("{"):
        return _parse(payload)
    payload, text = payload.replace(" ", "+"), ""
    try:
        text = decompress(payload)
        return _parse(text)
    except GridglotError as error:
        damaged = isinstance(error, DamagedStreamError) or 0 < len(text) < _REPAIR_EFFORT
        if damaged and "//" not in payload:
            # Proxies merge // into /. One such loss can be found by trial.
            attempts = _REPAIR_EFFORT // max(len(payload), len(text) // 8)
            for slash in islice(_SINGLE_SLASH.finditer(payload), attempts):
                with suppress(GridglotError):
                    return _parse(decompress(payload[: slash.end()] + payload[slash.start() :]))
        raise


def _parse(text: str) -> Any:
    return parse_json(text, "the SudokuPad puzzle") if _JSON_START.match(text) else unzip(text)
