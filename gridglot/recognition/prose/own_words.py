"""The vocabularies that rules bring with them: the words of their own sentences, in any order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_args, get_origin

from gridglot.recognition.claims import Claim, Meaning, Unmarked
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.tokens import BREAKS, concepts, words_of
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
_LETTERS = {"x": "X", "v": "V", "xv": "XV", "?vi": "VI", "?xi": "XI", "edge": "#"}
# The words that say how a clue looks, rather than what it means.
_LOOKS = COLOR_WORDS | _PLAIN_NOUNS.keys() | _LETTERS.keys() | {
    "line", "thermo", "arrow", "cage", "diagonal", "dashed", "small", "clue", "outside", "grid", "corner", "box",
    "bold", "inequality", "sign", "maximum", "minimum", "digit", "given",
}  # fmt: skip
_FIRST_GAP = 900_000_000


@dataclass(slots=True)
class _SortedWords:
    key: tuple[str, ...]
    looks: list[str]
    values: list[Any]


def _sorted_words(words: Sequence[str]) -> _SortedWords:
    """Values are numbers and cells; those in braces, and cells in brackets, make a tuple."""
    key: list[str] = []
    looks: list[str] = []
    values: list[Any] = []
    group: list[Any] | None = None
    for index, word in enumerate(words):
        is_cell = word[0] == "r" and word[-1].isdigit()
        if word == "{" or (
            word == "("
            and words[index + 1 : index + 2]
            and words[index + 1][0] == "r"
            and words[index + 1][-1].isdigit()
        ):
            group = []
        elif group is not None and word in "})":
            values.append(tuple(group))
            group = None
        elif word in BREAKS:
            continue
        elif is_cell or (word[0] != "?" and word.lstrip("-").isdigit()):
            (values if group is None else group).append(parse_cell(word) if is_cell else int(word))
        elif group is not None:
            group.append(word.lstrip("?").upper())
        else:
            (looks if word in _LOOKS else key).append(word)
    return _SortedWords(tuple(sorted(key)), looks, values)


def _names_cells(value: Any) -> bool:
    return type(value) is Cell or (type(value) is tuple and Cell in map(type, value))


def _depth(annotation: Any) -> int:
    """How many tuples deep a field's values lie."""
    inner = max(map(_depth, get_args(annotation)), default=0)
    return inner + (get_origin(annotation) is tuple)


@dataclass(slots=True)
class _Vocabulary:
    rule: type[Rule]
    wording: Wording
    parts: _SortedWords

    def claim(self, said: _SortedWords) -> Claim | None:
        seen, needed = Counter(said.looks), Counter(self.parts.looks)
        if needed - seen:
            return None
        look, values, fields = seen - needed, list(said.values), dict(self.wording.fixed)
        marked = "mark" in self.wording.gaps
        place: tuple[Any, ...] = ()
        if marked and (groups := [value for value in values if type(value) is tuple and _names_cells(value)]):
            place = groups[0]
            values.remove(place)
        for expected in self.parts.values:
            if not values:
                return None
            if type(expected) is not int or expected < _FIRST_GAP:
                if values.pop(0) != expected:
                    return None
                continue
            name = self.wording.gaps[expected - _FIRST_GAP]
            value = values.pop(0)
            annotation = self.rule.__pydantic_fields__[name].annotation
            if _names_cells(value) != (cell_depth(annotation) is not None):
                return None
            if _depth(annotation) > 1:
                value = (value,)
                while values and type(values[0]) is tuple:
                    value += (values.pop(0),)
            if fields.setdefault(name, value) != value:
                return None
        if values:
            return None
        if not marked:
            return None if look else Unmarked(self.rule, fields, loose=False)
        selector = _selector(self.rule, look, frozenset(place))
        return Meaning(self.rule, selector, fields) if selector else None


def _selector(rule: type[Rule], look: Counter[str], cells: frozenset[Cell]) -> Selector | None:
    kinds, colors = kinds_for(rule), tuple(word for word in look if word in COLOR_WORDS)
    nouns = look.keys() - COLOR_WORDS
    own_nouns = set(concepts(words_of(rule.noun)))
    if "outside" in nouns and rule.mark in ("outside", "outside-arrow"):
        frame = "circle" if "circle" in nouns else "square" if "box" in nouns else ""
        return Selector(
            ("outside-arrow",) if "arrow" in nouns else ("outside",), colors, frame=frame, cells=cells
        )
    if rule.mark == "letter" and (letters := [_LETTERS[noun] for noun in nouns if noun in _LETTERS]):
        return Selector(("letter",), label=letters[0], cells=cells) if len(letters) == 1 else None
    if nouns == {"dot", "bold"} and len(colors) == 1:
        return Selector(("dot",), outline=colors[0], cells=cells)
    if len(nouns) == 1 and (kind := _PLAIN_NOUNS.get(next(iter(nouns)))) in kinds:
        return Selector((kind,), colors, cells=cells)
    return Selector(kinds[:1], colors, cells=cells) if nouns == own_nouns and kinds else None


def _vocabularies(rule: type[Rule]) -> Iterator[_Vocabulary]:
    for wording in rule.wordings:
        gaps = {gap: "" if gap == "mark" else _FIRST_GAP + wording.gaps.index(gap) for gap in wording.gaps}
        yield _Vocabulary(rule, wording, _sorted_words(concepts(words_of(wording.template.format_map(gaps)))))


@lru_cache(maxsize=1)
def _by_key(rules: tuple[type[Rule], ...]) -> dict[tuple[str, ...], list[_Vocabulary]]:
    index: dict[tuple[str, ...], list[_Vocabulary]] = {}
    for rule in rules:
        for vocabulary in _vocabularies(rule):
            index.setdefault(vocabulary.parts.key, []).append(vocabulary)
    return index


class OwnWords:
    """Made anew for each text, since a plugin may have registered a rule since the last."""

    def __init__(self) -> None:
        self._index = _by_key(tuple(REGISTRY.values()))

    def claim(self, words: Sequence[str]) -> Claim | None:
        said = _sorted_words(words)
        return next(filter(None, (known.claim(said) for known in self._index.get(said.key, ()))), None)
