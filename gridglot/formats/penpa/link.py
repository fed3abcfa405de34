"""The link round a payload."""

import re
from urllib.parse import unquote

from gridglot.formats.penpa.answer import parse_answer, write_answer
from gridglot.formats.penpa.document import PenpaDocument
from gridglot.formats.penpa.packing import pack, unpack
from gridglot.formats.penpa.payload import parse_payload, write_payload
from gridglot.schema.errors import GridglotError

_HOME = "https://swaroopg92.github.io/penpa-edit/"
_PAYLOAD_START = re.compile(r"\w{1,30},\d{1,9},\d{1,9},")
_PARAMETER = re.compile(r"(?:^|[?#&])(?:amp;)?([pal])=([^&#?]*)")


def decode(text: str) -> PenpaDocument:
    """A link on any host, or the text that its `p` unpacks to."""
    text = text.lstrip("\ufeff \t\r\n")
    if _PAYLOAD_START.match(text):
        return parse_payload(text.replace("\r\n", "\n"), solver_copy=False)
    # Percent signs are never part of the data, and a space in it was a plus sign.
    parameters = dict(reversed(_PARAMETER.findall(unquote(text.rstrip("\r\n")).replace(" ", "+"))))
    puzzle = parameters.get("p")
    if not puzzle:
        raise GridglotError(
            "the Penpa+ link is cut off or empty: it has no p= part; copy the whole link again"
        )
    if puzzle.startswith("http"):
        raise GridglotError(
            "this Penpa+ link only points to another address; give that one, such as a puzz.link address"
        )
    solver_copy = parameters.get("l") == "solvedup"
    document = parse_payload(unpack(puzzle, "puzzle"), solver_copy=solver_copy)
    if "a" in parameters and (solver_copy or not document.editable):
        document.answer = parse_answer(unpack(parameters["a"], "answer"), document)
    return document


def encode_link(document: PenpaDocument) -> str:
    link = f"{_HOME}#m={'edit' if document.editable else 'solve'}&p={pack(write_payload(document))}"
    if document.has_answer_check:
        return f"{link}&a={pack(write_answer(document))}"
    return link
