"""Where terms start and end: names, abbreviations, fixed phrases, and words that are no part of a term."""

import random

import pytest
from shop import SEEDS, STAFF, TOOLS, learn, shop_texts, spans, terms

from spacy_lexboot.lexicon.storage import lexicon_to_bytes


def found(nlp, text):
    return [term for term, label in spans(nlp, text) if label == "TOOL"]


@pytest.mark.parametrize("name", ["Jaws of the Titan", "Captain Zorbo's ladder", "set of pliers"])
def test_a_name_keeps_its_inner_function_words(name):
    nlp, _ = learn(shop_texts(tools=[*TOOLS, name]), SEEDS)
    assert found(nlp, f"I bought a {name} for the shed.") == [name]


def test_an_abbreviation_takes_its_long_forms_label():
    texts = shop_texts(tools=[*TOOLS, "rotary impact drill"])
    texts += [f"I asked the RID , who was number {number} ." for number in range(5)]
    assert "rid" not in terms(learn(texts, SEEDS)[1], "TOOL")
    assert "rid" in terms(learn([*texts, "It is a rotary impact drill (RID) ."], SEEDS)[1], "TOOL")


def test_a_verb_and_a_suffix_are_no_part_of_a_span():
    draw = random.Random(1).choice
    more = [
        f"The {draw(STAFF)} recommended a {draw(TOOLS)} . We saw {draw(TOOLS)}-induced injury {number} ."
        for number in range(100)
    ]
    nlp, _ = learn([*shop_texts(), *more], SEEDS)
    assert found(nlp, "I bought a recommended drill.") == ["drill"]
    assert found(nlp, "It was hammer-induced injury.") == ["hammer"]


def test_a_modifier_of_another_label_is_a_span_of_its_own():
    nlp, _ = learn(shop_texts(), SEEDS)
    assert ("drill clerk", "STAFF") not in spans(nlp, "I asked the drill clerk , who left.")
    assert ("night clerk", "STAFF") in spans(nlp, "I asked the night clerk , who left.")


def test_a_name_seen_once_is_not_stored():
    stored = lexicon_to_bytes(learn([*shop_texts(1200), "We met Quorbin Zelmarsh there ."], SEEDS)[1])
    assert b"zelmarsh" not in stored


def test_lists_without_function_words_are_english():
    draw = random.Random(0)
    units, foods = "cup pinch spoon jar".split(), "flour sugar salt butter honey rice cream oil".split()
    texts = [
        "\n".join(f"{draw.randint(1, 9)} {draw.choice(units)} chopped {draw.choice(foods)}" for _ in range(5))
        for _ in range(100)
    ]
    assert set(foods) <= terms(learn(texts, {"FOOD": foods[:3], "UNIT": units[:2]})[1], "FOOD")
