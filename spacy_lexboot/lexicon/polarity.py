"""Polarities as signs, and those that the user gave."""

from .lexicon import Lexicon

POLARITIES = ("neutral", "positive", "negative")  # indexed by sign
SIGNS = {"positive": 1, "negative": -1}


def given_signs(lexicon: Lexicon) -> dict[int, int]:
    """By entry, the sign that a decision gave, or else the seeds."""
    signs: dict[int, int] = {}
    for label, seeds in lexicon.labels.items():
        given = dict.fromkeys(seeds.positive, "positive") | dict.fromkeys(seeds.negative, "negative")
        for term, polarity in (*given.items(), *seeds.polarities.items()):
            own = (row for row in lexicon.rows(term) if lexicon.entries[row].label == label)
            signs |= dict.fromkeys(own, SIGNS.get(polarity, 0))
    return signs
