"""The few words that name a clue on the command line, such as "killer R1C1 R1C2 total=10"."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, get_origin

from pydantic import ValidationError

from gridglot.schema import Cell, Cells, GridglotError, Rule
from gridglot.schema.cells import parse_cell
from gridglot.schema.errors import excerpt, first_fault
from gridglot.schema.rule import REGISTRY, cell_depth

_CELL = re.compile(r"r-?[0-9]{1,4}c-?[0-9]{1,4}", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,]+")


@dataclass(frozen=True)
class ClueName:
    """Which clue is meant. Either part may be left out."""

    kind: str
    cells: Cells
    text: str


def clue_name(text: str) -> ClueName:
    words = _SEPARATORS.split(text.strip())
    kinds = [word.lower() for word in words if not _CELL.fullmatch(word)]
    if len(kinds) > 1 or not text.strip():
        raise GridglotError(
            f'{excerpt(text)!r} names no clue; give its kind, a cell or both, as in "thermo R1C1"'
        )
    cells = tuple(parse_cell(word) for word in words if _CELL.fullmatch(word))
    return ClueName("".join(kinds), cells, excerpt(text))


def clue_move(text: str) -> tuple[ClueName, Cell]:
    """The clue, and where its first named cell goes."""
    *start, end = re.split(r"(?<!\S)to(?!\S)", text, flags=re.IGNORECASE)
    if len(start) == 1 and _CELL.fullmatch(end.strip()) and (name := clue_name(start[0])).cells:
        return name, parse_cell(end)
    raise GridglotError(
        f'{excerpt(text)!r} is no move; name a cell of the clue and where it goes, as in "thermo R1C1 to R2C1"'
    )


def new_rule(text: str) -> Rule:
    """From a kind, its cells, and any other fields as name=value."""
    kind, *words = text.split() or [""]
    rule_class = _rule_class(kind.lower())
    fields: dict[str, Any] = {}
    cells: list[str] = []
    for word in words:
        name, is_field, value = word.partition("=")
        if is_field:
            fields[name] = _field_value(rule_class, name, value)
        else:
            cells += filter(None, word.split(","))
    if stray := [word for word in cells if not _CELL.fullmatch(word)]:
        raise _refusal(text, kind, f"{excerpt(stray[0])!r} is neither a cell nor name=value")
    open_fields = [(name, depth) for name, depth in _cell_fields(rule_class) if name not in fields]
    for name, depth in open_fields:
        if cells:
            # An arrow's bulb is its first cell: only the last field takes more than one.
            count = len(cells) if depth and name == open_fields[-1][0] else 1
            fields[name], cells = cells[:count] if depth else cells[0], cells[count:]
    if cells:
        raise _refusal(text, kind, f"it has no use for the cell {cells[0]}")
    try:
        return rule_class.model_validate(fields)
    except ValidationError as error:
        raise _refusal(text, kind, first_fault(error)) from None


def _rule_class(kind: str) -> type[Rule]:
    if kind in REGISTRY:
        return REGISTRY[kind]
    near = get_close_matches(kind[:40], REGISTRY, n=1)
    advice = f"did you mean {near[0]}?" if near else "`gridglot rules` lists the kinds"
    raise GridglotError(f"{excerpt(kind)!r} is no kind of rule; {advice}")


def _cell_fields(rule_class: type[Rule]) -> list[tuple[str, int]]:
    """The fields that hold a cell or a list of cells."""
    depths = {name: cell_depth(info.annotation) for name, info in rule_class.__pydantic_fields__.items()}
    return [(name, depth) for name, depth in depths.items() if name != "shapes" and depth in (0, 1)]


def _field_value(rule_class: type[Rule], name: str, value: str) -> Any:
    """Commas separate the items of a list, and slashes separate lists of cells."""
    info = rule_class.__pydantic_fields__.get(name)
    if info and cell_depth(info.annotation) == 2:
        return [group.split(",") for group in value.split("/")]
    items = [int(item) if re.fullmatch(r"-?[0-9]{1,10}", item) else item for item in value.split(",")]
    return items if "," in value or (info and get_origin(info.annotation) is tuple) else items[0]


def _refusal(text: str, kind: str, problem: str) -> GridglotError:
    return GridglotError(
        f"{excerpt(text)!r} cannot be added: {problem}; `gridglot rules {kind.lower()}` lists its fields"
    )
