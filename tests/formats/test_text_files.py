import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.formats.text_files import decode_text, read_stream, read_text, text_stream
from gridglot.schema.limits import MAX_INPUT

TEXT = "Zoë’s café\n1234\n3412\n"
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_common_encoding_and_line_end(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert decode_text(data) == TEXT
    assert text_stream(io.BufferedReader(io.BytesIO(data)), "it").read().lstrip("\ufeff") == TEXT


def test_a_dos_end_mark_is_dropped():
    assert decode_text(b"1234\r\n\x1a") == "1234\n"


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"PK\x03\x04abc", "workbook"), (b"\x89PNG\r\n", "picture"), (b"\x81\x8d\x90", "not plain text")],
)
def test_other_kinds_of_file_are_named(data, kind):
    with pytest.raises(GridglotError, match=kind):
        decode_text(data)


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(GridglotError, match=r"gone\.txt does not exist"):
        read_text(tmp_path / "gone.txt")
    with pytest.raises(GridglotError, match="is a folder"):
        read_text(tmp_path)


def test_the_limit_is_exact():
    assert len(decode_text(b"x" * MAX_INPUT)) == MAX_INPUT
    with pytest.raises(GridglotError, match="limit of 2,000,000"):
        decode_text(b"x" * (MAX_INPUT + 1))


def test_a_huge_stream_is_not_read_to_its_end():
    stream = io.BytesIO(b"x" * 6 * MAX_INPUT)
    with pytest.raises(GridglotError, match="limit"):
        read_stream(stream, "it")
    assert stream.tell() < 5 * MAX_INPUT


@given(st.binary())
def test_any_bytes_give_whole_characters_or_a_refusal(data):
    try:
        text = decode_text(data)
    except GridglotError:
        return
    assert "\r" not in text.encode().decode()


def test_a_grid_of_dots_is_not_taken_for_utf_16():
    text = (" ".join("." * 625) + "\n") * 20
    assert decode_text(text.encode()) == text
