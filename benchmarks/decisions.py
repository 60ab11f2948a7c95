"""What decisions gain: python benchmarks/decisions.py CORPUS SEEDS.yml GOLD.tsv LABEL [COUNT]

The first COUNT questions of `lexboot suggest` that the gold list can answer become decisions. Both
models are scored on the other terms.
"""

import sys

import spacy_lexboot as lexboot
from spacy_lexboot.evaluation.terms import UNSCORED, judge
from spacy_lexboot.io.gold import read_gold_terms
from spacy_lexboot.text.spelling import plain


def main(corpus: str, seeds: str, gold_path: str, label: str, count: str = "50") -> None:
    gold = read_gold_terms(gold_path)
    known = {plain(term): given for term, given in gold.items() if given != UNSCORED}
    model = lexboot.learn(corpus, seeds, n_process=-1)
    old = model.lexicon
    asked = list(model.suggest(label=label, count=4 * int(count))["term"])
    terms = [term for term in asked if plain(term) in known][: int(count)]
    answers = {term: given if (given := known[plain(term)]) in old.labels else "reject" for term in terms}
    new = model.decide({label: answers}).lexicon

    print(f"{len(terms)} decisions from the first {asked.index(terms[-1]) + 1} questions")
    for name, lexicon in (("before", old), ("after", new)):
        trusted, whole = (
            judge(
                [e.term for e in lexicon.trusted(label, cut)], gold, label, [*old.labels[label].seeds, *terms]
            )
            for cut in (None, 0)
        )
        figures = {key: trusted.scores()[key] for key in ("AveP", "precision", "recall")}
        figures["AveP with no cut"] = whole.average_precision()
        print(f"{name:7}", ", ".join(f"{key} {value:.3f}" for key, value in figures.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
