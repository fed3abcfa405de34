import json
import subprocess
import sys

from gridglot.server.calls import call

GRID = "12.43412214343.1"


def test_a_call_gives_the_status_type_and_content_of_its_route():
    reply = call("convert", json.dumps({"input": GRID, "to": "classic"}))
    assert (reply.status, reply.media_type, json.loads(reply.content)["text"]) == (
        200,
        "application/json",
        GRID,
    )
    assert call("render", json.dumps({"input": GRID})).content.startswith("<svg")
    assert "still-life" in json.loads(call("rulesets").content)


def test_a_refusal_is_a_reply():
    replies = [call("inspect", "{"), call("inspect", "{}"), call("_puzzle", "{}")]
    assert [reply.status for reply in replies] == [400, 422, 404]
    assert json.loads(replies[1].content)["detail"] == "input: is missing"


def test_calls_need_no_extra():
    script = "import sys, gridglot.server.calls; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"fastapi", "starlette", "anyio", "ortools", "httpx"} & set(modules.split())
