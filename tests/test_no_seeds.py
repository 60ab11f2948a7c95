"""Learning with no seeds, and never losing a user's work to another model."""

import pytest

import spacy_lexboot as lexboot
from spacy_lexboot import LexbootError


@pytest.mark.parametrize(
    ("path", "aspect", "complaint"),
    [("reviews.jsonl", "service", "rude"), ("app/reviews.csv", "app", "slow")],
)
def test_aspects_and_opinions_are_learned_from_the_reviews_alone(assets, path, aspect, complaint):
    model = lexboot.learn(assets / path)
    assert model.labels == ("ASPECT", "SUBJECTIVE") and "Seeds chosen for ASPECT" in model.describe()
    [opinion] = lexboot.get_opinions(model.nlp(f"The {aspect} was {complaint}."))
    assert (opinion.target.text, opinion.target.label_, opinion.polarity) == (aspect, "ASPECT", "negative")


def test_text_with_no_opinions_asks_for_seeds():
    with pytest.raises(LexbootError, match="too few opinions"):
        lexboot.learn([f"The train leaves from platform {n} at noon." for n in range(50)])


@pytest.fixture
def decided(assets, tmp_path):
    rejected = {"DISH": {"coffee": "reject"}}
    lexboot.learn(assets / "reviews.jsonl", assets / "seeds.yml", output=tmp_path / "m", decisions=rejected)
    return tmp_path / "m"


def test_without_seeds_a_model_keeps_its_own(assets, decided, sample_seeds):
    model = lexboot.learn(assets / "reviews.jsonl", output=decided)
    assert {label: own.seeds for label, own in model.lexicon.labels.items()} == {
        label: own.seeds for label, own in sample_seeds.items()
    }
    assert "coffee" not in model.lexicon


def test_another_model_never_replaces_decisions(assets, decided, model_dir):
    given = assets / "reviews.jsonl", assets / "seeds.yml"
    with pytest.raises(LexbootError, match=r"would be lost \(coffee\)"):
        lexboot.learn(*given, output=decided, previous=model_dir)
    with pytest.raises(LexbootError, match=r"would be lost \(coffee\)"):
        lexboot.add({"DISH": ["zorblat"]}, decided, model=model_dir)
    assert lexboot.load(decided).decisions()["term"].tolist() == ["coffee"]
    assert lexboot.learn(*given, output=decided, previous=model_dir, fresh=True).decisions().empty
