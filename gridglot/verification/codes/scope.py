"""Which lines each direction, choice of cells and measure of a recipe speaks of."""

from gridglot.schema import Board, Cells
from gridglot.verification.codes.kinds import Kind, kind_in
from gridglot.verification.codes.lines import named_by
from gridglot.verification.codes.reading import ADVICE, Phrase, Reading, refusal, unclear
from gridglot.verification.codes.recipe import Measure, Part

_NAMING = ("lines", "every", "diagonal", "cells")
_USUAL_WAYS = ("rightward", "downward")
_LAST_OR_ALL = 'may be meant for the last line or for all; say it of each, or add ", both"'


def parts_of(reading: Reading, board: Board) -> list[Part]:
    return _Scope(reading, board).parts_read()


class _Scope:
    """What is said in front holds for the lines to come. What is said after them looks back."""

    def __init__(self, reading: Reading, board: Board) -> None:
        self.reading, self.board = reading, board
        self.parts: list[Part] = []
        self.following = ""  # the name of the next phrase
        self.pauses: set[str] = set()  # what stands between the last part and here
        self.only: Kind | None = None
        self.only_word = ""
        self.layer = "digits"
        self.measure: Measure | None = None
        self.kept: tuple[int | None, int | None] = (None, None)
        self.ways: list[str] = []
        self.waiting: set[str] = set()  # the names of the phrases in front that no line has followed yet
        self.says_each = any("each" in role for phrase in reading for role in phrase.roles)

    def parts_read(self) -> list[Part]:
        readers = dict.fromkeys(_NAMING, self.read_lines) | {
            "pause": self.read_pause,
            "whole": self.read_whole,
            "plain": self.read_plain,
            "choice": self.read_choice,
            "slice": self.read_slice,
            "measure": self.read_measure,
            "way": self.read_way,
        }
        names = [phrase.name for phrase in self.reading]
        if "marked" in names and "lines" not in names:
            raise refusal(f"it does not say which lines are the marked ones; {ADVICE}")
        if "nested" in names:
            raise unclear("it names one line within another; name the cells, as in R1C1 to R1C3")
        for phrase, following in zip(self.reading, [*names[1:], ""], strict=False):
            self.following = following
            if phrase.name in readers:
                readers[phrase.name](phrase)
        if not self.parts and self.only and ("reading-order" in names or "downward" in self.ways):
            self.add("row", list(self.board.grid.all_rows))
        if self.parts and self.waiting == {"measure"}:
            self.measure_what_came_before()
        if not self.parts or self.waiting:
            raise refusal(f"it names no cells to read; {ADVICE}")
        if "all-kinds" in names and any(part.only for part in self.parts):
            raise unclear("it asks both for all cells and for one kind; keep one")
        if not self.says_each and any(part.measure and len(part.lines) > 1 for part in self.parts):
            raise unclear('it may want one number for each line or one for them all; add "for each"')
        return self.parts

    @property
    def is_in_front(self) -> bool:
        return not self.parts or "then" in self.pauses

    def read_pause(self, phrase: Phrase) -> None:
        pause = phrase.get("pause")
        if pause == "close":
            self.pauses.discard("open")
        else:
            self.pauses.add(pause)
        if pause == "then" and self.parts:
            self.ways = []

    def read_lines(self, phrase: Phrase) -> None:
        noun, lines = named_by(phrase, self.board)
        if phrase.name == "every" and not self.is_in_front and self.parts[-1].noun in (noun, "grid"):
            # As in "rows 1 and 2, each row from right to left".
            self.pauses.add("each")
            if self.parts[-1].noun == "grid":
                self.parts[-1].noun, self.parts[-1].lines = noun, lines
        elif phrase.name == "every" and not self.is_in_front and "each" in phrase and not self.waiting:
            if (self.parts[-1].noun, noun) != ("box", "row"):  # a box is read row by row anyway
                raise unclear(f'"each {noun}" may explain the lines before it or follow them; use "then"')
        else:
            self.add(noun, lines)

    def add(self, noun: str, lines: list[Cells]) -> None:
        if not self.is_in_front and not self.waiting & {"slice", "measure"}:
            same = list(map(set, lines)) == list(map(set, self.parts[-1].lines))
            if "open" in self.pauses and lines == self.parts[-1].lines:
                return  # as in "row 1 (the top row)"
            if same or "open" in self.pauses:
                raise unclear(
                    f'it is unclear whether a {noun} explains the one before or follows it; use "then"'
                )
        if self.parts and self.parts[-1].kept != (None, None) and not self.waiting & {"slice", "whole"}:
            raise unclear(f'it is unclear whether all of the {noun} is meant; say so with "all of"')
        part = Part(noun, lines, self.only, self.layer, self.measure, self.kept)
        part.after_then = bool(self.pauses & {"then", "stop"})
        for way in self.ways:
            if part.suits(way):
                part.turn(way)
        if self.ways and not part.way and not any(self.order(part, way) for way in self.ways):
            raise refusal(f"a {noun} cannot be read {self.ways[0]}")
        if part.way and self.is_every_line(part):
            for way in self.ways:
                self.order(part, way)
        self.parts.append(part)
        self.pauses, self.waiting, self.kept = set(), set(), (None, None)

    def is_every_line(self, part: Part) -> bool:
        names_every = any(phrase.name == "every" for phrase in self.reading)
        return names_every and sum(map(len, part.lines)) == len(self.board.grid.cells)

    def order(self, part: Part, way: str) -> bool:
        """Whether a way across the lines can be their order. Lines that are named keep theirs."""
        lines = part.in_order(way)
        if lines is None or (lines != part.lines and not self.is_every_line(part)):
            return False
        part.lines = lines
        return True

    def read_whole(self, _: Phrase) -> None:
        if self.following in ("way", "") and not self.is_in_front:
            self.pauses.add("each")  # as in "both from right to left"
            return
        if "choice" not in self.waiting:
            self.only = None
        if self.following == "lines":
            self.waiting.add("whole")
        self.forget_measure()

    def read_plain(self, _: Phrase) -> None:
        """The words "digits of", with nothing about which."""
        if self.following not in _NAMING or self.waiting:
            return
        if self.only:
            raise unclear(
                f'it is unclear whether {self.only_word} cells are still meant; say so, or say "all of"'
            )
        self.layer = "digits"
        self.forget_measure()

    def forget_measure(self) -> None:
        if "measure" not in self.waiting:
            self.measure = None

    def read_slice(self, phrase: Phrase) -> None:
        many = phrase.get("many", 1)
        if many < 1 or self.following == "choice":
            raise refusal('it is unclear which digits are meant; word it like "the first 3 digits of row 1"')
        self.kept = (-many, None) if "from-end" in phrase else (None, many)
        self.waiting.add("slice")

    def read_measure(self, phrase: Phrase) -> None:
        if "measure" in self.waiting:
            raise refusal("it asks for two things of the same line; keep one")
        kind = kind_in(phrase, self.board) if "kind" in phrase else None
        self.measure = Measure(phrase.get("measure"), kind, phrase.get("end"), phrase.get("axis"))
        if "choice" not in self.waiting:
            self.only = None
        self.waiting.add("measure")

    def measure_what_came_before(self) -> None:
        """As in "for each row, the number of stars"."""
        if any(part.measure for part in self.parts) or "then" in self.pauses or not self.says_each:
            raise refusal(
                'it does not say in which lines to count; word it like "for each row, the number of stars"'
            )
        if _has_then(self.parts) and "each" not in self.pauses:
            raise unclear(f"what it asks for {_LAST_OR_ALL}")
        for part in self.parts:
            part.measure = self.measure
        self.waiting.clear()

    def read_choice(self, phrase: Phrase) -> None:
        kind, word = kind_in(phrase, self.board), " ".join(phrase.all("kind"))
        leads = "leads" in phrase
        if not self.is_in_front and not leads and self.following in ("lines", "every", "diagonal"):
            raise unclear(
                f'{word!r} may go with the line before it or the next; write "{word} cells of row 1"'
            )
        if self.is_in_front or (leads and self.following not in ("", "way", "reading-order")):
            self.choose_in_front(kind, word)
        else:
            self.choose_behind(kind, word)

    def choose_in_front(self, kind: Kind, word: str) -> None:
        self.forget_measure()
        if kind.holds_numbers(self.board):
            self.layer = kind.layer
            self.waiting.add("layer")
            return
        if "choice" in self.waiting and kind != self.only:
            raise refusal("it names two kinds of cell for the same line; keep one")
        self.only, self.only_word = kind, word
        self.waiting.add("choice")

    def choose_behind(self, kind: Kind, word: str) -> None:
        count = [*(part.only is None for part in reversed(self.parts)), False].index(False)
        if not count and self.parts[-1].only == kind:
            return  # as in "dead (unshaded) cells only"
        if not count:
            raise refusal(f"{word!r} comes after another choice of cells for the same line; keep one")
        parts = self.parts[-count:]
        set_off = self.pauses & {"comma", "stop", "each"} or ("open" in self.pauses and not _has_then(parts))
        if len(parts) > 1 and not set_off:
            raise unclear(f"{word!r} {_LAST_OR_ALL}")
        for part in parts:
            if kind.holds_numbers(self.board):
                part.layer = kind.layer
            else:
                part.only = kind

    def read_way(self, phrase: Phrase) -> None:
        way, noun = phrase.get("way"), phrase.get("noun")
        if self.is_in_front and not noun:
            self.ways.append(way)
            self.waiting.add("way")
            return
        if not self.parts:
            raise refusal(f'it does not say which {noun}; word it like "{noun} 3"')
        last = self.parts[-1]
        if last.noun in ("box", "grid") and way in _USUAL_WAYS and not noun:
            return
        # "Row 1 and column 1, left to right and top to bottom" gives each noun its own way.
        suited = [part for part in self.parts if part.suits(way) and noun in ("", part.noun)]
        fitting = [part for part in suited if not part.way]
        if not fitting:
            if not any(part.way == way for part in suited) and not self.order(last, way):
                raise refusal(f"a {noun or last.noun} cannot be read {way} here")
            return
        if "each" not in self.pauses and not noun:
            fitting = self.in_last_clause(fitting, way)
        for part in fitting:
            part.turn(way)

    def in_last_clause(self, fitting: list[Part], way: str) -> list[Part]:
        clause = max((n for n, part in enumerate(self.parts) if part.after_then), default=0)
        earlier = [part for part in fitting if any(part is other for other in self.parts[:clause])]
        fitting = fitting[len(earlier) :] or fitting
        doubtful = (len(fitting) > 1 and not self.pauses) or (earlier and self.pauses & {"comma", "stop"})
        if doubtful and way not in _USUAL_WAYS:
            raise unclear(f"reading {way} {_LAST_OR_ALL}")
        return fitting


def _has_then(parts: list[Part]) -> bool:
    return any(part.after_then for part in parts[1:])
