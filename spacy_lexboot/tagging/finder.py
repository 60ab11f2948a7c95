"""Find a lexicon's spans in Docs, and score each in its context."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..contexts.neighbours import pattern_keys
from ..contexts.weights import grams_of
from ..corpus.spelling import plain, shown
from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..terms.chunks import Mentions, bind, chunk, find_terms, longest_first
from ..terms.keys import KeyTable, SpanKeys, unit_keys
from .features import WordReader, Words
from .tables import TermTables

SOURCES = ("lexicon", "head", "pattern")
LEXICON, HEAD, PATTERN = range(len(SOURCES))

P = dict(ctx=0.7, up=1.0, upf=5, head=0.0, inner=-5.0, shape=1.0, pattern=0.0, clip=3.0)


class Found(NamedTuple):
    """The spans of a batch. Doc number i has those from bounds[i] to bounds[i + 1]."""

    bounds: list[int]
    starts: list[int]  # tokens within the Doc
    ends: list[int]
    labels: list[str]
    terms: list[str]
    scores: list[float]
    sources: list[str]
    # For what is built on the spans: the batch's words, each span's place in them, and its entry or -1.
    words: Words
    word_starts: NDArray
    word_ends: NDArray
    entries: NDArray


class Finder:
    """Safe to share between threads."""

    def __init__(
        self, lexicon: Lexicon, threshold: float | None = None, sources: Sequence[str] = SOURCES
    ) -> None:
        if not sources or not set(sources) <= set(SOURCES):
            raise LexbootError(f"sources is {sources!r}: give a list of one or more of {', '.join(SOURCES)}.")
        self._lexicon = lexicon
        self._threshold = lexicon.threshold if threshold is None else threshold
        self._allowed = [source in sources for source in SOURCES]
        self._labels = np.array(list(lexicon.labels), object)
        self._sources = np.array(SOURCES, object)
        self._tables = TermTables(lexicon, self._threshold, glue=any(self._allowed[:PATTERN]))
        self._read = WordReader(lexicon, self._tables.longest, self._tables.descriptive)
        if model := lexicon.mentions:
            self._patterns = KeyTable(model.patterns)
            self._weights = np.concatenate([model.weights, np.zeros_like(model.biases[:1])]).astype(
                np.float32
            )

    def __call__(self, docs: Sequence[Doc]) -> Found:
        words, tables = self._read(docs), self._tables
        keys = SpanKeys(*words.codes)
        starts, ends, rows = find_terms(keys, words.longest, tables.names)
        mentions = chunk(
            *bind(words.classes, words.gaps, starts, ends, tables.name_classes[rows]), words.gaps
        )
        chosen, labels, scores, sources, entries = self._judge(docs, words, keys, mentions)
        starts, ends = mentions.starts[chosen], mentions.ends[chosen]

        token_starts, token_ends = words.positions[starts], words.positions[ends - 1] + 1
        offsets = np.array(words.offsets)
        owners = offsets.searchsorted(token_starts, side="right") - 1
        shifts = offsets[owners]
        first, last = (token_starts - shifts).tolist(), (token_ends - shifts).tolist()
        terms = tables.terms[entries].tolist()
        for span in sources.nonzero()[0].tolist():
            terms[span] = _term_of(docs[owners[span]], first[span], last[span])
        return Found(
            token_starts.searchsorted(offsets).tolist(),
            first,
            last,
            self._labels[labels].tolist(),
            terms,
            scores.round(4).tolist(),
            self._sources[sources].tolist(),
            words,
            starts,
            ends,
            entries,
        )

    def _judge(
        self, docs: Sequence[Doc], words: Words, keys: SpanKeys, mentions: Mentions
    ) -> tuple[NDArray, ...]:
        """The mentions to mark, with their labels, scores, sources and entries (a head's, for a new phrase)."""
        tables, model = self._tables, self._lexicon.mentions
        starts, ends, heads, units, first, last = mentions
        own_keys = keys(starts, ends)
        entries = tables.find(unit_keys(own_keys, units))
        sources = np.zeros(len(starts), np.int64)
        new = (
            (entries < 0).nonzero()[0]
            if self._allowed[LEXICON]
            else (heads < starts + self._allowed[HEAD]).nonzero()[0][:0]
        )
        if not self._allowed[LEXICON]:
            new = np.arange(len(starts))
        head_keys = own_keys.copy()
        head_keys[new] = keys(heads[new], ends[new])
        if self._allowed[HEAD]:
            entries[new] = tables.find(unit_keys(head_keys[new], units[new]))
        else:
            entries[new] = -1
        sources[new] = np.where(entries[new] < 0, PATTERN, HEAD)
        labels, scores = tables.labels[entries], tables.scores[entries]
        usable = np.where(
            sources == PATTERN, first & last & (self._allowed[PATTERN] and model is not None), True
        )
        usable &= (sources != HEAD) | (last & (heads > starts))
        if model is not None:
            live = (usable & ((scores > self._threshold / 20) | (sources == PATTERN))).nonzero()[0]
            found = pattern_keys(words.numbers, words.classes, starts[live], ends[live])
            context = self._weights.take(self._patterns.find(found.ravel()), axis=0)
            context = context.reshape(len(found), len(live), len(self._labels)).sum(axis=0)
            said = context[np.arange(len(live)), labels[live]].clip(-P["clip"], P["clip"])
            rarity = P["up"] * P["upf"] / (P["upf"] + tables.frequencies[entries[live]])
            odds = tables.odds[entries[live]] + P["ctx"] * np.minimum(said, 0) + rarity * said
            odds += np.where(last[live], 0, P["inner"]) + np.where(sources[live] == HEAD, P["head"], 0)
            unseen = (sources[live] == PATTERN).nonzero()[0]
            guesses = context[unseen] + model.biases[units[live[unseen]]] + P["pattern"]
            if self._allowed[LEXICON] and len(unseen):
                for k, place in enumerate(words.positions[ends[live[unseen]] - 1].tolist()):
                    doc = bisect_right(words.offsets, place) - 1
                    word = plain(docs[doc][place - words.offsets[doc]].text[:40])
                    sums = model.grams[grams_of(word)].sum(axis=0, dtype=np.float32)
                    base = 1 / (1 + np.exp(-model.biases[units[live[unseen[k]]]]))
                    share = (sums[1:] + base + 1e-6) / (sums[0] + 1.01)
                    guesses[k] += P["shape"] * (
                        np.log(share / (1 - share)) - np.log((base + 1e-6) / (1 - base))
                    )
            labels[live[unseen]], odds[unseen] = guesses.argmax(axis=1), guesses.max(axis=1, initial=-99)
            scores = np.full(len(starts), -1.0)
            scores[live] = 1 / (1 + np.exp(-odds))
        usable &= scores >= self._threshold
        if tables.rejected is not None:
            for candidate in (own_keys, head_keys):
                usable &= tables.rejected.find(unit_keys(candidate, labels)) < 0
        chosen = usable.nonzero()[0]
        chosen = chosen[longest_first(starts[chosen], ends[chosen])]
        return chosen, labels[chosen], scores[chosen], sources[chosen], entries[chosen]


def _term_of(doc: Doc, start: int, end: int) -> str:
    """A term that the lexicon lacks, written as it would stand there."""
    return " ".join("".join(shown(token.text) + token.whitespace_ for token in doc[start:end]).split())
