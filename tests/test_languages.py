"""Languages other than English, on Docs whose tags and parses are written out here."""

import logging
import random
from dataclasses import replace

import pytest
import spacy
from shop import SEEDS, shop_texts
from spacy.tokens import Doc

import spacy_lexboot as api
from spacy_lexboot.errors import LexbootError
from spacy_lexboot.lexicon.lexicon import Entry, Lexicon
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.opinions.language import language_of
from spacy_lexboot.opinions.negation import cues_for
from spacy_lexboot.opinions.parsed import ParseReader
from spacy_lexboot.pipeline.hosts import row_tagger
from spacy_lexboot.summary.groups import Grouping
from spacy_lexboot.tagging.annotator import Annotator
from spacy_lexboot.tagging.tokens import Tokens
from spacy_lexboot.text.foreign import is_foreign
from spacy_lexboot.text.spelling import Spelling

VOCAB = spacy.blank("es").vocab
NOUNS = "habitación cama hotel personal precio techo ducha ruido zimmer chambre camera".split()
VIEWS = dict.fromkeys("limpia amable alto bueno sauber propre pulita".split(), "positive") | {
    "sucia": "negative"
}


def doc_of(text, parsed=True):
    """Each word is written as word/TAG, or as word/TAG/head/relation with the head's index."""
    words, tags, *parse = zip(*(word.split("/") for word in text.split()), strict=True)
    tree = {"heads": list(map(int, parse[0])), "deps": list(parse[1])} if parse and parsed else {}
    return Doc(VOCAB, list(words), pos=list(tags), **tree)


def lexicon_of(lang="es", reject=()):
    labels = parse_seeds({"THING": NOUNS, "VIEW": list(VIEWS)})
    labels["VIEW"] = replace(labels["VIEW"], unit="adjective", reject=reject)
    entries = [Entry("THING", noun, 1.0) for noun in NOUNS]
    entries += [Entry("VIEW", word, 1.0, polarity=side, unit="adjective") for word, side in VIEWS.items()]
    return Lexicon(
        labels,
        entries,
        opinion_labels=("VIEW",),
        spelling=Spelling(english=False),
        needs_tags=True,
        target_polarities={"alto": {"precio": "negative"}},
        meta={"language": lang, "extents": {"VIEW": {"breadth": "broad"}}},
    )


def read(docs, lexicon):
    found = Annotator(lexicon).finder(Tokens.of_docs(docs, True))
    return ParseReader(lexicon, cues_for(language_of(lexicon)))(found)


def verdicts(text, lang="es", parsed=True, **settings):
    """Each link as its target, its opinion's wording and its sign."""
    said = read([doc_of(text, parsed)], lexicon_of(lang, **settings))
    shown, starts, ends = said.found.words.shown, said.wording_starts, said.wording_ends
    return [
        (said.found.terms[target], " ".join(map(shown, range(starts[opinion], ends[opinion]))), sign)
        for target, opinion, sign in said.links.tolist()
    ]


NOT_CLEAN = "La/DET/1/det habitación/NOUN/4/nsubj no/ADV/4/advmod estaba/AUX/4/cop limpia/ADJ/4/ROOT"
NOT_WORKING = "La/DET/1/det ducha/NOUN/3/nsubj no/ADV/3/advmod funciona/VERB/3/ROOT"


@pytest.mark.parametrize("parsed", [True, False])
def test_negation_with_a_parse_and_without(parsed):
    assert verdicts(NOT_CLEAN, parsed=parsed) == [("habitación", "no estaba limpia", -1)]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("es", "habitación/NOUN muy/ADV limpia/ADJ", ("habitación", "muy limpia", 1)),
        ("es", "habitación/NOUN poco/ADV limpia/ADJ", ("habitación", "poco limpia", -1)),
        ("es", "habitación/NOUN un/DET poco/ADV sucia/ADJ", ("habitación", "un poco sucia", -1)),
        ("es", "habitación/NOUN no/ADV solo/ADV limpia/ADJ", ("habitación", "limpia", 1)),
        ("es", "techo/NOUN demasiado/ADV alto/ADJ", ("techo", "demasiado alto", -1)),
        ("es", "hotel/NOUN demasiado/ADV bueno/ADJ", ("hotel", "demasiado bueno", 1)),
        ("es", "techo/NOUN alto/ADJ", ("techo", "alto", 1)),
        ("es", "precio/NOUN alto/ADJ", ("precio", "alto", -1)),
        ("fr", "chambre/NOUN n'/ADV est/AUX plus/ADV propre/ADJ", ("chambre", "n' est plus propre", -1)),
        ("it", "camera/NOUN non/ADV è/AUX pulita/ADJ", ("camera", "non è pulita", -1)),
        ("de", "Zimmer/NOUN ist/AUX nicht/PART sauber/ADV", ("zimmer", "nicht sauber", -1)),
    ],
)
def test_the_cues_of_each_language(lang, text, expected):
    assert verdicts(text, lang) == [expected]


def test_the_parse_links_what_nearness_cannot():
    text = """La/DET/1/det cama/NOUN/7/nsubj que/PRON/3/obj tiene/VERB/1/acl el/DET/5/det hotel/NOUN/3/nsubj
        está/AUX/7/cop sucia/ADJ/7/ROOT"""
    assert verdicts(text) == [("cama", "sucia", -1)]
    assert verdicts(text, parsed=False) == [("hotel", "sucia", -1)]


def test_the_parse_carries_a_negation_to_an_object():
    text = "No/ADV/1/advmod tiene/VERB/1/ROOT cama/NOUN/1/obj limpia/ADJ/2/amod"
    assert verdicts(text) == [("cama", "no tiene cama limpia", -1)]


def test_morphology_shows_negation_in_a_language_without_lists():
    doc = doc_of("hotel/NOUN/2/nsubj ez/PART/2/advmod bueno/ADJ/2/ROOT")
    assert read([doc], lexicon_of("eu")).span_attrs()["polarities"] == ["", "positive"]
    doc[1].set_morph("Polarity=Neg")
    assert read([doc], lexicon_of("eu")).span_attrs()["polarities"] == ["", "negative"]


def test_an_opinion_is_about_each_noun_of_a_list_and_about_a_phrases_head():
    listed = "cama/NOUN/3/nsubj y/CCONJ/2/cc ducha/NOUN/0/conj limpia/ADJ/3/ROOT"
    assert [target for target, _, _ in verdicts(listed)] == ["cama", "ducha"]
    phrase = "personal/NOUN/0/ROOT del/ADP/2/case hotel/NOUN/0/nmod amable/ADJ/2/amod"
    assert verdicts(phrase) == [("personal", "amable", 1)]


def test_an_opinion_of_another_noun_has_no_target():
    assert verdicts("hotel/NOUN en/ADP una/DET calle/NOUN sucia/ADJ") == []


def test_grammar_shows_complaints_that_have_no_opinion_word():
    assert verdicts(NOT_WORKING) == [("ducha", "no funciona", -1)]
    assert verdicts(NOT_WORKING, reject=("funciona",)) == []
    assert verdicts("cama/NOUN demasiado/ADV blanda/ADJ") == [("cama", "demasiado blanda", -1)]
    assert verdicts("sin/ADP ducha/NOUN") == [("ducha", "sin", -1)]
    assert verdicts("sin/ADP ruido/NOUN") == []


def test_added_spans_keep_their_documents_and_order():
    docs = [doc_of(NOT_WORKING), Doc(VOCAB, []), doc_of("sin/ADP ducha/NOUN"), doc_of(NOT_CLEAN)]
    said = read(docs, lexicon_of())
    found = said.found
    texts = [docs[n][a:b].text for n, a, b in zip(found.owners, found.starts, found.ends, strict=True)]
    assert texts == ["ducha", "funciona", "sin", "ducha", "habitación", "limpia"]
    assert said.negated.tolist() == [False, True, False, True, False, True]
    pairs = [[(link["target"], link["opinion"]) for link in links] for links in said.opinions()]
    assert pairs == [[(0, 1)], [], [(1, 0)], [(0, 1)]]
    assert read([], lexicon_of()).opinions() == []


def test_the_parser_runs_only_for_opinions_in_another_language():
    nlp = spacy.blank("es")
    for name in ("morphologizer", "parser"):
        nlp.add_pipe(name)
    tagger = nlp.add_pipe("lexicon_tagger")
    tagger.set_lexicon(lexicon_of())
    assert row_tagger(nlp).pipes == ["morphologizer", "parser"]
    assert row_tagger(nlp, Annotator(lexicon_of(), opinions=False)).pipes == ["morphologizer"]
    tagger.set_lexicon(lexicon_of("en"))
    assert row_tagger(nlp).pipes == ["morphologizer"]


@pytest.fixture(scope="module")
def learned():
    """A lexicon from no ratings and no polar seeds, with a lemmatiser that parts "bueno" from "buena"."""
    draw, docs = random.Random(0).choice, []
    stems = ["buen", "mal", "limpi", "suci", "cómod", "ampli"]
    lemmas = {stem + "a": stem + "o" for stem in stems} | {"buena": "buen"}
    things = {"o": ["hotel", "baño", "techo"], "a": ["cama", "ducha", "comida", "sala/NOUN de/ADP espera"]}
    for day in range(400):
        end = draw("oa")
        doc = doc_of(
            f"{'El' if end == 'o' else 'La'}/DET "
            f"{draw(things[end])}/NOUN es/AUX muy/ADV {draw(stems)}{end}/ADJ "
            f"./PUNCT Vinimos/VERB con/ADP {day}/NUM {draw(['amigos', 'primos', 'hijos'])}/NOUN ./PUNCT"
        )
        for token in doc:
            token.lemma_ = lemmas.get(token.text, token.text)
        docs.append(doc)
    seeds = parse_seeds({"THING": ["hotel", "cama", "ducha"], "VIEW": ["bueno", "malo", "sucio"]})
    return spacy.blank("es").add_pipe("lexicon_bootstrapper").fit(docs, seeds)


def test_an_adjectives_forms_are_one_entry_with_the_right_polarity(learned):
    assert learned.rows("bueno") == learned.rows("buena")
    found = [learned[word].polarity for word in ("buena", "mala", "limpia", "sucia")]
    assert found == ["positive", "negative", "positive", "negative"]
    assert "muy" not in learned


def test_a_phrase_can_have_its_head_first(learned):
    assert learned["sala de espera"].label == "THING"
    assert Grouping(learned, {}, None, heads=True)["THING", "sala de espera"][2] == "sala"


def test_a_lexicon_corrects_the_tags_of_its_words(learned):
    found = Annotator(learned).finder(
        Tokens.of_docs([doc_of("La/DET cama/ADJ es/AUX muy/ADV Sucia/PROPN")], True)
    )
    assert found.labels == ["THING", "VIEW"]


def test_the_language_is_stored_or_else_told_from_the_lexicon(learned):
    assert learned.meta["language"] == "es"
    assert language_of(replace(learned, meta={})) == "es"
    assert language_of(replace(learned, meta={}, spelling=Spelling())) == "en"


FOREIGN = [
    "El taladro es muy bueno pero la caja llegó rota y no me gusta",
    "Die Säge ist nicht gut und der Verkäufer war auch unfreundlich",
    "Очень хороший магазин",
    "خدمة سيئة جدا".encode().decode("cp1252", "ignore"),
    "bahut achcha hai lekin mahanga bhi hai",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_foreign_text_is_noticed(text):
    assert is_foreign(text, "en")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "👍👍👍👍👍",
        "2 cups flour, 1 tsp salt, pico de gallo, chili con carne, pasta al dente",
        "fast delivery good price",
        "We had the pollo a la brasa con arroz de la casa, and it was the best that I have had",
    ],
)
def test_lists_notes_and_borrowed_names_are_not_foreign(text):
    assert not is_foreign(text, "en")


def test_english_is_foreign_to_a_spanish_model():
    assert is_foreign("The room was not clean and the staff were rude", "es")
    assert not is_foreign(FOREIGN[0], "es")


def warnings(caplog):
    found = [r.getMessage() for r in caplog.records if r.levelno == logging.WARNING and "language" in r.msg]
    caplog.clear()
    return found


@pytest.mark.parametrize("n_process", [1, 2])
def test_learn_leaves_out_other_languages_and_tagging_warns_once(caplog, n_process):
    texts = shop_texts()
    mixed = [*texts, *(f"{text} {number}" for number in range(4) for text in FOREIGN)]
    model = api.learn(mixed, SEEDS, n_process=n_process)
    assert ["Left out 20 " in message for message in warnings(caplog)] == [True]
    assert model.lexicon.entries == api.learn(texts, SEEDS).lexicon.entries
    for job in (model.tag, model.summarize):
        job(texts)
        assert warnings(caplog) == []
        job(mixed, n_process=n_process)
        assert [message.startswith("20 of the") for message in warnings(caplog)] == [True]


def test_a_corpus_in_another_language_than_the_base_is_refused():
    docs = [doc_of(f"The/DET room/NOUN was/AUX not/PART very/ADV clean/ADJ {n}/NUM") for n in range(20)]
    with pytest.raises(LexbootError, match="not in the base pipeline's language"):
        spacy.blank("es").add_pipe("lexicon_bootstrapper").fit(docs, parse_seeds({"THING": ["room"]}))
