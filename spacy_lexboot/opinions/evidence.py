"""What a corpus says of its terms' polarity, whatever the seeds: ratings, and words joined by and or but."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.arrays import inner_words, longest_first
from ..text.classes import CLOSED, UNIT_OF_CLASS
from ..text.dictionary import ADJECTIVE, ADVERB, NOUN, VERB
from ..text.grammar import grammar_of
from ..text.mentions import LONGEST_PHRASE
from ..text.passages import CorpusText, Passage
from ..text.phrases import PhraseTable
from ..text.reader import Reader
from ..text.tally import group
from ..text.terms import TermTable
from .leanings import standard_ranks
from .negation import Cue, cues_for, find_negators
from .scalars import scalars_of

FEWEST_PAIRS = 5  # rated reviews that have an adjective with a noun, unless the adjective is a scalar one
PLAIN_RATING = 0.3  # the mean rating beside a plainly positive word; blame lies twice as far from the average
_ENGLISH_EXCESS = frozenset(["too", "overly"])
_SKIPPED = (Cue.TRANSPARENT, Cue.NEGATOR, Cue.PSEUDO)  # between the words of a pair, as adverbs are
_JOINING = (Cue.ADDITIVE, Cue.ALTERNATIVE, Cue.CONTRASTIVE)


@dataclass
class Sentiment:
    """Numbers are terms' rows. A rating counts by its rank, scaled to a mean of 0 and a variance of 1."""

    ratings: NDArray  # for each term: its rated mentions and their ratings' sum, then both where negated
    joined: NDArray  # rows of two adjectives, and how often they are joined as alike and as opposed
    described: (
        NDArray  # rows of an adjective, a noun, the rated reviews that pair them, and those with a copula
    )
    described_ratings: NDArray  # the mean rating for each of those two counts


class _Tables(NamedTuple):
    cues: NDArray  # by form
    excess: NDArray  # by form: whether it means "too"
    head_first: bool  # whether an adjective may follow its noun
    word_rows: NDArray  # by word and class
    compounds: PhraseTable  # the adjectives and verbs that are matched as phrases
    compound_rows: NDArray
    units: NDArray  # by term
    scale: NDArray  # the distinct ratings
    values: NDArray  # what each counts for, and then 0 for no rating


def count_sentiment(
    text: CorpusText, reader: Reader, terms: TermTable, lang: str, added: int = 0
) -> Sentiment:
    """Count a corpus's evidence on polarity: ratings, conjoined adjectives and adjective-noun pairs.

    Args:
        text: The corpus.
        reader: Gives its words their classes.
        terms: The corpus's terms.
        lang: The corpus's language.
        added: How many of the last terms the chunker missed. These are matched whatever their words' classes.
    """
    word_rows = terms.unit_rows(reader.codes[0]).T
    is_matched = (terms.words[:, 1] > 0) | (np.arange(len(terms)) >= len(terms) - added)
    compounds = ((terms.units != NOUN) & is_matched & (terms.counts > 0)).nonzero()[0]
    phrases = [
        [text.vocabulary.words[word] for word in row if word] for row in terms.words[compounds].tolist()
    ]
    forms, grammar = text.vocabulary.forms, grammar_of(lang)
    excess = _ENGLISH_EXCESS if lang == "en" else grammar.excess
    tables = _Tables(
        np.fromiter(map(cues_for(lang).of_form, forms), np.uint8),
        np.array([form in excess for form in forms]),
        bool(grammar.complements),
        np.where(UNIT_OF_CLASS < 0, -1, word_rows[UNIT_OF_CLASS].T).astype(np.int32, order="C"),
        PhraseTable(reader.spelling, phrases),
        compounds,
        terms.units,
        *_ranks(text),
    )
    ratings, joined, described = np.zeros((len(terms.keys), 4)), [], []
    for more, joins, pairs in text.workers.map(_count, text.passages, reader, tables):
        ratings += more
        joined.append(joins)
        described.append(pairs)
    size = max(len(terms.keys), 1)
    join_keys, join_counts, _ = group(*map(np.concatenate, zip(*joined, strict=True)))
    pair_keys, sums, _ = group(*map(np.concatenate, zip(*described, strict=True)))
    scalars = terms.unit_rows(terms.spelling.keys(scalars_of(lang)))[:, ADJECTIVE]
    kept = (sums[:, 0] >= FEWEST_PAIRS) | np.isin(pair_keys // size, scalars)
    pair_keys, sums = pair_keys[kept], sums[kept]
    return Sentiment(
        ratings.astype(np.float32),
        np.column_stack([*divmod(join_keys, size), join_counts]).astype(np.int32),
        np.column_stack([*divmod(pair_keys, size), sums[:, :2]]).astype(np.int32),
        (sums[:, 2:] / np.maximum(sums[:, :2], 1)).astype(np.float32),
    )


def _ranks(text: CorpusText) -> tuple[NDArray, NDArray]:
    """The distinct ratings; and what each counts for, and then 0 for no rating."""
    ratings, sizes = map(np.concatenate, zip(*text.workers.map(_ratings, text.passages), strict=True))
    rated = np.isfinite(ratings)
    scale, words, _ = group(ratings[rated], sizes[rated])
    if len(scale) < 2:
        return scale[:0], np.zeros(1)
    return scale, np.pad(standard_ranks(words), (0, 1))


def _ratings(passage: Passage) -> tuple[NDArray, NDArray]:
    return passage.ratings, np.diff(passage.starts)


def _count(
    passage: Passage, reader: Reader, tables: _Tables
) -> tuple[NDArray, tuple[NDArray, NDArray], tuple[NDArray, NDArray]]:
    cues, classes, rows = _read(passage, reader, tables)
    places = (rows >= 0).nonzero()[0]
    rows, denied = rows[places], find_negators(cues, classes, places) >= 0
    documents = np.arange(len(passage.ratings)).repeat(np.diff(places.searchsorted(passage.starts)))
    rated = np.isfinite(passage.ratings) & (len(tables.scale) > 0)
    values = tables.values[np.where(rated, tables.scale.searchsorted(passage.ratings), -1)]
    size, cells = len(tables.units), 2 * rows + denied
    sums = [np.bincount(cells, weights[documents], 2 * size) for weights in (rated * 1.0, values)]

    # Pairs are found with the adverbs and articles left out.
    kept = (~np.isin(cues, _SKIPPED) & ((classes != ADVERB) | (cues != Cue.NONE))).nonzero()[0]
    mentions = np.full(len(cues), -1, np.int32)
    mentions[places] = np.arange(len(places))
    plain = rated[documents] & ~denied & ~tables.excess[passage.forms[places - 1]]
    cues, mentions = cues[kept], mentions[kept]
    units = np.where(cues == Cue.NONE, UNIT_OF_CLASS[classes[kept]], -1)
    adjectives = ((units == ADJECTIVE) & (mentions >= 0)).nonzero()[0]

    own = mentions[adjectives]
    joined = _joined(cues, adjectives, rows[own].astype(np.int64), denied[own], size)
    adjectives = adjectives[plain[own]]
    nouns = _described(cues, units == NOUN, adjectives, tables.head_first)
    wanted = (nouns >= 0) & (mentions[nouns] >= 0)
    adjectives, nouns = mentions[adjectives[wanted]], mentions[nouns[wanted]]
    keys, owners = rows[adjectives].astype(np.int64) * size + rows[nouns], documents[adjectives]
    once = np.unique(keys * len(rated) + owners, return_index=True)[1]  # a review is one witness
    stated = nouns < adjectives
    counts = np.stack([np.ones(len(keys)), stated, values[owners], values[owners] * stated], axis=1)
    return np.stack(sums, axis=1).reshape(size, 4), joined, group(keys[once], counts[once])[:2]


def _read(passage: Passage, reader: Reader, tables: _Tables) -> tuple[NDArray, NDArray, NDArray]:
    """Each word's cue, class and term or -1. A compound stands as its last word, the others as adverbs."""
    words = reader.words(passage)
    cues, classes = tables.cues.take(passage.forms), words.classes.copy()
    rows = tables.word_rows.take(words.ids.astype(np.int64) * (CLOSED + 1) + classes)
    starts, ends, found = reader.find(words, tables.compounds)
    chosen = longest_first(starts, ends)
    starts, ends, found = starts[chosen], ends[chosen], tables.compound_rows[found[chosen]]
    leading = inner_words(starts, ends) - 1
    rows[leading], cues[leading], classes[leading] = -1, Cue.NONE, ADVERB
    rows[ends - 1], cues[ends - 1] = found, Cue.NONE
    classes[ends - 1] = np.where(tables.units[found] == ADJECTIVE, ADJECTIVE, VERB)
    return cues, classes, rows


def _joined(
    cues: NDArray, places: NDArray, rows: NDArray, denied: NDArray, size: int
) -> tuple[NDArray, NDArray]:
    """Adjectives joined by "and" agree, and by "but" differ (Hatzivassiloglou and McKeown 1997)."""
    gaps, links = np.diff(places), cues[places[1:] - 1]
    beside = (gaps == 2) | ((gaps == 3) & (cues[places[:-1] + 1] == Cue.ADDITIVE))
    contrasted = links == Cue.CONTRASTIVE
    # "Not new and clean" denies both words, or only the first.
    left = (beside & np.isin(links, _JOINING) & ~(denied[:-1] & ~contrasted)).nonzero()[0]
    opposed = contrasted[left] ^ denied[left] ^ denied[left + 1]
    return rows[left] * size + rows[left + 1], np.stack([~opposed, opposed], axis=1).astype(np.int32)


def _described(cues: NDArray, is_noun: NDArray, adjectives: NDArray, head_first: bool) -> NDArray:
    """Where each adjective's noun is, or -1: "a long train ride", "the ride was long", "un viaje largo"."""
    nouns = np.where((cues[adjectives - 1] == Cue.COPULA) & is_noun[adjectives - 2], adjectives - 2, -1)
    if head_first:
        nouns = np.where(is_noun[adjectives - 1], adjectives - 1, nouns)
        return np.where((nouns < 0) & is_noun[adjectives + 1], adjectives + 1, nouns)
    ends = adjectives
    for _ in range(LONGEST_PHRASE):
        ends = ends + is_noun[ends + 1]
    return np.where(ends > adjectives, ends, nouns)
