"""Preprocessed corpora, and other DocBins."""

import json

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

from spacy_lexboot.io.docbins import docbin_paths, read_docbin
from spacy_lexboot.io.reviews import read_reviews
from spacy_lexboot.pipeline.corpora import ReviewSource
from spacy_lexboot.pipeline.hosts import load_base
from spacy_lexboot.text.stored import corpus_from_docbins
from spacy_lexboot.workers import Workers

ROWS = [
    {"id": "007", "text": "Mac &amp; cheese\n\n was  X great \U0001f355", "stars": 4, "tags": ["a"]},
    {"id": 2, "text": "", "stars": None},
    {"id": 2**70, "text": "NOUN ID", "stars": 1.5},
]


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 150)


@pytest.fixture
def corpus(tmp_path, lexboot):
    lexboot("preprocess", "-", "-o", tmp_path / "corpus", stdin="\n".join(map(json.dumps, ROWS)))
    return tmp_path / "corpus"


def test_shards_are_ordinary_docbins_with_the_rows(corpus):
    docs = list(DocBin().from_disk(corpus / "shard-00000.spacy").get_docs(spacy.blank("en").vocab))
    tokenizer = load_base(None).tokenizer
    assert [[t.text_with_ws for t in doc] for doc in docs] == [
        [t.text_with_ws for t in tokenizer(row["text"])] for row in ROWS
    ]
    assert [doc.user_data["rating"] for doc in docs] == [4, None, 1.5]
    assert [review.fields for review in read_reviews([corpus])] == [*ROWS[:2], ROWS[2] | {"id": str(2**70)}]


@pytest.mark.slow
def test_the_lexicon_is_the_same_by_every_route(small_shards, assets, tmp_path, lexboot):
    def learned(source, processes):
        given = [source, "-s", assets / "seeds.yml", "-o", tmp_path / "model", "--n-process", processes]
        lexboot("learn", *given)
        return (tmp_path / "model/lexicon_tagger/lexicon.bin").read_bytes()

    lexboot("preprocess", assets / "reviews.jsonl", "-o", tmp_path / "corpus", "--n-process", 2)
    assert len(docbin_paths(tmp_path / "corpus")) > 2
    expected = learned(assets / "reviews.jsonl", 1)
    assert learned(assets / "reviews.jsonl", 2) == expected
    assert learned(tmp_path / "corpus", 2) == expected
    assert learned(tmp_path / "corpus", 1) == expected  # from whatever the first run cached


def test_running_again_leaves_no_stale_shards_or_cache(small_shards, assets, tmp_path, lexboot):
    folder = tmp_path / "corpus"
    lexboot("preprocess", assets / "reviews.jsonl", "-o", folder)
    before = corpus_from_docbins([folder], "en", Workers())
    before.cache.mkdir()
    (before.cache / "index").write_text("old")
    (folder / "notes.txt").write_text("mine")
    lexboot("preprocess", "-", "-o", folder, stdin=json.dumps(ROWS[0]))
    assert sorted(path.name for path in folder.glob("[!.]*")) == [
        "corpus.json",
        "notes.txt",
        "shard-00000.spacy",
    ]
    assert corpus_from_docbins([folder], "en", Workers()).fingerprint != before.fingerprint


@pytest.mark.parametrize(
    ("name", "change", "expected"),
    [
        ("corpus.json", None, "corpus.json is missing"),
        ("corpus.json", lambda data: data[:50], "damaged"),
        ("corpus.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade"),
        ("shard-00000.spacy", None, "shard-00000.spacy is missing"),
        ("shard-00000.spacy", lambda data: data[:-9], "has changed"),
    ],
)
def test_a_corpus_that_is_not_whole_is_refused(name, change, expected, corpus, assets, tmp_path, refused):
    data = (corpus / name).read_bytes()
    (corpus / name).unlink()
    if change:
        (corpus / name).write_bytes(change(data))
    assert expected in refused("learn", corpus, "-s", assets / "seeds.yml", "-o", tmp_path / "model")


def test_any_docbins_serve_with_their_tags_and_parses(tmp_path):
    nlp = spacy.blank("en")
    doc = Doc(nlp.vocab, ["Good", "tea"], pos=["ADJ", "NOUN"], heads=[1, 1], deps=["amod", "ROOT"])
    DocBin(docs=[doc]).to_disk(tmp_path / "shard-00000.spacy")
    DocBin().to_disk(tmp_path / "z-empty.spacy")
    corpus = ReviewSource((tmp_path,)).corpus(nlp, {"POS", "DEP"}, Workers())
    shard = corpus.shards[0]
    assert [shard.labels["POS"][i] for i in shard.columns["POS"]] == ["ADJ", "NOUN"]
    assert (shard.columns["HEAD"].tolist(), corpus.cache) == ([1, 0], None)
    assert not ReviewSource((tmp_path,)).corpus(nlp, (), Workers()).columns


def test_a_damaged_docbin(assets, tmp_path, refused):
    (tmp_path / "a.spacy").write_bytes(b"rubbish")
    error = refused("learn", tmp_path / "a.spacy", "-s", assets / "seeds.yml", "-o", tmp_path / "model")
    assert "a.spacy is damaged" in error


def test_a_base_annotates_once_and_again_only_where_it_must(base_name, corpus, tmp_path, lexboot):
    nlp, tagged = spacy.load(base_name), tmp_path / "tagged"
    lexboot("preprocess", corpus, "-o", tagged, "--base", base_name, "--method", "ahmadi")
    assert srsly.read_json(tagged / "corpus.json")["base"] == base_name
    assert next(read_docbin(docbin_paths(tagged)[0]).get_docs(nlp.vocab)).has_annotation("POS")
    for folder, needs, reused in [
        (tagged, {"POS"}, True),
        (tagged, {"DEP"}, False),
        (corpus, {"POS"}, False),
    ]:
        made = ReviewSource((folder,)).corpus(nlp, needs, Workers())
        assert (needs <= made.columns, made.cache is not None) == (True, reused)


def test_prepare_rewrites_the_text_in_the_row_too(tmp_path, lexboot):
    lexboot(
        "preprocess", "-", "-o", tmp_path / "corpus", "--prepare", stdin='{"body": "I can\'t &amp; won\'t"}'
    )
    [review] = read_reviews([tmp_path / "corpus"])
    assert review.fields == {"body": review.text} == {"body": "I can not & will not"}
