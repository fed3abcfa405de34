import re
from pathlib import Path

from playwright.sync_api import expect

import gridglot
from tests.server.page.steps import (
    ANSWER,
    LINK,
    PHONE,
    THERMO,
    WRONG_ANSWER,
    check,
    copied,
    link_in,
    press,
    show,
)
from tests.verification.puzzles import SMALL, sudoku

FEATURED = Path(__file__).parents[3] / "fixtures/featured"
ALL_BUT_ONE_ROW = {f"R{r}C{c}": int(SMALL[r - 1][c - 1]) for r in (1, 2, 3) for c in (1, 2, 3, 4)}


def test_a_verdict_goes_when_the_answer_changes(visit):
    page = show(visit(), LINK)
    page.get_by_text("Letters and solution code").click()
    page.get_by_label("Code recipe").fill("Row 2 + Row 4")
    check(page, ANSWER, "Valid")
    expect(page.locator("#report")).to_contain_text("Solution code: 34124321")
    page.locator("#solution").fill(WRONG_ANSWER)
    expect(page.locator("#report")).to_be_empty()
    check(page, None, "Invalid")
    expect(page.get_by_alt_text("break a rule: R4C3, R4C4")).to_be_visible()
    page.get_by_label("Show on the board: Row 4").click()
    expect(page.locator("#overlay .pointed")).to_have_attribute("d", "M128 192h64v64h-64zM192 192h64v64h-64z")
    page.locator("#solution").fill("1234\n341\n2143\n4321")
    expect(page.locator("#overlay .broken")).to_have_count(0)
    expect(page.locator("#solution-error")).to_contain_text("Line 2 has 3 cells")


def test_the_only_solution_goes_into_the_links(visit):
    page = show(visit(), sudoku(4, givens=ALL_BUT_ONE_ROW).model_dump_json())
    page.locator("#solution").fill("R4C1: 4")
    press(page, "Is it unique?")
    expect(page.locator("#report .verdict.good")).to_contain_text("One solution")
    press(page, "Copy the solution")
    assert gridglot.verify(LINK, copied(page)).verdict == "valid"
    press(page, "Put it in the links as the answer check")
    assert gridglot.verify(link_in(page, "SudokuPad")).verdict == "valid"
    expect(page.locator("#solution")).to_have_value("R4C1: 4")

    wrong = sudoku(4, givens=ALL_BUT_ONE_ROW, solution={"digits": WRONG_ANSWER.split()})
    press(show(page, wrong.model_dump_json()), "Is it unique?")
    expect(page.locator("#report .verdict.bad")).to_contain_text("answer check is wrong")
    press(page, "Put it in the links as the answer check")
    assert gridglot.verify(link_in(page, "Penpa+")).verdict == "valid"

    press(show(page, LINK), "Is it unique?")
    expect(page.locator("#report")).to_contain_text("something else in the yellow cells")
    expect(page.get_by_alt_text("These cells differ")).to_be_visible()


def test_an_unknown_rule_has_a_next_step(visit):
    line = {"kind": "path", "points": [[0.5, 1.5], [1.5, 1.5]], "color": "#0000ff", "width": 0.2}
    text = "Normal sudoku rules apply. The goblin on the blue line eats seven."
    page = show(
        visit(**PHONE), gridglot.convert(sudoku(4, drawing=[line], rules_text=text), "sudokupad").text
    )
    assert not re.search("--|`", page.locator("#rules").inner_text())
    page.get_by_label("Show on the board: Blue line").click()
    expect(page.locator("#overlay .pointed")).to_have_attribute("d", "M0 64h64v64h-64zM64 64h64v64h-64z")
    press(page, "State the open rules")
    editor = page.locator("#ruleset")
    expect(editor).to_have_value(re.compile('mark = "line"'))
    press(page, "Copy the brief")
    assert "goblin" in copied(page)

    ruleset = '[[marks]]\nexplains = "goblin"\nmark = "line"\nholds = "sum(cels) == 7"'
    editor.fill(ruleset)
    press(page, "Apply")
    expect(page.locator("#ruleset-result")).to_contain_text("did you mean cells")
    assert editor.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "cels"
    for part in ("#board", "#ruleset-result"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    editor.fill(ruleset.replace("cels", "cells"))
    press(page, "Apply")
    expect(page.locator("#understanding")).to_contain_text("Fully understood")
    press(page, "Close")
    check(page, ANSWER, "Valid")
    check(visit(page.url), ANSWER, "Valid")


def test_a_suggested_rule_set_is_one_click_away(visit):
    text = "Normal sudoku rules apply. The shading is a still life in Conway's Game of Life."
    puzzle = gridglot.load(FEATURED / "still-life/puzzle.txt")
    link = gridglot.convert(puzzle.replace(rules_text=text), "sudokupad", add_sentences=False).text
    page = show(visit(), link)
    assert "--" not in page.locator("#rules").inner_text()
    press(page, "Use the rule set still-life")
    expect(page.locator("#understanding")).to_contain_text("Fully understood")


def test_fog_gives_nothing_away_until_it_is_lifted(visit):
    foggy = sudoku(4, THERMO, fog={"lit": ["R4C4"]}, solution={"digits": SMALL})
    page = show(visit(), foggy.model_dump_json())
    check(page, "R1C1: 4\nR1C2: 1", "Invalid")
    assert "thermo" not in page.locator("#puzzle").inner_text().lower()
    covered = page.locator("#board-image").get_attribute("src")
    page.get_by_label("Lift the fog").check()
    expect(page.locator("#board-image")).not_to_have_attribute("src", covered)
    check(page, None, "Invalid")
    expect(page.locator("#report")).to_contain_text("Thermo")
