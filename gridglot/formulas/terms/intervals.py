"""The meaning of each kind of term: from the least and most that its parts can be, to its own.

Where every part is known, so is the term. A truth is (0, 0), (1, 1), or (0, 1) while it is open.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from gridglot.formulas.terms.nodes import Interval

FALSE, TRUE, OPEN = (0, 0), (1, 1), (0, 1)

Parts = Sequence[Interval]


def _linear(parts: Parts, data: tuple[tuple[int, ...], int]) -> Interval:
    factors, low = data
    high = low
    for factor, (least, most) in zip(factors, parts, strict=True):
        low += factor * (least if factor > 0 else most)
        high += factor * (most if factor > 0 else least)
    return low, high


def _times(parts: Parts, data: None) -> Interval:
    products = [x * y for x in parts[0] for y in parts[1]]
    return min(products), max(products)


def _quotient(parts: Parts, data: None) -> Interval:
    low, high = parts[1]
    divisors = [y for y in (low, -1, 0, 1, high) if low <= y <= high]
    quotients = [x // y if y else 0 for x in parts[0] for y in divisors]
    return min(quotients), max(quotients)


def _remainder(parts: Parts, data: None) -> Interval:
    (least, most), (low, high) = parts
    if low == high and low and least // low == most // low:
        return least % low, most % low
    return min(0, low + 1), max(0, high - 1)


def _abs(parts: Parts, data: None) -> Interval:
    low, high = parts[0]
    return max(0, low, -high), max(-low, high)


def _select(parts: Parts, data: None) -> Interval:
    count = len(parts) // 2
    possible = [parts[-1]]
    for test, result in zip(parts[:count], parts[count:], strict=False):
        if test[0]:
            return result
        if test[1]:
            possible.append(result)
    return min([low for low, _ in possible]), max([high for _, high in possible])


def _least(parts: Parts, data: None) -> Interval:
    return min([low for low, _ in parts]), min([high for _, high in parts])


def _most(parts: Parts, data: None) -> Interval:
    return max([low for low, _ in parts]), max([high for _, high in parts])


def _zero(parts: Parts, data: None) -> Interval:
    low, high = parts[0]
    if low > 0 or high < 0:
        return FALSE
    return TRUE if low == high else OPEN


def _among(parts: Parts, numbers: frozenset[int]) -> Interval:
    low, high = parts[0]
    if low == high:
        return TRUE if low in numbers else FALSE
    inside = sum([low <= number <= high for number in numbers])
    if inside > high - low:
        return TRUE
    return OPEN if inside else FALSE


def _distinct(parts: Parts, data: None) -> Interval:
    count = len(parts) // 2
    items = list(zip(parts[:count], parts[count:], strict=True))
    known = [low for (low, high), counts in items if low == high and counts[0]]
    if len(set(known)) < len(known):
        return FALSE
    possible = sorted([number for number, counts in items if counts[1]])
    return TRUE if all(one[1] < other[0] for one, other in pairwise(possible)) else OPEN


def _same(parts: Parts, data: None) -> Interval:
    count = len(parts) // 2
    items = list(zip(parts[:count], parts[count:], strict=True))
    sure = [number for number, counts in items if counts[0]]
    if sure and _most(sure, None)[0] > _least(sure, None)[1]:
        return FALSE
    possible = [number for number, counts in items if counts[1]]
    return TRUE if len(possible) < 2 or _least(possible, None)[0] == _most(possible, None)[1] else OPEN


def _consecutive(parts: Parts, data: None) -> Interval:
    known = [low for low, high in parts if low == high]
    if len(set(known)) < len(known) or _most(parts, None)[0] - _least(parts, None)[1] >= len(parts):
        return FALSE
    return TRUE if len(known) == len(parts) else OPEN


MEANINGS: dict[str, Callable[[Parts, Any], Interval]] = {
    "value": lambda parts, data: parts[0],
    "linear": _linear,
    "times": _times,
    "quotient": _quotient,
    "remainder": _remainder,
    "abs": _abs,
    "min": _least,
    "max": _most,
    "select": _select,
    "not": lambda parts, data: (1 - parts[0][1], 1 - parts[0][0]),
    "and": lambda parts, data: min(parts),
    "or": lambda parts, data: max(parts),
    "zero": _zero,
    "nonpositive": lambda parts, data: TRUE if parts[0][1] <= 0 else FALSE if parts[0][0] > 0 else OPEN,
    "among": _among,
    "distinct": _distinct,
    "same": _same,
    "consecutive": _consecutive,
}
