import pytest

from gridglot import GridglotError
from gridglot.formats.detect import SHORT, detect
from gridglot.formats.lz import compress


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ('{"schema_version": 1}', "json"),
        ('{ "grid": {"rows": 4, "cols": 4}}', "json"),
        ('\ufeff// mine\r\n{"size": 4, "grid": [],}', "fpuzzles"),
        ('```json\n{"cells": []}\n```', "sudokupad"),
        ('{"formatVersion": "1.5.0", "puzzle": {}}', "sudokumaker"),
        ("{id:'x',ce:[[,],[,]]}", "sudokupad"),
        ('{"odd key":"it\'s",ce:[[,],[,]]}', "sudokupad"),
        ("square,4,4,38,0,1,1,190,190\n[0,0,0,0]\n", "penpa"),
        (compress('{"size":4,"grid":[],"title":"Bare"}'), "fpuzzles"),
        ("scfpAqooooooooooo9*xtHi*aMe", "sudokupad"),
        ("12.." + "." * 77, "classic"),
        ("#Uhttps://puzzles.example/1\n" + "1........\n" + ".........\n" * 8, "classic"),
    ],
)
def test_documents(text, format):
    assert detect(text).format == format


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("abc123XYZ0", "https://sudokupad.app/abc123XYZ0"),
        ("https://cracking-the-cryptic.web.app/sudoku/abc123", "https://sudokupad.app/sudoku/abc123"),
        ("sudokupad.svencodes.com/hello", "https://sudokupad.app/hello"),
        ("Try sudokumaker.app/p/abc123!", "https://sudokumaker.app/p/abc123"),
        ("some-setter/a_title", "https://sudokupad.app/some-setter/a_title"),
        ("Play it (https://beta.sudokupad.app/abc123).\nEnjoy", "https://sudokupad.app/abc123"),
        ("[Play](app.crackingthecryptic.com/sudoku/abc123)", "https://sudokupad.app/sudoku/abc123"),
        ("http://www.tinyurl.com/abc123?utm_source=x", "https://tinyurl.com/abc123"),
        ("https://f-puzzles.com/?id=abc123", "https://tinyurl.com/abc123"),
        ("See blog.example/post or <bit.ly/abc123>", "https://bit.ly/abc123"),
    ],
)
def test_short_links(text, link):
    assert detect(text) == (SHORT, link)


@pytest.mark.parametrize(
    "start", ["?load=", "https://play.example/go?x=1&puzzle=", "See play.example/#", "a.example/"]
)
@pytest.mark.parametrize(
    ("document", "format"),
    [
        ('{"size":4,"grid":[]}', "fpuzzles"),
        ('{"cells":[[{},{}]]}', "sudokupad"),
        ('{"formatVersion":"1.5"}', "sudokumaker"),
    ],
)
def test_a_payload_is_known_on_any_host(start, document, format):
    assert detect(f"{start}{compress(document)}&from=chat") == detect(document)
    assert detect(document).format == format


def test_a_link_with_no_end_mark_is_taken_whole():
    link = "https://sudokupad.app/scfpAqooooooooooo9*tReally!"
    assert detect(f"{link[:30]}\r\n{link[30:]}") == ("sudokupad", link)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("x" * 2_000_001, "limit of 2,000,000"),
        ("https://puzz.link/list.html", "holds no puzzle"),
        ("https://sudoku.coach/en/s/abcd", "a sudoku.coach link"),
        ("https://sudokupad.app.example/abc123", "sudokupad.app.example is no site"),
        ("https://blog.example/?p=12345", "blog.example is no site"),
        ("https://sudokupad.app/", "cut off or holds no puzzle"),
        ("https://www.f-puzzles.com/?lo", "cut off or holds no puzzle"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve", "cut off or holds no puzzle"),
        ("tinyurl.com/one and tinyurl.com/two", "several puzzle links"),
        ('{"digits": ["12", "21"]}', "a solution, not a puzzle"),
        ('{"name": "x"}', "no puzzle of gridglot"),
        ('{"size": 4,\n"grid": [[{}', "cut off"),
        ("1" * 8, "has 8 cells"),
        ("hello", "no puzzle that gridglot knows"),
        ("Hello-there", "no puzzle that gridglot knows"),
        ("https://sudokupad.app/fpuzzles", "cut off"),
        ("https://sudokupad.app/sclN", "cut off"),
        ("https://cracking-the-cryptic.web.app/", "cut off"),
        ("SCv7_32_abc123", "a sudoku.coach code"),
        (":0000:x:1+2..:::", "HoDoKu"),
        ("https://sudokupad.svencodes.com/puzzle/" + compress('{"p":"pAq","n":"Mine"}'), "phone app"),
        ("puzzle.txt", "no puzzle that gridglot knows"),
        ("hello there\x1b[2J", r"'hello there \[2J' is no puzzle"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(GridglotError, match=message):
        detect(text)
