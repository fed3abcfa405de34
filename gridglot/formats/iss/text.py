"""Constraints as text, such as `.Shape~4x4.~R1C1_1.Thermo~R1C2~R1C3`, and the link that carries it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_plus

from pydantic import ValidationError

from gridglot.schema import Cell, GridglotError
from gridglot.schema.errors import excerpt, first_fault
from gridglot.schema.limits import MAX_DEPTH, over_limit

TITLE = "Interactive Sudoku Solver"
MAX_SIZE = 16  # the app's limit on the cells of a side, and on the number of digits
MAX_CONSTRAINTS = 20_000
GIVEN = ""  # givens are the one constraint with no name
# How gridglot's own notes start: one that lists rules, and one that quotes a sentence of the rules text.
NOT_WRITTEN, NOT_UNDERSTOOD = "Not written: ", "Not understood: "
GROUPS = ("And", "Or", "Replicate")  # each holds the constraints up to its .End

_LINK = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
_FIGURES = "0123456789abcdefg"
_CELL = re.compile("r([1-9a-g])c([1-9a-g])")
_LINK_START = re.compile(r"[\w:/.-]++\?")
_BLANKS = ".0"
_LEAST_GRID = 4
_BOTH_ENDS = ("XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank")
_COMMENT = re.compile("^[ \t]*+#.*", re.MULTILINE)
_NAME = re.compile("(?:[A-Z][A-Za-z]*)?")


class IssConstraint(NamedTuple):
    name: str
    arguments: tuple[str, ...] = ()
    members: tuple["IssConstraint", ...] = ()

    def __str__(self) -> str:
        text = "." + "~".join((self.name, *self.arguments))
        return f"{text}{''.join(map(str, self.members))}.End" if self.name in GROUPS else text


class IssDocument(NamedTuple):
    constraints: tuple[IssConstraint, ...]
    has_comments: bool


def decode(content: str) -> IssDocument:
    """The constraints in a link or a text. An empty line separates them from a grid; other spaces mean nothing."""
    is_link = _LINK_START.match(content)
    text, comments = _COMMENT.subn("", _query(content) if is_link else content)
    items: list[str] = []
    for paragraph in re.split(r"\n[^\S\n]*+\n", text):
        part = "".join(paragraph.split())
        before, *listed = (_as_givens(part) or part).split(".")
        if before:
            raise GridglotError(
                f"the {TITLE} text has {excerpt(paragraph.strip(), 20)!r} where a constraint such as .Thermo"
                " should start; remove it, or open the text in the app and copy the link that the app then shows"
            )
        items += filter(None, listed)
        if len(items) > MAX_CONSTRAINTS:
            raise over_limit(f"the {TITLE} text", MAX_CONSTRAINTS, "constraints")
    return IssDocument(_nested(items), bool(comments))


def _as_givens(grid: str) -> str | None:
    """A square grid with dots for its empty cells, as constraints. From 10 x 10 on, A is 1."""
    side = isqrt(len(grid))
    if not (_LEAST_GRID <= side <= MAX_SIZE and side * side == len(grid)):
        return None
    signs = "123456789"[:side] if side < 10 else ascii_uppercase[:side]
    if not set(grid) <= {*signs, *_BLANKS} or set(grid).isdisjoint(_BLANKS):
        return None
    cells = (Cell(row, col) for row in range(1, side + 1) for col in range(1, side + 1))
    givens = (candidates(c, [signs.index(s) + 1]) for c, s in zip(cells, grid, strict=True) if s in signs)
    return f".Shape~{side}x{side}" + "".join(map(str, givens))


def _query(link: str) -> str:
    found = re.search(r"[?&]q=([^&#]+)", link)
    if not found:
        raise GridglotError(f"the {TITLE} link has no puzzle after ?q=; copy the whole link again")
    return unquote_plus("".join(found[1].split()))


def _nested(items: Iterable[str]) -> tuple[IssConstraint, ...]:
    open_groups: list[tuple[IssConstraint, list[IssConstraint]]] = []
    found: list[IssConstraint] = []
    for item in items:
        name, *arguments = item.split("~")
        if not _NAME.fullmatch(name):
            raise GridglotError(
                f"{excerpt('.' + item, 30)!r} is no constraint of {TITLE}; copy the text again"
            )
        constraint = IssConstraint(GIVEN if name == "Given" else name, tuple(arguments))
        if name in GROUPS:
            open_groups.append((constraint, found))
            found = []
            if len(open_groups) > MAX_DEPTH:
                raise over_limit(f"the {TITLE} text", MAX_DEPTH, "groups inside each other")
        elif name != "End":
            found.append(constraint)
        elif open_groups:
            group, outer = open_groups.pop()
            outer.append(group._replace(members=tuple(found)))
            found = outer
        else:
            raise GridglotError(f"the {TITLE} text has an .End that closes nothing; remove it")
    if open_groups:
        raise GridglotError(
            f"the {TITLE} text is cut off inside .{open_groups[-1][0].name}; copy all of it again"
        )
    return tuple(found)


def encode(constraints: Iterable[IssConstraint], *, as_link: bool) -> str:
    lines = list(map(str, constraints))
    return _LINK + quote("".join(lines), safe="") if as_link else "\n".join(lines)


def merged(constraints: Iterable[IssConstraint]) -> list[IssConstraint]:
    """Each once, with all givens in one constraint, and each table or machine written once for all its lines."""
    found: dict[object, tuple[IssConstraint, list[str]]] = {}
    for constraint in dict.fromkeys(constraints):
        shared = {GIVEN: 0, "Indexing": 1, "Pair": 2, "NFA": 2}.get(
            constraint.name, len(constraint.arguments)
        )
        head, rest = constraint.arguments[:shared], constraint.arguments[shared:]
        _, arguments = found.setdefault(constraint._replace(arguments=head), (constraint, list(head)))
        if constraint.name in ("Pair", "NFA") and len(arguments) > shared:
            arguments.append("")
        arguments += rest
    return [first._replace(arguments=tuple(arguments)) for first, arguments in found.values()]


@contextmanager
def explained(constraint: IssConstraint) -> Iterator[None]:
    """Turns a ValueError into an error that names the constraint."""
    try:
        yield
    except GridglotError:
        raise
    except ValueError as error:
        fault = first_fault(error) if isinstance(error, ValidationError) else str(error)
        raise GridglotError(
            f"{excerpt(str(constraint), 40)!r} in the {TITLE} text has a mistake: {fault}; correct it, or"
            " copy the puzzle from the app again"
        ) from None


def whole_number(text: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", text):
        raise ValueError(f"it has {excerpt(text, 20)!r} where a number should be")
    return int(text)


def candidates(cell: Cell, digits: Iterable[int]) -> IssConstraint:
    return IssConstraint(GIVEN, ("_".join((cell_name(cell), *map(str, digits))),))


def note(text: str) -> IssConstraint:
    """Words that the app shows among its constraints: the label of a table on one cell, which demands nothing."""
    return IssConstraint("Pair", ("B", label_argument(text), "R1C1"))


def note_in(constraint: IssConstraint, start: str) -> str | None:
    """The rest of a note that starts so."""
    groups = labelled_groups(constraint.arguments[1:]) if constraint.name == "Pair" else []
    if len(groups) == 1 and groups[0][0].startswith(start) and len(groups[0][1]) == 1:
        return groups[0][0].removeprefix(start)
    return None


def clue_places(constraint: IssConstraint) -> list[tuple[str, ...]]:
    """Where it stands, if the app has room there for only one of its kind."""
    name, arguments = constraint.name, constraint.arguments
    if name in _BOTH_ENDS:
        return [(name, arguments[0], str(end)) for end, value in enumerate(arguments[1:3]) if value]
    return [(name, *arguments[1:2])] if name in ("Sandwich", "LittleKiller") else []


def cell_named(name: str) -> Cell | None:
    """Rows and columns from 10 on are letters, so R10C1 is RaC1."""
    found = _CELL.fullmatch(name.lower())
    return Cell(_FIGURES.index(found[1]), _FIGURES.index(found[2])) if found else None


def cell_name(cell: Cell) -> str:
    return f"R{_FIGURES[cell.row]}C{_FIGURES[cell.col]}"


def label_argument(label: str) -> str:
    """The argument that names the cells after it."""
    return "_" + quote(label, safe="", errors="replace").replace(".", "%2E").replace("~", "%7E")


def labelled_groups(arguments: Iterable[str]) -> list[tuple[str, list[str]]]:
    """Lists of cells, each with its label. A label or an empty argument starts a new list."""
    groups: list[tuple[str, list[str]]] = [("", [])]
    for argument in arguments:
        if argument.startswith("_"):
            groups.append((unquote(argument[1:]), []))
        elif argument:
            groups[-1][1].append(argument)
        else:
            groups.append((groups[-1][0], []))
    return [(label, cells) for label, cells in groups if cells]


def segments(arguments: Iterable[str]) -> list[list[str]]:
    """The lists of cells between dashes."""
    found: list[list[str]] = [[]]
    for argument in arguments:
        if argument == "-":
            found.append([])
        else:
            found[-1].append(argument)
    return found
