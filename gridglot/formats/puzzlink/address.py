"""The parts of an address: p?GENRE/[v:/][FLAGS/]COLUMNS/ROWS/BODY."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from gridglot.formats.registry import FORMATS
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import check_size, over_limit

# Five for each cell of the largest grid, which is the most that any genre needs, and some to spare.
MOST_CHARACTERS = 60_000
_SETTINGS = re.compile(r"(?:\w++=\w++&)*+")
_SIZE = re.compile(r"[0-9]{1,9}")


class Address(NamedTuple):
    genre: str  # as the address spells it
    is_variant: bool
    parts: list[str]  # those after the genre

    def board(self) -> tuple[str, int, int, str]:
        """The flags, the rows, the columns and the body."""
        parts = self.parts
        flags = parts[0] if parts and not _SIZE.fullmatch(parts[0]) else ""
        parts = parts[1:] if flags else parts
        if len(parts) < 3 or not parts[2]:
            raise cut_off()
        if not all(_SIZE.fullmatch(side) and int(side) > 0 for side in parts[:2]):
            raise damaged(f"{excerpt('/'.join(parts[:2]))!r} is not the size of a grid")
        cols, rows = map(int, parts[:2])
        check_size(rows, cols)
        return flags, rows, cols, "/".join(parts[2:]).rstrip("/")


def cut_off() -> GridglotError:
    return GridglotError("the puzz.link address is cut off or holds no puzzle; copy the whole address again")


def damaged(problem: str) -> GridglotError:
    return GridglotError(f"the puzz.link address is damaged: {problem}; copy the whole address again")


def parse_address(text: str) -> Address:
    """It may stand inside a Penpa+ address."""
    if len(text) > MOST_CHARACTERS:
        raise over_limit("the puzz.link address", MOST_CHARACTERS, "characters")
    site = re.search(FORMATS["puzzlink"].signs.address, text)
    if site is None:
        raise cut_off()
    query = unquote(text[site.end() :])
    settings = _SETTINGS.match(query)
    query = re.split(r"[&#]", query[settings.end() if settings else 0 :], maxsplit=1)[0]
    # A site that adds its own parameters takes ours for a name, and puts = after it.
    genre, *parts = query.removesuffix("=").split("/")
    if genre.startswith(("pzprv", "v:")):
        raise GridglotError(
            "this puzz.link address holds a saved file, which gridglot does not read; "
            "open it there and choose Export URL in the File menu"
        )
    if not genre:
        raise cut_off()
    is_variant = bool(parts) and parts[0].startswith("v:")
    name = genre.removesuffix("_edit").removesuffix("_play")
    return Address(name, is_variant, parts[1:] if is_variant else parts)
