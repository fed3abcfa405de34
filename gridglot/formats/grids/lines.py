"""One line of text: its markup is taken off, and the rest is cut into cells. Every pattern takes linear time."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridglot.schema.limits import over_limit

MAX_LINES = 50_000
BLANKS = frozenset(["", ".", "-", "_", "*", "?", "·", "•", "□", "null", "none", "nan", "na", "n/a"])
FEWEST_CELLS = 16  # inside a sentence, a shorter run of digits is a number

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\x1a✓✔✅", None)
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | {"…": "..."}
    | dict.fromkeys("–—−‐‑", "-")
    | dict.fromkeys("│┃║¦╎┆┊╏┇┋", "|")
    | dict.fromkeys("“”‘’", '"')
)
# What LaTeX, HTML, printed lists and .sdx files put round cells. A line break ends a row.
_MARKUP = {
    r"\\\\(?:\[\w{1,6}\])?|\\n(?![a-z])|(?i:</tr>|<br ?/?>)|\\(?:begin|end)\{[\w*]++\}(?:\{[^{}]*+\})?": "\n",
    r"[\])],\s*+(?=[\[(])|(?<![\[(])(?=[\[(]{2})|(?<=[\])]{2})(?![\])])": "\n",
    r"(?<=\w [\w.])\] ?(?=\[[\w.] \w[^\[\]]*+\](?: ?\[|\]|\n))": "\n",
    r"(?i)(?<=[\w.\]])[,;|] ?(?=(?:row ?|r)[0-9]++ ?[:=])|</?(?:answer|solution|final)\w*+>": "\n",
    r"\\(?:cdot|square|Box)\b|\\_": ".",
    r"(?i:</t[dh]>)|&(?![a-z]++;)": ";",
    r"\\(?:cline|color|textcolor|hspace)\{[^{}]*+\}|\\[a-zA-Z]++\{?|\\[\[\]()]|\$|(?<= )\}|\}(?= |$)": "",
    r"</?[a-zA-Z]\w*+(?: [^<>]*+)?>|\bu(?=[0-9]\b)|[\"'`]|^(?: {0,3}>)++": "",
}
_MARKUP_PATTERNS = [(re.compile(pattern), plain) for pattern, plain in _MARKUP.items()]
_HAS_MARKUP = re.compile(r"[\\<>\[(&$\"'`u}:=]")
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*]++)\*\*")
_RULING = str.maketrans(dict.fromkeys("|![](){},;:/\\\t", " "))
_ASIDE = re.compile(  # a comment, a date or a spreadsheet's hint
    r"\s*+(?://|%|sep=|#++(?!DIV/|N/A|[A-Z]++[!?])\s*+[^\W\d_]|#\s++\d{2})"
    r"|\W*+(?:\d{4}([-./])\d\d\1\d\d|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\b"
)
_RULER = re.compile(r"[-=+*~_:|!.,;\[\](){}\s\u2500-\u257f]*+")
_BRACKETS = re.compile(r"^[\[({]++|(?<![\])}])[\])}]++[,.]?$")
_REMARK = re.compile(r"\s(?:#|//|<-++|\(|->|→)\s*+[^\W\d_]{2}.*+")
_LABEL = re.compile(
    r"[-*\s]*+(?:(?:row[ _]?|r)([0-9]++|[a-z])\**+(?:\s*+[:.)=][*\s]*+| ++)"
    r"|([0-9]{1,3})(?:[:)]|\.(?= [\[(]| \S{3}| \S\W\S))\s++)",
    re.I,
)
_ENTRY = re.compile(
    r"-?[0-9]{1,9}(?:[.,]0+)?(?:e\+0+)?|\w{0,2}|[^\w\s]|[a-z]{1,3} ?[0-9]+|null|none|nan|n/a|true|false", re.I
)
_LEAD = re.compile(r"(?s).*[^\W\d_]{2}[^:=]{0,6}?(?:[:=]|\bis\b:?)[*\s]*+")
_RUN = re.compile(r"(?<![\w.])[0-9._](?:[-0-9._,;|/ \t]|null|None)++")
WORD = re.compile(r"\b(?!None|NaN)[A-Z][a-z]{2}|[^\W\d_a-zA-Z]{2}")
LETTERS = re.compile(r"[^\W\d_]{3}")


class Line(NamedTuple):
    number: int
    text: str


def plain_signs(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN_SIGNS)


def split_lines(text: str) -> list[Line]:
    """The lines that are not empty, with typographic signs made plain."""
    raw = plain_signs(text).replace("\x1a", "").splitlines()
    if len(raw) > MAX_LINES:
        raise over_limit("the grid's text", MAX_LINES, "lines")
    return [Line(number, line) for number, line in enumerate(raw, 1) if line]


def without_markup(lines: Iterable[Line]) -> Iterator[Line]:
    """A line that holds several rows, as a nested list does, becomes several lines with one number."""
    for number, text in lines:
        if text.lstrip().startswith("```"):
            text = re.sub(r"```[a-z]*+", "", text)
        if _HAS_MARKUP.search(text):
            for pattern, plain in _MARKUP_PATTERNS:
                text = pattern.sub(plain, text)
        yield from (Line(number, piece) for piece in text.split("\n") if piece)


def row_cells(text: str, count: int) -> list[str]:
    """The cells of a text that is known to be one row. There may be more or fewer than are wanted."""
    if len(text) == count and (text.isalnum() or not re.search("[,;|\t]| .* ", text)):
        return [sign.strip() for sign in text]
    words = words_of(text)
    return fields_of(text, count) or (words if len(words) > 1 else list(text))


def fields_of(text: str, count: int) -> list[str] | None:
    """A line's entries, if it can be so many cells. Labels and a table's padding are still among them."""
    words = text.split(" ")
    if len(words) == count and len(text) == 2 * count - 1 and "".join(words).isdecimal() and all(words):
        return words  # the commonest form
    text = _REMARK.sub("", text)
    # Stars are empty cells if the line fits with them, and otherwise bold type.
    return _fields(text, count) or (_fields(_BOLD.sub(r"\1", text), count) if "**" in text else None)


def _fields(text: str, count: int) -> list[str] | None:
    label, text = _unlabelled(text)
    bare = text.strip(" ")
    inner = bare.removeprefix("|").removesuffix("|").replace("||", "|") if " " in bare else bare.strip("|")
    for separator, row in (("\t", bare), (";", bare), (",", _BRACKETS.sub("", bare)), ("|", inner)):
        if row.count(separator) >= max(1, count - 1):
            fields = [field.strip(" \t=*{}") or field.strip(" \t={}")[:1] for field in row.split(separator)]
            written = [field for field in fields if field]
            entries = sum(1 for field in written if _ENTRY.fullmatch(field))
            if len(written) <= count + 2 and 3 * entries >= 2 * len(written):
                return label + fields
    words = words_of(text)
    if count <= len(words) <= count + 2 and all(map(_ENTRY.fullmatch, words)):
        return label + words
    if not words or WORD.search(text):
        return None
    signs = "".join(words)
    if len(signs) == count and _are_groups(text, count):
        return label + list(signs)
    if len(signs) - len(words[0]) == count and len(words[0]) <= 2 and not label:
        return [words[0], *signs[len(words[0]) :]]
    if len(signs) == 2 * count - 1 > 3 and len(set(signs[1::2])) == 1 and signs[::2].isalnum():
        return None if signs[1].isalnum() or signs[1] == "." else label + list(signs[::2])
    return None


def _unlabelled(text: str) -> tuple[list[str], str]:
    """A label such as "Row 3:", if there is one, and the rest."""
    found = _LABEL.match(text)
    return ([found[1] or found[2]], text[found.end() :]) if found else ([], text)


def _are_groups(text: str, count: int) -> bool:
    """Whether each character is a cell, as in "123 456" and unlike "1 2 3 4 10" or "my answer"."""
    lengths = {len("".join(words_of(word))) for word in re.split(r"[\s,;]+", text)} - {0}
    return len(lengths) == 1 or (count < FEWEST_CELLS and 1 not in lengths and not LETTERS.search(text))


def whole_grids(text: str, rows: int, cols: int) -> list[list[str]]:
    """The grids written out within one line, which may also hold a sentence, an address or a second grid."""
    count = rows * cols
    if rows == 1 or len(text) < count - 1:
        return []
    words = words_of(text)
    if len(words) == cols > 3 and set(words) == {"123456789"[:cols]}:
        return []  # one row, in which every cell has all the candidates
    if cells := _all_cells(text, count):
        return [cells]
    if count < FEWEST_CELLS:
        return []
    words = re.split(r"[^-.*_\w]++", text)
    # Letters stand for digits only in large grids. In a small one, such a word is an id.
    signs = r"[-.*_\w]*[0-9.][-.*_\w]*" if cols > 9 else r"[-.*_0-9xX]++"
    long = (word for word in words if count <= len(word) <= count * cols + 1)
    found = [_word_cells(word, count, cols) for word in long if re.fullmatch(signs, word)]
    runs = (run[0].strip(" ,;") for run in _RUN.finditer(text) if len(run[0]) > count)
    in_groups = (_all_cells(run, count) or _all_cells(run.removesuffix("."), count) for run in runs)
    return list(filter(None, found)) or list(filter(None, in_groups))


def _all_cells(text: str, count: int) -> list[str] | None:
    fields = fields_of(text, count)
    return fields[:count] if fields and len(fields) >= count and not any(fields[count:]) else None


def _word_cells(word: str, count: int, size: int) -> list[str] | None:
    """A sign for each cell, or a place for each candidate of each cell, as in "1..." and ".23."."""
    if len(word) != count and len(word) != count * size:
        word = word.removesuffix(".") if "*" not in word else word.removesuffix(".").strip("*")
    if len(word) == count:
        return list(word)
    if len(word) != count * size or any(s not in ("0", ".", str(n % size + 1)) for n, s in enumerate(word)):
        return None
    cells = [re.sub("[0.]", "", word[start : start + size]) for start in range(0, len(word), size)]
    return cells if all(cells) else None


def after_lead(text: str) -> str:
    """What follows words such as "My answer:", or nothing if the line has none."""
    lead = _LEAD.match(text[:300])
    return text[lead.end() :] if lead else ""


def is_aside(text: str, cols: int) -> bool:
    """A comment, a date or the like. A row such as "# x # x" only starts as a comment does."""
    if not _ASIDE.match(text):
        return False
    words = text.split()
    return not (len(words) == cols > 2 and max(map(len, words)) == 1)


def is_ruler(text: str) -> bool:
    """Such as "+---+---+". A row of empty cells can look the same."""
    return bool(_RULER.fullmatch(text) and ("." not in text or re.search("[-=]{2}", text)))


def is_data(text: str) -> bool:
    """Whether a line is cells rather than prose, a ruler or a date."""
    text = re.sub("null|None", ".", _unlabelled(text)[1])
    if _ASIDE.match(text) or WORD.search(text) or 2 * sum(map(str.isalpha, text)) > len(text):
        return False
    return bool(re.search(r"[0-9.#]", text)) and not re.search(r"[^\W\d_]{3}[\s:]|\d ?[x×] ?\d++\W*+$", text)


def count_cells(text: str) -> int:
    """How many cells a line seems to hold, whatever size is wanted."""
    text = re.sub("null|None", ".", _unlabelled(text)[1])
    words = words_of(text)
    bare = _BRACKETS.sub("", text.strip(" "))
    fields = max(bare.count(separator) + 1 for separator in ",;\t")
    if max(len(words), fields) > 2 and 2 * sum(len(word) == 1 for word in words) >= len(words):
        return max(len(words), fields)
    return sum(map(len, words))


def words_of(text: str) -> list[str]:
    return text.translate(_RULING).split()
