"""The title, author, rules and success message are HTML, with escapes of Penpa+'s own on top."""

import html
import re

_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)((?:[\s/][^<>]*)?)>")
_ADDRESS = re.compile(r"""\b(?:href|src)\s?=\s?["']?([^"'\s]+)""")
_BLOCKS = frozenset({"p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})


def plain_text(stored: str, addresses: list[str], *, multiline: bool = False) -> str:
    """The text as a player sees it. The addresses of its links and images go to `addresses`."""
    for escape, character in _ESCAPES.items():
        if multiline or character == ",":
            stored = stored.replace(escape, character)

    def without_tag(tag: re.Match[str]) -> str:
        addresses.extend(_ADDRESS.findall(tag[3]))
        name = tag[2].lower()
        return "\n" if name == "br" or (tag[1] and name in _BLOCKS) else ""

    text = _TAG.sub(without_tag, stored)
    # int() refuses very long numbers, which no entity needs.
    return html.unescape(re.sub(r"&#(?=\d{12})", "&amp;#", text)).strip()


def stored_text(text: str, *, multiline: bool = False) -> str:
    """Text that the app will show as it is, never as markup."""
    text = re.sub(r"%(?=2[C-F])", "&#37;", html.escape(text, quote=False))
    text = re.sub(r"\r\n?|\n", "\n" if multiline else " ", text)
    for escape, character in _ESCAPES.items():
        if multiline or character == ",":
            text = text.replace(character, escape)
    return text
