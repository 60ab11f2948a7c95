import csv
import gzip
import io
import json
import sys
import tracemalloc

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lexboot import limits
from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.docbins import MARKER
from spacy_lexboot.io.reviews import Review, read_reviews

ROWS = [
    {"id": "007", "text": "The crème brûlée, it\u2019s \u201cfine\u201d.", "stars": 5},
    {"id": "008", "text": 'They said "fresh";\nit was not', "stars": 1.5},
    {"id": "009", "text": "", "stars": None},
    {"id": "010", "text": "£5 well spent", "stars": 4},
]
EXPECTED = [(row["text"], row["stars"], row["id"]) for row in ROWS]


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([rows[0], *map(dict.values, rows)])
    return text.getvalue()


def as_jsonl(rows=ROWS):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_xlsx(*title):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for cells in (*title, ROWS[0], *map(dict.values, ROWS)):
        book.active.append(list(cells))
    book.save(file)
    return file.getvalue()


def as_parquet():
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), file)
    return file.getvalue()


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


TEXT_FILES = {
    "a.jsonl": as_jsonl(),
    "a.json": json.dumps(ROWS, indent=2, ensure_ascii=False),
    "a.csv": as_csv(),
    "a.tsv": as_csv(delimiter="\t"),
}
FILES = {**TEXT_FILES, "a.xlsx": as_xlsx(), "a.parquet": as_parquet()}
UNTIDY_FILES = {
    "semicolons.csv": as_csv(delimiter=";").replace("1.5", "1,5"),
    "pipes.csv": as_csv(delimiter="|"),
    "sep.csv": "sep=;\n" + as_csv(delimiter=";"),
    "quoted.csv": as_csv(quoting=csv.QUOTE_ALL),
    "spaced.csv": as_csv(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "title.csv": "Reviews\n\n" + as_csv(),
    "title-with-comma.csv": "Reviews, March\n" + as_csv(),
    "title-with-comma.tsv": "Reviews, March\n" + as_csv(delimiter="\t"),
    "padded-title.csv": 'Reviews,,\n"March, April",,\n,,\n' + as_csv(),
    "commas-in-title.tsv": "Reviews of March, April, May, and June\n" + as_csv(delimiter="\t"),
    "empty-rows.csv": "\n" + as_csv().replace("009", ",,\n\n009") + ",,\n\n",
    "joined.csv": "\ufeff" + as_csv(ROWS[:2]) + "\ufeff" + as_csv(ROWS[2:]),
    "names.csv": as_csv().replace("text,stars", "Review Text ,Rating (1-5)"),
    "excel.txt": as_csv(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "blank-lines.jsonl": "\n" + as_jsonl().replace("\n", "\n \n"),
    "joined.jsonl": "\ufeff" + as_jsonl(ROWS[:2]) + "\ufeff" + as_jsonl(ROWS[2:]),
    "totals.csv": as_csv() + "Total,,10.5\n",
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "array.jsonl": json.dumps(ROWS),
    "lines.json": as_jsonl().replace("null", "NaN"),
    "wrapped.json": json.dumps({"count": 4, "reviews": ROWS}),
    "title.xlsx": as_xlsx(["Reviews"], []),
    "really-csv.xls": as_csv(),
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(name, content, **options):
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(as_bytes(content))))
            return list(read_reviews(["-"], **options))
        (tmp_path / name).write_bytes(as_bytes(content))
        return list(read_reviews([tmp_path / name], **options))

    return read


def summary(reviews):
    return [(review.text, review.rating, review.fields["id"]) for review in reviews]


def texts(reviews):
    return [review.text for review in reviews]


@pytest.mark.parametrize("name", FILES)
def test_every_format_plain_gzipped_and_piped(read, name):
    zipped = gzip.compress(as_bytes(FILES[name]))
    for path, content in [(name, FILES[name]), (name + ".gz", zipped), ("-", FILES[name]), ("-", zipped)]:
        assert summary(read(path, content)) == EXPECTED


@pytest.mark.parametrize("name", TEXT_FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends(read, name, encoding):
    for line_end in ("\n", "\r\n", "\r"):
        reviews = read(name, TEXT_FILES[name].replace("\n", line_end).encode(encoding))
        in_cell = "\n" if "json" in name else line_end  # a quoted cell keeps its own, so that offsets fit it
        assert summary(reviews) == [(text.replace("\n", in_cell), *rest) for text, *rest in EXPECTED]


@pytest.mark.parametrize("name", UNTIDY_FILES)
def test_untidy_files_read_like_clean_ones(read, name):
    assert summary(read(name, UNTIDY_FILES[name])) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "£5", "€5", "½ off", "It wasn\u2019t good", "Größe", "jalapeño…", "ÉCLAIR"]
)
def test_a_few_accents_in_a_short_file(read, encoding, text):
    assert texts(read("a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    assert read("a.txt", (("plain " * 200 + "\n") * 2000 + "café").encode(encoding))[-1].text == "café"


def test_the_whole_row_is_kept(read):
    row = {"Body": "ok", "n": 10**30, "user": {"tags": ["a"]}}
    assert read("a.jsonl", as_jsonl([row])) == [Review("ok", None, row)]


@pytest.mark.parametrize(
    "lines",
    [
        ["Good food, nice staff", "Cold fries, warm beer", "Slow, rude"],
        ["Fine", "Full, content", "Slow, rude", "Nice"],
        ["Fine", "no,comment"],
        ['"Best ever" they said', "", '"Never again', "a\u2028b\x0cc\x85"],
        ["[Edited] Better now", "{sigh}"],
    ],
)
def test_plain_text_is_a_review_a_line(read, lines):
    for name in ("a.txt", "-"):
        assert read(name, "\n".join(lines) + "\n\n") == [Review(line, None, {"text": line}) for line in lines]


def test_one_column(read):
    content = 'Review\nGood, cheap\n"Slow, rude"\n""\n\n"Best" ever\n'
    assert texts(read("a.csv", content)) == ["Good, cheap", "Slow, rude", "", '"Best" ever']
    assert texts(read("a.csv", ",text\n0,Good\n1,Bad\n2,Odd\n")) == ["Good", "Bad", "Odd"]
    assert texts(read("a.json", '["Good", "Bad"]')) == ["Good", "Bad"]


def test_tsv_written_without_quoting(read):
    lines = ['"Best ever" they said', '"Never again', "plain", 'a 12" pizza']
    reviews = read("a.tsv", "text\tstars\n" + "".join(f"{line}\t3\n" for line in lines))
    assert [review[:2] for review in reviews] == [(line, 3) for line in lines]


def test_half_an_emoji_and_a_nul_keep_their_places(read):
    row = json.dumps({"text": "a\ud83d b\0c 🍕", "title": ["\udc00"]})
    for content in (row, f"[{row}]"):
        [review] = read("a.json", content)
        assert review.text == "a\ufffd b c 🍕"
        assert review.fields["title"] == ["\ufffd"]
    assert texts(read("a.csv", "id,text\n1,a\0b\n")) == ["a b"]


@pytest.mark.parametrize(
    ("value", "rating"),
    [
        *[(value, 4) for value in (4, " 4 ", "4/5", "4 stars", "Rated 4.0 out of 5", "4 - Good", "4.0E+00")],
        *[(value, 4.5) for value in ("4,5", "4½", "4.5 stars out of 5")],
        *[(value, None) for value in (None, "", "N/A", "#DIV/0!", "good", True, {"food": 4})],
        ("★★★☆☆", 3),
        ("-1", -1),
        ("FIVE", 5),
        ("two stars", 2),
    ],
)
def test_ratings(read, value, rating):
    assert read("a.jsonl", as_jsonl([{"text": "ok", "rating": value}]))[0].rating == rating


def test_a_rating_may_first_appear_later(read):
    content = as_jsonl([{"text": "a"}, {"text": "b", "stars": 2}, {"Text": "c"}])
    for options in ({}, {"rating_field": "stars"}):
        assert [review.rating for review in read("a.jsonl", content, **options)] == [None, 2, None]


def test_options_settle_the_columns(read):
    content = "text,My Words,stars,rating\na,b,1,2\n"
    assert read("a.csv", content, text_field="my_words", rating_field="Rating")[0][:2] == ("b", 2)
    assert read("a.csv", content, rating_field="none")[0][:2] == ("a", None)


UNKNOWN = "id,Opinion,kind\n1,ok,review\n2,bad,review\n"
BAD_FILES = [
    *[(name, "", "is empty") for name in ("a.jsonl", "a.csv", "a.txt", "a.xlsx", "-")],
    ("a.json", "[]", "is empty"),
    ("a.csv", "\n\n", "is empty"),
    ("a.csv", "id,text\n", "is empty"),
    ("a.csv", UNKNOWN, "line 1: no text field found. The columns are 'id', 'Opinion', 'kind'.*`text_field="),
    ("-", UNKNOWN, "line 1: no text field found"),
    ("a.csv", "Reviews\n" + UNKNOWN, "line 2: no text field found"),
    ("-", "Reviews\n" + UNKNOWN, "line 2: no text field found"),
    ("a.csv", "id,Opinion\n1,review\n2,bad\n", "line 1: no text field found"),
    ("a.csv", "body,comment\na,b\n", "the text could be any of 'body', 'comment'"),
    ("a.csv", "text,text\na,b\n", "two columns are named 'text'"),
    ("a.csv", "text,stars,rating\na,1,2\n", "the rating could be any of .*`rating_field="),
    ("a.csv", "text,stars\na,5-Apr\n", "line 2: the rating '5-Apr' is not a number"),
    ("a.csv", "text,stars\na,2024-04-05\n", "line 2: the rating '2024-04-05' is not a number"),
    ("a.csv", "id,text\n1,ok\n2,good, cheap\n", "line 3: the header has 2 columns, but this row has 3"),
    ("a.csv", "id,text\n1,two\nlines\n", "line 3: the header has 2 columns, but this row has 1"),
    ("a.csv", 'id,text\n1,ok\n2,"open\n3,lost\n', "line 3: a quote in this row is not closed"),
    ("a.jsonl", '{"text": "a"}\n\n{"text": "b\n', "line 3: not valid JSON"),
    ("a.jsonl", '{"text": "a\n{"text": "b"}\n', "line 1: not valid JSON"),
    ("a.jsonl", '{"text": "a"}\n{"comment": "b"}\n', "line 2: no text field 'text'"),
    ("a.jsonl", '{"text": "a"}\n7\n', "line 2: expected a JSON object"),
    ("a.jsonl", '{"text": {"0": "a"}}\n', "line 1: the field 'text' holds a list"),
    ("a.json", '[\n{"text": "a"},\n{"text": b}\n]', "line 3: not valid JSON"),
    ("a.json", '[\n{"text": "a"}', "line 2: not valid JSON.*whole"),
    ("a.json", '[\n{"text": "a"},', "line 2: not valid JSON"),
    ("a.json", "[" * 100_000, "line 1: not valid JSON"),
    ("a.jsonl.gz", gzip.compress(as_jsonl().encode())[:-9], "damaged or cut short"),
    ("a.csv", as_csv().encode("utf-16")[:-1], "damaged or cut short"),
    ("a.xlsx", FILES["a.xlsx"][:-99], "damaged or cut short"),
    ("a.parquet", FILES["a.parquet"][:-99], "cannot be read as Parquet"),
    ("a.spacy", "nonsense", "not a DocBin"),
    ("a.txt", bytes(range(256)) * 4, "not a text file"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD_FILES, ids=[case[2] for case in BAD_FILES])
def test_bad_input_gets_a_message_with_its_place(read, name, content, message):
    with pytest.raises(LexbootError, match=message) as caught:
        read(name, content)
    assert ("standard input" if name == "-" else name) in str(caught.value)


def test_named_fields_must_be_there_and_sound(read):
    with pytest.raises(LexbootError, match=r"no text field 'words'. The columns are 'id', 'text', 'stars'"):
        read("a.csv", as_csv(), text_field="words")
    with pytest.raises(LexbootError, match=r"no rating field 'score'. The columns are 'id', 'text', 'stars'"):
        read("a.jsonl", as_jsonl(), rating_field="score")
    with pytest.raises(LexbootError, match="line 2: the rating 'good' is not a number"):
        read("a.csv", "text,score\na,good\n", rating_field="score")


def test_a_missing_path_is_refused_before_any_is_read(tmp_path):
    with pytest.raises(LexbootError, match=r"absent\.csv does not exist"):
        read_reviews([tmp_path, tmp_path / "absent.csv"])


def test_parquet_names_its_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(LexbootError, match=r"spacy-lexboot\[parquet\]"):
        read("a.parquet", FILES["a.parquet"])


@pytest.mark.parametrize(("name", "write"), [("a.csv", as_csv), ("a.jsonl", as_jsonl)])
def test_the_limit_on_a_review(read, name, write):
    longest = "x" * limits.MAX_REVIEW_CHARACTERS
    assert texts(read(name, write([{"id": 1, "text": longest}]))) == [longest]
    with pytest.raises(LexbootError, match=r"line \d: the review has 1,000,001 characters, over the limit"):
        read(name, write([{"id": 1, "text": longest + "x"}]))


@pytest.mark.parametrize(("name", "start"), [("a.txt", "ok\n"), ("a.json", '[\n{"text": "')])
def test_the_limit_on_a_row(read, monkeypatch, name, start):
    monkeypatch.setattr(limits, "MAX_ROW_CHARACTERS", 1000)
    with pytest.raises(LexbootError, match="line 2: the row is over the limit of 1,000"):
        read(name, start + "x" * 200_000)


def test_a_folder_has_a_review_in_each_text_file(tmp_path):
    (tmp_path / "more").mkdir()
    files = {
        "10.txt": "Two\nlines\n",
        "2.txt": "First",
        "3.txt": "",
        ".hidden": "no",
        "more/a.csv": "text\nRow",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    reviews = list(read_reviews([tmp_path]))
    assert texts(reviews) == ["First", "", "Two\nlines", "Row"]
    assert reviews[0].fields == {"file": "2.txt", "text": "First"}


def test_docbins(tmp_path):
    rated = Doc(Vocab(), ["Good", "!"], [False, False], user_data={"rating": 5, "fields": {"id": "01"}})
    DocBin(docs=[rated], store_user_data=True).to_disk(tmp_path / "a.spacy")
    DocBin(docs=[Doc(Vocab(), ["Bad"], [False])]).to_disk(tmp_path / "b.spacy")
    expected = [Review("Good!", 5, {"id": "01", "text": "Good!"}), Review("Bad", None, {"text": "Bad"})]
    assert list(read_reviews([tmp_path])) == expected
    assert list(read_reviews([tmp_path / "a.spacy", tmp_path / "b.spacy"])) == expected


def test_a_half_written_corpus_is_refused(tmp_path):
    (tmp_path / MARKER).touch()
    DocBin(docs=[Doc(Vocab(), ["Bad"])]).to_disk(tmp_path / "shard-00000.spacy")
    with pytest.raises(LexbootError, match="not a whole corpus"):
        list(read_reviews([tmp_path]))


@pytest.mark.parametrize("write", [as_csv, as_jsonl, lambda rows: json.dumps(rows, indent=1)])
def test_a_file_is_never_held_whole(tmp_path, write):
    path = tmp_path / "reviews"
    path.write_text(write([{"id": number, "text": "word " * 400} for number in range(2000)]))
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_reviews([path])) == 2000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()


PIECES = st.sampled_from([*",;|\t\n\"'\\ é🍕{[", "text", "review", "4", '""'])
TEXTS = st.lists(st.lists(PIECES, max_size=8).map("".join), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(TEXTS, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-16"]), st.booleans())
def test_whatever_the_csv_module_writes_is_read_back(
    tmp_path_factory, written, separator, encoding, text_first
):
    rows = [{"text": text, "id": f"0{n}"} for n, text in enumerate(written)]
    rows = rows if text_first else [dict(reversed(row.items())) for row in rows]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(as_csv(rows, delimiter=separator).encode(encoding))
    assert [review.fields for review in read_reviews([path])] == rows


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from(sorted(FILES)), st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, name, start, cut, junk):
    content = as_bytes(FILES[name])
    start %= len(content)
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content[:start] + junk + content[start + cut :])
    try:
        reviews = list(read_reviews([path]))
    except LexbootError as error:
        assert name in str(error)
    else:
        assert json.dumps(reviews, ensure_ascii=False, allow_nan=False).encode()
