from typing import get_args

import pytest

import gridglot
from gridglot.formats.detect import detect
from gridglot.formats.registry import FORMATS, TARGETS, Target, target_named
from gridglot.reading.converters import converter


def test_the_type_of_targets_lists_the_formats_with_a_writer():
    assert set(get_args(Target)) == set(TARGETS)


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_each_reader_and_writer_exists(format):
    paths = [path for path in (format.reader, format.writer) if path]
    assert paths and all(callable(converter(path)) for path in paths)


@pytest.mark.parametrize("name", TARGETS)
def test_what_is_written_is_detected(name):
    format, text = FORMATS[name], gridglot.convert("12" + "." * 79, name).text
    assert detect(text).format == (name if format.reader else "classic")
    assert text.startswith("https://") == format.is_link
    assert ("\n" not in text) == format.is_one_line


@pytest.mark.parametrize(
    ("spelling", "name"), [("Penpa+", "penpa"), ("f-puzzles", "fpuzzles"), (".sdk", "sdk")]
)
def test_a_target_may_be_spelled_as_its_tool_is(spelling, name):
    assert target_named(spelling).name == name
