import pytest

from gridglot.parsing import Grammar, Lexicon, Matcher
from gridglot.schema import Cell

LEXICON = Lexicon("""
^the: the
^pause: , ( )
row: row zeile
near: near next_to neighbouring
not necessarily: need_not
2: two
=: and next need red blue
""")
GRAMMAR = Grammar(
    """
<number>
    1|2|3|NUMBER    # 12
<row>
    [color=red|blue] row at=<number>
        [^pause near {near}]    # red row 3, neighbouring
<rows>
    row=<row> (and row=<row>)*    # row 1 and row 2
    ^the 2 row {count=2}    # the two rows
<many>
    (row {a} | row {b})+    # row row
""",
    LEXICON,
)


def read(text):
    tokens = LEXICON.tokens(text)
    return list(zip(tokens.symbols, tokens.values, strict=True))[:-1]


def whole(name, text):
    return Matcher(GRAMMAR, LEXICON.tokens(text)).whole(name)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("The ROWS, next to “Zeile” two", "row near row 2"),
        ("next need not need", "next not necessarily need"),
        ("red-row *row* row's neigbouring", "red row row row near"),
        ("row ≠ 2.5 goblin?", "row UNKNOWN UNKNOWN UNKNOWN UNKNOWN"),
        ("1-9 1 -9 row -9", "1 UNKNOWN 9 1 UNKNOWN 9 row NUMBER"),
    ],
)
def test_words_become_symbols_and_none_is_lost(text, symbols):
    assert [symbol for symbol, _ in read(text)] == symbols.split()


def test_figures_have_values():
    assert read("45 7s 3×2 1:2 2nd R1C2 (1, 2 or 3) {N, E} (r1c1, r2c2)") == [
        ("NUMBER", 45),
        ("7", 7),
        ("SIZE", (3, 2)),
        ("RATIO", (1, 2)),
        ("ORDINAL", 2),
        ("CELL", Cell(1, 2)),
        ("GROUP", "1, 2 or 3"),
        ("GROUP", "n, e"),
        ("CELLS", (Cell(1, 1), Cell(2, 2))),
    ]


def test_roles_nest_and_repeat():
    assert whole("<rows>", "blue row 12 and row 2, neighbouring") == [
        (("row", (("color", "blue"), ("at", 12))), ("row", (("at", 2), ("near", True))))
    ]


@pytest.mark.parametrize(("text", "count"), [("the two rows", 1), ("two rows", 0), ("row 1 near", 0)])
def test_a_pattern_can_ask_for_a_word_that_gave_no_token(text, count):
    assert len(whole("<rows>", text)) == count


def test_every_meaning_is_found():
    assert len(whole("<many>", "row row row")) == 8


def test_a_text_with_too_many_meanings_does_not_match():
    assert whole("<many>", "row " * 60) == []


def test_each_example_matches():
    for name, productions in GRAMMAR.productions.items():
        assert all(whole(name, production.example) for production in productions)


@pytest.mark.parametrize(
    ("source", "fault"),
    [("<a>\n    row\n", "no example"), ("<a>\n    (row # x", "brackets"), ("<a>\n    col # x", "no symbol")],
)
def test_a_mistake_in_a_grammar_is_named(source, fault):
    with pytest.raises(ValueError, match=fault):
        Matcher(Grammar(source, LEXICON), LEXICON.tokens("row")).whole("<a>")
