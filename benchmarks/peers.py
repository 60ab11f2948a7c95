"""The do-it-yourself route that we are timed against: gensim's phrases and word2vec, then a SpanRuler.

python benchmarks/peers.py learn REVIEWS SEEDS TERMS.json
python benchmarks/peers.py tag TERMS.json REVIEWS TAGGED.jsonl

REVIEWS is JSON Lines with `text`, and SEEDS is a JSON map of labels to words. It imports nothing of ours, as
gensim has no build for our version of Python.
"""

import gzip
import json
import os
import re
import sys
from pathlib import Path

import spacy
from spacy.language import Language

TERMS_PER_LABEL = 1000


def read_rows(path: Path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        yield from map(json.loads, lines)


def span_ruler(terms: list[tuple[str, str]]) -> Language:
    """A blank pipeline that matches each (label, term) in any case, longest first."""
    nlp = spacy.blank("en")
    config = {
        "phrase_matcher_attr": "LOWER",
        "spans_filter": {"@misc": "spacy.first_longest_spans_filter.v1"},
    }
    nlp.add_pipe("span_ruler", config=config).add_patterns([{"label": a, "pattern": b} for a, b in terms])
    return nlp


def learn(reviews: Path, seeds: Path, output: Path) -> None:
    from gensim.models import Phrases, Word2Vec
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS

    token = re.compile(r"[\w']+|\S")
    texts = [token.findall(row["text"].lower()) for row in read_rows(reviews)]
    joined = Phrases(texts, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    texts = [joined[text] for text in texts]
    epochs = 5 if len(texts) > 20_000 else 30
    vectors = Word2Vec(texts, window=2, epochs=epochs, workers=os.cpu_count()).wv
    terms = []
    for label, given in json.loads(seeds.read_text()).items():
        keys = [key for seed in given if (key := seed.lower().replace(" ", "_")) in vectors]
        keys += [key for key, _ in vectors.most_similar(keys, topn=TERMS_PER_LABEL)]
        terms += [(label, key.replace("_", " ")) for key in keys]
    output.write_text(json.dumps(terms))


def tag(terms: Path, reviews: Path, output: Path) -> None:
    nlp = span_ruler(json.loads(terms.read_text()))
    pairs = ((row["text"], row) for row in read_rows(reviews))
    with output.open("w") as file:
        for doc, fields in nlp.pipe(pairs, as_tuples=True):
            spans = [
                {"start": s.start_char, "end": s.end_char, "label": s.label_} for s in doc.spans["ruler"]
            ]
            print(json.dumps(fields | {"spans": spans}), file=file)


if __name__ == "__main__":
    {"learn": learn, "tag": tag}[sys.argv[1]](*map(Path, sys.argv[2:]))
