"""Polarities as signs."""

from ..text.english import BLAME, LUKEWARM, PRAISE

SIGNS = {"neutral": 0, "positive": 1, "negative": -1}
# The plainest words of English, which orient a lexicon whose seeds have no polarity.
PLAIN_SIGNS = dict.fromkeys(PRAISE, 1) | dict.fromkeys(BLAME, -1) | dict.fromkeys(LUKEWARM, 0)
