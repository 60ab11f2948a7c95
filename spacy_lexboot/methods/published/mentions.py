"""Count the terms among a unit's mentions."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.spelling import LITERAL
from ...text.tally import Tally
from ...text.terms import TermTable, count_terms, tally_spellings
from .annotated import AnnotatedMentions, AnnotatedText

_LONGEST_TERM = 8  # words

# Takes the text and the opinion words. Returns the mentions of each shard, kept by the text's workers.
Unit = Callable[[AnnotatedText, Collection[str]], list[Any]]


def short_enough(mentions: AnnotatedMentions) -> AnnotatedMentions:
    """Drop the `mentions` that are too long to be a term."""
    return mentions.select(mentions.ends - mentions.starts <= _LONGEST_TERM)


def unit_terms(text: AnnotatedText, mentions: list[Any], only: Collection[str] | None = None) -> TermTable:
    """Count the distinct terms, as plain words: the commonest first, and then in alphabetical order.

    Args:
        text: The corpus.
        mentions: What a `Unit` found in it.
        only: Count no terms but these.
    """
    wanted = None if only is None else LITERAL.keys(only)
    return count_terms(text.workers.map(_tally, mentions, wanted), text.vocabulary, LITERAL, as_written=False)


def _tally(mentions: AnnotatedMentions, wanted: NDArray | None) -> Tally:
    mentions = short_enough(mentions)
    if wanted is not None:
        mentions = mentions.select(np.isin(mentions.words.keys(mentions.starts, mentions.ends), wanted))
    return tally_spellings(mentions, _LONGEST_TERM)
