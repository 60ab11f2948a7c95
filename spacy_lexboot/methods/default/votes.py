"""Seeds and decisions as votes on the terms that are like them."""

import numpy as np
from numpy.typing import NDArray

from ... import tuning
from .candidates import Candidates
from .seeding import Label

_BATCH = 200  # voters at a time, which bounds the memory


def with_votes(scores: NDArray, candidates: Candidates, label: Label) -> NDArray:
    """A label's scores once its seeds, accepted terms and rejected terms have voted on their like.

    A score is the weighted mean of the learned score, the strongest vote for the term and the strongest vote
    against it. So any number of decisions move only nearby terms, and never change a label's breadth.

    Args:
        scores: The label's learned score for each candidate.
        candidates: One unit's candidates.
        label: The label, with its decisions.
    """
    yes = _strongest_votes(candidates, np.setdiff1d(label.members, label.strays))
    no = _strongest_votes(candidates, label.rejected)
    return (tuning.OWN_VOTES * scores + yes) / (tuning.OWN_VOTES + yes + no)


def _strongest_votes(candidates: Candidates, voting_rows: NDArray) -> NDArray:
    rows, vectors, counts = candidates.rows, candidates.vectors, candidates.counts.astype(np.float32)
    is_phrase = candidates.index.terms.words[rows, 1] > 0
    voters, strongest = np.isin(rows, voting_rows).nonzero()[0], np.zeros(len(rows))
    enough = min(tuning.VOTE_EVIDENCE, tuning.COMMON_SHARE * candidates.index.word_counts.sum())
    for start in range(0, len(voters), _BATCH):
        batch = voters[start : start + _BATCH]
        nearness = (vectors[batch] @ vectors.T - tuning.VOTE_COSINE) / (1 - tuning.VOTE_COSINE)
        # A rare term says little, least of all about a commoner one.
        own = counts[batch, None]
        evidence = own / (own + enough) * np.minimum(1, own / np.maximum(counts, 1))
        # A phrase's vector is mostly its head's, so it speaks only of other phrases.
        evidence[np.outer(is_phrase[batch], ~is_phrase)] = 0
        strongest = np.maximum(strongest, (evidence * nearness.clip(0) ** 2).max(axis=0))
    return strongest
