"""The tokenizer: the runs of cells in a text, and the ways to cut one. Every pattern takes linear time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from gridglot.formats.grids.lines import TextLine, without_markup

BLANKS = frozenset(["", ".", "-", "_", "*", "?", "·", "•", "□", "null", "none", "nan", "na", "n/a"])
FEWEST_CELLS = 16  # inside a sentence, a shorter run of digits is a number
LETTERS = re.compile(r"[^\W\d_]{3}")

_KEYWORD = r"(?i:null|none|nan|n/a|true|false)\b"
_CELL = re.compile(rf"[0-9.#]|{_KEYWORD}")
_WORD = re.compile(r"[^\s|!\[\](){},;:/\\]++")
_ENTRY = re.compile(rf"-?[0-9]{{1,9}}(?:\.|[.,]0+)?(?:[eE]\+0+)?|\w{{1,2}}|\S|[A-Za-z]+ ?[0-9]+|{_KEYWORD}")
# A word with two letters in a row, unless they are empty cells or it is long enough to be a large grid.
_PROSE = re.compile(
    rf"(?<![-.*\w])(?:[IAa] )?(?!{_KEYWORD}|[-.*\w]{{64}})[-.*\w]*?(?!xx|XX)[^\W\d_]{{2}}[-.*\w]*+"
)
_NEVER_CELLS = re.compile(rf"\b(?!{_KEYWORD})(?:[A-Z][a-wyz]|is\b)|[^\W\d_a-zA-Z]{{2}}|[A-Za-z]{{2}}:")
_BETWEEN_RUNS = re.compile(rf"{_PROSE.pattern}|[:=]|(?<=\d) \(")
_LEAD = re.compile(r".*(?:[:=](?!//)|\bis\b)")  # "My answer:" or "It is"
_ASIDE = re.compile(  # a comment, a date or a spreadsheet's hint; "# x # x" is a row
    r"(?!\s*+\S \S \S(?: \S)*+\s*+$)\s*+(?://|%|sep=|#\s++\d{2}"
    r"|(?!##++ [A-Z][^:]*+:)#++(?!DIV/|N/A|[A-Z]++[!?])\s*+[^\W\d_])"
    r"|\W*+(?:\d{4}([-./])\d\d\1\d\d|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\b"
)
_LABEL = re.compile(  # "Row 3:", "- r3 =" or "3."
    r"[-*•\s]*+(?:(?:\d\d?\. )?(?:row[ _]?|line |r)([0-9]++|[a-z])(?: \([a-z ]++\))?"
    r"(?:(?:[.)]| *+(?:[:=→]|->|is\b|-(?= [^-]*+$)))\s?| )"
    r"|([0-9]{1,3})(?:[:)]|\.(?= [\[(]| \S{3}| \S\W\S))\s)",
    re.I,
)
_REMARK = re.compile(r"\s(?:#|//|<-++|←|\(|->|→)\s*+[^\W\d_]\w| - [a-w]{2}")  # where words start after a row
_RULER = re.compile(r"(?!.*\.)[-=+*~_:|!,;\[\](){}\s\u2500-\u257f]*+|(?=.*[-=]{2})[-=+*~_:|!.,;\s]*+")
_BRACKETS = re.compile(r"^[\[({]++|(?<![\])}])[\])}]++[,.]?$")
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*]++)\*\*")

Kind = Literal[
    "cells",
    "ruler",  # such as "+---+---+", which a row of empty cells can look like
    "letters",  # such as "AABB", which is cells only where it fits
    "led",  # the end of a line, after words such as "My answer:"
    "prose",  # what stands between two words of a sentence
]
IN_SENTENCE = ("led", "prose")


class Split(NamedTuple):
    cells: list[str]
    is_separated: bool = False  # so labels and a table's empty columns may be among the cells
    label: str = ""


class Run(NamedTuple):
    number: int  # of its line
    kind: Kind
    text: str
    label: str = ""  # the 3 of "Row 3:"
    cells: Sequence[str] = ()  # once it has been read as a row

    def as_row(self, cols: int) -> list[str]:
        """The first reading that is as wide as a row, with any labels. Empty if there is none."""
        for cells, is_separated, label in _splits(self.text):
            if len(cells) == cols or (is_separated and cols < len(cells) <= cols + 2 + cells.count("")):
                return [*filter(None, (self.label, label)), *cells]
        return []

    def as_grids(self, rows: int, cols: int) -> list[list[str]]:
        """The cells of each whole grid that it holds."""
        count, text = rows * cols, self.text.strip(" ,;") if self.kind in IN_SENTENCE else self.text
        if rows == 1 or len(text) < count - 1 or (self.kind in IN_SENTENCE and count < FEWEST_CELLS):
            return []
        if cols > 3 and self.words() == ["123456789"[:cols]] * cols:
            return []  # one row, in which every cell has all the candidates
        for spelling in dict.fromkeys((text, re.sub(r"(?<=[^\s,;|*])(?:\*\*)?\.?$", "", text))):
            for cells, _, label in _splits(spelling):
                if len(cells) >= count and not label and not any(cells[count:]):
                    return [cells[:count]]
        words = re.findall(r"[-.*\w]++", text) if count >= FEWEST_CELLS else []
        return [cells for word in words if len(word) >= count and (cells := _word_cells(word, count, cols))]

    def words(self) -> list[str]:
        return _WORD.findall(self.text)

    def size(self) -> int:
        """How many cells it seems to hold, whatever size is wanted."""
        lengths = [1 if word.lower() in BLANKS else len(word) for word in self.words()]
        entries = max(len(lengths), len(_fields(self.text)))
        return entries if entries > 2 and sum(lengths) < 2 * entries else sum(lengths)


def find_runs(lines: Iterable[TextLine]) -> Iterator[Run]:
    """Each line gives at least one, unless it is a comment or a date."""
    for number, line in without_markup(lines):
        if line.replace(" ", "").isdecimal():  # the commonest form
            yield Run(number, "cells", line)
            continue
        if _ASIDE.match(line):
            continue
        labelled = _LABEL.match(line)
        label, rest = (labelled[1] or labelled[2], line[labelled.end() :]) if labelled else ("", line)
        text = _REMARK.split(rest, maxsplit=1)[0]
        if text and (kind := _kind_of(text)):
            yield Run(number, "cells" if label and kind == "ruler" else kind, text, label)
            continue
        lead = _LEAD.match(rest)
        end = _REMARK.split(rest[lead.end() :], maxsplit=1)[0] if lead else ""
        is_led = lead and _CELL.search(end) and _kind_of(end)
        *parts, last = _BETWEEN_RUNS.split(lead[0] if lead and is_led else rest)
        yield from (Run(number, "prose", part) for part in parts if len(part) >= FEWEST_CELLS)
        yield Run(number, "led", end) if is_led else Run(number, "prose", last)


def _kind_of(text: str) -> Kind | None:
    """None for a sentence."""
    if _RULER.fullmatch(text):
        return "ruler"
    if not _PROSE.search(text):
        is_size = re.search(r"\d ?[x×] ?\d++\W*+$", text)
        return "cells" if _CELL.search(text) and not is_size else "letters"
    return "letters" if _fields(text) or (not _NEVER_CELLS.search(text) and any(_splits(text))) else None


def _splits(text: str) -> Iterator[Split]:
    """A cell is a field, or else a word, or else a character."""
    if fields := _fields(text):
        yield Split(fields, is_separated=True)
    words = _WORD.findall(text)
    if words and all(map(_ENTRY.fullmatch, set(words))):
        yield Split(words, is_separated=True)
    if re.search(_KEYWORD, text):
        return
    signs = "".join(words)
    if _are_groups(text):
        yield Split(list(signs))
    if words[1:] and len(words[0]) <= 2 and _are_groups(text.partition(words[0])[2]):
        yield Split(list(signs[len(words[0]) :]), label=words[0])
    joints, groups = set(re.findall(r"[^\w.]", signs)), re.split(r"[^\w.]", signs)
    if len(joints) == 1 and len(groups) > 2 and len(set(map(len, groups))) == 1 and groups[0].isalnum():
        yield Split(list("".join(groups)))  # as in 1-2-3-4 or 123-456-789
    # Stars are empty cells if the line fits with them, and otherwise bold type.
    if "**" in text and "**" not in (plain := _BOLD.sub(r"\1", text)):
        yield from _splits(plain)


def _fields(text: str) -> list[str]:
    """What stands between one kind of separator, if that is mostly single entries."""
    bare = text.strip(" ")
    piped = bare.removeprefix("|").removesuffix("|").replace("||", "|") if " " in bare else bare.strip("|")
    for separator, row in (("\t", bare), (";", bare), (",", _BRACKETS.sub("", bare)), ("|", piped)):
        if separator not in row:
            continue
        fields = [field.strip(" \t=*{}") or field.strip(" \t={}")[:1] for field in row.split(separator)]
        others = [field for field in fields if field and not _ENTRY.fullmatch(field)]
        if 3 * len(others) <= len(fields) - fields.count("") and not re.search(r"[\s:]", "".join(others)):
            return fields
    return []


def _are_groups(text: str) -> bool:
    """Whether each character is a cell, as in "123 456" and unlike "1 2 3 4 10" or "my answer"."""
    groups = ["".join(_WORD.findall(group)) for group in re.split(r"[\s,;]+", text)]
    lengths = [len(group) for group in groups if group]
    is_short_row = sum(lengths) < FEWEST_CELLS and 1 not in lengths and not LETTERS.search(text)
    return len(set(lengths)) == 1 or is_short_row


def _word_cells(word: str, count: int, size: int) -> list[str]:
    """A sign for each cell, or a place for each candidate of each cell, as in "1..." and ".23."."""
    # Letters stand for digits only in large grids. In a small one, such a word is an id.
    if not re.search("[0-9.]", word) or (size <= 9 and re.search("[^-.*_0-9xX]", word)):
        return []
    if len(word) not in (count, count * size):
        word = _BOLD.sub(r"\1", word.removesuffix("."))
    if len(word) == count:
        return list(word)
    if len(word) != count * size or any(s not in ("0", ".", str(n % size + 1)) for n, s in enumerate(word)):
        return []
    cells = [re.sub("[0.]", "", word[start : start + size]) for start in range(0, len(word), size)]
    return cells if all(cells) else []
