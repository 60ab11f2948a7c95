"""The measures, against figures worked by hand."""

import pytest

from spacy_lexboot.evaluation.spans import score_spans
from spacy_lexboot.evaluation.terms import judge

GOLD = {
    "taco": "DISH",
    "tacos": "DISH",
    "pho": "DISH",
    "soup": "DISH",
    "pie": "DISH",
    "wait": "NONE",
    "ice": "EITHER",
}


def test_average_precision_skips_seeds_and_unjudged_terms_and_counts_all_relevant_ones():
    judged = judge(["pies", "Tacos", "unknown", "ice", "wait", "taco", "Phở"], GOLD, "DISH", ["pie"])
    assert (judged.hits, judged.relevant) == ([True, False, True], 3)
    assert judged.scores([2, 4]) == pytest.approx(
        {"AveP": (1 + 2 / 3) / 3, "P@2": 0.5, "precision": 2 / 3, "recall": 2 / 3, "judged": 3}
    )


def test_plurals_apart():
    judged = judge(["tacos", "taco", "soups"], GOLD, "DISH", plurals_apart=True)
    assert (judged.hits, judged.relevant) == ([True, True], 5)


def test_a_gold_list_may_tell_a_plural_from_its_singular():
    assert judge(["green", "greens"], {"greens": "DISH", "green": "NONE"}, "DISH").hits == [False, True]


def test_spans_match_exactly_and_only_for_labels_that_the_gold_uses():
    found = [(0, 3, "A"), (4, 9, "A"), (10, 12, "B"), (13, 14, "UNLABELLED")]
    scores = score_spans([(found, [(0, 3, "A"), (4, 8, "A"), (10, 12, "B")]), ([], [(0, 3, "A")])])
    assert list(scores) == ["A", "B", "(all)"]
    assert scores["A"] == pytest.approx({"precision": 1 / 2, "recall": 1 / 3, "F1": 0.4, "gold": 3})
    assert scores["(all)"] == pytest.approx({"precision": 2 / 3, "recall": 1 / 2, "F1": 4 / 7, "gold": 4})


def test_precision_at_k_needs_k_judged_terms():
    scores = judge(["taco", "unknown", "pho"], GOLD, "DISH").scores([2, 3])
    assert (scores["P@2"], scores["precision"], "P@3" in scores) == (1, 1, False)
