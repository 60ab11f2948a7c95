"""Files as sites, survey tools and spreadsheets really save them."""

import bz2
import csv
import io
import json
import logging
import lzma
import zipfile

import openpyxl
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from spacy_lexboot import load
from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.columns import date_column
from spacy_lexboot.io.reviews import read_reviews, without_repeats

TWO = [("Great pizza.", 5), ("Rude staff.", 1)]
ITEMS = [{"text": text, "rating": rating} for text, rating in TWO]
TABLE = "text,rating\nGreat pizza.,5\nRude staff.,1\n"


@pytest.fixture
def read(tmp_path, caplog):
    caplog.set_level(logging.INFO, "spacy_lexboot")

    def read(content, name="a.csv", **options):
        if isinstance(content, openpyxl.Workbook):
            content.save(tmp_path / name)
        else:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_reviews(tmp_path / name, **options))

    return read


def rated(reviews):
    return [(review.text, review.rating) for review in reviews]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp1250", "Łukasz", "The pizza in Łódź was great. Świetna."),
        ("cp1251", "Иван", "The pizza was great. Пицца отличная."),
        ("cp932", "田中", "The pizza was great. ピザは美味しい。"),
        ("mac-roman", "Zoé", "The pizza wasn\u2019t great. Nice crème brûlée."),
    ],
)
def test_code_pages_are_detected_and_told(read, caplog, encoding, name, text):
    [review] = read(f"name,text\n{name},{text}\n".encode(encoding))
    assert review.fields == {"name": name, "text": text} and f"encoding {encoding}" in caplog.text


def test_a_named_encoding_overrules_detection(read):
    assert read("text\nœuf".encode("iso8859-15"), encoding="iso8859-15")[0].text == "œuf"
    for name in ("klingon", "base64"):
        with pytest.raises(LexbootError, match="Unknown encoding"):
            read(TABLE, encoding=name)


def test_a_stray_byte_spoils_only_itself(read, caplog):
    [review] = read("text\nIt wasn\u2019t a jalapeño ".encode() + b"\xe2\n")
    assert review.text == "It wasn\u2019t a jalapeño \ufffd" and "1 byte could not" in caplog.text


def test_one_line_tells_what_was_read(read, caplog, tmp_path):
    read("id,content,score,at\n1,Good,5,2026-03-24\n2,Bad,1,2026-03-25\nTotal,,6,\n")
    assert caplog.messages == [
        f"Read 2 rows from {tmp_path / 'a.csv'}: text 'content'; rating 'score'; date 'at'; encoding utf-8; "
        "skipped 1 row of totals."
    ]


def test_learning_tells_once_what_it_read(lexboot, assets, tmp_path):
    reviews, options = assets / "reviews.jsonl", ["--n-process", 1]
    first = lexboot("preprocess", reviews, "-o", tmp_path / "corpus", *options)
    seeds = ["--seeds", assets / "seeds.yml"]
    second = lexboot("learn", tmp_path / "corpus", *seeds, "-o", tmp_path / "model", *options)
    total = len(reviews.read_bytes().splitlines())
    assert [result.stderr.count(f"Read {total} rows") for result in (first, second)] == [1, 1]


@pytest.mark.parametrize(
    ("name", "values", "ratings"),
    [
        ("score", [5, 1], [5, 1]),
        ("How would you rate us?", [9, 0], [9, 0]),
        ("verdict", ["4/5", "2/5"], [4, 2]),
        ("score", [5, 250], [None, None]),
        *[(name, [2, 1], [None, None]) for name in ("thumbsUpCount", "id", "helpful_score", "guests")],
    ],
)
def test_a_rating_is_found_by_its_values_and_its_name(name, values, ratings):
    assert [review.rating for review in read_reviews([{"text": "a", name: v} for v in values])] == ratings


def test_a_column_that_only_began_like_a_rating_is_refused_where_ratings_are_used():
    rows = [{"text": "a", "score": score} for score in [3] * 100 + [250]]
    with pytest.raises(LexbootError, match="looked like a rating"):
        list(read_reviews(rows))
    assert len(list(read_reviews(rows, rating_field="none"))) == 101


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ({"repliedAt": "2026-04-01", "at": "24-03-2026 17:17", "version": "4.5.2026"}, "at"),
        ({"date_of_stay": "2026-01-01", "review_date": "2026-03-24"}, "review_date"),
        ({"id": 45000, "zip": "94110"}, None),
        ({"start date": "2026-01-01", "end date": "2026-03-24"}, None),
    ],
)
def test_the_date_column_is_the_reviews_own(row, found):
    assert date_column([row]) == found


@pytest.mark.parametrize(
    ("header", "first", "second", "kept"),
    [
        ("id,text", "1,Good\n2,Bad", "2,Bad\n3,Good", 3),
        ("id,text", "1,Good\n1,Good", "2,Good", 2),
        ("text,stars", "Good,5\nGood,5", "Good,5", 3),
        ("date,text", "2026-03-01,Good\n2026-03-01,Good", "2026-03-01,Good\n2026-03-02,Good", 3),
        ("review_id,text,likes", "a81f3c9,Good,0", "a81f3c9,Good,7", 1),
    ],
)
def test_only_rows_that_are_one_review_are_repeats(tmp_path, header, first, second, kept):
    for name, rows in (("1.csv", first), ("2.csv", second)):
        (tmp_path / name).write_text(f"{header}\n{rows}\n")
    assert len(list(without_repeats(read_reviews(tmp_path)))) == kept


@pytest.mark.parametrize(
    "values",
    [
        [{"status": 200, "message": "Success", "data": ITEMS}],
        [{"status": "OK", "result": {"name": "Uno", "rating": 3, "reviews": ITEMS}}],
        [{"page": 1, "reviews": ITEMS[:1]}, {"page": 2, "reviews": []}, {"page": 3, "reviews": ITEMS[1:]}],
        [{"id": 1, "review": item} for item in ITEMS],
        [{"node": item, "reply": {"text": "Thanks"}} for item in ITEMS],
        [{"message": text, "rating": rating, "comments": [{"message": "Thanks"}]} for text, rating in TWO],
    ],
)
def test_reviews_inside_json(read, values):
    assert rated(read("\n".join(map(json.dumps, values)), "a.json")) == TWO


def test_a_nested_field_is_named_with_dots():
    rows = [{"text": "Thanks", "post": {"words": "Good", "n": 4}}]
    assert rated(read_reviews(rows, "post.words", "post.n")) == [("Good", 4)]


def test_a_row_without_a_text_is_an_empty_review():
    rows = [{"starRating": "FOUR"}, {"comment": "Good", "starRating": "FIVE"}]
    assert rated(read_reviews(rows)) == [("", None), ("Good", 5)]


@pytest.mark.parametrize(
    "headings",
    [
        'Start Date,Response ID,How was it?\n"{""ImportId"":""a""}","{""ImportId"":""b""}",\n',
        "Start Date,Response ID,How was it?\n",
        ",,Open-Ended Response\n",
        "(UTC),-,\n",
    ],
)
def test_further_headings_are_not_reviews(read, headings):
    reviews = read(f"StartDate,ResponseId,Q1\n{headings}2026-03-24,R_1,Good\n", text_field="Q1")
    assert rated(reviews) == [("Good", None)]


def test_a_review_of_one_word_is_no_row_of_totals(read):
    assert rated(read("text,stars\nAverage,3\nTotally,5\nTotal,8\n")) == [("Average", 3), ("Totally", 5)]


def test_stray_quotes_do_not_join_the_rows_of_tsv(read):
    lines = ['"Best pizza', "Rude staff.", 'Only 12"']
    content = "id\ttext\n" + "".join(f"{number}\t{line}\n" for number, line in enumerate(lines))
    assert [review.text for review in read(content, "a.tsv")] == lines


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'text\n"Best pizza\nRude staff.\nIt was only 12"\n', "line 2: a stray quote"),
        ("a.csv", 'id,text\n1,"Best pizza\n2,Rude staff.\n3,So-called "\n', "line 2: a stray quote"),
        ("a.csv", "id,review,description\n1,5,Good\n", "'review' holds numbers"),
        ("a.txt", '<?xml version="1.0"?>\n<reviews/>', "markup"),
        ("a.dat", "<reviews>\n<review>Good</review>\n</reviews>", "markup"),
        ("a.xls", "<html><body><table>\n<tr><td>Good</td></tr>", "markup"),
        ("a.xlsx", workbook(["a", "text"], ["Good", "=A2"]), "row 2: the formula '=A2' has no value"),
        ("a.zip", zipped({"a.csv": TABLE})[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_misread_is_refused(read, name, content, message):
    with pytest.raises(LexbootError, match=message):
        read(content, name)


def test_merged_cells_and_formulas_and_other_sheets(read, caplog):
    book = workbook(
        ["shop", "text", "rating", "length"],
        ["Uno", "Great pizza.", 5, "=LEN(B2)"],
        [None, "Rude staff.", 1],
        ["Average", None, "=AVERAGE(C2:C3)"],
    )
    book.active.merge_cells("A2:A3")
    book.create_sheet("Feb").append(["Guest review"])
    reviews = read(book, "a.xlsx")
    assert rated(reviews) == TWO and [review.fields["shop"] for review in reviews] == ["Uno", "Uno"]
    assert all(said in caplog.text for said in ("2 formulas with no value", "totals", "sheet 'Feb'"))


def test_archives(read):
    for content in (
        zipped({"a.csv": TABLE, "__MACOSX/._a.csv": "x", "README.txt": "About"}),
        zipped({"10.json": json.dumps(ITEMS[1:]), "2.csv": "review,stars\nGreat pizza.,5"}),
        bz2.compress(TABLE.encode()),
        lzma.compress(TABLE.encode()),
    ):
        assert rated(read(content, "export")) == TWO
    assert len(read(zipped({"a.txt": "Good\nBad"}), "a.zip")) == 2


def test_a_partitioned_parquet_folder(tmp_path):
    table = pyarrow.Table.from_pylist([item | {"shop": "Café Uno"} for item in ITEMS])
    pyarrow.parquet.write_to_dataset(table, tmp_path, ["shop", "rating"])
    for name in ("_metadata", "_common_metadata"):
        pyarrow.parquet.write_metadata(table.schema, tmp_path / name)
    reviews = list(read_reviews(tmp_path))
    assert rated(reviews) == TWO[::-1] and reviews[0].fields["shop"] == "Café Uno"


def test_a_title_is_read_unless_it_names_a_product():
    def first(titles):
        return next(read_reviews([{"title": title, "text": "Good"} for title in titles])).text

    assert first(["Great", "Awful"]).startswith("Great") and first(["Great Expectations"] * 2) == "Good"


@pytest.fixture
def tag(lexboot, model_dir, tmp_path):
    def run(rows, name, *options):
        (tmp_path / "in.json").write_text(json.dumps(rows))
        lexboot("tag", model_dir, tmp_path / "in.json", "-o", tmp_path / name, "--n-process", 1, *options)
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
            return json.load(file) if name.endswith(".json") else list(csv.DictReader(file))

    return run


def test_each_span_of_several_columns_says_its_field(tag):
    rows = [{"a": "Not the pad", "b": "thai. Fresh pizza"}, {"a": "", "b": "- Rude staff\r\nand cold fries"}]
    options = ["--text-field", "a", "--text-field", "b"]
    spans = [(row, span) for row in tag(rows, "out.json", *options) for span in row["spans"]]
    assert all(row[span["field"]][span["start"] : span["end"]] == span["text"] for row, span in spans)
    assert {("b", "pizza"), ("b", "fries")} <= {(span["field"], span["text"]) for _, span in spans}
    table = tag(rows, "out.csv", *options)
    assert [row[row["field"]][int(row["start"]) : int(row["end"])] for row in table] == [
        span["text"] for _, span in spans
    ]


def test_several_columns_survive_preprocessing(lexboot, tmp_path):
    (tmp_path / "a.csv").write_text("Review title,Positive review,Negative review\nGood,,Rude staff.\n")
    lexboot("preprocess", tmp_path / "a.csv", "-o", tmp_path / "corpus", "--n-process", 1)
    [review] = read_reviews(tmp_path / "corpus")
    assert [review] == list(read_reviews(tmp_path / "a.csv"))
    assert [name for name, _ in review.parts] == ["Review title", "Negative review"]


def test_no_input_field_is_lost_and_tagging_again_replaces_only_ours(tag):
    [row] = tag([{"opinions": "Great pizza.", "spans": "x"}], "out.json", "--text-field", "opinions")
    assert (row["input_opinions"], row["input_spans"], len(row["spans"])) == ("Great pizza.", "x", 2)
    assert tag([row], "out.json", "--text-field", "input_opinions") == [row]


def test_a_json_output_is_one_array(tag, monkeypatch):
    monkeypatch.setattr("spacy_lexboot.tagging.rows.BATCH_REVIEWS", 2)
    assert [row["text"] for row in tag(list("a\nbcd"), "out.json")] == list("a\nbcd")


def test_numbers_stay_numbers_in_csv_and_offsets_fit_the_cell(tag):
    row, *_ = tag([{"lon": "-122.41", "sum": "-1+1", "text": "@joe the pizza was great."}], "out.csv")
    assert (row["lon"], row["sum"], row["text"][0]) == ("-122.41", "'-1+1", "'")
    assert row["text"][int(row["start"]) : int(row["end"])] == "pizza"


def test_a_long_review_is_written_once(tag):
    text = "The pizza was great. " * 1000
    rows = tag([{"id": "7", "text": text}], "out.csv")
    assert len(rows) == 2000 and rows[0]["text"] == text and {row["id"] for row in rows} == {"7"}
    assert max(len(row["text"]) for row in rows[1:]) <= 100


def test_a_frame_shares_a_long_review_among_its_rows(model_dir):
    found = load(model_dir).tag(pd.DataFrame({"text": ["The pizza was great." + " So." * 9000]}))
    assert len(found) > 1 and len(set(map(id, found["text"]))) == 1


def test_escaped_and_garbled_text_is_tagged_as_the_clean_text(tag):
    def said(row):
        return [(span["term"], span.get("polarity")) for span in row["spans"]]

    marks = [
        "&rsquo;",
        "&apos;",
        "&amp;#39;",
        "â€™",
        "\u201aÄô",
        "\\'",
        "\\u2019",
        "''",
        "\ufffd",
        "\x92",
        "í",
    ]
    pairs = [("The burger wasn't good.", f"The burger wasn{mark}t good.") for mark in marks]
    pairs += [("Ok\nRude staff\nFries", f"Ok{end}Rude staff{end}Fries") for end in ("\\n", "\\r\\n", "\r")]
    clean = "“Great” crème brûlée 😍 and\xa0pizza…"
    pairs.append((clean, clean.encode().decode("latin-1")))
    pairs.append(("Great crème brûlée", "Great cr\\u00e8me br\\u00fbl\\u00e9e"))
    expected, found = (list(map(said, tag(texts, "out.json"))) for texts in zip(*pairs, strict=True))
    assert found == expected and ("good", "negative") in found[0]


def test_a_known_symbol_is_tagged_only_as_it_is_written(tag, tmp_path):
    (tmp_path / "known.txt").write_text("US\nIT\nWHO\nA-\n")
    texts = ["It gave us a pizza, who knew. Grade A-.", "Ask IT in the US.", "IT WAS GREAT FOR US"]
    rows = tag(texts, "out.json", "--known", f"CODE={tmp_path / 'known.txt'}")
    found = [[span["text"] for span in row["spans"] if span["label"] == "CODE"] for row in rows]
    assert found == [["A-"], ["IT", "US"], []]
