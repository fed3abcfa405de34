"""Short links. This is the only module that touches the network, and it only ever sends GET requests."""

import re
import time
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

import httpx

from gridglot.formats.detect import SHORT, SHORTENERS, Source, detect
from gridglot.formats.lz import compress
from gridglot.formats.pasted.links import sudokupad_options
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.sudokupad import short_id
from gridglot.formats.text_files import decode_text
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.schema.limits import MAX_INPUT, over_limit

REQUEST_SECONDS = 10
TOTAL_SECONDS = 45
MOST_TRIES = 3
MOST_REDIRECTS = 5
LONGEST_WAIT = 10

_PUZZLE_STORES = (
    "https://sudokupad.app/api/puzzle/{path}",
    "https://sudokupad.svencodes.com/ctclegacy/{whole}",
    "https://firebasestorage.googleapis.com/v0/b/sudoku-sandbox.appspot.com/o/{whole}?alt=media",
)
_KNOWN_HOSTS = SHORTENERS | {httpx.URL(store).host for store in _PUZZLE_STORES}
_BUSY = frozenset({429, 502, 503, 504})
# A compressed reply could grow far past the size cap before the cap is seen.
_HEADERS = {"Accept-Encoding": "identity", "User-Agent": "gridglot"}
_MEND = "open it in a browser and give the long link or the puzzle's JSON"


class _Reply(NamedTuple):
    status: int
    text: str = ""
    location: str = ""
    retry_after: str = ""


class _NoAnswerError(GridglotError):
    """One server failed in a way that says nothing of whether the puzzle exists."""


def resolve(link: str, client: httpx.Client | None = None) -> Source:
    """The puzzle that a short link stands for."""
    with nullcontext(client) if client else httpx.Client() as web:
        return _Resolver(web).resolve(link)


class _Resolver:
    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        self.deadline = time.monotonic() + TOTAL_SECONDS

    def resolve(self, link: str) -> Source:
        found = Source(SHORT, link)
        for _ in range(MOST_REDIRECTS):
            step = str(found.content)
            found = self._stored(step) if step.startswith("https://sudokupad.app/") else self._expanded(step)
            if found.format != SHORT:
                return found
        raise GridglotError(f"{excerpt(link)} redirects more than {MOST_REDIRECTS} times; {_MEND}")

    def _expanded(self, link: str) -> Source:
        """Where a shortener leads. That place is read as pasted text, so an unknown site is never visited."""
        reply = self._get(link)
        if reply.location:
            try:
                return detect(reply.location)
            except GridglotError as error:
                raise GridglotError(f"{excerpt(link)} leads to no readable puzzle: {error}") from None
        if reply.status == httpx.codes.OK and (found := _puzzle_in(reply.text)):
            return found
        if reply.status == httpx.codes.OK:
            raise GridglotError(f"{excerpt(link)} leads to a page with no puzzle link on it; {_MEND}")
        raise GridglotError(f"{excerpt(link)} was not found (status {reply.status}); check its spelling")

    def _stored(self, link: str) -> Source:
        name = short_id(link) or ""
        if any(part in ("", ".", "..") for part in name.split("/")):
            raise GridglotError(f"{excerpt(name)!r} is not a SudokuPad id; copy the whole link again")
        failure = None
        for store in _PUZZLE_STORES:
            try:
                reply = self._followed(store.format(path=quote(name), whole=quote(name, safe="")))
            except _NoAnswerError as error:
                failure = failure or error
                continue
            if reply.status == httpx.codes.OK and (found := _stored_puzzle(reply.text)):
                return _with_options(found, sudokupad_options(link))
        raise failure or GridglotError(
            f"the SudokuPad puzzle {excerpt(name)!r} was not found; check its spelling, capitals included"
        )

    def _followed(self, url: str) -> _Reply:
        for _ in range(MOST_REDIRECTS):
            reply = self._get(url)
            if not reply.location:
                return reply
            url = reply.location
        raise _NoAnswerError(f"{excerpt(url)} redirects more than {MOST_REDIRECTS} times; {_MEND}")

    def _get(self, address: str) -> _Reply:
        url = _checked(address)
        for tries in range(1, MOST_TRIES + 1):
            reply = self._request(url)
            if reply.status not in _BUSY:
                break
            wait = _seconds_to_wait(reply.retry_after, tries)
            if tries == MOST_TRIES or wait > min(LONGEST_WAIT, self.deadline - time.monotonic()):
                raise _NoAnswerError(
                    f"{url.host} is busy (status {reply.status}); try again in {max(wait, 1):.0f} s or later"
                )
            time.sleep(wait)
        if reply.status >= httpx.codes.INTERNAL_SERVER_ERROR:
            raise _NoAnswerError(f"{url.host} failed (status {reply.status}); try again later")
        return reply

    def _request(self, url: httpx.URL) -> _Reply:
        deadline = min(self.deadline, time.monotonic() + REQUEST_SECONDS)
        try:
            with self.client.stream(
                "GET", url, headers=_HEADERS, follow_redirects=False, timeout=_time_left(deadline)
            ) as response:
                status, headers = response.status_code, response.headers
                if response.has_redirect_location:
                    return _Reply(status, location=urljoin(str(url), headers["Location"]))
                if status != httpx.codes.OK:
                    return _Reply(status, retry_after=headers.get("Retry-After", ""))
                what = f"the reply of {url.host}"
                return _Reply(status, decode_text(b"".join(_capped(response, deadline, what)), what))
        except httpx.TimeoutException:
            raise _NoAnswerError(f"{url.host} did not answer in time; try again, or {_MEND}") from None
        except (httpx.NetworkError, httpx.ProxyError):
            raise _NoAnswerError(
                f"a short link needs the network, and {url.host} cannot be reached; "
                "check the connection, or give the long link"
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise _NoAnswerError(f"{url.host} sent a faulty reply ({excerpt(str(error))}); {_MEND}") from None


def _checked(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        raise _NoAnswerError(f"{excerpt(address)!r} is no usable address; {_MEND}") from None
    if url.scheme != "https" or url.host not in _KNOWN_HOSTS or url.port or url.userinfo:
        raise _NoAnswerError(f"the link leads to {excerpt(address)}, which gridglot does not visit; {_MEND}")
    return url


def _time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise httpx.ReadTimeout("the time is up")
    return left


def _capped(response: httpx.Response, deadline: float, what: str) -> Iterator[bytes]:
    if response.headers.get("Content-Encoding", "identity") != "identity":
        raise httpx.DecodingError("it is compressed, which was not asked for")
    size = 0
    for chunk in response.iter_bytes():
        size += len(chunk)
        if size > MAX_INPUT:
            raise over_limit(what, MAX_INPUT, "bytes")
        _time_left(deadline)  # httpx times each read, and a reply may drip for ever
        yield chunk


def _seconds_to_wait(retry_after: str, tries: int) -> float:
    if re.fullmatch(r"[0-9]{1,9}", retry_after):
        return int(retry_after)
    try:
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError, OverflowError):
        return tries / 2


def _puzzle_in(text: str) -> Source | None:
    try:
        found = detect(text)
    except GridglotError:
        return None
    return None if found.format == SHORT else found


def _stored_puzzle(text: str) -> Source | None:
    """A store sends an id with its payload, perhaps percent-encoded, or a bare document."""
    text = text.strip()
    if text.startswith('{"result"') and isinstance(payload := parse_json(text)["result"], str):
        text = payload
    return None if text.startswith("<") else _puzzle_in(unquote(text) if text.startswith("%") else text)


def _with_options(found: Source, options: str) -> Source:
    """Settings are in the link and not in the document, so the two are put together in a long link."""
    if not options or found.format != "sudokupad":
        return found
    text = found.content if isinstance(found.content, str) else compact_json(found.content)
    link = text if text.startswith("https://") else f"https://sudokupad.app/scl{compress(text)}"
    return Source("sudokupad", link + options)
