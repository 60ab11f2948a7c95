"""Which part of a noun phrase is the term (Ahmadi 2012, sections 4.4.2 to 4.4.4)."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.arrays import ranges
from ...text.dictionary import ADJECTIVE
from ...text.keys import KeyTable
from ...text.phrases import PhraseTable
from ...text.terms import TermTable
from .annotated import AnnotatedMentions, AnnotatedText, literal_phrases
from .mentions import short_enough, unit_terms

# Takes the text, each shard's noun phrases and the opinion words. Returns each shard's new mentions.
Strategy = Callable[[AnnotatedText, list[Any], Collection[str]], list[Any]]


@dataclass(frozen=True)
class Unmodified:
    """Keep the whole noun phrase."""

    def __call__(self, text: AnnotatedText, phrases: list[Any], opinions: Collection[str]) -> list[Any]:
        return phrases


@dataclass(frozen=True)
class WithoutOpinions:
    """Drop the last subjective adjective, and all before it."""

    def __call__(self, text: AnnotatedText, phrases: list[Any], opinions: Collection[str]) -> list[Any]:
        return text.workers.keep(_after_opinions, phrases, literal_phrases(opinions))


@dataclass(frozen=True)
class Suffixes:
    """The phrase, and what is left as its adjectives go one by one."""

    def __call__(self, text: AnnotatedText, phrases: list[Any], opinions: Collection[str]) -> list[Any]:
        return text.workers.keep(_suffixes, phrases)


@dataclass(frozen=True)
class CValue:
    """Of those suffixes, the one with the highest C-value; the longest, if they tie."""

    def __call__(self, text: AnnotatedText, phrases: list[Any], opinions: Collection[str]) -> list[Any]:
        whole = unit_terms(text, phrases)
        suffixes = text.workers.keep(_suffixes, phrases)
        parts = unit_terms(text, suffixes)
        values = c_values(parts.texts, dict(zip(whole.texts, whole.counts.tolist(), strict=True)))
        termhood = self.termhood(text, suffixes, parts, np.array(values))
        return text.workers.keep(_most_stable, suffixes, parts.table, termhood)

    def termhood(
        self, text: AnnotatedText, suffixes: list[Any], terms: TermTable, values: NDArray
    ) -> NDArray:
        """Return the score by which suffixes compete, shape (terms,). Here it is the C-value itself.

        Args:
            text: The corpus.
            suffixes: The mentions of all suffixes in it.
            terms: The distinct suffixes.
            values: Their C-values.
        """
        return values


def c_values(terms: Collection[str], frequencies: Mapping[str, int]) -> list[float]:
    """Return the C-value (Eq. 28) of each of `terms`, from the `frequencies` of whole noun phrases.

    The length factor is log2(words + 1), as in the thesis's Figure 12: log2(words) would zero every noun.
    """
    holders: dict[str, list[int]] = defaultdict(list)
    for phrase, frequency in frequencies.items():
        words = phrase.split(" ")
        parts = {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
        for part in parts - {phrase}:
            holders[part].append(frequency)

    def value(term: str) -> float:
        longer = holders.get(term, [0])
        return math.log2(term.count(" ") + 2) * (frequencies.get(term, 0) - sum(longer) / len(longer))

    return list(map(value, terms))


def starting_at(phrases: AnnotatedMentions, starts: NDArray) -> AnnotatedMentions:
    """Return `phrases` without their words before `starts`."""
    return replace(phrases, starts=starts, first=phrases.first & (starts == phrases.starts))


def _after_opinions(phrases: AnnotatedMentions, opinions: PhraseTable) -> AnnotatedMentions:
    words = phrases.words
    starts, ends, _ = words.find(opinions)
    ends = ends[(words.classes[ends - 1] == ADJECTIVE) & ~words.joined[starts] & ~words.joined[ends]]
    cuts = np.sort(np.pad(ends, (0, 1)))
    return starting_at(phrases, np.maximum(phrases.starts, cuts[cuts.searchsorted(phrases.ends) - 1]))


def _suffixes(phrases: AnnotatedMentions) -> AnnotatedMentions:
    words = phrases.words
    owners, steps = ranges(phrases.ends - phrases.starts)
    starts = phrases.starts[owners] + steps
    wanted = (steps == 0) | (words.classes[starts - 1] == ADJECTIVE) & ~words.joined[starts]
    return short_enough(starting_at(phrases.select(owners[wanted]), starts[wanted]))


def _most_stable(suffixes: AnnotatedMentions, table: KeyTable, values: NDArray) -> AnnotatedMentions:
    order = np.lexsort((-values[table.find(suffixes.keys())], suffixes.ends))
    return suffixes.select(order[np.unique(suffixes.ends[order], return_index=True)[1]])
