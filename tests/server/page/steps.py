"""Puzzles for the page's tests, and what a visitor does with them."""

import json

from playwright.sync_api import expect

import gridglot
from tests.verification.puzzles import SMALL, sudoku

THERMO = {"kind": "thermo", "cells": ["R1C1", "R1C2", "R2C2"]}
PUZZLE = sudoku(4, THERMO, givens={"R1C1": 1}, title="Small", author="Example", solution={"digits": SMALL})
LINK = gridglot.convert(PUZZLE, to="sudokupad").text
OTHER_LINK = gridglot.convert(sudoku(4, givens={"R2C2": 3}, title="Other"), to="fpuzzles").text
ANSWER = "\n".join(SMALL)
WRONG_ANSWER = ANSWER[:-1] + "2"
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Puzzle link").focus()
    page.keyboard.press("ControlOrMeta+v")


def show(page, puzzle):
    paste(page, puzzle if isinstance(puzzle, str) else json.dumps(puzzle))
    expect(page.locator("#pens button").first).to_be_visible()
    page.locator("#board-image").evaluate("image => image.decode()")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check(page, answer, verdict):
    if answer is not None:
        page.locator("#solution").fill(answer)
    press(page, "Check")
    expect(page.locator("#report .verdict strong")).to_have_text(f"{verdict}.")


def link_in(page, tool):
    return page.get_by_label(f"Open in {tool}").get_attribute("href")


def copied(page):
    expect(page.locator("#announcement")).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()
