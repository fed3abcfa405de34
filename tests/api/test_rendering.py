import struct
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError, verify
from gridglot.api.rendering import render, render_png
from gridglot.converters.svg.png import png_width
from gridglot.rules.houses import Boxes, Rows
from gridglot.schema import CageOutline, Cell, Fog, Grid, Pencil, Puzzle, Solution, Text
from gridglot.schema.grid import default_boxes

SVG = "{http://www.w3.org/2000/svg}"
ANSWER = Solution(digits=["1234", "3412", "2143", "4321"])


def small(**fields):
    return Puzzle(**{"grid": Grid(rows=4, cols=4), "givens": {Cell(1, 1): 1}, **fields})


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + "text")]


def test_the_puzzles_own_solution_stays_hidden():
    puzzle = small(solution=ANSWER, pencil=Pencil(center={Cell(1, 2): ("2", "3")}))
    assert texts(render(puzzle)) == ["1", "23"]
    assert "".join(texts(render(puzzle, ANSWER))) == "1234341221434321"


def test_a_link_and_a_typed_solution():
    assert (
        len(texts(render("https://sudokupad.app/classicV2oe", "1234\n2143\n3412\n4321", offline=True))) == 16
    )


def test_fog_hides_clues_from_the_source_too():
    puzzle = small(drawing=(Text(center=(3.5, 3.5), text="Z"),), fog=Fog(lit=(Cell(1, 2),)))
    assert texts(render(puzzle)) == []
    assert texts(render(puzzle, fog=False)) == ["Z", "1"]
    assert "Z" in texts(render(puzzle, ANSWER))
    assert "Z" not in texts(render(puzzle, ANSWER, fog=True))


def test_shapes_are_drawn_bottom_first_and_all_in_view():
    shapes = (Text(center=(-2.5, 0.5), text="top"), Text(center=(0.5, 0.5), text="bottom", level="underlay"))
    svg = render(small(drawing=shapes))
    assert texts(svg) == ["bottom", "top", "1"]
    assert float(ElementTree.fromstring(svg).get("viewBox").split()[0]) < -2.9 * 64


@pytest.mark.parametrize(
    "layer",
    [{"shading": ["#..."] * 4}, {"regions": ["AABB"] * 4}, {"loop": ["R1C1", "R1C2", "R2C2", "R2C1"]}],
)
def test_each_layer_of_an_answer_is_drawn(layer):
    assert render(small(), Solution(**layer)).count("<path") == render(small()).count("<path") + 1


def test_boxes_and_holes_shape_the_borders():
    assert render(small(rules=(Boxes(boxes=default_boxes(4)),))).count("Z") == 5
    assert render(small(grid=Grid(rows=4, cols=4, holes=(Cell(2, 2),)))).count("Z") == 2


def test_violations_are_outlined_and_named():
    puzzle, wrong = small(rules=(Rows(),)), Solution(digits=["11..", "....", "....", "...."])
    violations = verify(puzzle, wrong).violations
    titles = ElementTree.fromstring(render(puzzle, wrong, violations=violations)).iter(SVG + "title")
    assert [title.text for title in titles][1:] == [violations[0].message]


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("<>&\"'\x00\x1b\uffff")))
def test_any_text_stays_text(text):
    def picture(words):
        shapes = (Text(center=(1, 1), text=words), CageOutline(cells=(Cell(1, 1),), label="a" + words))
        return ElementTree.fromstring(render(small(title=words, drawing=shapes)))

    assert {element.tag for element in picture(text).iter()} == {
        element.tag for element in picture("").iter()
    }


def test_no_address_gets_into_a_picture():
    document = '{"cells": [[{}]], "metadata": {"bgimage": "https://example.com/a.png"}}'
    assert "example.com" not in render(document, offline=True)


def test_a_solution_of_another_size_is_refused():
    with pytest.raises(GridglotError, match="4 x 4"):
        render(small(), Solution(digits=["12", "21"]))


def test_png_size_follows_the_scale_up_to_a_cap():
    def size(png):
        assert png.startswith(b"\x89PNG")
        return struct.unpack(">II", png[16:24])

    assert size(render_png(small(), scale=1)) == (274, 274)
    assert size(render_png(small(drawing=(Text(center=(900, 1), text="far"),))))[0] == 2400
    with pytest.raises(GridglotError, match="scale"):
        render_png(small(), scale=float("nan"))


def test_png_without_the_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(GridglotError, match="png extra; run pip install resvg-py"):
        render_png(small())


@pytest.mark.parametrize(("copies", "widest"), [(1, 2_400), (2_000, 400)])
def test_a_png_of_huge_shapes_is_scaled_down(copies, widest):
    veil = {"kind": "rectangle", "center": (2, 2), "width": 46, "height": 46, "fill": "#ff000080"}
    puzzle = Puzzle(grid={"rows": 4, "cols": 4}, drawing=[veil | {"order": n} for n in range(copies)])
    assert widest / 2 < png_width(puzzle, render(puzzle), 2) <= widest
