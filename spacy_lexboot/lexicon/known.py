"""A user's own terms, such as a menu, which are tagged whether or not the corpus had them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from .. import limits
from ..errors import LexbootError, logger
from ..io.formats.rows import listed
from .lexicon import Entry, Lexicon
from .mention_model import MentionModel
from .seeds import LabelSeeds

KNOWN = "known"
_NEVER = -50  # in log odds


def known_terms(lexicon: Lexicon) -> dict[str, list[str]]:
    """Return the known terms that `lexicon` holds, by label."""
    terms: dict[str, list[str]] = {}
    for entry in lexicon.entries:
        if entry.origin == KNOWN:
            terms.setdefault(entry.label, []).append(entry.term)
    return terms


def with_known_terms(lexicon: Lexicon | None, terms: Mapping[str, Iterable[str]]) -> Lexicon:
    """Return a lexicon that also tags a user's own terms.

    They replace learned terms and earlier known ones, but do not overrule a seed, a decision or a reject.

    Args:
        lexicon: The lexicon to extend, or None for one that tags only these terms.
        terms: The terms by label. A label may be new, and is otherwise matched regardless of case.
    """
    lexicon = Lexicon({}, []) if lexicon is None else lexicon
    old, spelling, rows = lexicon.entries, lexicon.spelling, lexicon.rows_by_key
    labels = dict(lexicon.labels)
    spelt = {label.casefold(): label for label in labels}
    added: dict[str, list[tuple[Entry, int]]] = {}
    owners: dict[int, str] = {}
    replaced: set[int] = set()
    overruled: list[str] = []
    for name, given in terms.items():
        label = name if name in labels else spelt.setdefault(name.casefold(), name)
        unit = labels.setdefault(label, LabelSeeds((), unit="noun")).unit or "noun"
        if len(labels) > limits.MAX_LABELS:
            fix = "Check the column 'label'."
            raise limits.past_limit("Known terms", "their labels are over {}", limits.MAX_LABELS, fix)
        texts = checked_terms(label, given)
        rejected, own = set(map(spelling.key, labels[label].reject)), added.setdefault(label, [])
        for term, key in zip(texts, spelling.keys(texts).tolist(), strict=True):
            if not key or owners.get(key) == label:
                continue
            if owners.setdefault(key, label) != label:
                raise LexbootError(f"{term!r} is listed under {owners[key]} and {label}. Keep it under one.")
            same = [row for row in rows.get(key, ()) if old[row].unit == unit or old[row].label == label]
            settled = [old[row].label for row in same if old[row].origin in ("seed", "accepted")]
            if settled or key in rejected:
                overruled += [term] * (label not in settled)
            elif same:
                replaced.update(same)
                entry = old[same[0]]
                polarity = entry.polarity if entry.label == label else ""
                entry = entry._replace(label=label, score=1.0, round=0, polarity=polarity, origin=KNOWN)
                own.append((entry if entry.frequency else entry._replace(term=term), same[0]))
            else:
                own.append((Entry(label, term, 1.0, 0, 0, "", unit, (), KNOWN), -1))
    if overruled:
        logger.warning("Left out, as the seeds or decisions say otherwise: %s.", listed(overruled[:61]))
    mentions = lexicon.mentions and _widened(lexicon.mentions, len(labels) - len(lexicon.labels))
    kept = [(entry, row) for row, entry in enumerate(old) if row not in replaced]
    return _arranged(replace(lexicon, labels=labels, mentions=mentions), kept, added)


def keeping_known_terms(lexicon: Lexicon, previous: Lexicon | None) -> Lexicon:
    """Add to a newly learned `lexicon` the known terms of the `previous` one, if there is one."""
    terms = {} if previous is None else known_terms(previous)
    return with_known_terms(lexicon, terms) if terms else lexicon


def _widened(model: MentionModel, labels: int) -> MentionModel:
    """Add columns for new labels, with biases so low that no unseen term gets them."""
    more = (0, 0), (0, labels)
    biases = np.pad(model.biases, more, constant_values=_NEVER)
    return replace(model, weights=np.pad(model.weights, more), biases=biases, grams=np.pad(model.grams, more))


def checked_terms(label: str, terms: Iterable[str]) -> list[str]:
    """Check that the `terms` of `label` are strings within the length limit, and normalise their spaces."""
    given = [] if isinstance(terms, str) else list(terms)
    if isinstance(terms, str) or not all(isinstance(term, str) for term in given):
        raise LexbootError(f"Give the known terms of {label} as a list of strings.")
    limits.check_term_length(max(given, key=len, default=""), label)
    return [" ".join(term.split()) for term in given]


def _arranged(
    lexicon: Lexicon, kept: list[tuple[Entry, int]], added: dict[str, list[tuple[Entry, int]]]
) -> Lexicon:
    """Put each label's known terms before its learned ones. Each entry comes with its old row, or -1."""
    pairs: list[tuple[Entry, int]] = []
    for label in lexicon.labels:
        own = [pair for pair in kept if pair[0].label == label]
        pairs += [pair for pair in own if pair[0].is_given]
        pairs += added.get(label, ())
        pairs += [pair for pair in own if not pair[0].is_given]
    vectors = None
    if lexicon.vectors is not None:
        rows = np.array([row for _, row in pairs], np.int64)
        vectors = np.zeros((len(rows), lexicon.vectors.shape[1]), lexicon.vectors.dtype)
        vectors[rows >= 0] = lexicon.vectors[rows[rows >= 0]]
    return replace(lexicon, entries=[entry for entry, _ in pairs], vectors=vectors)
