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
from gridglot.formats.lz import compress, decompress
from gridglot.formats.pasted.links import sudokupad_options
from gridglot.formats.safe_json import compact_json, parse_json
from gridglot.formats.sudokupad import decode, short_id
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
_MAKER_HOSTS = frozenset({"sudokumaker.app", "dev.sudokumaker.app"})
_KNOWN_HOSTS = SHORTENERS | _MAKER_HOSTS | {httpx.URL(store).host for store in _PUZZLE_STORES}
_BUSY = frozenset({429, 502, 503, 504})
# A compressed reply could grow far past the size cap before the cap is seen.
_HEADERS = {"Accept-Encoding": "identity", "User-Agent": "gridglot"}
_MEND = "open it in a browser and give the long link or the puzzle's JSON"


class _Response(NamedTuple):
    status: int
    text: str = ""
    location: str = ""
    retry_after: str = ""


class _NoAnswerError(GridglotError):
    """One server failed in a way that says nothing of whether the puzzle exists."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="network")


def resolve(link: str, client: httpx.Client | None = None) -> Source:
    """The puzzle that a short link stands for."""
    with nullcontext(client) if client else _new_client() as web:
        return _Resolver(web).resolve(link)


def _new_client() -> httpx.Client:
    """httpx takes its proxy and its certificates from the environment, and fails at once if they are unusable."""
    try:
        return httpx.Client()
    except ImportError:
        problem = (
            "the proxy setting names a SOCKS proxy; install httpx[socks], or unset ALL_PROXY and HTTPS_PROXY"
        )
    except (ValueError, httpx.InvalidURL):  # its message may quote a password
        problem = "the proxy setting is not usable; correct or unset HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY"
    except OSError:
        problem = "the certificates cannot be loaded; correct or unset SSL_CERT_FILE and SSL_CERT_DIR"
    raise _NoAnswerError(f"a short link needs the network, but {problem}")


class _Resolver:
    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        self.deadline = time.monotonic() + TOTAL_SECONDS

    def resolve(self, link: str) -> Source:
        found = Source(SHORT, link)
        for _ in range(MOST_REDIRECTS):
            step = str(found.content)
            host = step.split("/")[2]
            if host in _MAKER_HOSTS:
                return self._made(step)
            found = self._stored(step) if host == "sudokupad.app" else self._expanded(step)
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

    def _made(self, link: str) -> Source:
        reply = self._followed(link.replace("/p/", "/api/puzzles/", 1))
        if reply.status != httpx.codes.OK:
            raise GridglotError(f"{excerpt(link)} was not found (status {reply.status}); check its spelling")
        if not (payload := re.search(r'"puzzle"\s*+:\s*+"([\w+/=$-]++)"', reply.text)):
            raise _NoAnswerError(f"Sudoku Maker sent a reply with no puzzle in it; {_MEND}")
        return Source("sudokumaker", f"https://sudokumaker.app/?puzzle={payload[1]}")

    def _stored(self, link: str) -> Source:
        name = short_id(link) or ""
        if any(part in ("", ".", "..") for part in name.split("/")):
            raise GridglotError(f"{excerpt(name)!r} is not a SudokuPad id; copy the whole link again")
        failure = None
        for store in _PUZZLE_STORES:
            try:
                reply = self._followed(store.format(path=quote(name), whole=quote(name, safe="")))
                if reply.status == httpx.codes.OK and (found := _stored_puzzle(reply.text, store)):
                    return _with_options(found, sudokupad_options(link))
            except GridglotError as error:
                failure = failure or error
        raise failure or GridglotError(
            f"the SudokuPad puzzle {excerpt(name)!r} was not found; check its spelling, capitals included"
        )

    def _followed(self, url: str) -> _Response:
        for _ in range(MOST_REDIRECTS):
            reply = self._get(url)
            if not reply.location:
                return reply
            url = reply.location
        raise _NoAnswerError(f"{excerpt(url)} redirects more than {MOST_REDIRECTS} times; {_MEND}")

    def _get(self, address: str) -> _Response:
        # httpx_retries would not do: it can't wrap a caller's client or keep to our deadline, and a client
        # with a transport of its own ignores the proxy settings.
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
        if reply.status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise _NoAnswerError(
                f"{url.host} refuses to answer gridglot (status {reply.status}, forbidden); {_MEND}"
            )
        if reply.status >= httpx.codes.INTERNAL_SERVER_ERROR:
            raise _NoAnswerError(f"{url.host} failed (status {reply.status}); try again later")
        return reply

    def _request(self, url: httpx.URL) -> _Response:
        deadline = min(self.deadline, time.monotonic() + REQUEST_SECONDS)
        try:
            with self.client.stream(
                "GET", url, headers=_HEADERS, follow_redirects=False, timeout=_time_left(deadline)
            ) as response:
                status, headers = response.status_code, response.headers
                # TinyURL may show a page of its own first, but it always names the target.
                if url.host == "tinyurl.com" and (target := headers.get("X-TinyURL-Target")):
                    return _Response(status, location=target)
                if response.has_redirect_location:
                    return _Response(status, location=urljoin(str(url), headers["Location"]))
                if status != httpx.codes.OK:
                    return _Response(status, retry_after=headers.get("Retry-After", ""))
                what = f"the reply of {url.host}"
                return _Response(status, decode_text(b"".join(_capped(response, deadline, what)), what))
        except httpx.TimeoutException:
            raise _NoAnswerError(f"{url.host} did not answer in time; try again, or {_MEND}") from None
        except (httpx.NetworkError, httpx.ProxyError) as error:
            raise _unreachable(url.host, error) from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise _NoAnswerError(f"{url.host} sent a faulty reply ({excerpt(str(error))}); {_MEND}") from None


def _unreachable(host: str, error: httpx.TransportError) -> _NoAnswerError:
    if "certificate" in str(error).lower():
        problem = f"the certificate of {host} is not trusted; if a proxy signs it, set SSL_CERT_FILE"
    elif isinstance(error, httpx.ProxyError):
        problem = f"the proxy does not let gridglot reach {host} ({excerpt(str(error))}); check HTTPS_PROXY"
    else:
        problem = f"{host} cannot be reached; check the connection"
    return _NoAnswerError(f"a short link needs the network, and {problem}, or give the long link")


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


def _stored_puzzle(text: str, store: str) -> Source | None:
    """A store sends an id with its payload, perhaps percent-encoded, or a bare document. None for a web page."""
    text = text.strip()
    if not text or text.startswith("<"):
        return None
    try:
        if text.startswith('{"result"') and isinstance(payload := parse_json(text)["result"], str):
            text = payload
        found = detect(unquote(text) if text.startswith("%") else text)
        # A payload that is cut off shows only when it is opened, and by then the other stores are passed.
        if found.format == "sudokupad" and (inner := decode(found.content).fpuzzles):
            decompress(inner)
    except GridglotError as error:
        raise _NoAnswerError(f"{httpx.URL(store).host} sent a broken reply ({error}); {_MEND}") from None
    return None if found.format == SHORT else found


def _with_options(found: Source, options: str) -> Source:
    """Settings are in the link and not in the document, so the two are put together in a long link."""
    if not options or found.format != "sudokupad":
        return found
    text = found.content if isinstance(found.content, str) else compact_json(found.content)
    link = text if text.startswith("https://") else f"https://sudokupad.app/scl{compress(text)}"
    return Source("sudokupad", link + options)
