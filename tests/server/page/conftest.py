"""The page in real Chromium. Set GRIDGLOT_SCREENSHOTS to a folder to keep a picture of each test's end."""

import os
import shutil
from pathlib import Path

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect, sync_playwright

from gridglot.server import create_app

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
    outer.mount("/tools/fetching", create_app(short_links=True))
    outer.mount("/tools", create_app())
    return start(outer) + "/tools/"


@pytest.fixture
def visit(browser, address, request):
    """Opens the page for a new visitor. It must raise no error and ask no other site for anything."""
    pages, faults = [], []

    def opened(url=address, **options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.on(
            "request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url)
        )
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        pages.append(page)
        page.goto(url)
        return page

    yield opened
    for page in pages:
        if folder := os.environ.get("GRIDGLOT_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{request.node.name}.png"), full_page=True)
        page.context.close()
    assert faults == []
