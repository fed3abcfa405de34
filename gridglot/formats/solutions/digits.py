"""A table's entries to numbers: blanks, zeros, and the letters that stand for digits above 9."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from string import digits as numerals

from gridglot.formats.grids.runs import BLANKS
from gridglot.formats.grids.tables import Table
from gridglot.schema import Cell, GridglotError
from gridglot.schema.errors import excerpt
from gridglot.schema.limits import MAX_DIGIT

DigitRows = list[list[int | None]]

_NUMBER = re.compile(r"(-?[0-9]{1,5})(?:\.|[.,]0+)?(?:[eE]\+0+)?")  # spreadsheets write 5 as 5.0 or 5E+00
_FACE_VALUES = {sign: value for value, sign in enumerate(numerals + ascii_uppercase)}


def read_digits(
    table: Table,
    digits: Sequence[int],
    alphabet: str | None = None,
    givens: Mapping[Cell, int] | None = None,
) -> DigitRows:
    """`digits` are the puzzle's values, rising; `alphabet` has a sign for each. A 0 that is neither is blank."""
    entries = table.entries()
    if alphabet is None:
        signs = _implied_signs(table, {entry.upper() for entry in entries}, digits, givens or {})
    else:
        signs = parse_alphabet(alphabet, digits)
    values: dict[str, int | None] = {}
    for entry in sorted(entries):
        number = number_in(entry)
        if entry.upper() in signs:
            values[entry] = signs[entry.upper()]
        elif is_blank(entry) or entry in ("x", "X") or (number == 0 and 0 not in digits):
            values[entry] = None
        elif alphabet is not None:
            raise table.fault(
                entry, f"which is not in the alphabet {excerpt(alphabet)}; correct one of the two"
            )
        elif number is None:
            raise table.fault(entry, "which is no digit; write . for an empty cell, or give an alphabet")
        else:
            values[entry] = number
    return [[values[entry] for entry in row] for row in table.cells]


def is_blank(entry: str) -> bool:
    return entry.lower() in BLANKS


def number_in(entry: str) -> int | None:
    found = _NUMBER.fullmatch(entry)
    return int(found[1]) if found and abs(int(found[1])) <= MAX_DIGIT else None


def parse_alphabet(alphabet: str, digits: Sequence[int]) -> dict[str, int]:
    """Such as "123456789ABCDEFG", "A-P" or "0-9A-F": the signs for the digits, in order."""

    def spelled_out(span: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(span[1]), ord(span[2]) + 1)))

    signs = re.sub(r"([0-9A-Z])-([0-9A-Z])", spelled_out, re.sub(r"[\s,]", "", alphabet[:1000].upper()))
    if len(set(signs)) < len(signs):
        raise GridglotError(f"the alphabet {excerpt(alphabet)!r} has a sign twice; give each digit its own")
    if len(signs) != len(digits):
        raise GridglotError(
            f"the alphabet {excerpt(alphabet)!r} has {len(signs)} signs, but the puzzle has {len(digits)} digits;"
            " give one for each, lowest first, as in 1-9A-G"
        )
    return dict(zip(signs, digits, strict=True))


def _implied_signs(
    table: Table, entries: set[str], digits: Sequence[int], givens: Mapping[Cell, int]
) -> Mapping[str, int]:
    """What letters stand for, if the usual alphabets and the givens leave just one answer."""
    written = {entry for entry in entries if entry in _FACE_VALUES}
    letters = written.difference(numerals, "X" if len(digits) < 24 else "")
    if not letters or not digits:
        return {}
    if any(len(entry) > 1 and number_in(entry) is not None for entry in entries):
        return {}  # the large digits are written as numbers, so a letter is a slip
    usual = {
        "A is 10": {sign: value for sign, value in _FACE_VALUES.items() if value in digits},
        "A is the lowest digit": dict(zip(ascii_uppercase, digits, strict=False)),
        "0 is the lowest digit": dict(zip(_FACE_VALUES, digits, strict=False)) if "0" in written else {},
    }
    needed = letters | written.intersection("123456789")
    fitting = {name: signs for name, signs in usual.items() if signs.keys() >= needed}
    if not fitting:
        return max(usual.values(), key=lambda signs: len(needed & signs.keys())) if needed > letters else {}
    readings = {tuple(signs.get(sign) for sign in sorted(written)): name for name, signs in fitting.items()}
    if len(readings) == 1 and digits[-1] > 9:
        return next(iter(fitting.values()))
    on_givens = [(table.cells[row - 1][col - 1].upper(), digit) for (row, col), digit in givens.items()]
    agreeing = [
        name
        for name in readings.values()
        if {fitting[name][sign] == digit for sign, digit in on_givens if sign in fitting[name]} == {True}
    ]
    if len(agreeing) == 1:
        return fitting[agreeing[0]]
    choices = " or ".join(f"{_spelled(fitting[name])} if {name}" for name in readings.values())
    first = next(entry for row in table.cells for entry in row if entry.upper() in letters)
    raise table.fault(first, f"and the givens don't settle what it stands for; give the alphabet: {choices}")


def _spelled(signs: Mapping[str, int]) -> str:
    runs = ([sign for sign in signs if sign in kind] for kind in (numerals, ascii_uppercase))
    return "".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else "".join(run) for run in runs)
