import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.formats.safe_json import compact_json, parse_json

TRICKY_TEXT = st.text('[]{}":,\\/*\né😀I', max_size=8)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TRICKY_TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TRICKY_TEXT, inner, max_size=4),
)


@given(VALUES)
def test_round_trip(value):
    text = compact_json(value)
    assert text.isascii()
    assert parse_json(text) == json.loads(text) == value
    assert parse_json("\ufeff// a note\n" + json.dumps(value, indent=1, ensure_ascii=False)) == value


@given(st.text('[]{}":,\\/* \n1e9uda-N'))
def test_any_text_gives_data_or_a_refusal(text):
    try:
        value = parse_json(text)
    except GridglotError:
        return
    assert json.loads(json.dumps(value, allow_nan=False)) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"a": [1, 2,],\n}', {"a": [1, 2]}),
        ('{"a": ",]", /* why */ "b": "//",}', {"a": ",]", "b": "//"}),
        ('{"a": 1, "a": 1}', {"a": 1}),
        ('{"a":\xa0"two\nlines"}', {"a": "two\nlines"}),
        ('["\\ud83d", "\\ud83d\\ude00", "\ud83d"]', ["\ufffd", "😀", "\ufffd"]),
        ('["Infinity", "\\u003a"]', ["Infinity", ":"]),
    ],
)
def test_what_editors_leave_is_read(text, value):
    assert parse_json(text) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": {"b": 1},\n"b": 2,\n"a": 2}', 'line 3: the key "a" comes twice'),
        ('{"a": "\\u003a", "b": 1, "b": 2}', "comes twice"),
        ("[1,\nNaN]", "line 2: NaN is not a usable number"),
        ("[1e999]", "1e999 is not a usable number"),
        ("9" * 5000, "not a usable number"),
        ('{"a": 1\n"b": 2}', "line 2, column 1.*expecting ','"),
        ("{“a”: 1}", "straight double quotes"),
        ('{"a": [1, ', "cut off"),
        ('{"a": "b', "cut off"),
        ("{}\n{}", "one document at a time"),
        ("[1,,]", "expecting value"),
        (" ", "is empty"),
        ("[" + "[]," * 1_000_001 + "]", "limit of 1,000,000 lists"),
    ],
    ids=range(13),
)
def test_faults_are_named(text, message):
    with pytest.raises(GridglotError, match=f"^the file .*{message}|^the file {message}"):
        parse_json(text, "the file")


@pytest.mark.parametrize("start", ["", "\ufeff"], ids=["quick path", "slow path"])
def test_nesting_is_limited(start):
    assert parse_json(start + "[" * 63 + '["]]\\"[[[["]' + "]" * 63)
    for depth in (65, 300, 100_000):
        with pytest.raises(GridglotError, match="limit of 64 levels"):
            parse_json(start + '{"a":' * depth + "1" + "}" * depth)
