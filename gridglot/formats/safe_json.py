"""JSON from strangers, and JSON for links.

Valid JSON is parsed once, by pydantic-core. Anything else is read again, to allow comments or to name the line
of a fault. The json5 package would do that, but it is far too slow for input of the size that we allow.
"""

import json
import math
import re
from typing import Any

from pydantic_core import from_json, to_json

from gridglot.formats.text_files import paired
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_DECODED, MAX_DEPTH, MAX_SHAPES, over_limit

_MAX_CONTAINERS = 10 * MAX_SHAPES  # a few megabytes of "[]," would otherwise fill the memory
_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))

# These patterns are compiled on first use, since most runs never need them.
_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"?'
_COMMENT = rf"{_STRING}|(//[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)|[\xa0\u200b\ufeff])"
_TRAILING_COMMA = rf"{_STRING}|[\[{{,]\s*+,|(,)(?=\s*+[\]}}])"
_TOKEN = rf"({_STRING})(\s*+:)?|[{{}}]|(NaN|-?Infinity|-?\d[\d.eE+-]*+)"


def parse_json(text: str, what: str = "the JSON") -> Any:
    """Parsed JSON within the limits, with no NaN, infinity or half of a surrogate pair in it.

    Comments, trailing commas and a byte order mark are allowed. A key with two different values is not.
    """
    if len(text) > MAX_DECODED:
        raise over_limit(what, MAX_DECODED, "characters")
    if len(text) > _MAX_CONTAINERS and text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise over_limit(what, _MAX_CONTAINERS, "lists and objects")
    try:
        data = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        return _parse_slowly(text, what)
    # Written again, a repeated key shows as a missing colon, and a number like 1e999 as Infinity.
    again = to_json(data)
    if again.count(b":") != text.count(":") or b"Infinity" in again or "\\u003" in text:
        return _parse_slowly(text, what)
    _check_depth(again, what)
    return data


def compact_json(data: Any) -> str:
    """ASCII only, which every app's decoder takes."""
    return to_json(data, ensure_ascii=True, inf_nan_mode="null").decode()


def _check_depth(valid_json: bytes, what: str) -> None:
    unescaped = valid_json.replace(b"\\\\", b"").replace(b'\\"', b"")
    skeleton = unescaped.translate(_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(skeleton.split(b'"')[::2])
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")  # the innermost level
        if not brackets:
            return
    raise _too_deep(what)


def _too_deep(what: str) -> GridglotError:
    return over_limit(f"the nesting of {what}", MAX_DEPTH, "levels")


class _BadValueError(ValueError):
    """A fault that the json module reports without a place."""


def _parse_slowly(text: str, what: str) -> Any:
    try:
        try:
            data = _DECODER.decode(text)
        except json.JSONDecodeError:
            text = re.sub(_TRAILING_COMMA, _blanked, re.sub(_COMMENT, _blanked, text))
            data = _DECODER.decode(text)
        again = json.dumps(data, ensure_ascii=False)
    except RecursionError:
        raise _too_deep(what) from None
    except json.JSONDecodeError as error:
        raise GridglotError(f"{what} {_syntax_fault(error)}") from None
    except ValueError:
        raise GridglotError(f"{what} {_value_fault(text)}") from None
    whole = paired(again)
    _check_depth(whole.encode(), what)
    return data if whole == again else json.loads(whole)


def _blanked(match: re.Match[str]) -> str:
    """Spaces in place of the first group, so that lines and columns stay."""
    return re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0]


def _finite(spelling: str) -> float:
    if not math.isfinite(number := float(spelling)):
        raise _BadValueError
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs) and any(members[key] != value for key, value in pairs):
        raise _BadValueError
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite, strict=False
)


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not error.doc.strip():
        return "is empty"
    if not rest or error.msg.startswith("Unterminated"):
        return f"is cut off: it ends unfinished after line {error.lineno}; copy all of it again"
    if rest[0] in "'‘’“”„":
        problem = 'JSON needs straight double quotes (")'
    elif error.msg == "Extra data":
        problem = "more follows its end; give one document at a time"
    else:
        problem = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return f"cannot be read at line {error.lineno}, column {error.colno} ({excerpt(rest, 20)}): {problem}"


def _value_fault(text: str) -> str:
    """Where the first repeated key or unusable number is."""
    objects: list[set[str]] = [set()]
    for token in re.finditer(_TOKEN, text):
        problem = ""
        if token[0] == "{":
            objects.append(set())
        elif token[0] == "}" and len(objects) > 1:
            objects.pop()
        elif token[2]:
            if token[1] in objects[-1]:
                problem = f"the key {excerpt(token[1])} comes twice; keep one of them"
            objects[-1].add(token[1])
        elif token[3] and not _is_usable(token[3]):
            problem = f"{excerpt(token[3], 20)} is not a usable number; write an ordinary one"
        if problem:
            line = text.count("\n", 0, token.start()) + 1
            return f"cannot be read at line {line}: {problem}"
    return "cannot be read: a key comes twice; keep one of them"


def _is_usable(number: str) -> bool:
    try:
        _DECODER.decode(number)
    except ValueError:
        return False
    return True
