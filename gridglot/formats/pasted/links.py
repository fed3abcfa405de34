"""Puzzle links in text as people paste it: wrapped, escaped, quoted, or inside a sentence.

Every pattern here takes linear time. They are compiled on first use, since a clean link needs none of them.
"""

import html
import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from gridglot.formats.pasted.payloads import Measure, deflate_length, keeps_pluses, lz_length, repaired
from gridglot.formats.registry import FORMATS
from gridglot.schema.errors import GridglotError

_MOST_LINKS = 4  # Markdown and HTML show one link twice; more than this is a list
_MOST_ESCAPINGS = 3

_INVISIBLE = r"[\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]|<wbr ?/?>"
_LINE_BREAK = r"\r\n?|[\x0b\x0c\x85\u2028\u2029]|<br ?/?>"
_QUOTE_MARKS = r"(?m)^(?: {0,3}>)++ ?"
_QUOTED_PRINTABLE = r"[?#&](?:m|load|puzzle)=3D|=\n[^\n]{60,80}=\n"  # as in a mail's source
_ENTITY = r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z]{2,8};)"
_BACKSLASHED = r"\\(?:u00([2-7][0-9a-fA-F])|([/+=&#_.?-]))"
# A whole link as a parameter of another, as mail scanners and search engines make.
_ESCAPED_LINK = r"(?i)(?:https?%(?:25){0,2}3A|\.(?:app|com|io)%(?:25){0,2}2F)[^\s&<>\"']*+"
_ESCAPED_LETTER = r"(?i)%(?:25){0,2}(2[036BF]|3[DF]|0[AD])"
_SPLIT_ESCAPE = r"(%(?:25){0,2}[023]?)(\s++)([0-9A-F]{1,6})"

_LZ_SIGNS = {name: format.signs for name, format in FORMATS.items() if format.signs.lz_head}
_HEADS = (
    "".join(f"(?P<{name}>{signs.lz_head})|" for name, signs in _LZ_SIGNS.items()) + r"(?<![^\s<(\"'`/=#?])"
    r"(?P<sudokupad>scl|ctc|fpuzzles|fpuz|pack)(?=N4[IS])"
    r"|(?P<penpa>[?#])(?=(?:\w{1,30}+=[^\s&#?]{0,200}+&){0,8}p=)"
)
_BARE_PAYLOAD = r"(?<![^\s<(\"'`/=#?])(?=N4[IS][\w+/ -]{17})"
_NOT_PAYLOAD = r"[^A-Za-z0-9+/ \n-]"
_PAD_OPTION = r"(?<=[?&])setting-[a-zA-Z0-9_-]++(?:=(?:(?i:true|false)|\w)?)?"
_PACK_CHOICE = r"#puzzle[0-9]++"
_PENPA_WORD = r"edit|solvedup|solve"
_PENPA_PAYLOADS = ("p", "a", "q", "r")

_ADDRESS = (
    r"(?<![\w.@-])(?:[a-zA-Z]{1,10}+://)?+[\w-]++(?:\.[\w-]++)++(?::[0-9]{1,5})?[/?][^\s<>\"`|\[\]]*+"
    r"|sudokupad://[^\s<>\"`|\[\]]++"
)


class Link(NamedTuple):
    format: str
    text: str


def find_link(text: str) -> Link | None:
    """The link in a text that holds a whole compressed puzzle, as its own app writes it."""
    text = _unescaped(text)
    # A line may also break inside the part that shows whose link it is.
    links = _links_in(text) or ("\n" in text and _links_in(re.sub(r"\n *+", "", text)))
    if not links:
        return None
    whole = max(links, key=lambda link: len(link.text))
    # A page may show a long link cut short, beside the whole one.
    if not all(whole.text.startswith(link.text.rstrip("=+")) for link in links):
        raise several_links()
    return whole


def find_payload(text: str) -> str | None:
    """A compressed document on its own, or in a link of any site."""
    _, *rests = re.split(_BARE_PAYLOAD, _unescaped(text), maxsplit=1)
    if not rests:
        return None
    payload, _ = _payload(rests[0], lz_length, keeps_pluses(rests[0]))
    if any(other[:100] != payload[:100] for other in re.findall(r"=(N4[IS][\w+/-]{17,}+)", rests[0])):
        raise several_links()
    return payload.replace("-", "/")


def find_addresses(text: str) -> list[str]:
    """The first web addresses in a text, of any site, without the punctuation that follows them."""
    found = islice(re.finditer(_ADDRESS, _plain(text)), 100)
    return list(dict.fromkeys(match[0].partition(")")[0].rstrip(".,;:!?'*…”’»") for match in found))


def sudokupad_options(tail: str) -> str:
    """The settings and the choice from a pack in the end of a SudokuPad link, without tracking parameters."""
    query = "&".join(re.findall(_PAD_OPTION, tail))
    return (f"?{query}" if query else "") + "".join(re.findall(_PACK_CHOICE, tail)[:1])


def several_links() -> GridglotError:
    return GridglotError("the input holds several puzzle links; give one, or convert them as a batch")


def _unescaped(text: str) -> str:
    text = re.sub(_SPLIT_ESCAPE, r"\1\3\2", _plain(text))
    return re.sub(_ESCAPED_LETTER, lambda match: chr(int(match[1], 16)), text).replace("\r", "")


def _plain(text: str) -> str:
    """Without what mail, chat programs and markup add to a text."""
    text = re.sub(_ENTITY, lambda match: html.unescape(f"&{match[1]}"), text)
    text = re.sub(_LINE_BREAK, "\n", re.sub(_INVISIBLE, "", text)).replace("\xa0", " ").replace("\t", "  ")
    if re.search(_QUOTED_PRINTABLE, text):
        text = text.replace("=\n", "").replace("=3D", "=")
    text = re.sub(_BACKSLASHED, lambda match: match[2] or chr(int(match[1], 16)), text)
    for _ in range(_MOST_ESCAPINGS):
        text = re.sub(_ESCAPED_LINK, lambda match: unquote(match[0]), text)
    return re.sub(_QUOTE_MARKS, "", text)


def _links_in(text: str) -> list[Link]:
    heads = list(islice(re.finditer(_HEADS, text), _MOST_LINKS + 1))
    if len(heads) > _MOST_LINKS:
        raise several_links()
    ends = [*(head.start() for head in heads[1:]), len(text)]
    links = []
    for head, end in zip(heads, ends, strict=False):
        name = str(head.lastgroup)
        if link := _CLEANERS[name](head[name], text[head.end() : end]):
            links.append(Link(name, link))
    return links


def _payload(rest: str, measure: Measure, pluses_kept: bool) -> tuple[str, str]:
    """The payload at the start of some text, and what is attached to its end."""
    run = re.split(_NOT_PAYLOAD, rest, maxsplit=1)[0]
    payload = repaired(run, measure, pluses_kept)
    followed_by_words = len("".join(run.split())) > len(payload)
    return payload, "" if followed_by_words else rest[len(run) :]


def _lz_link(start: str, head: str, rest: str) -> str:
    return start + _payload(rest, lz_length, keeps_pluses(rest))[0]


def _sudokupad_link(prefix: str, rest: str) -> str:
    payload, tail = _payload(rest, lz_length, keeps_pluses(rest))
    attached = re.split(r"[ <>\"]|\n\n", re.sub(r"\n +", "\n", tail[:2000]), maxsplit=1)[0]
    return f"https://sudokupad.app/{prefix}{payload}" + sudokupad_options(attached.replace("\n", ""))


def _penpa_link(head: str, rest: str) -> str | None:
    values: dict[str, str] = {}
    for part in rest.split("&", 20):
        name, _, value = part.partition("=")
        name = "".join(name.split())
        if name in ("m", "l") and (word := re.match(_PENPA_WORD, "".join(value[:80].split()))):
            values.setdefault(name, word[0])
        elif name in _PENPA_PAYLOADS and name not in values:
            payload = _payload(value, deflate_length, keeps_pluses(rest))[0]
            values[name] = payload + "=" * (-len(payload) % 4)
    puzzle = values.get("p", "").rstrip("=")
    if puzzle in ("http", "https") or not ("m" in values or deflate_length(puzzle)):
        return None  # a link that Penpa+ only imports, or some other site's
    return "https://swaroopg92.github.io/penpa-edit/#" + "&".join(map("=".join, values.items()))


_CLEANERS: dict[str, Callable[[str, str], str | None]] = {
    **{name: partial(_lz_link, signs.lz_link) for name, signs in _LZ_SIGNS.items()},
    "sudokupad": _sudokupad_link,
    "penpa": _penpa_link,
}
