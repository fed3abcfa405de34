"""Which tool some text belongs to."""

import re
from typing import Any, NamedTuple

from gridglot.formats.lz import decompress
from gridglot.formats.registry import FORMATS, readable_links
from gridglot.formats.safe_json import parse_json
from gridglot.formats.text_files import check_length, paired, unfenced
from gridglot.schema.errors import GridglotError, excerpt

SHORT = "short"  # the format of a link whose puzzle lies on a server
SHORTENERS = frozenset({"tinyurl.com", "preview.tinyurl.com", "bit.ly", "tinypuz.com"})

# This much shows whether a text is a grid, and reading more as one is slow.
_GRID_CHARACTERS, _GRID_LINES = 30_000, 700
_READABLE = readable_links()
_SUDOKUPAD_SITES = (
    *FORMATS["sudokupad"].signs.sites,
    "cracking-the-cryptic.web.app",
    "sudokupad.svencodes.com",
)
_DECLINED = {
    "sudoku.coach": "sudoku.coach",
    "sudokuwiki.org": "SudokuWiki",
    "sudokuexchange.com": "Sudoku Exchange",
    "sudokulab.net": "SudokuLab",
    "pedros.works": "Kudamono",
    "logic-masters.de": "Logic Masters Germany",
}
_ADVICE = {
    "Logic Masters Germany": "give the link to the puzzle that the page holds",
}

_SIGNS = {name: format.signs for name, format in FORMATS.items()}
_LINK_STARTS = "|".join(
    f"(?P<{name}>{signs.clean_link})" for name, signs in _SIGNS.items() if signs.clean_link
)
_CLEAN_LINK = re.compile(rf"https://(?:{_LINK_STARTS})[A-Za-z0-9+/-]++=*+\n?")
# A SudokuPad id has a digit, a slash or a capital inside it. Anything else is a word.
_ID = r"(?=.*(?:[0-9/]|[a-z][A-Z]))[A-Za-z0-9][\w-]{2,100}+(?:/[\w-]{1,100}+){0,3}"
_CUT_ID = r"(?:scl|ctc|scf|fpuz(?:z|zl|zle|zles)?|(?=packN)pack)(?:N|N4|N4[IS].*)?"
_DECLINED_TEXTS = {
    r"SCv\d++_": "a sudoku.coach code",
    r":\d{4}(?:-\w++)?:[^:\n]*+:": "a line of a HoDoKu library",
}
_GIVE_ANOTHER = "give the puzzle as a SudokuPad link, or a classic as 81 characters"


class Source(NamedTuple):
    format: str
    content: str | dict[str, Any]  # a clean link or document text, or parsed JSON


def detect(text: str) -> Source:
    """The puzzle in some text. It touches neither files nor the network."""
    check_length(text)
    link = text.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=")
    if clean := _CLEAN_LINK.fullmatch(link):
        return Source(str(clean.lastgroup), link.rstrip())
    text = paired(text)  # a shell hands over bytes that are not UTF-8 as halves of pairs
    bare = unfenced(text)
    if not bare:
        raise GridglotError(f"the input is empty; give {_READABLE}")
    if source := _own_text(bare):
        return source
    if bare.startswith(("{", "// ", "/*")):
        return _document(bare)
    return _pasted(text, bare)


def _own_text(text: str) -> Source | None:
    for name, signs in _SIGNS.items():
        if signs.text and re.match(signs.text, text):
            return Source(name, text if text.startswith("{") else text.replace("\r\n", "\n"))
    return None


def _document(text: str) -> Source:
    try:
        data = parse_json(text, "the puzzle JSON")
    except GridglotError:
        if re.search(r"[{,]ce:\[|^\{id:", text):
            return Source("sudokupad", text)
        raise
    fields = data if isinstance(data, dict) else {}
    if not fields.keys() & {"cells", "formatVersion", "schema_version"}:
        from gridglot.formats.classic_files import from_json

        if classic := from_json(fields):
            return Source("classic", classic)
    return Source(_json_format(fields), data)


def _json_format(data: dict[str, Any]) -> str:
    if isinstance(data.get("grid"), dict):  # JSON that is typed by hand may lack its version
        return "json"
    for name, signs in reversed(_SIGNS.items()):
        if data.keys() & signs.json_keys:
            return name
    if data.keys() & {"digits", "shading", "regions", "loop"}:
        raise GridglotError("this JSON is a solution, not a puzzle; give the puzzle first")
    raise GridglotError(
        "this JSON is no puzzle of gridglot, f-puzzles, SudokuPad or Sudoku Maker: "
        'it has none of the keys "grid", "cells" and "formatVersion"'
    )


def _pasted(text: str, bare: str) -> Source:
    from gridglot.formats.pasted.links import find_link, find_payload

    if link := find_link(text):
        return Source(*link)
    if payload := find_payload(bare):
        return _unpacked(payload)
    for start, name in _DECLINED_TEXTS.items():
        if re.match(start, bare):
            raise GridglotError(f"this is {name}, which gridglot does not read; {_GIVE_ANOTHER}")
    if re.match(r"(?:<[?!][^<>]*+>\s*+)*+<opensudoku", bare):
        from gridglot.formats.classic_files import from_opensudoku

        return Source("classic", from_opensudoku(bare))
    if "\n" not in bare and (source := _addressed(bare)):
        return source
    from gridglot.formats.classic import looks_like

    grid = text if bare in text and "```" not in text else bare  # a tab at either end may be an empty cell
    if looks_like("\n".join(grid[:_GRID_CHARACTERS].split("\n")[:_GRID_LINES])):
        return Source("classic", grid)
    if "\n" in bare and (source := _addressed(bare)):
        return source
    if re.fullmatch(r"[0-9.\s]++", bare):
        count = len("".join(bare.split()))
        raise GridglotError(f"the grid has {count} cells, but a classic sudoku has 81; count them again")
    if re.match(r"(?:scf|scl|ctc|fpuz|pack)\S{12}", bare) or re.fullmatch(_ID, bare):
        return _sudokupad(f"https://sudokupad.app/{bare}")
    raise GridglotError(f"{excerpt(bare)!r} is no puzzle that gridglot knows; give {_READABLE}, or its JSON")


def _unpacked(payload: str) -> Source:
    """A compressed document shows whose it is, wherever it stood."""
    document = decompress(payload)
    if document.startswith('{"p":'):
        raise GridglotError(
            "this is a link of SudokuPad's phone app, which gridglot does not read; "
            "open it at sudokupad.app and share it from there, or give a classic as 81 characters"
        )
    return _own_text(document) or _document(document)


def _addressed(text: str) -> Source | None:
    """A puzzle in a link that is short or uncompressed. A link that leads to none is refused by name."""
    from gridglot.formats.pasted.links import find_addresses, several_links

    if re.fullmatch(r"[\w:/.?=]{0,60}(?:[/=]scf|%7B|\{)[^ <>]*+", text):
        # These have no end mark and may hold any punctuation, so all of the text is taken.
        addresses = [text.replace("\r", "").replace("\n", "")]
    else:
        addresses = find_addresses(text)
    sources = {source for address in addresses if (source := _at_known_site(address))}
    if len(sources) > 1:
        raise several_links()
    if sources:
        return sources.pop()
    from gridglot.formats.classic_files import from_address

    if grids := [grid for address in addresses if (grid := from_address(address))]:
        return Source("classic", "\n".join(grids))
    for address in addresses:
        _refuse_by_name(address)
    if addresses and "://" in text:
        raise GridglotError(
            f"{excerpt(_site(addresses[0]))} is no site that gridglot knows; give {_READABLE}"
        )
    return None


def _at_known_site(address: str) -> Source | None:
    site = _site(address)
    rest = address.split("://", 1)[-1].partition("/")[2]
    for name, signs in _SIGNS.items():
        if signs.address and re.search(signs.address, address):
            return Source(name, address)
    if address.startswith("sudokupad://puzzle/"):
        return _sudokupad(f"https://sudokupad.app/{rest}")
    if _is_under(site, *_SUDOKUPAD_SITES) and (rest[:1] not in "?#" or "puzzleid=" in rest):
        return _sudokupad(f"https://sudokupad.app/{rest}")
    if _is_under(site, "sudokumaker.app") and (alias := re.match(r"p/[\w-]++", rest)):
        return Source(SHORT, f"https://{'dev.' if site.startswith('dev.') else ''}sudokumaker.app/{alias[0]}")
    if site in SHORTENERS and (alias := re.match(r"[\w-]++(?:/[\w-]++)*+", rest)):
        return Source(SHORT, f"https://{site.removeprefix('preview.')}/{alias[0]}")
    if site == "f-puzzles.com" and (alias := re.search(r"[?&]id=([\w-]++)", address)):
        return Source(SHORT, f"https://tinyurl.com/{alias[1]}")
    return None


def _sudokupad(link: str) -> Source:
    from gridglot.formats.sudokupad import short_id

    name = short_id(link)
    if name and re.fullmatch(_CUT_ID, name):
        raise _cut_off()
    return Source(SHORT if name else "sudokupad", link)


def _cut_off() -> GridglotError:
    return GridglotError("the link is cut off or holds no puzzle; copy the whole link again")


def _refuse_by_name(address: str) -> None:
    site = _site(address)
    for domain, name in _DECLINED.items():
        if _is_under(site, domain):
            advice = _ADVICE.get(name, _GIVE_ANOTHER)
            raise GridglotError(f"this is a {name} link, which gridglot does not read; {advice}")
    is_known = any(_is_under(site, *signs.sites) for signs in _SIGNS.values())
    if is_known or _is_under(site, *_SUDOKUPAD_SITES) or re.search(r"/(?:penpa-edit|pedit)", address):
        raise _cut_off()


def _site(address: str) -> str:
    host = re.split(r"[/?#:]", address.split("://", 1)[-1], maxsplit=1)[0]
    return host.lower().removeprefix("www.")


def _is_under(site: str, *domains: str) -> bool:
    return any(site == domain or site.endswith(f".{domain}") for domain in domains)
