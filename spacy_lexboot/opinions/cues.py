"""The English words that shape an opinion, each as one character, and the negation that they make.

Learning and tagging share this.
"""

import numpy as np
from numpy.typing import NDArray

from ..text import english
from ..text.dictionary import mark_of

_LINKING = "tasted seem seems seemed looks looked felt feels smelled smells"
_DENYING = """no nor neither hardly barely scarcely rarely seldom without nothing none less
    cannot cant wont dont didnt doesnt wouldnt havent hasnt"""
# A later line wins where two hold a word.
_WORDS = {
    "d": english.ARTICLES | english.POSSESSIVES | english.DETERMINERS | english.NUMBERS | {"0", '"', "$"},
    "x": english.PRONOUNS | english.PARTICLES | english.CONNECTIVES,
    "p": english.PREPOSITIONS | {"to"},
    "r": english.GRADERS | english.ADVERBS | {"anything"},
    "h": english.AUXILIARIES | english.HAVE,
    "k": ["could", "should"],
    "i": english.SUBJECTS,
    "t": ["it", "they"],
    "w": ["which", "that", "who"],
    "f": ["of"],
    "q": "think thought believe guess say said".split(),  # a clause follows these, and no object
    "a": ["than", "as"],
    "z": ["too", "overly"],
    "e": ["enough"],
    "c": english.COPULAS | set(_LINKING.split()),
    "&": ["and", "/", "+", "plus"],
    "o": ["or"],
    "b": "but yet though although tho however while whereas despite except albeit".split(),
    ",": ", - -- : ( )".split(),
    ".": [".", ";"],
    "n": english.NEGATORS | set(_DENYING.split()),
    "m": ["isnt", "wasnt", "arent", "werent"],  # a copula and its negator in one
    "y": ["only", "such"],  # "not only good" and "never had such good" deny nothing
}
_CUES = {word: ord(cue) for cue, words in _WORDS.items() for word in words}
_OPEN = ord("?")  # a word that is no cue
_BY_CLASS = np.tile(np.arange(128, dtype=np.uint8), (6, 1))
_BY_CLASS[:, _OPEN] = list(b"NJvrJx")

# Negation is found by reading backwards from a word. Each state lists the cues that lead on to another.
_STEPS = {
    "plain": {"plain": "drzhfaw", "been": "c", "or": "o", "denied": "nm"},
    "been": {"been": "chr", "denied": "mk", "not been": "n"},  # "could be fresher"
    "not been": {"plain end": "k", "denied": "*"},  # "could not be fresher"
    "or": {"or": ",", "listed": "JOVv"},  # "not fresh or tasty"
    "listed": {"plain": "drzhfaw", "or": ",o", "denied": "nm"},
    "plain end": {},
    "denied": {"denied": "*"},
}
_REACH = 8


def cue_of(word: str) -> int:
    """Return the character code of the cue that a plain `word` is, or that of "?" if it is none."""
    return _CUES.get(mark_of(word), _OPEN)


def with_classes(cues: NDArray, classes: NDArray) -> NDArray:
    """Fill in the `cues` of words that have none from their word `classes`.

    Nouns get N, adjectives J, verbs v, adverbs r and closed-class words x.
    """
    return _BY_CLASS[classes, cues]


def among(cues: str) -> NDArray:
    """Return a mask over the 128 character codes that marks those in `cues`. "*" marks all."""
    return np.isin(np.arange(128), list(cues.encode())) | (cues == "*")


def _transitions() -> NDArray:
    states = list(_STEPS)
    table = np.full((len(states), 128), _ENDED)
    for row, steps in zip(table, _STEPS.values(), strict=True):
        for state, cues in reversed(steps.items()):
            row[among(cues)] = states.index(state)
    return table


_ENDED, _DENIED = len(_STEPS) - 2, len(_STEPS) - 1
_NEXT = _transitions()


def negated(cues: NDArray, places: NDArray) -> NDArray:
    """Return whether the word at each of `places` is negated, by reading `cues` backwards from it.

    The cues must begin with an edge word, which stops the reading.
    """
    states = _NEXT[0].take(cues.take(places - 1))
    pending = (states < _ENDED).nonzero()[0]
    for step in range(2, _REACH + 1):
        if not len(pending):
            break
        states[pending] = reached = _NEXT[states[pending], cues[places[pending] - step]]
        pending = pending[reached < _ENDED]
    return states == _DENIED


def denier_of(sketch: str, place: int) -> int:
    """Return the position in `sketch` of the word that negates the one at `place`, as `negated` found."""
    return max(sketch.rfind(cue, max(place - _REACH, 0), place) for cue in "nmk")
