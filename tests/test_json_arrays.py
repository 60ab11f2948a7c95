"""What any reader of JSON arrays must keep: loose JSON, exact values, flat memory and places in errors."""

import json
import tracemalloc
from itertools import chain, repeat

import pytest

from spacy_lexboot import limits
from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.formats.json_rows import json_rows
from spacy_lexboot.io.formats.rows import Layout

LAYOUT = Layout(lambda names: "text" in names, lambda place, names: LexbootError(place))


def rows(lines):
    return json_rows(iter(lines), "a.json", ".json", LAYOUT)


@pytest.mark.parametrize("shape", ["[ROW, ROW]", "[ROW]\n[ROW]", "ROW\nROW", '{"n": 2, "all": [ROW, ROW]}'])
@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("NaN", None),
        ("-Infinity", None),
        ('"a\tb"', "a\tb"),
        (r'"a\ud83d b\udc00"', "a\ufffd b\ufffd"),
        (r'"\ud83c\udf55"', "🍕"),
        (str(2**70 + 1), 2**70 + 1),
        ("4.1", 4.1),
    ],
)
def test_values_are_the_same_in_every_shape_of_file(shape, written, value):
    content = shape.replace("ROW", f'{{\n"text": "ok",\n"value": {written}\n}}')
    assert [row.fields for row in rows(content.splitlines(True))] == [{"text": "ok", "value": value}] * 2


def test_a_large_array_is_never_held_whole():
    line = json.dumps({"text": "x" * 1000}) + ",\n"
    tracemalloc.start()
    try:
        count = sum(1 for _ in rows(chain(["[\n"], repeat(line, 10_000), ['"last"]'])))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert count == 10_001
    assert peak < 1_000_000


def test_a_value_past_the_limit_is_refused_before_its_end(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_CHARACTERS", 100_000)
    pieces = repeat("x" * 1000, 10_000)
    with pytest.raises(LexbootError, match="line 2: the row is over the limit"):
        list(rows(chain(["[\n", '{"text": "'], pieces)))
    assert len(list(pieces)) > 9_000


def test_an_error_far_into_an_array_names_its_line():
    lines = ["[\n", *['{"text": "ok"},\n'] * 20_000, '{"text": oops}\n', "]"]
    with pytest.raises(LexbootError, match=r"line 20002: not valid JSON.*oops"):
        list(rows(lines))
