"""Describe each term by a vector and a few traits."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ... import tuning
from ...lexicon.mention_model import GRAM_BUCKETS, grams_of
from ...text import english
from ...text.classes import DESCRIPTIVE, UNITS
from ...text.dictionary import ADJECTIVE, NOUN, VERB, ending_of, lemma_of, shape_of
from ...text.grammar import grammar_of
from ...text.keys import KeyTable, unit_keys
from ...text.patterns import LEFT, LEFT_TWO, RIGHT, RIGHT_CONTENT, pattern_parts
from .counts import CorpusCounts

MOST_NODES = 6000  # of each unit
TRAITS = 5
_LIST_STEPS = 3  # how far along a list a term has influence
_JUDGEMENT_GAIN, _VECTOR_GAIN = 5 / 3, 2.0  # of those weights, in a language other than English
_COPULA_WEIGHT = 0.8  # against a grader's


@dataclass(frozen=True)
class Weights:
    """Of each part of a term's features, against a vector of length 1."""

    specificity: float
    properness: float
    judgement: float
    letters: float
    base_vectors: float

    def for_language(self, lang: str) -> Weights:
        """Return the weights for text in `lang`. Inflection thins the patterns, so the rest counts more."""
        if lang == "en":
            return self
        return replace(
            self, judgement=_JUDGEMENT_GAIN * self.judgement, base_vectors=_VECTOR_GAIN * self.base_vectors
        )


@dataclass
class Features:
    vectors: NDArray  # a row for each term
    traits: NDArray  # shape (terms, TRAITS)
    standalone: NDArray  # whether it can be an entry, rather than a fragment or a misreading
    is_name: NDArray
    grams: sparse.csr_array  # the letter runs of each one-word term
    nodes: list[NDArray]  # for each unit, the common words and names


def describe(corpus: CorpusCounts, weights: Weights) -> Features:
    terms = corpus.terms
    single = terms.words[:, 1] == 0
    names = KeyTable(corpus.spelling.phrase_keys([name.split(" ") for name in corpus.names]))
    is_name = ~single & (names.find(unit_keys(terms.keys, -terms.units)) >= 0)
    buckets = [grams_of(text) if one else [] for text, one in zip(terms.texts, single.tolist(), strict=True)]
    flat = np.fromiter((bucket for found in buckets for bucket in found), np.int32)
    bounds = np.cumsum([0, *map(len, buckets)], dtype=np.int32)
    grams = sparse.csr_array((np.ones(len(flat), np.float32), flat, bounds), (len(buckets), GRAM_BUCKETS))
    values = _values(corpus, weights, grams)
    standalone = _standalone(corpus, single, is_name)
    is_node = standalone & (single | is_name) & (terms.endings >= 2)
    nodes = [(is_node & (terms.units == unit)).nonzero()[0][:MOST_NODES] for unit in range(len(UNITS))]
    return Features(values[:, :-TRAITS].copy(), values[:, -TRAITS:].copy(), standalone, is_name, grams, nodes)


def _standalone(corpus: CorpusCounts, single: NDArray, is_name: NDArray) -> NDArray:
    terms = corpus.terms
    whole = (terms.wholes >= tuning.WHOLE_SHARE * terms.endings) & (
        terms.wholes >= min(2, terms.counts.min(initial=2))
    )
    noun = np.where(single | is_name, terms.endings >= tuning.HEAD_SHARE * terms.counts, whole)
    # A term that mostly follows the same word, or a phrase the same two, is the tail of something longer.
    opens = _marked(corpus, english.ARTICLES | english.POSSESSIVES | {".", ",", "and", "with", "of"})
    slots, first, _ = pattern_parts(corpus.patterns.keys)
    bound = corpus.counts[:, ((slots == LEFT) & ~opens[first]).nonzero()[0]]
    for before, spared in (
        (bound, False),
        (corpus.counts[:, (slots == LEFT_TWO).nonzero()[0]], single | is_name),
    ):
        if before.nnz and corpus.word_classes:
            noun &= spared | (before.max(axis=1).toarray().ravel() <= tuning.BOUND_SHARE * terms.counts + 1)
    # An adjective or verb that is a rare reading of its word is mostly a misreading.
    usual = terms.counts >= tuning.READING_SHARE * terms.counts[corpus.word_rows[terms.words[:, 0]]]
    other = np.where(single, usual, is_name | (terms.counts >= 3))
    standalone = np.where(terms.units == NOUN, noun, other) & (terms.counts > 0)
    if corpus.language != "en":  # a base's tokenizer leaves punctuation on some words: "bien.-"
        standalone &= [text[0].isalnum() and text[-1].isalnum() for text in terms.texts]
    return standalone


def _values(corpus: CorpusCounts, weights: Weights, grams: sparse.csr_array) -> NDArray:
    """A rare word leans on words spelt like it, an inflection on its lemma, and a phrase on its head."""
    terms = corpus.terms
    counts = terms.counts.astype(np.float32)[:, None]
    lengths = (terms.words > 0).sum(axis=1)
    head_first = bool(grammar_of(corpus.language).complements) & (terms.units == NOUN)
    head_words = terms.words[np.arange(len(lengths)), np.where(head_first, 0, lengths - 1)]
    own = corpus.space.project(corpus.counts)
    trust = counts / (counts + tuning.WORD_EVIDENCE)
    vectors = own * trust
    for unit in range(len(UNITS)):
        rows = ((lengths == 1) & (terms.units == unit)).nonzero()[0]
        alike = _spelt_alike(grams[rows], vectors[rows], trust[rows])
        vectors[rows] += weights.letters * (1 - trust[rows]) * alike
        if unit != NOUN and corpus.word_classes and len(rows):
            words = [corpus.words[word] for word in head_words[rows]]
            _, family = np.unique([lemma_of(word, unit) or word for word in words], return_inverse=True)
            pool = sparse.csr_array((np.sqrt(counts[rows, 0]), (family, np.arange(len(rows)))))
            shared = (pool @ vectors[rows]) / (pool.sum(axis=1)[:, None] + 1e-9)
            vectors[rows] += tuning.LEMMA_SHARE * (shared[family] - vectors[rows])
    vectors /= np.sqrt(np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)

    rest = [_traits(corpus, weights, head_words)]
    if corpus.word_vectors is not None:
        # They mix topic with meaning, which helps to place a noun and misleads for an opinion.
        rest.insert(
            0, weights.base_vectors * corpus.word_vectors[head_words] * (terms.units == NOUN)[:, None]
        )
    own, values = np.hstack([own, *rest]), np.hstack([vectors, *rest])
    head_rows = terms.table.find(unit_keys(corpus.stem_keys[head_words], terms.units))
    is_block = terms.heads == np.arange(len(lengths))
    for which, heads, most in ((is_block, head_rows, 1), (~is_block, terms.heads, tuning.PHRASE_SHARE)):
        rows = (which & (lengths > 1) & (heads >= 0)).nonzero()[0]
        share = most * counts[rows] / (counts[rows] + tuning.PHRASE_EVIDENCE)
        values[rows] = share * own[rows] + (1 - share) * values[heads[rows]]
    values[:, :-TRAITS] = _with_list_neighbours(values[:, :-TRAITS], counts, corpus.conjuncts)
    return values


def _with_list_neighbours(vectors: NDArray, counts: NDArray, conjuncts: sparse.csr_array) -> NDArray:
    """Draw each rare term towards the terms beside it in lists, which are mostly of its kind."""
    links = conjuncts.astype(np.float32)
    links.resize((len(vectors), len(vectors)))  # the user's terms may have added rows
    rarity = tuning.LIST_EVIDENCE / (counts + tuning.LIST_EVIDENCE)
    pull, drawn = tuning.LIST_WEIGHT * rarity**2 / (links.sum(axis=1)[:, None] + 1), vectors
    for _ in range(_LIST_STEPS):
        drawn = vectors + pull * (links @ drawn)
    return drawn / np.maximum(np.linalg.norm(drawn, axis=1, keepdims=True), 1)


def _spelt_alike(grams: sparse.csr_array, vectors: NDArray, trust: NDArray) -> NDArray:
    """The mean vector of the other words that share letter runs with each word. A rare run counts more."""
    grams = grams[:, (np.bincount(grams.indices, minlength=GRAM_BUCKETS) > 1).nonzero()[0]]
    mass = grams.T @ trust
    weighted = (grams * (1 / (mass.T + 1))).tocsr()
    itself = weighted.sum(axis=1)[:, None]
    return (weighted @ (grams.T @ vectors) - itself * vectors) / (weighted @ mass - itself * trust + 0.3)


def _marked(corpus: CorpusCounts, words: frozenset[str]) -> NDArray:
    return np.array([word in words for word in corpus.patterns.words])


def _copulas_and_graders(corpus: CorpusCounts) -> tuple[NDArray, NDArray]:
    if corpus.language == "en":
        return _marked(corpus, english.COPULAS), _marked(corpus, english.GRADERS)
    grammar = grammar_of(corpus.language)
    return _marked(corpus, grammar.copulas), _marked(corpus, grammar.graders | grammar.excess)


def _traits(corpus: CorpusCounts, weights: Weights, head_words: NDArray) -> NDArray:
    """How particular to the domain a term is, how often it is judged or graded, and how like a name."""
    terms, model = corpus.terms, corpus.word_classes
    traits = np.zeros((len(head_words), TRAITS), np.float32)
    by_unit = np.array([1, 0, tuning.VERB_SPECIFICITY], np.float32)[terms.units]
    traits[:, 0] = weights.specificity * by_unit * corpus.specificity[head_words].clip(-2, 4)
    traits[:, -1] = weights.properness * (terms.units == NOUN) * corpus.properness[head_words]

    words = corpus.patterns.words
    if model:
        rows = [model.row(word) for word in words]
        describes = model.classes[rows, model.scores[0, rows].argmax(axis=1)] == DESCRIPTIVE
    else:
        describes = np.isin(words, [terms.texts[row] for row in (terms.units == ADJECTIVE).nonzero()[0]])
    copula, grader = _copulas_and_graders(corpus)
    slots, first, _ = pattern_parts(corpus.patterns.keys)
    signs = [(LEFT, describes), (RIGHT_CONTENT, describes), (RIGHT, copula), (LEFT, grader), (LEFT, copula)]
    hits = corpus.counts @ np.stack([(slots == slot) & kind[first] for slot, kind in signs], 1).astype(
        np.float32
    )
    if model:  # "better" is graded by its form
        graded = [r for r in (terms.units == ADJECTIVE).nonzero()[0] if _is_comparative(terms.texts[r])]
        hits[graded, 3:] = np.maximum(hits[graded, 3:], 0.2 * terms.counts[graded, None])
    for unit, columns in ((NOUN, [0, 1, 2]), (ADJECTIVE, [3, 4]), (VERB, [3])):
        scale = (1, *tuning.GRADING_WEIGHTS)[unit]
        rows = (terms.units == unit).nonzero()[0]
        ratios = _log_rate_ratios(hits[rows][:, columns], terms.counts[rows]).clip(-2.5, 2.5)
        traits[rows, 1 : 1 + len(columns)] = scale * weights.judgement * ratios
    return traits


def _is_comparative(word: str) -> bool:
    return word.endswith(("er", "st", "se")) and ending_of(shape_of(word)) == "comparative"


def _log_rate_ratios(hits: NDArray, counts: NDArray) -> NDArray:
    """Each row's hits per mention against the usual rate, drawn towards it where mentions are few."""
    usual = (hits.sum(axis=0) + 1) / (counts.sum() + 1)
    return np.log(
        (hits / usual + tuning.PHRASE_EVIDENCE) / (counts[:, None] + tuning.PHRASE_EVIDENCE)
    ).astype(np.float32)


def _is_graded(corpus: CorpusCounts, rows: NDArray) -> NDArray:
    """Whether each term is an adjective that often follows "very" or "was". Not for English."""
    terms, (copula, grader) = corpus.terms, _copulas_and_graders(corpus)
    slots, first, _ = pattern_parts(corpus.patterns.keys)
    graded = corpus.counts[rows] @ ((slots == LEFT) * (grader + _COPULA_WEIGHT * copula)[first])
    function_words = grammar_of(corpus.language).words
    is_open = np.array([terms.texts[row] not in function_words for row in rows.tolist()], bool)
    is_adjective = (terms.units[rows] == ADJECTIVE) & is_open & (corpus.language != "en")
    return is_adjective & (graded > tuning.GRADED_SHARE * terms.counts[rows])


def is_descriptive(corpus: CorpusCounts, rows: NDArray) -> NDArray:
    """Whether each of these terms is an adjective that can be graded, as opinions can."""
    if (model := corpus.word_classes) is None:
        return _is_graded(corpus, rows)
    words, places = np.unique(corpus.terms.words[rows, 0], return_inverse=True)
    word_rows = np.array([model.row(corpus.words[word]) for word in words], np.int64)[places]
    return (model.classes[word_rows, ADJECTIVE] == DESCRIPTIVE) & (corpus.terms.units[rows] == ADJECTIVE)
