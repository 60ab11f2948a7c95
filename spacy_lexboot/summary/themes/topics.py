"""The things that a sample of reviews speaks of, each with its inflections, its counts and a vector."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count

import numpy as np
import snowballstemmer
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd
from spacy.util import get_lang_class

from ... import tuning
from ...lexicon.lexicon import Lexicon
from ...opinions.language import language_of
from ...text.arrays import unit_length
from ...text.counts import count_cells
from ...text.english import FUNCTION_WORDS
from ...text.foreign import stop_words
from ...text.grammar import grammar_of
from ...text.shards import Shard
from ...text.spelling import LINE_BREAK, shown
from ..remarks import Remarks
from .general import DEMONSTRATIVES

_MOST_PHRASES = 100
_FEWEST_JUDGED = 8  # opinions on a phrase, for it to be a topic apart from its head
_CONTEXTS = 2000  # the commonest topics, by which another's sentences are described
_DIMENSIONS = 100
_SMOOTHING = 0.75  # the power of a context's count (Levy, Goldberg and Dagan 2015)


def stemmer(lang: str) -> Callable[[str], str]:
    """Return a function that gives "cancelled" and "cancellation" one stem, in the language `lang`."""
    name = get_lang_class(lang).__name__.lower()
    return cache(snowballstemmer.stemmer(name).stemWord) if name in snowballstemmer.algorithms() else str


class Topics:
    """The topics of a sample. Each is a family of words with one stem, or a phrase that is often judged.

    Args:
        texts: The sample's reviews.
        remarks: What the tagger found in them.
        lexicon: The tagger's lexicon.

    Attributes:
        lang: The code of the reviews' language.
        tokens: The number of tokens in the sample.
        forms: For each topic, the counts of its spellings.
        term_topics: The topic of each of the remarks' terms, or -1. A rare phrase has its head's.
        in_sentences: Which sentences hold which topics, shape (sentences, topics).
        in_reviews: Which reviews do, shape (reviews, topics).
        after_this: The share of each topic's spans that follow a word such as "this".
    """

    def __init__(self, texts: Sequence[str], remarks: Remarks, lexicon: Lexicon) -> None:
        self.lang, shard = language_of(lexicon), Shard.from_texts(texts)
        self.tokens = len(shard.tokens)
        self._stem = stemmer(self.lang)
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self.forms: dict[int, Counter[str]] = defaultdict(Counter)
        skipped = FUNCTION_WORDS if self.lang == "en" else stop_words(self.lang)
        words = list(map(shown, shard.strings))
        word_topics = np.full(len(words), -1)
        for place, mentions in enumerate(np.bincount(shard.tokens, minlength=len(words)).tolist()):
            if len(word := words[place]) > 1 and word.isalpha() and word not in skipped:
                word_topics[place] = topic = self._numbers[self._stem(word)]
                self.forms[topic][word] += mentions
        first_phrase = len(self._numbers)
        self.term_topics = self._term_topics(remarks, lexicon)
        self._numbers = dict(self._numbers)

        reviews = np.arange(len(texts)).repeat(shard.lengths)
        stops = np.array([word == LINE_BREAK or not word.strip(".!?") for word in words], bool)[shard.tokens]
        sentences = stops.cumsum() + reviews
        starts = _first_tokens(shard, texts, remarks)
        topics, span_topics = word_topics[shard.tokens], self.term_topics[remarks.span_terms]
        phrases = (span_topics >= first_phrase).nonzero()[0]
        places, topics = (
            np.append(np.arange(len(topics)), starts[phrases]),
            np.append(topics, span_topics[phrases]),
        )
        self.in_sentences, self.in_reviews = (
            count_cells(rows[places], topics, (rows.max(initial=0) + 1, len(self))).sign()
            for rows in (sentences, reviews)
        )
        self.in_reviews.resize(len(texts), len(self))
        points = np.isin(words, DEMONSTRATIVES.get(self.lang, "").split())[shard.tokens[starts - 1]]
        self.after_this = self.totals(span_topics, points) / (self.totals(span_topics) + tuning.THIS_EVIDENCE)

    def __len__(self) -> int:
        return len(self._numbers)

    def find(self, term: str) -> int:
        """Return the topic that is the word or phrase `term`, or -1."""
        return self._numbers.get(term if " " in term else self._stem(term), -1)

    def totals(self, topics: NDArray, weights: NDArray | None = None) -> NDArray:
        """Count some `topics`, or sum their `weights`, for each topic. A topic of -1 is skipped."""
        return np.bincount(topics + 1, weights, len(self) + 1)[1:].astype(float)

    def vectors(self, wanted: NDArray) -> NDArray:
        """Give the `wanted` topics unit vectors, which are alike where their sentences are (PPMI and SVD)."""
        contexts = np.argsort(-self.in_sentences.sum(axis=0), kind="stable")[:_CONTEXTS]
        rows = np.concatenate([wanted, np.setdiff1d(contexts, wanted)])
        counts = (self.in_sentences[:, rows].T @ self.in_sentences[:, contexts]).toarray().astype(np.float32)
        counts[rows[:, None] == contexts] = 0
        for row, topic in enumerate(wanted.tolist()):  # a phrase is always beside its own words
            counts[row, np.isin(contexts, list(map(self.find, next(iter(self.forms[topic])).split())))] = 0
        usual = counts.sum(axis=0) ** _SMOOTHING
        expected = counts.sum(axis=1, keepdims=True) * usual / max(usual.sum(), 1)
        ppmi = np.log((counts + 1) / (expected + 1)).clip(0)
        left, values, _ = randomized_svd(
            ppmi - ppmi.mean(axis=0), min(_DIMENSIONS, *ppmi.shape), random_state=0
        )
        vectors = unit_length(left * np.sqrt(values))[: len(wanted)]
        return unit_length(vectors - vectors.mean(axis=0))

    def _term_topics(self, remarks: Remarks, lexicon: Lexicon) -> NDArray:
        judged = np.bincount(remarks.span_terms[remarks.judgements.spans], minlength=len(remarks.terms))
        head_first, topics = bool(grammar_of(self.lang).complements), np.full(len(judged), -1)
        room = _MOST_PHRASES
        for number in np.argsort(-judged, kind="stable").tolist():
            label, term = remarks.terms[number]
            is_opinion, words = label in lexicon.opinion_labels, term.split()
            if room and len(words) > 1 and not is_opinion and judged[number] >= _FEWEST_JUDGED:
                topics[number], room = self._numbers[term], room - 1
                self.forms[topics.item(number)][term] += judged.item(number)
            elif known := [topic for topic in map(self.find, words) if topic >= 0]:
                topics[number] = known[0 if is_opinion or head_first else -1]
        return topics


def _first_tokens(shard: Shard, texts: Sequence[str], remarks: Remarks) -> NDArray:
    """The place in `shard` of each span's first token."""
    ends = (np.array(list(map(len, shard.strings)), np.int64)[shard.tokens] + shard.spaces).cumsum()
    starts = np.concatenate([np.zeros(0, int), *(places[:, 0] for places in remarks.places)])
    return ends.searchsorted(np.cumsum([0, *map(len, texts)])[remarks.span_reviews] + starts, "right")
