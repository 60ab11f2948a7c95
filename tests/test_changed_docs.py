"""A tagged Doc that is then retokenised, joined to others or edited."""

import random

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_lexboot import LexbootError, get_opinions

TEXT = "The pad thai was not very good, but the staff were friendly"


def values(doc):
    spans = doc.spans["lexicon"]
    return [(s.id_, s.label_, s._.lexboot_score, s._.lexboot_source, s._.lexboot_polarity) for s in spans]


def said(doc):
    return [
        (each.target and each.target.text, each.wording.text, each.polarity) for each in get_opinions(doc)
    ]


def stored(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab))


def merge(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])


def split(doc, at):
    token = doc[at]
    with doc.retokenize() as retokenizer:
        retokenizer.split(token, [token.text[:1], token.text[1:]], heads=[(token, 0), (token, 0)])


@pytest.mark.parametrize("passed_on", [lambda doc: doc, stored, Doc.copy])
def test_merge_entities_after_the_tagger(model_dir, sample_nlp, passed_on):
    nlp = spacy.load(model_dir, config={"components.lexicon_tagger.annotate_ents": True})
    nlp.add_pipe("merge_entities")
    doc, plain = passed_on(nlp(TEXT)), sample_nlp(TEXT)
    assert doc[1].text == "pad thai"
    assert said(doc) == [("pad thai", "not very good", "negative"), ("staff", "friendly", "positive")]
    assert [span.text for span in doc.spans["lexicon"]] == [span.text for span in plain.spans["lexicon"]]
    assert values(doc) == values(plain) == values(nlp(doc))


def test_a_merge_and_a_split_that_keep_the_length(sample_nlp):
    doc = sample_nlp(TEXT)
    merge(doc, 1, 3)
    split(doc, len(doc) - 1)
    assert doc.spans["lexicon"][0].text == "pad thai"
    assert said(doc) == said(sample_nlp(TEXT))


@pytest.mark.parametrize("seed", range(10))
def test_spans_cover_their_characters_however_tokens_change(sample_nlp, sample_texts, seed):
    choose = random.Random(seed)
    doc, plain = sample_nlp(sample_texts[seed]), sample_nlp(sample_texts[seed])
    for _ in range(8):
        at = choose.randrange(len(doc) - 2)
        split(doc, at) if len(doc[at]) > 1 and choose.random() < 0.5 else merge(doc, at, at + 2)
    assert values(doc) == values(plain)
    pairs = [*zip(doc.spans["lexicon"], plain.spans["lexicon"], strict=True)]
    pairs += [(new._.lexboot_wording, old._.lexboot_wording) for new, old in pairs if old._.lexboot_polarity]
    for new, old in pairs:
        assert new.text == doc.char_span(old.start_char, old.end_char, alignment_mode="expand").text


@pytest.mark.parametrize("text", [TEXT, f"{TEXT} to us all."])
def test_a_loaded_group_that_cannot_follow_says_so(sample_nlp, text):
    doc = stored(sample_nlp(text))
    merge(doc, 1, 3)
    for use in (get_opinions, values, sample_nlp):
        with pytest.raises(LexbootError, match="merged or split"):
            use(doc)
    del doc.spans["lexicon"]
    assert said(sample_nlp(doc)) == said(sample_nlp(text))


def test_joined_docs_get_their_values_back_when_tagged_again(sample_nlp):
    texts = [f"{TEXT}.", "The crust was not fresh."]
    doc, whole = Doc.from_docs(list(sample_nlp.pipe(texts))), sample_nlp(" ".join(texts))
    with pytest.raises(LexbootError, match="again after you join"):
        get_opinions(doc)
    assert (values(sample_nlp(doc)), said(doc)) == (values(whole), said(whole))


def test_an_edited_group_gives_no_other_spans_values(sample_nlp):
    doc = sample_nlp(TEXT)
    doc.spans["lexicon"].append(Span(doc, 0, 1, "MINE"))
    with pytest.raises(LexbootError, match="edit the group"):
        get_opinions(doc)
    assert values(sample_nlp(doc)) == [*values(sample_nlp(TEXT)), ("", "MINE", None, None, None)]
