import random

import pytest

import gridglot
from gridglot import GridglotError, Loss, Puzzle, Solution
from gridglot.schema import Unexplained

CLASSIC = "12.43412214343.1"
RIGHT = "1234341221434321"
APPS = ("fpuzzles", "sudokupad", "penpa")


def small(**fields):
    return Puzzle.model_validate(dict(gridglot.load(CLASSIC)) | fields)


def with_rules(*rules):
    return small(rules=(*gridglot.load(CLASSIC).rules, *rules))


@pytest.mark.parametrize("target", [*APPS, "json", "classic", "sdk"])
def test_a_plain_puzzle_loses_nothing(target):
    result = gridglot.convert(CLASSIC, target, strict=True)
    assert (result.losses, result.warnings, str(result)) == ((), (), result.text)
    assert gridglot.load(result.text).givens == gridglot.load(CLASSIC).givens


def test_what_reading_lost_comes_first_and_strict_refuses_it():
    lost = Loss(code="text", message="a video is left out")
    puzzle = small(losses=[lost], title="Small")
    assert gridglot.convert(puzzle, "classic").losses[0] == lost
    with pytest.raises(GridglotError, match=r"strict.*a video is left out"):
        gridglot.convert(puzzle, "json", strict=True)


def test_serious_losses_come_first_and_metadata_does_not_fail_strict():
    video = small(extras={"sudokupad": {"videos": ["a"]}})
    assert [loss.severity for loss in gridglot.convert(video, "penpa", strict=True).losses] == ["metadata"]
    bent = Loss(code="shape-approximated", message="a line is bent")
    losses = gridglot.convert(small(extras=video.extras, losses=[bent], fog={}), "penpa").losses
    assert [loss.severity for loss in losses] == ["serious", "cosmetic", "metadata"]


def test_only_another_tools_extras_are_losses():
    answer = Solution(digits=["1234", "3412", "2143", "4321"], extras={"sudokupad": {"marginAnswers": {}}})
    puzzle = small(extras={"sudokupad": {"videos": [], "_hint": 1}}, solution=answer)
    assert [loss.place for loss in gridglot.convert(puzzle, "penpa").losses] == [
        "answers outside the grid",
        "videos",
    ]
    assert gridglot.convert(puzzle, "sudokupad").losses == gridglot.convert(puzzle, "json").losses == ()


@pytest.mark.parametrize("target", APPS)
def test_unknown_rules_and_data_are_losses_and_never_become_valid(target):
    unseen = small(unexplained=[Unexplained(kind="data", text="the key goblins")])
    for puzzle in (with_rules({"kind": "goblins", "count": 3}), unseen):
        result = gridglot.convert(puzzle, target)
        assert any("goblins" in str(loss) for loss in result.losses)
        assert gridglot.verify(result.text, RIGHT).verdict == "unproven"


@pytest.mark.parametrize("target", APPS)
def test_touching_lines_stay_apart(target):
    lines = (["R1C1", "R1C2"], ["R1C2", "R1C3"])
    puzzle = with_rules(*({"kind": "renban", "cells": cells} for cells in lines))
    again = gridglot.load(gridglot.convert(puzzle, target).text)
    assert [len(rule.cells) for rule in again.rules if rule.kind == "renban"] == [2, 2]


@pytest.mark.parametrize("attach", [{"solution": RIGHT}, {"solve": True}])
def test_a_solution_is_attached_and_stripped(attach):
    link = gridglot.convert(CLASSIC, "sudokupad", **attach).text
    assert gridglot.load(link).solution.digits[0] == (1, 2, 3, 4)
    assert gridglot.load(gridglot.convert(link, "penpa", with_solution=False).text).solution is None


def test_an_attached_solution_that_may_be_wrong_brings_a_warning():
    assert "not finished" in gridglot.convert(CLASSIC, "json", solution=CLASSIC).warnings[0]
    assert (
        "not checked" in gridglot.convert(with_rules({"kind": "goblins"}), "json", solution=RIGHT).warnings[0]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solution": "1" * 16}, "breaks a rule"),
        ({"solution": "https://tinyurl.com/abc123", "offline": True}, "offline"),
        ({"solve": True}, "allow several"),
        ({"solve": True, "solution": RIGHT}, "not both"),
        ({"penpa_mode": "play"}, "solve or edit"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(GridglotError, match=message):
        gridglot.convert("1" + "." * 15, "penpa", **options)


@pytest.mark.parametrize(
    ("size", "target", "warning"),
    [(1_500, "sudokupad", "chat programs may cut one over 2,000"), (8_000, "fpuzzles", "servers may refuse")],
)
def test_long_links_bring_a_warning(size, target, warning):
    puzzle = small(title=random.Random(1).randbytes(size).hex())
    assert warning in gridglot.convert(puzzle, target).warnings[0]
    assert "servers" not in gridglot.convert(puzzle, "penpa").warnings[0]
    assert gridglot.convert(puzzle, target, document=True).warnings == ()


def test_strict_refuses_a_link_that_reads_back_with_other_rules():
    twice = [{"kind": "xv", "cells": ["R1C1", "R1C2"], "total": total} for total in (5, 10)]
    with pytest.raises(GridglotError, match="read back, only the original has"):
        gridglot.convert(with_rules(*twice), "sudokupad", strict=True)


def test_penpa_cannot_show_that_scattered_cells_are_one_box():
    boxes = [[f"R{row}C{(row + shift) % 4 + 1}" for row in range(1, 5)] for shift in range(4)]
    puzzle = small(rules=({"kind": "rows"}, {"kind": "columns"}, {"kind": "boxes", "boxes": boxes}))
    assert "which parts make one region" in gridglot.convert(puzzle, "penpa").losses[0].message


@pytest.mark.parametrize("target", APPS)
def test_half_of_a_surrogate_pair_in_a_document_is_replaced(target):
    document = gridglot.convert(small(title="Tiny"), "penpa", document=True).text.replace(
        "Tiny", "Tiny\udca7"
    )
    assert gridglot.load(gridglot.convert(document, target).text).title == "Tiny\ufffd"
