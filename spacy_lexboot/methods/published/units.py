"""What a published method learns: noun phrases, head nouns, or single words of one class."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.dictionary import ADJECTIVE, NOUN, VERB
from .annotated import AnnotatedText, Words
from .mentions import Spans
from .multiword import Strategy


@dataclass(frozen=True)
class NounPhrases:
    """(Adjective)* (Noun)+, as in Ahmadi (2012, section 4.4.1). A multi-word `strategy` then cuts them."""

    strategy: Strategy | None = None

    def __call__(self, text: AnnotatedText, opinions: Collection[str]) -> list[Any]:
        phrases = text.workers.keep(_noun_phrases, text.shards)
        return self.strategy(text, phrases, opinions) if self.strategy else phrases


@dataclass(frozen=True)
class HeadNouns:
    """The last noun of each noun phrase."""

    def __call__(self, text: AnnotatedText, opinions: Collection[str]) -> list[Any]:
        return text.workers.keep(_head_nouns, text.shards)


@dataclass(frozen=True)
class _SingleWords:
    word_class: int = field(init=False, default=NOUN)

    def __call__(self, text: AnnotatedText, opinions: Collection[str]) -> list[Any]:
        return text.workers.keep(_single_words, text.shards, self.word_class)


@dataclass(frozen=True)
class Nouns(_SingleWords):
    """Every noun, whether or not it heads its phrase (Ahmadi 2012, section 4.4.5)."""


@dataclass(frozen=True)
class Adjectives(_SingleWords):
    word_class: int = field(init=False, default=ADJECTIVE)


@dataclass(frozen=True)
class Verbs(_SingleWords):
    word_class: int = field(init=False, default=VERB)


def _runs(words: Words, inside: NDArray, continues: NDArray) -> Spans:
    continues = continues & inside & np.roll(inside, 1)
    return Spans(
        words, np.flatnonzero(inside & ~continues), np.flatnonzero(inside & ~np.roll(continues, -1)) + 1
    )


def _single_words(words: Words, word_class: int) -> Spans:
    return _runs(words, words.classes == word_class, words.joined)


def _noun_phrases(words: Words) -> Spans:
    noun, adjective = words.classes == NOUN, words.classes == ADJECTIVE
    same_sentence = words.sentences == np.roll(words.sentences, 1)
    runs = _runs(words, noun | adjective, words.joined | same_sentence & ~(adjective & np.roll(noun, 1)))
    return runs.select(noun[runs.ends - 1])


def _head_nouns(words: Words) -> Spans:
    nouns = _single_words(words, NOUN)
    return nouns.select(np.isin(nouns.ends, _noun_phrases(words).ends))
