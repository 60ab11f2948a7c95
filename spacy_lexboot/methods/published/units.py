"""What a published method learns: noun phrases, head nouns, or single words of one class."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...text.dictionary import ADJECTIVE, NOUN, VERB
from ...text.mentions import chunk
from .annotated import AnnotatedMentions, AnnotatedText, AnnotatedWords
from .multiword import Strategy, starting_at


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
    """Every adjective."""

    word_class: int = field(init=False, default=ADJECTIVE)


@dataclass(frozen=True)
class Verbs(_SingleWords):
    """Every verb."""

    word_class: int = field(init=False, default=VERB)


def _single_words(words: AnnotatedWords, word_class: int) -> AnnotatedMentions:
    blocks = words.blocks()
    mentions = chunk(words, blocks, breaks=np.ones(len(blocks.classes), bool), parts=False)
    return mentions.select(mentions.units == word_class)


def _noun_phrases(words: AnnotatedWords) -> AnnotatedMentions:
    bounds, classes = blocks = words.blocks()
    opens_sentence = words.sentences[bounds[:-1]] != words.sentences[bounds[:-1] - 1]
    follows_noun = (classes == ADJECTIVE) & (np.roll(classes, 1) == NOUN)
    mentions = chunk(words, blocks, breaks=opens_sentence | follows_noun, parts=False)
    return mentions.select(mentions.units == NOUN)


def _head_nouns(words: AnnotatedWords) -> AnnotatedMentions:
    phrases = _noun_phrases(words)
    return starting_at(phrases, phrases.heads)
