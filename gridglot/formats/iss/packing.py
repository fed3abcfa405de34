"""Sets, tables of pairs and state machines, as they are packed into one argument.

A symbol is a digit's place in the grid's digits, counted from 0. Functions raise ValueError for a damaged text.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from string import ascii_lowercase, ascii_uppercase, digits

_LETTERS = ascii_uppercase + ascii_lowercase + digits + "-_"
_LETTER_BITS = 6
_BITS_OF = {letter: f"{value:06b}" for value, letter in enumerate(_LETTERS)}
# A machine's header has its layout, then three sizes. The listed layout allows several steps for one symbol.
_LAYOUT_BITS, _SIZE_BITS = 2, 4
_LISTED, _MASKED = 0, 1


@dataclass
class Nfa:
    """A state machine that may be in several states at once."""

    starts: set[int] = field(default_factory=set)
    accepting: set[int] = field(default_factory=set)
    steps: dict[tuple[int, int], set[int]] = field(default_factory=dict)  # by state and symbol

    def add(self, state: int, symbol: int, target: int) -> None:
        self.steps.setdefault((state, symbol), set()).add(target)

    def after(self, states: frozenset[int], symbol: int) -> frozenset[int]:
        return frozenset().union(*(self.steps.get((state, symbol), ()) for state in states))


def _bits(text: str) -> list[str]:
    if not _BITS_OF.keys() >= set(text):
        raise ValueError("its table has a character that does not belong there")
    return [_BITS_OF[letter] for letter in text]


def unpack_set(text: str) -> set[int]:
    """Each letter holds six members, the lowest bit first."""
    flags = "".join(bits[::-1] for bits in _bits(text))
    return {number for number, flag in enumerate(flags) if flag == "1"}


def pack_set(numbers: Iterable[int]) -> str:
    mask = sum(1 << number for number in set(numbers))
    shifts = range(0, mask.bit_length(), _LETTER_BITS)
    return "".join(_LETTERS[(mask >> shift) % len(_LETTERS)] for shift in shifts)


class _BitStream:
    def __init__(self, text: str) -> None:
        bits = "".join(_bits(text))
        self.bits, self.at = bits[: len(bits) // 8 * 8], 0

    def has(self, width: int) -> bool:
        return self.at + width <= len(self.bits)

    def take(self, width: int) -> int:
        if not self.has(width):
            raise ValueError("its state machine is cut off")
        self.at += width
        return int(self.bits[self.at - width : self.at] or "0", 2)


def unpack_machine(text: str) -> Nfa:
    """The starting states come first, then the other accepting ones."""
    machine = Nfa()
    if not text:
        return machine
    stream = _BitStream(text)
    layout = stream.take(_LAYOUT_BITS)
    if layout not in (_LISTED, _MASKED):
        raise ValueError("its state machine has a layout that is not known")
    state_bits, symbols = stream.take(_SIZE_BITS) + 1, stream.take(_SIZE_BITS) + 1
    starts, others = stream.take(state_bits), stream.take(state_bits)
    accepting_starts = stream.take(starts)
    machine.starts = set(range(starts))
    machine.accepting = {
        *range(starts, starts + others),
        *(s for s in range(starts) if accepting_starts >> s & 1),
    }
    head_bits = stream.take(_SIZE_BITS) if layout == _LISTED else symbols
    for state in count():
        if not head_bits or not stream.has(head_bits):
            break
        head = stream.take(head_bits)
        if layout == _LISTED:
            for _ in range(head):
                machine.add(state, stream.take((symbols - 1).bit_length()), stream.take(state_bits))
        else:
            for symbol in (symbol for symbol in range(symbols) if head >> symbol & 1):
                machine.add(state, symbol, stream.take(state_bits))
    return machine


def pack_machine(steps: dict[tuple[int, int], int], accepting: set[int], symbols: int) -> str:
    """A machine that starts in state 0, and has at most one step for each state and symbol."""
    states = {*accepting, *steps.values(), *(state for state, _ in steps)} - {0}
    order = [0, *sorted(states, key=lambda state: (state not in accepting, state))]
    number_of = {state: number for number, state in enumerate(order)}
    state_bits = max(1, len(states).bit_length())
    fields = [(_MASKED, _LAYOUT_BITS), (state_bits - 1, _SIZE_BITS), (symbols - 1, _SIZE_BITS)]
    fields += [(1, state_bits), (len(accepting - {0}), state_bits), (int(0 in accepting), 1)]
    for state in order:
        taken = [symbol for symbol in range(symbols) if (state, symbol) in steps]
        fields.append((sum(1 << symbol for symbol in taken), symbols))
        fields += [(number_of[steps[state, symbol]], state_bits) for symbol in taken]
    bits = "".join(f"{value:0{width}b}" for value, width in fields)
    bits += "0" * (-len(bits) % 8)
    letters = (
        bits[at : at + _LETTER_BITS].ljust(_LETTER_BITS, "0") for at in range(0, len(bits), _LETTER_BITS)
    )
    return "".join(_LETTERS[int(letter, 2)] for letter in letters)
