"""One line of a typed grid: whether it is a row, a ruler or prose, and which cells it holds."""

import re
from typing import NamedTuple

from gridglot.schema.limits import over_limit

MAX_LINES = 50_000
BLANKS = frozenset(["", ".", "-", "_", "*", "?", "·", "•", "□", "null", "none", "nan", "na", "n/a"])

_TIDY = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\x1a", None)
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | {"…": "..."}
    | dict.fromkeys("–—−‐‑", "-")
    | dict.fromkeys("│┃║¦╎┆┊╏┇┋", "|")
    | dict.fromkeys("“”‘’", '"')
)
_RULING = str.maketrans(dict.fromkeys("|![](){},;:/\\&\t", " "))
_QUOTES = str.maketrans(dict.fromkeys("\"'`", None))
_ASIDE = re.compile(  # a comment, a date, a spreadsheet's hint or a code fence
    r"\s*(?://|%|```|sep=|#+(?!DIV/|N/A|[A-Z]+[!?])\s*[^\W\d_]|#\s+\d{2})"
    r"|\W*(?:\d{4}([-./])\d\d\1\d\d|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\b"
)
_RULER = re.compile(r"[-=+*~_:|!.'`,;\s\u2500-\u257f]*")
_BRACKETS = re.compile(r"^[\[({]+|(?<![\])}])[\])}]++,?$")
_REMARK = re.compile(r"\s(?:#|//|<-+)\s*[^\W\d_]{2}.*")
_LABEL = re.compile(
    r"[-*\s]*(?:(?:row ?|r)([0-9]+|[a-z])(?:\s*[:.)=]\s*| +)|([0-9]+)(?:[:)]|\.(?= \w\w))\s+)", re.I
)
ENTRY = re.compile(
    r"-?[0-9]{1,5}(?:[.,]0+)?(?:e\+0+)?|\w{0,2}|[^\w\s]|[a-z]{1,3} ?[0-9]+|null|none|nan|n/a|true|false", re.I
)
WORD = re.compile(r"\b[A-Z][a-z]{2,}|[^\W\d_a-zA-Z]{2}")
LETTERS = re.compile(r"[^\W\d_]{3}")


class Line(NamedTuple):
    number: int
    text: str


def plain_signs(text: str) -> str:
    return text if text.isascii() else text.translate(_TIDY)


def split_lines(text: str) -> list[Line]:
    """The lines that are not empty, with typographic signs made plain."""
    raw = plain_signs(text).replace("\x1a", "").splitlines()
    if len(raw) > MAX_LINES:
        raise over_limit("the grid's text", MAX_LINES, "lines")
    return [Line(number, line) for number, line in enumerate(raw, 1) if line]


def row_cells(text: str, count: int) -> list[str]:
    """The cells of a text that is known to be one row. There may be more or fewer than are wanted."""
    if len(text) == count and (text.isalnum() or not re.search("[,;|\t]| .* ", text)):
        return [sign.strip() for sign in text]
    words = words_of(text)
    return fields_of(text, count) or (words if len(words) > 1 else list(text))


def is_aside(text: str, cols: int) -> bool:
    """A comment, a date or the like. A row such as "# x # x" only starts as a comment does."""
    if not _ASIDE.match(text):
        return False
    words = text.split()
    return not (len(words) == cols > 2 and max(map(len, words)) == 1)


def fields_of(text: str, count: int) -> list[str] | None:
    """A line's entries, if it can be so many cells. Labels and a table's padding are still among them."""
    label, text = _unlabelled(text.translate(_QUOTES))
    bare = text.strip(" ")
    inner = bare.removeprefix("|").removesuffix("|").replace("||", "|") if " " in bare else bare.strip("|")
    for separator, row in (("\t", bare), (";", bare), (",", _BRACKETS.sub("", bare)), ("|", inner)):
        if row.count(separator) >= max(1, count - 1):
            fields = [field.strip(" \t=*") or field.strip(" \t=")[:1] for field in row.split(separator)]
            written = [field for field in fields if field]
            entries = sum(1 for field in written if ENTRY.fullmatch(field))
            if len(written) <= count + 2 and 3 * entries >= 2 * len(written):
                return label + fields
    words = words_of(text)
    if count <= len(words) <= count + 2 and all(map(ENTRY.fullmatch, words)):
        return label + words
    if WORD.search(text):
        return None
    signs = "".join(words)
    if len(signs) == count and _are_groups(text):
        return label + list(signs)
    if words and len(signs) - len(words[0]) == count and len(words[0]) <= 2 and not label:
        return [words[0], *signs[len(words[0]) :]]
    if len(signs) == 2 * count - 1 > 3 and len(set(signs[1::2])) == 1 and signs[::2].isalnum():
        return None if signs[1].isalnum() or signs[1] == "." else label + list(signs[::2])
    return None


def _unlabelled(text: str) -> tuple[list[str], str]:
    """A label such as "Row 3:", if there is one, and the rest."""
    found = _LABEL.match(text)
    return ([found[1] or found[2]], text[found.end() :]) if found else ([], text)


def _are_groups(text: str) -> bool:
    """Whether each character is a cell, as in "123 456" and unlike "1 2 3 4 10" or "my answer"."""
    groups = [
        group for word in re.split(r"[\s,;]+", text) if (group := word.translate(_RULING).replace(" ", ""))
    ]
    lengths = set(map(len, groups))
    return len(lengths) == 1 or (1 not in lengths and not LETTERS.search(text))


def whole_grids(text: str, rows: int, cols: int) -> list[list[str]]:
    """The grids written out on one line: usually one, but a line may hold a puzzle and its answer."""
    count = rows * cols
    if rows == 1 or len(text) < count - 1:
        return []
    if (fields := fields_of(text, count)) and len(fields) >= count and not any(fields[count:]):
        return [fields[:count]]
    words = [word for word in re.split(r"[\s,;:=|\"'`]+", text) if len(word) == count]
    return [
        list(word)
        for word in words
        if count >= 16 and re.fullmatch(r"[-.*_\w]*", word) and not word.isalpha()
    ]


def is_data(text: str) -> bool:
    """Whether a line is cells rather than prose, a ruler or a date."""
    text = _unlabelled(text)[1]
    if _ASIDE.match(text) or WORD.search(text) or (_RULER.fullmatch(text) and "." not in text):
        return False
    if 2 * sum(map(str.isalpha, text)) > len(text):
        return False
    return bool(re.search(r"[0-9.#]", text)) and not re.search(r"[^\W\d_]{3}[\s:]|\d ?[x×] ?\d+\W*$", text)


def count_cells(text: str) -> int:
    """How many cells a line seems to hold, whatever size is wanted."""
    text = _unlabelled(text)[1]
    words = text.translate(_QUOTES).translate(_RULING).split()
    if len(words) > 2 and 2 * sum(len(word) == 1 for word in words) >= len(words):
        return max(len(words), *(text.strip(" ").count(separator) + 1 for separator in ",;\t"))
    return sum(map(len, words))


def is_ruler(text: str) -> bool:
    """Such as "+---+---+". A row of empty cells can look the same."""
    return bool(_RULER.fullmatch(text) and ("." not in text or re.search("[-=]{2}", text)))


def without_remark(text: str) -> str:
    return _REMARK.sub("", text)


def words_of(text: str) -> list[str]:
    return text.translate(_RULING).split()
