"""The systems that the thesis surveys, and its future work, against examples worked by hand."""

import math

import numpy as np
import pytest
import spacy
from scipy.stats import chi2_contingency

from spacy_lexboot.methods.published.annotated import annotate
from spacy_lexboot.methods.published.contexts.hearst import HearstPatterns
from spacy_lexboot.methods.published.contexts.lexical import LexicalWindows
from spacy_lexboot.methods.published.contexts.neighbours import Lists, NeighbouringPhrases
from spacy_lexboot.methods.published.contexts.triples import DependencyTriples
from spacy_lexboot.methods.published.cooccurrence import Affinity, ContextShare, CoOccurrence, WindowShare
from spacy_lexboot.methods.published.hyponyms import Hyponyms
from spacy_lexboot.methods.published.learner import Indexer, Scope
from spacy_lexboot.methods.published.mentions import unit_terms
from spacy_lexboot.methods.published.multiword import CValue, Suffixes
from spacy_lexboot.methods.published.nc_value import NCValue
from spacy_lexboot.methods.published.ranking import Guidance, Ranking
from spacy_lexboot.methods.published.relevance import Relevance
from spacy_lexboot.methods.published.reranking import LikelihoodRatio, log_likelihood
from spacy_lexboot.methods.published.similarity import Centroid, Lin
from spacy_lexboot.methods.published.units import NounPhrases, Nouns
from spacy_lexboot.text.corpus import Corpus
from spacy_lexboot.workers import Workers

ONE_WORD = LexicalWindows(min_length=2, width=1, min_terms=1)


def tagged(sentence):
    """Mark a noun as in "tuna*" and an adjective as in "raw+"."""
    tags = {"*": "NN", "+": "JJ"}
    return " ".join(f"{word.rstrip('*+')}/{tags.get(word[-1], 'X')}" for word in sentence.split())


def listed(items, relation="conj"):
    return " ".join(
        f"{w}/NN/{relation if n else 'ROOT'}/{max(n - 1, 0)}" for n, w in enumerate(items.split())
    )


def by_term(index, values):
    return dict(zip(index.terms.texts, values, strict=True))


def ranked(ranker, index, *seeds, label="A"):
    ranking = ranker(index, {label: Guidance(index.terms.find(seeds))})[label]
    return [index.terms.texts[term] for term in ranking.terms]


def scores(score, index, *seeds):
    members = index.terms.find(seeds)
    return by_term(index, score(index, members, index.counts @ index.anchored_by(members)))


def test_a_window_is_the_phrase_on_each_side_of_a_head(make_index, patterns_of):
    sentence = tagged("lions* chase the tuna* boats* and bears* . owls* hoot")
    assert patterns_of(make_index([sentence], Nouns(), NeighbouringPhrases())) == {
        "lions": {"_ ... boats": 1},
        "tuna": {"lions ... _": 1, "_ ... bears": 1},
        "boats": {"lions ... _": 1, "_ ... bears": 1},
        "bears": {"boats ... _": 1},
        "owls": {},
    }


def test_riloff_and_shepherd_eq_2(make_index):
    sentences = ["lions* and tigers* and bears*", "tigers* sleep", "tigers* eat meat*", "meat* for lions*"]
    index = make_index(
        map(tagged, [*sentences, "meat* rots", "meat* and salt*"]), Nouns(), NeighbouringPhrases()
    )
    wanted = {"tigers": 2 / 3, "meat": 1 / 4, "salt": 0, "lions": 0, "bears": 0}
    assert scores(WindowShare(), index, "lions", "bears") == pytest.approx(wanted)
    # Salt is reached only through meat, and is too rare for the cutoff.
    assert ranked(CoOccurrence(WindowShare(), terms_per_round=1), index, "lions", "bears") == [
        "tigers",
        "meat",
        "salt",
    ]
    assert ranked(CoOccurrence(WindowShare(), min_frequency=2), index, "lions", "bears") == ["tigers", "meat"]


@pytest.fixture(scope="module")
def lists():
    return [
        *map(listed, ["cars vans trucks", "vans cars", "vans bikes", "bikes hats", "vans"]),
        listed("cars junk", "appos"),
    ]


def test_roark_and_charniak_eq_7(make_index, lists):
    wanted = {"vans": 2 / 4, "trucks": 1 / 2, "junk": 1, "bikes": 0, "hats": 0, "cars": 0}
    assert scores(ContextShare(), make_index(lists, Nouns(), Lists()), "cars") == pytest.approx(wanted)


def test_widdows_and_dorow_eq_8(make_index, lists):
    # N(A) is {vans, trucks}. N(vans) is {cars, trucks, bikes}, and N(trucks) is {cars, vans}.
    index = make_index(lists, Nouns(), Lists(appositives=False))
    found = scores(Affinity(), index, "cars")
    assert [found[term] for term in ("vans", "trucks", "bikes", "junk")] == pytest.approx(
        [1 / 3, 1 / 2, 1 / 2, 0]
    )
    # Bikes tie with trucks, but are no neighbour of the seed.
    assert ranked(CoOccurrence(Affinity(), rounds=1), index, "cars") == ["trucks", "vans"]


@pytest.mark.parametrize("table", [[[110, 2442], [111, 29114]], [[2, 0], [0, 998]], [[5, 1], [7, 9]]])
def test_dunning_s_ratio_is_the_g_test(table):
    (both, only_first), (only_second, _) = table
    found = log_likelihood(np.array([both]), np.array([both + only_first]), both + only_second, np.sum(table))
    assert found == pytest.approx(
        [chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic]
    )


def test_reranking_prefers_much_evidence_and_keeps_the_order_of_the_rest(make_index):
    pairs = ["cars vans"] * 6 + ["cars junk", "vans hats"] + ["hats caps"] * 9 + ["cars hats", "caps socks"]
    index = make_index(map(listed, pairs), Nouns(), Lists())
    before = [index.terms.texts.index(term) for term in ("socks", "junk", "hats", "vans", "caps")]
    after = LikelihoodRatio()(
        index, index.terms.find(["cars"]), Ranking(before, [1, 2, 3, 4, 5], np.zeros(0))
    )
    assert [index.terms.texts[term] for term in after.terms] == ["vans", "junk", "socks", "hats", "caps"]
    assert after.rounds == [4, 2, 1, 3, 5]


def test_lin_eq_9_and_10(make_index):
    objects = ["pour tea"] * 2 + ["sip tea", "pour wine", "buy wine"] + ["buy hats"] * 3
    sentences = ["{}/VB/ROOT/0 {}/NN/dobj/0".format(*pair.split()) for pair in objects]
    # Another relation, which the objects' totals must leave out. Its one triple has no information.
    index = make_index([*sentences, "hot/JJ/amod/1 tea/NN/ROOT/1"], Nouns(), DependencyTriples())
    pour_tea, sip_tea, pour_wine = (math.log2(x) for x in (2 * 8 / (3 * 3), 8 / (3 * 1), 8 / (2 * 3)))
    vectors = Lin().vectors(index)
    assert sorted(vectors.data) == pytest.approx(sorted([pour_tea, sip_tea, pour_wine, 1]))
    wine = (pour_tea + pour_wine) / (pour_tea + sip_tea + pour_wine)
    found = Lin().similarities(vectors, vectors[index.terms.find(["tea"])])
    assert by_term(index, found) == pytest.approx({"tea": 1, "wine": wine, "hats": 0})
    assert ranked(Lin(), index, "tea") == ["wine"]


def test_pantel_s_cosine_to_the_centroid(make_index):
    pairs = [
        "cup* of tea*",
        "cups* of milk*",
        "cup* of wine*",
        "jug* of milk*",
        "case* of wine*",
        "case* of wine*",
    ]
    index = make_index(map(tagged, pairs), NounPhrases(), NeighbouringPhrases(stemmed=True))
    # There are 12 pairs. "cup ... _" has 3 of them, "jug ... _" 1 and "case ... _" 2.
    tea, milk, wine = np.log2([[12 / 3, 1, 1], [12 / 6, 12 / 2, 1], [12 / 9, 1, 24 / 6]])
    centroid = (tea + milk) / 2
    vectors = Centroid().vectors(index)
    found = by_term(index, Centroid().similarities(vectors, vectors[index.terms.find(["tea", "milk"])]))
    assert found["wine"] == pytest.approx(wine @ centroid / np.linalg.norm(wine) / np.linalg.norm(centroid))
    assert ranked(Centroid(), index, "tea", "milk") == ["wine"]


@pytest.mark.parametrize(
    ("sentence", "pattern", "hyponyms"),
    [
        ("The bow* lute* , such as the Bambara* ndang* , is plucked", "bow lute such as _", "bambara ndang"),
        (
            "Works* by such authors* as Herrick* , Goldsmith* , and Shakespeare*",
            "such authors as _",
            "herrick,goldsmith,shakespeare",
        ),
        (
            "Bruises* , wounds* , broken+ bones* or other injuries*",
            "_ or other injuries",
            "bruises,wounds,broken bones",
        ),
        (
            "temples* , treasuries* , and other civic+ buildings*",
            "_ and other civic buildings",
            "temples,treasuries",
        ),
        ("All countries* , including Canada* and England*", "countries including _", "canada,england"),
        (
            "most countries* , especially France* , England* , and Spain*",
            "countries especially _",
            "france,england,spain",
        ),
        ("We saw countries* . Especially France* was warm+", "", ""),
    ],
)
def test_hearst_s_table_4(make_index, patterns_of, sentence, pattern, hyponyms):
    found = patterns_of(make_index([tagged(sentence)], NounPhrases(), HearstPatterns()))
    assert {term: own for term, own in found.items() if own} == {
        term: {pattern: 1} for term in hyponyms.split(",") if term
    }


def test_a_class_is_named_by_its_label_or_by_a_setting(make_index):
    sentences = [
        "cold+ side* dishes* such as slaw* and beans*",
        "beans* and other dishes*",
        "drinks* including tea*",
    ]
    index = make_index(map(tagged, sentences), NounPhrases(), HearstPatterns())
    assert ranked(Hyponyms(), index, "slaw", label="DISH") == ["beans"]
    assert ranked(Hyponyms(), index, "tea", label="SIDE_DISH") == ["beans", "slaw"]
    assert ranked(Hyponyms({"A": ["Drink", "dishes"]}), index, "slaw") == ["beans", "tea"]


def test_autoslog_ts_eq_14_and_15(make_docs):
    reviews = [("burnt toast*", 1)] * 5 + [("burnt rice*", 2), ("burnt toast*", 5), ("burnt toast*", 5)]
    reviews += (
        [("loved toast*", 5)] * 3 + [("loved jam*", 4), ("loved jam*", None)] + [("rude staff*", 1)] * 2
    )
    docs = [(*make_docs(tagged(text)), rating) for text, rating in reviews]
    text = annotate(Corpus.from_reviews(docs, spacy.blank("xx"), Workers()))
    index = Indexer(text).index(Nouns(), ONE_WORD, Scope(), rated=True)

    def by_pattern(ranker):
        return {index.patterns[n]: score for n, score in enumerate(ranker.pattern_scores(index))}

    assert by_pattern(Relevance("low")) == {"burnt _": 6 / 8 * 3, "loved _": 0, "rude _": 1}
    assert by_pattern(Relevance("high", min_rate=0)) == {"burnt _": 2 / 8 * 3, "loved _": 2, "rude _": 0}
    assert ranked(Relevance("low"), index, "toast") == ["rice"]
    assert ranked(Relevance("low", min_members=0), index, "toast") == ["rice", "staff"]
    assert ranked(Relevance("high"), index, "toast") == ["jam"]


def test_nc_value_adds_the_context_factor_and_so_cuts_a_phrase_elsewhere(make_corpus):
    sentences = ["pie* baked/VBD"] * 4 + ["tea* baked/VBD"] + ["we hot+ tea*"] * 2
    text = annotate(make_corpus(*(tagged(s).replace("/VBD/X", "/VBD") for s in sentences)))
    suffixes = NounPhrases(Suffixes())(text, ())
    terms = unit_terms(text, suffixes)
    c_values = {"pie": 4, "tea": 1 - 2, "hot tea": 2 * math.log2(3)}
    found = NCValue(top_terms=2).termhood(text, suffixes, terms, np.array([c_values[t] for t in terms.texts]))
    # "baked" is next to one of the two top terms, and "hot" to neither.
    wanted = [0.8 * 4 + 0.2 * 4 / 2, 0.8 * -1 + 0.2 * 1 / 2, 0.8 * c_values["hot tea"]]
    assert (terms.texts, found) == (["pie", "tea", "hot tea"], pytest.approx(wanted))
    assert "hot tea" in unit_terms(text, NounPhrases(CValue())(text, ())).texts
    assert "hot tea" not in unit_terms(text, NounPhrases(NCValue(2, context_weight=1))(text, ())).texts


def test_tied_patterns_are_in_the_order_of_their_words(make_index):
    sentences = [f"{verb} tea*" for verb in "pour sip brew make buy".split()] + ["sip it"]
    index = make_index(map(tagged, sentences), Nouns(), ONE_WORD)
    assert [index.patterns[n] for n in range(5)] == ["sip _", "brew _", "buy _", "make _", "pour _"]


def test_triples_can_leave_out_determiners(make_index, patterns_of):
    sentences = ["pour/VB/ROOT/0 the/DT/det/2 tea/NN/dobj/0"]
    found = patterns_of(make_index(sentences, Nouns(), DependencyTriples(determiners=False)))
    assert found == {"tea": {"pour VB:dobj:NN _": 1}}
