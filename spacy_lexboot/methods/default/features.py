"""Describe each candidate term for the graph and the classifier."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...contexts.index import Index
from ...contexts.neighbours import LEFT, RIGHT, RIGHT_CONTENT, pattern_parts
from ...contexts.vectors import unit_length
from ...contexts.weights import GRAM_BUCKETS, grams_of
from ...terms import english
from ...terms.classes import ADJECTIVE, DESCRIPTIVE, NOUN, VERB
from ...terms.dictionary import lemma_of
from ...terms.frequencies import general_log_shares
from ...terms.keys import KeyTable, unit_keys
from .knobs import K


def candidates(index: Index, unit: int, opinion_rows: NDArray) -> NDArray:
    """The terms of a unit that stand alone often enough, without phrases that hold an opinion word."""
    terms = index.terms
    alone = (terms.wholes >= K["whole"] * terms.endings) & (
        terms.wholes >= min(2, terms.counts.min(initial=2))
    )
    single = terms.words[:, 1] == 0
    is_name = ~single & (
        KeyTable(index.spelling.keys([name.split(" ") for name in index.names])).find(
            unit_keys(terms.keys, -terms.units)
        )
        >= 0
    )
    usable = (terms.units == unit) & np.where(single | is_name, terms.endings >= 0.03 * terms.counts, alone)
    if unit == NOUN:
        # Descriptive adjectives are in a phrase only as part of a name. Others may prove to be opinions.
        is_opinion = np.isin(index.word_rows, opinion_rows)
        plain = is_opinion.copy()
        if model := index.word_classes:
            plain[plain] = [
                model.classes[model.row(index.words[w]), ADJECTIVE] == ADJECTIVE for w in plain.nonzero()[0]
            ]
        usable &= single | is_name | ~plain[terms.words].any(axis=1)
        usable &= is_name | (terms.words[:, 2] > 0) | ~is_opinion[terms.words[:, 0]] | single
        usable &= single | ~fragments(index)
    else:  # a rare reading of a word is mostly a misreading
        commonest = index.word_rows[terms.words[:, 0]]
        usable &= np.where(
            single,
            terms.counts >= K["reading"] * terms.counts[commonest],
            is_name | (terms.counts >= K["hyph"]),
        )
    return usable.nonzero()[0]


def company(index, scores):
    """For each term and label, how often the nearest content word is one of the label's."""
    slots, first, _ = pattern_parts(index.patterns.keys)
    ids = {w: i for i, w in enumerate(index.words)}
    rows = index.word_rows[[ids.get(w, 0) for w in index.patterns.words]]
    member = np.where((rows >= 0)[:, None], scores[rows] >= 0.5, False)
    hits = index.counts @ (member[first] & (slots >= 5)[:, None]).astype(np.float32)
    seen = 2 * index.terms.counts[:, None]
    nouns = index.terms.units == NOUN
    usual = (hits[nouns].sum(axis=0) + 1) / (seen[nouns].sum() + 1)
    return np.log((hits + 10 * usual) / (seen + 10) / usual).astype(np.float32)


def fragments(index):
    slots, first, _ = pattern_parts(index.patterns.keys)
    free = np.array(
        [
            w in english.ARTICLES or w in english.POSSESSIVES or w in (".", ",", "and", "with", "of")
            for w in index.patterns.words
        ]
    )
    top = index.counts[:, ((slots == LEFT) & ~free[first]).nonzero()[0]].max(axis=1).toarray()
    return top > K["frag"] * index.terms.counts + 1


_C = {}


def gram_matrix(index, rows):
    buckets = [grams_of(index.terms.texts[row]) for row in rows]
    bounds = np.cumsum([0, *map(len, buckets)])
    flat = np.fromiter((b for found in buckets for b in found), np.int64)
    return sparse.csr_array((np.ones(len(flat), np.float32), flat, bounds), (len(rows), GRAM_BUCKETS))


def describe(index: Index) -> NDArray:
    terms = index.terms
    size = len(terms.keys)
    counts = terms.counts.astype(np.float32)
    lengths = (terms.words > 0).sum(axis=1)
    slots, first, _ = pattern_parts(index.patterns.keys)
    words = index.patterns.words
    model = index.word_classes
    rows = [model.row(word) for word in words]
    describes = (
        (model.classes[rows, ADJECTIVE] == DESCRIPTIVE)
        & (model.scores[0, rows].argmax(axis=1) == ADJECTIVE)
        & ~np.isin(words, list(english.LIMITING))
    )
    copula, grader = (np.isin(words, list(group)) for group in (english.COPULAS, english.GRADERS))
    kinds = [
        (slots == LEFT) & describes[first],
        (slots == RIGHT_CONTENT) & describes[first],
        (slots == RIGHT) & copula[first],
        (slots == LEFT) & grader[first],
        (slots == LEFT) & copula[first],
    ]
    hits = index.counts @ np.stack(kinds, axis=1).astype(np.float32)
    traits = np.zeros((size, 4), np.float32)
    for unit, columns, weight in (
        (NOUN, [0, 1, 2], K["judged"]),
        (ADJECTIVE, [3, 4], K["gw"]),
        (VERB, [3], K["vgw"]),
    ):
        own = (terms.units == unit).nonzero()[0]
        found, seen = hits[own][:, columns], counts[own, None]
        usual = (found.sum(axis=0) + 1) / (seen.sum() + 1)
        traits[own, 1 : 1 + len(columns)] = weight * np.log(
            (found + K["prior"] * usual) / (seen + K["prior"]) / usual
        ).clip(-2.5, 2.5)
    key = id(index.words)
    if key not in _C:
        _C[key] = general_log_shares(index.words, "en")
    general = _C[key]
    stems = [index.spelling.stem(w) for w in index.words]
    last = terms.words[np.arange(size), np.maximum(lengths - 1, 0)]
    special = (np.log(np.maximum(index.word_counts, 1) / index.word_counts.sum()) - general).clip(-2, 4)
    traits[:, 0] = special[last] * np.array([K["sw"], K["asw"], K["vsw"]])[terms.units]

    trust = (counts / (counts + K["damp"]))[:, None]
    own = np.hstack(
        [
            unit_length(
                index.vectors * np.arange(1, index.vectors.shape[1] + 1, dtype=np.float32) ** -K["decay"]
            ),
            traits,
        ]
    )
    out = own * trust
    table = KeyTable(terms.keys)
    for unit in (NOUN, ADJECTIVE, VERB):
        single = ((lengths == 1) & (terms.units == unit)).nonzero()[0]
        grams = gram_matrix(index, single)
        grams = grams[:, np.unique(grams.indices)]
        mass = grams.T @ trust[single, 0]
        grams_weighted = grams * (1 / (mass + 1) ** K["gp"])
        selfw = grams_weighted.sum(axis=1)[:, None]
        alike = (grams_weighted @ (grams.T @ out[single]) - selfw * out[single]) / (
            (grams_weighted @ mass)[:, None] - selfw * trust[single] + K["gs"]
        )
        out[single] += K["gram"] * (1 - trust[single]) * alike
        if unit != NOUN:
            lemmas = [[lemma_of(index.words[w], unit) or index.words[w]] for w in last[single]]
            _, family = np.unique(index.spelling.keys(lemmas), return_inverse=True)
            pool = sparse.csr_array((np.sqrt(counts[single]), (family, np.arange(len(single)))))
            out[single] = (1 - K["lemma"]) * out[single] + K["lemma"] * (
                (pool @ out[single]) / (pool.sum(axis=1)[:, None] + 1e-9)
            )[family]
    out[:, -4] = traits[:, 0]
    out[:, -3:] = traits[:, 1:]
    out[:, :-4] *= (np.linalg.norm(out[:, :-4], axis=1, keepdims=True) + 1e-6) ** -K["renorm"]
    last_rows = table.find(unit_keys(index.spelling.codes(index.words)[0][last], terms.units))
    is_name = (lengths > 1) & (terms.heads == np.arange(size))
    for which, back, cap in (
        (is_name, last_rows, K["ncap"]),
        ((lengths > 1) & ~is_name, terms.heads, K["cap"]),
    ):
        which = (which & (back >= 0)).nonzero()[0]
        t = cap * (counts / (counts + K["pdamp"]))[which, None]
        out[which] = t * own[which] + (1 - t) * out[back[which]]
        if K["mod"]:
            mods = index.word_rows[terms.words[which, 0]]
            ok = mods >= 0
            out[which[ok]] += K["mod"] * (out[mods[ok]] - out[which[ok]])
    return out
