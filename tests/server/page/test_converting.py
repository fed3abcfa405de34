import re
import struct

import pytest
from playwright.sync_api import expect

import gridglot
from gridglot.formats import short_links
from gridglot.formats.detect import detect
from gridglot.formats.registry import TARGETS
from tests.server.page.steps import (
    ANSWER,
    LINK,
    OTHER_LINK,
    PHONE,
    THERMO,
    check,
    copied,
    link_in,
    paste,
    press,
    saved,
    show,
)
from tests.verification.puzzles import SMALL, sudoku

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>'


def test_a_second_paste_replaces_the_first_and_the_old_links_go_at_once(visit):
    page = show(visit(), LINK)
    assert gridglot.load(link_in(page, "Penpa+")).title == "Small"
    held = []
    page.route("**/v1/inspect", lambda route: held.append(route))
    with page.expect_request("**/v1/inspect"):
        paste(page, OTHER_LINK)
    expect(page.locator("#links button")).to_have_count(0)
    page.unroute("**/v1/inspect")
    paste(page, OTHER_LINK)
    expect(page.locator("#title")).to_have_text("Other")
    expect(page.get_by_label("Puzzle link")).to_have_value(OTHER_LINK)
    assert gridglot.load(link_in(page, "Penpa+")).title == "Other"


def test_the_puzzle_and_the_work_outlive_reload_back_and_an_example(visit):
    page = show(visit(), LINK)
    page.locator("#solution").fill(ANSWER)
    page.reload()
    expect(page.locator("#solution")).to_have_value(ANSWER)
    address = page.url

    page.locator("#examples button").first.click()
    expect(page.locator("#solution")).to_have_value("")
    page.locator("#solution").fill("R1C1: 1")
    for name, verdict in (("Right answer", "Valid."), ("Wrong answer", "Invalid.")):
        press(page, name)
        expect(page.locator("#report .verdict strong")).to_have_text(verdict)
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator("#solution")).to_have_value("R1C1: 1")

    page.go_back()
    expect(page.locator("#title")).to_have_text("Small")
    expect(page.locator("#solution")).to_have_value(ANSWER)
    expect(visit(address).locator("#title")).to_have_text("Small")


def test_chosen_rules_stay_with_their_puzzle(visit):
    page = show(visit(), LINK)
    page.get_by_label("Rules from").select_option("bridges")
    expect(page.locator("#link-notes")).to_contain_text("follow the rule set bridges")
    show(page, OTHER_LINK)
    expect(page.get_by_label("Rules from")).to_have_value("")
    assert link_in(page, "SudokuPad") == gridglot.convert(gridglot.load(OTHER_LINK), "sudokupad").text
    page.go_back()
    expect(page.get_by_label("Rules from")).to_have_value("bridges")


def test_every_format_and_the_picture_can_be_taken_away(visit):
    page = show(visit(), LINK)
    page.get_by_text("Files and options").click()
    expect(page.locator(".target")).to_have_count(len(TARGETS))
    name, content = saved(page, "Save as gridglot JSON")
    assert (name, gridglot.verify(content.decode()).verdict) == ("Small.json", "valid")
    page.get_by_label("Keep the answer check").uncheck()
    assert gridglot.load(link_in(page, "f-puzzles")).solution is None
    assert saved(page, "Save SVG")[1].decode() == gridglot.render(LINK)
    name, content = saved(page, "Save PNG")
    assert name == "Small.png" and min(struct.unpack(">II", content[16:24])) > 4 * 128


def test_refusals_say_what_to_do_and_name_no_flag(visit):
    page = visit()
    for text, advice in (
        ("https://sudokupad.app/abcdefghij", "link shortening off"),
        (LINK[:80], "cut off"),
        (f"{LINK}\n{OTHER_LINK}", "give one"),
    ):
        paste(page, text)
        expect(page.locator("#puzzle-error")).to_contain_text(advice)
        assert not re.search("--|`|offline", page.locator("#puzzle-error").inner_text())
    expect(page.locator("#puzzle")).to_be_hidden()


def test_a_server_that_fetches_short_links_does_so_once(visit, address, monkeypatch):
    fetched = []
    monkeypatch.setattr(short_links, "resolve", lambda link, _: fetched.append(link) or detect(LINK))
    page = show(visit(f"{address}fetching/"), "https://sudokupad.app/abcdefghij")
    check(page, ANSWER, "Valid")
    assert len(fetched) == 1


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_on_a_phone_the_links_come_first(visit, scheme, is_dark):
    page = visit(**PHONE, color_scheme=scheme)
    paste(page, LINK[:80])
    expect(page.locator("#puzzle-error")).to_be_in_viewport(ratio=1)
    foggy = sudoku(4, THERMO, title="A long title " * 40, fog={"lit": ["R1C1"]}, solution={"digits": SMALL})
    show(page, foggy.model_dump_json())
    expect(page.locator("#to-penpa .verdict.bad")).to_contain_text("fog")
    expect(page.locator("#to-sudokupad .verdict")).to_have_count(0)
    expect(page.get_by_label("Open in Penpa+")).to_be_in_viewport(ratio=1)
    assert page.locator("#title").bounding_box()["height"] < 40
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert copied(page) == link_in(page, "f-puzzles")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/[0-9]+/)[0])")
    assert (red < 128) == is_dark


def test_markup_in_a_puzzle_stays_text(visit):
    label = {"kind": "text", "center": [2, 2], "text": "</text>" + MARKUP, "size": 0.1}
    doubt = [{"kind": "sentence", "text": MARKUP, "why": MARKUP}]
    words = dict.fromkeys(("title", "author", "rules_text"), MARKUP)
    rules = (THERMO | {"suspended": MARKUP}, {"kind": MARKUP})
    page = show(visit(), sudoku(4, *rules, drawing=[label], unexplained=doubt, **words).model_dump_json())
    check(page, ANSWER, "Unproven")
    for place in ("#title", ".prose", "#report"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert (page.title(), page.locator("body img, body script").count()) == (f"{MARKUP} · gridglot", 1)
