"""Whether a word is negated, by named lists of cue words in the manner of NegEx (Chapman et al. 2001)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError
from ..text import english
from ..text.classes import DESCRIPTIVE
from ..text.dictionary import ADJECTIVE, ADVERB, mark_of
from ..text.grammar import grammar_of
from ..text.spelling import plain, plain_word

_REACH = 8  # words, past which a negator has no effect


class Cue(IntEnum):
    """The part that a word plays in negation. Each but NONE and STOP has a list in `Cues`."""

    NONE = 0
    STOP = 1  # the end of a sentence or a document
    TRANSPARENT = 2
    COPULA = 3
    ADDITIVE = 4
    ALTERNATIVE = 5
    CONTRASTIVE = 6
    PSEUDO = 7
    NEGATOR = 8


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Cues:
    """The lists of cue words, in plain form. The defaults are English. Of two lists, the later wins.

    Attributes:
        transparent: Words that a negation passes over, as do all adverbs: "not at all friendly".
        copula: Verbs that join a subject to its description. A negation passes over them.
        additive: Conjunctions that join words of one polarity.
        alternative: Conjunctions that carry a negation on: "not fresh or tasty".
        contrastive: Conjunctions that join words of opposite polarity.
        pseudo: Words that cancel the negator before them: "not only good".
        negator: Words that negate what follows.
    """

    transparent: frozenset[str] = (
        english.ARTICLES
        | english.DETERMINERS
        | english.GRADERS
        | english.ADVERBS
        | english.AUXILIARIES
        | english.HAVE
        | _words("at all that as of bit /")
    )
    copula: frozenset[str] = english.COPULAS | _words(
        "taste tasted seem seems seemed look looks looked feel felt feels smell smelled smells"
    )
    additive: frozenset[str] = _words("and , + plus")
    alternative: frozenset[str] = _words("or")
    contrastive: frozenset[str] = _words("but yet though although tho however albeit")
    pseudo: frozenset[str] = _words("only just such")
    negator: frozenset[str] = english.NEGATORS | _words(
        """no non nor neither hardly barely scarcely rarely seldom without nothing none nobody nowhere
        cannot cant wont dont didnt doesnt wouldnt havent hasnt isnt wasnt arent werent"""
    )

    def replaced(self, lists: Mapping[str, Iterable[str]]) -> Cues:
        """Return a copy with some `lists`, given by name, in place of its own."""
        names = [field.name for field in fields(self)]
        if wrong := [name for name, words in lists.items() if name not in names or isinstance(words, str)]:
            raise LexbootError(
                f"Cannot set the cues {wrong[0]!r}. Give a list of words for {', '.join(names)}."
            )
        return replace(self, **{name: frozenset(map(plain, words)) for name, words in lists.items()})

    def of(self, word: str) -> Cue:
        """Return the part that a plain `word` plays."""
        return self._parts.get(mark_of(word), Cue.NONE)

    def of_form(self, form: str) -> Cue:
        """Return the part that a `shown` `form` plays. Its accents count where a list has them: "è", "e"."""
        return self.of(form) or self.of(plain_word(form))

    @cached_property
    def _parts(self) -> dict[str, Cue]:
        listed = {
            word: Cue[field.name.upper()] for field in fields(self) for word in getattr(self, field.name)
        }
        return listed | dict.fromkeys(".;", Cue.STOP)


def cues_for(lang: str) -> Cues:
    """Return the cues of the language with the code `lang`. An unlisted language has only punctuation."""
    if lang == "en":
        return Cues()
    grammar = grammar_of(lang)
    return Cues(
        transparent=grammar.determiners | grammar.graders | grammar.excess,
        copula=grammar.copulas,
        additive=grammar.additive | _words("and , +"),  # "and" is the plain form of "&"
        alternative=grammar.alternative,
        contrastive=grammar.contrastive,
        pseudo=grammar.pseudo,
        negator=grammar.negators | grammar.lacking,
    )


def find_negators(cues: NDArray, classes: NDArray, places: NDArray) -> NDArray:
    """Find the negator that governs each of some words, by reading backwards from it.

    Args:
        cues: Each word's `Cue`. The first must be STOP, as an edge word's is.
        classes: Each word's class.
        places: The words to look at.

    Returns:
        The place of each one's negator, or -1.
    """
    found, pending = np.full(len(places), -1), np.arange(len(places))
    for step in range(1, _REACH + 1):
        at = places[pending] - step
        cue, word_class = cues[at], classes[at]
        found[pending[cue == Cue.NEGATOR]] = at[cue == Cue.NEGATOR]
        is_modifier = (word_class == ADVERB) | (word_class == DESCRIPTIVE) | (word_class == ADJECTIVE)
        passes = (cue == Cue.TRANSPARENT) | (cue == Cue.COPULA) | (cue == Cue.ALTERNATIVE)
        passes |= (cue == Cue.NONE) & (is_modifier | (cues[at + 1] == Cue.ALTERNATIVE))
        if not len(pending := pending[passes]):
            break
    return found
