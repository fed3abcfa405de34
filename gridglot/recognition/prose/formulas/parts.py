"""A formula, put together from the parts that productions give. english/relations.txt describes their notation."""

import re

from gridglot.parsing import Roles

_ROLE = re.compile(r"\$([a-z]+)")
_PLACEHOLDERS = {"to": "?", "it": "@", "list": "~"}


class UnclearError(Exception):
    """The sentence leaves open something that the formula needs."""


def built(roles: Roles, itself: str | None) -> str:
    """`itself` takes the cell itself into an `open` list, or out of it."""
    formula = _part(roles, itself)
    if any(sign in formula for sign in _PLACEHOLDERS.values()):
        raise UnclearError
    return " ".join(formula.split())


def _part(roles: Roles, itself: str | None) -> str:
    known = dict(roles)

    def text_of(name: str) -> str:
        value = known[name]
        if name == "group":
            return _digits(value)
        if name == "ratio":
            return _ratio(*value)
        if type(value) is tuple:
            return _part(value, itself)
        text = _ROLE.sub(lambda role: text_of(role[1]), str(value))
        if name == "open" and itself is None:
            raise UnclearError
        return f"({text} {itself})" if name == "open" and itself else text

    part = text_of("is")
    for role, sign in _PLACEHOLDERS.items():
        if role in known:
            part = part.replace(sign, text_of(role))
    return part


def _digits(text: str) -> str:
    """Such as "1, 2 or 3", "123" or "1-3"."""
    if ends := re.fullmatch(r"([0-9]) ?- ?([0-9])", text):
        return str(list(range(int(ends[1]), int(ends[2]) + 1)))
    if not re.fullmatch(r"(?:[1-9, /]|or|and)+", text):
        raise UnclearError
    return str(sorted(map(int, re.findall("[0-9]", text))))


def _ratio(first: int, second: int) -> str:
    if not first or not second:
        raise UnclearError
    return f"{max(first, second)} / {min(first, second)}"
