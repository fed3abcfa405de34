"""Every request here goes to a mock transport."""

import gzip
import json
import os
import sys
from urllib.parse import quote

import httpx
import pytest

import gridglot
from gridglot import GridglotError
from gridglot.formats import short_links
from gridglot.formats.lz import compress

DOCUMENT = json.dumps({"cells": [[{"value": 1}, {}], [{}, {}]], "metadata": {"title": "Found"}})
PAYLOAD = "scl" + compress(DOCUMENT)
FPUZZLES = compress(json.dumps({"size": 4, "title": "Found", "grid": [[{}] * 4] * 4}))
API = "https://sudokupad.app/api/puzzle/abc123"
LEGACY = "https://sudokupad.svencodes.com/ctclegacy/abc123"
STORAGE = "https://firebasestorage.googleapis.com/v0/b/sudoku-sandbox.appspot.com/o/abc123?alt=media"
TINY = "https://tinyurl.com/abc123"


class Web:
    """Replies by address: a text, a response, an exception, or a list of those to give in turn."""

    def __init__(self, replies):
        self.replies, self.asked = replies, []
        self.client = httpx.Client(transport=httpx.MockTransport(self.reply), follow_redirects=True)

    def reply(self, request):
        assert (request.method, request.content) == ("GET", b"")
        assert 0 < request.extensions["timeout"]["read"] <= short_links.REQUEST_SECONDS
        self.asked.append(str(request.url))
        reply = self.replies.get(str(request.url), httpx.Response(404))
        reply = reply.pop(0) if isinstance(reply, list) else reply
        if isinstance(reply, Exception):
            raise reply
        return httpx.Response(200, text=reply) if isinstance(reply, str) else reply

    def load(self, link, **options):
        return gridglot.load(link, client=self.client, **options)


def redirect(place):
    return httpx.Response(301, headers={"Location": place})


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(short_links.time, "sleep", seconds.append)
    return seconds


@pytest.mark.parametrize(
    "reply",
    [
        PAYLOAD,
        quote(PAYLOAD, safe=""),
        DOCUMENT,
        "{ce:[[{v:1},],[,]],metadata:{t:'Found'}}",
        f"fpuzzles{FPUZZLES}",
        json.dumps({"result": FPUZZLES}),
    ],
    ids=["id", "encoded id", "JSON", "zipped", "f-puzzles", "old loader"],
)
def test_each_form_of_reply(reply):
    web = Web({API: reply})
    assert web.load("https://app.crackingthecryptic.com/sudoku/abc123").title == "Found"
    assert web.asked == [API]
    assert not web.client.is_closed


@pytest.mark.parametrize(
    "first", [httpx.Response(404), httpx.Response(500), httpx.ConnectError("no"), "<!doctype html><p>Hello"]
)
def test_the_other_stores_are_tried_in_turn(first):
    web = Web({API: first, STORAGE: DOCUMENT})
    assert web.load("abc123").title == "Found"
    assert web.asked == [API, LEGACY, STORAGE]


@pytest.mark.parametrize(
    "first",
    [
        '{"result": ',
        '{"results": 1}',
        PAYLOAD[:30],
        f"fpuz{FPUZZLES[:40]}",
        httpx.Response(200, content=b"\x89PNG"),
    ],
)
def test_a_broken_reply_is_passed_over_or_else_named(first):
    assert Web({API: first, LEGACY: DOCUMENT}).load("abc123").title == "Found"
    with pytest.raises(GridglotError, match=r"sudokupad\.app"):
        Web({API: first}).load("abc123")


def test_tinyurls_header_is_read_before_its_page():
    headers = {"X-TinyURL-Target": f"https://sudokupad.app/{PAYLOAD}", "Location": "/preview/abc123"}
    for status in (200, 302):
        web = Web({TINY: httpx.Response(status, headers=headers, text="<p>Wait a moment")})
        assert (web.load(TINY).title, web.asked) == ("Found", [TINY])


def test_sudoku_makers_short_link():
    document = {
        "formatVersion": "1.5.0",
        "puzzle": {"name": "Found", "size": 4, "cells": [], "constraints": []},
    }
    reply = json.dumps({"puzzle": compress(json.dumps(document)).rstrip("=")})
    web = Web({"https://sudokumaker.app/api/puzzles/abc123": reply})
    assert web.load("https://sudokumaker.app/p/abc123").title == "Found"


@pytest.mark.parametrize(
    ("proxy", "message"),
    [
        ("socks4://proxy.example", "proxy setting"),
        ("http://proxy.example:port", "proxy setting"),
        ("socks5://proxy.example", "SOCKS"),
    ],
)
def test_an_unusable_proxy_is_named_before_any_request(proxy, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setattr(short_links, "_Resolver", None)
    monkeypatch.setattr(os, "environ", {"https_proxy": proxy})
    with pytest.raises(GridglotError, match=message) as refusal:
        gridglot.load(TINY)
    assert refusal.value.code == "network"


def test_a_named_id_keeps_its_slash_only_in_the_first_store():
    web = Web({})
    with pytest.raises(GridglotError, match="'me/my puzzle' was not found"):
        web.load("https://sudokupad.app/me/my%20puzzle")
    assert web.asked[0].endswith("/api/puzzle/me/my%20puzzle")
    assert web.asked[1].endswith("/ctclegacy/me%2Fmy%20puzzle")


@pytest.mark.parametrize("reply", [PAYLOAD, DOCUMENT])
def test_the_links_settings_are_kept(reply):
    fetched = Web({API: reply}).load("sudokupad.app/abc123?utm_source=x&setting-nogrid=1")
    assert fetched == gridglot.load(f"https://sudokupad.app/{PAYLOAD}?setting-nogrid=1")
    assert fetched != gridglot.load(PAYLOAD)


def test_shorteners_may_chain_and_the_long_link_is_not_visited():
    web = Web(
        {
            TINY: redirect("http://bit.ly/x"),
            "https://bit.ly/x": redirect(f"https://f-puzzles.com/?load={FPUZZLES}"),
        }
    )
    assert web.load("https://f-puzzles.com/?id=abc123").title == "Found"
    assert web.asked == [TINY, "https://bit.ly/x"]


def test_a_shortener_may_lead_to_an_id_or_show_a_page():
    assert Web({TINY: redirect("https://sudokupad.app/abc123"), API: PAYLOAD}).load(TINY).title == "Found"
    assert Web({TINY: f'<html><a href="https://sudokupad.app/{PAYLOAD}">Go</a>'}).load(TINY).title == "Found"


@pytest.mark.parametrize("place", ["https://other.example/x", "https://tinyurl.com.example/x", "file:///x"])
def test_a_shortener_cannot_lead_to_another_host(place):
    web = Web({TINY: redirect(place)})
    with pytest.raises(GridglotError, match="leads to no readable puzzle"):
        web.load(TINY)
    assert web.asked == [TINY]


@pytest.mark.parametrize(
    "place", ["https://other.example/x", "http://sudokupad.app/x", "https://sudokupad.app:8443/x"]
)
def test_a_store_cannot_lead_to_another_host(place):
    web = Web({API: redirect(place)})
    with pytest.raises(GridglotError, match="does not visit"):
        web.load("abc123")
    assert web.asked == [API, LEGACY, STORAGE]


def test_an_id_cannot_leave_the_puzzles_folder():
    web = Web({})
    with pytest.raises(GridglotError, match="not a SudokuPad id"):
        web.load("https://sudokupad.app/a/%2E%2E/%2E%2E/other")
    assert web.asked == []


@pytest.mark.parametrize("link", [TINY, "abc123"])
def test_redirects_are_bounded(link):
    with pytest.raises(GridglotError, match="redirects more than 5 times"):
        Web({TINY: redirect(TINY), API: redirect(API)}).load(link)


def test_a_busy_server_is_waited_for(waits):
    busy = [httpx.Response(429, headers={"Retry-After": "3"}), httpx.Response(503), PAYLOAD]
    assert Web({API: busy}).load("abc123").title == "Found"
    assert waits == [3, 1]


@pytest.mark.parametrize(("after", "tries"), [("1", 3), ("3600", 1), ("Fri, 01 Jan 2100 00:00:00 GMT", 1)])
def test_retries_are_bounded(after, tries):
    web = Web({TINY: httpx.Response(429, headers={"Retry-After": after})})
    with pytest.raises(GridglotError, match=r"tinyurl\.com is busy"):
        web.load(TINY)
    assert len(web.asked) == tries


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (httpx.Response(404), "was not found"),
        (httpx.Response(500), r"failed \(status 500\)"),
        (httpx.ConnectError("no route"), "needs the network"),
        (httpx.Response(403), r"refuses to answer gridglot \(status 403"),
        (httpx.ConnectError("[SSL: CERTIFICATE_VERIFY_FAILED]"), "certificate of tinyurl.com is not trusted"),
        (httpx.ProxyError("407"), "the proxy does not let"),
        (httpx.ReadTimeout("slow"), "did not answer in time"),
        (httpx.RemoteProtocolError("garbled"), "faulty reply"),
        ("<p>Nothing here", "no puzzle link"),
        (httpx.Response(200, content=iter(lambda: b"x" * 65536, None)), "limit of 2,000,000 bytes"),
        (
            httpx.Response(200, content=gzip.compress(b"x"), headers={"Content-Encoding": "gzip"}),
            "compressed",
        ),
    ],
)
def test_failures_name_their_cause(reply, message):
    with pytest.raises(GridglotError, match=message):
        Web({TINY: reply}).load(TINY)


def test_a_dripping_reply_is_given_up(monkeypatch):
    clock = iter(range(1000))
    monkeypatch.setattr(short_links.time, "monotonic", lambda: next(clock))
    with pytest.raises(GridglotError, match="did not answer in time"):
        Web({TINY: httpx.Response(200, content=iter(lambda: b"x", None))}).load(TINY)


def test_offline_asks_nobody_and_long_links_need_nobody():
    web = Web({API: PAYLOAD})
    with pytest.raises(GridglotError, match=r"short link.*offline"):
        web.load("abc123", offline=True)
    assert web.load(PAYLOAD).title == "Found"
    assert web.asked == []
