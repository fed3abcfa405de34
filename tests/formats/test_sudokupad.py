import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.formats.lz import compress
from gridglot.formats.sudokupad import decode, encode, metadata_of, short_id
from gridglot.formats.sudokupad.zipped import unzip

DOCUMENT = {"id": "small", "cells": [[{"value": 1}, {}], [{}, {}]], "metadata": {"title": "Is it? #1 🧩"}}
PAYLOAD = compress(json.dumps(DOCUMENT))


@pytest.mark.parametrize(
    "link",
    [
        f"https://sudokupad.app/scl{PAYLOAD}",
        f"https://beta.sudokupad.app/sudoku/ctc{PAYLOAD}",
        f"https://app.crackingthecryptic.com/sudoku.html?puzzleid=scl{PAYLOAD}&x=1",
        f"sudokupad://puzzle/scl{PAYLOAD}",
        f"scl{quote(quote(PAYLOAD, safe=''))}",
        f"https://sudokupad.app/scl{quote(json.dumps(DOCUMENT))}",
        f"https://sudokupad.app/scl{json.dumps(DOCUMENT)}",
        json.dumps(DOCUMENT),
    ],
)
def test_each_form_gives_the_document(link):
    assert decode(link).document == DOCUMENT
    assert short_id(link) is None


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("https://sudokupad.app/abc123XYZ?setting-nogrid=1", "abc123XYZ"),
        ("https://sudokupad.app/someone/a-title/", "someone/a-title"),
        ("https://app.crackingthecryptic.com/sudoku/abc123XYZ", "abc123XYZ"),
        ("https://sudokupad.app/packing-for-a-long-holiday", "packing-for-a-long-holiday"),
        ("https://sudokupad.app/classical-music", "classical-music"),
        ("https://sudokupad.app/fpuzzlesAbc123", "fpuzzlesAbc123"),
        ("https://sudokupad.app/", None),
    ],
)
def test_short_ids(link, expected):
    assert short_id(link) == expected


def test_settings_travel_beside_the_document():
    settings = {"nogrid": True, "conflictchecker": False}
    assert decode(encode(DOCUMENT, settings)).settings == settings
    assert decode(f"scl{PAYLOAD}?setting-a&setting-b=T&setting-c=no").settings == {
        "a": True,
        "b": True,
        "c": False,
    }


def test_a_doubled_slash_that_a_proxy_merged_is_restored():
    documents = ({**DOCUMENT, "id": str(n) * 9 + "x" * n} for n in range(3000))
    document = next(d for d in documents if compress(json.dumps(d)).count("//") == 1)
    assert decode("scl" + compress(json.dumps(document)).replace("//", "/")).document == document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{ce:[[,,],[{v:4},]]}", {"cells": [[{}, {}, {}], [{"value": 4}, {}]]}),
        (
            "{c:123456,c1:#0,c2:#F,r:t,x:f}",
            {
                "color": "#123456",
                "borderColor": "#000000",
                "backgroundColor": "#FFFFFF",
                "rounded": True,
                "x": False,
            },
        ),
        ("{v:362880,te:facade}", {"value": "362880", "text": "facade"}),
        (r"{t:'it\'s a:t,, [x]',te:'ends in \\'}", {"title": "it's a:t,, [x]", "text": "ends in \\"}),
        ("""{t:"say \\"hi\\", it's fine",'a-b':1.5}""", {"title": 'say "hi", it\'s fine', "a-b": 1.5}),
    ],
)
def test_zipped_text(text, expected):
    assert unzip(text) == expected


def test_scf():
    document = decode("https://sudokupad.app/scfpB*xwtOne ** two*aMe").document
    assert [cell.get("value") for cell in document["cells"][0]] == [
        1,
        None,
        None,
        None,
        None,
        None,
        1,
        None,
        None,
    ]
    assert document["metadata"] == {"title": "One * two", "author": "Me"}
    assert len(document["cages"]) == 6


@pytest.mark.parametrize("payload", ["V2oe", "1D2L"])
def test_classic_in_both_codes(payload):
    cells = decode(f"classic{payload}").document["cells"]
    assert (len(cells), cells[0][0], cells[1][0]) == (4, {"value": 1}, {"value": 2})


def test_a_pack_gives_one_puzzle_and_names_the_rest():
    puzzles = [{"puzzle": "scfpB", "title": "First"}, {"puzzle": f"scl{PAYLOAD}"}]
    link = "https://sudokupad.app/pack" + compress(json.dumps({"puzzles": puzzles}))
    assert len(decode(link).document["cells"]) == 9
    second = decode(link + "#puzzle1")
    assert (second.document, second.left_out) == (DOCUMENT, {0: "First"})
    with pytest.raises(GridglotError, match="no puzzle 2"):
        decode(link + "#puzzle2")


def test_the_metadata_object_beats_cages_and_rules_add_up():
    values = ("title: Old", "author:Me", "rules: <b>One</b> &amp; a<b", "rules: Two: more", 0)
    document = {"cages": [{"value": value} for value in values], "metadata": {"title": "New"}}
    assert metadata_of(document) == {"title": "New", "author": "Me", "rules": ["One & a<b", "Two: more"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"scl{PAYLOAD[:50]}", "cut off"),
        ({"cells": []}, '"cells"'),
        ({"cells": [[{}]], "lines": 3}, '"lines" should be a list'),
        ({"cells": [[{}] * 101]}, "100 cells a side"),
        ({"cells": [[{}]], "lines": [{"wayPoints": [[0, 0]] * 100_001}]}, "100,000"),
        ("https://sudokupad.app/abc123", "short id"),
    ],
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(GridglotError, match=message):
        decode(content)


@given(st.text())
def test_any_title_survives_a_link(title):
    document = {**DOCUMENT, "metadata": {"title": title}}
    assert decode(encode(document, {})).document == document


@given(st.sampled_from(["scl", "scf", "classic", "pack", "{ce:", ""]), st.text("{}[],:'\"\\*ocetv1#F%? "))
def test_any_text_is_decoded_or_refused(prefix, rest):
    with suppress(GridglotError):
        assert decode(prefix + rest).document["cells"]
