"""Learning the polarity of opinion words."""

import random
from dataclasses import replace

import pytest
import spacy

from spacy_lexboot import get_opinions
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.opinions.general import prior_of
from spacy_lexboot.text.spelling import Spelling

# None of these has a polarity in general English, so only the corpus can give it one.
PRAISE = ["tangy", "crisp", "tasty", "fluffy", "juicy"]
BLAME = ["watery", "greasy", "rubbery", "soggy", "salty"]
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
        # "Rubbery" is mostly denied, and so mostly stands in happy reviews.
        text += f" The {second} was not {'rubbery' if happy else chance.choice(other)}."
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


def test_the_generated_words_have_no_prior():
    assert [word for word in PLAIN if prior_of(word, "en", Spelling())] == []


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
    texts = [text.replace("tangy", "great").replace("watery", "awful") for text in reviews(joined=True)[0]]
    words = [*PRAISE[1:], *BLAME[1:]]
    assert polarities(learn(texts, words, ratings)[1], words) == {word: EXPECTED[word] for word in words}


def test_seeds_and_decisions_hold_against_the_corpus():
    texts, stars = reviews(joined=True)
    views = {"positive": ["tangy", "crisp", "fluffy", "greasy"], "negative": ["watery", "salty", "cold"]}
    _, lexicon = learn(texts, views, stars, polarities={"Crisp": "negative", "salty": "neutral"})
    expected = {"greasy": "positive", "crisp": "negative", "salty": "neutral", "cold": "negative"}
    assert polarities(lexicon, expected) == expected
    assert "cold" not in lexicon.target_polarities


def test_polarity_can_depend_on_the_target():
    texts, stars = reviews(joined=True)
    nlp, lexicon = learn(texts, POLAR, stars)
    assert lexicon.target_polarities == {"cold": {"beer": "positive"}}
    opinions = get_opinions(nlp("The beer was cold. The pizza was cold."))
    assert [each.polarity for each in opinions] == ["positive", "negative"]


def said(words, things=THINGS):
    """Reviews that say each word of each thing, with nothing to tell praise from blame."""
    return [f"The {thing} was very {word}." for word in words for thing in things]


def test_common_words_need_neither_ratings_nor_polar_seeds():
    blame = ["disappointing", "mediocre", "dirty", "slow", "bland", "rude", "unreliable", "flavorless"]
    expected = dict.fromkeys(blame, "negative") | dict.fromkeys(
        ["lovely", "reliable", "painless"], "positive"
    )
    assert polarities(learn(said(expected), list(expected))[1], expected) == expected


def test_clear_ratings_overrule_general_english():
    texts, stars = reviews(joined=False)
    texts = [text.replace("juicy", "scary") for text in texts]
    views = [word.replace("juicy", "scary") for word in PLAIN]
    assert polarities(learn(texts, views)[1], ["scary"]) == {"scary": "negative"}
    assert polarities(learn(texts, views, stars)[1], ["scary"]) == {"scary": "positive"}


def test_a_seed_that_the_chunker_misses_still_has_its_ratings():
    """The word "away" is never tagged as an adjective, so it gets its row only once the seeds are known."""
    texts, stars = reviews(joined=False)
    for word in ("juicy", "soggy"):
        views = [each.replace(word, "away") for each in PLAIN]
        lexicon = learn([text.replace(word, "away") for text in texts], views, stars)[1]
        assert lexicon["away"].polarity == EXPECTED[word]


def test_inflections_share_a_polarity():
    texts, stars = reviews(joined=False)
    # Their few mentions all point the wrong way.
    texts += [*said(["crisper"], THINGS[:4]), *said(["saltier"], THINGS[:4])]
    lexicon = learn(texts, [*PLAIN, "crisper", "saltier"], [*stars, *[1] * 4, *[5] * 4])[1]
    assert (lexicon["crisper"].polarity, lexicon["saltier"].polarity) == ("positive", "negative")


def polarity_with(lexicon, word, noun):
    return lexicon.target_polarities.get(word, {}).get(noun, lexicon[word].polarity)


def test_a_scalar_word_depends_on_whether_more_is_good():
    words = ["high", "low", "long", "short"]
    _, lexicon = learn(said(words, ["price", "wait", "ceiling", "quality", "pizza"]), words)
    praise = [("short", "wait"), ("low", "price"), ("high", "ceiling"), ("high", "quality"), ("long", "life")]
    blame = [("long", "wait"), ("high", "price"), ("low", "ceiling"), ("low", "quality"), ("short", "life")]
    assert {polarity_with(lexicon, *pair) for pair in praise} == {"positive"}
    assert {polarity_with(lexicon, *pair) for pair in blame} == {"negative"}


def test_ratings_of_one_scalar_word_speak_for_its_antonym():
    texts, stars = reviews(joined=False)
    for day in range(12):
        texts += [
            f"On day {day} the humidity was high.",
            f"On day {day} we noted the humidity.",
            f"Cake {day} was low.",
        ]
        stars += [1, 5, 3]
    _, lexicon = learn(texts, [*PLAIN, "high", "low"], stars)
    assert polarity_with(lexicon, "high", "humidity") == "negative"
    assert (polarity_with(lexicon, "low", "humidity"), polarity_with(lexicon, "low", "cake")) == (
        "positive",
        "negative",
    )
