"""The fast loop against a plain one, which follows the papers' words and recomputes everything."""

import math
import random
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest

from spacy_lexboot.methods.configs import load_method
from spacy_lexboot.methods.published.conflicts import HighestScore
from spacy_lexboot.methods.published.contexts.lexical import LexicalWindows
from spacy_lexboot.methods.published.ranking import Guidance
from spacy_lexboot.methods.published.units import Nouns

ROUNDS, PER_ROUND, POOL, MEMBERS = 6, 2, 2, 3


@dataclass
class Paper:
    score: str = "noisy-or"
    conflict: str | None = "exclusive"
    feedback: bool = True
    trust: object = staticmethod(lambda x: 1)
    min_members: int = MEMBERS


BASILISK = Paper("avglog", "diff", feedback=False, min_members=1)
PAPERS = {
    "ahmadi": Paper(trust=lambda x: math.log(ROUNDS + 1 - x) / math.log(ROUNDS + 1)),
    "ahmadi-linear": Paper(trust=lambda x: 1 - x / ROUNDS),
    "ahmadi-exponential": Paper(trust=lambda x: 0.95**x),
    "ahmadi-multi-f": Paper(),
    "ahmadi-multi": Paper(feedback=False),
    "ahmadi-single": Paper(conflict=None, feedback=False),
    "basilisk": BASILISK,
    "basilisk, simple conflicts": replace(BASILISK, conflict="highest"),
    "meta-bootstrapping": Paper("votes", None, feedback=False, min_members=1),
}


def pattern_scores(paper, extracts, own, others):
    """`own` and `others` map terms to their trust. The result has the ranked list, best first."""
    scores = {}
    for pattern, terms in extracts.items():
        net = sum(own.get(term, 0) - paper.feedback * others.get(term, 0) for term in terms)
        if net > 1 + 1e-9 and len(terms & set(own)) >= paper.min_members and terms - set(own) - set(others):
            scores[pattern] = net / len(terms) * math.log2(net)
    return dict(sorted(scores.items(), key=lambda item: (-round(item[1], 9), item[0])))


def claims(paper, extracts, own, others, round_):
    """One label's candidates, with their scores."""
    known, candidates = set(own) | set(others), set()
    if paper.score == "votes":
        pool, trial = {}, dict(own)
        while len(pool) < POOL and (scores := pattern_scores(paper, extracts, trial, others)):
            best = next(iter(scores))
            pool[best] = scores[best]
            trial |= dict.fromkeys(extracts[best] - known, 1)
        return {t: sum(1 + 0.01 * pool[p] for p in pool if t in extracts[p]) for t in set(trial) - known}
    scores, pooled = pattern_scores(paper, extracts, own, others), 0
    for pattern in scores:
        new = extracts[pattern] - known - candidates
        if pooled < POOL + round_ - 1 and (new or paper.score == "avglog"):
            candidates, pooled = candidates | new, pooled + 1
    if paper.score == "avglog":
        members = {
            t: [len(terms & set(own)) for terms in extracts.values() if t in terms] for t in candidates
        }
        return {t: sum(math.log2(f + 1) for f in found) / len(found) for t, found in members.items()}
    # Exact fractions need no logarithms.
    chances = {p: Fraction(min(score / max(scores.values()), 0.999999)) for p, score in scores.items()}
    return {t: 1 - math.prod(1 - chances[p] for p in chances if t in extracts[p]) for t in candidates}


def rescored(paper, score, rivals):
    if paper.score == "noisy-or":
        chance = score * math.prod(1 - rival for rival in rivals)
        score = math.log(chance / (1 - chance))
    elif paper.conflict == "diff":
        score -= max(rivals, default=0)
    return round(score, 9)


def plain_loop(paper, extracts, labels):
    lexicons = {label: dict.fromkeys(given.seeds.tolist(), 1) for label, given in labels.items()}
    admitted = {label: [] for label in labels}
    for round_ in range(1, ROUNDS + 1):
        claimed = {}
        for label, given in labels.items():
            others = {t: trust for rival in labels if rival != label for t, trust in lexicons[rival].items()}
            others |= dict.fromkeys(given.rejected.tolist(), 1)
            allowed = {p: terms for p, terms in extracts.items() if p not in given.rejected_patterns}
            claimed[label] = claims(paper, allowed, lexicons[label], others, round_)
        final = {
            label: {
                term: rescored(
                    paper, score, [claimed[rival].get(term, 0) for rival in labels if rival != label]
                )
                for term, score in own.items()
            }
            for label, own in claimed.items()
        }
        for label, own in final.items():
            won = [t for t in own if label == max(labels, key=lambda name: final[name].get(t, -math.inf))]
            for term in sorted(won, key=lambda t: (-own[t], t))[:PER_ROUND]:
                lexicons[label][term] = paper.trust(round_)
                admitted[label].append((term, round_))
    return admitted


@pytest.fixture(scope="module", params=range(12))
def problem(request, make_index):
    """Three labels in a random corpus, where each word before a noun leans to one of them."""
    rng = random.Random(request.param)
    pairs = [(rng.randrange(60), rng.randrange(20)) for _ in range(700)]
    sentences = [f"w{word}/X n{3 * noun + (word + (rng.random() < 0.3)) % 3}/NN" for word, noun in pairs]
    sentences += [f"once{number}/X n{rng.randrange(60)}/NN" for number in range(30)]
    index = make_index(sentences, Nouns(), LexicalWindows(min_length=2, width=1, min_terms=1))
    labels = {
        label: Guidance(
            index.terms.find(f"n{3 * noun + kind}" for noun in range(6)),
            index.terms.find(f"n{rng.randrange(18, 60)}" for _ in range(3)),
            np.array(rng.sample(range(90), 4)),
        )
        for kind, label in enumerate("ABC")
    }
    return index, labels


@pytest.mark.parametrize("name", PAPERS)
def test_the_fast_loop_admits_what_the_plain_one_does(problem, name):
    (index, labels), paper = problem, PAPERS[name]
    loop = load_method(name.split(",")[0]).nouns.ranker
    loop = replace(
        loop,
        rounds=ROUNDS,
        terms_per_round=PER_ROUND,
        pool=replace(loop.pool, size=POOL),
        pattern_score=replace(loop.pattern_score, min_members=paper.min_members),
        conflict=HighestScore() if paper.conflict == "highest" else loop.conflict,
    )
    extracts = {p: set(np.flatnonzero(column).tolist()) for p, column in enumerate(index.counts.toarray().T)}
    wanted = {}
    for group in [labels] if paper.conflict else [{label: given} for label, given in labels.items()]:
        wanted |= plain_loop(paper, extracts, group)
    found = {label: list(zip(r.terms, r.rounds, strict=True)) for label, r in loop(index, labels).items()}
    assert found == wanted
    assert sum(map(len, wanted.values())) >= ROUNDS * PER_ROUND
