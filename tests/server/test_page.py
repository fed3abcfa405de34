"""The page in real Chromium. Set GRIDGLOT_SCREENSHOTS to a folder to keep a picture of each test's end."""

import os
import shutil
from pathlib import Path

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect, sync_playwright

import gridglot
from gridglot.server import create_app
from tests.verification.puzzles import SMALL, sudoku

THERMO = {"kind": "thermo", "cells": ["R1C1", "R1C2", "R2C2"]}
PUZZLE = sudoku(4, THERMO, givens={"R1C1": 1}, title="Small", author="Example", solution={"digits": SMALL})
LINK = gridglot.convert(PUZZLE, to="sudokupad").text
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = map(shutil.which, ("chromium", "chromium-browser", playwright.chromium.executable_path))
        if not (path := next(filter(None, found), None)):
            pytest.skip("there is no Chromium")
        with playwright.chromium.launch(executable_path=path) as chromium:
            yield chromium


@pytest.fixture(scope="module")
def address(start):
    outer = FastAPI()  # mounted, since that is the harder case for the page's own addresses
    outer.mount("/tools", create_app())
    return start(outer) + "/tools"


@pytest.fixture
def visit(browser, address, request):
    """Opens the page. It must raise no error and ask no other site for anything."""
    pages, faults = [], []

    def opened(**options):
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url))
        page.goto(address)
        expect(page.locator("#rulesets option").first).to_be_attached()
        pages.append(page)
        return page

    yield opened
    for page in pages:
        if folder := os.environ.get("GRIDGLOT_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{request.node.name}.png"), full_page=True)
        page.context.close()
    assert faults == []


def show(page, text):
    page.get_by_label("Puzzle link").fill(text)
    page.get_by_label("Puzzle link").press("Enter")


def board_is_drawn(page):
    expect(page.locator("#board")).to_be_visible()
    return page.locator("#board").evaluate(
        "async board => { await board.decode(); return board.naturalWidth > 0 }"
    )


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"the keyboard does not reach {target}")


def test_the_whole_job_by_keyboard(visit):
    page = visit()
    page.evaluate("link => navigator.clipboard.writeText(link)", LINK)
    tab_to(page, page.get_by_label("Puzzle link"))
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#title")).to_have_text("Small")
    expect(page.locator("#rules")).to_contain_text("increase from the bulb")
    assert board_is_drawn(page)

    tab_to(page, page.locator("#solution"))
    page.keyboard.type("1234\n3412\n2143\n4322")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#report")).to_contain_text("Row 4: 2 repeats in R4C3, R4C4")
    expect(page.get_by_alt_text("these cells marked: R4C3, R4C4")).to_be_visible()

    tab_to(page, page.get_by_label("Copy the Penpa+ link"))
    page.keyboard.press("Enter")
    expect(page.locator("#announcement")).to_have_text("The link is copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.get_by_label("Open in Penpa+").get_attribute("href")
    assert gridglot.verify(copied).verdict == "valid"


def test_options_codes_and_the_solver(visit):
    page = visit()
    show(page, LINK)
    page.get_by_label("Keep the answer check").uncheck()
    assert gridglot.load(page.get_by_label("Open in f-puzzles").get_attribute("href")).solution is None
    page.get_by_text("Letters and solution code").click()
    page.get_by_label("Code recipe").fill("Row 2 + Row 4")
    page.get_by_text("Check the link’s own").click()
    expect(page.locator("#report")).to_contain_text("Solution code: 34124321")
    page.get_by_text("Is it unique?").click()
    expect(page.locator("#report")).to_contain_text("Several solutions")
    expect(page.get_by_alt_text("these cells marked")).to_be_visible()


def test_refusals_and_losses_are_shown(visit):
    page = visit()
    show(page, LINK)
    page.locator("#solution").fill("1234\n341\n2143\n4321")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#report")).to_contain_text("line 2 has 3 cells")
    show(page, LINK[:80])
    expect(page.locator("#puzzle-error")).to_contain_text("cut off")
    expect(page.locator("#puzzle")).to_be_hidden()
    foggy = sudoku(4, fog={"lit": ["R1C1"]}, solution={"digits": SMALL})
    show(page, foggy.model_dump_json())
    expect(page.locator("#to-penpa")).to_contain_text(gridglot.convert(foggy, "penpa").losses[0].message)


def test_fog_stays_until_it_is_lifted(visit):
    page = visit()
    show(page, sudoku(4, THERMO, fog={"lit": ["R4C4"]}).model_dump_json())
    assert board_is_drawn(page)
    foggy = page.locator("#board").get_attribute("src")
    page.get_by_label("Lift the fog").check()
    expect(page.locator("#board")).not_to_have_attribute("src", foggy)


def test_markup_in_a_puzzle_stays_text(visit):
    label = {"kind": "text", "center": [2, 2], "text": "</text>" + MARKUP, "size": 0.1}
    doubt = [{"kind": "sentence", "text": MARKUP, "why": MARKUP}]
    words = dict.fromkeys(("title", "author", "rules_text"), MARKUP)
    puzzle = sudoku(
        4, THERMO | {"suspended": MARKUP}, {"kind": MARKUP}, drawing=[label], unexplained=doubt, **words
    )
    page = visit()
    show(page, puzzle.model_dump_json())
    page.locator("#solution").fill("".join(SMALL))
    page.locator("#solution").press("Control+Enter")
    page.get_by_text("The setter’s rules text").click()
    expect(page.locator("#title")).to_have_text(MARKUP)
    expect(page.locator(".prose")).to_have_text(MARKUP)
    expect(page.locator("#report")).to_contain_text(f'"{MARKUP}"')
    assert board_is_drawn(page)
    assert (page.title(), page.locator("body img, body script").count()) == ("gridglot", 1)


def test_each_featured_puzzle_is_one_click_away(visit):
    page = visit()
    buttons = page.locator("#examples button").all()
    assert len(buttons) >= 5
    for button in buttons:
        button.click()
        expect(page.locator("#title")).to_have_text(button.locator("span").inner_text())
        for name, verdict in (("Right answer", "Valid."), ("Wrong answer", "Invalid.")):
            page.get_by_text(name).click()
            expect(page.locator("#report strong")).to_have_text(verdict)
    expect(page.get_by_alt_text("these cells marked")).to_be_visible()


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_on_a_phone(visit, scheme, is_dark):
    page = visit(viewport={"width": 340, "height": 700}, is_mobile=True, has_touch=True, color_scheme=scheme)
    page.get_by_label("Puzzle link").fill(LINK)
    page.get_by_role("button", name="Show").tap()
    page.get_by_text("Check the link’s own").tap()
    expect(page.locator("#report strong")).to_have_text("Valid.")
    assert board_is_drawn(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/[0-9]+/)[0])")
    assert (red < 128) == is_dark
