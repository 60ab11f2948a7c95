import datetime
import decimal
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.tables import read_rows

TERMS = [{"term": "pad thai", "label": "DISH"}, {"term": "1664", "label": "DRINK"}]


def fields(path, content=None, **options):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return [row.fields for row in read_rows(path, **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "Term \tLABEL\npad thai\tDISH\n1664\tDRINK\n"),
        ("a.tsv", "```tsv\nterm\tlabel\npad thai\tDISH\n1664\tDRINK\n```\n"),
        ("a.tsv", "label,term\nDISH,pad thai\nDRINK,1664"),
        ("a.csv", "Exported,Monday\n\nterm,label\npad thai,DISH\n1664,DRINK\n"),
        ("a.txt", "My terms\nterm;label\npad thai;DISH\n1664;DRINK\n"),
        ("a.json", '[{"Term": "pad thai", "label": "DISH"}, {"term": 1664, "label": "DRINK"}]'),
    ],
)
def test_expected_columns_come_under_the_callers_names(tmp_path, name, content):
    assert fields(tmp_path / name, content, columns=["term"], optional=["label", "note"]) == TERMS


def test_a_row_may_leave_out_its_last_empty_cells(tmp_path):
    assert fields(tmp_path / "a.tsv", "term\tlabel\ntea\n", columns=["term", "label"]) == [
        {"term": "tea", "label": ""}
    ]


def test_a_table_may_lack_its_header(tmp_path):
    options = {"columns": ["term"], "optional": ["label"], "headerless": True}
    for name, content in [
        ("a.tsv", "pad thai\tDISH\n1664\tDRINK\n"),
        ("a.txt", "pad thai\tDISH\n1664\tDRINK\n"),
        ("a.csv", "pad thai,DISH\n1664,DRINK\n"),
        ("b.csv", "term,label\npad thai,DISH\n1664,DRINK\n"),
    ]:
        assert fields(tmp_path / name, content, **options) == TERMS
    for name in ("a.txt", "a.tsv", "a.csv"):
        rows = fields(tmp_path / name, "lease\nterm\nrent\n", **options)
        assert [row["term"] for row in rows] == ["lease", "term", "rent"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "word,label\nx,y\n", "line 1: no column 'term'. The columns are 'word', 'label'"),
        ("a.jsonl", '{"term": "x", "label": "y"}\n{"term": "z"}\n', "line 2: no column 'label'"),
        ("a.tsv", "", "a.tsv is empty"),
        ("a.csv", "term,label,Term\nx,y,z\n", "line 2: two columns are named 'term'"),
    ],
)
def test_unclear_columns(tmp_path, name, content, message):
    with pytest.raises(LexbootError, match=message):
        fields(tmp_path / name, content, columns=["term", "label"])


def test_places_count_the_lines_of_the_file(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text('Title\n\nterm,label\n"two\nlines",A\n\nlast,B\n')
    assert [row.place for row in read_rows(path, ["term"])] == [f"{path}, line 4", f"{path}, line 7"]


def test_no_column_is_lost(tmp_path):
    [row] = fields(tmp_path / "a.csv", ",term,note,note,note,\n0,x,a,b,c,\n", columns=["term"])
    assert row == {"column 1": "0", "term": "x", "note": "a", "note ": "b", "note 5 ": "c"}


def test_a_workbook_gives_what_its_sheets_show(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    first, hidden, second = (book.create_sheet(title) for title in ("first", "hidden", "second"))
    first.append(["id", "term", "day"])
    first.append([7, "=) so good", datetime.date(2024, 3, 1)])
    first.append(["008", "a_x000D_\nb", datetime.datetime(2024, 3, 1, 12, 30), "aside"])
    first["A2"].number_format = "000"
    hidden.sheet_state = "hidden"
    for sheet in (hidden, second):
        sheet.append(["term"])
        sheet.append([1664])
    book.save(tmp_path / "a.xlsx")
    assert fields(tmp_path / "a.xlsx", columns=["term"]) == [
        {"id": "007", "term": "=) so good", "day": "2024-03-01"},
        {"id": "008", "term": "a\nb", "day": "2024-03-01T12:30:00", "column 4": "aside"},
        {"term": "1664"},
    ]


def test_parquet_values_become_json(tmp_path):
    table = {
        "day": [datetime.date(2024, 3, 1)],
        "time": pyarrow.array([1_500_000_001], pyarrow.timestamp("ns")),
        "price": [decimal.Decimal("1.50")],
        "raw": ["é".encode()],
        "nested": [{"scores": [float("nan"), 1.0]}],
    }
    pyarrow.parquet.write_table(pyarrow.table(table), tmp_path / "a.parquet")
    assert json.loads(json.dumps(fields(tmp_path / "a.parquet"), allow_nan=False)) == [
        {
            "day": "2024-03-01",
            "time": "1970-01-01T00:00:01.500000",
            "price": "1.50",
            "raw": "é",
            "nested": {"scores": [None, 1.0]},
        }
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_larger_than_one_block(tmp_path, monkeypatch, indent):
    rows = [{"n": n * 1e-7, "ok": True, "text": "é🍕\n" * (n % 40), "list": [n, None]} for n in range(2000)]
    monkeypatch.setattr("spacy_lexboot.limits.MAX_ROW_CHARACTERS", 1000)  # also the size of a line's pieces
    assert fields(tmp_path / "a.json", json.dumps(rows, indent=indent)) == rows
