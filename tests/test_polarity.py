"""Learning the polarity of opinion words."""

import random
from dataclasses import replace

import pytest
import spacy

from spacy_lexboot import get_opinions
from spacy_lexboot.lexicon.seeds import parse_seeds

PRAISE = ["delicious", "fresh", "tasty", "lovely", "pleasant"]
BLAME = ["bland", "greasy", "stale", "soggy", "nasty"]
THINGS = ["pizza", "soup", "salad", "bread", "burger", "pasta", "steak", "cake"]
EXPECTED = dict.fromkeys(PRAISE, "positive") | dict.fromkeys(BLAME, "negative")
POLAR = {"positive": PRAISE[:1], "negative": BLAME[:1], "seeds": [*PRAISE[1:], *BLAME[1:], "cold"]}
PLAIN = [*PRAISE, *BLAME, "cold"]


def reviews(joined):
    """Generated reviews and their stars. All words stand in the same places, so only polarity parts them."""
    chance, texts, stars = random.Random(0), [], []
    for number in range(600):
        happy = number % 2
        own, other = (PRAISE, BLAME) if happy else (BLAME, PRAISE)
        first, second, third = chance.sample(THINGS, 3)
        word, alike = chance.sample(own, 2)
        more = chance.choice([f" and {alike}", f" but {chance.choice(other)}"]) if joined else ""
        text = f"We came on day {number}. The {first} was very {word}{more}."
        # "Stale" is mostly denied, and so mostly stands in happy reviews.
        text += f" The {second} was not {'stale' if happy else chance.choice(other)}."
        if number % 12 in (0, 1, 2, 4):
            text += f" The {'beer' if happy else third} was cold."
        if number % 12 == 6:
            text += " We had a beer."
        texts.append(text)
        stars.append(chance.choice([4, 5] if happy else [1, 2]))
    return texts, stars


def learn(texts, views, ratings=None, **decided):
    seeds = parse_seeds({"THING": [*THINGS, "beer"], "VIEW": views})
    seeds["VIEW"] = replace(seeds["VIEW"], **decided)
    nlp = spacy.blank("en")
    bootstrapper = nlp.add_pipe("lexicon_bootstrapper")
    nlp.add_pipe("lexicon_tagger")
    return nlp, bootstrapper.fit(texts, seeds, ratings=ratings)


def polarities(lexicon, terms=EXPECTED):
    return {entry.term: entry.polarity for entry in lexicon.entries if entry.term in terms}


def test_from_seeds_alone():
    _, lexicon = learn(reviews(joined=True)[0], POLAR)
    assert polarities(lexicon) == EXPECTED
    assert set(polarities(lexicon, THINGS).values()) == {""}
    assert lexicon.target_polarities == {}


@pytest.mark.parametrize(
    "scale",
    [lambda n, stars: stars, lambda n, stars: 10.0**stars - 5000, lambda n, stars: stars if n % 3 else None],
)
def test_from_ratings_alone_on_any_scale(scale):
    texts, stars = reviews(joined=False)
    assert polarities(learn(texts, PLAIN, [scale(*each) for each in enumerate(stars)])[1]) == EXPECTED


def test_seeds_show_that_a_low_rating_is_the_better_one():
    texts, stars = reviews(joined=False)
    assert polarities(learn(texts, POLAR, [6 - each for each in stars])[1]) == EXPECTED


@pytest.mark.parametrize("ratings", [None, [3] * 600])
def test_plain_english_serves_without_polar_seeds_or_telling_ratings(ratings):
    texts = [text.replace("delicious", "great").replace("bland", "awful") for text in reviews(joined=True)[0]]
    words = [*PRAISE[1:], *BLAME[1:]]
    assert polarities(learn(texts, words, ratings)[1], words) == {word: EXPECTED[word] for word in words}


def test_seeds_and_decisions_hold_against_the_corpus():
    texts, stars = reviews(joined=True)
    views = {"positive": ["delicious", "fresh", "lovely", "greasy"], "negative": ["bland", "nasty", "cold"]}
    _, lexicon = learn(texts, views, stars, polarities={"Fresh": "negative", "nasty": "neutral"})
    expected = {"greasy": "positive", "fresh": "negative", "nasty": "neutral", "cold": "negative"}
    assert polarities(lexicon, expected) == expected
    assert "cold" not in lexicon.target_polarities


def test_polarity_can_depend_on_the_target():
    texts, stars = reviews(joined=True)
    nlp, lexicon = learn(texts, POLAR, stars)
    assert lexicon.target_polarities == {"cold": {"beer": "positive"}}
    opinions = get_opinions(nlp("The beer was cold. The pizza was cold."))
    assert [each.polarity for each in opinions] == ["positive", "negative"]
