"""The list of rules and its page, generated from the rule classes."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from textwrap import dedent
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import Field, JsonValue
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from gridglot.schema import REGISTRY, Cell, Rule
from gridglot.schema.base import Model
from gridglot.schema.built_in import is_built_in
from gridglot.schema.mark_facts import MarkFacts
from gridglot.schema.rule import missing_sentence
from gridglot.schema.solution import Layer

_TYPE_NAMES = {
    Cell: "cell",
    int: "integer",
    float: "number",
    bool: "boolean",
    str: "text",
    NoneType: "null",
    MarkFacts: "mark",
}
_INTRODUCTION = """\
# Rules

Each rule is an object in a puzzle's `rules` list, such as `{"kind": "thermo", "cells": ["R1C1", "R1C2"]}`.
A field with no default is required, and `{name}` in a sentence stands for that field's value.
A rule reads the digits of an answer unless its row names other layers. Its class is in `gridglot.rules`.

The table's formula says what the rule means, as a worked example of the [language](formulas.md). Its names are the
rule's fields, unless a note says more. The solver searches by it, and under a [value modifier](values.md) it is what
is checked. A rule marked "digits" ignores such a modifier.

This page is generated from the rule classes, as is the output of `gridglot rules`. To renew it, run
`python -m tests.rules.test_catalogue`.
"""


class RuleField(Model):
    name: str
    type: str
    required: bool
    default: JsonValue = None

    def __str__(self) -> str:
        return f"{self.name}: {self.type}" + ("" if self.required else f" = {json.dumps(self.default)}")


class RuleInfo(Model):
    """One kind of rule."""

    kind: str
    title: str
    family: str = Field(description='The group that it is listed in; "plugins" if it is not built in.')
    sentence: str = Field(description="What it says with its defaults. {name} stands for a field's value.")
    note: str
    layers: tuple[Layer, ...]
    fields: tuple[RuleField, ...]
    mark: str | None = Field(description="The kind of mark that carries it.")
    formula: str = Field(default="", description="What it means, in the formula language.")
    formula_note: str = Field(
        default="", description="What the formula's names stand for, beside its fields."
    )
    uses_values: bool = Field(
        default=True, description="Whether it follows a value modifier unless left out."
    )

    def __str__(self) -> str:
        return f"{self.kind}: {self.sentence}"


def registered_rules() -> list[RuleInfo]:
    """Every registered kind of rule, family by family."""
    return sorted(map(_info, REGISTRY.values()), key=lambda info: (info.family == "plugins", info.family))


def catalogue_markdown(rules: list[RuleInfo]) -> str:
    """The rules page for these rules."""
    lines = [_INTRODUCTION]
    for family, members in groupby(rules, lambda info: info.family):
        lines += [
            f"## {family.capitalize()}\n",
            "| kind | says | formula | mark | fields |",
            "|---|---|---|---|---|",
        ]
        lines += [
            "| " + " | ".join(text.replace("|", r"\|") for text in _row(info)) + " |" for info in members
        ]
        lines.append("")
    return "\n".join(lines)


def _row(info: RuleInfo) -> Iterator[str]:
    layers = "" if info.layers == ("digits",) else f"Layers: {', '.join(info.layers) or 'none'}."
    yield f"`{info.kind}`"
    yield " ".join(filter(None, (info.sentence, info.note, layers)))
    if info.formula:
        on_digits = "digits" in info.layers and not info.uses_values
        code = f"`{' '.join(info.formula.split())}`".replace("( ", "(").replace(" )", ")")
        yield " ".join(filter(None, (code, info.formula_note, "(digits)" if on_digits else "")))
    else:
        yield ""
    yield info.mark or ""
    yield "<br>".join(f"`{field}`" for field in info.fields)


def _info(rule: type[Rule]) -> RuleInfo:
    fields = {name: info for name, info in rule.model_fields.items() if name not in Rule.model_fields}
    formula = getattr(rule, "formula", "") if is_built_in(rule) else ""
    return RuleInfo(
        kind=rule.model_fields["kind"].default,
        title=rule.title,
        family=_family(rule),
        sentence=_sentence(rule, fields),
        note=" ".join((rule.__doc__ or "").split()),
        layers=rule.reads,
        fields=tuple(_field(name, info) for name, info in fields.items()),
        mark=rule.mark,
        formula=dedent(formula).strip(),
        formula_note=(rule.formula_names.__doc__ or "") if formula else "",
        uses_values=rule.uses_values and "digits" in rule.reads,
    )


def _family(rule: type[Rule]) -> str:
    """A built-in rule's family is its module or folder in this package."""
    if is_built_in(rule):
        return rule.__module__.split(".")[2].replace("_", " ")
    return "plugins"


def _sentence(rule: type[Rule], fields: dict[str, FieldInfo]) -> str:
    """What a rule describes itself as when its required fields hold their own names."""
    gaps: dict[str, Any] = {name: f"{{{name}}}" for name, info in fields.items() if info.is_required()}
    defaults = rule.model_construct(**gaps).__dict__
    fitting = (
        w for w in rule.wordings if all(name in gaps or defaults[name] == v for name, v in w.fixed.items())
    )
    wording = next(fitting, None)
    some_cell = {name: Cell(1, 1) for name in gaps if fields[name].annotation is Cell}
    for values in (gaps, gaps | some_cell):
        with suppress(Exception):  # its own `describe` may need real values
            return rule.model_construct(**values | (wording.fixed if wording else {})).describe()
    return wording.template if wording else missing_sentence(rule)


def _field(name: str, info: FieldInfo) -> RuleField:
    required = info.is_required()
    default = None if required else info.get_default(call_default_factory=True, validated_data={})
    return RuleField(
        name=name,
        type=_type_name(info.annotation),
        required=required,
        default=to_jsonable_python(default, fallback=str),
    )


def _type_name(annotation: Any) -> str:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _type_name(inner[0])
    if origin is Literal:
        return " or ".join(json.dumps(choice, default=str) for choice in inner)
    if origin in (Union, UnionType):
        return " or ".join(map(_type_name, inner))
    if origin is tuple and inner[-1] is not Ellipsis:
        return f"[{', '.join(map(_type_name, inner))}]"
    if origin is dict:
        return f"{{{_type_name(inner[0])}: {_type_name(inner[1])}}}"
    if origin in (tuple, list, set, frozenset):
        return f"[{_type_name(inner[0])}, ...]"
    return _TYPE_NAMES.get(annotation) or str(getattr(annotation, "__name__", annotation))
