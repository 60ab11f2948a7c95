"""Score all the terms of one unit for all its labels together, against a background class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from ...text import english
from ...text.arrays import unit_length
from ...text.classes import DESCRIPTIVE
from ...text.dictionary import ADJECTIVE, NOUN
from .features import GRADED, MOST_NODES, NEIGHBOURS, nearest
from .index import Index
from .seeding import Label
from .walks import Extent, Graph, agreeing, spread

# Most adjectives that can be graded are opinions, of many kinds, and only a few verbs are.
_ALL_OPINIONS = Extent(core=0.9, background=0.4, repeats=True)
_OPINION_VERBS = Extent(core=0.05, background=0.7, repeats=False)
_PLAINEST = {_ALL_OPINIONS: english.EVALUATIVE, _OPINION_VERBS: english.LIKING}
_VARIED = 0.45  # the mean cosine under which seeds are of many kinds
_FEWEST_ALIKE = 4  # fewer seeds are too often alike by chance

_GIVEN_WEIGHT = 3
_VETO_RELIEF = 0.3
_UNSURE = 0.35  # a term with less chance than this of any label is background to the classifier
_SHARPNESS = 3  # a walk's chances are too even to be taken for probabilities
_CAUTION = 0.6  # log odds in the background's favour
_SIZE_HANDICAP = 0.7  # a large label catches more walks than it should
_RIVALRY = 0.5  # a term between two labels belongs to one of them more surely than either chance says
_DOUBT, _IDIOM = 2.0, 2.0
_RARE_SHARE = 1e-6  # of all words, under which a word is rare
_WALK_EVIDENCE = 50  # the mentions at which a term's neighbours are half trusted


class Tuning(NamedTuple):
    core: float
    walk_weight: float


def grow(
    index: Index, unit: int, rows: NDArray, labels: list[Label], tuning: Tuning
) -> tuple[NDArray, NDArray]:
    """For each of the rows, its score for each label and the round in which it joined.

    The rows are sorted, and hold the unit's common terms and all that the user named.
    """
    terms, features = index.terms, index.features
    given = np.stack([np.isin(rows, label.members) for label in labels], axis=1).astype(np.float32)
    refused = np.stack([np.isin(rows, label.rejected) for label in labels], axis=1).astype(np.float32)
    common, neighbours = features.nodes[unit], features.neighbours[unit]
    named = np.setdiff1d(rows[(given + refused).any(axis=1)], common)
    if len(common) > NEIGHBOURS:
        neighbours = np.vstack([neighbours, nearest(features.values, named, common, neighbours.shape[1])])
    else:
        few = np.concatenate([common, named])
        neighbours = nearest(features.values, few, few, 3)
    nodes = rows.searchsorted(np.concatenate([common, named]))
    graph = Graph(neighbours)
    # A seed that the corpus lacks has no place in it to start from, unless its head word has.
    placed = (terms.counts[rows] > 0) | (terms.heads[rows] >= 0) | ~given[terms.counts[rows] > 0].any()
    starts = (given * placed[:, None])[nodes]
    # A seed that stands apart may be a slip. An accepted term that does is a correction.
    accepted = np.stack([np.isin(rows[nodes], list(label.accepted.values())) for label in labels], axis=1)
    seeds = agreeing(graph, starts * ~accepted) + starts * accepted
    extents = [_extent(index, unit, label, tuning.core) for label in labels]
    for number, extent in enumerate(extents):
        # The only label for opinions in general holds the plainest ones, whatever its seeds.
        if extent in _PLAINEST and extents.count(extent) == 1:
            plain = [terms.texts[row] in _PLAINEST[extent] for row in rows[nodes]]
            seeds[plain & ~(seeds + refused[nodes]).any(axis=1), number] = 1
    # Decisions fall on both sides of a label's edge. Among accepted terms, a reject speaks for fewer others.
    vetoes = 1 - _VETO_RELIEF * (starts * accepted).sum(axis=0) / np.maximum(starts.sum(axis=0), 1)
    extents = [extent._replace(veto=veto) for extent, veto in zip(extents, vetoes.tolist(), strict=True)]
    reach, node_rounds = spread(graph, seeds, refused[nodes], is_descriptive(index, rows[nodes]), extents)

    # The classifier carries what the walks found to rare words and phrases.
    counts = terms.counts[rows]
    classes = np.where(reach.max(axis=1) > 0.5, reach.argmax(axis=1), len(labels))
    sure = (classes < len(labels)) | (reach.sum(axis=1) < _UNSURE)
    weights = np.bincount(classes[sure])[classes[sure]] ** -0.75 * np.log(2 + counts[nodes[sure]])
    weights *= np.where((seeds + refused[nodes]).any(axis=1)[sure], _GIVEN_WEIGHT, 1)
    chances = _classify(features.values[rows], nodes[sure], classes[sure], weights, len(labels))

    # A common term is placed better by its neighbours. A phrase moves as its head does.
    odds = np.log(chances.clip(1e-6))
    walked = np.log(np.column_stack([reach, 1 - reach.sum(axis=1)]).clip(0) + 0.02)
    sizes = np.log(np.maximum(np.bincount(classes, minlength=len(labels) + 1)[:-1], 1))
    # Against the two largest and within bounds, so that adding a small label does not shrink the others.
    handicaps = _SIZE_HANDICAP * (sizes - np.sort(sizes)[-2:].mean())
    walked += np.append(-handicaps.clip(-_CAUTION, _CAUTION), _CAUTION)
    shares = tuning.walk_weight * counts[nodes] / (counts[nodes] + _WALK_EVIDENCE)
    shifts = np.zeros((len(nodes) + 1, len(labels) + 1))
    shifts[:-1] = shares[:, None] * (_SHARPNESS * walked - odds[nodes])
    places = np.full(len(terms.keys) + 1, -1)
    places[rows[nodes]] = np.arange(len(nodes))
    places = np.where(places[rows] >= 0, places[rows], places[terms.heads[rows]])
    if unit == ADJECTIVE:
        odds[:, :-1] -= np.outer(_doubt(index, rows), [extent.repeats for extent in extents])
    if unit == NOUN:  # a rare phrase is often a name or an idiom, whatever its head
        odds[:, :-1] -= (_IDIOM * _rarity(index, rows) * (terms.words[rows, 1] > 0))[:, None]
    scores = softmax(odds + shifts[places], axis=1)[:, :-1] * (refused == 0)
    best = np.arange(len(rows)), scores.argmax(axis=1)
    scores[best] /= 1 - (1 - _RIVALRY) * (scores.sum(axis=1) - scores[best])
    # A word seen twice may be a slip of any kind, and so may a phrase that seldom stands alone.
    seen = np.where(terms.heads[rows] == rows, counts, terms.wholes[rows])
    scores *= (seen / (seen + 1.5))[:, None] ** 0.3

    rounds = np.full(len(rows), max(node_rounds.max(), 1) + 1)
    rounds[nodes[node_rounds > 0]] = node_rounds[node_rounds > 0]
    return scores, rounds


def is_descriptive(index: Index, rows: NDArray) -> NDArray:
    """Whether each is an adjective that can be graded, as opinions can."""
    if (model := index.word_classes) is None:
        return np.zeros(len(rows), bool)
    words, places = np.unique(index.terms.words[rows, 0], return_inverse=True)
    word_rows = np.array([model.row(index.words[word]) for word in words], np.int64)[places]
    return (model.classes[word_rows, ADJECTIVE] == DESCRIPTIVE) & (index.terms.units[rows] == ADJECTIVE)


def _rarity(index: Index, rows: NDArray) -> NDArray:
    return 1 / (1 + index.terms.counts[rows] / (_RARE_SHARE * index.word_counts.sum()))


def _doubt(index: Index, rows: NDArray) -> NDArray:
    """Log odds against an adjective that classifies, or is rare and ungraded, and for one seen to describe.

    Walks alone cannot tell, as they mark a label against chance and most adjectives are opinions.
    """
    counts, describes = index.terms.counts[rows], is_descriptive(index, rows)
    ungraded = _rarity(index, rows) * (index.features.values[rows, GRADED] < 0) + ~describes
    # An ungraded participle is mostly a verb.
    ungraded *= np.where([index.terms.texts[row].endswith(("ed", "ing")) for row in rows], 2, 1)
    # Under 5 mentions the sign is weak, and over 200 the term's own place says more.
    return _DOUBT * (ungraded - describes * counts / (counts + 5) * 200 / (counts + 200))


def _extent(index: Index, unit: int, label: Label, core: float) -> Extent:
    if label.is_opinion and unit != label.unit:
        return _OPINION_VERBS
    values, seeds = index.features.values, list(label.seeds.values())
    among = index.features.nodes[unit] if unit == NOUN else index.terms.units == unit
    total = unit_length(values[seeds] - values[among].mean(axis=0)).sum(axis=0)
    varied = total @ total - len(seeds) < _VARIED * len(seeds) * (len(seeds) - 1)
    plain = not english.EVALUATIVE.isdisjoint(index.terms.texts[row] for row in seeds)
    if label.is_opinion and unit == ADJECTIVE and (varied or plain):
        return _ALL_OPINIONS
    # In a small graph a walk soon covers everything, and its excess stays closer to the seeds.
    core += 0.5 * (1 - core) * (1 - len(index.features.nodes[unit]) / MOST_NODES)
    return Extent(core, background=0.5, repeats=False, narrow=not varied and len(seeds) >= _FEWEST_ALIKE)


def _classify(
    values: NDArray, known: NDArray, classes: NDArray, weights: NDArray, background: int
) -> NDArray:
    """Each row's probability of each label, and last of the background."""
    chances = np.zeros((len(values), background + 1))
    present = np.unique(classes)
    if len(present) > 1:
        model = LogisticRegression(tol=1e-3, max_iter=1000).fit(
            values[known], classes, weights / weights.mean()
        )
        chances[:, present] = model.predict_proba(values)
    else:  # with nothing to tell it from, a label holds only what the walks found
        chances[:, background] = 1
        chances[known] = np.arange(background + 1) == classes[:, None]
    return chances
