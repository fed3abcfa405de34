"""A rules text cut into sentences."""

import html
import re
from collections.abc import Iterator

# Each attribute of a tag has a value, which tells markup from "a<b and b>c".
_ATTRIBUTE = r"""\s{1,20}[a-z-]{1,30}=(?:"[^"<>]{0,400}"|'[^'<>]{0,400}'|[^\s"'<>]{1,400}+)"""
_MARKUP = re.compile(
    rf"</?(?:b|i|u|em|strong|span|font|a|ul|ol|h\d)(?:{_ATTRIBUTE}){{0,10}} ?>|\*\*|__", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#[0-9]{1,7}|#x[0-9a-f]{1,6});", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p|li|div)\b ?/?>|\\n|\r", re.IGNORECASE)
_BULLET = re.compile(r"[\W_]{0,8}?(?:\(?(?:\d{1,2}|[a-h])(?:\)|\.(?=\s|[A-Z]))|[-*•–—·>#~●▪◦‣]+)\s*")
# A line that stops in mid-sentence, as text wrapped for a narrow box does.
_WRAPPED = re.compile(r"(?<=[a-z,]) ?\n(?=[a-z]{2})")
_EXAMPLE = re.compile(r"\((?:for example|for instance|e\.?g\b)[^()]{0,400}\)", re.IGNORECASE)
# It starts only at the first of a run of stops, which keeps the time linear.
_END = re.compile(r"[.!?](?<![.!?]{2})[.!?]*+[\"”’')\]]*+(?:\s+|(?<=[a-z0-9)]\.)(?=[A-Z][a-z]))")
_SHORTENED = re.compile(
    r"(?:\b(?:e\.? ?g|i\.? ?e|ex|etc|vs|incl|resp|a\.?k\.?a|n\.?b|mr|mrs|dr|p\.?s)|\.\.)\.\s*$", re.IGNORECASE
)


def split_sentences(text: str) -> Iterator[str]:
    """In the setter's own spelling, without bullets and markup."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text or "**" in text or "__" in text:
        text = _MARKUP.sub("", text)
    if "<" in text or "\\n" in text or "\r" in text:
        text = _BREAK.sub("\n", text)
    if "\n" in text:
        text = _WRAPPED.sub(" ", text)
    for line in text.split("\n"):
        line = line.strip()
        start = bullet.end() if (bullet := _BULLET.match(line)) else 0
        examples = [found.span() for found in _EXAMPLE.finditer(line)] if "(" in line else []
        for end in _END.finditer(line, start):
            while examples and examples[0][1] <= end.end():
                del examples[0]
            if examples and examples[0][0] < end.start():
                continue
            if not _SHORTENED.search(line[max(start, end.end() - 12) : end.end()]) and not line.startswith(
                "e. ", end.end()
            ):
                yield line[start : end.end()].strip()
                start = end.end()
        if rest := line[start:].strip():
            yield rest
