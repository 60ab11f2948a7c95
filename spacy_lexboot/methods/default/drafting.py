"""Seeds for a user who has none: the corpus's plainest opinions, and the nouns that they are about."""

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ...errors import LexbootError
from ...lexicon.seeds import BROAD, LabelSeeds, Seeds
from ...opinions.general import SURE, prior_of
from ...opinions.plain_words import liking_verbs
from ...text.corpus import Corpus
from ...text.dictionary import ADJECTIVE, NOUN, VERB
from ...text.patterns import LEFT, RIGHT_CONTENT, pattern_parts
from ...text.spelling import plain_word
from .cache import cached_index
from .index import Index
from .method import DefaultMethod
from .seeding import unit_rows

ASPECT, SUBJECTIVE = "ASPECT", "SUBJECTIVE"
_ASPECTS, _EACH_POLARITY = 15, 5  # seeds


def choose_seeds(corpus: Corpus, method: object = None) -> Seeds:
    """Choose seeds for the labels ASPECT and SUBJECTIVE from a corpus alone.

    Args:
        corpus: The reviews.
        method: The method that will learn from the seeds. The default method's index then serves both.
    """
    settings = (method if isinstance(method, DefaultMethod) else DefaultMethod()).index_settings(corpus)
    with threadpool_limits(1):
        index = cached_index(corpus, settings)
    positive, negative = _plain_opinions(index)
    aspects = _most_judged(index)
    if not (aspects and (positive or negative)):
        raise LexbootError(
            "These texts hold too few opinions to choose seeds from. Give more reviews, or `seeds=...`."
        )
    return {
        ASPECT: LabelSeeds(aspects, breadth=BROAD),
        SUBJECTIVE: LabelSeeds((*positive, *negative), positive, negative, breadth=BROAD),
    }


def _priors(index: Index, words: list[str]) -> NDArray:
    """Each word's polarity in general use, where it is an adjective of this corpus and that is sure."""
    rows = unit_rows(index, words)[:, ADJECTIVE]
    is_adjective = (rows >= 0) & index.features.standalone[rows]
    is_adjective &= rows == index.word_rows[index.terms.words[rows, 0]]
    priors = np.zeros(len(words))
    for at in is_adjective.nonzero()[0].tolist():
        priors[at] = prior_of(plain_word(words[at]), index.language, index.spelling)
    return priors * (np.abs(priors) >= SURE)


def _plain_opinions(index: Index) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The commonest adjectives of praise and of blame, and the commonest verb of liking."""
    texts = [index.terms.texts[row] for row in index.features.nodes[ADJECTIVE].tolist()]
    priors = _priors(index, texts)
    positive, negative = (
        [texts[at] for at in (sign * priors > 0).nonzero()[0][:_EACH_POLARITY]] for sign in (1, -1)
    )
    verbs = [
        verb for verb in liking_verbs(index.language) if prior_of(verb, index.language, index.spelling) > SURE
    ]
    rows = [row for row in unit_rows(index, verbs)[:, VERB].tolist() if row >= 0]
    return (*positive, *(index.terms.texts[row] for row in sorted(rows)[:1])), tuple(negative)


def _most_judged(index: Index) -> tuple[str, ...]:
    """The nouns that stand beside an opinion often and in many of their mentions, if rare in other text."""
    rows, is_opinion = index.features.nodes[NOUN], _priors(index, index.patterns.words) != 0
    slots, first, _ = pattern_parts(index.patterns.keys)
    judged = index.counts[rows] @ (np.isin(slots, (LEFT, RIGHT_CONTENT)) & is_opinion[first]).astype(float)
    words = index.terms.words[rows]
    specificity = np.where(words > 0, index.specificity[words], -np.inf).max(axis=1)
    scores = judged**2 / index.terms.counts[rows] * (1 + specificity.clip(0, 3))
    best = np.argsort(-scores, kind="stable")[:_ASPECTS]
    return tuple(index.terms.texts[row] for row in rows[best[judged[best] > 0]].tolist())
