"""Score a ranked list of terms against a labelled list, as Ahmadi (2012) does."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..lexicon.lexicon import Lexicon
from ..text.spelling import Spelling, plain

CUTOFFS = (10, 50, 100, 250, 500)
UNSCORED = "EITHER"  # a gold label for terms that are neither right nor wrong


@dataclass(frozen=True)
class JudgedRanking:
    """A ranking without its seeds and without the terms that the gold list lacks."""

    hits: list[bool]  # whether each judged term is right, in order
    relevant: int  # the gold list's terms of this label, less the seeds

    def average_precision(self) -> float:
        """Return the average precision over all relevant terms, so that a short lexicon scores low."""
        ranks = [rank for rank, hit in enumerate(self.hits, 1) if hit]
        return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(self.relevant, 1)

    def scores(self, cutoffs: Iterable[int] = CUTOFFS) -> dict[str, float]:
        """Return average precision, precision, recall, the number judged, and P@k for each k in `cutoffs`.

        P@k is left out where fewer than k terms were judged, or the gold list has fewer than k relevant ones.
        """
        return {
            "AveP": self.average_precision(),
            **{f"P@{k}": sum(self.hits[:k]) / k for k in cutoffs if k <= min(len(self.hits), self.relevant)},
            "precision": sum(self.hits) / max(len(self.hits), 1),
            "recall": sum(self.hits) / max(self.relevant, 1),
            "judged": len(self.hits),
        }


def judge(
    ranked: Iterable[str],
    gold: Mapping[str, str],
    label: str,
    seeds: Iterable[str] = (),
    *,
    plurals_apart: bool = False,
    spelling: Spelling | None = None,
) -> JudgedRanking:
    """Mark each term of a ranking as right or wrong.

    A term's spellings count once, unless the gold list labels them differently.

    Args:
        ranked: The terms, best first.
        gold: Each gold term's label.
        label: The label that counts as right.
        seeds: Terms to leave out of both the ranking and the gold list.
        plurals_apart: Judge a plural as a term of its own.
        spelling: Which spellings are the same term. The default is regular English.
    """
    merged = (spelling or Spelling()).key
    verdicts = defaultdict(set)
    for term, given in gold.items():
        verdicts[merged(term)].add(given)

    def key(term: str) -> int | str:
        shared = merged(term)
        return plain(term) if plurals_apart or len(verdicts.get(shared, ())) > 1 else shared

    unseen = {key(term): given == label for term, given in gold.items() if given != UNSCORED}
    for seed in seeds:
        unseen.pop(key(seed), None)
    relevant = sum(unseen.values())
    return JudgedRanking([unseen.pop(found) for found in map(key, ranked) if found in unseen], relevant)


def score_lexicon(
    lexicon: Lexicon,
    gold: Mapping[str, str],
    *,
    plurals_apart: bool = False,
    cutoffs: Sequence[int] = CUTOFFS,
) -> dict[str, dict[str, float]]:
    """Score the trusted terms of each label that the lexicon and the gold list share.

    Args:
        lexicon: The lexicon. Its seeds and accepted terms are not scored.
        gold: Each gold term's label.
        plurals_apart: Judge a plural as a term of its own.
        cutoffs: The ranks k at which to give P@k.
    """
    scores, gold_labels = {}, set(gold.values())
    spelling = None if lexicon.spelling.english or not lexicon.spelling.lemmas else lexicon.spelling
    for label, given in lexicon.labels.items():
        if label in gold_labels:
            ranked = [form for e in lexicon.trusted(label) for form in (e.term, *e.variants)]
            seeds = (*given.seeds, *given.accepted)
            judged = judge(ranked, gold, label, seeds, plurals_apart=plurals_apart, spelling=spelling)
            scores[label] = judged.scores(cutoffs)
    return scores
