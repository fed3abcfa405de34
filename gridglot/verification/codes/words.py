"""The closed vocabulary of solution code recipes: from a setter's words to tokens."""

import re
import unicodedata
from typing import NamedTuple

from gridglot.schema.errors import GridglotError, excerpt

MAX_RECIPE = 1_000

_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
# Logic Masters Germany is bilingual, and the plainest recipes are often left in German.
_SYNONYMS = {
    "row": "rows zeile zeilen reihe reihen",
    "column": "columns col cols spalte spalten",
    "box": "boxes",
    "top": "topmost uppermost upper oben",
    "bottom": "bottommost lowest lower unten",
    "left": "leftmost links",
    "right": "rightmost rechts",
    "middle": "centre center central",
    "last": "final",
    "from": "von vom",
    "to": "through nach bis",
    "and": "und plus",
    "then": "dann",
    "followed": "gefolgt",
    "the": "die der",
    "digits": "ziffern",
    "code": "lösungscode",
    "18": "eighteen",
}
_REWORDED = {
    **{word: str(number) for number, word in enumerate(_CARDINALS.split(), 1)},
    **{word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), 1)},
    **{word: plain for plain, words in _SYNONYMS.items() for word in words.split()},
}
_SIGNS = str.maketrans(
    dict.fromkeys("“”„«»‘’`'", '"') | dict.fromkeys("–—−‐", "-") | {"[": "(", "]": ")", "→": ">", "*": " "}
)

_EXAMPLE = (
    r"(?:e\.? ?g\b\.?|i\.e\.|z\. ?b\.|(?:for |in )?(?:the )?example|ex\b\.?|such as|like|beispiel|format)"
)
_SAMPLE = r"\"?[0-9x][-0-9x|/_…]*(?:\.{3})?\"?"
_EXAMPLES = re.compile(
    rf"[(,] ?{_EXAMPLE}(?P<inside>[^()]*)(?=\))|{_EXAMPLE}[ :,]*(?P<after>{_SAMPLE})"
    r"|\((?P<bare>\"?[0-9x][-0-9x|/_]{2,}\"?)(?=\))"
)

_MARK_NAMES = {"dash": "-", "hyphen": "-", "minus": "-", "slash": "/", "pipe": "|", "underscore": "_"}
_MARK = re.compile(
    rf"\"(?P<quoted>[^\w\s\"]|_|x)\"|\b(?P<named>{'|'.join(_MARK_NAMES)})(?:es|s)?\b"
    r"|(?<=[a-z] )(?P<alone>[-|/_])(?= [a-z]|[.,)]|$)|\((?P<bracketed>[-|/_])\)"
)
_BORDERS = re.compile(r"\b(?:regions?|borders?|boundar(?:y|ies))\b")
_BORDER_WORDS = re.compile(
    r"\b(?:(?:and |but )?(?:none|not) at the ends?|2 (?=(?:adjacent |neighbou?ring )?(?:cells|digits|regions))"
    r"|side by side|regions?|borders?|boundar(?:y|ies)|at|between|where(?:ver)?|when(?:ever)?|different"
    r"|adjacent|neighbou?ring|separat\w+|(?:mark|insert|add|indicat|denot|represent|cross|chang)(?:e|es|s|ed|ing)?"
    r"|put(?:ting)?|plac(?:e|ing)|signs?|by|there|to (?=mark|indicate|denote|show|separate|represent)|show)\b"
)

_SIDE = "top|bottom|left|right"
_CORNER = r"(?:top|bottom)[ -]?(?:left|right)(?: corner)?"
_TO = r"[ -]?(?:to|->|>)[ -]?(?:the )?"
_NUMBER = r"[0-9]{1,3}"
_THINGS = r"(?:digits?|cells?|numbers?|values?|squares?|entries)"
_SPACERS = r"(?:any )?(?:spaces?|commas?|separators?|gaps?|punctuation|separation|spacing|delimiters?)"
_STATES = {
    "unshaded": r"un-?shaded|non-?shaded|not shaded|uncolou?red|dead|road",
    "shaded": r"shaded|colou?red|alive|live|living|skyscrapers?",
    "off the loop": r"non-?loop|(?:off|not on|outside) the (?:loop|route)",
    "on the loop": r"on the (?:loop|route)|loop|route",
}
_FILLERS = (
    "the a an is are be its that which of in on from for as with and only just please enter input type write give"
    " use using read reading written going solution code answer key grid puzzle finished completed solved your"
    " total order digit digits cell cells number numbers value values entries string contained along"
    " concatenated concatenate respectively"
)
# In order of precedence.
_TOKENS = {
    "harmless": (
        rf"(?:no|without) {_SPACERS}(?:(?:,| or| and|, or|/) ?(?:no )?{_SPACERS})*(?: in)?(?: between(?: them)?)?"
        r"|run together|in (?:that|this) order|(?:as )?(?:1|a single) (?:long )?(?:string|number)|in reading order"
    ),
    "corners": rf"{_CORNER}{_TO}{_CORNER}",
    "span": rf"r{_NUMBER}c{_NUMBER}(?:{_TO}| ?- ?)r{_NUMBER}c{_NUMBER}",
    "cell": rf"r{_NUMBER}c{_NUMBER}",
    "way": (
        rf"left{_TO}right|right{_TO}left|top{_TO}bottom|bottom{_TO}top|left-right|right-left|top-bottom|bottom-top"
        rf"|l{_TO}r|r{_TO}l|top[ -]down|bottom[ -]up|(?:down|up)(?:wards?)?|backwards?|reversed|in reverse"
    ),
    "count": rf"{_NUMBER}[ -](?:digits?|numbers?|characters?)(?: long)?",
    "origin": rf"(?:counted |counting )?from (?:the )?(?:{_SIDE})(?![ -]?(?:to\b|->|>|left|right|down|up))",
    "slope": r"(?:positive|negative|main|leading|rising|falling|ascending|descending|anti)[ -]?diagonal|diagonal",
    "line": r"row|column|box|[rc](?= ?[0-9])",
    "range": rf"{_NUMBER} ?(?:-|to) ?{_NUMBER}",
    "place": rf"(?:(?:{_NUMBER}(?:st|nd|rd|th))[ -](?:to[ -])?)?last|{_NUMBER}(?:st|nd|rd|th)|{_SIDE}|middle",
    "number": _NUMBER,
    "except": r"ignor(?:e|ing)|skip(?:ping)?|omit(?:ting)?|exclud(?:e|ing)|without|except|leav(?:e|ing) out",
    "state": rf"(?:{'|'.join(_STATES.values())})(?: {_THINGS})?(?: only)?(?: (?:of|in|from|on|along)\b)?",
    "whole": rf"(?:all|every)(?: of)?(?: the)?(?: {_THINGS})? (?:of|in|from)|all of|whole|entire|full|complete",
    "plain": rf"{_THINGS} (?:of|in|from)",
    "each": r"both|each|every|all|always",
    "then": r"then|followed (?:by|from)|finally|lastly",
    "filler": "|".join(_FILLERS.split()),
}
_TOKEN = re.compile(
    "|".join(
        f"(?P<{kind}>(?:{pattern})(?:(?![^\\W_])|(?<=[rcwnx])(?=[0-9])))" for kind, pattern in _TOKENS.items()
    )
    + r"|(?P<stop>[.;!\n])|(?P<comma>,|(?<= )-(?= ))|(?P<open>\()|(?P<close>\))"
    + r"|(?P<space>[ +&:\"#])|(?P<unknown>\w+|.)"
)


class Token(NamedTuple):
    kind: str
    text: str


def refusal(problem: str) -> GridglotError:
    return GridglotError(f"the recipe is not understood: {problem}")


def split_recipe(recipe: str) -> tuple[list[Token], str]:
    """Its meaningful words in order, and the mark that it wants at region borders, if any."""
    if len(recipe) > MAX_RECIPE:
        raise refusal(f"it is over the limit of {MAX_RECIPE:,} characters")
    text = unicodedata.normalize("NFKC", recipe).lower().translate(_SIGNS).strip()
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"[^\W\d_]+", lambda word: _REWORDED.get(word[0], word[0]), text))
    samples = [found["inside"] or found["after"] or found["bare"] or "" for found in _EXAMPLES.finditer(text)]
    text, mark = _without_border_mark(_EXAMPLES.sub(" ", text))
    for sample in samples:
        shown = sample.strip(' :,".…')
        if not re.search("[a-wyz]", shown) and (extra := set(shown).difference("0123456789x", mark)):
            raise refusal(f"its example has {min(extra)!r} in it, and its words don't say where that goes")
    tokens = [Token(str(found.lastgroup), found[0]) for found in _TOKEN.finditer(text)]
    if unknown := next((token.text for token in tokens if token.kind == "unknown"), None):
        raise refusal(f'{excerpt(unknown)!r} is no word of a recipe; word it like "Row 3, then column 5"')
    return [token for token in tokens if token.kind not in ("harmless", "filler", "space")], mark


def state_in(text: str) -> str:
    return next(state for state, pattern in _STATES.items() if re.match(pattern, text))


def _without_border_mark(text: str) -> tuple[str, str]:
    if not _BORDERS.search(text):
        return text, ""
    found = list(_MARK.finditer(text))
    marks = {
        _MARK_NAMES.get(one["named"]) or one["quoted"] or one["alone"] or one["bracketed"] for one in found
    }
    if len(marks) != 1:
        raise refusal(
            'it speaks of regions without one mark for their borders; add: with "-" at region borders'
        )
    return re.sub(" +", " ", _BORDER_WORDS.sub(" ", _MARK.sub(" ", text))), marks.pop()
