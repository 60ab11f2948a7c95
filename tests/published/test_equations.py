"""Each equation, on the papers' worked examples. The numbers are those of Ahmadi (2012)."""

import math
import random

import numpy as np
import pytest
from scipy.special import expit

from spacy_lexboot.methods.published.conflicts import Diff, ExclusiveProbability
from spacy_lexboot.methods.published.context_vectors import ContextVectors
from spacy_lexboot.methods.published.contexts.lexical import LexicalWindows
from spacy_lexboot.methods.published.discounts import ExponentialDiscount, LinearDiscount, LogarithmicDiscount
from spacy_lexboot.methods.published.pattern_scores import RlogF
from spacy_lexboot.methods.published.phrase_ranking import PhraseRanking, phrase_score
from spacy_lexboot.methods.published.pools import TopPatterns
from spacy_lexboot.methods.published.ranking import Guidance, best_first
from spacy_lexboot.methods.published.scoreboard import PatternCounts, Scoreboard
from spacy_lexboot.methods.published.term_scores import AvgLog, NoisyOr
from spacy_lexboot.methods.published.units import NounPhrases, Nouns

AFTER_ONE_WORD = LexicalWindows(min_length=2, width=1, min_terms=1)


def rlogf(score, *counts):
    return score(PatternCounts(*np.array(counts, float)[:, None]))[0]


def test_rlogf_eq_19_23_and_26():
    assert rlogf(RlogF(), 8, 8, 4, 16) == 8 / 16 * 3
    assert rlogf(RlogF(feedback=True), 8, 8, 4, 16) == 4 / 16 * 2
    assert rlogf(RlogF(feedback=True), 8, 4.5, 2.5, 16) == 2 / 16 * 1
    assert rlogf(RlogF(min_members=9), 8, 8, 0, 16) == 0


@pytest.mark.parametrize("negative", [2, 2.5, 3, 7])
def test_a_pattern_with_a_net_count_of_one_or_less_is_discarded(negative):
    assert rlogf(RlogF(feedback=True), 3, 3, negative, 16) == 0


def test_three_weak_patterns_beat_one_strong_eq_20():
    three, one = (NoisyOr().evidence(np.array(given)).sum() for given in ([0.6] * 3, [0.8]))
    assert [1 - math.exp(-three), 1 - math.exp(-one)] == pytest.approx([0.936, 0.8])


def test_diff_eq_22():
    assert Diff()(np.array([[0.9, 0.8], [0.8, 0.1]]))[0] == pytest.approx([0.1, 0.7])


def exclusive(probabilities):
    return expit(ExclusiveProbability()(NoisyOr().evidence(np.array(probabilities))))[0]


def test_exclusive_probability_eq_24():
    assert exclusive([[0.9, 0.8], [0.8, 0.1]]) == pytest.approx([0.18, 0.72])
    assert exclusive([[0.9, 0.9], [0.7, 0.7], *[[0, 0.7]] * 3]) == pytest.approx([0.9 * 0.3, 0.9 * 0.3**4])


def test_probabilities_that_round_to_one_or_zero_stay_in_order():
    scores = ExclusiveProbability()(np.array([[2000.0, 1000, 3000, 3000], [0, 0, 800, 900]]))[0]
    assert list(scores) == sorted(set(scores), reverse=True)


def test_discounts_of_table_10():
    for discount, halfway in (
        (LinearDiscount(), 0.5),
        (LogarithmicDiscount(), math.log(51) / math.log(101)),
        (ExponentialDiscount(), 0.95**50),
    ):
        assert [discount(0, 100), discount(50, 100)] == pytest.approx([1, halfway])


def extracting(**terms_by_word):
    return [f"{word}/X {term}/NN" for word, terms in terms_by_word.items() for term in terms.split()]


def test_avglog_ignores_specificity_as_in_section_3_2_5(make_index):
    others = " ".join(f"n{number}" for number in range(50))
    sentences = extracting(p="a b c e", q="a b c e", r=f"a b c f {others}", s=f"a b c f {others}")
    index = make_index(sentences, Nouns(), AFTER_ONE_WORD)
    board = Scoreboard(index, Guidance(index.terms.find("abc")), RlogF())
    pool = TopPatterns()(board, 1)
    e, f = pool.candidates.searchsorted(index.terms.find("ef"))
    assert list(AvgLog()(board, pool)[[e, f]]) == [2, 2]
    assert NoisyOr()(board, pool)[e] > NoisyOr()(board, pool)[f]


def test_the_pool_grows_and_skips_exhausted_and_redundant_patterns(make_index):
    sentences = extracting(
        exhausted="a b c", best="a b c d", redundant="a b d", weak="a b e f", last="a b g h i"
    )
    index = make_index(sentences, Nouns(), AFTER_ONE_WORD)
    board = Scoreboard(index, Guidance(index.terms.find("abc")), RlogF())

    def pooled(rule, round_):
        return [index.patterns[pattern] for pattern in rule(board, round_).patterns]

    assert pooled(TopPatterns(2), 1) == ["best _", "redundant _"]
    assert pooled(TopPatterns(2, skip_redundant=True), 1) == ["best _", "weak _"]
    assert pooled(TopPatterns(2, skip_redundant=True), 2) == ["best _", "weak _", "last _"]
    assert pooled(TopPatterns(2, growth=0), 9) == ["best _", "redundant _"]


def test_ties_go_to_the_lower_id_however_far_one_reads():
    scores = np.random.default_rng(0).integers(0, 40, 3000) / 7
    assert list(best_first(np.arange(3000), scores)) == sorted(range(3000), key=lambda n: -scores[n])


def test_trucker_pizza_eq_30():
    weights = {"pizza": 0.8, "trucker": 0.1}
    assert phrase_score(["pizza", "trucker"], weights) == pytest.approx(0.8 + 0.1 * (1 - math.log10(2)))
    assert phrase_score(["trucker", "pizza"], weights) == pytest.approx(0.1 + 0.8 * (1 - math.log10(2)))


def test_phrases_rank_by_their_nouns_and_need_a_known_head_eq_29(make_index):
    phrases = ["trucker pizza", "pizza trucker", "pizza oven", "pizza", "trucker", "stir fry", "big pizza"]
    sentences = [" ".join(f"{word}/NN" for word in phrase.split()) for phrase in phrases]
    terms = make_index(sentences, NounPhrases(), AFTER_ONE_WORD).terms
    ranked = PhraseRanking(NounPhrases(), smoothing=1)(terms, ["pizza"], ["trucker", "stir fry"], ["Pizza"])
    assert [terms.texts[phrase] for phrase, _ in ranked] == [
        "trucker pizza",
        "pizza trucker",
        "big pizza",
        "trucker",
        "stir fry",
    ]


@pytest.mark.parametrize("threshold", [1, 2])
def test_bm25_equals_eq_11_summed_over_the_seeds(make_index, patterns_of, threshold):
    rng = random.Random(threshold)
    sentences = [f"w{rng.randrange(25)}/X n{rng.randrange(12)}/NN" for _ in range(120)]
    index = make_index(sentences, Nouns(), AFTER_ONE_WORD)
    seeds, k1, b = ["n0", "n1", "n2"], 1.6, 0.9
    full = patterns_of(index)
    vectors = {
        term: {f: n for f, n in own.items() if sum(f in full[seed] for seed in seeds) >= threshold}
        for term, own in full.items()
    }
    average = sum(own.total() for own in full.values()) / len(full)

    def qacw(term, seed):
        damping = k1 * ((1 - b) + b * full[term].total() / average)
        return sum(
            tf
            * (k1 + 1)
            / (damping + tf)
            * vectors[seed].get(f, 0)
            * math.log(12 / sum(f in v for v in full.values()))
            for f, tf in vectors[term].items()
        )

    def tf_idf(term):
        return (1 + math.log(full[term].total())) * math.log(121 / full[term].total())

    wanted = {term: sum(tf_idf(seed) * qacw(term, seed) for seed in seeds) for term in index.terms.texts}
    ranker, guidance = ContextVectors(k1, b, threshold, terms=5), Guidance(index.terms.find(seeds))
    assert ranker.similarities(index, guidance)[0] == pytest.approx(list(wanted.values()))
    ranked = [index.terms.texts[term] for term in ranker(index, {"A": guidance})["A"].terms]
    assert ranked == sorted(set(wanted) - set(seeds), key=lambda term: -wanted[term] * tf_idf(term))[:5]
