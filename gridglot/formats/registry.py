"""Every format that gridglot reads or writes. Detection, `--to`, the server and the page take their lists here."""

from dataclasses import dataclass
from typing import Literal

from gridglot.schema.errors import GridglotError, excerpt

# The formats that have a writer, spelled out so that editors and the HTTP schema can offer them.
Target = Literal["fpuzzles", "sudokupad", "penpa", "sudokumaker", "iss", "json", "classic", "sdk"]


@dataclass(frozen=True)
class Signs:
    """How a format is told from the others. Patterns take linear time and have no capturing groups."""

    clean_link: str = ""  # a pattern for an undamaged link, from after https:// up to its base64 payload
    lz_head: str = ""  # a pattern for what stands before an lz-string payload in a link as pasted
    lz_link: str = ""  # the clean link that such a payload is put into
    address: str = ""  # a pattern found in any other web address that the reader takes as it is
    text: str = ""  # a pattern for the start of its own text
    json_keys: tuple[str, ...] = ()  # top-level keys of its JSON; one is enough
    sites: tuple[str, ...] = ()  # a link to one of these that holds no puzzle was cut off


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    holds: Literal["everything", "drawings", "constraints", "givens"]
    # Functions under gridglot.converters, as "module:function". They are imported on first use.
    reader: str | None = None
    writer: str | None = None
    signs: Signs = Signs()
    is_link: bool = False  # whether an app opens it from a link
    is_one_line: bool = True  # as it is written by default


_QUERY = r"/?(?:index\.html)?\?(?:[^\s?]{0,500}&)?"
# A text that starts with its only link is taken whole, since the link may be wrapped.
_ONLY_LINK = r"https?://[\w./:-]{{0,100}}?{}(?![\s\S]*://)"
_MAKER_DEFLATE_LINK = rf"(?i:sudokumaker\.app){_QUERY}puzzle=D"
_ISS_LINK = rf"(?i:Interactive-Sudoku-Solver){_QUERY}q="
_ISS_CONSTRAINT = (
    r"\.++(?:(?:[A-Z][A-Za-z]*+)?~\w|[A-Z][a-z]++[A-Z][a-z]|(?:Or|And)\s*+\.|Windoku|Doppelganger|StrictXV)"
)
# It may stand inside a Penpa+ address, where it may be percent-encoded.
_PUZZLINK_ADDRESS = (
    r"(?i:(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app|pzplus\.tck\.mn)(?:/|%2F)p(?:\.html)?(?:\?|%3F))"
)

# If JSON has the keys of two formats, the later one is taken.
_FORMATS = (
    Format(
        "fpuzzles",
        "f-puzzles",
        holds="drawings",
        reader="fpuzzles:read",
        writer="fpuzzles:write",
        signs=Signs(
            clean_link=r"(?:www\.)?f-puzzles\.com/\?load=",
            lz_head=rf"(?i:f-puzzles\.com){_QUERY}load=",
            lz_link="https://www.f-puzzles.com/?load=",
            json_keys=("size", "grid"),
            sites=("f-puzzles.com",),
        ),
        is_link=True,
    ),
    Format(
        "sudokupad",
        "SudokuPad",
        holds="drawings",
        reader="sudokupad:read",
        writer="sudokupad:write",
        signs=Signs(
            clean_link=r"sudokupad\.app/(?:scl|ctc|fpuzzles|fpuz)N4",
            text=r"\{(?:[A-Za-z0-9]++:|')(?=[\s\S]*?ce:\[)|\{ce:\[",
            json_keys=("cells", "puzzles"),
            sites=("sudokupad.app", "crackingthecryptic.com"),
        ),
        is_link=True,
    ),
    Format(
        "penpa",
        "Penpa+",
        holds="drawings",
        reader="penpa:read",
        writer="penpa:write",
        signs=Signs(
            clean_link=r"[a-z0-9.-]++/penpa-edit/[#?]m=(?:edit|solve)&p=(?:[A-Za-z0-9+/]++=*+&a=)?",
            text=r"[a-z0-9_]++(?:,[0-9.]++){3}[^\n]*+\n\[[0-9]",
        ),
        is_link=True,
    ),
    Format(
        "sudokumaker",
        "Sudoku Maker",
        holds="drawings",
        reader="sudokumaker:read",
        writer="sudokumaker:write",
        signs=Signs(
            clean_link=r"sudokumaker\.app/\?puzzle=",
            lz_head=rf"(?i:sudokumaker\.app){_QUERY}puzzle=(?!D)",
            lz_link="https://sudokumaker.app/?puzzle=",
            address=_MAKER_DEFLATE_LINK,
            text=_ONLY_LINK.format(_MAKER_DEFLATE_LINK),
            json_keys=("formatVersion",),
            sites=("sudokumaker.app",),
        ),
        is_link=True,
    ),
    Format(
        "iss",
        "Interactive Sudoku Solver",
        holds="constraints",
        reader="iss:read",
        writer="iss:write",
        signs=Signs(
            address=_ISS_LINK,
            text=rf"{_ONLY_LINK.format(_ISS_LINK)}|(?:[^\n]*+\n){{0,300}}?[ \t]*+{_ISS_CONSTRAINT}",
            sites=("sigh.github.io",),
        ),
        is_link=True,
    ),
    Format(
        "puzzlink",
        "puzz.link",
        holds="drawings",
        reader="puzzlink:read",
        signs=Signs(address=_PUZZLINK_ADDRESS, sites=("puzz.link", "pzv.jp")),
        is_link=True,
    ),
    Format(
        "json",
        "gridglot JSON",
        holds="everything",
        reader="canonical:read",
        writer="canonical:write",
        signs=Signs(json_keys=("schema_version",)),
        is_one_line=False,
    ),
    # Grids have no fixed sign, so detection tries them last. The classic reader also takes .sdk files.
    Format("classic", "a classic grid", holds="givens", reader="classic:read", writer="classic:write"),
    Format("sdk", "an .sdk file", holds="givens", writer="classic:write_sdk", is_one_line=False),
)

FORMATS = {format.name: format for format in _FORMATS}
TARGETS = tuple(format.name for format in _FORMATS if format.writer)


def target_named(name: str) -> Format:
    """The format to write, whose name may be spelled as its tool spells it."""
    plain = str(name).lower().strip(".+").replace("-", "").replace(" ", "")
    if plain not in TARGETS:
        raise GridglotError(
            f"gridglot does not write {excerpt(str(name))!r}; choose one of {', '.join(TARGETS)}"
        )
    return FORMATS[plain]


def readable_links() -> str:
    """For messages, as in "an f-puzzles, SudokuPad or Penpa+ link"."""
    *others, last = (format.title for format in _FORMATS if format.is_link and format.reader)
    return f"an {', '.join(others)} or {last} link"
