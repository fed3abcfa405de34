"""A recipe's text to the phrases that it consists of, by the grammar in phrases.txt."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gridglot.parsing import END, UNKNOWN, Grammar, Lexicon, Matcher, Roles, Tokens
from gridglot.schema.errors import GridglotError, excerpt

MAX_RECIPE = 1_000
ADVICE = 'word it like "Row 3, then column 5"'
_MOST_READINGS = 32
_SPELLING = str.maketrans(
    dict.fromkeys("“”„«»‘’`'", '"')
    | dict.fromkeys("–—−‐", "-")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
)
# What the tokenizer would drop, cut up or put into lower case. A, C, L and R are words too.
_LITERAL = re.compile(
    r"""
    "(?P<quoted> [^\s"] | [0-9xX][-0-9xX|/_,.]* | [A-Z0-9]{5,} )"
    | (?<![\w.-]) (?P<sample> (?: [0-9xX]{4,} | [xX]{2,} | [0-9xX]+ (?=[|/_][0-9xX] | -[0-9xX]+-[0-9xX] | -[xX]) )
        [-0-9xX|/_]* ) (?:\.{3})? (?!\w)
    | (?<![\w."-]) (?P<letter> _ | [^\W\d_aAcClLrR] (?![\w"-] | \.\ ?[a-zB]\b)
        | [ACLR] (?=\ ?=|\ (?:for|für|if)\b) ) (?!\w)
    """,
    re.VERBOSE,
)
# Keeps the tokenizer from joining "r1c1-r4c4" and from taking "5: 9" or "(9)" for one figure.
_SPACING = {
    r"(?<=[0-9])-(?=[^\W\d])": " ~ ",
    r"[:(]": r"  \g<0>  ",
    r"\n": " ; ",
    r"\*": " ",
    r'(?<=n)"(?=t\b)': "'",
}


class Unclear(GridglotError):
    """A recipe that has two meanings."""


@dataclass(frozen=True)
class Phrase:
    """What kind of thing some words say, such as "lines" or "way", and their roles."""

    name: str
    roles: Roles

    def __contains__(self, role: str) -> bool:
        return bool(self.all(role))

    def all(self, role: str) -> list[Any]:
        return [value for name, value in self.roles if name == role]

    def get(self, role: str, default: Any = "") -> Any:
        return next(iter(self.all(role)), default)

    def parts(self, role: str) -> list["Phrase"]:
        return [Phrase(role, roles) for roles in self.all(role)]


Reading = tuple[Phrase, ...]


def refusal(problem: str) -> GridglotError:
    return GridglotError(f"the recipe is not understood: {problem}")


def unclear(problem: str) -> Unclear:
    return Unclear(f"the recipe is not understood: {problem}")


def unknown_word(word: str, advice: str = ADVICE) -> GridglotError:
    return refusal(f"{excerpt(word)!r} is no word of a recipe; {advice}")


@cache
def grammar() -> Grammar:
    folder = Path(__file__).parent
    lexicon = Lexicon((folder / "words.txt").read_text("utf-8"))
    inside_brackets = "|".join(sorted(lexicon.symbols - {"open", "close", END}))
    return Grammar(f"{(folder / 'phrases.txt').read_text('utf-8')}<any>\n {inside_brackets} # row", lexicon)


def tokens_of(recipe: str) -> Tokens:
    """A literal becomes a GROUP whose value is its text, just as it was written."""
    if len(recipe) > MAX_RECIPE:
        raise refusal(f"it is over the limit of {MAX_RECIPE:,} characters")
    literals: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        literals.append(found[str(found.lastgroup)])
        return f" {{{len(literals) - 1}}} "

    text = _LITERAL.sub(set_aside, unicodedata.normalize("NFKC", recipe).translate(_SPELLING).strip())
    for pattern, spaced in _SPACING.items():
        text = re.sub(pattern, spaced, text)
    tokens = grammar().lexicon.tokens(text)
    for at, symbol in enumerate(tokens.symbols):
        if symbol == "GROUP":
            tokens.values[at] = literals[int(tokens.values[at])]
    return tokens


def readings_of(tokens: Tokens) -> list[Reading]:
    """The ways to divide them all into phrases, those with the fewest first."""
    matcher = Matcher(grammar(), tokens)
    last = len(tokens.symbols) - 1
    up_to: dict[int, dict[Reading, None]] = {0: {(): None}}
    for start in range(last):
        if start not in up_to or _parts_a_length(tokens, start):
            continue
        before = sorted(up_to[start], key=len)[:_MOST_READINGS]
        for end, roles in matcher.matches("<phrase>", start):
            phrases = tuple(Phrase(name, _as_roles(name, value)) for name, value in roles)
            up_to.setdefault(end, {}).update(dict.fromkeys(reading + phrases for reading in before))
    if last not in up_to:
        raise _stuck(tokens, max(up_to))
    return sorted(up_to[last], key=len)[:_MOST_READINGS]


def _as_roles(name: str, value: Any) -> Roles:
    return value if isinstance(value, tuple) else ((name, value),)


def _parts_a_length(tokens: Tokens, at: int) -> bool:
    """In "row 1, 9 digits" the 9 is no row. In "row 9 digits" it is."""
    if at < 2 or tokens.symbols[at] not in ("digit", "cell", "string") or tokens.flags[at]:
        return False
    is_number = tokens.symbols[at - 1] == "NUMBER" or tokens.symbols[at - 1].isdigit()
    return is_number and tokens.symbols[at - 2] not in ("row", "column", "box", "r", "c")


def _stuck(tokens: Tokens, at: int) -> GridglotError:
    symbol = tokens.symbols[at]
    if UNKNOWN in tokens.symbols[at:]:
        return unknown_word(tokens.values[tokens.symbols.index(UNKNOWN, at)])
    if symbol in ("row", "column", "box"):
        return refusal(f'it does not say which {symbol}; word it like "{symbol} 3"')
    return refusal(f"it is unclear what {excerpt(_spelling(tokens, at))!r} belongs to; {ADVICE}")


def _spelling(tokens: Tokens, at: int) -> str:
    """The word that gave a token."""
    if tokens.symbols[at] == "GROUP":
        return str(tokens.values[at])

    def tokens_up_to(word: int) -> int:
        return len(grammar().lexicon.tokens(" ".join(tokens.words[: word + 1])).symbols) - 1

    return tokens.words[bisect_right(range(len(tokens.words) - 1), at, key=tokens_up_to)]
