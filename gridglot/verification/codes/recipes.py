"""A solution code recipe, such as "Row 3, then column 5 from bottom to top", to the cells that it reads."""

import re
from dataclasses import dataclass, field

from gridglot.schema import Board, Cell, Cells
from gridglot.schema.cells import parse_cell
from gridglot.verification.codes.words import Token, refusal, split_recipe, state_in

_OPPOSITE = {"shaded": "unshaded", "on the loop": "off the loop"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_SIDES = {"row": ("top", "bottom"), "column": ("left", "right"), "box": ()}
_PAUSES = ("comma", "stop", "open", "then", "each")


@dataclass
class Part:
    """What one noun names, as in "rows 1 and 2"."""

    kind: str  # row, column, box, diagonal or cells
    lines: list[Cells]
    state: str | None = None  # only such cells are read; "all" if the recipe says so
    way: str | None = None
    after_then: bool = False


@dataclass
class Recipe:
    parts: list[Part] = field(default_factory=list)
    border_mark: str = ""


def parse_recipe(text: str, board: Board) -> Recipe:
    tokens, mark = split_recipe(text)
    return Recipe(_Parser(tokens, board).parse(), mark)


class _Parser:
    def __init__(self, tokens: list[Token], board: Board) -> None:
        self.tokens, self.board, self.at = tokens, board, 0
        self.parts: list[Part] = []
        self.pauses: set[str] = set()  # what stands between the last part and here
        self.state: str | None = None  # said in front, so it holds for the parts to come
        self.state_unused = False
        self.ways: list[str] = []  # likewise
        self.counts: list[tuple[int, int]] = []  # a stated length, and how many parts came before it

    def parse(self) -> list[Part]:
        readers = {
            **dict.fromkeys(("line", "place"), self.read_lines),
            **dict.fromkeys(("cell", "span"), self.read_cells),
            **dict.fromkeys(("slope", "corners"), self.read_diagonal),
            **dict.fromkeys(("state", "except"), self.read_state),
            **dict.fromkeys(("way", "origin"), self.read_way),
            **dict.fromkeys(("whole", "plain"), self.read_whole),
            **dict.fromkeys(_PAUSES, self.read_pause),
            "close": self.read_close,
            "count": self.read_count,
        }
        while self.at < len(self.tokens):
            if self.kind() not in readers:
                raise refusal(f"{self.take()!r} belongs to no row, column or box; say which it is")
            readers[self.kind()]()
        if not self.parts or self.state_unused:
            raise refusal('it names no cells to read; word it like "Row 3, then column 5"')
        self.check_counts()
        return self.parts

    def kind(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].kind if self.at + ahead < len(self.tokens) else ""

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1].text

    def skip_to(self, kinds: tuple[str, ...], over: tuple[str, ...]) -> bool:
        """Move on to a token of these kinds, if only those others are in the way."""
        ahead = 0
        while self.kind(ahead) in over:
            ahead += 1
        if found := self.kind(ahead) in kinds:
            self.at += ahead
        return found

    def add(self, kind: str, lines: list[Cells]) -> None:
        if self.parts and "then" not in self.pauses:
            same = list(map(set, lines)) == list(map(set, self.parts[-1].lines))
            if same and "open" in self.pauses and lines == self.parts[-1].lines:
                return  # as in "row 1 (the top row)"
            if same or "open" in self.pauses:
                raise refusal(
                    f'it is unclear whether a {kind} explains the one before or follows it; use "then"'
                )
        part = Part(kind, lines, self.state, after_then=bool(self.pauses & {"then", "stop"}))
        ways = [way for way in self.ways if _suits(part, way)]
        if self.ways and not ways:
            raise refusal(f"a {kind} cannot be read {self.ways[0]}")
        for way in ways:
            _turn(part, way)
        self.parts.append(part)
        self.pauses, self.state_unused = set(), False

    def read_pause(self) -> None:
        self.pauses.add(self.kind())
        if self.kind() == "then" and self.parts:
            self.ways = []
        self.take()

    def read_close(self) -> None:
        self.pauses.discard("open")
        self.take()

    def read_lines(self) -> None:
        places = []
        while self.skip_to(("place",), ("comma", "then")):
            places.append(self.take())
        if self.kind() != "line":
            raise refusal(f"{places[-1]!r} is not followed by row, column or box")
        noun = self.take()
        noun = {"r": "row", "c": "column"}.get(noun, noun)
        lines = {"row": self.board.grid.all_rows, "column": self.board.grid.all_columns}.get(
            noun, self.board.boxes
        )
        numbers = [_number_of(place, noun, len(lines)) for place in places]
        while not places and self.skip_to(("number", "range"), ("comma", "then") if numbers else ()):
            ends = [int(end) for end in re.findall("[0-9]+", self.take())]
            numbers += (
                range(ends[0], ends[-1] + 1) if ends[0] <= ends[-1] else range(ends[0], ends[-1] - 1, -1)
            )
        if not numbers:
            raise refusal(f'it does not say which {noun}; word it like "{noun} 3"')
        if wrong := [number for number in numbers if not 1 <= number <= len(lines)]:
            raise refusal(f"the puzzle has no {noun} {wrong[0]}")
        if (
            self.skip_to(("origin",), ("open",))
            and (side := self.tokens[self.at].text.split()[-1]) in _SIDES[noun]
        ):
            self.take()
            numbers = numbers if side == _SIDES[noun][0] else [len(lines) + 1 - number for number in numbers]
        self.add(noun, [lines[number - 1] for number in numbers])

    def read_cells(self) -> None:
        first, *rest = ends = [parse_cell(name) for name in re.findall("r[0-9]+c[0-9]+", self.take())]
        if outside := [cell for cell in ends if cell not in self.board.grid]:
            raise refusal(f"the puzzle has no cell {outside[0]}")
        self.add("cells", [self.between(first, rest[0]) if rest else (first,)])

    def between(self, first: Cell, last: Cell) -> Cells:
        down, right = last.row - first.row, last.col - first.col
        if down and right and abs(down) != abs(right):
            raise refusal(f"{first} and {last} share no row, column or diagonal")
        steps = max(abs(down), abs(right), 1)
        cells = dict.fromkeys(first.shifted((down // steps, right // steps), n) for n in range(steps + 1))
        return tuple(cell for cell in cells if cell in self.board.grid)

    def read_diagonal(self) -> None:
        grid, said = self.board.grid, {self.kind(): self.take()}
        if self.skip_to(tuple({"slope", "corners", "span"} - said.keys()), ("comma", "open")):
            if self.kind() == "span":
                self.read_cells()
                return
            said[self.kind()] = self.tokens[self.at].text
            self.take()
        if "slope" not in said:
            raise refusal(f"only a diagonal can be read from {said['corners']}")
        if grid.rows != grid.cols:
            raise refusal("the grid is not square, so it has no diagonal; name two cells, as in R1C1 to R5C5")
        ends = [
            Cell(1 if high == "top" else grid.rows, 1 if side == "left" else grid.cols)
            for high, side in re.findall("(top|bottom)[ -]?(left|right)", said.get("corners", ""))
        ]
        if said["slope"] != "diagonal":
            rising = said["slope"].startswith(("positive", "rising", "ascending", "anti"))
            usual = [Cell(grid.rows if rising else 1, 1), Cell(1 if rising else grid.rows, grid.cols)]
            if ends and set(ends) != set(usual):
                raise refusal(f"the {said['slope']} does not run from {said['corners']}")
            ends = ends or usual
        if not ends or ends[0].row == ends[1].row or ends[0].col == ends[1].col:
            raise refusal('it does not say which diagonal; add "from top left to bottom right" or the like')
        self.add("diagonal", [self.between(*ends)])

    def read_whole(self) -> None:
        if self.kind() == "whole":
            self.state = "all"
        elif self.state not in (None, "all") and not self.state_unused and self.kind(1) in ("line", "place"):
            raise refusal(
                f'it is unclear whether {self.state} cells are still meant; say so, or say "all of"'
            )
        self.take()

    def read_state(self) -> None:
        negated = self.kind() == "except"
        if negated:
            word = self.take()
            if not self.skip_to(("state",), ("each", "plain")):
                raise refusal(f"{word!r} is not followed by shaded, unshaded or loop cells")
        text = self.take()
        state = _OPPOSITE[state_in(text)] if negated else state_in(text)
        leads = text.endswith((" of", " in", " from", " on", " along"))
        if (
            self.parts
            and not leads
            and self.kind() in ("line", "place", "slope")
            and "then" not in self.pauses
        ):
            raise refusal(
                f'{text!r} may go with the line before it or the next; write "{state} cells of row 1"'
            )
        if not self.parts or "then" in self.pauses or (leads and self.kind() not in ("", "way")):
            if self.state_unused and state != self.state:
                raise refusal("it names two kinds of cell for the same line; keep one")
            self.state, self.state_unused = state, True
            return
        open_parts = self.reach([part.state in (None, "all") for part in self.parts], text)
        set_off = self.pauses & {"comma", "stop", "each"} or (
            "open" in self.pauses and not _has_then(open_parts)
        )
        if len(open_parts) > 1 and not set_off:
            raise _unclear(text)
        for part in open_parts:
            part.state = state

    def read_way(self) -> None:
        text = self.take()
        way = _way_in(text)
        if not self.parts or "then" in self.pauses:
            self.ways.append(way)
            return
        last = self.parts[-1]
        if last.kind == "box" and way in ("rightward", "downward"):
            return
        # "Row 1 and column 1, left to right and top to bottom" gives each kind its own way.
        fitting = [part for part in self.parts if _suits(part, way) and part.way is None]
        if not fitting:
            raise refusal(f"a {last.kind} cannot be read {text!r} here")
        if "each" not in self.pauses:
            clause = max((n for n, part in enumerate(self.parts) if part.after_then), default=0)
            fitting = [
                part for part in fitting if any(part is other for other in self.parts[clause:])
            ] or fitting
            earlier = [part for part in self.parts[:clause] if _suits(part, way) and part.way is None]
            doubtful = (len(fitting) > 1 and not self.pauses) or (earlier and self.pauses & {"comma", "stop"})
            if doubtful and way not in ("rightward", "downward"):
                raise _unclear(text)
        for part in fitting:
            _turn(part, way)

    def reach(self, is_open: list[bool], text: str) -> list[Part]:
        """The parts just before here that words at the end may speak of."""
        count = [*reversed(is_open), False].index(False)
        if not count:
            raise refusal(f"{text!r} comes after another choice of cells for the same line; keep one")
        return self.parts[-count:]

    def read_count(self) -> None:
        self.counts.append((int(re.split("[ -]", self.take())[0]), len(self.parts)))

    def check_counts(self) -> None:
        """A stated length is a check on our reading. With a choice of cells it is true of one answer only."""
        if any(part.state not in (None, "all") for part in self.parts):
            return
        sizes = [sum(map(len, part.lines)) for part in self.parts]
        lengths = {len(line) for part in self.parts for line in part.lines}
        for count, before in self.counts:
            if count not in (sum(sizes), *sizes[max(0, before - 1) : before + 1], *lengths):
                raise refusal(f"it asks for {count} digits, but the cells that it names are {sum(sizes)}")


def _number_of(place: str, noun: str, count: int) -> int:
    ordinal = re.match("[0-9]+", place)
    if place.endswith("last"):
        return count + 1 - int(ordinal[0] if ordinal else 1)
    if ordinal:
        return int(ordinal[0])
    if place == "middle" and count % 2:
        return (count + 1) // 2
    if place in _SIDES[noun]:
        return 1 if place == _SIDES[noun][0] else count
    raise refusal(f"the puzzle has no {place} {noun}; give its number")


def _way_in(text: str) -> str:
    starts = {"left": "rightward", "l": "rightward", "right": "leftward", "r": "leftward", "top": "downward"}
    starts |= {"bottom": "upward", "down": "downward", "up": "upward"}
    found = re.search("left|right|top|bottom|^(?:down|up)|^[lr](?![a-z])", text)
    return starts[found[0]] if found else "backward"


def _suits(part: Part, way: str) -> bool:
    kinds = {"rightward": "row", "leftward": "row", "downward": "column", "upward": "column"}
    return part.kind in (kinds.get(way, part.kind), "diagonal")


def _turn(part: Part, way: str) -> None:
    part.way = way
    if way == "backward":
        part.lines = [line[::-1] for line in part.lines]
    else:
        axis, falling = way in ("rightward", "leftward"), way in ("leftward", "upward")
        part.lines = [
            tuple(sorted(line, key=lambda cell: cell[axis], reverse=falling)) for line in part.lines
        ]


def _has_then(parts: list[Part]) -> bool:
    return any(part.after_then for part in parts[1:])


def _unclear(text: str) -> Exception:
    return refusal(f'{text!r} may be meant for the last line or for all; say it of each, or add ", both"')
