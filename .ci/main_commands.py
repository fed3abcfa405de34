"""Run the installed command as a user would, through each library that it depends on."""

import json
import re
import struct
import subprocess
import sys
from pathlib import Path

import httpx

import gridglot

COMMAND = Path(sys.executable).with_name("gridglot")
FIXTURES = Path(sys.argv[1])
PUZZLE, RIGHT, WRONG = (FIXTURES / "tour" / f"{name}.txt" for name in ("fpuzzles", "right", "wrong"))
PNG_SIZE = slice(16, 24)
PNG_SCALE = 2


def run(*arguments, code=0):
    done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True)
    assert done.returncode == code and "Traceback" not in done.stderr, done
    return done.stdout + done.stderr


def usage():
    assert "convert" in run("--help")
    assert "Missing argument" in run("verify", code=2)
    assert "Missing option" in run("convert", PUZZLE, code=2)


def converting():
    for target in ("sudokupad", "penpa", "json"):
        run("convert", PUZZLE, "--to", target, "-o", "link.txt")
        run("verify", "link.txt", RIGHT)
    run("diff", PUZZLE, "link.txt")
    Path("links.txt").write_text(PUZZLE.read_text(), "utf-16")
    assert "1 converted" in run("batch", "links.txt", "--to", "penpa")
    curve = {"cells": [[{}]], "lines": [{"d": "M0 0 C 9 9 30 9 64 64", "color": "rgb(255, 0, 0)"}]}
    assert "#ff0000" in run("render", json.dumps(curve))


def checking():
    assert json.loads(run("verify", PUZZLE, WRONG, "--json", code=1))["verdict"] == "invalid"
    assert "thermo" in run("inspect", PUZZLE)
    assert "properties" in json.loads(run("schema"))
    assert run("solve", PUZZLE).startswith("unique")
    for folder in sorted(FIXTURES.glob("featured/*/")):
        run("check", folder / "puzzle.txt", "--ruleset", folder.name)


def pictures():
    run("render", PUZZLE, "-o", "board.png")
    sides = re.findall(r'(?:width|height)="([^"]+)"', run("render", PUZZLE).partition(">")[0])
    pixels = struct.unpack(">II", Path("board.png").read_bytes()[PNG_SIZE])
    assert all(
        abs(found - PNG_SCALE * float(side)) <= 1 for found, side in zip(pixels, sides, strict=True)
    ), pixels
    # A cropped picture has the right size too, but does not change with the last cell.
    corner = gridglot.Violation(rule="", cells=["R9C9"], message="")
    assert gridglot.render_png(PUZZLE, violations=[corner]) != gridglot.render_png(PUZZLE)


def short_links():
    statuses = iter((503, 200))
    transport = httpx.MockTransport(lambda _: httpx.Response(next(statuses), text=document))
    document = gridglot.convert(PUZZLE, "sudokupad", document=True).text
    assert gridglot.load("https://sudokupad.app/example", client=httpx.Client(transport=transport)).givens


def serving():
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            client = httpx.Client(base_url=address, trust_env=False, timeout=60)
            for path in ("", "health", "openapi.json", "v1/rules"):
                client.get(path).raise_for_status()
            body = {"input": PUZZLE.read_text()}
            assert client.post("v1/solve", json=body).json()["status"] == "unique"
            assert client.post("v1/convert", json=body).status_code == 422
        finally:
            server.terminate()


for step in (usage, converting, checking, pictures, short_links, serving):
    step()
print("The lowest versions work.")
