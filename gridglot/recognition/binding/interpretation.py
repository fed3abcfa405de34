"""What the rules text or a rule set says of a puzzle, gathered into one value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gridglot.recognition.binding.conventions import cage_meanings
from gridglot.recognition.claims import (
    HOUSES,
    CageFact,
    Claim,
    ClaimSource,
    Continuation,
    Exhaustive,
    Houses,
    Meaning,
    Sentence,
    Unmarked,
    kind_of,
)
from gridglot.recognition.selectors import Selector
from gridglot.schema import ShadingKey
from gridglot.schema.errors import excerpt

# Each is tried on every mark, so a bound keeps the time linear.
MOST_MEANINGS = 100
_LONGEST_QUOTE = 160
_ANY_CAGE = Selector(("cage",))
_ARITHMETIC = frozenset(("sum", "product", "killer"))


@dataclass(frozen=True, slots=True)
class Digits:
    values: tuple[int, ...]
    source: ClaimSource


@dataclass(frozen=True, slots=True)
class Interpretation:
    """Every claim carries its own source, so those of a text and of a rule set can stand side by side."""

    meanings: tuple[Meaning, ...] = ()
    unmarked: tuple[Unmarked, ...] = ()
    houses: Mapping[str, ClaimSource] = field(default_factory=dict)  # by kind
    needs_boxes: bool = False
    exhaustive: tuple[Exhaustive, ...] = ()
    digits: Digits | None = None
    shading_key: ShadingKey | None = None
    without: tuple[str, ...] = ()  # kinds of declared rule that don't hold
    sentences: Mapping[int, Sentence] = field(default_factory=dict)  # those that make claims, by id
    unknown: tuple[Sentence, ...] = ()

    def sentences_of(self, sources: Iterable[ClaimSource]) -> tuple[Sentence, ...]:
        """The sentences behind some claims."""
        ids = (source.sentence for source in sources)
        return _without_repeats(self.sentences[number] for number in ids if number is not None)


def interpret(sentences: Sequence[Sentence]) -> Interpretation:
    if sum(len(sentence.claims or ()) for sentence in sentences) > MOST_MEANINGS:
        sentences = list(_within_limit(sentences))
    understood = {sentence.id: sentence for sentence in sentences if sentence.claims}
    claims = [claim for sentence in understood.values() for claim in _claims_with_source(sentence)]
    by_type: defaultdict[type, list[Any]] = defaultdict(list)
    for claim, _ in claims:
        by_type[type(claim)].append(claim)
    meanings: list[Meaning] = by_type[Meaning]
    unmarked, exhaustive, keys = tuple(by_type[Unmarked]), tuple(by_type[Exhaustive]), by_type[ShadingKey]
    houses = [(claim, source) for claim, source in claims if type(claim) is Houses]
    digits = [Digits(claim.digits, source) for claim, source in houses if claim.digits]

    named = {meaning.rule for meaning in meanings} | {claim.rule for claim in unmarked}
    continuing_nothing = _without_repeats(
        sentence
        for sentence in understood.values()
        if any(type(claim) is Continuation and claim.rule not in named for claim in sentence.claims or ())
    )
    if any(claim.holds for claim in exhaustive):
        # "All dots are given" may be said of a grid that has none.
        meanings = [replace(m, optional=True) if m.rule and m.rule.negative_kind else m for m in meanings]
    return Interpretation(
        meanings=(*meanings, *(_cages(claims) if CageFact in by_type else ())),
        unmarked=unmarked,
        houses={kind: source for claim, source in reversed(houses) for kind in claim.kinds},
        needs_boxes=any("boxes" in claim.kinds and not claim.as_drawn for claim, _ in houses),
        exhaustive=exhaustive,
        digits=digits[-1] if digits else None,
        shading_key=keys[-1] if keys else None,
        sentences=understood,
        unknown=(*(sentence for sentence in sentences if sentence.claims is None), *continuing_nothing),
    )


def _without_repeats(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    """A sentence that the setter wrote twice is reported once."""
    return tuple({sentence.text: sentence for sentence in sentences}.values())


def _within_limit(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Past the limit, a sentence that selects marks by their look counts as not understood."""
    room = MOST_MEANINGS
    for sentence in sentences:
        by_look = sum(type(claim) is Meaning and not claim.selector.cells for claim in sentence.claims or ())
        room -= by_look
        yield replace(sentence, claims=None) if by_look and room < 0 else sentence


def _claims_with_source(sentence: Sentence) -> Iterator[tuple[Claim, ClaimSource]]:
    source = ClaimSource("prose", f'the rules say "{excerpt(sentence.text, _LONGEST_QUOTE)}"', sentence.id)
    for claim in sentence.claims or ():
        if type(claim) is Meaning:
            # A name that heads a definition need not find marks of its own.
            optional = claim.optional or (claim.weak and sentence.heading)
            yield replace(claim, source=source, optional=optional), source
        elif type(claim) is Unmarked and kind_of(claim.rule) in HOUSES:
            yield Houses((kind_of(claim.rule),)), source
        elif isinstance(claim, Unmarked | Exhaustive):
            yield replace(claim, source=source), source
        else:
            yield claim, source


def _cages(claims: list[tuple[Claim, ClaimSource]]) -> Iterator[Meaning]:
    """What is said of all cages, such as "no repeats", also holds for those of each colour."""
    cages: dict[Selector, dict[str, ClaimSource]] = {}
    for claim, source in claims:
        if type(claim) is CageFact:
            cages.setdefault(claim.selector, {}).setdefault(claim.fact, source)
    general = cages.get(_ANY_CAGE, {})
    for selector, facts in cages.items():
        if selector.colors or len(cages) == 1 or not _ARITHMETIC.isdisjoint(facts):
            facts = general | facts if _ARITHMETIC.isdisjoint(general) else facts
            if "killer" in facts and facts.keys().isdisjoint(("sum", "product")):
                # Only a name, which a definition overrides.
                yield from (replace(meaning, weak=True) for meaning in cage_meanings(selector, facts))
            else:
                yield from cage_meanings(selector, facts)
