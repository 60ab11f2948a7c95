"""Floors under the default method's scores, on the two model-written samples.

Each floor is a little under the score that the method has. A change that lowers a score must show a gain on
real corpora before it lowers a floor.
"""

import pandas as pd
import pytest

import spacy_lexboot as api
from spacy_lexboot.opinions.signs import PLAIN_SIGNS

# For each label: the average precision and the precision of its terms, and the F1 of its spans.
FLOORS = {
    "restaurants": {
        "DISH": (0.80, 0.95, 0.85),
        "ASPECT": (0.76, 0.78, 0.87),
        "SUBJECTIVE": (0.95, 0.95, 0.90),
    },
    "app": {"FEATURE": (0.84, 0.90, 0.88), "PROBLEM": (0.35, 0.50, 0.74), "SUBJECTIVE": (0.88, 0.88, 0.88)},
}
CASES = [(corpus, label) for corpus in FLOORS for label in FLOORS[corpus]]


@pytest.fixture(scope="module")
def scores(assets, model_dir, app_model):
    models = {"restaurants": (api.load(model_dir), assets), "app": (app_model, assets / "app")}
    return {
        corpus: model.evaluate(terms=folder / "gold_terms.tsv", spans=folder / "gold.jsonl").set_index(
            ["gold_data", "label"]
        )
        for corpus, (model, folder) in models.items()
    }


@pytest.fixture(scope="module")
def app_model(assets):
    return api.learn(assets / "app/reviews.csv", assets / "app/seeds.yml")


@pytest.mark.parametrize(("corpus", "label"), CASES)
def test_terms_and_spans_keep_their_quality(scores, corpus, label):
    terms, spans = (scores[corpus].loc[kind, label] for kind in ("terms", "spans"))
    average_precision, precision, f1 = FLOORS[corpus][label]
    assert terms["AveP"] >= average_precision
    assert terms["precision"] >= precision
    assert spans["F1"] >= f1


@pytest.mark.parametrize(("rating_field", "floor"), [("stars", 0.9), ("none", 0.9)])
def test_learned_words_get_the_right_polarity(assets, rating_field, floor):
    model = api.learn(assets / "app/reviews.csv", assets / "app/seeds.yml", rating_field=rating_field)
    gold = pd.read_csv(assets / "app/gold_terms.tsv", sep="\t").dropna().set_index("term")["polarity"]
    # Plain words such as "good" have their polarity from English, so they show nothing about learning.
    learned = [
        e for e in model.lexicon if e.origin == "learned" and e.term in gold and e.term not in PLAIN_SIGNS
    ]
    for polarity in ("positive", "negative"):
        right = [entry.polarity == polarity for entry in learned if gold[entry.term] == polarity]
        assert len(right) >= 12 and sum(right) >= floor * len(right)
