import base64
import html
import json
import random
import textwrap
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.formats.detect import detect
from gridglot.formats.lz import compress


def document(seed):
    chance = random.Random(seed)
    return json.dumps({"noise": [chance.randrange(10**6) for _ in range(150)]})


def deflated(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


LINKS = {
    "fpuzzles": lambda text: f"https://www.f-puzzles.com/?load={compress(text).rstrip('=')}",
    "sudokupad": lambda text: f"https://sudokupad.app/scl{compress(text).rstrip('=')}?setting-nogrid=1",
    "sudokumaker": lambda text: (
        f"https://sudokumaker.app/?puzzle={compress(text).rstrip('=').replace('/', '-')}"
    ),
    "penpa": lambda text: (
        f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={deflated(text)}&a={deflated(text[:99])}"
    ),
}


def wrapped(text, joint="\n", width=76):
    return joint.join(text[start : start + width] for start in range(0, len(text), width))


def word_wrapped(text):
    return textwrap.fill(text, 76, break_long_words=False, break_on_hyphens=False)


DAMAGE = {
    "none": str,
    "pluses as spaces": lambda link: link.replace("+", " "),
    "pluses as %20": lambda link: link.replace("+", "%20"),
    "percent-encoded": lambda link: quote(link, safe=""),
    "percent-encoded twice": lambda link: quote(quote(link, safe=""), safe=""),
    "percent-encoded and wrapped": lambda link: wrapped(quote(link, safe="")),
    "in a redirect": lambda link: f"https://mail.example/go?url={quote(link, safe='')}&data=05",
    "wrapped": lambda link: wrapped(link, "\r\n"),
    "wrapped inside its host": lambda link: wrapped(f"Do have a look: {link}", width=30),
    "wrapped and indented": lambda link: "Here:\n    " + wrapped(link, "\n    ") + "\nEnjoy",
    "wrapped and quoted": lambda link: "You wrote:\n> " + wrapped(link, "\n> ") + "\n> Enjoy\n\nThanks",
    "wrapped, then put on one line": lambda link: wrapped(link, " "),
    "wrapped, with pluses as spaces": lambda link: wrapped(link.replace("+", " ")),
    "in a mail's source": lambda link: wrapped(link, "\0").replace("=", "=3D").replace("\0", "=\r\n"),
    "in a sentence": lambda link: f"Try {link} and say what Penpa+ makes of it",
    "in a sentence, with pluses as spaces": lambda link: f"Try {link.replace('+', ' ')} and enjoy Penpa+ too",
    "in brackets": lambda link: f"A new one ({link}).",
    "in angle brackets": lambda link: f"<{link}>",
    "in Markdown": lambda link: f"[{link[:70]}…]({link})",
    "in HTML": lambda link: f'<p><a href="{html.escape(link)}">{html.escape(link)}</a></p>',
    "in JSON": lambda link: json.dumps(link).replace("/", "\\/").replace("&", "\\u0026"),
    "with invisible breaks": lambda link: wrapped(link, "\u200b"),
    "with tracking": lambda link: f"{link}&utm_source=chat&fbclid=a-B_c",
    "with tracking first": lambda link: link.replace("/?", "/?utm_source=x&").replace(
        "/#", "/?utm_source=x#"
    ),
    "without its scheme": lambda link: link.removeprefix("https://"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("format", LINKS)
def test_a_damaged_link_gives_the_clean_one(format, damage):
    for seed in range(8):
        link = LINKS[format](document(seed))
        assert detect(DAMAGE[damage](link)) == (format, link)


@pytest.mark.parametrize("format", LINKS)
def test_lines_may_break_where_pluses_were(format):
    links = (LINKS[format](document(seed)) for seed in range(20))
    link = next(link for link in links if "++" not in link and "+&" not in link)
    assert detect(word_wrapped(link.replace("+", " "))) == (format, link)


def test_other_hosts_and_forms_give_the_usual_link():
    payload = compress(document(1)).rstrip("=")
    for start in ("app.crackingthecryptic.com/sudoku/", "https://beta.sudokupad.app/scf?puzzleid=", ""):
        assert detect(f"{start}ctc{payload}").content == f"https://sudokupad.app/ctc{payload}"
    assert detect(f"sudokupad.app/pack{payload}?x=1#puzzle2").content.endswith(f"{payload}#puzzle2")
    first_version = detect(f"https://puzzles.example/editor/?p={deflated(document(1))}")
    assert first_version.content.endswith(f"/penpa-edit/#p={deflated(document(1))}")


@pytest.mark.parametrize("count", [2, 50])
def test_several_links_are_not_chosen_from(count):
    with pytest.raises(GridglotError, match="several puzzle links"):
        detect("\n".join(LINKS["fpuzzles"](document(seed)) for seed in range(count)))


PIECES = [
    *(
        "https://",
        "sudokupad.app/",
        "f-puzzles.com/?load=",
        "tinyurl.com/",
        "/penpa-edit/",
        "scl",
        "scf",
        "N4Ig",
    ),
    *(
        "#m=solve",
        "&p=",
        "&a=",
        "?",
        "%2",
        "%25",
        "B",
        "+",
        " ",
        "\n",
        "\r",
        ">",
        "=3D",
        "&amp;",
        "{",
        "\\",
        "é",
        ".",
    ),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_gives_a_source_or_a_refusal(text):
    try:
        found = detect(text)
    except GridglotError:
        return
    assert found.content
