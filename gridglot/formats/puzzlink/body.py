"""The clues in an address. Each genre packs them in one or two of these ways, cell by cell in reading order."""

from collections.abc import Callable
from string import ascii_lowercase, ascii_uppercase, digits
from typing import TypeVar

from gridglot.formats.puzzlink.address import cut_off, damaged
from gridglot.schema import GridglotError
from gridglot.schema.cells import Offset

UNKNOWN = -1  # a question mark in place of a number

Clue = TypeVar("Clue")

_BASE_36 = digits + ascii_lowercase
_HEX = _BASE_36[:16]
# By its sign, how many hexadecimal figures a large number has.
_LONG_NUMBERS = {"-": 2, "+": 3}
_ARROWS: tuple[Offset | None, ...] = (None, (-1, 0), (1, 0), (0, -1), (0, 1))
# Tapa clues of several numbers: the first code, how many numbers, and the base in which they are packed.
_TAPA_CODES = ((360, 2, 6), (396, 3, 4), (460, 4, 2))
_KAKURO_SUMS = _BASE_36[:20] + ascii_uppercase


def _figures(number: int, count: int, base: int) -> list[int]:
    return [number // base**power % base for power in reversed(range(count))]


class Body:
    """Each method reads on from where the last one stopped, and gives its clues by their position."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    @property
    def is_read(self) -> bool:
        return self._at == len(self._text)

    def finish(self) -> None:
        if not self.is_read:
            raise damaged("it goes on after the last cell")

    def _next(self) -> str:
        if self.is_read:
            raise cut_off()
        self._at += 1
        return self._text[self._at - 1]

    def _stray(self) -> GridglotError:
        return damaged(f"{self._text[self._at - 1]!r}, sign {self._at} of its clues, has no meaning there")

    def _value(self, sign: str, alphabet: str) -> int:
        if sign not in alphabet:
            raise self._stray()
        return alphabet.index(sign)

    def _hex(self, length: int) -> int:
        number = 0
        for _ in range(length):
            number = 16 * number + self._value(self._next(), _HEX)
        return number

    def _sparse(self, count: int, first_gap: str, clue: Callable[[str], Clue]) -> dict[int, Clue]:
        """The letters from `first_gap` on stand for one empty place, two, and so on."""
        gaps = ascii_lowercase[ascii_lowercase.index(first_gap) :]
        found, place = {}, 0
        while place < count:
            if (sign := self._next()) in gaps:
                place += gaps.index(sign)
            else:
                found[place] = clue(sign)
            place += 1
        if place > count:
            raise damaged("it has more cells than its grid")
        return found

    def _packed(self, count: int, each: int, base: int) -> dict[int, int]:
        """Each sign holds several small values, of which 0 is no clue."""
        values: list[int] = []
        while len(values) < count:
            values += _figures(self._value(self._next(), _BASE_36[: base**each]), each, base)
        return {place: value for place, value in enumerate(values[:count]) if value}

    def flags(self, count: int) -> list[int]:
        return list(self._packed(count, 5, 2))

    def circles(self, count: int) -> dict[int, bool]:
        """True is black."""
        return {place: value == 2 for place, value in self._packed(count, 3, 3).items()}

    def numbers(self, count: int) -> dict[int, int]:
        return self._sparse(count, "g", self._number)

    def _number(self, sign: str) -> int:
        if sign == ".":
            return UNKNOWN
        return self._hex(_LONG_NUMBERS[sign]) if sign in _LONG_NUMBERS else self._value(sign, _HEX)

    def numbers_to_four(self, count: int) -> dict[int, int]:
        """One sign holds a number and up to two empty cells after it."""
        found, place = {}, 0
        while place < count:
            if (sign := self._next()) == ".":
                found[place] = UNKNOWN
            elif "g" <= sign <= "z":
                place += ord(sign) - ord("g")
            else:
                gap, found[place] = divmod(self._value(sign, _HEX[:15]), 5)
                place += gap
            place += 1
        return found

    def arrows(self, count: int) -> dict[int, tuple[Offset | None, int]]:
        return self._sparse(count, "a", self._arrow)

    def _arrow(self, sign: str) -> tuple[Offset | None, int]:
        is_long, way = divmod(self._value(sign, digits), len(_ARROWS))
        if is_long:
            return _ARROWS[way], self._hex(2)
        figure = self._next()
        return _ARROWS[way], UNKNOWN if figure == "." else self._value(figure, _HEX)

    def tapa_clues(self, count: int) -> dict[int, list[int]]:
        return self._sparse(count, "g", self._tapa_clue)

    def _tapa_clue(self, sign: str) -> list[int]:
        if sign == "9":
            return [1, 1, 1, 1]
        if sign == "." or sign in digits:
            return [self._number(sign)]
        code = 36 * self._value(sign, _HEX) + self._value(self._next(), _BASE_36)
        for first, length, base in _TAPA_CODES:
            if first <= code < first + base**length:
                return [number or UNKNOWN for number in _figures(code - first, length, base)]
        raise self._stray()

    def kakuro_cells(self, count: int) -> dict[int, tuple[int, int]]:
        """The black cells, with their sums down and across."""
        return self._sparse(count, "k", self._kakuro_cell)

    def _kakuro_cell(self, sign: str) -> tuple[int, int]:
        return (0, 0) if sign == "." else (self._sum(sign), self.kakuro_sum())

    def kakuro_sum(self) -> int:
        """0 if none is given."""
        return self._sum(self._next())

    def _sum(self, sign: str) -> int:
        return 0 if sign == "-" else self._value(sign, _KAKURO_SUMS)

    def count_before_slash(self) -> int:
        figures, slash, _ = self._text.partition("/")
        if not slash:
            raise cut_off()
        if not (figures.isascii() and figures.isdigit() and len(figures) <= 2):
            raise damaged("it does not say how many stars there are")
        self._at = len(figures) + 1
        return int(figures)
