"""For each kind of rule, small puzzles with a full answer that passes and one that breaks that rule alone.

examples.jsonl has one a line. `rule` and each of `with` are in their JSON form, and `passes` and `breaks` are
solutions whose rows are separated by spaces. `houses` is rows, columns and the usual boxes unless it is given.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import gridglot.rules  # noqa: F401
from gridglot.schema import Cell, Grid, Puzzle, Rule, Solution
from gridglot.schema.cells import parse_cell
from gridglot.schema.grid import default_boxes
from gridglot.schema.rule import rule_from_data


@dataclass(frozen=True)
class Example:
    name: str
    grid: Grid
    rule: Rule
    companions: tuple[Rule, ...]
    givens: dict[Cell, int]
    passes: Solution
    breaks: Solution

    @property
    def puzzle(self):
        return Puzzle(grid=self.grid, givens=self.givens, rules=(*self.companions, self.rule))


def houses(size, kinds=("rows", "columns", "boxes")):
    return [
        rule_from_data({"kind": kind, **({"boxes": default_boxes(size)} if kind == "boxes" else {})})
        for kind in kinds
    ]


def answer(**layers):
    """`answer(digits="12 21", loop="R1C1 R1C2 R2C2 R2C1")`"""
    return Solution(**{layer: text.split() for layer, text in layers.items()})


def _example(entry, name):
    size = entry["size"]
    return Example(
        name=name,
        grid=Grid(rows=size, cols=size, digits=entry.get("digits", ())),
        rule=rule_from_data(entry["rule"]),
        companions=(
            *houses(size, entry.get("houses", ("rows", "columns", "boxes"))),
            *map(rule_from_data, entry.get("with", ())),
        ),
        givens={parse_cell(cell): digit for cell, digit in entry.get("givens", {}).items()},
        passes=answer(**entry["passes"]),
        breaks=answer(**entry["breaks"]),
    )


def _read():
    examples = {}
    for entry in map(json.loads, Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()):
        kind = entry["rule"]["kind"]
        alike = examples.setdefault(kind, [])
        alike.append(_example(entry, f"{kind}-{len(alike) + 1}"))
    return examples


EXAMPLES: dict[str, list[Example]] = _read()
ALL_EXAMPLES = [example for examples in EXAMPLES.values() for example in examples]
