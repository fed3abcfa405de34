import pytest
from hypothesis import given
from hypothesis import strategies as st
from lzstring import LZString

from gridglot import GridglotError
from gridglot.formats.lz import DamagedStreamError, compress, decompress, stream_length

# The reference works on code points, so it is right only below U+10000.
NARROW_TEXT = st.text(
    st.sampled_from('ab{}"é€') | st.characters(max_codepoint=0xD7FF), min_size=1, max_size=300
)
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


@pytest.mark.parametrize(
    ("text", "payload"),
    [
        ("A", "IJA="),
        ("aaaa", "IY5A"),
        ("é€", "JeGoIg=="),
        ("😀", "rwbgA9o="),
        ('{"size":4}', "N4IgzglgXgpiBcAWAvkA"),
    ],
)
def test_vectors_of_the_javascript_library(text, payload):
    assert compress(text) == payload
    assert decompress(payload) == text


@given(NARROW_TEXT)
def test_agrees_with_the_reference(text):
    payload = LZString().compressToBase64(text)
    assert compress(text) == payload
    assert decompress(payload) == text


@given(st.text(max_size=200), st.text(LETTERS, max_size=20))
def test_a_stream_knows_its_own_end(text, more):
    letters = compress(text).rstrip("=")
    assert decompress(letters + more) == text
    assert stream_length(letters + more) == len(letters)


@given(NARROW_TEXT, st.data())
def test_a_cut_stream_is_refused(text, data):
    letters = compress(text).rstrip("=")
    cut = letters[: data.draw(st.integers(0, len(letters) - 2))]
    assert stream_length(cut) is None
    with pytest.raises(DamagedStreamError, match="cut off"):
        decompress(cut)


@given(st.text(LETTERS + "=% é"))
def test_any_payload_gives_whole_characters_or_a_refusal(payload):
    try:
        text = decompress(payload)
    except GridglotError:
        return
    assert text.encode().decode() == text


def test_output_is_capped():
    with pytest.raises(GridglotError, match="limit of 8,000,000"):
        decompress(compress("a" * 8_000_001))
