"""The English words that shape an opinion, each as one character, and the negation that they make.

Learning and tagging share this.
"""

import numpy as np
from numpy.typing import NDArray

from . import english
from .dictionary import mark_of

# A later line wins where two hold a word.
_WORDS = {
    "x": english.FUNCTION_WORDS,
    "d": english.ARTICLES | english.POSSESSIVES | english.DETERMINERS | english.NUMBERS | {"0", '"', "$"},
    "p": english.PREPOSITIONS | {"to"},
    "r": english.GRADERS | english.ADVERBS,
    "h": english.AUXILIARIES | english.HAVE,
    "i": english.SUBJECTS | {"everyone", "everybody"},
    "t": "it they both".split(),
    "w": "which that who".split(),
    "f": ["of"],
    "c": english.COPULAS | {"tasted", "seem", "seems", "seemed", "looks", "looked", "felt", "feels"},
    "&": english.CONJUNCTIONS | {"/", "+", "plus"},
    "b": "but yet though although tho however while whereas despite except albeit".split(),
    "s": "because cause cuz if unless whether when whenever where since".split(),
    ",": ", - -- : ( )".split(),
    ".": ". ;".split(),
    "n": english.NEGATORS
    | set(
        """no nor neither hardly barely scarcely rarely seldom without nothing none cannot cant wont dont
        didnt doesnt couldnt wouldnt havent""".split()
    ),
    "m": "isnt wasnt arent werent".split(),  # a copula and its negator in one
}
_CUES = {word: ord(cue) for cue, words in _WORDS.items() for word in words}
_OPEN = ord("?")  # a word that is no cue
_CUE_OF_CLASS = np.frombuffer(b"NJvrJx", np.uint8)

_REACH = 5  # words between a negator and what it negates


def cue_of(word: str) -> int:
    """The character code for a plain word."""
    return _CUES.get(mark_of(word), _OPEN)


def with_classes(cues: NDArray, classes: NDArray) -> NDArray:
    """Each word's cue, or else N for a noun, J for an adjective, v for a verb and r for an adverb."""
    return np.where(cues == _OPEN, _CUE_OF_CLASS.take(classes), cues).astype(np.uint8, copy=False)


def among(cues: str) -> NDArray:
    """A mask to index with character codes."""
    return np.isin(np.arange(128), list(cues.encode()))


_NEGATES, _PASSES = among("nm"), among("drchf")


def negated(cues: NDArray, places: NDArray) -> NDArray:
    """Whether a negator governs the word at each place."""
    result = np.zeros(len(places), bool)
    pending = np.arange(len(places))
    for step in range(1, _REACH + 2):
        before = cues[places[pending] - step]
        result[pending[_NEGATES[before]]] = True
        pending = pending[_PASSES[before]]
        if not len(pending):
            break
    return result
