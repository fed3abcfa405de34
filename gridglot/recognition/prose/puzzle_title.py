"""A puzzle's title may name a rule that its text leaves out, as "Anti-Knight Sudoku" does."""

import re
from collections.abc import Iterator, Sequence

from gridglot.parsing import Matcher
from gridglot.recognition.claims import Sentence
from gridglot.recognition.prose.grammar import Said, english
from gridglot.schema import Rule, Unexplained

_LONGEST_TITLE = 200
# The names that need no mark. For each: the kinds of rule that it may stand for, and a word by which the text
# may speak of it in a way of its own.
_NAMES = {
    "anti-knight": (("anti-knight", "knightmare", "leaper"), "knight"),
    "anti-king": (("anti-king", "leaper"), "king"),
    "nonconsecutive": (("nonconsecutive", "all-kropki", "negative-difference", "nabner"), "consecutive"),
    "disjoint-groups": (("disjoint-groups",), "disjoint"),
    "global-entropy": (("global-entropy", "global-groups"), "2x2"),
    "global-modular": (("global-modular", "global-groups"), "2x2"),
    "dutch-flatmates": (("dutch-flatmates",), "flatmate"),
    "knightmare": (("knightmare", "anti-knight"), "knight"),
    "extra-region": (("extra-region", "windoku", "killer"), "region"),
    "diagonal": (("diagonal", "xv", "x-sum", "little-killer"), "diagonal"),
}
# Few titles have one of these, and the others need not be parsed.
_CUES = re.compile(
    r"anti|consec|disjoint|global|flatmate|knightmare|wind|extra|diagonal|\bx\b", re.IGNORECASE
)


def title_doubts(title: str, sentences: Sequence[Sentence], rules: Sequence[Rule]) -> Iterator[Unexplained]:
    if not _CUES.search(title[:_LONGEST_TITLE]):
        return
    grammar = english()
    tokens = grammar.lexicon.tokens(title[:_LONGEST_TITLE])
    matcher = Matcher(grammar, tokens)
    matches = (match for at in range(len(tokens.symbols) - 1) for match in matcher.matches("<name>", at))
    names = {name for _, roles in matches for name in Said(roles).all("name") if name in _NAMES}
    kinds = {rule.kind for rule in rules}
    for name in sorted(names):
        alike, word = _NAMES[name]
        if kinds.isdisjoint(alike) and not any(word in sentence.text.lower() for sentence in sentences):
            why = f"the title names a rule ({name}) that the rules text does not state"
            yield Unexplained(kind="sentence", text=title, why=why)
