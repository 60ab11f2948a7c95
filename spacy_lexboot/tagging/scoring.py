"""Score each mention by its own lexicon entry, by its head's, or by its patterns and character n-grams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from ..lexicon.lexicon import Lexicon
from ..lexicon.mention_model import MentionModel, grams_of
from ..text.arrays import ranges
from ..text.keys import KeyTable, unit_keys
from ..text.mentions import Mentions
from ..text.patterns import pattern_keys
from ..text.spelling import plain
from ..text.token_cache import MOST_CACHED
from ..text.words import TokenWords
from .tables import TermTables

SOURCES = ("lexicon", "head", "pattern", "context")  # the last are added as opinions are read
LEXICON, HEAD, PATTERN = range(3)

_MODIFIER = 5.0  # the penalty for a term that only modifies a noun, if the lexicon gives none
_LONGEST_GUESSED = 40  # characters of a word from which n-grams are taken


class ScoredMentions(NamedTuple):
    """The mentions that pass the threshold. They may overlap."""

    starts: NDArray
    ends: NDArray
    labels: NDArray
    scores: NDArray
    sources: NDArray
    entries: NDArray  # the mention's own, its head's, or -1


class MentionScorer:
    """Labels and scores mentions in context. Call it with `Mentions` to get those that pass the threshold.

    Args:
        tables: The lexicon's lookup tables.
        lexicon: The lexicon, with the threshold at which it was learned.
        threshold: The lowest score to keep.
        sources: The kinds of span to find: some of SOURCES.
    """

    def __init__(self, tables: TermTables, lexicon: Lexicon, threshold: float, sources: Sequence[str]):
        model, self._own_threshold = lexicon.mentions, lexicon.threshold
        self._tables, self._model, self._threshold = tables, model, threshold
        self._lexicon, self._head, self._pattern = (source in sources for source in SOURCES[:3])
        self._hopeful = tables.scores >= threshold
        if model:
            clipped = tables.scores.clip(0.001, 0.999)
            self._odds = np.log(clipped / (1 - clipped))
            self._rarity = tuning.CONTEXT_EVIDENCE / (tuning.CONTEXT_EVIDENCE + tables.frequencies)
            self._hopeful = _probability(self._odds + self._rarity * tuning.CONTEXT_CAP) >= threshold
            self._hopeful |= tables.scores >= max(threshold, 1)
            self._patterns = KeyTable(model.patterns)
            self._weights = np.vstack([model.weights, np.zeros_like(model.biases[:1])]).astype(np.float32)
            self._usual = _probability(model.biases.astype(np.float64))
            self._guessable = self._usual.max(axis=1) > 1e-9  # by unit
            self._letter_odds: dict[tuple[str, int], NDArray] = {}
        self._hopeful[-1] = False
        penalties = lexicon.meta.get("modifier_penalties", {})
        self._modifier_penalties = np.array(
            [*(penalties.get(label, _MODIFIER) for label in lexicon.labels), 0]
        )
        # Only a lexicon with penalties was learned with its phrases split between labels.
        is_topic = [label in penalties and label not in lexicon.opinion_labels for label in lexicon.labels]
        is_owned = (tables.scores >= threshold) & np.array([*is_topic, False])[tables.labels]
        self._owners = np.where(is_owned, tables.labels, -1) if sum(is_topic) > 1 else None

    def __call__(self, mentions: Mentions[TokenWords]) -> tuple[ScoredMentions, NDArray]:
        """Return the mentions that pass, and every mention's entry, or its head's, or -1."""
        tables, words, keys = self._tables, mentions.words, mentions.words.keys
        starts, ends, heads = mentions.starts, mentions.ends, mentions.heads
        units, first, last = mentions.units, mentions.first, mentions.last
        entries = tables.find(mentions.keys()) if self._lexicon else np.full(len(ends), -1)
        new = (entries < 0).nonzero()[0]
        sources = np.zeros(len(ends), np.int64)
        if self._head:
            phrases = new[last[new] & (heads[new] > starts[new])]
            entries[phrases] = tables.find(unit_keys(keys(heads[phrases], ends[phrases]), units[phrases]))
            sources[phrases] = HEAD
        live, all_entries = self._hopeful[entries], entries
        if self._model and self._pattern:
            new = new[(entries[new] < 0) & first[new] & last[new] & self._guessable[units[new]]]
            live[new], sources[new] = True, PATTERN

        at = live.nonzero()[0]
        starts, ends, entries, sources = starts[at], ends[at], entries[at], sources[at]
        labels = tables.labels[entries]
        if self._model:
            patterns = self._patterns.find(pattern_keys(words.ids, words.classes, starts, ends))
            said = np.add.reduce(self._weights.take(patterns * self._weights.shape[1] + labels))
            said = np.minimum(np.maximum(said, -tuning.CONTEXT_CAP), tuning.CONTEXT_CAP)
            # A score sums up a term's usual contexts, so one more can only count against a common term.
            odds = (
                self._odds[entries]
                + self._rarity[entries] * said
                + tuning.CONTEXT_AGAINST * np.minimum(said, 0)
            )
            odds -= self._modifier_penalties[labels] * ~last[at]
            if len(unseen := (sources == PATTERN).nonzero()[0]):
                guesses = self._guess(
                    self._model, words, patterns[:, unseen], ends[unseen] - 1, units[at[unseen]]
                )
                labels[unseen], odds[unseen] = guesses.argmax(axis=1), guesses.max(axis=1)
            scores = np.where(tables.certain[entries] & (sources == LEXICON), 1.0, _probability(odds))
            if self._threshold > self._own_threshold:
                # A term with score 1, such as a seed, is listed at any threshold. So its context decides
                # only whether this is its sense, as it does at the lexicon's own threshold.
                sure = (tables.scores[entries] >= 1) & (sources == LEXICON) & (scores >= self._own_threshold)
                scores[sure & (scores < self._threshold)] = 1.0
        else:
            scores = tables.scores[entries]
        passed = scores >= self._threshold
        if self._owners is not None:  # a modifier that is another label's term is a span of its own
            owners, blocks = np.full(len(words.ids), -1), (heads == mentions.starts).nonzero()[0]
            owners[heads[blocks]] = self._owners[all_entries[blocks]]
            phrases, steps = ranges((heads[at] - starts) * (sources != LEXICON))
            inner = owners[starts[phrases] + steps]
            passed[phrases[(inner >= 0) & (inner != labels[phrases])]] = False
        if tables.rejected is not None:
            passed &= tables.rejected.find(unit_keys(keys(starts, ends), labels)) < 0
            by_head = unit_keys(keys(heads[at], ends), labels)
            passed &= (sources == LEXICON) | (tables.rejected.find(by_head) < 0)
        at = passed.nonzero()[0]
        return ScoredMentions(
            starts[at], ends[at], labels[at], scores[at], sources[at], entries[at]
        ), all_entries

    def _guess(
        self, model: MentionModel, words: TokenWords, patterns: NDArray, last: NDArray, units: NDArray
    ) -> NDArray:
        """Return the log odds of terms that the lexicon lacks, shape (mentions, labels)."""
        odds = np.add.reduce(self._weights.take(patterns, axis=0))
        if not self._lexicon:  # the character n-grams were learned from the lexicon, so they go too
            return odds + model.biases[units]
        cache, by_letters = self._letter_odds, []
        for key in zip(map(words.shown, last.tolist()), units.tolist(), strict=True):
            if (found := cache.get(key)) is None:
                if len(cache) >= MOST_CACHED:
                    cache.clear()
                sums = model.grams[grams_of(plain(key[0][:_LONGEST_GUESSED]))].sum(axis=0, dtype=float)
                usual = self._usual[key[1]]
                shares = ((sums[1:] + usual) / (sums[0] + 1)).clip(1e-9, 0.999)
                found = cache[key] = np.where(
                    usual > 1e-9, np.log(shares / (1 - shares)), model.biases[key[1]]
                )
            by_letters.append(found)
        return odds + np.array(by_letters)


def _probability(odds: NDArray) -> NDArray:
    return 1 / (1 + np.exp(-odds))
