"""Where a term starts and ends: which of the words around it belong to it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ... import tuning
from ...text.dictionary import NOUN
from .features import is_descriptive
from .index import Index
from .seeding import Label, unit_rows


def modifier_penalties(index: Index, labels: list[Label]) -> dict[str, float]:
    """For each label, the log odds against a term where it only modifies another noun.

    "Pizza" in "pizza place" is seldom a dish, but "aspirin" in "aspirin therapy" is still a drug. The seeds
    show which kind of label this is: the penalty grows as the share of their mentions that end a noun phrase
    goes from a half to three quarters.
    """
    terms, penalties = index.terms, {}
    for label in labels:
        rows = [row for row in label.seeds.values() if terms.units[row] == NOUN and terms.counts[row]]
        ending = np.median((terms.endings[rows] + 1) / (terms.counts[rows] + 1)) if rows else 0
        penalties[label.name] = round(float(tuning.MODIFIER_PENALTY * np.clip(4 * ending - 2, 0, 1)), 2)
    return penalties


def mixed_phrases(index: Index, labels: list[Label], scores: NDArray) -> NDArray:
    """A mask of the noun phrases with a modifier that is a term of another label, and so a span of its own.

    Args:
        index: The corpus's index.
        labels: The labels.
        scores: Each term's score for each label.
    """
    terms, best = index.terms, scores.argmax(axis=1)
    is_topic = np.array([not label.is_opinion for label in labels])
    owners = np.append(np.where((scores.max(axis=1) >= 0.5) & is_topic[best], best, -1), -1)
    sizes = (terms.words > 0).sum(axis=1)
    in_modifier = np.arange(terms.words.shape[1]) < (sizes - sizes[terms.heads])[:, None]
    rows = index.word_rows[terms.words]
    foreign = in_modifier & (owners[rows] >= 0) & (owners[rows] != best[:, None])
    foreign &= (terms.units[rows] != NOUN) | (terms.wholes[:, None] < tuning.COMPOUND_COUNT)
    return (terms.units == NOUN) & (terms.heads >= 0) & foreign.any(axis=1)


def described_phrases(index: Index, is_opinion: NDArray) -> NDArray:
    """A mask of the noun phrases that start with an opinion word, other than names (Ahmadi 2012, 4.4.2).

    Args:
        index: The corpus's index.
        is_opinion: A mask of the terms that are opinion adjectives.
    """
    terms = index.terms
    first_rows = index.word_rows[terms.words[:, 0]]
    openings = terms.words[:, 0].astype(np.int64) * len(index.words) + terms.words[:, 1]
    # A classifying adjective that was learned as an opinion still names things: "sour cream".
    named = ~is_descriptive(index, first_rows) & (terms.wholes >= tuning.NAME_COUNT)
    named |= np.isin(openings, openings[index.features.is_name])
    return np.append(is_opinion, False)[first_rows] & ~named & (terms.words[:, 1] > 0) & (terms.units == NOUN)


def stand_ins(index: Index, scores: NDArray, is_scored: NDArray) -> tuple[NDArray, NDArray]:
    """The terms that stand for another, and so take its scores.

    An abbreviation stands for its long form, or failing that for the long form's last word. "Glass of wine"
    stands for "wine", if that scores higher.

    Args:
        index: The corpus's index.
        scores: Each term's score for each label.
        is_scored: A mask of the terms that were candidates.

    Returns:
        The rows of those terms, and the rows of the terms that they stand for.
    """

    def rows(texts: Iterable[str]) -> NDArray:
        return unit_rows(index, list(texts))[:, NOUN]

    def last_rows(texts: Iterable[str]) -> NDArray:
        return rows(text.rpartition(" ")[2] for text in texts)

    pairs, amounts = index.abbreviations, [name for name in index.names if name.split(" ")[1:-1] == ["of"]]
    longs, wholes, contents = rows(pairs.values()), rows(amounts), last_rows(amounts)
    longs = np.where((longs >= 0) & is_scored[longs], longs, last_rows(pairs.values()))
    contents[scores[contents].max(axis=1) <= scores[wholes].max(axis=1)] = -1
    own, others = np.concatenate([rows(pairs), wholes]), np.concatenate([longs, contents])
    return own[known := (own >= 0) & (others >= 0) & is_scored[others]], others[known]
