import csv
import gzip
import json

import openpyxl
import pytest
import spacy
import srsly

from spacy_lexboot.io import table_writer
from spacy_lexboot.io.tables import read_rows

REVIEWS = [
    {"id": "007", "text": "=1+1 Café \x1b[2J time.\rThe pizza was not fresh.", "label": "@home"},
    {"id": "008", "text": "We went."},
    {"id": 10**17 + 1, "text": "<r>The sushi was great but overpriced.</r>", "tags": ["a"], "stars": -4.5},
]


@pytest.fixture
def tag(lexboot, model_dir, tmp_path):
    def run(name, reviews=REVIEWS):
        srsly.write_jsonl(tmp_path / "reviews.jsonl", reviews)
        lexboot("tag", model_dir, tmp_path / "reviews.jsonl", "-o", tmp_path / name)
        return tmp_path / name

    return run


def csv_rows(path, opener=open):
    with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_row_for_each_mention(tag):
    rows = csv_rows(tag("out.csv"))
    assert rows == csv_rows(tag("out.csv.gz"), gzip.open)
    assert list(rows[0])[:7] == ["id", "text", "label", "tags", "stars", "review_number", "lexboot_label"]
    found = {row["mention"]: row for row in rows}
    pizza, sushi = found["pizza"], found["sushi"]
    assert pizza["text"] == "'=1+1 Café  [2J time.\nThe pizza was not fresh." and pizza["label"] == "'@home"
    said = [pizza[name] for name in ("polarity", "opinions", "sentence")]
    assert said == ["negative", "not fresh", "The pizza was not fresh."]
    assert [sushi[n] for n in ("review_number", "polarity", "stars", "tags")] == [
        "3",
        "mixed",
        "-4.5",
        '["a"]',
    ]
    assert len(rows) == sum(len(row["spans"]) for row in srsly.read_jsonl(tag("out.jsonl")))


def test_xlsx_holds_text_as_text_and_goes_on_in_a_new_sheet(tag, monkeypatch):
    monkeypatch.setattr(table_writer, "SHEET_ROWS", 3)
    path = tag("out.xlsx")
    book = openpyxl.load_workbook(path)
    assert len(book.worksheets) > 1 and {sheet.max_row for sheet in book} <= {2, 3}
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    rows = [row.fields for row in read_rows(path)]
    assert [row["mention"] for row in rows] == [row["mention"] for row in csv_rows(tag("out.csv"))]
    assert (rows[0]["id"], rows[0]["text"]) == ("007", REVIEWS[0]["text"])
    assert [rows[-1][name] for name in ("id", "text", "stars")] == [str(10**17 + 1), REVIEWS[2]["text"], -4.5]


def test_a_review_too_long_for_a_cell_keeps_its_mentions(tag, caplog):
    [row] = read_rows(tag("out.xlsx", [{"text": "\U0001f600 " * 15_000 + ". We had pizza."}]))
    assert len(row.fields["text"].encode("utf-16-le")) <= 2 * 32_767 and "ellipsis" in caplog.text
    assert row.fields["sentence"] == "We had pizza."


@pytest.mark.parametrize("factory", ["span_ruler", "entity_ruler"])
def test_rulers_find_every_exported_term(lexboot, model_dir, sample_lexicon, tmp_path, factory):
    odd = ["Chef's Folly", "No. 7", "Wi-Fi+", "Crème Wow"]
    (tmp_path / "menu.txt").write_text("\n".join(odd), "utf-8")
    lexboot("add", f"DISH={tmp_path / 'menu.txt'}", "--model", model_dir, "-o", tmp_path / "model")
    lexboot("export", tmp_path / "model", "-o", tmp_path / "patterns.jsonl")
    nlp = spacy.blank("en")
    config = {"validate": True} | ({"annotate_ents": True} if factory == "span_ruler" else {})
    nlp.add_pipe(factory, config=config).add_patterns(list(srsly.read_jsonl(tmp_path / "patterns.jsonl")))
    for term in [*odd, *(entry.term for entry in sample_lexicon.trusted())]:
        assert [span.text for span in nlp(term).ents] == [term]
    assert [(span.label_, span.id_) for span in nlp("Two PIZZAS.").ents] == [("DISH", "pizza")]


def test_csv_and_json_exports_list_the_trusted_terms(lexboot, model_dir, sample_lexicon, tmp_path):
    for name in ("terms.csv", "terms.json"):
        lexboot("export", model_dir, "-o", tmp_path / name, "--threshold", 0.9)
    expected = [(entry.label, entry.term) for entry in sample_lexicon.trusted(threshold=0.9)]
    for rows in (
        csv_rows(tmp_path / "terms.csv"),
        json.loads((tmp_path / "terms.json").read_text())["terms"],
    ):
        assert [(row["label"], row["term"]) for row in rows] == expected
