"""What capital letters show in English: proper names, and abbreviations with their long forms."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from . import english
from .classes import CLOSED
from .dictionary import is_unlisted, mark_of, shape_of
from .passages import Passage, Vocabulary
from .phrases import PhraseTable
from .reader import Reader
from .words import LOWER, NEW_LINE, TITLE, UPPER

_LONGEST_NAME = 7  # words


def capital_shares(vocabulary: Vocabulary, sample: Passage) -> NDArray:
    """For each word, the share of its uses inside a sentence that start with a capital."""
    ids = vocabulary.word_of[sample.forms]
    inside = ~_opens_sentence(vocabulary, sample, ids) & (sample.cases != UPPER)
    size = len(vocabulary.words)
    capitals = np.bincount(ids[inside], sample.cases[inside] == TITLE, size)
    return (capitals / np.maximum(np.bincount(ids[inside], minlength=size), 1)).astype(np.float32)


def find_proper_names(reader: Reader, sample: Passage) -> list[str]:
    """Runs of capitalised words, with their inner function words, that are mostly written so.

    Args:
        reader: The corpus's reader.
        sample: A sample of the corpus.

    Returns:
        Each name's plain words, joined by spaces.
    """
    vocabulary, words = reader.vocabulary, reader.words(sample)
    links = np.array([word in english.NAME_LINKS for word in vocabulary.words])[words.ids]
    opens = _opens_sentence(vocabulary, sample, words.ids)
    # A sentence's first word has a capital anyway. If it is usually in lower case, it may start a heading.
    shares = capital_shares(vocabulary, sample)
    is_usual = np.array([not is_unlisted(shape_of(word)) for word in vocabulary.words]) & (shares < 0.5)
    doubtful = opens & is_usual[words.ids] & (sample.cases != LOWER)
    letters = np.select(
        [doubtful & (words.classes == CLOSED), doubtful, sample.cases == TITLE, sample.cases == UPPER, links],
        list(b".tTUl"),
        ord("."),
    ).astype(np.uint8)
    is_measure = np.array([word in english.MEASURES for word in vocabulary.words])[words.ids]
    letters[is_measure & (sample.cases == UPPER)] = ord(".")
    letters[(sample.gaps == NEW_LINE).nonzero()[0] - 1] = ord(".")
    counts: Counter[tuple[str, ...]] = Counter()
    for run in re.finditer(rb"[tTU](?:l{0,2}[TU])+", letters.tobytes()):
        if run[0][:1] != b"t" and b"T" in run[0] and len(run[0]) <= _LONGEST_NAME:
            counts[tuple(map(vocabulary.words.__getitem__, words.ids[run.start() : run.end()].tolist()))] += 1
    names = sorted(name for name in counts if not set(name) <= english.FUNCTION_WORDS)
    table = PhraseTable(reader.spelling, names)
    starts, ends, rows = reader.find(words, table)
    lower = np.bincount(rows, (sample.cases[starts] == LOWER) | (sample.cases[ends - 1] == LOWER), len(names))
    return [" ".join(name) for name, count in zip(names, lower, strict=True) if count <= counts[name]]


def find_abbreviations(reader: Reader, sample: Passage) -> dict[str, str]:
    """Each abbreviation that the text defines, as in "term frequency (TF)", and its commonest long form.

    This is the algorithm of Schwartz and Hearst (2003). Both forms are given as plain words.
    """
    vocabulary, ids = reader.vocabulary, reader.vocabulary.word_of[sample.forms]
    opening, closing = (np.array([word == mark for word in vocabulary.words])[ids] for mark in "()")
    pairs: Counter[tuple[str, str]] = Counter()
    for place in (opening[:-2] & (sample.cases[1:-1] != LOWER) & closing[2:]).nonzero()[0].tolist():
        short = vocabulary.words[ids[place + 1]]
        before = map(vocabulary.words.__getitem__, ids[max(place - len(short) - 2, 0) : place][::-1].tolist())
        words = list(takewhile(str.isalnum, before))[::-1]
        if (
            2 <= len(short) <= 10
            and (long := _long_form(short, " ".join(words)))
            and len(long) > len(short) + 1
        ):
            pairs[short, long] += 1
    return {short: long for (short, long), _ in sorted(pairs.items(), key=lambda pair: pair[::-1])}


def _long_form(short: str, before: str) -> str | None:
    """The shortest end of `before` that holds the letters in order, and starts with the first of them."""
    end = len(before)
    for letter in short[:0:-1]:
        if (end := before.rfind(letter, 0, end)) < 0:
            return None
    start = f" {before}".rfind(f" {short[0]}", 0, end + 1)
    return before[start:] if start >= 0 else None


def _opens_sentence(vocabulary: Vocabulary, sample: Passage, ids: NDArray) -> NDArray:
    stops = np.array([mark_of(word) in (".", ":") for word in vocabulary.words])
    return np.roll(stops[ids], 1) | (sample.gaps == NEW_LINE)
