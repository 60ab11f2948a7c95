"""`lexboot explain`, and what the report draws from a model and from reviews."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report_data import examples_of, quotes_of

from spacy_lexboot import Model
from spacy_lexboot.lexicon.lexicon import Entry, Lexicon
from spacy_lexboot.lexicon.seeds import LabelSeeds
from spacy_lexboot.methods.default.evidence import _strongest
from spacy_lexboot.pipeline.hosts import make_model
from spacy_lexboot.refine.explanation import explain_term, patterns_behind
from spacy_lexboot.tagging import rows
from spacy_lexboot.tagging.concordance import Concordance
from spacy_lexboot.text.sentences import excerpt_of
from spacy_lexboot.text.shards import Shard
from spacy_lexboot.text.spelling import Spelling


def said(lexicon, term):
    return "\n".join(map(str, explain_term(lexicon, term)))


def test_a_learned_term_from_the_model_alone(lexboot, model_dir, sample_lexicon):
    entry = next(e for e in sample_lexicon.trusted("DISH") if e.origin == "learned" and e.frequency > 9)
    output = lexboot("explain", model_dir, entry.term.upper()).stdout
    assert output.startswith(f"{entry.term} (noun): DISH, score {entry.score:.3f}")
    assert re.search(r"Patterns for DISH .*\n.*_", output)
    seed, label, _ = re.split(" {2,}", output.split("Nearest seeds")[1].splitlines()[1])
    assert label == "DISH"
    assert sample_lexicon.entries[sample_lexicon.rows(seed)[0]].origin == "seed"


def test_a_terms_patterns_are_its_own_wherever_its_entry_stands(sample_lexicon, sample_texts):
    corpus = " ".join(sample_texts).lower()
    entries = [e for e in reversed(sample_lexicon.entries) if e.term.isalpha() and not e.variants]
    stranger = Entry("DISH", "zzyzx", 1.0)
    *behind, last = patterns_behind(sample_lexicon, [*entries, stranger])
    checked = [
        (text.replace("_", entry.term), count)
        for entry, patterns in zip(entries, behind, strict=True)
        for text, count, _ in patterns
        if re.fullmatch("[a-z]{3,} _|_ [a-z]{3,}", text)
    ]
    assert len(checked) > 100
    assert np.mean([corpus.count(phrase) >= count for phrase, count in checked]) > 0.97  # some have hyphens
    assert last == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.lists(st.integers(1, 9), max_size=6), max_size=5))
def test_the_strongest_cells_are_those_that_sorting_finds(table):
    strengths = np.array([value for row in table for value in row], np.float32)
    owners = np.arange(len(table)).repeat([len(row) for row in table])
    for row, places in zip(table, _strongest(strengths, owners, len(table), 3), strict=True):
        assert strengths[places[places >= 0]].tolist() == sorted(row, reverse=True)[:3]


def test_under_the_cut(lexboot, model_dir, sample_lexicon):
    lexicon = sample_lexicon
    entry = next(e for e in lexicon.entries if e.score < 0.4 and len(lexicon.rows(e.term)) == 1)
    assert f"under the cut of 0.5.\nIts likeliest label is {entry.label}" in said(lexicon, entry.term)
    assert "under the cut" not in lexboot("explain", model_dir, entry.term, "--threshold", 0).stdout


def test_rejected(sample_lexicon):
    labels = sample_lexicon.labels | {"DISH": replace(sample_lexicon.labels["DISH"], reject=("Pizzas",))}
    output = said(replace(sample_lexicon, labels=labels), "pizza")
    assert "rejected for DISH" in output
    assert "score" not in output


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("of the", "Function words"),
        ("a b c d e f g", "at most 6 words"),
        ("delicious pizza", "the opinion word delicious"),
        ("quickly", "quickly is not one"),
        ("zeppelin", "too rarely or never"),
        ("zeppelin pizza", "Its ending is there: pizza, DISH"),
        ("pizzza", "spelt like it: pizza"),
    ],
)
def test_absent(sample_lexicon, term, reason):
    output = said(sample_lexicon, term)
    assert output.startswith(f"{term} is not in the lexicon.")
    assert reason in output


def test_examples_say_how_they_are_tagged(lexboot, model_dir):
    texts = ["We left. I ordered the zeppelin PIZZAS today! It rained.", "No such thing.", "\x1b[2J zeppelin"]
    stdin = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    output = lexboot("explain", model_dir, "zeppelin pizza", "-", stdin=stdin).stdout
    assert re.search(r"DISH .* I ordered the \[zeppelin PIZZAS\] today!\n", output)
    assert "\x1b" not in lexboot("explain", model_dir, "zeppelin", "-", stdin=stdin).stdout
    assert "do not mention it" in lexboot("explain", model_dir, "pizza oven", "-", stdin=stdin).stdout


def test_mistakes_are_refused(refused, model_dir, tmp_path):
    assert "term is empty" in refused("explain", model_dir, " ")
    assert 'write "pad thai"' in refused("explain", model_dir, "pad", "thai")
    report = tmp_path / "report.html"
    report.write_text("earlier")
    (tmp_path / "bad.jsonl").write_text('{"text": "Fine."}\n{"text": ')
    assert "line 2" in refused("report", model_dir, tmp_path / "bad.jsonl", "--output", report)
    assert report.read_text() == "earlier"


@pytest.mark.parametrize("text", ["", " ", "?!", "pizza " * 2000], ids=len)
def test_odd_reviews(lexboot, model_dir, text):
    stdin = json.dumps({"text": text}) + "\n"
    page = lexboot("report", model_dir, "-", "--output", "-", stdin=stdin).stdout
    assert any("[pizza]" in quote for quote in quotes_of(page)) == ("pizza" in text)
    assert ("[pizza]" in lexboot("explain", model_dir, "pizza", "-", stdin=stdin).stdout) == ("pizza" in text)


def test_a_published_method(lexboot, assets, tmp_path):
    reviews, model = assets / "reviews.jsonl", tmp_path / "model"
    lexboot(
        "learn", reviews, "--seeds", assets / "seeds.yml", "--method", "basilisk-lexical", "--output", model
    )
    output = lexboot("explain", model, "pizza", reviews).stdout
    assert "Best patterns of all DISH terms" in output
    assert "[pizza]" in output
    assert "only the terms that it chose" in lexboot("explain", model, "zeppelin").stdout
    page = lexboot("report", model, reviews, "--output", "-").stdout
    assert "[pizza]" in examples_of(page)["pizza"][0].lower()


def test_a_saved_pipeline_and_a_report_without_reviews_quote_no_review(
    lexboot, model_dir, sample_nlp, sample_texts, assets
):
    def runs(text):
        words = re.findall("[a-z]+", text.lower())
        return set(zip(*(words[start:] for start in range(7)), strict=False))

    quoted = set().union(*map(runs, sample_texts))
    saved = [path.read_bytes() for path in model_dir.rglob("*") if path.is_file()]
    for data in [*saved, sample_nlp.to_bytes()]:
        assert not quoted & runs(data.decode("latin-1"))
    assert not quoted & runs(lexboot("report", model_dir, "--output", "-").stdout)
    assert quoted & runs(lexboot("report", model_dir, assets / "reviews.jsonl", "--output", "-").stdout)


def test_a_models_word_lists_do_not_spell_out_a_review(lexboot, assets, sample_texts, tmp_path):
    """Words that are equally rare would, if they were listed in the order of their first use."""
    once, twice = "Quentin hid nine zircons beneath Agatha", "Ursula mailed Boris forged visas abroad"
    texts = [*sample_texts[:150], once, twice, f"{twice}, they say."]
    stdin = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    lexboot("learn", "-", "--seeds", assets / "seeds.yml", "--output", tmp_path / "model", stdin=stdin)
    saved = b" ".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    words = b" ".join(re.findall(b"[a-z]+", saved.lower())).decode()
    assert "ursula" in words
    assert once.lower() not in words
    assert twice.lower() not in words


def test_a_concordance_finds_any_spelling_for_each_reading():
    texts = ["", "😀 Take out, take-out", "A Crème&nbsp;Brûlée<br>takeouts", "take", "out"]
    shard = Shard.from_texts(texts)
    found = Concordance(Spelling(), [["take-out"], ["creme brulee"], ["takeout"]])(shard).tolist()
    assert sorted((term, texts[owner][start:end]) for term, owner, start, end in found) == [
        (0, "Take out"),
        (0, "takeouts"),
        (1, "Crème&nbsp;Brûlée"),
        (2, "Take out"),
        (2, "takeouts"),
    ]


def test_a_long_sentence_is_cut_at_words():
    text = "word " * 100 + "pizza" + " more" * 100
    before, term, after = excerpt_of(text, 500, 505)
    assert re.fullmatch("… ?(word ){5,25}", before)
    assert term == "pizza"
    assert re.fullmatch("( more){5,25} ?…", after)


@pytest.mark.parametrize("processes", [1, 2])
def test_opinions_rank_terms_and_a_report_prefers_a_terms_own_mentions(monkeypatch, tmp_path, processes):
    entries = [Entry("DISH", term, 0.9) for term in ["soup", "pie", "tea", "pie crust"]]
    entries += [Entry("DISH", "spoon", 0.1)]
    entries += [
        Entry("TONE", word, 1.0, polarity=polarity, unit="adjective")
        for word, polarity in [("good", "positive"), ("bad", "negative")]
    ]
    labels = {"DISH": LabelSeeds(("soup",)), "TONE": LabelSeeds(("good",))}
    lexicon = Lexicon(labels, entries, opinion_labels=("TONE",))
    texts = [f"A pie crust, number {n}." for n in range(4)] + ["Good tea.", "One spoon."]
    texts += ["Good soup."] * 12 + ["Bad soup."] * 13 + ["Never good soup."] + ["Good pie."] * 9
    monkeypatch.setattr(rows, "BATCH_REVIEWS", 7)
    model = Model(make_model(None, lexicon))
    summary = model.summarize(texts, label="DISH", sort="positive", n_process=processes)
    counts = summary[["term", "positive", "negative"]].to_numpy().tolist()
    assert counts == [["soup", 12, 14], ["pie", 9, 0], ["tea", 1, 0], ["pie crust", 0, 0]]
    assert summary["negative_words"][0] == "bad (13), never good (1)"
    model.report(texts, output=tmp_path / "report.html", n_process=processes)
    page = (tmp_path / "report.html").read_text("utf-8")
    examples = examples_of(page)
    assert examples["pie"] == ["[Good] [pie]."] * 3
    assert examples["spoon"] == ["One spoon."]
    assert {"[Good] [soup].", "[Bad] [soup].", "Never [good] [soup]."} <= set(quotes_of(page))
