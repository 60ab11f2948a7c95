"""What the default method learns, on the sample and on corpora built to hold one thing."""

import random
import shutil

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from shop import PLACES, SEEDS, STAFF, TOOLS, VERDICTS, learn, shop_texts, spans, terms
from spacy.tokens import Doc

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.lexicon.storage import lexicon_from_bytes, lexicon_to_bytes
from spacy_lexboot.methods.default.frequencies import general_use
from spacy_lexboot.text.passages import Vocabulary


def test_each_label_finds_its_terms_and_stops():
    _, lexicon = learn(shop_texts(), SEEDS)
    assert terms(lexicon, "TOOL") == set(TOOLS)
    assert terms(lexicon, "STAFF") == set(STAFF)
    assert {e.term for e in lexicon.trusted("VERDICT") if e.unit == "adjective"} == set(VERDICTS)
    assert [label.unit for label in lexicon.labels.values()] == ["noun", "noun", "adjective"]
    assert lexicon.opinion_labels == ("VERDICT",)
    assert "bought a _" in [pattern.text for pattern in lexicon.patterns if pattern.label == "TOOL"]


def test_a_label_takes_the_unit_that_all_its_seeds_can_have():
    verbs = "We {} it . They will {} them . I did not {} it . You can {} it .".format
    texts = [
        f"{text} {verbs(*['plane', 'file'] * 2)}" for text in shop_texts(tools=[*TOOLS, "plane", "file"])
    ]
    seeds = {"TOOL": ["plane", "file", "mallet"], "ACTION": ["bought", "rented"]}
    assert [label.unit for label in learn(texts, seeds)[1].labels.values()] == ["noun", "verb"]


def test_a_label_needs_no_rival():
    assert terms(learn(shop_texts(), {"TOOL": TOOLS[:3]})[1], "TOOL") == set(TOOLS)


def test_a_wrong_seed_stays_but_brings_nothing_with_it():
    assert terms(learn(shop_texts(), {"TOOL": [*TOOLS[:6], "attic"]})[1], "TOOL") == {*TOOLS, "attic"}


def test_a_rejected_term_is_neither_learned_nor_tagged():
    nlp, lexicon = learn(shop_texts(), SEEDS | {"TOOL": {"seeds": TOOLS[:5], "reject": ["Lathes"]}})
    assert "lathe" not in terms(lexicon, "TOOL")
    assert spans(nlp, "I bought a lathe and a wood lathe and a drill.") == [("drill", "TOOL")]


def test_spellings_are_one_entry_in_the_commonest_form():
    tools = [*TOOLS, "plier", "pliers", "Pliers", "jig-saw", "jigsaw", "jigsaw", "abacus", "knife", "knives"]
    _, lexicon = learn(shop_texts(tools=tools), SEEDS)
    entries = {entry.term: entry for entry in lexicon.trusted("TOOL")}
    assert entries["pliers"].variants == ("plier",)
    assert entries["jigsaw"].variants == ("jig-saw",)
    assert "abacus" in entries
    assert len({"knife", "knives"} & set(entries)) == 1


def test_a_name_stays_whole_and_two_things_stay_two():
    nlp, lexicon = learn(shop_texts(tools=[*TOOLS, "mortar and pestle"]), SEEDS)
    assert terms(lexicon, "TOOL") == {*TOOLS, "mortar and pestle"}
    found = spans(nlp, "I bought a sturdy mortar & pestle, and a drill and chisel.")
    assert [text for text, _ in found] == ["sturdy", "mortar & pestle", "drill", "chisel"]


def test_a_unit_after_a_number_is_no_part_of_a_term():
    nlp, lexicon = learn(shop_texts(tools=[*TOOLS, "12 inch saw", "five pound hammer"]), SEEDS)
    assert terms(lexicon, "TOOL") == set(TOOLS)
    assert spans(nlp, "I bought a 9 inch drill and a two pound mallet.") == [
        ("drill", "TOOL"),
        ("mallet", "TOOL"),
    ]


def test_a_word_of_place_or_time_after_a_noun_is_no_part_of_a_term():
    nlp, lexicon = learn(shop_texts(tools=[*TOOLS, "saw outside", "hammer today"]), SEEDS)
    assert terms(lexicon, "TOOL") == set(TOOLS)
    assert spans(nlp, "I bought a drill today.") == [("drill", "TOOL")]


def test_names_are_told_from_common_nouns_whatever_the_corpus_case():
    words = ["", "chicago", "ibm", "hammer", "zzyxq"]
    _, properness = general_use(Vocabulary(words, np.arange(5), words, np.ones(5, int), words), "en")
    assert (properness[1:] > 0.5).tolist() == [True, True, False, False]


def test_seeds_that_chunking_never_proposes_are_counted_and_tagged():
    nlp, lexicon = learn(shop_texts(tools=[*TOOLS, "3 in 1"]), {"TOOL": [*TOOLS[:3], "3 in 1", "c++", "no"]})
    counts = {entry.term: entry.frequency for entry in lexicon.entries if entry.round == 0}
    assert counts["3 in 1"] > 50
    assert counts["c++"] == 0
    assert spans(nlp, "I bought a 3-in-1 and a C++.") == [("3-in-1", "TOOL"), ("C++", "TOOL")]


def test_duplicates_and_order_change_nothing(sample_texts, sample_seeds):
    def ranking(texts):
        return [(e.label, e.term, e.frequency) for e in learn(texts, sample_seeds)[1].trusted()]

    texts = sample_texts[:200]
    assert ranking([*texts, *[texts[0].upper() + "  "] * 300, "", *texts]) == ranking(texts)
    assert sorted(ranking(texts[::-1])) == sorted(ranking(texts))


@pytest.mark.parametrize(
    "huge",
    ["zzz " * 200_000, "x" * 100_000, "We had the pizza and a lawnmower. " * 20_000],
    ids=["a repeated word", "a long word", "a repeated sentence"],
)
def test_one_huge_review_costs_the_others_nothing(huge, sample_texts, sample_seeds, sample_lexicon):
    _, lexicon = learn([*sample_texts, huge], sample_seeds)
    before = terms(sample_lexicon, "DISH")
    assert len(terms(lexicon, "DISH") & before) > 0.8 * len(before)


def test_a_long_review_of_varied_prose_is_read_to_its_end(sample_texts, sample_seeds, sample_lexicon):
    _, lexicon = learn([" ".join(sample_texts)], sample_seeds)
    assert lexicon.meta["tokens"] > 0.97 * sample_lexicon.meta["tokens"]


def test_markup_changes_no_term(sample_texts, sample_seeds):
    def marked(text):
        return (
            "<p>" + text.replace("&", "&amp;").replace("'", "&#39;").replace(" was ", "&nbsp;was ") + "</p>"
        )

    clean, dirty = (learn(texts, sample_seeds)[1] for texts in (sample_texts, map(marked, sample_texts)))
    assert dirty.entries == clean.entries


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The wait was long.", ["wait"]),
        ("I can't wait to go.", []),
        ("The PIZZAS were cold.The service too", ["PIZZAS", "service"]),
        ("I had the <b>pizza</b>&nbsp;there \U0001f355", ["pizza"]),
        ("We had the pad\nthai.", ["pad\nthai"]),
        ("We had the delicious truffle pizza with extra sauce.", ["truffle pizza", "sauce"]),
        ("pizza\nsushi", ["pizza", "sushi"]),
        ("x" * 100_000 + " was no pizza" + "!" * 100_000, ["pizza"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_mentions_in_context(context_nlp, text, expected):
    assert [found for found, label in spans(context_nlp, text) if label != "SUBJECTIVE"] == expected


def test_an_opinion_word_is_none_as_a_noun(context_nlp):
    assert ("fair", "SUBJECTIVE") in spans(context_nlp, "It was a fair price.")
    assert ("fair", "SUBJECTIVE") not in spans(context_nlp, "We went to the county fair.")


@pytest.fixture(scope="module")
def context_nlp(sample_texts):
    seeds = {
        "DISH": ["pizza", "sushi", "pad thai", "sauce", "chicken", "rice", "soup", "fries"],
        "ASPECT": ["wait", "service", "staff", "menu", "prices"],
        "SUBJECTIVE": ["great", "delicious", "rude", "bland"],
    }
    return learn(sample_texts, seeds)[0]


def test_unseen_terms_are_found_by_head_and_by_pattern():
    nlp, _ = learn(shop_texts(), SEEDS)
    doc = nlp("I bought a masonry drill and a spokeshave for the shed. We keep it in our conservatory now.")
    group = doc.spans["lexicon"]
    assert [(span.id_, span.label_) for span in group] == [("masonry drill", "TOOL"), ("spokeshave", "TOOL")]
    assert group.attrs["sources"] == ["head", "pattern"]


def test_another_language_learns_from_its_tags():
    nlp = spacy.blank("de")
    things, people = (
        "Hammer Bohrer Hobel Pinsel Meißel Zirkel".split(),
        "Chef Kunde Fahrer Nachbar Gast".split(),
    )
    draw = random.Random(0).choice

    def doc(*pairs):
        words, tags = zip(*(word.split("/") for word in " ".join(pairs).split()), strict=True)
        return Doc(nlp.vocab, list(words), pos=list(tags), lemmas=[word.removesuffix("s") for word in words])

    def bought(word):
        return f"Ich/PRON kaufe/VERB einen/DET {word}/NOUN ./PUNCT"

    def spoke(word):
        return f"Unser/DET {word}/NOUN sagte/VERB nichts/PRON ./PUNCT"

    docs = [doc(bought(draw(things)), spoke(draw(people)), bought(draw(things) + "s")) for _ in range(200)]
    _, lexicon = learn(docs, {"WERKZEUG": things[:2]}, nlp)
    assert {term.removesuffix("s") for term in terms(lexicon, "WERKZEUG")} == {
        word.lower() for word in things
    }
    assert len(terms(lexicon, "WERKZEUG")) == len(things)
    assert spans(nlp, doc(bought("Pinsel"), spoke("Gast"))) == [("Pinsel", "WERKZEUG")]
    with pytest.raises(LexbootError, match="needs parts of speech"):
        learn(["Ich kaufe einen Hammer."], {"WERKZEUG": ["Hammer"]}, spacy.blank("de"))


def test_another_language_is_not_taken_for_english():
    texts = [f"La sopa número {n} estaba muy buena, pero el camarero tardó mucho." for n in range(30)]
    with pytest.raises(LexbootError, match="`base="):
        learn(texts, {"PLATO": ["sopa"]})


def test_a_bases_vectors_place_terms_that_the_corpus_cannot():
    """Tools and toys fill the same slots here, so only the vectors tell them apart."""
    toys = "kite doll puzzle yoyo marble rattle balloon whistle".split()
    texts = shop_texts(tools=TOOLS + toys)
    nlp = spacy.blank("en")
    for number, words in enumerate([TOOLS, toys, PLACES + STAFF]):
        for word in words:
            nlp.vocab.set_vector(word, np.eye(3, dtype=np.float32)[number])
    seeds = {"TOOL": TOOLS[:3], "TOY": toys[:3]}
    assert terms(learn(texts, seeds, nlp, base_vectors=2.0)[1], "TOOL") == set(TOOLS)
    assert terms(learn(texts, seeds, base_vectors=2.0)[1], "TOOL") != set(TOOLS)


def test_two_opinion_seeds_reach_all_kinds_of_opinion(sample_texts):
    found = terms(learn(sample_texts, {"OPINION": ["great", "rude"]})[1], "OPINION")
    assert {"bland", "delicious", "friendly", "slow", "expensive"} <= found
    assert not {"fried", "steamed", "roasted"} & found


def test_an_opinion_label_holds_verbs_where_its_seeds_do(sample_texts):
    nlp, lexicon = learn(sample_texts, {"OPINION": ["recommend", "love", "enjoyed", "great", "rude"]})
    assert lexicon.opinion_labels == ("OPINION",)
    assert [text for text, _ in spans(nlp, "We love it, and it was delicious.")] == ["love", "delicious"]
    assert "verb" not in {entry.unit for entry in learn(sample_texts, {"OPINION": ["great"]})[1].entries}


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.lists(st.sampled_from("the saw was good , and very love drill - 7 \n".split(" "))).map(" ".join)
    ),
    st.sampled_from([{"A": ["saw"]}, {"A": ["good"], "B": ["drill", "7"]}, {"A": ["good", "love"]}]),
)
def test_any_tiny_corpus_learns_or_is_refused_clearly(texts, seeds):
    try:
        nlp, lexicon = learn(texts, seeds)
    except LexbootError as error:
        assert "empty" in str(error) or "None of the seeds" in str(error) or "English" in str(error)
    else:
        assert all(set(seeds[label]) <= terms(lexicon, label) for label in seeds)
        assert all(0 <= entry.score <= 1 for entry in lexicon.entries)
        assert all(span.label_ in seeds for doc in nlp.pipe(texts) for span in doc.spans["lexicon"])


def test_a_stored_lexicon_comes_back_whole(sample_lexicon):
    stored = lexicon_to_bytes(sample_lexicon)
    loaded = lexicon_from_bytes(stored)
    assert (loaded.entries, loaded.patterns) == (sample_lexicon.entries, sample_lexicon.patterns)
    assert loaded.labels == sample_lexicon.labels
    assert lexicon_to_bytes(loaded) == stored
    with pytest.raises(LexbootError, match="damaged"):
        lexicon_from_bytes(stored[:-1])
    with pytest.raises(LexbootError, match="version 99"):
        lexicon_from_bytes(stored.replace(b"lexicon 2\n", b"lexicon 99\n", 1))


@pytest.mark.slow
def test_the_cached_index_never_changes_a_result(tmp_path, assets, lexboot):
    corpus, other_seeds = tmp_path / "corpus", tmp_path / "seeds.yml"
    other_seeds.write_text("DRINK: [coffee, beer, cup of tea]")

    def learned(source, *options, seeds=assets / "seeds.yml"):
        result = lexboot("learn", source, "--seeds", seeds, "--output", tmp_path / "model", *options)
        stored = lexicon_to_bytes(spacy.load(tmp_path / "model").get_pipe("lexicon_tagger").lexicon)
        shutil.rmtree(tmp_path / "model")
        return stored, "Counting terms" in result.stderr

    reviews, smaller = assets / "reviews.jsonl", ("--set", "method.dimensions=32")
    lexboot("preprocess", reviews, "--output", corpus)
    fresh, _ = learned(reviews)
    assert learned(corpus) == (fresh, True)
    assert learned(corpus) == (fresh, False)
    assert learned(corpus, seeds=other_seeds) == (learned(reviews, seeds=other_seeds)[0], False)
    [cached] = (corpus / "cache").iterdir()
    cached.write_bytes(cached.read_bytes()[:-9])
    assert learned(corpus) == (fresh, True)
    assert learned(corpus, *smaller) == (learned(reviews, *smaller)[0], True)
