import json
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi import FastAPI

import gridglot
from gridglot.api import solving
from gridglot.api.inspecting import inspect
from gridglot.formats.detect import Source
from gridglot.formats.registry import TARGETS
from gridglot.server import create_app, serve
from gridglot.server.operations import POST_ROUTES
from tests.corpus import FIXTURES
from tests.verification.puzzles import OTHER, SMALL, latin, layered, sudoku

PUZZLE = sudoku(4, {"kind": "thermo", "cells": ["R1C1", "R1C2", "R2C2"]}, givens={"R1C1": 1}, title="Small")
DATA = PUZZLE.model_dump(mode="json")
LINK = gridglot.convert(PUZZLE, to="fpuzzles").text
ONE_GAP = latin(2, givens={"R1C1": 1}).model_dump(mode="json")


@pytest.fixture(scope="module")
def connect(start):
    clients = []

    def connected(app):
        clients.append(httpx.Client(base_url=start(app), trust_env=False, timeout=60))
        return clients[-1]

    yield connected
    for client in clients:
        client.close()


@pytest.fixture(scope="module")
def client(connect):
    return connect(create_app())


def post(client, path, **fields):
    return client.post(f"/v1/{path}", json={"input": LINK, **fields})


@pytest.mark.parametrize("to", ["fpuzzles", "sudokupad", "penpa", "json"])
def test_convert_answers_as_the_library_does(client, to):
    assert post(client, "convert", to=to).json() == gridglot.convert(LINK, to).model_dump(mode="json")


@pytest.mark.parametrize("solution", ["".join(SMALL), {"digits": SMALL}, SMALL])
def test_verify_takes_text_or_json(client, solution):
    report = gridglot.Report.model_validate(post(client, "verify", input=DATA, solution=solution).json())
    assert report == gridglot.Report(verdict="valid")


def test_a_wrong_answer_is_no_error_and_can_be_drawn(client):
    answer = post(client, "verify", solution="1" * 16)
    assert (answer.status_code, answer.json()["verdict"]) == (200, "invalid")
    picture = post(client, "render", solution="1" * 16, violations=answer.json()["violations"])
    assert picture.headers["content-type"] == "image/svg+xml"
    assert picture.text != post(client, "render", solution="1" * 16).text
    assert post(client, "render", format="png").content.startswith(b"\x89PNG")


def test_inspect_code_and_solve(client):
    assert post(client, "inspect").json() == inspect(LINK).model_dump(mode="json")
    assert post(client, "code", solution=OTHER, recipe="row 2").json() == {"code": "3421"}
    assert post(client, "solve").json()["status"] == "multiple"
    assert post(client, "check", input=ONE_GAP).json()["outcome"]["status"] == "unique"


def test_a_puzzle_is_described_and_its_template_takes_a_formula(client):
    assert post(client, "describe").json()["text"] == str(gridglot.describe(LINK))
    aids = post(client, "template").json()
    assert aids["ruleset"].strip() in aids["brief"]
    ruleset = aids["ruleset"] + '[[rules]]\nholds = "R1C1 > R1C2"'
    report = post(client, "verify", solution=SMALL, ruleset=ruleset).json()
    assert [violation["rule"] for violation in report["violations"]] == ["formula"]


def test_the_solver_can_attach_and_complete_answers(client):
    text = post(client, "convert", input=ONE_GAP, to="json", solve=True).json()["text"]
    assert gridglot.load(text).solution.digits == ((1, 2), (2, 1))
    assert "several" in post(client, "convert", to="json", solve=True).json()["detail"]
    fields = {"input": layered().model_dump(mode="json"), "solution": SMALL}
    verdicts = [post(client, "verify", complete=wish, **fields).json()["verdict"] for wish in (False, True)]
    assert verdicts == ["incomplete", "valid"]


def test_what_can_be_looked_up(client):
    assert client.get("/health").json() == {"status": "ok", "version": gridglot.__version__}
    assert "thermo" in [rule["kind"] for rule in client.get("/v1/rules").json()]
    assert "still-life" in client.get("/v1/rulesets").json()
    assert [item["name"] for item in client.get("/v1/formats").json() if item["is_written"]] == list(TARGETS)
    assert client.get("/v1/schema?of=x").json()["detail"].startswith("of: should be")
    assert client.get("/v1/schema").json() == gridglot.json_schema()


def test_every_example_in_the_openapi_document_works(client):
    document = client.get("/openapi.json").json()
    posts = {path: item["post"] for path, item in document["paths"].items() if "post" in item}
    assert len(posts) == len(POST_ROUTES)
    for path, operation in posts.items():
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        (example,) = document["components"]["schemas"][name]["examples"]
        assert client.post(path, json=example).status_code == 200, path


def test_the_featured_examples_are_right_and_wrong(client):
    examples = client.get("/v1/examples").json()
    assert len(examples) == len(list(FIXTURES.glob("featured/*/puzzle.txt"))) >= 5
    for example in examples:
        answers = [
            post(client, "verify", input=example["input"], solution=example[n]) for n in ("right", "wrong")
        ]
        assert [answer.json()["verdict"] for answer in answers] == ["valid", "invalid"], example["ruleset"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"input": LINK[:60], "to": "penpa"}, 400, "cut off"),
        ({"input": LINK, "to": "pdf"}, 422, "to: should be 'fpuzzles'"),
        ({"input": 7}, 422, "input: .*; to: is missing"),
        ({"input": LINK, "to": "json", "plugin": "mine.py"}, 422, "plugin: is not a known key"),
        ({"input": LINK, "to": "json", "solution": "12"}, 400, "line 1 has 2 cells"),
        ({"input": LINK, "to": "json", "ruleset": "a = ["}, 400, "rule set"),
        ({"input": "\ud800", "to": "json"}, 400, "no puzzle"),
        ([], 422, "the body"),
        (b'{"input": ', 400, "cut off"),
        (b'{"input": NaN}', 400, "not a usable number"),
        (b"\xff\xfe", 400, "not UTF-8"),
        (b"[" * 5000, 400, "nesting"),
        (b"", 422, "the body"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_input_is_refused_with_its_cause(client, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body)
    answer = client.post("/v1/convert", content=content, headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert re.search(cause, answer.json()["detail"])


def test_a_body_must_be_json_and_within_the_cap(connect):
    client = connect(create_app(max_body=100))
    assert client.post("/v1/inspect", data={"input": "x"}).status_code == 415
    assert post(client, "inspect").status_code == 413
    unannounced = client.post(
        "/v1/inspect", content=[b" " * 60] * 2, headers={"Content-Type": "application/json"}
    )
    assert "limit of 100 bytes" in unannounced.json()["detail"]


@pytest.mark.parametrize(
    ("field", "name", "content"),
    [
        ("input", "puzzle.json", json.dumps(DATA)),
        ("solution", "answer", "".join(SMALL)),
        ("ruleset", "my.toml", ""),
    ],
)
def test_no_field_names_a_file(client, tmp_path, monkeypatch, field, name, content):
    (tmp_path / name).write_text(content)
    monkeypatch.chdir(tmp_path)
    for spelling in (name, str(tmp_path / name)):
        assert post(client, "verify", **{"solution": SMALL, field: spelling}).status_code == 400


def test_a_rule_set_is_a_name_or_text(client):
    named = post(client, "inspect", ruleset="still-life").json()
    assert "still-life" in [rule["kind"] for rule in named["rules"]]
    written = post(client, "inspect", ruleset='[[rules]]\nrule = "anti-king"').json()
    assert "anti-king" in [rule["kind"] for rule in written["rules"]]


def test_short_links_are_fetched_only_when_switched_on(client, connect, monkeypatch):
    fetched = []
    monkeypatch.setattr(
        "gridglot.formats.short_links.resolve",
        lambda link, _: fetched.append(link) or Source("fpuzzles", LINK),
    )
    short, fetching = "https://sudokupad.app/example", connect(create_app(short_links=True))
    assert "short link" in post(client, "inspect", input=short).json()["detail"]
    assert "short link" in post(client, "verify", solution=short).json()["detail"]
    assert post(fetching, "inspect", input=short, offline=True).status_code == 400
    assert fetched == []
    assert post(fetching, "inspect", input=short).json()["title"] == "Small"


def test_other_sites_may_call_only_when_listed(client, connect):
    def allowed(client, origin):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        answer = client.options("/v1/verify", headers={"Origin": origin, **asked})
        return answer.headers.get("access-control-allow-origin") == origin

    listing = connect(create_app(cors_origins=["https://club.example/"]))
    assert allowed(listing, "https://club.example")
    assert not allowed(listing, "https://other.example")
    assert not allowed(client, "https://club.example")


@pytest.fixture
def endless(monkeypatch):
    """A search that runs until it is told to finish, or is given up."""

    class Endless:
        started, finish, ended = threading.Event(), threading.Event(), threading.Event()

    def solve(puzzle, *, timeout, on_progress):
        Endless.timeout = timeout
        Endless.started.set()
        try:
            while not Endless.finish.wait(0.01):
                on_progress(None)
        finally:
            Endless.ended.set()
        return solving.Outcome(status="timeout")

    monkeypatch.setattr(solving, "solve", solve)
    yield Endless
    Endless.finish.set()


def test_a_long_search_is_capped_and_holds_nothing_else_up(connect, endless):
    client = connect(create_app(max_solves=1, max_solve_seconds=5))
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(post, client, "solve", timeout=1000)
        assert endless.started.wait(30)
        second = post(client, "convert", to="json", solve=True)
        verdict = post(client, "verify", solution=SMALL).json()["verdict"]
        endless.finish.set()
    assert (second.status_code, second.headers["retry-after"], verdict) == (429, "1", "valid")
    assert (endless.timeout, search.result().json()["status"]) == (5, "timeout")
    assert post(client, "solve").status_code == 200


def test_a_search_ends_when_its_client_hangs_up(client, endless):
    with pytest.raises(httpx.ReadTimeout):
        client.post("/v1/solve", json={"input": LINK}, timeout=0.3)
    assert endless.ended.wait(30)


def test_a_search_ends_when_the_server_stops(connect, endless):
    app = create_app()
    app.state.runner.is_stopping = endless.started.is_set
    assert post(connect(app), "solve").status_code == 503


def test_solving_can_be_switched_off(connect):
    assert post(connect(create_app(max_solves=0)), "solve").status_code == 403


def test_it_can_be_mounted(connect):
    outer = FastAPI()
    outer.mount("/puzzles", create_app())
    answer = connect(outer).post("/puzzles/v1/verify", json={"input": LINK, "solution": SMALL})
    assert answer.json()["verdict"] == "valid"


def test_serve_listens_on_loopback_and_says_where():
    code = "from gridglot.server import serve; serve(port=0)"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            assert httpx.get(f"{address}health", trust_env=False, timeout=60).status_code == 200
        finally:
            server.terminate()


def test_a_port_in_use_is_refused_by_name():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(gridglot.GridglotError, match="in use"),
    ):
        serve(port=taken.getsockname()[1])
