import math

import pytest
import spacy

from spacy_lexboot.methods.published.annotated import annotate
from spacy_lexboot.methods.published.mentions import unit_terms
from spacy_lexboot.methods.published.multiword import CValue, Suffixes, Unmodified, WithoutOpinions, c_values
from spacy_lexboot.methods.published.units import Adjectives, HeadNouns, NounPhrases, Nouns, Verbs
from spacy_lexboot.text.corpus import Corpus
from spacy_lexboot.text.dictionary import NOUN
from spacy_lexboot.workers import Workers

SENTENCE = "We/PRP ate/VBD a/DT big/JJ delicious/JJ Italian/JJ pepperoni/NN pizza/NN ,/, hot/JJ ./."


def counted(corpus, unit, opinions=(), names=None):
    text = annotate(corpus).with_names(names or {})
    terms = unit_terms(text, unit(text, opinions))
    return dict(zip(terms.texts, terms.counts.tolist(), strict=True))


@pytest.mark.parametrize(
    ("unit", "terms"),
    [
        (NounPhrases(Unmodified()), ["big delicious italian pepperoni pizza"]),
        (NounPhrases(WithoutOpinions()), ["italian pepperoni pizza"]),
        (
            NounPhrases(Suffixes()),
            [
                f"{start}pepperoni pizza"
                for start in ("big delicious italian ", "delicious italian ", "italian ", "")
            ],
        ),
        (HeadNouns(), ["pizza"]),
        (Nouns(), ["pepperoni", "pizza"]),
        (Adjectives(), ["big", "delicious", "hot", "italian"]),
        (Verbs(), ["ate"]),
    ],
)
def test_each_unit(make_corpus, unit, terms):
    assert counted(make_corpus(SENTENCE), unit, ["Delicious", "pepperoni"]) == dict.fromkeys(terms, 1)


def test_the_rightmost_opinion_decides_and_a_hyphenated_word_is_one_word(make_corpus):
    corpus = make_corpus(
        "good/JJ red/JJ tasty/JJ dry/JJ wine/NN",
        "over/RB -/HYPH priced/JJ stir/NN -/HYPH fry/NN",
        "good/JJ -/HYPH sized/JJ bowl/NN",
    )
    opinions = ["good", "tasty", "over-priced"]
    assert list(counted(corpus, NounPhrases(WithoutOpinions()), opinions)) == [
        "dry wine",
        "good sized bowl",
        "stir fry",
    ]


def test_phrases_end_at_sentences_documents_and_later_adjectives(make_corpus):
    corpus = make_corpus("soup/NN", "rice/NN spicy/JJ beans/NN", "tea/NN/ROOT/0 cake/NN/ROOT/1")
    assert set(counted(corpus, NounPhrases())) == {"soup", "rice", "spicy beans", "tea", "cake"}


def test_plurals_stay_apart_and_duplicates_count(make_corpus):
    assert counted(make_corpus("Tacos/NNS", "tacos/NNS", "taco/NN"), NounPhrases()) == {"tacos": 2, "taco": 1}


def test_a_multi_word_seed_is_one_noun(make_corpus):
    corpus = make_corpus("in/IN El/FW Salvador/NNP", "good/JJ fish/NN and/CC chips/NNS")
    names = {"El Salvador": NOUN, "fish & chips": NOUN}
    assert list(counted(corpus, HeadNouns(), names=names)) == ["el salvador", "fish and chips"]


def test_quantifiers_and_scraps_of_tokens_are_no_terms(make_docs):
    docs = make_docs("several/JJ other/JJ dishes/NNS", "place-/NN", "%/NN")
    corpus = Corpus.from_reviews([(doc, None) for doc in docs], spacy.blank("en"), Workers())
    assert list(counted(corpus, NounPhrases())) == ["dishes"]


def test_c_values_of_figure_12():
    frequencies = {"lukewarm creamy tomato sauce": 1, "creamy tomato sauce": 4, "tomato sauce": 171}
    longest, middle, shortest = c_values(frequencies, frequencies)
    assert (round(longest, 2), middle) == (2.32, 6)
    assert shortest == pytest.approx(math.log2(3) * (171 - (1 + 4) / 2))


def test_c_value_picks_the_most_stable_suffix(make_corpus):
    corpus = make_corpus(
        "cheap/JJ red/JJ wine/NN", *["red/JJ wine/NN"] * 4, "wine/NN", "nice/JJ tea/NN", *["tea/NN"] * 3
    )
    assert counted(corpus, NounPhrases(CValue())) == {"red wine": 5, "tea": 4, "wine": 1}
