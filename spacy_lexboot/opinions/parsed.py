"""Read opinions in a language other than English, by the base pipeline's parse and morphology."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import BROAD
from ..lexicon.spans import FoundSpans, SpanColumns
from ..text.classes import DESCRIPTIVE
from ..text.dictionary import VERB
from ..text.grammar import grammar_of
from .additions import CONTEXT
from .clauses import Clauses
from .language import language_of
from .negation import Cue, Cues
from .plain_words import plain_signs
from .scalars import worths_of
from .signs import SIGNS
from .verdicts import NO_OPINION, Verdicts

_GUESSED_SCORE = 0.6  # of a complaint that only grammar shows
_LONGEST_WORDING = 6  # words between an opinion and a negator that is quoted with it


class _Said(NamedTuple):
    """What one span says. Places are those of the batch's words."""

    sign: int
    negated: bool
    start: int  # of its wording
    end: int
    links: list[tuple[int, int]]  # each target's span, and the sign


class ParseReader:
    """Gives each opinion its polarity in context and its targets. Call it with `FoundSpans` for `Verdicts`.

    Where a Doc has no parse, it goes by nearness and the cues. It is safe to share between threads.

    Args:
        lexicon: The lexicon that found the spans, with the threshold in force.
        cues: The cue words of its language.
        guess: Add the complaints that grammar shows without an opinion word: "too sweet", "does not open".
            Their source is "context".
    """

    def __init__(self, lexicon: Lexicon, cues: Cues, guess: bool = True) -> None:
        self._lexicon, self._cues, self._lang = lexicon, cues, language_of(lexicon)
        self._grammar, key = grammar_of(self._lang), lexicon.spelling.key
        self._exceptions = {
            term: {key(head): SIGNS[polarity] for head, polarity in heads.items()}
            for term, heads in lexicon.target_polarities.items()
        }
        self._costs = {key(noun) for noun, worth in worths_of(self._lang).items() if worth < 0}
        self._praise = {key(word) for word, sign in plain_signs(self._lang).items() if sign > 0}
        extents = lexicon.meta.get("extents", {})
        broad = [name for name in lexicon.opinion_labels if extents.get(name, {}).get("breadth") == BROAD]
        self._general = broad[0] if broad and guess and lexicon.threshold <= _GUESSED_SCORE else None
        self._rejected = {key(term) for name in broad for term in lexicon.labels[name].reject}

    def __call__(self, found: FoundSpans) -> Verdicts:
        labels = self._lexicon.labels
        topics = {name for name in labels if (labels[name].unit or "noun") == "noun"}
        topics -= set(self._lexicon.opinion_labels)
        clauses = Clauses(found, [label in topics for label in found.labels], self._cues, self._grammar)
        readings = list(self._read(found, clauses))
        guesses = dict(self._guess(found, clauses, readings)) if self._general else {}
        order = np.argsort([*found.word_starts, *guesses], kind="stable")
        moved = order.argsort()
        readings = list(map([*readings, *guesses.values()].__getitem__, order.tolist()))
        links = [(moved[t], span, sign) for span, each in enumerate(readings) for t, sign in each.links]
        signs, negated, starts, ends = np.array([each[:4] for each in readings], np.int64).reshape(-1, 4).T
        if guesses:
            places, size = np.array(list(guesses)), len(guesses)
            labels, sources = (np.full(size, each, object) for each in (self._general, CONTEXT))
            terms, scores = (
                np.array(list(map(found.words.shown, guesses)), object),
                np.full(size, _GUESSED_SCORE),
            )
            new = SpanColumns(places, places + 1, np.full(size, -1), labels, terms, scores, sources)
            found, _ = found.edited(np.ones(len(found.labels), bool), new)
        return Verdicts(found, signs, negated > 0, starts, ends, np.array(links, np.int64).reshape(-1, 3))

    def _read(self, found: FoundSpans, clauses: Clauses) -> Iterator[_Said]:
        lexicon, key, last_end, last_sign = self._lexicon, self._lexicon.spelling.key, 0, 0
        columns = found.word_starts.tolist(), found.word_ends.tolist(), found.entries.tolist(), found.labels
        for start, end, row, label in zip(*columns, strict=True):
            negator = clauses.negator(start)
            if label not in lexicon.opinion_labels:
                yield _Said(NO_OPINION, negator >= 0, start, end, [])
                continue
            entry = lexicon.entries[row] if row >= 0 else None
            if entry and entry.polarity:
                sign = SIGNS[entry.polarity]
            else:  # a new word leans as the one that it is joined to
                sign = last_sign * (start == last_end + 1 and clauses.cues.item(last_end) == Cue.ADDITIVE)
            last_end, last_sign = end, sign
            exceptions = self._exceptions.get(entry.term, {}) if entry else {}
            # "Too" blames, unless it only stresses plain praise, as in "trop bon".
            is_excessive = clauses.is_excess[start - 1] and found.words.classes[start] == DESCRIPTIVE
            is_excessive = is_excessive and key(clauses.forms[start]) not in self._praise
            links = [
                (t, _in_context(exceptions.get(self._head(found, t), sign), negator >= 0, is_excessive))
                for t in clauses.targets(start, end)
            ]
            sign = links[0][1] if links else _in_context(sign, negator >= 0, is_excessive)
            yield _Said(sign, negator >= 0, *_wording(clauses, start, end, negator), links)

    def _guess(
        self, found: FoundSpans, clauses: Clauses, readings: list[_Said]
    ) -> Iterator[tuple[int, _Said]]:
        """The words that are in no span and that grammar makes a complaint of, by their places."""
        classes, is_free = found.words.classes, np.ones(len(clauses.cues), bool)
        for reading in readings:
            is_free[reading.start : reading.end] = False
        is_open = is_free & (clauses.cues == Cue.NONE)
        is_fault = is_open & (classes == DESCRIPTIVE) & np.roll(clauses.is_excess | clauses.is_hedge, 1)
        is_lack = is_free & clauses.is_lacking
        is_denied = is_open & np.isin(classes, (VERB, DESCRIPTIVE))
        for place in (is_fault | is_lack | is_denied).nonzero()[0].tolist():
            negator = clauses.negator(place)
            if is_lack[place]:
                targets = [t for t in clauses.arguments(place) or [clauses.target_at(place + 1)] if t >= 0]
            elif is_fault[place] == (negator >= 0):
                continue
            elif classes[place] == VERB:
                targets = clauses.arguments(place)
            else:
                targets = clauses.targets(place, place + 1)
            start, end = _wording(clauses, place, place + 1, negator)
            if not is_fault[place]:
                # To be without a cost is no complaint, and a denial that has an opinion word is read already.
                targets = [t for t in targets if self._head(found, t) not in self._costs]
                if not targets or (negator >= 0 and (is_lack[place] or not is_free[negator])):
                    continue
            if self._lexicon.spelling.key(clauses.forms[place]) not in self._rejected:
                yield place, _Said(-1, negator >= 0, start, end, [(target, -1) for target in targets])

    def _head(self, found: FoundSpans, span: int) -> int:
        """The key of a span's head word."""
        starts = found.word_starts if self._grammar.complements else found.word_ends - 1
        return found.words.keys(starts[span : span + 1], starts[span : span + 1] + 1).item()


def _in_context(sign: int, is_negated: bool, is_excessive: bool) -> int:
    return -sign if is_negated else -1 if is_excessive else sign


def _wording(clauses: Clauses, start: int, end: int, negator: int) -> tuple[int, int]:
    """An opinion's words with its graders, and with its negator if that is near."""
    if negator >= 0 and abs(negator - start) <= _LONGEST_WORDING:
        return min(negator, start), max(negator + 1, end)
    return clauses.graded_from(start), end
