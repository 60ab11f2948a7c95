"""The tagger as a spaCy component."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_lexboot import Entry, LexbootError, Lexicon
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.pipeline.hosts import load_base, make_model

TEXT = "In New York the Pad Thai was bland, but the tacos were okay."
LEXICON = Lexicon(
    parse_seeds({"DISH": {"seeds": ["taco"], "unit": "noun"}, "VIEW": {"seeds": ["bland"], "unit": "adj"}}),
    [
        Entry("DISH", "taco", 1.0),
        Entry("DISH", "pad thai", 0.75),
        Entry("VIEW", "bland", 1.0, unit="adjective"),
        Entry("VIEW", "okay", 0.25, unit="adjective"),
    ],
)


def pipeline(lexicon=LEXICON, **config):
    nlp = load_base(None)
    nlp.add_pipe("lexicon_tagger", config=config).set_lexicon(lexicon)
    return nlp


def texts(spans):
    return [span.text for span in spans]


def found_in(doc):
    return texts(doc.spans["lexicon"])


def marked(doc, key="lexicon"):
    group = doc.spans[key]
    details = zip(group, group.attrs["scores"], group.attrs["sources"], strict=True)
    return [(s.start_char, s.end_char, s.label_, s.id_, float(score), source) for s, score, source in details]


def test_spans_carry_label_term_score_and_source():
    nlp = pipeline()
    doc = nlp(TEXT)
    assert marked(doc) == [
        (16, 24, "DISH", "pad thai", 0.75, "lexicon"),
        (29, 34, "VIEW", "bland", 1.0, "lexicon"),
        (44, 49, "DISH", "taco", 1.0, "lexicon"),
    ]
    assert not doc.ents
    assert nlp.get_pipe("lexicon_tagger").labels == ("DISH", "VIEW")


def test_a_changed_setting_or_lexicon_takes_effect():
    nlp = pipeline()
    tagger = nlp.get_pipe("lexicon_tagger")
    assert "okay" not in found_in(nlp(TEXT))
    tagger.threshold = 0.2
    assert "okay" in found_in(nlp(TEXT))
    tagger.set_lexicon(replace(LEXICON, entries=LEXICON.entries[:1]))
    assert found_in(nlp(TEXT)) == ["tacos"]


def test_a_tagger_without_a_lexicon_says_so(tmp_path):
    nlp = spacy.blank("en")
    assert nlp.add_pipe("lexicon_tagger").labels == ()
    nlp.to_disk(tmp_path)
    with pytest.raises(LexbootError, match="has no lexicon"):
        nlp("tacos")
    with pytest.raises(LexbootError, match="has no lexicon"):
        list(spacy.load(tmp_path).pipe(["tacos"]))


def test_unknown_sources_are_refused_with_the_valid_ones():
    with pytest.raises(LexbootError, match="lexicon, head, pattern"):
        pipeline(sources=["patterns"])


@pytest.mark.parametrize("source", ["lexicon", "pattern"])
def test_sources_hold_the_tagger_to_one_kind_of_evidence(source, sample_lexicon, sample_texts):
    docs = pipeline(sample_lexicon, sources=[source]).pipe(sample_texts)
    assert {found for doc in docs for found in doc.spans["lexicon"].attrs["sources"]} == {source}


@pytest.mark.parametrize(
    ("overwrite", "expected"),
    [(False, ["New York", "Thai", "bland", "tacos"]), (True, ["Pad Thai", "bland", "tacos"])],
)
def test_existing_spans_and_entities_win_unless_overwritten(overwrite, expected):
    nlp = pipeline(annotate_ents=True, overwrite=overwrite)
    doc = nlp.make_doc(TEXT)
    doc.ents = doc.spans["lexicon"] = doc.spans["other"] = [Span(doc, 1, 3, "GPE"), Span(doc, 5, 6, "NORP")]
    doc = nlp(doc)
    assert texts(doc.ents) == [doc.text[start:end] for start, end, *_ in marked(doc)] == expected
    assert texts(doc.spans["other"]) == ["New York", "Thai"]


def test_tagging_twice_changes_nothing():
    nlp = pipeline()
    assert marked(nlp(nlp(TEXT))) == marked(nlp(TEXT))


def test_entities_alone():
    doc = pipeline(spans_key=None, annotate_ents=True)(TEXT)
    assert (texts(doc.ents), dict(doc.spans)) == (["Pad Thai", "bland", "tacos"], {})


def test_two_taggers_in_one_pipeline(tmp_path):
    nlp = pipeline()
    places = Lexicon(
        parse_seeds({"CITY": {"seeds": ["york"], "unit": "noun"}}), [Entry("CITY", "new york", 1.0)]
    )
    nlp.add_pipe("lexicon_tagger", "cities", config={"spans_key": "cities"}).set_lexicon(places)
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    assert texts(doc.spans["cities"]) == ["New York"]
    assert found_in(doc) == ["Pad Thai", "bland", "tacos"]


def through_disk(nlp, folder):
    nlp.to_disk(folder)
    return spacy.load(folder)


def through_bytes(nlp, folder):
    return spacy.util.get_lang_class("en").from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, folder):
    return pickle.loads(pickle.dumps(nlp))


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_every_setting_survives_saving(copy, tmp_path, sample_lexicon, sample_texts):
    config = {
        "spans_key": "mine",
        "annotate_ents": True,
        "overwrite": True,
        "threshold": 0.3,
        "sources": ["lexicon", "head"],
        "scorer": None,
    }
    nlp = pipeline(sample_lexicon, **config)
    nlp.add_pipe("lexicon_bootstrapper", first=True, config={"method": "basilisk", "n_process": 3})
    expected = [marked(doc, "mine") for doc in nlp.pipe(sample_texts[:20])]
    loaded = copy(nlp, tmp_path)
    docs = list(loaded.pipe(sample_texts[:20]))
    assert [marked(doc, "mine") for doc in docs] == expected
    assert [len(doc.ents) for doc in docs] == list(map(len, expected)) != [0] * 20
    assert {name: getattr(loaded.get_pipe("lexicon_tagger"), name) for name in config} == config
    bootstrapper = loaded.get_pipe("lexicon_bootstrapper")
    assert (bootstrapper.method, bootstrapper.workers.count, bootstrapper.nlp) == ("basilisk", 3, loaded)


def test_scores_and_sources_survive_a_docbin():
    doc = pipeline()(TEXT)
    [stored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert marked(stored) == marked(doc)


def test_score():
    nlp = pipeline(spans_key="mine")
    gold = nlp.make_doc(TEXT)
    gold.spans["mine"] = [Span(gold, 4, 6, "DISH"), Span(gold, 13, 14, "VIEW")]
    scores = nlp.evaluate([Example(nlp.make_doc(TEXT), gold)])
    assert (scores["spans_mine_p"], scores["spans_mine_r"]) == pytest.approx((1 / 3, 1 / 2))
    assert scores["spans_mine_per_type"]["DISH"]["r"] == pytest.approx(1)


def test_analyze_pipes(sample_nlp):
    analysis = sample_nlp.analyze_pipes()
    assert analysis["summary"]["lexicon_tagger"]["assigns"] == ["doc.spans"]
    assert analysis["problems"] == {"lexicon_bootstrapper": [], "lexicon_tagger": []}


def test_memory_zones_forget_the_words_and_keep_the_spans_right(model_dir, sample_nlp, sample_texts):
    nlp = spacy.load(model_dir)
    size = len(nlp.vocab.strings)
    for number in range(3):
        batch = [f"{text} We had the z{number}x{i} tacos." for i, text in enumerate(sample_texts[:30])]
        with nlp.memory_zone():
            assert list(map(marked, nlp.pipe(batch))) == list(map(marked, sample_nlp.pipe(batch)))
        assert len(nlp.vocab.strings) == size


def test_several_threads(model_dir, sample_nlp, sample_texts):
    nlp = spacy.load(model_dir)
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda text: marked(nlp(text)), sample_texts))
    assert found == list(map(marked, sample_nlp.pipe(sample_texts)))


def test_the_error_handler_can_skip_a_batch():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexicon_tagger")
    nlp.set_error_handler(spacy.util.ignore_error)
    assert list(nlp.pipe(["tacos"])) == []


def test_a_hosts_own_tokenizer(sample_nlp):
    host = spacy.blank("en")
    host.tokenizer = lambda text: Doc(host.vocab, words=text.split("|"))
    host.add_pipe("lexicon_tagger", source=sample_nlp)
    assert "pad thai" in found_in(host("We|had|the|pad|thai|."))


def test_sourced_beside_a_models_own_annotations(base_name, sample_nlp, sample_texts):
    host = spacy.load(base_name)
    columns = ["ORTH", "TAG", "POS", "LEMMA", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE"]
    before = list(host.pipe(sample_texts[:20]))
    host.add_pipe("lexicon_tagger", source=sample_nlp)
    for plain, doc in zip(before, host.pipe(sample_texts[:20]), strict=True):
        assert (doc.to_array(columns) == plain.to_array(columns)).all()
        same_tokens = Doc(sample_nlp.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc])
        assert marked(doc) == marked(sample_nlp(same_tokens)) != []


def test_after_merge_entities(base_name):
    host = spacy.load(base_name)
    host.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "THING", "pattern": "Pad Thai"}])
    host.add_pipe("merge_entities")
    host.add_pipe("lexicon_tagger", config={"annotate_ents": True}).set_lexicon(LEXICON)
    doc = host(TEXT)
    assert [(len(span), span.id_) for span in doc.spans["lexicon"]] == [
        (1, "pad thai"),
        (1, "bland"),
        (1, "taco"),
    ]
    assert [ent.label_ for ent in doc.ents] == ["GPE", "THING", "VIEW", "DISH"]


def test_a_lexicon_that_needs_tags_says_so():
    with pytest.raises(LexbootError, match=r"tag|speech"):
        pipeline(replace(LEXICON, needs_tags=True))(TEXT)


FRAGMENTS = [*"the pad thai pizza fried rice was very bland great place restaurant had and of a".split()]
FRAGMENTS += [" ", " ", "\n", "-", ".", ",", "&amp;", "<br />", "'s", "\u00a0", "\U0001f355"]
reviews = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=25).map(" ".join) | st.text()


@pytest.fixture(scope="module")
def reloaded(sample_nlp):
    return through_bytes(sample_nlp, None)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(reviews, min_size=1, max_size=5))
def test_spans_lie_apart_on_their_own_text_however_it_is_tagged(sample_nlp, reloaded, batch):
    docs = list(sample_nlp.pipe(batch))
    for text, doc in zip(batch, docs, strict=True):
        assert doc.text == text
        end = 0
        for span in doc.spans["lexicon"]:
            assert end <= span.start_char < span.end_char <= len(text)
            assert span.text == text[span.start_char : span.end_char] == span.text.strip()
            assert (span.label_, span.text.lower()) not in [("ASPECT", "place"), ("ASPECT", "restaurant")]
            end = span.end_char
        assert marked(doc) == marked(sample_nlp(text)) == marked(reloaded(text))


def test_a_span_never_crosses_documents():
    docs = pipeline().pipe(["I had the pad", "thai was good", "", "pad", "", "thai"])
    assert [found_in(doc) for doc in docs] == [[]] * 6


def test_a_model_does_not_claim_its_bases_makers_or_scores(tmp_path):
    base = spacy.blank("en")
    base.meta.update(author="A maker", email="a@example.com", url="example.com", license="MIT")
    base.meta["performance"] = {"ents_f": 0.9}
    make_model(base, LEXICON).to_disk(tmp_path)
    meta = spacy.load(tmp_path).meta
    assert [meta.get(key) for key in ("author", "email", "url", "performance")] == ["", "", "", None]
    assert (meta["license"], base.meta["author"]) == ("MIT", "A maker")
