"""Links between opinions and their targets."""

import json
from dataclasses import replace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span

from spacy_lexboot import Entry, LexbootError, Lexicon, get_opinions
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.pipeline.hosts import load_base

THINGS = ["fries", "shake", "pizza", "beer", "soup", "sauce", "food", "service", "pad thai"]
PRAISE = ["great", "good", "fresh", "sweet", "tasty", "better"]
BLAME = ["slow", "cold", "bland", "greasy", "overpriced"]
LEXICON = Lexicon(
    parse_seeds({"THING": {"seeds": ["soup"], "unit": "noun"}, "VIEW": {"seeds": ["good"], "unit": "adj"}}),
    [
        *(Entry("THING", term, 1.0, origin="seed") for term in THINGS),
        *(Entry("VIEW", term, 1.0, 0, 0, "positive", "adjective", origin="seed") for term in PRAISE),
        *(Entry("VIEW", term, 1.0, 0, 0, "negative", "adjective", origin="seed") for term in BLAME),
        *(
            Entry("VIEW", term, 1.0, 0, 0, "positive", "verb", origin="seed")
            for term in ("love", "recommend")
        ),
        Entry("VIEW", "disappoints", 1.0, 0, 0, "negative", "verb", origin="seed"),
        Entry("VIEW", "zesty", 1.0, unit="adjective", origin="seed"),
    ],
    opinion_labels=("VIEW",),
    target_polarities={"cold": {"beer": "positive"}},
)
TEXT = "The fries and shake were not great. Way overpriced!"
SAID = "fries great -, shake great -, None overpriced -"


def pipeline(lexicon=LEXICON, **config):
    nlp = load_base(None)
    nlp.add_pipe("lexicon_tagger", config=config).set_lexicon(lexicon)
    return nlp


@pytest.fixture(scope="module")
def nlp(sample_lexicon):
    return pipeline(replace(LEXICON, word_classes=sample_lexicon.word_classes))


def said(doc):
    marks = {"positive": "+", "negative": "-", "neutral": "0"}
    return ", ".join(f"{target} {opinion} {marks[tone]}" for target, opinion, tone in get_opinions(doc))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT, SAID),
        ("Good food but slow service", "food Good +, service slow -"),
        ("The soup was tasty but cold.", "soup tasty +, soup cold -"),
        ("Fresh, tasty pad thai.", "pad thai Fresh +, pad thai tasty +"),
        ("I love the soup, pizza and fries.", "soup love +, pizza love +, fries love +"),
        ("I love the soup and the service was slow.", "soup love +, service slow -"),
        ("It came with fries and the soup was cold.", "soup cold -"),
        ("The sauce on the pizza was bland.", "sauce bland -"),
        ("The pizza with sauce and fries was bland.", "pizza bland -"),
        ("The soup we ordered was cold.", "soup cold -"),
        ("We had the soup, which was cold.", "soup cold -"),
        ("We had the soup. It was cold.", "soup cold -"),
        ("We had soup and the table was greasy.", "None greasy -"),
        ("Pizza\nGreat", "Pizza Great +"),
        ("The pizza never disappoints.", "pizza disappoints +"),
        ("The soup isn\u2019t very fresh.", "soup fresh -"),
        ("The soup wasnt fresh or tasty.", "soup fresh -, soup tasty -"),
        ("The soup was not fresh but tasty.", "soup fresh -, soup tasty +"),
        ("The soup was not only fresh.", "soup fresh +"),
        ("No, the soup was fresh.", "soup fresh +"),
        ("The service could have been better.", "service better -"),
        ("The service could not have been better.", "service better +"),
        ("I thought the soup and pizza were cold.", "soup cold -, pizza cold -"),
        ("I can't recommend the soup.", "soup recommend -"),
        ("I can't recommend the soup enough.", "soup recommend +"),
        ("The shake was too sweet.", "shake sweet -"),
        ("The fries were not too greasy.", "fries greasy +"),
        ("Cold beers and cold pizza", "beers Cold +, pizza cold -"),
        ("The beer was not cold.", "beer cold -"),
        ("The sauce was zesty.", "sauce zesty 0"),
        ("The sauce was fresh and zesty.", "sauce fresh +, sauce zesty +"),
        ("", ""),
    ],
)
def test_links(nlp, text, expected):
    assert said(nlp(text)) == expected


def test_a_lexicon_of_bare_terms_links_too():
    assert said(pipeline()(TEXT)) == SAID


WORDS = st.sampled_from(
    [*THINGS[:3], "great", "cold", "love", *"the and but not was it had , . \n".split(" ")]
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(WORDS, max_size=12).map(" ".join), max_size=4))
def test_a_batch_changes_nothing_and_links_join_the_right_labels(nlp, texts):
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        opinions = get_opinions(doc)
        assert said(doc) == said(nlp(text))
        assert all(each.target is None or each.target.label_ == "THING" for each in opinions)
        views = {span.start for span in doc.spans["lexicon"] if span.label_ == "VIEW"}
        assert {each.opinion.start for each in opinions} == views


def test_links_survive_docbin_and_processes(nlp):
    stored = DocBin(docs=nlp.pipe([TEXT] * 4, n_process=2, batch_size=2)).to_bytes()
    assert [said(doc) for doc in DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)] == [SAID] * 4


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        (0, 1, SAID),
        (1, 2, SAID),  # the same tokens as "fries"
        (0, 2, "shake great -, None overpriced -"),
        (5, 7, "None overpriced -"),
    ],
)
def test_links_follow_their_spans_among_existing_ones(nlp, start, end, expected):
    doc = nlp.make_doc(TEXT)
    doc.spans["lexicon"] = [Span(doc, start, end, "MINE")]
    assert said(nlp(doc)) == expected
    assert said(nlp(doc)) == expected
    assert len(doc.spans["lexicon"].attrs["polarities"]) == len(doc.spans["lexicon"])


def test_links_can_be_switched_off():
    doc = pipeline(opinions=False)(TEXT)
    assert set(doc.spans["lexicon"].attrs) == {"scores", "sources"}
    with pytest.raises(LexbootError, match="holds no opinions"):
        get_opinions(doc)


def test_the_command_writes_links_and_leaves_no_stale_ones(nlp, lexboot, tmp_path):
    nlp.to_disk(tmp_path / "model")
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": TEXT}))

    def tag(source, output, *options):
        lexboot("tag", tmp_path / "model", tmp_path / source, "--output", tmp_path / output, *options)
        return json.loads((tmp_path / output).read_text())

    row = tag("in.jsonl", "on.jsonl")
    assert row["opinions"] == [{"target": n, "opinion": 2, "polarity": "negative"} for n in (0, 1)]
    assert [span.get("polarity") for span in row["spans"]] == [None, None, "negative", "negative"]
    row = tag("on.jsonl", "off.jsonl", "--no-opinions")
    assert "opinions" not in row
    assert [span.get("polarity") for span in row["spans"]] == [None] * 4


def test_a_published_method_links(assets, lexboot, tmp_path):
    seeds = assets / "seeds.yml"
    lexboot(
        "learn", assets / "reviews.jsonl", "--seeds", seeds, "--method", "ahmadi", "-o", tmp_path / "model"
    )
    assert said(spacy.load(tmp_path / "model")("The pizza was not fresh.")) == "pizza fresh -"
