"""Opinions in context: every form, negation, wording, and the user's last word."""

import random

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_lexboot as api
from spacy_lexboot.opinions.network import WEIGHTS_FILE, encode, encode_in_blocks, load_weights


@pytest.fixture(scope="module")
def app(assets):
    return api.learn(assets / "app/reviews.csv", assets / "app/seeds.yml", keep_index=False)


def verdicts(nlp, text):
    return {(each.target.text, each.polarity) for each in api.get_opinions(nlp(text)) if each.target}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The widget keeps crashing.", {("widget", "negative")}),
        ("The sync stopped working.", {("sync", "negative")}),
        ("I loved the charts.", {("charts", "positive")}),
        ("None of the charts were helpful.", {("charts", "negative")}),
        ("The search is not at all slow.", {("search", "positive")}),
        ("I don't think the export is reliable.", {("export", "negative")}),
        ("The dashboard could have been better.", {("dashboard", "negative")}),
        ("I have seen better charts in other apps.", {("charts", "negative")}),
        ("search is great sync is slow", {("search", "positive"), ("sync", "negative")}),
        ("The search is sloooow.", {("search", "negative")}),
        ("The dashboard \U0001f60d", {("dashboard", "positive")}),
        ("Is the widget helpful?", set()),
        ("If the export is reliable, I may switch.", set()),
    ],
)
def test_verdicts(app, text, expected):
    assert {each for each in verdicts(app.nlp, text) if each[1] != "neutral"} == expected


def test_wording_and_negation_survive_a_docbin(app):
    stored = DocBin(docs=[app.nlp("The search was not at all helpful. The charts were very clear.")])
    [doc] = DocBin().from_bytes(stored.to_bytes()).get_docs(spacy.blank("en").vocab)
    assert [(each.opinion.text, each.wording.text, each.negated) for each in api.get_opinions(doc)] == [
        ("helpful", "not at all helpful", True),
        ("clear", "very clear", False),
    ]


def negated(nlp, text):
    doc = nlp(text)
    return [span.text for span in doc.spans["lexicon"] if span._.lexboot_negated]


def test_a_noun_is_negated_by_cues_that_a_user_can_replace():
    def pipeline(**config):
        nlp = spacy.blank("en")
        nlp.add_pipe("lexicon_tagger", config=config).add_terms({"SIGN": ["nausea", "rash", "fever"]})
        return nlp

    assert negated(pipeline(), "No nausea or rash, but a fever. Denies fever.") == ["nausea", "rash"]
    assert negated(pipeline(cues={"negator": ["Denies"]}), "No nausea. Denies fever.") == ["fever"]
    with pytest.raises(api.LexbootError, match="negator"):
        pipeline(cues={"negators": ["no"]})


@pytest.fixture(scope="module")
def complaints(sample_texts):
    draw = random.Random(0).choice
    more = [f"The {draw(['soup', 'pizza'])} never arrived. We sat at table {n}." for n in range(20)]
    return [*sample_texts, *more]


def opinion_terms(model, text):
    return list(model.tag(text).query("label == 'SUBJECTIVE'")[["term", "polarity"]].itertuples(False, None))


def test_an_expression_is_an_entry_like_any_other(complaints, sample_seeds, tmp_path):
    model, text = api.learn(complaints, sample_seeds), "The soup never arrived."
    entry = model.lexicon["never arrived"]
    assert (entry.unit, entry.polarity) == ("expression", "negative") and entry.frequency >= 20
    assert "never arrived" in set(model.terms("SUBJECTIVE")["term"])
    assert "read as an opinion" in model.explain("never arrived")
    model.save(tmp_path / "model")
    assert opinion_terms(api.load(tmp_path / "model"), text) == [("never arrived", "negative")]
    assert opinion_terms(model.decide(reject={"SUBJECTIVE": "never arrived"}), text) == []


@pytest.mark.parametrize(("word", "polarity"), [("terrible", "positive"), ("delicious", "negative")])
def test_a_decided_polarity_wins_and_is_still_negated(sample_texts, sample_seeds, word, polarity):
    model = api.learn(sample_texts, {**sample_seeds, "SUBJECTIVE": ["great", "rude", word]})
    model.decide({"SUBJECTIVE": {word: polarity}})
    [opposite] = {"positive", "negative"} - {polarity}
    for frame in ("The soup was {}.", "The soup was really {}!", "We had a {} soup."):
        assert verdicts(model.nlp, frame.format(word)) == {("soup", polarity)}
    assert verdicts(model.nlp, f"The soup was not {word}.") == {("soup", opposite)}


def test_sources_can_leave_out_the_context(model_dir, sample_texts):
    def sources(nlp):
        return {source for doc in nlp.pipe(sample_texts) for source in doc.spans["lexicon"].attrs["sources"]}

    assert "context" in sources(spacy.load(model_dir))
    only = {"components.lexicon_tagger.sources": ["lexicon"]}
    assert sources(spacy.load(model_dir, config=only)) == {"lexicon"}


def test_blocks_change_no_state_and_no_word_sees_another_document():
    draw, weights = np.random.default_rng(0), load_weights()
    features = draw.integers(len(weights["embeddings"]), size=(7, 5000))
    owners = np.sort(draw.integers(40, size=5000))
    states = encode_in_blocks(weights, features, owners)
    for own in (owners == number for number in range(40)):
        np.testing.assert_allclose(states[own], encode(weights, features[:, own], owners[own]), atol=1e-3)


def test_the_network_is_small_and_knows_no_domains_things():
    assert WEIGHTS_FILE.stat().st_size < 5_000_000
    things = "food restaurant pizza laptop hotel room battery screen staff waiter yogurt dumplings".split()
    assert not set(things) & set(load_weights()["words"])


def test_the_lack_of_a_word_with_a_bad_sense_can_be_a_complaint(sample_nlp):
    opinions = api.get_opinions(sample_nlp("They closed it with no warning."))
    assert {opinion.polarity for opinion in opinions} == {"negative"}
