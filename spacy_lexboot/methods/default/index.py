"""All that the default method learns before it sees the seeds."""

from bisect import bisect
from dataclasses import dataclass, replace
from itertools import islice
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError, logger
from ...lexicon.mention_model import Leanings
from ...opinions.evidence import Sentiment, count_sentiment
from ...opinions.survey import Expressions, survey_opinions
from ...text.capitals import capital_shares, find_abbreviations, find_proper_names
from ...text.classes import learn_word_classes
from ...text.corpus import Corpus
from ...text.dictionary import is_unlisted, shape_of
from ...text.lemmas import english_spelling, spelling_from_lemmas
from ...text.mentions import Mentions
from ...text.names import find_names
from ...text.passages import CorpusText, Passage, Vocabulary, read_passages
from ...text.patterns import LEFT, LEFT_CONTENT, RIGHT, RIGHT_CONTENT, pattern_parts
from ...text.reader import Reader
from ...text.terms import TermTable
from .counts import (
    CorpusCounts,
    PatternTable,
    choose_patterns,
    collect_terms,
    count_conjuncts,
    count_patterns,
    patterns_of,
)
from .features import Features, Weights, describe
from .frequencies import general_use
from .vectors import base_vectors, learn_space

_SIZES = (2e4, 2e6, 1e7, 1e8)  # words; past each, a term needs one more mention
_MOST_EXAMPLES = 200_000
_MOST_FOREIGN = 0.8  # of the reviews; past that, the rest are mostly those too short to tell


@dataclass(frozen=True)
class IndexSettings:
    tags: bool
    names: bool
    dimensions: int
    weights: Weights


@dataclass
class MentionSample:
    """A sample of mentions."""

    rows: NDArray  # each one's term
    columns: NDArray  # each one's pattern in each slot, or -1


@dataclass
class Index(CorpusCounts):
    """It is cached, so its fields hold only dataclasses, arrays, sparse arrays and what JSON can."""

    features: Features
    abbreviations: dict[str, str]  # each with its long form
    examples: MentionSample
    sentiment: Sentiment
    leanings: Leanings | None
    expressions: Expressions | None
    foreign: int  # the reviews that were left out for being in another language


def prepare(corpus: Corpus, tags: bool) -> CorpusText:
    if tags and "POS" not in corpus.columns:
        raise LexbootError(
            f"Learning from this text (language '{corpus.lang}') needs parts of speech, and it has none. "
            "Give a trained pipeline of that language as `base=...`, or add the components to it."
        )
    text = read_passages(corpus, tags=tags, drop_foreign=True)
    is_other = text.foreign > _MOST_FOREIGN * (text.foreign + text.documents)
    if is_other and corpus.lang != "en":
        raise LexbootError(
            f"The text is not in the base pipeline's language ('{corpus.lang}'). Give a trained pipeline of "
            "the text's language as `base=...`."
        )
    if is_other or (not tags and not _is_english(text.vocabulary)):
        raise LexbootError(
            "The text does not read as English. For another language, give a trained pipeline of that "
            'language, whose parts of speech will serve: `base="de_core_news_sm"`, for example.'
        )
    return text


def _is_english(vocabulary: Vocabulary) -> bool:
    """Whether most of the commonest words are English, as they are in lists and terse notes too."""
    commonest = list(islice((word for word in vocabulary.words if len(word) > 1 and word.isalpha()), 100))
    known = [word for word in commonest if not is_unlisted(shape_of(word))]
    return vocabulary.counts.sum() < 100 or len(known) >= 0.6 * len(commonest)


def fit_reader(
    corpus: Corpus, text: CorpusText, settings: IndexSettings
) -> tuple[Reader, CorpusText, Passage]:
    """Learn a corpus's plurals, word classes and names, which decide what its candidate terms are.

    Returns:
        The reader; and `text` and a sample of it, with their words' classes.
    """
    vocabulary, sample = text.vocabulary, text.sample()
    spelling = english_spelling(vocabulary) if corpus.lang == "en" else spelling_from_lemmas(corpus)
    reader = Reader(vocabulary, spelling, None if settings.tags else learn_word_classes(vocabulary, sample))
    text = replace(text, passages=text.workers.keep(_classified, text.passages, reader))
    sample = text.sample()
    if settings.names:
        proper = find_proper_names(reader, sample) if corpus.lang == "en" else []
        reader.set_names(find_names(text, reader, proper, corpus.lang))
    return reader, text, sample


def _classified(passage: Passage, reader: Reader) -> Passage:
    return reader.classified(passage)


def build_index(corpus: Corpus, text: CorpusText, settings: IndexSettings) -> Index:
    """Count and describe a corpus's terms. `text` is what `prepare` made of the corpus."""
    reader, text, sample = fit_reader(corpus, text, settings)
    with text.workers.meanwhile(survey_opinions, text, reader, sample, corpus.lang) as surveyed:
        mentions = reader.mentions(sample)
        counted = _count(corpus, text, reader, sample, mentions, settings)
        leanings, expressions = surveyed()
    with text.workers.meanwhile(count_sentiment, text, reader, counted.terms, corpus.lang) as sentiment:
        return Index(
            **vars(counted),
            features=describe(counted, settings.weights),
            abbreviations=find_abbreviations(reader, sample),
            examples=_examples(text.vocabulary, mentions, counted.terms, counted.patterns),
            leanings=leanings,
            expressions=expressions,
            sentiment=sentiment(),
            foreign=text.foreign,
        )


def _count(
    corpus: Corpus,
    text: CorpusText,
    reader: Reader,
    sample: Passage,
    mentions: Mentions,
    settings: IndexSettings,
) -> CorpusCounts:
    """Count the terms and patterns. `mentions` are those of the `sample`."""
    vocabulary = text.vocabulary
    terms = collect_terms(text, reader, fewest=1 + bisect(_SIZES, vocabulary.counts.sum()))
    patterns = choose_patterns(vocabulary, mentions)
    counts = count_patterns(text, reader, terms, patterns)
    logger.info("Comparing terms")
    unit_rows = terms.unit_rows(reader.codes[0]).T
    word_rows = np.where(unit_rows < 0, len(terms.keys), unit_rows).min(axis=0)
    specificity, properness = general_use(vocabulary, corpus.lang)
    if corpus.lang == "en":
        properness = np.maximum(properness, capital_shares(vocabulary, sample))
    # Patterns of two words mostly show grammar, and blur the fine differences of meaning.
    slots = pattern_parts(patterns.keys)[0]
    one_word = np.isin(slots, (LEFT, RIGHT, LEFT_CONTENT, RIGHT_CONTENT)).nonzero()[0]
    # A small corpus fills fewer dimensions with anything but noise.
    dimensions = min(settings.dimensions, isqrt(2 * len(terms) + 1))
    return CorpusCounts(
        language=corpus.lang,
        documents=text.documents,
        words=vocabulary.words,
        word_counts=vocabulary.counts,
        stem_keys=reader.codes[0],
        specificity=specificity,
        properness=properness,
        word_vectors=base_vectors(corpus.vocab, vocabulary.written)
        if settings.weights.base_vectors
        else None,
        word_classes=reader.word_classes,
        names=reader.names,
        terms=terms,
        word_rows=np.where(word_rows < len(terms.keys), word_rows, -1),
        patterns=patterns,
        counts=counts,
        conjuncts=count_conjuncts(mentions, vocabulary, terms),
        space=learn_space(counts, one_word, dimensions, text.workers.count),
    )


def _examples(
    vocabulary: Vocabulary, mentions: Mentions, terms: TermTable, patterns: PatternTable
) -> MentionSample:
    rows = terms.table.find(mentions.keys())
    usable = ((rows >= 0) & mentions.first & mentions.last).nonzero()[0]
    usable = usable[:: 1 + len(usable) // _MOST_EXAMPLES]
    numbers = patterns.numbers(vocabulary)
    found = patterns_of(mentions.words, numbers, mentions.starts[usable], mentions.ends[usable])
    return MentionSample(rows[usable], patterns.table.find(found).astype(np.int32))
