"""How a rule set points at sentences: by a few of their words, or by a fingerprint of the whole."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

from gridglot.schema.errors import excerpt

_FINGERPRINT_LENGTH = 12
_PLAIN_SIGNS = str.maketrans('‘’“”"–—−', "'''''---", "`_\u200b\ufeff")
_OTHER_SIGN = re.compile(f"[{''.join(map(chr, _PLAIN_SIGNS))}]")
# A star beside a space or a figure may mean "times", so only one that touches a word is markup.
_EMPHASIS = re.compile(r"(?<![\w)])\*(?=[^\W\d])|(?<=[^\W\d]|[.!:])\*(?![\w(])")
_FEWEST_WORDS, _MOST_WORDS = 4, 12
_LONGEST_QUOTE = 80


def plain(text: str) -> str:
    """Without regard to case, spacing, markup and the style of quotes and dashes."""
    text = unicodedata.normalize("NFKC", text)
    if "*" in text:
        text = _EMPHASIS.sub("", text.replace("**", ""))
    if _OTHER_SIGN.search(text):
        text = text.translate(_PLAIN_SIGNS)
    return "".join(text.casefold().split()).rstrip(".")


def fingerprint(sentence: str) -> str:
    return sha256(plain(sentence).encode(errors="replace")).hexdigest()[:_FINGERPRINT_LENGTH]


class Sentences:
    """Those of one text. A sentence that the setter wrote twice counts once."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts: dict[str, str] = {}
        for text in texts:
            self._texts.setdefault(plain(text), text)

    def same_as(self, sentence: str) -> str | None:
        return self._texts.get(plain(sentence))

    def matching(self, words: str) -> list[str]:
        """A sentence of just these words, or else all that hold them."""
        wanted = plain(words)
        if wanted in self._texts:
            return [self._texts[wanted]]
        return [text for key, text in self._texts.items() if wanted and wanted in key]

    def mismatch(self, words: str) -> str:
        """Why some words don't point at exactly one sentence."""
        quoted, found = f'"{excerpt(words, _LONGEST_QUOTE)}"', self.matching(words)
        if found:
            first, second = (excerpt(text, _LONGEST_QUOTE) for text in found[:2])
            return (
                f'{quoted} is in {len(found)} sentences, such as "{first}" and "{second}"; quote more words'
            )
        if not self._texts:
            return f"{quoted} is in no sentence, since the puzzle has no rules text; use `says` instead"
        wanted = set(words.casefold().split())
        nearest = max(self._texts.values(), key=lambda text: len(wanted & set(text.casefold().split())))
        return (
            f"{quoted} is in no sentence of the rules text; copy a few words from one sentence, "
            f'such as "{excerpt(nearest, _LONGEST_QUOTE)}"'
        )

    def words_for(self, sentence: str) -> str:
        """A few words that point at a sentence and at no other."""
        words = sentence.split()
        for count in range(_FEWEST_WORDS, _MOST_WORDS + 1):
            for start in range(min(len(words) - count + 1, _MOST_WORDS)):
                if len(self.matching(few := " ".join(words[start : start + count]))) == 1:
                    return few
        return " ".join(words)
