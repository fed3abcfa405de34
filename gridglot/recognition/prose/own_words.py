"""The sentences that rules write for themselves, read back word for word. A plugin's are among them."""

import re
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any, get_args, get_origin

from gridglot.recognition.claims import Claim, Meaning, Unmarked
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.selectors import Selector, kinds_for
from gridglot.schema import REGISTRY, Cell, Rule, Wording
from gridglot.schema.cells import parse_cell
from gridglot.schema.marks import MarkKind
from gridglot.schema.rule import cell_depth

_PLAIN_NOUNS: dict[str, MarkKind] = {
    "circle": "circle",
    "square": "square",
    "diamond": "diamond",
    "dot": "dot",
    "cell": "shaded",
}
_LETTERS = {"x": "X", "v": "V", "xv": "XV", "vi": "VI", "xi": "XI", "edge number": "#"}
_FRAMES = {"circled": "circle", "boxed": "square"}
_CELL = r"r-?[0-9]{1,3}c-?[0-9]{1,3}"
_GROUP = r"(?:\([^()]*+\)|\{[^{}]*+\})"
_VALUE = rf"(?:{_CELL}|-?[0-9]{{1,10}}|{_GROUP}(?:, {_GROUP})*+)"
_MARK = r"(?P<mark>[a-z -]{1,60}?)(?: \((?P<place>r[^()]*+)\))?"
_ARTICLE = re.compile(r"\ban? $")


def _normal(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split()).removesuffix(".")


class _Template:
    def __init__(self, rule: type[Rule], wording: Wording) -> None:
        self.rule, self.wording = rule, wording
        self._parts = [(text, gap) for text, gap, _, _ in Formatter().parse(wording.template)]
        self.longest_part = max((_normal(_ARTICLE.sub("", text.lower())) for text, _ in self._parts), key=len)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pattern, seen = "", set()
        for text, gap in self._parts:
            text = re.sub(r"\s+", " ", text.lower())
            text = text if gap else text.removesuffix(".")
            has_article = gap == "mark" and _ARTICLE.search(text)
            pattern += re.escape(_ARTICLE.sub("", text)) + "an? " if has_article else re.escape(text)
            if gap in seen:
                pattern += f"(?P={gap})"
            elif gap:
                pattern += _MARK if gap == "mark" else f"(?P<{gap}>{_VALUE})"
                seen.add(gap)
        return re.compile(pattern)

    def claim(self, text: str) -> Claim | None:
        if (found := self._pattern.fullmatch(text)) is None:
            return None
        fields = dict(self.wording.fixed)
        for name in set(self.wording.gaps) - {"mark"}:
            value = _value(found[name], self.rule.__pydantic_fields__[name].annotation)
            if value is None or fields.setdefault(name, value) != value:
                return None
        if "mark" not in self.wording.gaps:
            if self.rule.mark == "letter" and "blank mark" in text:
                return Meaning(self.rule, Selector(("letter",), label="-"), fields)
            return Unmarked(self.rule, fields, loose=False)
        cells = frozenset(map(parse_cell, re.findall(_CELL, found["place"] or "")))
        selector = _selector(self.rule, found["mark"], cells)
        return Meaning(self.rule, selector, fields) if selector else None


def _value(text: str, annotation: Any) -> Any:
    """What `spell` wrote; None if it does not suit the field."""
    if bool(re.search(_CELL, text)) != (cell_depth(annotation) is not None):
        return None
    groups = tuple(
        tuple(_item(item) for item in group[1:-1].split(", ") if item) for group in re.findall(_GROUP, text)
    )
    if not groups:
        return _item(text)
    if _depth(annotation) > 1:
        return groups
    return groups[0] if len(groups) == 1 else None


def _item(text: str) -> Cell | int | str:
    if re.fullmatch(_CELL, text):
        return parse_cell(text)
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else text.upper()


def _depth(annotation: Any) -> int:
    """How many tuples deep a field's values lie."""
    inner = max(map(_depth, get_args(annotation)), default=0)
    return inner + (get_origin(annotation) is tuple)


def _selector(rule: type[Rule], look: str, cells: frozenset[Cell]) -> Selector | None:
    """The reverse of `Rule.mark_name`."""
    kinds, noun = kinds_for(rule), re.sub("^an? ", "", look)
    first, _, rest = noun.partition(" ")
    colors = (first,) if first in COLOR_WORDS and rest else ()
    noun = rest if colors else noun
    if rule.mark in ("outside", "outside-arrow"):
        first, _, rest = noun.partition(" ")
        frame, noun = (_FRAMES[first], rest) if first in _FRAMES else ("", noun)
        if noun.removesuffix(" with an arrow") != rule.noun:
            return None
        kind: MarkKind = "outside-arrow" if noun != rule.noun else "outside"
        return Selector((kind,), colors, frame=frame, cells=cells)
    if rule.mark == "letter" and noun in _LETTERS:
        return Selector(("letter",), label=_LETTERS[noun], cells=cells)
    if (rim := noun.removeprefix("dot outlined in ")) in COLOR_WORDS:
        return Selector(("dot",), outline=rim, cells=cells)
    if (plain := _PLAIN_NOUNS.get(noun.removeprefix("marked "))) in kinds and plain:
        return Selector((plain,), colors, cells=cells)
    return Selector(kinds[:1], colors, cells=cells) if noun == rule.noun.lower() and kinds else None


@lru_cache(maxsize=1)
def _templates(rules: tuple[type[Rule], ...]) -> dict[str, list[_Template]]:
    """By a long word of each template, so that a sentence meets only a few."""
    index: dict[str, list[_Template]] = {}
    for template in (_Template(rule, wording) for rule in rules for wording in rule.wordings):
        words = re.findall(r"(?<![^ ])[a-z]+(?= )", template.longest_part)
        index.setdefault(max(words, key=lambda word: (word != "digits", len(word)), default=""), []).append(
            template
        )
    return index


class OwnWords:
    """Made anew for each text, since a plugin may have registered a rule since the last."""

    def __init__(self) -> None:
        self._index = _templates(tuple(REGISTRY.values()))

    def claim(self, sentence: str) -> Claim | None:
        text = _normal(sentence)
        for word in sorted(self._index.keys() & {"", *text.split()}):
            for template in self._index[word]:
                if template.longest_part in text and (claim := template.claim(text)):
                    return claim
        return None
