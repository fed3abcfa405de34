"""The document that SudokuPad loads. Points and cells are [row, column] from 0."""

import html
import re
from typing import Any, TypedDict, cast

from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import check_shape_count, check_size

# A cell, cage, line, arrow or shape. Its keys are open: the app makes unknown ones SVG attributes.
Part = dict[str, Any]

SudokuPadDocument = TypedDict(
    "SudokuPadDocument",
    {
        "id": str,
        "cells": list[list[Part]],
        "regions": list[list[list[int]]],
        "cages": list[Part],
        "lines": list[Part],
        "arrows": list[Part],
        "underlays": list[Part],
        "overlays": list[Part],
        "metadata": dict[str, Any],
        "metaData": dict[str, Any],
        "foglight": list[list[int]],
        "triggereffect": list[Part],
        "global": list[str],
        "settings": dict[str, Any],
    },
    total=False,
)

_PART_LISTS = ("cages", "lines", "arrows", "underlays", "overlays", "triggereffect")
_KINDS: dict[str, type] = {
    **dict.fromkeys((*_PART_LISTS, "regions", "foglight", "global"), list),
    **dict.fromkeys(("metadata", "metaData", "settings"), dict),
}
_TAG = re.compile(r"</?[a-zA-Z]\w{0,9} ?/?>")
_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)


def malformed(problem: str) -> GridglotError:
    return GridglotError(f"the SudokuPad puzzle is malformed: {problem}; export it again")


def checked(data: Any) -> SudokuPadDocument:
    """Parsed JSON as a document whose lists are lists, within the limits, and without null members."""
    rows = data.get("cells") if isinstance(data, dict) else None
    if not (isinstance(rows, list) and all(isinstance(row, list) for row in rows) and any(rows)):
        raise malformed('it needs "cells", a list of rows of cells')
    check_size(len(rows), max(map(len, rows)))
    document = {key: value for key, value in data.items() if value is not None}
    for key, kind in _KINDS.items():
        if key in document and not isinstance(document[key], kind):
            raise malformed(f'"{key}" should be {"a list" if kind is list else "an object"}')
    count = sum(len(region) for region in document.get("regions", ()) if isinstance(region, list))
    for key in _PART_LISTS:
        if key in document:
            document[key] = parts = [part for part in document[key] if part is not None]
            for part in parts:
                if not isinstance(part, dict):
                    raise malformed(f'each entry of "{key}" should be an object')
                steps = part.get("wayPoints") or part.get("cells")
                count += len(steps) if isinstance(steps, list) else 1
    check_shape_count(count)
    return cast(SudokuPadDocument, document)


def metadata_of(document: SudokuPadDocument) -> dict[str, Any]:
    """The metadata from all its carriers. Cages without cells hold `name: text`, and count least."""
    found: dict[str, Any] = {}
    for cage in document.get("cages", ()):
        if not cage.get("cells") and isinstance(value := cage.get("value"), str):
            name, _, text = value.partition(":")
            if name == "rules" and text.strip():
                found.setdefault(name, []).append(without_markup(text.lstrip()))
            elif name and text.strip():
                found[name] = text.lstrip()
    return found | document.get("metaData", {}) | document.get("metadata", {})


def without_markup(text: str) -> str:
    """What the app shows of a text that it reads as HTML."""
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
