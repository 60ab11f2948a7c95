"""Find the user's terms in the index, and settle what each label holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError
from ...lexicon.seeds import BROAD, LabelSeeds, Seeds, check_distinct
from ...opinions.plain_words import liking_verbs, plain_signs
from ...text.classes import DESCRIPTIVE, UNITS
from ...text.dictionary import ADJECTIVE, NOUN, VERB, is_listed
from ...text.spelling import plain, plain_words
from .index import Index

_USUAL_SHARE = 0.05  # of a seed's mentions, for it to count in its label's unit
_STRAY = 0.005  # the chance that a seed is of a unit in which it never occurs


@dataclass
class Label:
    """A label, with the user's terms as rows of the index."""

    name: str
    given: LabelSeeds
    unit: int
    units: set[int]  # those of all its seeds
    is_opinion: bool
    seeds: dict[str, int]  # each term's row in the index
    accepted: dict[str, int]
    rejected: NDArray
    readings: Sequence[int] = ()  # the seeds as other parts of speech that mean the same
    strays: Sequence[int] = ()  # seeds so unlike the others that nothing is learned from them
    is_general: bool = False  # whether it holds opinions of every kind
    plain: Sequence[int] = ()  # the plain words of the language that such a label starts from too

    @property
    def members(self) -> NDArray:
        return np.unique([*self.seeds.values(), *self.readings, *self.accepted.values()]).astype(np.int64)


def unit_rows(index: Index, terms: Sequence[str]) -> NDArray:
    """Each term's row in each unit, or -1."""
    return index.terms.unit_rows(index.spelling.keys(terms))


def settle_labels(
    index: Index, seeds: Seeds, add_terms: Callable[[Index, list[tuple[str, int]]], Index]
) -> tuple[Index, list[Label]]:
    """`add_terms` gives the index a row for each (term, unit) that it lacks."""
    units, missing = {}, []
    for name, given in seeds.items():
        terms = [*given.seeds, *given.accepted]
        counts = np.pad(index.terms.counts, (0, 1))[unit_rows(index, terms)]
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        unit = (
            UNITS.index(given.unit) if given.unit else _vote(index, given.seeds, shares[: len(given.seeds)])
        )
        strays = (shares[:, unit] < _USUAL_SHARE) & (counts.sum(axis=1) > 3)
        # "Love" among adjectives is a verb, and "cheap" among nouns an adjective. Any other stray is a word
        # that we misread.
        other = {ADJECTIVE: VERB, NOUN: unit if given.unit else ADJECTIVE, VERB: VERB}[unit]
        own = np.where(strays & (shares[:, other] > 0.5), other, unit)
        if unit == ADJECTIVE and not given.unit:
            own[strays & (shares[:, NOUN] > 0.5) & [not is_listed(plain(t), ADJECTIVE) for t in terms]] = NOUN
        units[name] = unit, own
        missing += [
            (t, int(u)) for t, u, row in zip(terms, units[name][1], counts, strict=True) if not row[u]
        ]
    if missing:
        index = add_terms(index, missing)

    labels = []
    for name, given in seeds.items():
        unit, own_units = units[name]
        terms = [*given.seeds, *given.accepted]
        rows = dict(
            zip(terms, unit_rows(index, terms)[np.arange(len(terms)), own_units].tolist(), strict=True)
        )
        seed_rows = {term: rows[term] for term in given.seeds}
        if not index.terms.counts[list(seed_rows.values())].any():
            raise LexbootError(
                f"None of the seeds of {name} occurs in the corpus ({', '.join(given.seeds[:10])}). "
                "Give seeds that are common in this text."
            )
        rejected = unit_rows(index, given.reject).ravel()
        labels.append(
            Label(
                name,
                replace(given, unit=UNITS[unit]),
                unit,
                {unit, *own_units[: len(given.seeds)].tolist()},
                bool(given.positive or given.negative)
                or (unit == ADJECTIVE and _describe(index, given.seeds)),
                seed_rows,
                {term: rows[term] for term in given.accepted if term not in seed_rows},
                rejected[rejected >= 0],
            )
        )
    for label in labels:
        if label.unit != NOUN and not label.is_opinion:  # a participle is a verb here and an adjective there
            verbal = [seed for seed in label.seeds if seed.lower().endswith("ed") or label.unit == VERB]
            found = unit_rows(index, verbal)[:, [ADJECTIVE, VERB]]
            label.readings = found[found >= 0].tolist()
            label.units.update(index.terms.units[label.readings].tolist())
        label.is_general = _is_general(index, label)
    if len(general := [label for label in labels if label.is_general]) == 1:
        general[0].plain = _plain_rows(index, general[0], labels)
    check_distinct({label.name: label.given for label in labels}, index.spelling)
    return index, labels


def _vote(index: Index, seeds: Sequence[str], shares: NDArray) -> int:
    unit = int(shares.sum(axis=0).argmax()) if shares.any() else NOUN
    if unit != VERB:
        return unit
    # Verbs beside opinion adjectives are opinions too, however many of them there are.
    adjectives = [seed for seed, share in zip(seeds, shares[:, ADJECTIVE], strict=True) if share > 0.9]
    if adjectives and _describe(index, adjectives):
        return ADJECTIVE
    # A product, so that one seed that is only ever a noun outvotes two that are mostly verbs.
    fits = np.log(shares + _STRAY).sum(axis=0)
    return NOUN if fits[NOUN] > fits[VERB] else VERB


def _describe(index: Index, seeds: Sequence[str]) -> bool:
    """Whether these adjectives can be graded, as opinions can and colours or nationalities cannot."""
    if (model := index.word_classes) is None:
        return True
    rows = [model.row(words[-1]) for seed in seeds if (words := plain_words(seed))]
    return bool(np.mean(model.classes[rows, ADJECTIVE] == DESCRIPTIVE) > 0.5)


def _is_general(index: Index, label: Label) -> bool:
    """Whether a label's seeds show that it holds opinions of every kind, and not only those on one topic."""
    if not label.is_opinion or ADJECTIVE not in label.units or NOUN in label.units:
        return False
    if label.given.breadth:
        return label.given.breadth == BROAD
    plain_rows = unit_rows(index, list(plain_signs(index.language)))
    return bool(np.isin(list(label.seeds.values()), plain_rows).any())


def _plain_rows(index: Index, label: Label, labels: list[Label]) -> list[int]:
    """The plain words of praise, blame and liking that the corpus has and the user has not placed."""
    placed = {*label.rejected.tolist(), *(row for other in labels for row in other.members.tolist())}
    rows = [*unit_rows(index, sorted(plain_signs(index.language)))[:, ADJECTIVE]]
    rows += [*unit_rows(index, liking_verbs(index.language))[:, VERB]] if VERB in label.units else []
    return [
        int(row)
        for row in dict.fromkeys(rows)
        if row >= 0 and row not in placed and index.features.standalone[row]
    ]
