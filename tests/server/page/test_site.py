"""The static site, built as a user builds it and served by a plain file server under a sub-path."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gridglot
from tests.server.page.steps import ANSWER, LINK, WRONG_ANSWER, check, link_in, paste, press

BUILD = [sys.executable, Path(__file__).parents[3] / "scripts/build_site.py"]
START_MILLISECONDS = 120_000
asked = []


class Files(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        asked.append((self.command, self.path))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("there is no npm")
    root = tmp_path_factory.mktemp("www")
    subprocess.run([*BUILD, root / "some/path"], check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=root)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/some/path/"
        server.shutdown()


def test_the_site_converts_and_verifies_with_no_server(visit):
    page = visit()
    expect(page.locator("#starting")).to_contain_text("You can paste already")
    paste(page, LINK)
    expect(page.get_by_label("Open in Penpa+")).to_be_visible(timeout=START_MILLISECONDS)
    assert gridglot.verify(link_in(page, "Penpa+")).verdict == "valid"
    check(page, WRONG_ANSWER, "Invalid")
    check(page, ANSWER, "Valid")
    press(page, "Is it unique?")
    expect(page.locator("#report")).to_contain_text("needs the solver")
    paste(page, "https://sudokupad.app/abcdefghij")
    expect(page.locator("#puzzle-error")).to_contain_text("network")
    page.locator("#examples button").last.click()
    press(page, "Right answer")
    expect(page.locator("#report .verdict strong")).to_have_text("Valid.")

    page.reload()
    expect(page.get_by_label("Open in Penpa+")).to_be_visible(timeout=START_MILLISECONDS)
    assert {method for method, _ in asked} == {"GET"}
    large = [path for _, path in asked if path.endswith((".wasm", ".zip"))]
    assert len(large) == len(set(large)) == 3


def test_the_build_leaves_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = subprocess.run([*BUILD, tmp_path], capture_output=True, text=True)
    assert done.returncode and "holds other files" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
