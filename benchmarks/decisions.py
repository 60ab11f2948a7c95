"""What decisions gain: python benchmarks/decisions.py CORPUS SEEDS.yml GOLD.tsv LABEL [COUNT]

The first COUNT questions of `lexboot suggest` that the gold list can answer become decisions. Both
models are scored on the other terms.
"""

import sys
import tempfile
from pathlib import Path

from spacy_lexboot.cli import app
from spacy_lexboot.evaluation.terms import UNSCORED, judge
from spacy_lexboot.io.gold import read_gold_terms
from spacy_lexboot.io.tables import read_rows
from spacy_lexboot.lexicon.exports import write_tsv
from spacy_lexboot.pipeline.hosts import load_model
from spacy_lexboot.text.spelling import plain


def lexboot(*arguments: object) -> None:
    if app(list(map(str, arguments)), standalone_mode=False):
        sys.exit(1)


def main(corpus: str, seeds: str, gold_path: str, label: str, count: str = "50") -> None:
    gold = read_gold_terms(Path(gold_path))
    known = {plain(term): given for term, given in gold.items() if given != UNSCORED}
    with tempfile.TemporaryDirectory() as scratch:
        before, after, table = (Path(scratch, name) for name in ("before", "after", "decisions.tsv"))
        lexboot("learn", corpus, "--seeds", seeds, "--output", before)
        lexboot("suggest", before, "--label", label, "--count", 4 * int(count), "--output", table)
        asked = [fields["term"] for _, fields in read_rows(table, ["term"])]
        terms = [term for term in asked if plain(term) in known][: int(count)]
        old = load_model(before)[1].lexicon
        answers = [given if (given := known[plain(term)]) in old.labels else "reject" for term in terms]
        with table.open("w", encoding="utf-8", newline="") as file:
            rows = [(label, *pair) for pair in zip(terms, answers, strict=True)]
            write_tsv(file, ("label", "term", "decision"), rows)
        lexboot("learn", corpus, "--seeds", seeds, "--decisions", table, "--output", after)
        new = load_model(after)[1].lexicon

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
