"""The notation of a grammar: text to productions, and a production's pattern to a tree.

    <place>
        on|in mark=<mark> [again {twice}]    # on a red line

A name in angle brackets heads its productions, and may be given more of them later. A production is a
pattern, which may go on over lines that are indented further, then `#` and an example that it must match.

| Pattern | Matches |
|---|---|
| `word`, `<name>` | a token with that symbol; any production of that name |
| `a|b`, `(a b | c)` | either |
| `[a b]`, `a*`, `a+` | it or nothing; any number of it; at least one |
| `^flag`, `!flag` | nothing, where a word with that flag came just before, or did not |
| `{role}`, `{role=value}` | nothing, and gives the role that value, or True |
| `role=a`, `role=<name>` | the same as without, and gives the role the token's value or the production's roles |

A production must match at least one token, and must not start with its own name.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_PIECE = re.compile(r"\{[^}]*\}|(?:[a-z-]+=)?(?:<[\w-]+>|[^\s()\[\]|*+{]+)|\s\|\s|\S")
_CLOSERS = {"(": ")", "[": "]"}


class Production(NamedTuple):
    name: str
    pattern: str
    example: str


class PatternNode(NamedTuple):
    kind: str  # symbol, name, flag, no-flag, role, sequence, choice, optional or repeat
    content: Any
    role: str = ""


def productions(source: str) -> Iterator[Production]:
    name = pattern = ""
    for line in source.split("\n"):
        if line.startswith("<"):
            name = line.strip()
        elif line.startswith(" "):
            part, ended, example = line.partition(" # ")
            pattern += part
            if ended:
                yield Production(name, pattern.strip(), example)
                pattern = ""
        if pattern and not line.startswith(" "):
            raise ValueError(f"the production {pattern.strip()!r} has no example")


def parse_pattern(pattern: str) -> PatternNode:
    pieces = [*_PIECE.findall(pattern), ""][::-1]
    return _choice(pieces, "")


def _choice(pieces: list[str], closer: str) -> PatternNode:
    options: list[list[PatternNode]] = [[]]
    while pieces[-1] != closer:
        if pieces[-1].strip() == "|":
            pieces.pop()
            options.append([])
        else:
            options[-1].append(_item(pieces))
    pieces.pop()
    nodes = [option[0] if len(option) == 1 else PatternNode("sequence", option) for option in options]
    return nodes[0] if len(nodes) == 1 else PatternNode("choice", nodes)


def _item(pieces: list[str]) -> PatternNode:
    """A bar with no spaces round it binds tightest, so a role before `a|b` takes either."""
    node = _atom(pieces)
    if pieces[-1] == "|":
        options = [node]
        while pieces[-1] == "|":
            pieces.pop()
            options.append(_atom(pieces)._replace(role=node.role))
        node = PatternNode("choice", options)
    if pieces[-1] in ("*", "+"):
        repeat = PatternNode("repeat", node)
        node = repeat if pieces.pop() == "*" else PatternNode("sequence", [node, repeat])
    return node


def _atom(pieces: list[str]) -> PatternNode:
    piece = pieces.pop()
    if piece in ("", ")", "]"):
        raise ValueError("a pattern's brackets do not match")
    if piece in _CLOSERS:
        inner = _choice(pieces, _CLOSERS[piece])
        return inner if piece == "(" else PatternNode("optional", inner)
    if piece[0] == "{":
        role, _, value = piece[1:-1].partition("=")
        return PatternNode("role", int(value) if value.isdigit() else value or True, role)
    if piece[0] in "^!":
        return PatternNode("flag" if piece[0] == "^" else "no-flag", piece[1:])
    role, _, target = piece.rpartition("=")
    return PatternNode("name" if target[0] == "<" else "symbol", target, role)
