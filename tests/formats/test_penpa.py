import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.formats.penpa import Element, PenpaDocument, decode, encode_link, write_payload
from gridglot.formats.penpa.markup import plain_text, stored_text
from gridglot.formats.penpa.packing import expand, pack, protect, unpack
from gridglot.formats.penpa.points import Lattice
from gridglot.schema import GridglotError
from tests.converters.penpa.links import HOME, Board, key, packed, unpacked

BOARD = Board()
TRICKY = st.text(alphabet='zZSO_%2CDEF,=&<>"\n aé😀#;')


@given(TRICKY)
def test_any_text_survives_protecting_and_packing(text):
    assert expand(unpack(pack(protect(text)), "puzzle")) == text


@given(TRICKY)
def test_stored_text_is_shown_as_it_was_and_breaks_no_field(text):
    stored = stored_text(text, multiline=True)
    assert not set(stored) & set(",\n<>&=")
    assert plain_text(stored, [], multiline=True) == text.strip()
    assert plain_text(stored_text(text), []) == text.replace("\n", " ").strip()


@given(st.integers(1, 100), st.integers(1, 100), st.data())
def test_every_point_has_one_number(cols, rows, data):
    lattice = Lattice(cols, rows)
    number = data.draw(st.integers(0, 12 * (cols + 4) * (rows + 4) - 1))
    assert lattice.number(lattice.point(number)) == number


def test_the_points_of_a_9x9_board():
    points = map(Lattice(9, 9).point, (28, 183, 535, 788, 1465))
    assert list(points) == [(0.5, 0.5), (0, 0), (1, 0.5), (0.25, 0.25), (0.8, 0.5)]


def test_markup_becomes_plain_text_and_its_addresses_are_kept():
    addresses = []
    stored = "<b>Odd</b> %2Elt; even<br>x < y%2C <a href%2F'https://example.org/more'>more</a>"
    assert plain_text(stored, addresses, multiline=True) == "Odd < even\nx < y, more"
    assert addresses == ["https://example.org/more"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda link: link.replace("#", "?"),
        lambda link: link.replace(HOME, "https://puzzles.example/penpa-edit/?from=chat"),
        lambda link: link.replace("+", " "),
        lambda link: link.replace("+", "%2B"),
        lambda link: link.replace("&", "&amp;"),
        lambda link: link.rstrip("=") + "#Replay",
    ],
)
def test_a_link_is_read_however_it_was_passed_on(damage):
    numbers = {BOARD.cell(1, 1): ["many words " * 3 + str(7**99), 1, "8"]}
    link = BOARD.link({"number": numbers}, answer=[[str(BOARD.cell(2, 2))], [], [], [], [], []])
    assert "+" in link
    assert decode(damage(link)) == decode(link)


def test_a_link_cut_anywhere_says_so():
    link = BOARD.link(answer=[[], [], [], [], [key(BOARD.cell(1, 1), 2)], []]).rstrip("=")
    between_the_parts = range(link.index("&a=") - 2, link.index("&a=") + 3)
    for length in {*range(len(HOME), len(link) - 1)} - {*between_the_parts}:
        with pytest.raises(GridglotError, match="cut off"):
            decode(link[:length])


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (BOARD.link(header={0: "hex"}), "type 'hex' are not supported"),
        (BOARD.link(header={1: 101}), "over the limit of 100"),
        (BOARD.link(header={2: "NaN"}), "has no size"),
        (BOARD.link(lines={3: "[]"}), "not an object of layers"),
        (BOARD.link(lines={5: [10**6]}), "not on the board"),
        (BOARD.link(answer={"digits": 1}), "answer is damaged"),
        (f"{HOME}#m=edit&p=https://puzz.link/p?nurikabe/2/2/j", "puzz.link"),
        (f"{HOME}#m=solve&p={packed(' ' * 8_000_001)}", "over the limit of 8,000,000"),
        (f"{HOME}#m=solve&p={packed('z8' * 1_000_000)}", "over the limit of 8,000,000"),
    ],
    ids=lambda value: value[-24:],
)
def test_refusals_name_their_cause(link, message):
    with pytest.raises(GridglotError, match=message):
        decode(link)


def test_abbreviations_are_expanded_but_not_in_an_old_title():
    document = decode(BOARD.link(header={15: "Title: QuizShow zO"}, lines={3: '{zS:{"18":3},zT:zO}'}))
    assert document.title == "QuizShow null"
    assert document.question == [Element("surface", ((0.5, 0.5),), 3)]


def test_long_segments_of_old_links_are_cut_at_each_cell():
    document = decode(BOARD.link({"freeline": {key(BOARD.cell(1, 1), BOARD.cell(3, 3)): 5}}))
    assert [line.points for line in document.question] == [((0.5, 0.5), (1.5, 1.5)), ((1.5, 1.5), (2.5, 2.5))]


def test_the_first_version():
    layers = [{} for _ in range(26)]
    layers[0], layers[2], layers[6], layers[20] = {"4": 4}, {"1": 3}, {"5": 2}, [[0, 1], []]
    layers[11], layers[17] = {"2": ["2_R", 1, "2"]}, {"9": [2, "inequality", 2]}
    payload = f"3,2,36,0,0,1,0,nb_grid2,nb_lat1,nb_out2\n{json.dumps(layers)}\n"
    document = decode(f"{HOME}?m=solve&p={packed(payload)}")
    assert document.grid_style == ("2", "1", "2")
    assert document.cells == [(1.5, 0.5), (2.5, 0.5), (1.5, 1.5), (2.5, 1.5)]
    assert document.question == [
        Element("surface", ((1.5, 1.5),), 4),
        Element("line", ((1.5, 0.5), (1.5, 1.5)), 3),
        Element("lineE", ((1, 1), (1, 2)), 2),
        Element("number", ((2.5, 0.5),), ("2_2", 1, "2", "")),
        Element("symbol", ((1, 0.5),), (3, "inequality", 2)),
        Element("thermo", ((0.5, 0.5), (1.5, 0.5))),
    ]


def blank(**fields):
    return PenpaDocument(
        cols=9, rows=9, cells=[(x + 0.5, y + 0.5) for y in range(9) for x in range(9)], **fields
    )


def test_the_answer_is_spelled_as_the_app_spells_it():
    given_digit = Element("number", ((1.5, 0.5),), ("7", 1, "1", ""))
    marks = [Element("number", (at,), ("5", 9, "1", "")) for at in ((0.5, 0.5), (1.5, 0.5), (0.5, 6.5))]
    on_outline, inner = ((0, 0), (1, 0)), ((1, 1), (0, 1))
    marks += [
        Element("lineE", on_outline, 3),
        Element("lineE", inner, 3),
        Element("surface", ((0.5, 0.5),), 2),
    ]
    link = encode_link(blank(question=[given_digit], answer=marks, checks=("number", "loopedge", "surface")))
    assert unpacked(link, "a") == '[[],[],["196,197,1"],[],["106,5","28,5"],[]]'


def test_an_answer_of_which_one_list_is_enough_never_has_an_empty_one():
    star = Element("symbol", ((0.5, 0.5),), (2, "star", 2))
    link = encode_link(blank(answer=[star], checks=("star", "surface"), either=True))
    assert all(json.loads(unpacked(link, "a")))
    assert (decode(link).answer, decode(link).faults) == ([star], [])


@pytest.mark.parametrize("editable", [False, True])
def test_a_document_survives_writing(editable):
    document = blank(
        title="A, zS",
        rules="One\nTwo & <three>",
        message="false",
        tags=("killer",),
        editable=editable,
        checks=("star",),
        background={"url": "https://example.org/a.png"},
        question=[
            Element("surface", ((0.5, 0.5),), ((2, None), (5, "#102030"))),
            Element("numberS", ((0.25, 0.25),), ("é", 1, "", "U")),
            Element("symbol", ((1, 1),), ((0, 1, 0, 1), "cross", 2), "#ff000080", spare=True),
            Element("thermo", ((0.5, 0.5), (1.5, 1.5)), None, "#00ff00"),
        ],
        answer=[Element("symbol", ((2.5, 2.5),), (2, "star", 2))],
    )
    assert decode(encode_link(document)) == document
    assert len(write_payload(document).split("\n")) == 19
