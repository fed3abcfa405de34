import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.sudokupad import read, write
from gridglot.formats.sudokupad import decode
from gridglot.rules.cages import Killer, Sum
from gridglot.rules.houses import Boxes, Columns, Diagonal, DisjointGroups, ExtraRegion, Rows
from gridglot.rules.pairs import AntiKnight, Nonconsecutive
from gridglot.schema import (
    CageOutline,
    Cell,
    CellFill,
    Ellipse,
    Fog,
    FogTrigger,
    Grid,
    Path,
    Pencil,
    Polygon,
    Puzzle,
    Rectangle,
    Solution,
    Text,
)
from gridglot.schema.grid import default_boxes
from tests.corpus import needs_shared, shared_rows

HOUSES = (Rows(), Columns(), Boxes(boxes=default_boxes(4)))
PAIR = (Cell(1, 1), Cell(1, 2))
DIGITS = ["1234", "3412", "2143", "4321"]


def sudoku(*rules, **fields):
    return Puzzle(**{"grid": Grid(rows=4, cols=4), "rules": (*HOUSES, *rules), **fields})


def written(puzzle):
    return write(puzzle, WriteOptions())


def document(puzzle):
    return decode(written(puzzle).text).document


def again(puzzle):
    return read(written(puzzle).text)


def losses(puzzle):
    return [loss.code for loss in written(puzzle).losses]


def test_a_sudoku_comes_back_equal():
    puzzle = sudoku(
        Killer(cells=PAIR, total=3),
        title="Tom & <b>Jerry</b> 🧩",
        author="123456",
        rules_text="R1C1<R1C2 &amp; more",
        success_message="<i>Well</i> &amp; truly",
        givens={Cell(1, 1): 1},
        solution=Solution(digits=DIGITS),
        pencil=Pencil(center={Cell(2, 2): ("3", "4")}),
        fog=Fog(lit=PAIR, triggers=(FogTrigger(cells=PAIR, clears=(Cell(4, 4),)),)),
    )
    assert written(puzzle).text.startswith("https://sudokupad.app/sclN4")
    assert (again(puzzle), losses(puzzle)) == (puzzle, [])


@pytest.mark.parametrize(
    "rule",
    [
        Killer(cells=PAIR),
        Killer(cells=PAIR, total=3, shapes=()),
        Diagonal(direction="positive"),
        ExtraRegion(cells=PAIR),
        ExtraRegion(cells=PAIR, shapes=()),
        DisjointGroups(),
        AntiKnight(),
        Nonconsecutive(),
    ],
    ids=lambda rule: rule.kind,
)
def test_declared_rules_come_back(rule):
    back = again(sudoku(rule))
    assert (back.rules, back.drawing) == ((*HOUSES, rule), ())


def test_the_app_is_told_that_a_sum_cage_may_repeat():
    assert document(sudoku(Sum(cells=PAIR, total=2)))["cages"][0]["unique"] is False


def test_a_region_read_from_prose_and_shading_gets_no_hidden_cage():
    fills = tuple(CellFill(cell=cell, color="#cfcfcf") for cell in PAIR)
    assert "cages" not in document(sudoku(ExtraRegion(cells=PAIR, shapes=fills, basis="prose", stated=True)))


def test_a_rule_in_doubt_is_drawn_and_not_declared():
    back = again(sudoku(Killer(cells=PAIR, total=3, basis="convention", suspended="a twist")))
    assert (back.rules, [shape.label for shape in back.drawing]) == (HOUSES, ["3"])


@pytest.mark.parametrize(
    "shape",
    [
        Path(points=((0.5, 0.5), (2.5, 1.5)), color="#123456", width=0.0156),
        Path(points=((0.5, 0.5), (2.5, 1.5)), color="#12345678", head=0.25, level="overlay"),
        Path(points=((0.5, 0.5), (2.5, 1.5)), head=0.25, dash=(0.125, 0.25)),
        Path(points=((0, 1), (2, 1)), cap="butt", level="grid"),
        Ellipse(center=(1, 0.5), width=0.3, height=0.3, fill="#000000", stroke="#000000"),
        Ellipse(center=(1, 1), width=0.8, height=0.4, angle=30, fill="#ff000080", stroke="#ff000080"),
        Rectangle(center=(1, 0.5), width=1.8, height=0.8, radius=0.4, fill="#ffffff", stroke="#a1a1a1"),
        Rectangle(center=(1, 0.5), width=0.5, height=0.5, radius=0.125, angle=45, fill="#336699"),
        Polygon(points=((0, 0), (1, 0), (1, 1)), stroke="#000000"),
        Polygon(points=((0, 0), (1, 0), (1, 1)), fill="#00ff00", level="underlay"),
        Text(center=(-0.5, 2.3), text="<b>12</b>", color="#ff0000", align="left", halo="#000000"),
        Text(center=(1.2, 1.2), text="1 2\n3 4", size=0.25),
        Text(center=(1.2, 1.2), text="turned", angle=30),
        Text(center=(1, 0.5), text="X", size=0.375, halo="#ffffff"),
        Text(center=(1.5, 0.5), text="A", size=0.75, given=True),
        CageOutline(cells=PAIR, label="x", color="#0000ff", label_color="#ff0000", dashed=False),
        CageOutline(cells=PAIR, label="7", color=None),
        CellFill(cell=Cell(0, 1), color="#ffee00", level="background"),
    ],
    ids=lambda shape: shape.kind,
)
def test_a_shape_comes_back_the_same(shape):
    assert [back.model_copy(update={"order": 0}) for back in again(sudoku(drawing=(shape,))).drawing] == [
        shape
    ]


def test_text_goes_into_its_shape():
    dot = Ellipse(center=(1, 0.5), width=0.3, height=0.3, fill="#ffffff", stroke="#000000")
    (part,) = document(sudoku(drawing=(dot, Text(center=(1, 0.5), text="2", size=0.2))))["overlays"]
    assert (part["rounded"], part["text"]) == (True, "2")


def test_lines_stay_on_top_of_touching_tiles():
    fills = [
        (
            Rectangle(center=(x + 0.5, 0.5), width=1, height=1, fill="#000000", order=2 * x),
            Path(points=((x, 0), (x + 1, 1)), color="#ffffff", level="overlay", order=2 * x + 1),
        )
        for x in range(4)
    ]
    puzzle = sudoku(drawing=sum(fills, ()))
    assert [shape.kind for shape in again(puzzle).all_shapes()] == ["fill"] * 4 + ["path"] * 4
    assert losses(puzzle) == []


def test_stacking_never_lifts_a_shape_out_of_the_fog():
    fill = CellFill(cell=Cell(1, 1), color="#ff0000")
    line = Path(points=((0, 0), (1, 1)), level="underlay", order=1)
    puzzle = sudoku(drawing=(fill, line), fog=Fog(), solution=Solution(digits=DIGITS))
    assert document(puzzle)["lines"][0]["target"] == "underlay"
    assert losses(puzzle) == ["shape-approximated"]


@st.composite
def plain_puzzles(draw):
    rows, cols = draw(st.integers(2, 7)), draw(st.integers(2, 7))
    cells = Grid(rows=rows, cols=cols).cells
    grid = Grid(
        rows=rows,
        cols=cols,
        holes=tuple(draw(st.sets(st.sampled_from(cells), max_size=2))),
        lines=draw(st.sampled_from(["solid", "dashed", "none"])),
        frame=draw(st.booleans()),
        dots=draw(st.booleans()),
    )
    entries = draw(st.dictionaries(st.sampled_from(grid.cells), st.integers(0, 9), min_size=1))
    digits = [[entries.get((row + 1, col + 1)) for col in range(cols)] for row in range(rows)]
    givens = draw(st.dictionaries(st.sampled_from(grid.cells), st.integers(-20, 200)))
    return Puzzle(grid=grid, givens=givens, solution=Solution(digits=digits))


@given(plain_puzzles())
def test_any_grid_givens_and_answer_come_back(puzzle):
    assert again(puzzle) == puzzle


def test_what_cannot_be_held_is_a_loss():
    shaded = sudoku(solution=Solution(digits=DIGITS, shading=["#..."] * 4))
    assert (losses(shaded), again(shaded).solution) == (["answer-check"], Solution(digits=DIGITS))
    large = sudoku(solution=Solution(digits=[[10, 1, 2, 3]] * 4))
    assert (losses(large), again(large).solution.digits[0]) == (["answer-check"], (None, 1, 2, 3))
    assert losses(sudoku(pencil=Pencil(digits={Cell(1, 1): 1}))) == ["pencil-marks"]
    assert losses(sudoku(fog=Fog())) == ["fog"]
    dashed = write(Puzzle(grid=Grid(rows=2, cols=2, lines="dashed")), WriteOptions(document=True))
    assert [loss.code for loss in dashed.losses] == ["grid"]


def test_users_text_cannot_become_markup_or_a_keyword():
    line = Path(points=((0, 0), (1, 1)), extras={"sudokupad": {"onclick": "go()", "stroke-dashoffset": 2}})
    puzzle = sudoku(
        rules_text='[a](https://sudokupad.app/" onfocus="go)',
        drawing=(line, CageOutline(cells=PAIR, label="foglight")),
        pencil=Pencil(center={Cell(1, 1): ("<b>", "1")}),
    )
    found = document(puzzle)
    assert '"' not in found["metadata"]["rules"]
    assert "onclick" not in found["lines"][0]
    assert found["lines"][0]["stroke-dashoffset"] == 2
    assert found["cells"][0][0] == {"centremarks": ["1"]}
    assert (again(puzzle).fog, losses(puzzle)) == (None, ["pencil-marks", "extra"])


def test_different_puzzles_have_different_ids():
    assert document(sudoku())["id"] != document(sudoku(givens={Cell(1, 1): 1}))["id"]


@needs_shared
def test_real_puzzles_survive_a_round_trip():
    for row in [row for row in shared_rows("corpus/sudokupad") if row["form"] != "fpuz"][::25]:
        puzzle = read(row["input"])
        back = again(puzzle)
        for name in ("title", "grid", "givens", "solution", "fog"):
            assert getattr(back, name) == getattr(puzzle, name), row["id"]
