"""Numbered lines of plain text, without the markup round their cells. Every pattern takes linear time."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridglot.schema.limits import over_limit

MAX_LINES = 50_000

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\u20e3\x1a✓✔✅", None)
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | {"…": "..."}
    | dict.fromkeys("–—−‐‑", "-")
    | dict.fromkeys("│┃║¦╎┆┊╏┇┋", "|")
    | dict.fromkeys("“”‘’", '"')
)
# What LaTeX, HTML, printed lists and .sdx files put round cells. A line break ends a row.
_MARKUP = {
    r"(\*\*?|__)((?:[A-Z][a-wyz]|[Rr][0-9])[^*]{,200}?)\1": r"\2",
    r"&nbsp;|<\|\w++\|>": " ",
    r"\\\\(?:\[\w{1,6}\])?|\\n(?![a-z])|\\(?:begin|end)\{[\w*]++\}(?:\{[^{}]*+\})?": "\n",
    r"[\])],\s*+(?=[\[(])|(?<![\[(])(?=[\[(]{2})|(?<=[\])]{2})(?![\])])": "\n",
    r"(?<=\w [\w.])\] ?(?=\[[\w.] \w[^\[\]]*+\](?: ?\[|\]|\n))": "\n",
    r"(?i)(?<=[\w.\]])[,;|:] ?(?=(?:row ?|r)[0-9]++ ?[:=])": "\n",
    r"(?i)(?:</t[dh]> ?)?</(?:tr|p|li)>|<br ?/?>|</?(?:answer|solution|final)\w*+>": "\n",
    r"\\(?:cdot|square|Box)\b|\\_": ".",
    r"(?i:</t[dh]>)|&(?![a-z]++;)": ";",
    r"\\(?:cline|color|textcolor|hspace)\{[^{}]*+\}|\\[a-zA-Z]++\{?|\\[\[\]()]|\$|(?<= )\}|\}(?= |$)": "",
    r"</?[a-zA-Z]\w*+(?: [^<>]*+)?>|\bu(?=[0-9]\b)|[\"'`]|^(?: {0,3}>)++|(?<=[\])])\.$": "",
}
_MARKUP_PATTERNS = [(re.compile(pattern), plain) for pattern, plain in _MARKUP.items()]
_HAS_MARKUP = re.compile(r"[\\<>\[(&$\"'`u}:=*_]")


class TextLine(NamedTuple):
    number: int
    text: str


def plain_signs(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN_SIGNS)


def split_lines(text: str) -> list[TextLine]:
    """The lines that are not empty, with typographic signs made plain."""
    raw = plain_signs(text).replace("\x1a", "").splitlines()
    if len(raw) > MAX_LINES:
        raise over_limit("the grid's text", MAX_LINES, "lines")
    return [TextLine(number, line) for number, line in enumerate(raw, 1) if line]


def without_markup(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """A line that holds several rows, as a nested list does, becomes several lines with one number."""
    for number, text in lines:
        if text.lstrip().startswith("```"):
            text = re.sub(r"```[a-z]*+", "", text)
        if _HAS_MARKUP.search(text):
            for pattern, plain in _MARKUP_PATTERNS:
                text = pattern.sub(plain, text)
        yield from (TextLine(number, piece) for piece in text.split("\n") if piece)
