"""One batch's words with their cues, read by the parse where there is one and by nearness otherwise."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np
from spacy.tokens import Token

from ..lexicon.spans import FoundSpans
from ..text.dictionary import NOUN
from ..text.grammar import Grammar
from ..text.words import EDGE, NEW_LINE
from . import dependencies
from .negation import Cue, Cues, find_negators

_NEAR = 10  # words, past which a noun is not taken for an opinion's target
_CLAUSE_ENDS = frozenset(
    [Cue.STOP, Cue.CONTRASTIVE, Cue.ADDITIVE, Cue.PSEUDO]
)  # a parser may stray over these
_WITHIN_PHRASE = (Cue.TRANSPARENT, Cue.NEGATOR)  # between a noun and its adjective


class Clauses:
    """Answers questions about a batch's words, which are given by their places in `found.words`.

    Args:
        found: The batch's spans.
        is_target: For each span, whether an opinion can be about it.
        cues: The cue words.
        grammar: The language's function words.

    Attributes:
        forms: Each word as it is shown.
        cues: Each word's `Cue`.
        is_excess: A mask of the words that mean "too".
        is_lacking: A mask of the words that say that a thing is missing.
        is_hedge: A mask of the words that end "a bit", which is mostly said of a fault.
    """

    def __init__(self, found: FoundSpans, is_target: list[bool], cues: Cues, grammar: Grammar) -> None:
        words = self._words = found.words
        self._complements = grammar.complements
        self._is_parsed = [doc.has_annotation("DEP") for doc in words.docs]
        orths, firsts, numbers = np.unique(words.forms, return_index=True, return_inverse=True)
        forms = [words.shown(n) if orth else EDGE for orth, n in zip(orths, firsts.tolist(), strict=True)]
        self.forms: list[str] = [forms[number] for number in numbers.tolist()]
        self.cues = np.array(list(map(cues.of_form, forms)), np.uint8)[numbers]
        self.is_excess = np.array([form in grammar.excess for form in forms], bool)[numbers]
        self._is_grader = (
            self.is_excess | np.array([form in grammar.graders for form in forms], bool)[numbers]
        )
        self.is_lacking = np.array([form in grammar.lacking for form in forms], bool)[numbers]
        pairs = map("_".join, pairwise([EDGE, *self.forms]))
        self.is_hedge = np.array([pair in grammar.hedges for pair in pairs], bool)
        # "Poco limpio" is a denial, but "un poco sucio" is not. Nor is "no solo limpio".
        self._is_cancelled = self.is_hedge | (np.roll(self.cues, -1) == Cue.PSEUDO)
        self.cues[self.is_hedge | (self._is_cancelled & (self.cues == Cue.NEGATOR))] = Cue.TRANSPARENT
        for place in self.is_excess.nonzero()[0].tolist():  # German "zu" is a preposition too
            self.is_excess[place] = (token := self.token(place)) is None or token.pos_ != "ADP"
        self._negators = np.full(len(numbers), -1)
        self._negators[1:] = find_negators(self.cues, words.classes, np.arange(1, len(numbers)))
        self._lines = (words.gaps == NEW_LINE).cumsum()
        self._targets = np.full(len(numbers), -1)
        for span in np.flatnonzero(is_target).tolist():
            self._targets[found.word_starts[span] : found.word_ends[span]] = span

    def token(self, place: int) -> Token | None:
        """Return the token of the word at `place`, or None if its document has no parse."""
        words, position = self._words, self._words.positions.item(place)
        number = bisect_right(words.offsets, position) - 1
        if not (self._is_parsed and self._is_parsed[number]):
            return None
        return words.docs[number][position - words.offsets[number]]

    def negator(self, place: int) -> int:
        """Return the place of the word that negates the one at `place`, or -1."""
        near = self._negators.item(place)
        if near >= 0 and self._lines[near] == self._lines[place]:
            return near
        if (token := self.token(place)) is None:
            return -1

        def is_negator(other: Token) -> bool:
            at = self._place(other, token, place)
            is_marked = self.cues.item(at) == Cue.NEGATOR or dependencies.is_negative(other)
            between = self.cues[min(at, place) : max(at, place)]
            # A parser often hangs "without" on the wrong noun, and beside its own it needs no parse.
            is_idle = self._is_cancelled[at] or self.is_lacking[at] or at == place
            return is_marked and not is_idle and _CLAUSE_ENDS.isdisjoint(between.tolist())

        negator = dependencies.negator_of(token, is_negator)
        return -1 if negator is None else self._place(negator, token, place)

    def targets(self, start: int, end: int) -> list[int]:
        """Return the spans that the opinion from `start` to `end` is about."""
        token, beside, nouns = self.token(end - 1), self._beside(start, end), []
        if token is not None:
            # Before a noun, an adjective is that noun's, wherever the parser has put it.
            nouns = (
                [following]
                if beside == end and (following := self.token(end))
                else dependencies.described_by(token)
            )
            # In "the hotel is a good choice", the subject is meant too.
            subjects = [subject for noun in nouns for subject in dependencies.subjects_of(noun)]
            if found := self._among(nouns, token, end - 1) + self._among(subjects, token, end - 1):
                return list(dict.fromkeys(found))
        if beside >= 0 and self._targets[beside] >= 0:
            return [self._targets.item(beside)]
        return [] if nouns or beside >= 0 else self._nearest(start, end)

    def arguments(self, place: int) -> list[int]:
        """Return the spans that the parse gives as the objects, or else subjects, of the verb at `place`."""
        token = self.token(place)
        return [] if token is None else self._among(dependencies.arguments_of(token), token, place)

    def graded_from(self, place: int) -> int:
        """Return where the graders before the word at `place` start, or `place` if it has none."""
        if self.is_hedge[place - 1]:
            return place - 2
        while self._is_grader[place - 1] and self._lines[place - 1] == self._lines[place]:
            place -= 1
        return place

    def target_at(self, place: int) -> int:
        """Return the target span that holds the word at `place`, or -1."""
        return self._targets.item(place)

    def _among(self, nouns: list[Token], opinion: Token, place: int) -> list[int]:
        """The targets among the first of `nouns` that has any: itself and its list, or a noun beside it."""
        for noun in nouns:
            head = dependencies.phrase_head(noun, opinion, self._complements)
            groups = [dependencies.with_conjuncts(each, opinion) for each in (head, noun)]
            for group in (*groups, dependencies.complements_of(noun), dependencies.bearers_of(noun)):
                spans = [self._targets.item(self._place(other, opinion, place)) for other in group]
                if found := [span for span in dict.fromkeys(spans) if span >= 0]:
                    return found
        return []

    def _place(self, token: Token, known: Token, place: int) -> int:
        """The place of `token`, given that of a `known` token of the same document."""
        positions = self._words.positions
        return int(positions.searchsorted(positions[place] + token.i - known.i))

    def _beside(self, start: int, end: int) -> int:
        """The place of the noun in whose phrase an adjective stands, or -1."""
        classes, before = self._words.classes, start - 1
        if classes[end] == NOUN and self._lines[end] == self._lines[start]:
            return end
        while self.cues[before] in _WITHIN_PHRASE and start - before < _NEAR:
            before -= 1
        is_beside = (
            self._complements and classes[before] == NOUN and self._lines[before] == self._lines[start]
        )
        return before if is_beside else -1

    def _nearest(self, start: int, end: int) -> list[int]:
        """The nearest target before an opinion in its sentence, or else after it."""
        for places in (range(start - 1, start - _NEAR, -1), range(end, end + _NEAR)):
            for place in places:
                if self.cues[place] == Cue.STOP or self._lines[place] != self._lines[start]:
                    break
                if self._targets[place] >= 0:
                    return [self._targets.item(place)]
        return []
