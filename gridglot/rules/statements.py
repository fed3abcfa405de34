"""The statements that several rules can make, so that two puzzles compare equal however they are written."""

import json
from collections.abc import Hashable, Iterable
from itertools import pairwise

from gridglot.rules.checks import is_loop
from gridglot.schema import Cell, Cells, Rule


def distinct(cells: Iterable[Cell]) -> Hashable:
    return "distinct", frozenset(cells)


def total(cells: Iterable[Cell], value: int) -> Hashable:
    return "sum", value, *sorted(cells)


def rises(smaller: Cell, larger: Cell, by_at_least: int = 1) -> Hashable:
    return "rises", by_at_least, smaller, larger


def equal(groups: Iterable[Cells]) -> list[Hashable]:
    return [("equal", min(group), cell) for group in groups for cell in group if cell != min(group)]


def in_any_order(rule: Rule) -> Hashable:
    """A rule's kind and parameters, without the order of its `cells`."""
    fields = rule.parameters()
    return rule.kind, json.dumps(fields | {"cells": sorted(fields["cells"])}, sort_keys=True, default=str)


def either_way(path: Cells) -> Hashable:
    """A path without its direction. A loop has no start either, so it is known by its steps."""
    return frozenset(map(frozenset, pairwise(path))) if is_loop(path) else min(path, path[::-1])
