"""Each sentence read as a whole or clause by clause; else it is left unexplained."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from gridglot.recognition.claims import CageFact, Claim, Houses, Meaning, Sentence
from gridglot.recognition.color_words import COLOR_WORDS
from gridglot.recognition.prose.clauses import NOUNS, Clause, ClausePattern
from gridglot.recognition.prose.idioms import with_idioms
from gridglot.recognition.prose.own_words import OwnWords
from gridglot.recognition.prose.readings import READINGS
from gridglot.recognition.prose.remarks import is_remark, is_title, subject_in, without_addresses
from gridglot.recognition.prose.scope import scope_of
from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.prose.tokens import BREAKS, concepts, words_of
from gridglot.schema import Grid
from gridglot.schema.limits import MAX_SHAPES, over_limit

_JOINTS = BREAKS | {"and", "but", "ie"}
_KNOWN = frozenset().union(*(reading.words for reading in READINGS)) | _JOINTS | COLOR_WORDS | {
    "digit", "cell", "grid", "all", "given", "{", "}",
}  # fmt: skip
# Beyond these, a sentence is no plain statement of known rules. They also keep the time linear.
_MOST_CLAUSES = 16
_MOST_WORDS = 150


def read_prose(text: str, grid: Grid) -> list[Sentence]:
    sentences: list[Sentence] = []
    own = OwnWords() if text else None
    subject: list[str] = []
    claimed = 0
    for line in split_sentences(text):
        words = words_of(without_addresses(line))
        said = concepts(words)
        claim = own and own.claim(said)
        claims: Sequence[Claim] | None = [claim] if claim else None
        if claims is None and len(words) <= _MOST_WORDS:
            claims = _read(words, said, subject, grid)
        claimed += len(claims or ())
        if claimed > MAX_SHAPES:
            raise over_limit("the rules text", MAX_SHAPES, "rules")
        if claims and sentences:
            claims = _continued(sentences[-1].claims or (), claims)
        subject = subject_in(said) or (subject if not claims else [])
        made = None if claims is None else tuple(claims)
        heading = ":" in words or not line.endswith(".")
        sentences.append(Sentence(len(sentences), line, tuple(words), made, scope_of(words, said), heading))
    return sentences


def _continued(earlier: Sequence[Claim], claims: Sequence[Claim]) -> list[Claim]:
    """After "Green lines are whispers", a whisper on "the line" is on the green ones."""

    def with_color(claim: Claim) -> Claim:
        if type(claim) is Meaning and not claim.selector.colors:
            for before in reversed(earlier):
                if (
                    type(before) is Meaning
                    and before.same_rule_as(claim)
                    and before.selector.label == claim.selector.label
                ):
                    return replace(claim, selector=replace(claim.selector, colors=before.selector.colors))
        return claim

    return [with_color(claim) for claim in claims]


def _read(words: list[str], said: list[str], subject: list[str], grid: Grid) -> Sequence[Claim] | None:
    said = _without_examples(with_idioms(said))
    claims = _read_clauses(said, [], grid)
    if claims is None and is_remark(words):
        return ()
    if claims is None and ":" in words[:6]:
        at = words.index(":")
        heading, body = concepts(words[:at]), _without_examples(with_idioms(concepts(words[at + 1 :])))
        if is_title(words[:at], heading):
            claims = () if is_remark(words[at + 1 :]) else _read_clauses(body, subject_in(heading), grid)
    if subject and (claims is None or (not claims and "mayrepeat" in said)):
        claims = _read_clauses(said, subject, grid)
    return claims


def _without_examples(said: list[str]) -> list[str]:
    """An example runs to the end of its bracket, or else of the sentence."""
    if "example" not in said:
        return said
    kept, depth, example_depth = [], 0, None
    for concept in said:
        depth += (concept == "(") - (concept == ")")
        if example_depth is not None and depth < example_depth:
            example_depth = None
        if concept == "example" and example_depth is None:
            example_depth = depth
        if example_depth is None:
            kept.append(concept)
    return kept


def _read_clauses(said: list[str], subject: list[str], grid: Grid) -> Sequence[Claim] | None:
    """The longest clauses that can be read win. A clause that names no mark speaks of the one before."""
    if not all(concept in _KNOWN or concept[-1].isdigit() for concept in said):
        return None
    cuts = [
        0,
        *(i for i in range(1, len(said)) if said[i] in _JOINTS and said[i - 1] not in _JOINTS),
        len(said),
    ]
    if len(cuts) > _MOST_CLAUSES:
        return _read_clause(said, subject, grid)
    dead_ends: set[int] = set()

    def read_from(start: int, subject: list[str]) -> list[Claim] | None:
        if start == len(cuts) - 1:
            return []
        for end in range(len(cuts) - 1, start, -1):
            if end in dead_ends:
                continue
            clause = said[cuts[start] : cuts[end]]
            if (claims := _read_clause(clause, subject, grid)) is None:
                continue
            if (rest := read_from(end, _about(clause, subject) if claims else subject)) is not None:
                if _confines(clause, said[cuts[end] : cuts[end] + 1], rest):
                    continue
                return [*claims, *_continued(claims, rest)]
            dead_ends.add(end)
        return None

    return read_from(0, subject)


def _confines(clause: list[str], joint: list[str], rest: list[Claim]) -> bool:
    """A mere name before a comma, as in "Within cages, all dots are given", limits what follows."""
    named = Clause.of(clause).words
    if joint != [","] or not named or not named.issubset(NOUNS):
        return False
    kinds = {kind for noun in named for kind in NOUNS[noun]}
    return not all(
        type(claim) is Houses
        or (type(claim) is Meaning and (claim.weak or claim.selector.kinds[0] in kinds))
        or (type(claim) is CageFact and (claim.fact == "sum" or "cage" in kinds))
        for claim in rest
    )


def _about(clause: list[str], subject: list[str]) -> list[str]:
    """The marks that a clause speaks of, with what it leaves unsaid taken from the subject."""
    own = subject_in(clause)
    nouns = [word for word in own if word in NOUNS]
    earlier = [word for word in subject if word in NOUNS]
    if "magic" in earlier and "diagonal" in nouns:
        return [*own, "magic"]  # the diagonal is the magic square's
    if nouns and not set(nouns).intersection(earlier):
        return own
    colors = [] if len(own) > len(nouns) else [word for word in subject if word not in NOUNS]
    return own + colors + ([] if nouns else earlier)


@lru_cache(maxsize=1024)
def _readings_with(word: str) -> Sequence[ClausePattern]:
    return [reading for reading in READINGS if word in reading.words]


def _read_clause(said: list[str], subject: list[str], grid: Grid) -> Sequence[Claim] | None:
    said = [concept for concept in said if concept != "ie"]
    borrowed = _about(said, subject)[len(subject_in(said)) :] if subject else []
    bare = Clause.of(said)
    for clause in (
        (Clause.of(borrowed + said), bare) if borrowed and (bare.words or bare.numbers) else (bare,)
    ):
        words = clause.words
        for reading in min(map(_readings_with, words), key=len, default=READINGS):
            if words <= reading.words and (claims := reading.claims(clause, grid)) is not None:
                return claims
    return None
